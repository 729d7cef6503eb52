//! The source that keeps a trail: for errors, `explain`, and input that comes in pieces.

use super::{End, Event, Input, Lend, Parse, Resume, Source, State, need};
use crate::cause::Cause;
use crate::cursor::{Cursor, Fail, Frame, Mark, Trail};
use crate::error::Error;
use crate::path::Name;

pub(crate) struct Traced<I> {
    pub(crate) input: I,
    pub(crate) position: usize,
    pub(crate) state: State,
    pub(crate) trail: Trail,
    end: usize,
}

impl<I: Input> Traced<I> {
    /// A source of the `len` bytes of `input`, for the type named `root`.
    #[inline(never)]
    pub(crate) fn new(input: I, len: usize, state: State, root: Name) -> Self {
        Self { input, position: 0, state, trail: Trail::new(root, state.levels), end: len }
    }

    pub(crate) fn run<'de, T>(&mut self, parse: &impl Parse<'de, T>) -> Result<T, Error>
    where
        I: Lend<'de>,
    {
        parse.parse(self).map_err(|_| self.trail.take_error())
    }
}

impl<I: Input> Cursor for Traced<I> {
    const TRACED: bool = true;

    #[inline]
    fn trail(&mut self) -> Option<&mut Trail> {
        Some(&mut self.trail)
    }

    #[inline]
    fn position(&self) -> usize {
        self.position
    }

    #[inline]
    fn levels(&mut self) -> &mut usize {
        &mut self.state.levels
    }

    #[inline(never)]
    fn fail(&mut self, cause: Cause) -> Fail {
        self.trail.fail(cause)
    }

    #[inline(never)]
    fn mark(&mut self, mark: Mark) {
        self.trail.mark(mark, self.position);
        self.input.note(self.position, Event::Mark(mark));
    }

    #[inline(never)]
    fn open(&mut self) -> Option<Frame> {
        self.input.note(self.position, Event::Open);
        self.trail.open()
    }

    #[inline(never)]
    fn close(&mut self, outer: Option<Frame>, failed: bool) {
        self.trail.close(outer, failed);
        self.input.note(self.position, Event::Close(failed));
    }
}

impl<'de, I: Lend<'de>> Source<'de> for Traced<I> {
    const MAY_BE_STRICT: bool = I::MAY_BE_STRICT;
    const EXPLAINS: bool = I::EXPLAINS;
    const RESUMES: bool = I::RESUMES;

    #[inline(never)]
    fn array<const N: usize>(&mut self) -> Result<[u8; N], Fail> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }

    #[inline(never)]
    fn fill(&mut self, mut out: &mut [u8]) -> Result<(), Fail> {
        need(self, out.len() as u64)?;
        while !out.is_empty() {
            let chunk = self.chunk();
            let len = chunk.len().min(out.len());
            if len == 0 {
                return Err(self.invalid("the input has fewer bytes than it claims"));
            }
            let (head, tail) = out.split_at_mut(len);
            head.copy_from_slice(&chunk[..len]);
            self.skip(len);
            out = tail;
        }
        Ok(())
    }

    #[inline(never)]
    fn lend(&mut self, len: usize) -> Result<&'de [u8], Fail> {
        need(self, len as u64)?;
        let Some(whole) = self.input.whole() else {
            return Err(
                self.invalid("this input cannot be borrowed from; copy it with `Source::fill`")
            );
        };
        self.skip(len);
        Ok(&whole[self.position - len..self.position])
    }

    #[inline]
    fn state(&mut self) -> &mut State {
        &mut self.state
    }

    #[inline]
    fn remaining(&self) -> usize {
        self.end - self.position
    }

    fn chunk(&mut self) -> &[u8] {
        let remaining = self.remaining();
        let chunk = self.input.chunk(self.position);
        &chunk[..chunk.len().min(remaining)]
    }

    fn skip(&mut self, len: usize) {
        self.position += len;
        self.input.advance(len);
    }

    fn within<T>(
        &mut self,
        len: usize,
        body: impl FnOnce(&mut Self) -> Result<T, Fail>,
    ) -> Result<T, Fail> {
        need(self, len as u64)?;
        let outer = (self.end, self.state.end);
        (self.end, self.state.end) = (self.position + len, End::Length);
        let result = body(self);
        (self.end, self.state.end) = outer;
        result
    }

    #[inline]
    fn note(&mut self, event: Event<'_>) {
        self.input.note(self.position, event);
    }

    #[inline]
    fn suspend(&mut self, resume: Resume<Self>) {
        self.input.suspend(resume);
    }
}
