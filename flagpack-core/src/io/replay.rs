//! Reading the encoded form of a value without a buffer for all of it.
//!
//! The value is encoded once for each piece that is asked for, and only that piece is kept. That
//! needs no heap, but its time is quadratic, so a long value goes on the heap where there is one.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use super::{Count, Fail, Feed, Inherited, Output, WriteTask, Writer};

/// A value of more pieces than this is encoded once, into a `Vec`.
#[cfg(feature = "alloc")]
const MAX_PIECES: usize = 4;

/// The bytes that a task writes, `PIECE` at a time.
pub(crate) struct Replay<'a, K, const PIECE: usize> {
    task: &'a K,
    inherited: Inherited,
    len: usize,
    piece: [u8; PIECE],
    /// The offset at which `piece` starts.
    start: usize,
    /// All of the bytes, if the value is long.
    #[cfg(feature = "alloc")]
    whole: Vec<u8>,
}

impl<'a, K: WriteTask, const PIECE: usize> Replay<'a, K, PIECE> {
    /// A replay that is empty until it is [started](Self::start).
    #[inline]
    pub(crate) fn new(task: &'a K, inherited: Inherited) -> Self {
        Self {
            task,
            inherited,
            len: 0,
            piece: [0; PIECE],
            start: 0,
            #[cfg(feature = "alloc")]
            whole: Vec::new(),
        }
    }

    /// Encodes the value, and returns its length.
    #[inline]
    pub(crate) fn start(&mut self) -> Result<usize, Fail> {
        self.len = self.load_piece(0)?;
        #[cfg(feature = "alloc")]
        if self.len > MAX_PIECES * PIECE {
            self.whole.try_reserve_exact(self.len).map_err(|_| Fail(()))?;
            let output = super::output::Growing::new(&mut self.whole);
            Writer::new(output, self.inherited).run(self.task)?;
        }
        Ok(self.len)
    }

    /// Hands each piece to `visit`, in order, until it returns false. Returns whether all passed.
    #[inline]
    pub(crate) fn all_pieces(&mut self, mut visit: impl FnMut(usize, &[u8]) -> bool) -> bool {
        let mut offset = 0;
        while offset < self.len {
            let piece = self.bytes_from(offset);
            if piece.is_empty() || !visit(offset, piece) {
                return false;
            }
            offset += piece.len();
        }
        true
    }

    /// Some of the bytes from `offset` on. There are none if the value now fails to encode.
    #[inline]
    pub(crate) fn bytes_from(&mut self, offset: usize) -> &[u8] {
        #[cfg(feature = "alloc")]
        if !self.whole.is_empty() {
            return self.whole.get(offset..).unwrap_or_default();
        }
        if offset - self.start >= PIECE && self.load_piece(offset).is_err() {
            return &[];
        }
        let filled = self.len.saturating_sub(self.start).min(PIECE);
        self.piece.get(offset - self.start..filled).unwrap_or_default()
    }

    #[inline]
    fn load_piece(&mut self, start: usize) -> Result<usize, Fail> {
        self.start = start;
        let output = OnePiece { piece: &mut self.piece, start, count: Count { offset: 0 } };
        Writer::new(output, self.inherited).run(self.task)
    }
}

impl<K: WriteTask, const PIECE: usize> Feed<'_> for Replay<'_, K, PIECE> {
    fn chunk(&mut self, offset: usize) -> &[u8] {
        self.bytes_from(offset)
    }
}

/// An output that keeps the bytes from the offset `start` on, as many as fit in `piece`.
struct OnePiece<'a> {
    piece: &'a mut [u8],
    start: usize,
    count: Count,
}

impl Output for OnePiece<'_> {
    /// An offset.
    type Hole = usize;
    type Ahead<'b>
        = Count
    where
        Self: 'b;
    const KEEPS_AHEAD: bool = false;

    #[inline]
    fn offset(&self) -> usize {
        self.count.offset
    }

    #[inline]
    fn put(&mut self, bytes: &[u8]) -> Result<(), Fail> {
        self.leave_hole(bytes.len()).map(|hole| self.fill_hole(hole, bytes))
    }

    #[inline]
    fn leave_hole(&mut self, len: usize) -> Result<usize, Fail> {
        let offset = self.offset();
        self.count.leave_hole(len).map(|()| offset)
    }

    #[inline]
    fn fill_hole(&mut self, offset: usize, bytes: &[u8]) {
        let from = bytes.get(self.start.saturating_sub(offset)..).unwrap_or_default();
        let to = self.piece.get_mut(offset.saturating_sub(self.start)..).unwrap_or_default();
        let len = from.len().min(to.len());
        to[..len].copy_from_slice(&from[..len]);
    }

    fn ahead(&mut self, start: usize) -> Result<Count, Fail> {
        self.count.ahead(start)
    }
}
