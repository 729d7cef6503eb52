//! Where an encoder writes.

mod output;
mod traced;

#[cfg(feature = "bytes")]
pub(crate) use self::output::Append;
pub(crate) use self::output::{Count, Output, Room};
pub(crate) use self::traced::Traced;
use crate::cause::Cause;
use crate::cursor::{Cursor, Fail};

/// Where [`Encode::encode`](crate::Encode::encode) writes. Only flagpack implements it.
pub trait Sink: Cursor {
    /// Writes `bytes`.
    fn put(&mut self, bytes: &[u8]) -> Result<(), Fail>;

    /// Says that the value runs to the end of the input, as one read with
    /// [`Source::rest`](crate::Source::rest) does. Writing more after it is then an error.
    #[inline(always)]
    fn end(&mut self) {
        let position = self.position();
        self.ended().get_or_insert(position);
    }

    /// Refuses the value. The error names the field and gives `reason`.
    #[inline(always)]
    fn invalid(&mut self, reason: &'static str) -> Fail {
        self.fail(Cause::Invalid(reason))
    }

    /// Whether the bytes are only counted, so that their order does not matter.
    #[doc(hidden)]
    const COUNTS: bool = false;

    /// May fail early if there is no room for the `len` bytes that are about to be put.
    #[doc(hidden)]
    #[inline(always)]
    fn expect(&mut self, _len: u64) -> Result<(), Fail> {
        Ok(())
    }

    /// Whether [`reserve`](Self::reserve) works, so that a word can be written after its fields.
    #[doc(hidden)]
    const PATCHES: bool = true;

    /// The place of bytes that are yet to be written.
    #[doc(hidden)]
    type Hole;

    /// Passes over `len` bytes, for [`patch`](Self::patch) to write.
    #[doc(hidden)]
    fn reserve(&mut self, len: usize) -> Result<Self::Hole, Fail>;

    #[doc(hidden)]
    fn patch(&mut self, hole: Self::Hole, bytes: &[u8]);

    /// The position at which [`end`](Self::end) was first called.
    #[doc(hidden)]
    fn ended(&mut self) -> &mut Option<usize>;
}

/// Something to write that can be run on more than one sink: a value, or a delta.
pub trait Emit {
    /// Writes it.
    fn emit<S: Sink>(&self, sink: &mut S) -> Result<(), Fail>;
}

/// The sink of the fast path.
pub(crate) struct Writer<O> {
    output: O,
    levels: usize,
    ended: Option<usize>,
}

impl<O: Output> Writer<O> {
    /// The writer, and where it starts.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(output: O, levels: usize) -> (Self, usize) {
        let start = output.position();
        (Self { output, levels, ended: None }, start)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish(&mut self, start: usize, result: Result<(), Fail>) -> Result<usize, Fail> {
        result?;
        check_end(self)?;
        Ok(self.position().wrapping_sub(start))
    }

    /// Writes `value` to `output`, and returns how many bytes that took.
    #[inline(always)]
    pub(crate) fn run(output: O, levels: usize, value: &impl Emit) -> Result<usize, Fail> {
        let (mut writer, start) = Self::new(output, levels);
        let result = value.emit(&mut writer);
        writer.finish(start, result)
    }
}

/// Fails if anything was written after [`Sink::end`]. Checking once keeps it out of `put`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn check_end<S: Sink>(sink: &mut S) -> Result<(), Fail> {
    let ended = *sink.ended();
    match ended {
        Some(end) if end != sink.position() => Err(sink.fail(Cause::AfterRest)),
        _ => Ok(()),
    }
}

impl<O: Output> Cursor for Writer<O> {
    #[inline(always)]
    fn position(&self) -> usize {
        self.output.position()
    }

    #[inline(always)]
    fn levels(&mut self) -> &mut usize {
        &mut self.levels
    }
}

impl<O: Output> Sink for Writer<O> {
    const COUNTS: bool = O::COUNTS;
    const PATCHES: bool = O::PATCHES;
    type Hole = O::Hole;

    #[inline(always)]
    fn reserve(&mut self, len: usize) -> Result<O::Hole, Fail> {
        self.output.reserve(len)
    }

    #[inline(always)]
    fn patch(&mut self, hole: O::Hole, bytes: &[u8]) {
        self.output.patch(hole, bytes);
    }

    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) -> Result<(), Fail> {
        self.output.put(bytes)
    }

    #[inline(always)]
    fn expect(&mut self, len: u64) -> Result<(), Fail> {
        if self.output.has_room(len) { Ok(()) } else { Err(Fail(())) }
    }

    #[inline(always)]
    fn ended(&mut self) -> &mut Option<usize> {
        &mut self.ended
    }
}
