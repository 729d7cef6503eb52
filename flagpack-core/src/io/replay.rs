//! Reading the encoded form of a value without a buffer for all of it.
//!
//! The value is encoded once for each piece that is asked for, and only that piece is kept. That
//! needs no heap, but its time is quadratic, so a long value goes on the heap where there is one.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use super::piece::OnePiece;
use super::{Fail, Feed, Inherited, WriteTask, Writer};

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
        let output = OnePiece::<false>::new(&mut self.piece, start, 0);
        Writer::new(output, self.inherited).run(self.task)
    }
}

impl<K: WriteTask, const PIECE: usize> Feed<'_> for Replay<'_, K, PIECE> {
    fn chunk(&mut self, offset: usize) -> &[u8] {
        self.bytes_from(offset)
    }

    fn gather(&mut self, offset: usize, len: usize) {
        if self.bytes_from(offset).len() < len {
            // After a failure the next `chunk` is too short, and that is reported.
            let _ = self.load_piece(offset);
        }
    }
}
