//! The sink of the second run, which writes nothing and finds out what failed.

use super::{Emit, Sink};
use crate::cause::Cause;
use crate::cursor::{Cursor, Fail, Frame, Mark, Trail};
use crate::error::Error;
use crate::path::Name;

pub(crate) struct Traced {
    position: usize,
    room: usize,
    levels: usize,
    ended: Option<usize>,
    trail: Trail,
}

impl Traced {
    /// Why `value`, of the type named `root`, cannot be written in `room` bytes.
    #[cold]
    #[inline(never)]
    pub(crate) fn diagnose(value: impl Emit, root: Name, room: usize, levels: usize) -> Error {
        let mut sink = Self::new(root, room, levels);
        // If this succeeds, a hand-written codec changed its mind, and the error says so.
        let _ = value.emit(&mut sink);
        sink.trail.take_error()
    }

    fn new(root: Name, room: usize, levels: usize) -> Self {
        Self { position: 0, room, levels, ended: None, trail: Trail::new(root, levels) }
    }
}

impl Cursor for Traced {
    const TRACED: bool = true;

    #[inline]
    fn trail(&mut self) -> Option<&mut Trail> {
        Some(&mut self.trail)
    }

    #[inline]
    fn position(&self) -> usize {
        self.position
    }

    #[inline]
    fn levels(&mut self) -> &mut usize {
        &mut self.levels
    }

    #[inline(never)]
    fn fail(&mut self, cause: Cause) -> Fail {
        self.trail.fail(cause)
    }

    #[inline(never)]
    fn mark(&mut self, mark: Mark) {
        self.trail.mark(mark, self.position);
    }

    #[inline(never)]
    fn open(&mut self) -> Option<Frame> {
        self.trail.open()
    }

    #[inline(never)]
    fn close(&mut self, outer: Option<Frame>, failed: bool) {
        self.trail.close(outer, failed);
    }
}

impl Sink for Traced {
    type Hole = ();

    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) -> Result<(), Fail> {
        self.reserve(bytes.len())
    }

    #[inline(always)]
    fn patch(&mut self, (): (), _: &[u8]) {}

    #[inline(never)]
    fn reserve(&mut self, needs: usize) -> Result<(), Fail> {
        let left = self.room - self.position;
        if needs > 0 && self.ended.is_some() {
            return Err(self.fail(Cause::AfterRest));
        }
        if needs > left {
            return Err(self.fail(Cause::Full { needs, left }));
        }
        self.position += needs;
        Ok(())
    }

    #[inline]
    fn ended(&mut self) -> &mut Option<usize> {
        &mut self.ended
    }
}
