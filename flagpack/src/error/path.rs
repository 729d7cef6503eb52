//! The path in an error, held without allocating.

use core::fmt;

/// The name of a type, a variant or a field. The second reference halves its size in an error.
pub type Name = &'static &'static str;

/// One step from a value into a part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathStep {
    /// A field, a member or a variant.
    Name(Name),
    /// An element.
    Index(usize),
}

impl fmt::Display for PathStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, ".{name}"),
            Self::Index(index) => write!(f, "[{index}]"),
        }
    }
}

const SLOTS: usize = 6;
const NO_INDEX: u32 = u32::MAX;
const HUGE_INDEX: u32 = u32::MAX - 1;

/// The innermost steps to a failure. A slot holds a name, an index, or a name and then an index.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Path {
    root: Name,
    pub(crate) elided: bool,
    names: [Option<Name>; SLOTS],
    indices: [u32; SLOTS],
}

impl Path {
    pub(crate) fn new(root: Name) -> Self {
        Self { root, elided: false, names: [None; SLOTS], indices: [NO_INDEX; SLOTS] }
    }

    fn len(&self) -> usize {
        (0..SLOTS).take_while(|&i| self.names[i].is_some() || self.indices[i] != NO_INDEX).count()
    }

    /// Adds a step in front of the others, since a path is built from the failure outwards.
    /// Steps that do not fit print as dots.
    pub(crate) fn push(&mut self, step: PathStep) {
        let len = self.len();
        match step {
            PathStep::Name(name) if len > 0 && self.names[len - 1].is_none() && !self.elided => {
                self.names[len - 1] = Some(name);
            }
            _ if len == SLOTS => self.elided = true,
            PathStep::Name(name) => self.names[len] = Some(name),
            PathStep::Index(index) => {
                self.indices[len] = u32::try_from(index).unwrap_or(HUGE_INDEX).min(HUGE_INDEX);
            }
        }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.root)?;
        if self.elided {
            f.write_str("..")?;
        }
        for i in (0..self.len()).rev() {
            if let Some(name) = self.names[i] {
                PathStep::Name(name).fmt(f)?;
            }
            match self.indices[i] {
                NO_INDEX => {}
                HUGE_INDEX => f.write_str("[...]")?,
                index => PathStep::Index(index as usize).fmt(f)?,
            }
        }
        Ok(())
    }
}
