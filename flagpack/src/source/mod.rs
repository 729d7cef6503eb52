//! Where a decoder reads.

mod input;
mod slice;
mod traced;

#[cfg(feature = "bytes")]
pub(crate) use self::input::Chunks;
pub(crate) use self::input::{Contiguous, Input, Lend};
pub(crate) use self::slice::Slice;
pub(crate) use self::traced::Traced;
use crate::cause::Cause;
use crate::cursor::{Cursor, Fail, Mark};
use crate::schema::{Shape, Token};

/// Where [`Decode::decode`](crate::Decode::decode) reads. Only flagpack implements it.
pub trait Source<'de>: Cursor {
    /// Reads the next `N` bytes.
    #[inline(always)]
    fn array<const N: usize>(&mut self) -> Result<[u8; N], Fail> {
        let mut bytes = [0; N];
        self.fill(&mut bytes)?;
        Ok(bytes)
    }

    /// Reads enough bytes to fill `out`.
    fn fill(&mut self, out: &mut [u8]) -> Result<(), Fail>;

    /// Reads the next `len` bytes without copying them.
    ///
    /// It fails where the input cannot be lent: in a `Buf`, a stream, or the baseline of a delta.
    /// A type that owns its data should call [`fill`](Self::fill).
    fn lend(&mut self, len: usize) -> Result<&'de [u8], Fail>;

    /// How many bytes are left, for a value that runs to the end of the input. Its encoder calls
    /// [`Sink::end`](crate::Sink::end). It fails on a stream, which has no end.
    #[inline(always)]
    fn rest(&mut self) -> Result<usize, Fail> {
        if self.state().end == End::Open {
            return Err(self.fail(Cause::EndlessFrame));
        }
        Ok(self.remaining())
    }

    /// Takes `bytes` from the allocation budget. Call it before allocating.
    #[inline(always)]
    fn charge(&mut self, bytes: usize) -> Result<(), Fail> {
        charge(self, bytes as u64)
    }

    /// Whether a form that the encoder would not write must be refused.
    #[inline(always)]
    fn is_strict(&mut self) -> bool {
        Self::MAY_BE_STRICT && self.state().strict
    }

    /// Refuses the input. The error names the field and gives `reason`.
    #[inline(always)]
    fn invalid(&mut self, reason: &'static str) -> Fail {
        self.fail(Cause::Invalid(reason))
    }

    /// When false, the checks of `strict` are left out of the code.
    #[doc(hidden)]
    const MAY_BE_STRICT: bool;

    /// Whether [`note`](Self::note) does anything.
    #[doc(hidden)]
    const EXPLAINS: bool = false;

    /// Whether [`suspend`](Self::suspend) does anything.
    #[doc(hidden)]
    const RESUMES: bool = false;

    #[doc(hidden)]
    fn state(&mut self) -> &mut State;

    /// How many bytes can be read now.
    #[doc(hidden)]
    fn remaining(&self) -> usize;

    /// Some of the next bytes: at least one, if any remain.
    #[doc(hidden)]
    fn chunk(&mut self) -> &[u8];

    /// Passes over `len` bytes of [`chunk`](Self::chunk).
    #[doc(hidden)]
    fn skip(&mut self, len: usize);

    /// Runs `body` on the next `len` bytes, which must remain, as if they were all the input.
    #[doc(hidden)]
    fn within<T>(
        &mut self,
        len: usize,
        body: impl FnOnce(&mut Self) -> Result<T, Fail>,
    ) -> Result<T, Fail>;

    /// Tells `explain` what was just read.
    #[doc(hidden)]
    #[inline(always)]
    fn note(&mut self, _event: Event<'_>) {}

    /// Tells a stream where a read that ran out of bytes can be taken up again.
    #[doc(hidden)]
    #[inline(always)]
    fn suspend(&mut self, _resume: Resume<Self>) {}
}

/// What is left of the limits, and the other settings of one decode.
#[derive(Clone, Copy)]
pub struct State {
    pub(crate) budget: usize,
    pub(crate) levels: usize,
    pub(crate) strict: bool,
    /// False where some inputs could not be lent, so that none is.
    pub(crate) lends: bool,
    pub(crate) end: End,
}

/// What the end of the readable bytes means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    /// It is the end of the input. A value that passes it is incomplete.
    Input,
    /// More input follows that cannot be seen yet.
    Open,
    /// It is the end of a length prefix or a `len = rest`. A value that passes it is invalid.
    Length,
}

/// What a decoder tells `explain`. An event about bytes comes after they are read.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// A value with parts starts.
    Open,
    /// It ends, and whether it failed.
    Close(bool),
    /// Something starts within it.
    Mark(Mark),
    /// The value that was just opened is derived or hand-written, and has this shape.
    Type(&'static Shape),
    /// A magic number.
    Magic,
    /// A flags word as it is on the wire, before its bits are checked.
    Word(u128),
    /// The length of a string, a list or a frame.
    Length(u64),
    /// The zero that ends a string or a list.
    Terminator,
    /// A value, or the tag of an enum or an `Option`. A list of bytes is one `Token::Bytes`.
    Value(Token<'a>),
}

/// A read to take up again: run `step` from `position`, `left` times or until it returns false.
pub struct Resume<S> {
    /// Where the next step starts.
    pub position: usize,
    /// The most steps that remain.
    pub left: usize,
    /// The levels of nesting that a step may enter.
    pub levels: usize,
    /// Reads one item and drops it.
    pub step: fn(&mut S) -> Result<bool, Fail>,
}

/// Something to read that can be run on more than one source: a value, or a delta.
pub(crate) trait Parse<'de, T> {
    fn parse<S: Source<'de>>(&self, source: &mut S) -> Result<T, Fail>;
}

/// Fails unless `needs` bytes remain.
#[inline(always)]
pub(crate) fn need<'de, S: Source<'de>>(source: &mut S, needs: u64) -> Result<(), Fail> {
    let left = source.remaining();
    if needs <= left as u64 {
        Ok(())
    } else if source.state().end == End::Length {
        Err(source.fail(Cause::Overrun { needs, left }))
    } else {
        Err(source.fail(Cause::Truncated { needs, left }))
    }
}

/// [`Source::charge`], for a size that may not fit a `usize`.
#[inline(always)]
pub(crate) fn charge<'de, S: Source<'de>>(source: &mut S, needs: u64) -> Result<(), Fail> {
    let left = source.state().budget;
    if needs > left as u64 {
        return Err(source.fail(Cause::Budget { needs, left }));
    }
    source.state().budget = left - needs as usize;
    Ok(())
}

/// Under `strict`, refuses `what` when `found` says that it is there.
#[inline(always)]
pub(crate) fn refuse<'de, S: Source<'de>>(
    source: &mut S,
    what: &'static str,
    found: impl FnOnce() -> bool,
) -> Result<(), Fail> {
    if S::MAY_BE_STRICT && source.is_strict() && found() {
        return Err(source.fail(Cause::NonCanonical(what)));
    }
    Ok(())
}

/// Tells `explain` of a value.
#[inline(always)]
pub(crate) fn show<'de, S: Source<'de>>(source: &mut S, token: Token<'_>) {
    if S::EXPLAINS {
        source.note(Event::Value(token));
    }
}
