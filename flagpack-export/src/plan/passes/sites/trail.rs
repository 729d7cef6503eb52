//! What is known, at one point of a function, about the path and the position.

use crate::plan::{Offset, Site, Step};

/// A position, as a number of bytes after one that is known only at run time.
#[derive(Clone, Copy, PartialEq)]
pub struct Position {
    /// Distinguishes the positions that are known only at run time.
    pub origin: usize,
    pub bytes: usize,
}

/// A position that an error may point at, and the local that holds it.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub position: Position,
    pub local: usize,
}

/// How far the function is within one value.
#[derive(Clone)]
pub struct Segment {
    pub variant: Option<&'static str>,
    pub part: Option<Step>,
    pub start: Anchor,
    pub word: Anchor,
    /// The levels of nesting that the function has entered so far.
    pub levels: usize,
}

#[derive(Clone)]
pub struct Trail {
    outer: Vec<Segment>,
    pub top: Segment,
    pub position: Position,
    /// The bytes of input that are sure to remain.
    pub available: usize,
}

impl Trail {
    pub fn new(start: Anchor, position: Position) -> Self {
        let top = Segment { variant: None, part: None, start, word: start, levels: 0 };
        Self { outer: Vec::new(), top, position, available: 0 }
    }

    pub fn open(&mut self) {
        let inner = Segment { variant: None, part: None, ..self.top };
        self.outer.push(std::mem::replace(&mut self.top, inner));
    }

    pub fn close(&mut self) {
        self.top = self.outer.pop().expect("a segment is open");
    }

    pub fn offset(&self) -> Offset {
        let Anchor { position: start, local } = self.top.start;
        match start.origin == self.position.origin {
            true => Offset::Back(self.position.bytes - start.bytes),
            false => Offset::Saved(local),
        }
    }

    pub fn site(&self) -> Site {
        let segments = self.outer.iter().chain([&self.top]);
        let steps = segments.flat_map(|it| [it.variant.map(Step::Name), it.part.clone()]);
        Site { steps: steps.flatten().collect(), offset: self.offset() }
    }
}
