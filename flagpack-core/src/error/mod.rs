//! The error that every function returns, and how its path is built.

mod cause;
mod path;
mod trail;

use core::fmt;

pub use self::cause::Cause;
pub use self::path::{ErrorPath, Name, PathSegment, PathStep};
pub use self::trail::{Mark, Scope, Trail};

/// Why a value could not be encoded or decoded, and where.
///
/// It prints as one line: the path of the field, the offset at which its value starts, and the
/// cause. In a map it ends with the start of the innermost key. It never allocates.
///
/// ```
/// # use flagpack::{ErrorKind, FlagPack};
/// #[derive(FlagPack, Debug)]
/// struct Exit { map: i16, at: [u16; 2] }
///
/// let error = flagpack::from_slice::<Exit>(&[2, 0, 3]).unwrap_err();
/// assert_eq!(error.to_string(), "Exit.at at byte 2: needs 4 bytes, 1 left");
/// assert_eq!((error.kind(), error.offset()), (ErrorKind::Truncated, 2));
/// assert!(error.is_incomplete());
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    pub(crate) path: ErrorPath,
    pub(crate) offset: usize,
    pub(crate) cause: Cause,
}

/// What went wrong, for a program to match on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input ends inside the value. More bytes could mend it.
    Truncated,
    /// Bytes are left after the value.
    TrailingBytes,
    /// The output has no room for the value.
    BufferFull,
    /// The word has a bit that nothing claims.
    UnclaimedBit,
    /// The word lacks a bit listed in `always`.
    MissingBit,
    /// The leading bytes are not the `magic`.
    BadMagic,
    /// No variant has this tag, or the `other` variant holds one that another has.
    BadTag,
    /// The byte of a `bool` or an `Option` is neither 0 nor 1.
    BadBool,
    /// A string is not UTF-8.
    BadUtf8,
    /// A number does not fit where it has to go, its type has no such value, or a scaled float is
    /// not finite.
    OutOfRange,
    /// A length breaks its `len`, `max`, `count`, `until` or `size`, or elements take no bytes.
    BadLength,
    /// A value would not come back: it fails its `present_if` or its `when` yet is not the default,
    /// or has a part with no wire form, such as a socket's scope.
    Lost,
    /// Fields that share a bit disagree, a `None` disagrees with its `when`, or a map has the same
    /// key twice.
    Conflict,
    /// `strict` refuses a form that the encoder would not write.
    NonCanonical,
    /// The decode would allocate more than `max_alloc`, or than the system grants.
    AllocLimit,
    /// The value nests deeper than `max_depth`.
    DepthLimit,
    /// A frame of a stream is larger than its limit, or has no end of its own.
    BadFrame,
    /// A hand-written codec or a conversion refused the value, or a `context` was never set.
    Invalid,
}

impl Error {
    /// An error about the whole of the type named `root`.
    #[cold]
    pub(crate) fn new(root: Name, offset: usize, cause: Cause) -> Self {
        Self { path: ErrorPath::new(root), offset, cause }
    }

    /// The same error, in a value that starts after `header` bytes.
    #[cfg(feature = "alloc")]
    pub(crate) fn after(self, header: usize) -> Self {
        Self { offset: self.offset.saturating_add(header), ..self }
    }

    /// The same error, in a form that the optimiser knows to be an `Err`.
    ///
    /// `Result<T, Error>` stores "this is `Ok`" as an unused value of the `elided` field. For all
    /// the optimiser knows, a cold function might have returned that value, so it would keep a
    /// branch from the error path back into the fast one. Recomputing the field rules that out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn surely_err(mut self) -> Self {
        self.path.elided = core::hint::black_box(u8::from(self.path.elided)) != 0;
        self
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.cause.kind()
    }

    /// The way from the outermost type to the value that failed.
    ///
    /// ```
    /// # use flagpack::{FlagPack, PathSegment};
    /// #[derive(FlagPack, Debug)]
    /// struct Room { doors: Vec<bool> }
    ///
    /// let error = flagpack::from_slice::<Room>(&[2, 0, 7]).unwrap_err();
    /// assert_eq!(error.path().to_string(), "Room.doors[1]");
    /// assert!(error.path().steps().eq([PathSegment::Name("doors"), PathSegment::Index(1)]));
    /// ```
    pub fn path(&self) -> &ErrorPath {
        &self.path
    }

    /// The offset, in the input or the output, at which the failing value starts.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Whether more bytes could mend it.
    pub fn is_incomplete(&self) -> bool {
        self.kind() == ErrorKind::Truncated
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at byte {}: {}", self.path, self.offset, self.cause)?;
        self.path.write_key(f)
    }
}

/// Shows the message, since this is what `unwrap` and a failing `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}({self})", self.kind())
    }
}

impl core::error::Error for Error {}

/// An incomplete value becomes `UnexpectedEof`, and any other error `InvalidData`.
#[cfg(feature = "std")]
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        use std::io::ErrorKind::{InvalidData, UnexpectedEof};
        Self::new(if error.is_incomplete() { UnexpectedEof } else { InvalidData }, error)
    }
}

// At 128 bytes clippy's `result_large_err` would fire in every crate that returns it.
const _: () = assert!(size_of::<Error>() < 128);
