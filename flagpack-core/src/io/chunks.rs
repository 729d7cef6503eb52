//! Reading from a `Buf` whose bytes are not in one piece.

use alloc::vec::Vec;

use bytes::Buf;

use super::Feed;

pub(super) struct Chunks<'a> {
    buf: &'a mut dyn Buf,
    /// Bytes that were taken from `buf` to be looked at side by side, and are not read yet.
    gathered: Vec<u8>,
}

impl<'a> Chunks<'a> {
    pub(super) fn new(buf: &'a mut dyn Buf) -> Self {
        Self { buf, gathered: Vec::new() }
    }
}

impl Feed<'_> for Chunks<'_> {
    fn chunk(&mut self, _: usize) -> &[u8] {
        if self.gathered.is_empty() { self.buf.chunk() } else { &self.gathered }
    }

    fn gather(&mut self, offset: usize, len: usize) {
        while self.chunk(offset).len() < len {
            let Some(&byte) = self.buf.chunk().first() else { return };
            self.gathered.push(byte);
            self.buf.advance(1);
        }
    }

    fn advance(&mut self, len: usize) {
        if self.gathered.is_empty() {
            self.buf.advance(len)
        } else {
            drop(self.gathered.drain(..len))
        }
    }
}
