//! The places that the fast path writes to.

use crate::cursor::Fail;

/// The methods of [`Sink`](super::Sink) that depend on where the bytes go.
pub(crate) trait Output {
    const COUNTS: bool = false;
    const PATCHES: bool = false;
    type Hole;

    #[inline(always)]
    fn reserve(&mut self, _len: usize) -> Result<Self::Hole, Fail> {
        Err(Fail(()))
    }

    #[inline(always)]
    fn patch(&mut self, _hole: Self::Hole, _bytes: &[u8]) {}

    fn put(&mut self, bytes: &[u8]) -> Result<(), Fail>;

    #[inline(always)]
    fn has_room(&mut self, _len: u64) -> bool {
        true
    }

    /// Grows by one with each byte, from any start.
    fn position(&self) -> usize;
}

/// The part of a slice that is not yet written.
pub(crate) struct Room<'a>(pub(crate) &'a mut [u8]);

impl<'a> Output for Room<'a> {
    const PATCHES: bool = true;
    type Hole = &'a mut [u8];

    #[inline(always)]
    fn reserve(&mut self, len: usize) -> Result<&'a mut [u8], Fail> {
        let Some((head, tail)) = core::mem::take(&mut self.0).split_at_mut_checked(len) else {
            return Err(Fail(()));
        };
        self.0 = tail;
        Ok(head)
    }

    #[inline(always)]
    fn patch(&mut self, hole: &mut [u8], bytes: &[u8]) {
        hole.copy_from_slice(bytes);
    }

    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) -> Result<(), Fail> {
        let Ok(hole) = self.reserve(bytes.len()) else { return Err(Fail(())) };
        hole.copy_from_slice(bytes);
        Ok(())
    }

    #[inline(always)]
    fn has_room(&mut self, len: u64) -> bool {
        len <= self.0.len() as u64
    }

    #[inline(always)]
    fn position(&self) -> usize {
        !self.0.len()
    }
}

/// Counts bytes and drops them.
pub(crate) struct Count(pub(crate) usize);

impl Output for Count {
    const COUNTS: bool = true;
    const PATCHES: bool = true;
    type Hole = ();

    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) -> Result<(), Fail> {
        self.reserve(bytes.len())
    }

    #[inline(always)]
    fn reserve(&mut self, len: usize) -> Result<(), Fail> {
        let Some(count) = self.0.checked_add(len) else {
            return Err(Fail(()));
        };
        self.0 = count;
        Ok(())
    }

    #[inline(always)]
    fn position(&self) -> usize {
        self.0
    }
}

#[cfg(feature = "alloc")]
impl Output for &mut alloc::vec::Vec<u8> {
    const PATCHES: bool = true;
    type Hole = usize;

    #[inline(always)]
    fn reserve(&mut self, len: usize) -> Result<usize, Fail> {
        let start = self.len();
        self.extend(core::iter::repeat_n(0, len));
        Ok(start)
    }

    #[inline(always)]
    fn patch(&mut self, start: usize, bytes: &[u8]) {
        self[start..][..bytes.len()].copy_from_slice(bytes);
    }

    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) -> Result<(), Fail> {
        self.extend_from_slice(bytes);
        Ok(())
    }

    #[inline(always)]
    fn position(&self) -> usize {
        self.len()
    }
}

/// Appends to a buffer that is known to have `room`.
#[cfg(feature = "bytes")]
pub(crate) struct Append<'a, B: ?Sized> {
    pub(crate) buf: &'a mut B,
    pub(crate) room: usize,
}

#[cfg(feature = "bytes")]
impl<B: bytes::BufMut + ?Sized> Output for Append<'_, B> {
    type Hole = ();

    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) -> Result<(), Fail> {
        self.room = self.room.checked_sub(bytes.len()).ok_or(Fail(()))?;
        self.buf.put_slice(bytes);
        Ok(())
    }

    #[inline(always)]
    fn position(&self) -> usize {
        !self.room
    }
}
