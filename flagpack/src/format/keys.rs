//! The keys of `#[wire]`, as constant data.

use super::{Int, Scale};

/// How an integer is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repr {
    /// At a fixed width.
    Fixed(Int),
    /// As LEB128, after zigzag when the value's type is signed.
    Varint,
}

impl Repr {
    /// From the form that the derive passes, where a width of 0 stands for a varint.
    pub const fn new(bytes: u8, signed: bool) -> Self {
        if bytes == 0 { Self::Varint } else { Self::Fixed(Int { bytes, signed }) }
    }
}

/// How the end of a string, a list or a framed struct is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Len {
    /// A leading length.
    Prefix(Repr),
    /// A trailing zero.
    Nul,
    /// The end of the input.
    Rest,
    /// A product of earlier fields.
    Count,
}

/// The `#[wire]` keys in force for a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keys {
    /// `endian = big`, given or inherited.
    pub big: bool,
    /// `as`.
    pub repr: Option<Repr>,
    /// `scale`, `round` and `wrap`.
    pub scale: Option<Scale>,
    /// `len` or `count`.
    pub len: Option<Len>,
    /// `max`.
    pub max: Option<usize>,
}

impl Keys {
    /// No keys.
    pub const PLAIN: Self = Self { big: false, repr: None, scale: None, len: None, max: None };

    /// The `len` of a string or a list.
    pub const fn list_len(self) -> Len {
        match self.len {
            Some(len) => len,
            None => Len::Prefix(Repr::Varint),
        }
    }

    /// The keys that reach the elements of a list.
    pub const fn elements(self) -> Self {
        Self { len: None, max: None, ..self }
    }
}
