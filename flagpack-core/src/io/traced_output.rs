//! The output of an encoder's second run, which writes nothing and finds out what failed.

use super::{Count, Fail, Inherited, Output, WriteTask, Writer};
use crate::error::{Cause, Error, Trail};

struct TracedOutput {
    offset: usize,
    /// The size of the output that it stands in for.
    capacity: usize,
    trail: Trail,
}

/// Why `task` cannot be written in `capacity` bytes.
#[cold]
#[inline(never)]
pub(crate) fn diagnose<K: WriteTask>(task: K, capacity: usize, inherited: Inherited) -> Error {
    let output =
        TracedOutput { offset: 0, capacity, trail: Trail::new(K::ROOT, inherited.levels_left) };
    let mut writer = Writer::new(output, inherited);
    // If this succeeds, a hand-written codec acted differently in the two runs. The error says so.
    let _ = task.write(&mut writer);
    writer.output.trail.take_error()
}

impl Output for TracedOutput {
    const TRACED: bool = true;
    type Hole = ();
    type Ahead<'a> = Count;
    const KEEPS_AHEAD: bool = false;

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

    fn ahead(&mut self, start: usize) -> Result<Count, Fail> {
        Ok(Count { offset: start })
    }

    #[inline]
    fn trail(&mut self) -> Option<&mut Trail> {
        Some(&mut self.trail)
    }
}
