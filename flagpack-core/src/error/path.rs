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
const SHARED_BYTES: usize = 29;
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
    slots: u8,
    names: [Option<Name>; SLOTS],
    // An error must stay small, so two things share these bytes: the index of each slot from the
    // front, and the text of a map's key backwards from the end. The indices win.
    shared: [u8; SHARED_BYTES],
    /// The length of the key's whole text, or 0 if there is no key.
    key_len: u8,
}

impl ErrorPath {
    pub(crate) fn new(root: Name) -> Self {
        Self {
            root,
            elided: false,
            slots: 0,
            names: [None; SLOTS],
            shared: [0; SHARED_BYTES],
            key_len: 0,
        }
    }

    /// The name of the outermost type.
    pub fn root(&self) -> &'static str {
        self.root
    }

    /// The steps after the root, outermost first.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = PathSegment> + Clone + '_ {
        (0..self.len()).rev().flat_map(|slot| {
            let index = match self.index(slot) {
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
        self.slots.into()
    }

    fn index(&self, slot: usize) -> u32 {
        u32::from_le_bytes(core::array::from_fn(|i| self.shared[4 * slot + i]))
    }

    fn add_slot(&mut self, name: Option<Name>, index: u32) {
        let slot = self.len();
        self.names[slot] = name;
        self.shared[4 * slot..][..4].copy_from_slice(&index.to_le_bytes());
        self.slots += 1;
    }

    /// Records the key of the entry that failed, unless that of an inner one is there already.
    #[cfg(feature = "alloc")]
    pub(crate) fn set_key(&mut self, text: &str) {
        if self.key_len == 0 {
            self.key_len = text.len().try_into().unwrap_or(u8::MAX);
            let free = self.shared[4 * usize::from(self.slots)..].iter_mut().rev();
            free.zip(text.bytes()).for_each(|(place, byte)| *place = byte);
        }
    }

    /// Writes as much of the key as is left, if there is one.
    pub(super) fn write_key(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = self.shared;
        bytes.reverse();
        let kept = &bytes[..usize::from(self.key_len).min(SHARED_BYTES - 4 * self.len())];
        let Some(text) = kept.utf8_chunks().next().map(|chunk| chunk.valid()) else {
            return Ok(());
        };
        write!(f, " (key {text}{})", if text.len() < self.key_len.into() { "..." } else { "" })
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
            PathStep::Name(name) => self.add_slot(Some(name), NO_INDEX),
            PathStep::Index(index) => {
                self.add_slot(None, u32::try_from(index).unwrap_or(HUGE_INDEX).min(HUGE_INDEX));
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
