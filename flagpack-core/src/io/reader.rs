//! The cursor of a decoder, and the part of it that a hand-written codec sees.

use core::marker::PhantomData;

use super::writer::Sealed;
use super::{Cursor, End, Event, Fail, Input, Limits};
use crate::error::{Cause, Mark, Scope, Trail};
use crate::schema::Token;

/// Where [`Decode::decode`](crate::Decode::decode) reads. Only flagpack implements it.
pub trait Source<'de>: Sealed {
    /// Reads the next `N` bytes.
    fn array<const N: usize>(&mut self) -> Result<[u8; N], Fail>;

    /// Reads enough bytes to fill `out`.
    fn fill(&mut self, out: &mut [u8]) -> Result<(), Fail>;

    /// Reads the next `len` bytes without copying them.
    ///
    /// It fails where the input cannot be lent: in a `Buf`, a stream, or the baseline of a delta.
    /// A type that owns its data should call [`fill`](Self::fill).
    fn lend(&mut self, len: usize) -> Result<&'de [u8], Fail>;

    /// How many bytes come before the next one, from the start of the outermost value. The
    /// encoder sees the same number in [`Sink::position`](crate::Sink::position).
    fn position(&self) -> usize;

    /// How many bytes are left, for a value that runs to the end of the input. Its encoder calls
    /// [`Sink::end`](crate::Sink::end). It fails on a stream, which has no end.
    fn rest(&mut self) -> Result<usize, Fail>;

    /// Takes `bytes` from the allocation budget. Call it before allocating.
    fn charge(&mut self, bytes: usize) -> Result<(), Fail>;

    /// Whether a form that the encoder would not write must be refused.
    fn is_strict(&mut self) -> bool;

    /// Refuses the input. The error names the field and gives `reason`.
    fn invalid(&mut self, reason: &'static str) -> Fail;

    #[doc(hidden)]
    type Input: Input<'de>;

    /// The way back from a codec to flagpack's own code. A `Reader` has no public methods.
    #[doc(hidden)]
    fn as_reader(&mut self) -> &mut Reader<'de, Self::Input>;
}

/// Reads from the input `I`, within the limits.
pub struct Reader<'de, I> {
    pub(crate) input: I,
    pub(crate) limits: Limits,
    /// How many floats were read whose steps are finer than the float. Two that were written
    /// differently may decode the same, so `strict` cannot judge the bits of the values around
    /// them.
    pub(crate) fine_steps_read: usize,
    /// Whether the number that just failed was the value of `none`. Its `Option` then recovers.
    pub(crate) met_none: bool,
    borrows: PhantomData<&'de [u8]>,
}

impl<'de, I: Input<'de>> Reader<'de, I> {
    #[inline(always)]
    pub(crate) fn new(input: I, limits: Limits) -> Self {
        Self { input, limits, fine_steps_read: 0, met_none: false, borrows: PhantomData }
    }

    /// How many bytes can be read now.
    #[inline(always)]
    pub(crate) fn remaining(&self) -> usize {
        self.input.remaining()
    }

    /// Fails unless `needs` bytes remain.
    #[inline(always)]
    pub(crate) fn require(&mut self, needs: u64) -> Result<(), Fail> {
        if needs <= self.input.remaining() as u64 {
            Ok(())
        } else if const { I::TRACED } {
            self.fetch_or_fail(needs)
        } else {
            Err(Fail(()))
        }
    }

    #[cold]
    #[inline(never)]
    fn fetch_or_fail(&mut self, needs: u64) -> Result<(), Fail> {
        self.fetch(needs);
        match self.remaining() {
            left if needs <= left as u64 => Ok(()),
            left if self.limits.end == End::Window => {
                Err(self.fail(Cause::Overrun { needs, left }))
            }
            left => Err(self.fail(Cause::Truncated { needs, left })),
        }
    }

    /// Waits until `len` bytes remain, if the input can wait and a window does not end sooner.
    #[inline(always)]
    pub(crate) fn fetch(&mut self, len: u64) {
        if const { I::TRACED } && self.limits.end != End::Window {
            self.input.fetch(len);
        }
    }

    /// [`Source::charge`], for a size that may not fit a `usize`.
    #[inline(always)]
    pub(crate) fn charge_u64(&mut self, needs: u64) -> Result<(), Fail> {
        let left = self.limits.budget;
        if needs > left as u64 {
            return Err(self.fail(Cause::Budget { needs, left }));
        }
        self.limits.budget = left - needs as usize;
        Ok(())
    }

    /// Under `strict`, fails if `is_found` says that the input has the non-canonical `form`.
    #[inline(always)]
    pub(crate) fn reject_if_strict(
        &mut self,
        form: &'static str,
        is_found: impl FnOnce() -> bool,
    ) -> Result<(), Fail> {
        if const { I::MAY_BE_STRICT } && self.limits.strict && is_found() {
            return Err(self.fail(Cause::NonCanonical(form)));
        }
        Ok(())
    }

    /// Fails because the number that was read is the value of `none`.
    #[inline(always)]
    pub(crate) fn fail_at_none(&mut self) -> Fail {
        self.met_none = true;
        self.fail(Cause::MeansNone)
    }

    /// Whether the last failure came from [`fail_at_none`](Self::fail_at_none), which it undoes.
    #[inline(always)]
    pub(crate) fn recovers_from_none(&mut self) -> bool {
        let met_none = core::mem::take(&mut self.met_none);
        if let (true, Some(trail)) = (met_none, self.trail()) {
            trail.is_failing = false;
        }
        met_none
    }

    /// Tells `explain` what was just read.
    #[inline(always)]
    pub(crate) fn explain(&mut self, event: Event<'_>) {
        if const { I::EXPLAINS } {
            self.input.note(event);
        }
    }

    /// Tells `explain` of the value that was just read.
    #[inline(always)]
    pub(crate) fn explain_value(&mut self, value: Token<'_>) {
        if const { I::EXPLAINS } {
            self.input.note(Event::Value(value));
        }
    }

    /// [`Source::fill`] for a traced input, whose bytes may come in pieces.
    #[inline(never)]
    fn fill_from_chunks(&mut self, out: &mut [u8]) -> Result<(), Fail> {
        let mut filled = 0;
        self.pass_over(out.len(), |piece| {
            out[filled..][..piece.len()].copy_from_slice(piece);
            filled += piece.len();
        })
    }

    /// Reads `len` bytes, and hands them to `visit` in pieces.
    #[inline]
    pub(crate) fn pass_over(
        &mut self,
        mut len: usize,
        mut visit: impl FnMut(&[u8]),
    ) -> Result<(), Fail> {
        self.require(len as u64)?;
        while len > 0 {
            let chunk = self.input.chunk();
            let piece = chunk.len().min(len);
            if piece == 0 {
                return Err(self.invalid("the input has fewer bytes than it claims"));
            }
            visit(&chunk[..piece]);
            self.input.skip(piece);
            len -= piece;
        }
        Ok(())
    }

    /// Reads `bytes` if they come next, and returns whether they did. As many must remain either
    /// way.
    #[inline(always)]
    pub(crate) fn skip_if_next(&mut self, bytes: &[u8]) -> Result<bool, Fail> {
        self.require(bytes.len() as u64)?;
        self.input.gather(bytes.len());
        let is_next = self.input.chunk().starts_with(bytes);
        if is_next {
            self.input.skip(bytes.len());
        }
        Ok(is_next)
    }

    /// Whether any byte remains. Like [`Source::rest`], it fails on a stream.
    #[inline(always)]
    pub(crate) fn has_more(&mut self) -> Result<bool, Fail> {
        if self.limits.end == End::Unknown {
            return Err(self.fail(Cause::EndlessFrame));
        }
        self.fetch(1);
        Ok(self.remaining() > 0)
    }
}

impl<I> Sealed for Reader<'_, I> {}

impl<'de, I: Input<'de>> Source<'de> for Reader<'de, I> {
    type Input = I;

    #[inline(always)]
    fn array<const N: usize>(&mut self) -> Result<[u8; N], Fail> {
        let mut bytes = [0; N];
        match self.fill(&mut bytes) {
            Ok(()) => Ok(bytes),
            Err(fail) => Err(fail),
        }
    }

    #[inline(always)]
    fn fill(&mut self, out: &mut [u8]) -> Result<(), Fail> {
        if const { I::TRACED } {
            return self.fill_from_chunks(out);
        }
        let Some(bytes) = self.input.borrow(out.len()) else { return Err(Fail(())) };
        out.copy_from_slice(bytes);
        Ok(())
    }

    #[inline(always)]
    fn lend(&mut self, len: usize) -> Result<&'de [u8], Fail> {
        self.require(len as u64)?;
        let bytes = if self.limits.may_borrow { self.input.borrow(len) } else { None };
        let advice = "this input cannot be borrowed from; copy it with `Source::fill`";
        bytes.ok_or_else(|| self.invalid(advice))
    }

    #[inline(always)]
    fn position(&self) -> usize {
        self.input.offset()
    }

    #[inline(always)]
    fn rest(&mut self) -> Result<usize, Fail> {
        if self.limits.end == End::Unknown {
            return Err(self.fail(Cause::EndlessFrame));
        }
        self.fetch(u64::MAX);
        Ok(self.remaining())
    }

    #[inline(always)]
    fn charge(&mut self, bytes: usize) -> Result<(), Fail> {
        self.charge_u64(bytes as u64)
    }

    #[inline(always)]
    fn is_strict(&mut self) -> bool {
        (const { I::MAY_BE_STRICT }) && self.limits.strict
    }

    #[inline(always)]
    fn invalid(&mut self, reason: &'static str) -> Fail {
        self.fail(Cause::Invalid(reason))
    }

    #[inline(always)]
    fn as_reader(&mut self) -> &mut Self {
        self
    }
}

impl<'de, I: Input<'de>> Cursor for Reader<'de, I> {
    const TRACED: bool = I::TRACED;

    #[inline(always)]
    fn offset(&self) -> usize {
        self.input.offset()
    }

    #[inline(always)]
    fn levels_left(&mut self) -> &mut usize {
        &mut self.limits.levels_left
    }

    #[inline(always)]
    fn context(&mut self) -> &mut Option<i64> {
        &mut self.limits.context
    }

    #[inline(always)]
    fn trail(&mut self) -> Option<&mut Trail> {
        self.input.trail()
    }

    #[inline(never)]
    fn trace_mark(&mut self, mark: Mark) {
        let offset = self.offset();
        if let Some(trail) = self.trail() {
            trail.mark(mark, offset);
        }
        self.explain(Event::Mark(mark));
    }

    #[inline(never)]
    fn trace_open(&mut self) -> Scope {
        self.explain(Event::Open);
        self.trail().map(Trail::open).unwrap_or_default()
    }

    #[inline(never)]
    fn trace_close(&mut self, outer: Scope, failed: bool) {
        if let Some(trail) = self.trail() {
            trail.close(outer, failed);
        }
        self.explain(Event::Close(failed));
    }
}
