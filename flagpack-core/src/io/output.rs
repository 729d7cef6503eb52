//! The places that a [`Writer`](super::Writer) can write to.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::ops::Range;

use super::Fail;
use crate::error::Trail;

/// Where bytes go. Every offset counts from the start of the outermost value.
pub trait Output {
    /// Whether it keeps a `Trail`.
    const TRACED: bool = false;

    /// The place of bytes that are written later.
    type Hole;

    /// An output for bytes whose length prefix is not written yet.
    type Ahead<'a>: Output
    where
        Self: 'a;

    /// Whether it is run only to see how a value starts, so that no list needs to check its
    /// `until`.
    const IS_PROBE: bool = false;

    /// The offset of the next byte.
    fn offset(&self) -> usize;

    /// Writes `bytes`.
    fn put(&mut self, bytes: &[u8]) -> Result<(), Fail>;

    /// Passes over `len` bytes.
    fn leave_hole(&mut self, len: usize) -> Result<Self::Hole, Fail>;

    /// Writes the bytes that were passed over.
    fn fill_hole(&mut self, hole: Self::Hole, bytes: &[u8]);

    /// An output that starts at the offset `start`, which is a guess unless `is_exact`. A second
    /// call discards what the first wrote.
    fn ahead(&mut self, start: usize, is_exact: bool) -> Result<Self::Ahead<'_>, Fail>;

    /// Whether bytes that were written [`ahead`](Self::ahead) at a guess can be moved so that they
    /// end at the offset `end`. If not, they must be written again.
    #[inline(always)]
    fn can_move(&self, _end: usize) -> bool {
        true
    }

    /// Writes `prefix` at the offset `start`, and moves the bytes that were written ahead, at the
    /// offsets `body`, to just after it. They never move back.
    fn catch_up(&mut self, start: usize, prefix: &[u8], body: Range<usize>) -> Result<(), Fail>;

    /// False if there is known to be no room for `len` more bytes.
    #[inline(always)]
    fn has_room(&self, _len: u64) -> bool {
        true
    }

    /// The trail, if `TRACED`.
    #[inline(always)]
    fn trail(&mut self) -> Option<&mut Trail> {
        None
    }
}

/// A slice of a fixed size.
pub(crate) struct Fixed<'a> {
    /// The part that is not yet written. Shrinking it is faster than keeping an index.
    room: &'a mut [u8],
    /// The offset at which `room` ends.
    end: usize,
}

impl<'a> Fixed<'a> {
    #[inline(always)]
    pub(crate) fn new(room: &'a mut [u8]) -> Self {
        Self { end: room.len(), room }
    }
}

impl<'a> Output for Fixed<'a> {
    type Hole = &'a mut [u8];
    type Ahead<'b>
        = Fixed<'b>
    where
        Self: 'b;

    #[inline(always)]
    fn offset(&self) -> usize {
        self.end - self.room.len()
    }

    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) -> Result<(), Fail> {
        let Ok(hole) = self.leave_hole(bytes.len()) else { return Err(Fail(())) };
        hole.copy_from_slice(bytes);
        Ok(())
    }

    #[inline(always)]
    fn leave_hole(&mut self, len: usize) -> Result<&'a mut [u8], Fail> {
        let Some((hole, room)) = core::mem::take(&mut self.room).split_at_mut_checked(len) else {
            return Err(Fail(()));
        };
        self.room = room;
        Ok(hole)
    }

    #[inline(always)]
    fn fill_hole(&mut self, hole: &mut [u8], bytes: &[u8]) {
        hole.copy_from_slice(bytes);
    }

    #[inline]
    fn ahead(&mut self, start: usize, _: bool) -> Result<Fixed<'_>, Fail> {
        let gap = start - self.offset();
        Ok(Fixed { room: self.room.get_mut(gap..).ok_or(Fail(()))?, end: self.end })
    }

    #[inline]
    fn catch_up(&mut self, start: usize, prefix: &[u8], body: Range<usize>) -> Result<(), Fail> {
        let window = self.leave_hole(prefix.len() + body.len())?;
        if body.start - start != prefix.len() {
            window.copy_within(body.start - start..body.end - start, prefix.len());
        }
        // Most prefixes are one byte, for which a call to `memcpy` would cost more than the body.
        match (window, prefix) {
            ([first, ..], &[byte]) => *first = byte,
            (window, _) => window[..prefix.len()].copy_from_slice(prefix),
        }
        Ok(())
    }

    #[inline(always)]
    fn has_room(&self, len: u64) -> bool {
        len <= self.room.len() as u64
    }
}

/// The end of a `Vec`.
#[cfg(feature = "alloc")]
pub(crate) struct Growing<'a> {
    vec: &'a mut Vec<u8>,
    /// The index in `vec` of offset 0.
    origin: usize,
}

#[cfg(feature = "alloc")]
impl<'a> Growing<'a> {
    #[inline(always)]
    pub(crate) fn new(vec: &'a mut Vec<u8>) -> Self {
        Self { origin: vec.len(), vec }
    }
}

#[cfg(feature = "alloc")]
impl Output for Growing<'_> {
    /// An index in the `Vec`.
    type Hole = usize;
    type Ahead<'b>
        = Growing<'b>
    where
        Self: 'b;

    #[inline(always)]
    fn offset(&self) -> usize {
        self.vec.len() - self.origin
    }

    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) -> Result<(), Fail> {
        self.vec.extend_from_slice(bytes);
        Ok(())
    }

    #[inline(always)]
    fn leave_hole(&mut self, len: usize) -> Result<usize, Fail> {
        let index = self.vec.len();
        self.vec.extend(core::iter::repeat_n(0, len));
        Ok(index)
    }

    #[inline(always)]
    fn fill_hole(&mut self, index: usize, bytes: &[u8]) {
        self.vec[index..][..bytes.len()].copy_from_slice(bytes);
    }

    #[inline]
    fn ahead(&mut self, start: usize, _: bool) -> Result<Growing<'_>, Fail> {
        self.vec.resize(self.origin + start, 0);
        Ok(Growing { vec: self.vec, origin: self.origin })
    }

    #[inline]
    fn catch_up(&mut self, start: usize, prefix: &[u8], body: Range<usize>) -> Result<(), Fail> {
        let gap = self.origin + start..self.origin + body.start;
        if gap.len() == prefix.len() {
            self.vec[gap].copy_from_slice(prefix);
        } else {
            self.vec.splice(gap, prefix.iter().copied());
        }
        Ok(())
    }
}

/// Counts bytes and drops them.
pub(crate) struct Count {
    pub(crate) offset: usize,
}

impl Output for Count {
    type Hole = ();
    type Ahead<'a> = Self;

    #[inline(always)]
    fn offset(&self) -> usize {
        self.offset
    }

    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) -> Result<(), Fail> {
        self.leave_hole(bytes.len())
    }

    #[inline(always)]
    fn leave_hole(&mut self, len: usize) -> Result<(), Fail> {
        let Some(offset) = self.offset.checked_add(len) else { return Err(Fail(())) };
        self.offset = offset;
        Ok(())
    }

    #[inline(always)]
    fn fill_hole(&mut self, (): (), _: &[u8]) {}

    #[inline]
    fn ahead(&mut self, start: usize, _: bool) -> Result<Self, Fail> {
        Ok(Self { offset: start })
    }

    #[inline]
    fn catch_up(&mut self, _: usize, prefix: &[u8], body: Range<usize>) -> Result<(), Fail> {
        self.put(prefix)?;
        self.leave_hole(body.len())
    }
}
