//! The output of an encoder's second run, which writes nothing and finds out what failed.

use core::ops::Range;

use super::{Fail, Inherited, Output, WriteTask, Writer};
use crate::error::{Cause, Error, Trail};

struct TracedOutput<'a> {
    offset: usize,
    /// The size of the output that it stands in for.
    capacity: usize,
    trail: &'a mut Trail,
}

/// Why `task` cannot be written in `capacity` bytes.
#[cold]
#[inline(never)]
pub(crate) fn diagnose<K: WriteTask>(task: K, capacity: usize, inherited: Inherited) -> Error {
    let trail = &mut Trail::new(K::ROOT, inherited.levels_left);
    let output = TracedOutput { offset: 0, capacity, trail };
    let mut writer = Writer::new(output, inherited);
    // If this succeeds, a hand-written codec acted differently in the two runs. The error says so.
    let _ = task.write(&mut writer);
    writer.output.trail.take_error()
}

impl Output for TracedOutput<'_> {
    const TRACED: bool = true;
    type Hole = ();
    type Ahead<'a>
        = TracedOutput<'a>
    where
        Self: 'a;

    #[inline]
    fn offset(&self) -> usize {
        self.offset
    }

    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) -> Result<(), Fail> {
        self.leave_hole(bytes.len())
    }

    #[inline(never)]
    fn leave_hole(&mut self, needs: usize) -> Result<(), Fail> {
        let left = self.capacity - self.offset;
        if needs > left {
            self.trail.fail(Cause::Full { needs, left });
            return Err(Fail(()));
        }
        self.offset += needs;
        Ok(())
    }

    #[inline(always)]
    fn fill_hole(&mut self, (): (), _: &[u8]) {}

    /// Which field runs out of room depends on where they really start, so a guess has no limit.
    fn ahead(&mut self, start: usize, is_exact: bool) -> Result<TracedOutput<'_>, Fail> {
        let capacity = if is_exact { self.capacity } else { usize::MAX };
        let mut ahead = TracedOutput { offset: self.offset, capacity, trail: self.trail };
        ahead.leave_hole(start - ahead.offset).map(|()| ahead)
    }

    fn can_move(&self, end: usize) -> bool {
        end <= self.capacity
    }

    fn catch_up(&mut self, _: usize, prefix: &[u8], body: Range<usize>) -> Result<(), Fail> {
        self.leave_hole(prefix.len() + body.len())
    }

    #[inline]
    fn trail(&mut self) -> Option<&mut Trail> {
        Some(self.trail)
    }
}
