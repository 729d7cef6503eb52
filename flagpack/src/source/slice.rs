//! The source of the fast path.

use super::{End, Source, State};
use crate::cursor::{Cursor, Fail};

/// The unread part of a slice. `STRICT` is [`Source::MAY_BE_STRICT`].
pub(crate) struct Slice<'a, const STRICT: bool> {
    pub(crate) rest: &'a [u8],
    pub(crate) state: State,
}

impl<'a, const STRICT: bool> Slice<'a, STRICT> {
    #[inline(always)]
    fn split(&mut self, len: usize) -> Result<&'a [u8], Fail> {
        let Some((head, rest)) = self.rest.split_at_checked(len) else {
            return Err(Fail(()));
        };
        self.rest = rest;
        Ok(head)
    }
}

impl<const STRICT: bool> Cursor for Slice<'_, STRICT> {
    #[inline(always)]
    fn position(&self) -> usize {
        !self.rest.len()
    }

    #[inline(always)]
    fn levels(&mut self) -> &mut usize {
        &mut self.state.levels
    }
}

impl<'de, const STRICT: bool> Source<'de> for Slice<'de, STRICT> {
    const MAY_BE_STRICT: bool = STRICT;

    #[inline(always)]
    fn array<const N: usize>(&mut self) -> Result<[u8; N], Fail> {
        let Some((head, rest)) = self.rest.split_first_chunk() else {
            return Err(Fail(()));
        };
        self.rest = rest;
        Ok(*head)
    }

    #[inline(always)]
    fn fill(&mut self, out: &mut [u8]) -> Result<(), Fail> {
        out.copy_from_slice(self.split(out.len())?);
        Ok(())
    }

    #[inline(always)]
    fn lend(&mut self, len: usize) -> Result<&'de [u8], Fail> {
        if self.state.lends { self.split(len) } else { Err(Fail(())) }
    }

    #[inline(always)]
    fn state(&mut self) -> &mut State {
        &mut self.state
    }

    #[inline(always)]
    fn remaining(&self) -> usize {
        self.rest.len()
    }

    #[inline(always)]
    fn chunk(&mut self) -> &[u8] {
        self.rest
    }

    #[inline(always)]
    fn skip(&mut self, len: usize) {
        self.rest = self.rest.get(len..).unwrap_or_default();
    }

    #[inline(always)]
    fn within<T>(
        &mut self,
        len: usize,
        body: impl FnOnce(&mut Self) -> Result<T, Fail>,
    ) -> Result<T, Fail> {
        let inside = self.split(len)?;
        let after = core::mem::replace(&mut self.rest, inside);
        let end = core::mem::replace(&mut self.state.end, End::Length);
        let result = body(self);
        (self.rest, self.state.end) = (after, end);
        result
    }
}
