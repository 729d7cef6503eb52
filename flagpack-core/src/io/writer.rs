//! The cursor of an encoder, and the part of it that a hand-written codec sees.

use core::cell::Cell;

use super::{Cursor, Fail, Inherited, Output, WriteTask};
use crate::error::{Cause, Mark, Scope, Trail};

/// Where [`Encode::encode`](crate::Encode::encode) writes. Only flagpack implements it.
pub trait Sink: Sealed {
    /// Writes `bytes`.
    fn put(&mut self, bytes: &[u8]) -> Result<(), Fail>;

    /// How many bytes come before the next one, from the start of the outermost value. The
    /// decoder sees the same number in [`Source::position`](crate::Source::position).
    ///
    /// Inside `len = varint`, the position depends on the length of that prefix, so the value may
    /// be written again to settle it. Where it does not settle, encoding fails; use a fixed width.
    fn position(&self) -> usize;

    /// Says that the value runs to the end of the input, as one read with
    /// [`Source::rest`](crate::Source::rest) does. Writing more after it is then an error.
    fn end(&mut self);

    /// Refuses the value. The error names the field and gives `reason`.
    fn invalid(&mut self, reason: &'static str) -> Fail;

    #[doc(hidden)]
    type Output: Output;

    /// The way back from a codec to flagpack's own code. A `Writer` has no public methods.
    #[doc(hidden)]
    fn as_writer(&mut self) -> &mut Writer<Self::Output>;
}

/// Keeps other crates from implementing [`Sink`] and [`Source`](super::Source).
pub trait Sealed: Sized {}

/// Writes to the output `O`, within the depth limit.
pub struct Writer<O> {
    pub(super) output: O,
    inherited: Inherited,
    /// The offset at which [`Sink::end`] was first called.
    pub(crate) ended_at: Option<usize>,
    /// Whether a codec asked for its position, so that its bytes cannot be moved afterwards.
    pub(super) position_was_read: Cell<bool>,
    /// How many windows around this place are being written a second time, for that reason.
    pub(super) rewrites: u8,
}

impl<O: Output> Writer<O> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(output: O, inherited: Inherited) -> Self {
        Self { output, inherited, ended_at: None, position_was_read: Cell::new(false), rewrites: 0 }
    }

    /// Runs `task`, and returns the offset at which it ends.
    #[inline(always)]
    pub(crate) fn run(&mut self, task: &impl WriteTask) -> Result<usize, Fail> {
        let result = task.write(self);
        self.finish(result)
    }

    /// Fails if anything was written after [`Sink::end`]. Checking here, once, keeps `put` short.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn finish(&mut self, result: Result<(), Fail>) -> Result<usize, Fail> {
        match (result, self.ended_at, self.offset()) {
            (Err(fail), ..) => Err(fail),
            (_, Some(end), offset) if end != offset => Err(self.fail(Cause::AfterRest)),
            (.., offset) => Ok(offset),
        }
    }

    /// Passes over `len` bytes, which [`fill_hole`](Self::fill_hole) writes later.
    #[inline(always)]
    pub(crate) fn leave_hole(&mut self, len: usize) -> Result<O::Hole, Fail> {
        if const { O::TRACED } {
            self.check_not_ended(len)?;
        }
        self.output.leave_hole(len)
    }

    #[inline(always)]
    pub(crate) fn fill_hole(&mut self, hole: O::Hole, bytes: &[u8]) {
        self.output.fill_hole(hole, bytes);
    }

    /// False if the output is known to lack room for `len` more bytes.
    #[inline(always)]
    pub(crate) fn has_room(&self, len: u64) -> bool {
        self.output.has_room(len)
    }

    /// The traced run checks at each write, so that the error names the field that came too late.
    pub(super) fn check_not_ended(&mut self, len: usize) -> Result<(), Fail> {
        if len > 0 && self.ended_at.is_some() { Err(self.fail(Cause::AfterRest)) } else { Ok(()) }
    }
}

impl<O> Sealed for Writer<O> {}

impl<O: Output> Sink for Writer<O> {
    type Output = O;

    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) -> Result<(), Fail> {
        if const { O::TRACED } {
            self.check_not_ended(bytes.len())?;
        }
        self.output.put(bytes)
    }

    #[inline(always)]
    fn position(&self) -> usize {
        self.position_was_read.set(true);
        self.offset()
    }

    #[inline(always)]
    fn end(&mut self) {
        self.ended_at.get_or_insert(self.output.offset());
    }

    #[inline(always)]
    fn invalid(&mut self, reason: &'static str) -> Fail {
        self.fail(Cause::Invalid(reason))
    }

    #[inline(always)]
    fn as_writer(&mut self) -> &mut Self {
        self
    }
}

impl<O: Output> Cursor for Writer<O> {
    const TRACED: bool = O::TRACED;

    #[inline(always)]
    fn offset(&self) -> usize {
        self.output.offset()
    }

    #[inline(always)]
    fn levels_left(&mut self) -> &mut usize {
        &mut self.inherited.levels_left
    }

    #[inline(always)]
    fn context(&mut self) -> &mut Option<i64> {
        &mut self.inherited.context
    }

    #[inline(always)]
    fn trail(&mut self) -> Option<&mut Trail> {
        self.output.trail()
    }

    #[inline(never)]
    fn trace_mark(&mut self, mark: Mark) {
        let offset = self.offset();
        if let Some(trail) = self.trail() {
            trail.mark(mark, offset);
        }
    }

    #[inline(never)]
    fn trace_open(&mut self) -> Scope {
        self.trail().map(Trail::open).unwrap_or_default()
    }

    #[inline(never)]
    fn trace_close(&mut self, outer: Scope, failed: bool) {
        if let Some(trail) = self.trail() {
            trail.close(outer, failed);
        }
    }
}
