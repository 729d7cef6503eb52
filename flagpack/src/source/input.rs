//! The places that a traced source reads from.

use super::{Event, Resume, Traced};

/// Bytes that may come in pieces, and hooks for whoever watches them being read.
pub(crate) trait Input: Sized {
    const MAY_BE_STRICT: bool = true;
    const EXPLAINS: bool = false;
    const RESUMES: bool = false;

    /// Some of the bytes from `position` on: at least one, if any remain.
    fn chunk(&mut self, position: usize) -> &[u8];

    /// Called when `len` bytes of the chunk have been read.
    fn advance(&mut self, _len: usize) {}

    fn note(&mut self, _position: usize, _event: Event<'_>) {}

    fn suspend(&mut self, _resume: Resume<Traced<Self>>) {}
}

/// An input that decoded values may ask to borrow from, for `'de`.
pub(crate) trait Lend<'de>: Input {
    /// All of the input, if it can be lent.
    fn whole(&self) -> Option<&'de [u8]> {
        None
    }
}

/// A slice. `STRICT` is [`Input::MAY_BE_STRICT`].
pub(crate) struct Contiguous<'a, const STRICT: bool>(pub(crate) &'a [u8]);

impl<const STRICT: bool> Input for Contiguous<'_, STRICT> {
    const MAY_BE_STRICT: bool = STRICT;

    #[inline]
    fn chunk(&mut self, position: usize) -> &[u8] {
        self.0.get(position..).unwrap_or_default()
    }
}

impl<'de, const STRICT: bool> Lend<'de> for Contiguous<'de, STRICT> {
    #[inline]
    fn whole(&self) -> Option<&'de [u8]> {
        Some(self.0)
    }
}

/// Any `Buf`, behind `dyn` so that one copy of a decoder serves them all.
#[cfg(feature = "bytes")]
pub(crate) struct Chunks<'a>(pub(crate) &'a mut dyn bytes::Buf);

#[cfg(feature = "bytes")]
impl Lend<'_> for Chunks<'_> {}

#[cfg(feature = "bytes")]
impl Input for Chunks<'_> {
    fn chunk(&mut self, _: usize) -> &[u8] {
        self.0.chunk()
    }

    fn advance(&mut self, len: usize) {
        self.0.advance(len);
    }
}
