//! The places that a [`Reader`](super::Reader) can read from.

use super::Event;
use crate::error::Trail;

/// Where bytes come from. Decoded values may borrow them for `'de`.
pub trait Input<'de>: Sized {
    /// Whether it keeps a `Trail`.
    const TRACED: bool = false;

    /// If false, the checks of `strict` are left out of the code.
    const MAY_BE_STRICT: bool;

    /// Whether `explain` is listening to [`note`](Self::note).
    const EXPLAINS: bool = false;

    /// What lies past a window.
    type Beyond;

    /// The offset of the next byte.
    fn offset(&self) -> usize;

    /// How many bytes can be read now.
    fn remaining(&self) -> usize;

    /// Some of the next bytes: at least one, if any remain.
    fn chunk(&mut self) -> &[u8];

    /// Makes the [`chunk`](Self::chunk) hold the next `len` bytes, which are known to be there.
    /// They are no more than a terminator has.
    #[inline(always)]
    fn gather(&mut self, _len: usize) {}

    /// Passes over `len` bytes of the [`chunk`](Self::chunk).
    fn skip(&mut self, len: usize);

    /// Reads `len` bytes without copying, unless they are not there or cannot be borrowed.
    fn borrow(&mut self, len: usize) -> Option<&'de [u8]>;

    /// Hides all but the next `len` bytes, which are known to be there.
    fn cut_off(&mut self, len: usize) -> Self::Beyond;

    /// Undoes [`cut_off`](Self::cut_off).
    fn restore(&mut self, beyond: Self::Beyond);

    /// The trail, if `TRACED`.
    #[inline(always)]
    fn trail(&mut self) -> Option<&mut Trail> {
        None
    }

    /// Tells `explain` what was just read.
    #[inline(always)]
    fn note(&mut self, _event: Event<'_>) {}

    /// Waits until `len` bytes remain or the input ends, if this input can wait.
    #[inline(always)]
    fn fetch(&mut self, _len: u64) {}

    /// How far a scan has got, if this input can be scanned.
    #[cfg(feature = "tokio")]
    #[inline(always)]
    fn scan_progress(&mut self) -> Option<&mut super::scan::Progress<'de>> {
        None
    }
}

/// The input of the fast path. `STRICT` is [`Input::MAY_BE_STRICT`].
pub(crate) struct Slice<'de, const STRICT: bool> {
    /// The bytes that are not yet read.
    pub(crate) rest: &'de [u8],
    /// The offset at which `rest` ends.
    end: usize,
}

impl<'de, const STRICT: bool> Slice<'de, STRICT> {
    #[inline(always)]
    pub(crate) fn new(bytes: &'de [u8]) -> Self {
        Self { rest: bytes, end: bytes.len() }
    }
}

impl<'de, const STRICT: bool> Input<'de> for Slice<'de, STRICT> {
    const MAY_BE_STRICT: bool = STRICT;
    type Beyond = &'de [u8];

    #[inline(always)]
    fn offset(&self) -> usize {
        self.end - self.rest.len()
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
    fn borrow(&mut self, len: usize) -> Option<&'de [u8]> {
        if len > self.rest.len() {
            return None;
        }
        // In a debug build `split_at` checks the alignment of both halves, in calls of its own.
        let bytes = &self.rest[..len];
        self.rest = &self.rest[len..];
        Some(bytes)
    }

    #[inline(always)]
    fn cut_off(&mut self, len: usize) -> &'de [u8] {
        let (window, beyond) = self.rest.split_at(len.min(self.rest.len()));
        (self.rest, self.end) = (window, self.end - beyond.len());
        beyond
    }

    #[inline(always)]
    fn restore(&mut self, beyond: &'de [u8]) {
        (self.rest, self.end) = (beyond, self.end + beyond.len());
    }
}
