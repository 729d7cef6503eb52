//! An output that keeps only one piece of what is written.

use core::ops::Range;

use super::{Count, Fail, Inherited, Output, WriteTask, Writer};

/// Keeps the bytes from the offset `start` on, as many as fit in `piece`. A `PROBE` stops the
/// encoder, by failing, as soon as it has them.
pub(super) struct OnePiece<'a, const PROBE: bool> {
    piece: &'a mut [u8],
    start: usize,
    count: Count,
    /// How many holes and prefixes have yet to be written, of those that can change the piece.
    unfinished: usize,
}

impl<'a, const PROBE: bool> OnePiece<'a, PROBE> {
    /// One whose next byte is at `offset`.
    #[inline]
    pub(super) fn new(piece: &'a mut [u8], start: usize, offset: usize) -> Self {
        Self { piece, start, count: Count { offset }, unfinished: 0 }
    }

    #[inline]
    fn is_in_reach(&self, offset: usize) -> bool {
        offset.saturating_sub(self.start) < self.piece.len()
    }

    #[inline]
    fn is_complete(&self) -> bool {
        self.unfinished == 0 && !self.is_in_reach(self.offset())
    }

    /// Keeps what falls in the piece of `bytes`, which are at `offset`.
    #[inline]
    fn keep(&mut self, offset: usize, bytes: &[u8]) {
        let from = bytes.get(self.start.saturating_sub(offset)..).unwrap_or_default();
        let to = self.piece.get_mut(offset.saturating_sub(self.start)..).unwrap_or_default();
        let len = from.len().min(to.len());
        to[..len].copy_from_slice(&from[..len]);
    }
}

/// The first bytes that `task` would write at `offset`, as many as fit in `head`. There are none if
/// it fails before they are known.
#[inline]
pub(crate) fn first_bytes<'a>(
    task: &impl WriteTask,
    offset: usize,
    inherited: Inherited,
    head: &'a mut [u8],
) -> &'a [u8] {
    let mut writer = Writer::new(OnePiece::<true>::new(head, offset, offset), inherited);
    let is_known = task.write(&mut writer).is_ok() || writer.output.is_complete();
    let len = if is_known { writer.output.offset() - offset } else { 0 };
    &head[..len.min(head.len())]
}

impl<const PROBE: bool> Output for OnePiece<'_, PROBE> {
    const IS_PROBE: bool = PROBE;
    /// An offset.
    type Hole = usize;
    type Ahead<'b>
        = OnePiece<'b, PROBE>
    where
        Self: 'b;

    #[inline]
    fn offset(&self) -> usize {
        self.count.offset
    }

    #[inline]
    fn put(&mut self, bytes: &[u8]) -> Result<(), Fail> {
        self.keep(self.offset(), bytes);
        self.count.put(bytes)?;
        if PROBE && self.is_complete() { Err(Fail(())) } else { Ok(()) }
    }

    #[inline]
    fn leave_hole(&mut self, len: usize) -> Result<usize, Fail> {
        let offset = self.offset();
        self.unfinished += usize::from(PROBE && self.is_in_reach(offset));
        self.count.leave_hole(len).map(|()| offset)
    }

    #[inline]
    fn fill_hole(&mut self, offset: usize, bytes: &[u8]) {
        self.unfinished -= usize::from(PROBE && self.is_in_reach(offset));
        self.keep(offset, bytes);
    }

    /// Bytes that start before the piece could move into it, so at a guess they are only measured.
    #[inline]
    fn ahead(&mut self, start: usize, is_exact: bool) -> Result<OnePiece<'_, PROBE>, Fail> {
        let unfinished = self.unfinished + usize::from(self.is_in_reach(self.offset()));
        let len = if is_exact || self.offset() >= self.start { self.piece.len() } else { 0 };
        Ok(OnePiece { unfinished, ..OnePiece::new(&mut self.piece[..len], self.start, start) })
    }

    #[inline]
    fn can_move(&self, end: usize) -> bool {
        self.piece.is_empty() || self.offset() >= self.start || end <= self.start
    }

    #[inline]
    fn catch_up(&mut self, start: usize, prefix: &[u8], body: Range<usize>) -> Result<(), Fail> {
        let distance = start + prefix.len() - body.start;
        let moved = body.start.checked_sub(self.start).and_then(|at| self.piece.get_mut(at..));
        if let Some(moved) = moved.filter(|moved| (1..moved.len()).contains(&distance)) {
            moved.copy_within(..moved.len().min(body.len() + distance) - distance, distance);
        }
        self.keep(start, prefix);
        self.count.catch_up(start, prefix, body)
    }
}
