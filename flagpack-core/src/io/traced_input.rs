//! The input that keeps a trail: for errors, for `explain`, and for bytes that come in pieces.

#[cfg(feature = "tokio")]
use super::scan::Progress;
use super::{Input, Limits, ReadTask, Reader};
use crate::error::{Error, Mark, Name, Trail};
use crate::schema::{Shape, Token};

/// Supplies a [`TracedInput`] with bytes, and may watch them being read. It is used as a trait
/// object, so that a program holds one traced copy of each decoder whatever it reads from.
pub(crate) trait Feed<'de> {
    /// Some of the bytes from `offset` on: at least one, if any remain.
    fn chunk(&mut self, offset: usize) -> &[u8];

    /// See [`Input::gather`].
    fn gather(&mut self, _offset: usize, _len: usize) {}

    /// Called when `len` bytes of the chunk have been read.
    fn advance(&mut self, _len: usize) {}

    /// All of the input, if decoded values may borrow from it.
    fn lendable(&self) -> Option<&'de [u8]> {
        None
    }

    /// See [`Input::note`].
    fn note(&mut self, _offset: usize, _event: Event<'_>) {}

    /// Waits for the bytes up to the offset `wanted`, if it can wait. Returns the offset at which
    /// its bytes now end.
    fn fetch(&mut self, _wanted: usize) -> Option<usize> {
        None
    }
}

impl<'de> Feed<'de> for &'de [u8] {
    fn chunk(&mut self, offset: usize) -> &[u8] {
        self.get(offset..).unwrap_or_default()
    }

    fn lendable(&self) -> Option<&'de [u8]> {
        Some(self)
    }
}

/// What a decoder tells `explain`. An event about bytes comes after they are read.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// A quaternion was read.
    Rotation([f32; 4]),
    /// The head of a map's delta was read.
    #[cfg(feature = "alloc")]
    Entries { removed: u64, added: u64 },
    /// A word of a `mask` was read.
    Mask(u64),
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
    /// The length of a string, a list or a window.
    Length(u64),
    /// A type's own `size`.
    Size(u64),
    /// The padding of `align`.
    Padding,
    /// The bytes that were left in a size.
    Skipped,
    /// The zero, or the bytes of `until`, that end a list.
    Terminator,
    /// A value, or the tag of an enum or an `Option`. A list of bytes is one `Token::Bytes`.
    Value(Token<'a>),
}

/// Reads from a [`Feed`]. `EXPLAINS` is [`Input::EXPLAINS`]. It is a constant so that only a
/// program that calls `explain` holds the schema.
pub struct TracedInput<'de, 'feed, const EXPLAINS: bool> {
    feed: &'feed mut dyn Feed<'de>,
    pub(crate) offset: usize,
    /// The offset at which the readable bytes end.
    end: usize,
    pub(crate) trail: Trail,
    #[cfg(feature = "tokio")]
    pub(crate) progress: Progress<'de>,
}

impl<'de, 'feed, const EXPLAINS: bool> Reader<'de, TracedInput<'de, 'feed, EXPLAINS>> {
    /// A reader of the `len` bytes of `feed`, which hold a value of the type named `root`.
    #[inline(never)]
    pub(crate) fn traced(
        feed: &'feed mut dyn Feed<'de>,
        len: usize,
        limits: Limits,
        root: Name,
    ) -> Self {
        let trail = Trail::new(root, limits.levels_left);
        let input = TracedInput {
            feed,
            offset: 0,
            end: len,
            trail,
            #[cfg(feature = "tokio")]
            progress: Progress::default(),
        };
        Self::new(input, limits)
    }

    /// Runs `task`, and turns a failure into its error.
    pub(crate) fn run<K: ReadTask<'de>>(&mut self, task: &K) -> Result<K::Value, Error> {
        task.read(self).map_err(|_| self.input.trail.take_error())
    }
}

impl<'de, const EXPLAINS: bool> Input<'de> for TracedInput<'de, '_, EXPLAINS> {
    const TRACED: bool = true;
    const MAY_BE_STRICT: bool = true;
    const EXPLAINS: bool = EXPLAINS;
    /// The offset at which the input ends.
    type Beyond = usize;

    #[inline]
    fn offset(&self) -> usize {
        self.offset
    }

    #[inline]
    fn remaining(&self) -> usize {
        self.end - self.offset
    }

    fn chunk(&mut self) -> &[u8] {
        let remaining = self.remaining();
        let chunk = self.feed.chunk(self.offset);
        &chunk[..chunk.len().min(remaining)]
    }

    fn gather(&mut self, len: usize) {
        self.feed.gather(self.offset, len);
    }

    fn skip(&mut self, len: usize) {
        self.offset += len;
        self.feed.advance(len);
    }

    fn borrow(&mut self, len: usize) -> Option<&'de [u8]> {
        let bytes = self.feed.lendable()?.get(self.offset..self.end)?.get(..len)?;
        self.skip(len);
        Some(bytes)
    }

    fn cut_off(&mut self, len: usize) -> usize {
        let window_end = self.offset + len.min(self.remaining());
        core::mem::replace(&mut self.end, window_end)
    }

    fn restore(&mut self, end: usize) {
        self.end = end;
    }

    #[inline]
    fn trail(&mut self) -> Option<&mut Trail> {
        Some(&mut self.trail)
    }

    #[inline]
    fn note(&mut self, event: Event<'_>) {
        if EXPLAINS {
            self.feed.note(self.offset, event);
        }
    }

    fn fetch(&mut self, len: u64) {
        let wanted = usize::try_from(len).map_or(usize::MAX, |len| self.offset.saturating_add(len));
        self.end = self.feed.fetch(wanted).unwrap_or(self.end);
    }

    #[cfg(feature = "tokio")]
    fn scan_progress(&mut self) -> Option<&mut Progress<'de>> {
        Some(&mut self.progress)
    }
}
