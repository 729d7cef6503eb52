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

/// One step of an [`ErrorPath`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PathSegment {
    /// A field, a member of a tuple, or a variant.
    Name(&'static str),
    /// An element of an array or a list. An index of 2³² - 2 or more is given as `usize::MAX`.
    Index(usize),
}

/// Where in a value an [`Error`](super::Error) is. It prints as `Map.tiles[1].graphic`.
///
/// It never allocates, so of a long path it keeps the innermost steps, at least six.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ErrorPath {
    root: Name,
    pub(crate) elided: bool,
    // A slot holds a name, an index, or a name and then an index. The innermost is first.
    names: [Option<Name>; SLOTS],
    indices: [u32; SLOTS],
}

impl ErrorPath {
    pub(crate) fn new(root: Name) -> Self {
        Self { root, elided: false, names: [None; SLOTS], indices: [NO_INDEX; SLOTS] }
    }

    /// The name of the outermost type.
    pub fn root(&self) -> &'static str {
        self.root
    }

    /// The steps after the root, outermost first.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = PathSegment> + Clone + '_ {
        (0..self.len()).rev().flat_map(|slot| {
            let index = match self.indices[slot] {
                NO_INDEX => None,
                HUGE_INDEX => Some(usize::MAX),
                index => Some(index as usize),
            };
            let name = self.names[slot].map(|name| PathSegment::Name(name));
            name.into_iter().chain(index.map(PathSegment::Index))
        })
    }

    /// Whether steps are missing between the root and the first of [`steps`](Self::steps).
    pub fn is_shortened(&self) -> bool {
        self.elided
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

impl fmt::Display for ErrorPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.root)?;
        if self.elided {
            f.write_str("..")?;
        }
        self.steps().try_for_each(|step| match step {
            PathSegment::Name(name) => write!(f, ".{name}"),
            PathSegment::Index(usize::MAX) => f.write_str("[...]"),
            PathSegment::Index(index) => write!(f, "[{index}]"),
        })
    }
}

impl fmt::Debug for ErrorPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
