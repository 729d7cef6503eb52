//! Operations on the cursor, which is the reader or the writer that generated functions take.
//!
//! A `scale` is an index into `Plan::scales`.

use flagpack::schema::{Int, Repr};

use super::Expr;

/// How an integer is encoded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IntFormat {
    /// The type of the value: the width on the wire or, for a varint, 8 or 16 bytes.
    pub int: Int,
    pub is_varint: bool,
    /// False wherever byte order makes no difference.
    pub big_endian: bool,
}

impl IntFormat {
    /// The format of a Rust integer of type `int` that is written as `repr`.
    pub fn new(int: Int, repr: Repr, big_endian: bool) -> Self {
        match repr {
            Repr::Fixed(wire) => Self::fixed(wire, big_endian),
            Repr::Varint => {
                let int = Int { bytes: int.bytes.max(8), ..int };
                Self { int, is_varint: true, big_endian: false }
            }
            Repr::Uvarint | Repr::Escape(_) => {
                unreachable!("lowering builds {repr:?} from the others")
            }
        }
    }

    pub fn fixed(int: Int, big_endian: bool) -> Self {
        Self { int, is_varint: false, big_endian: big_endian && int.bytes > 1 }
    }

    /// The format of a length prefix.
    pub fn length(repr: Repr, big_endian: bool) -> Self {
        Self::new(Int { bytes: 8, signed: false }, repr, big_endian)
    }

    /// The bytes that it takes, unless it is a varint.
    pub fn width(self) -> Option<u8> {
        (!self.is_varint).then_some(self.int.bytes)
    }
}

/// How an unscaled float is encoded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FloatFormat {
    pub bytes: u8,
    pub big_endian: bool,
}

/// Says where the code is in the value, for the path and the offset of an error.
///
/// `passes` follows these with a stack of path segments. Each holds a variant, a field or an index,
/// the offset where that starts, and the offset of its flags word. An error takes its path from the
/// whole stack, and its offset from the top segment.
#[derive(Clone, Debug, PartialEq)]
pub enum Track {
    /// Pushes a segment, which starts with the offsets of the one below it.
    Open,
    /// Pops a segment.
    Close,
    /// Like `Open`, and counts a level of nesting. Fails with `DepthLimit` if none is left.
    Enter,
    /// Undoes `Enter`.
    Leave,
    /// The field with this name starts here.
    Field(&'static str),
    /// The element with this index starts here.
    Element(Expr),
    /// The variant with this name starts here.
    Variant(&'static str),
    /// Something that is not a field starts here, such as a tag or magic bytes.
    Mark,
    /// The flags word starts here.
    MarkWord,
    /// The current field is stored in the flags word, so an error gets the word's offset.
    PointAtWord,
}

/// A method of the reader that returns a value.
#[derive(Clone, Debug, PartialEq)]
pub enum Read {
    /// Reads a byte that must be 0 or 1.
    Bool,
    Int(IntFormat),
    Float(FloatFormat),
    Scaled {
        scale: usize,
    },
    /// Reads a length prefix, as a size.
    Length(IntFormat),
    /// Reads a copy of the next `len` bytes.
    Bytes {
        len: Box<Expr>,
    },
    /// Reads a string of `len` bytes, or fails with `BadUtf8`.
    Text {
        len: Box<Expr>,
    },
    /// A byte that is known to be in the input, as a `u32`. A writer has this one too, for a byte
    /// that it has written; one that only counts its bytes gives a number above 255.
    ByteAt {
        position: Box<Expr>,
    },
    /// Moves past `len` bytes, which are known to be there. It is the whole of a `Do`.
    Skip {
        len: Box<Expr>,
    },
    /// Whether the caller has set a `context`. A writer has this one too.
    HasContext,
    /// That `context`, as an `i64`, where it is known to be set. A writer has this one too.
    Context,
    /// Whether the `strict` option is on.
    IsStrict,
    /// The number of bytes left in the input, or in the current window.
    Remaining,
    /// Counts the bytes before the next zero, without consuming them. Fails with `BadLength` if
    /// there is no zero in `max + 1` bytes, or as `Require::Input` does if the input ends first.
    FindNul {
        max: Box<Expr>,
    },
    /// Limits reading to the next `len` bytes, and returns the old end for `Require::EndWindow`.
    BeginWindow {
        len: Box<Expr>,
    },
}

impl Read {
    pub fn can_fail(&self) -> bool {
        !matches!(
            self,
            Self::IsStrict
                | Self::Remaining
                | Self::Skip { .. }
                | Self::HasContext
                | Self::Context
                | Self::ByteAt { .. }
                | Self::BeginWindow { .. }
        )
    }
}

/// A method of the reader that checks something, and returns nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum Require {
    /// Fails with `DepthLimit` if fewer than `needed` `levels` of nesting are left. A writer and a
    /// checker have this one too.
    Depth { levels: Expr, needed: usize },
    /// Consumes these bytes. A wrong byte is `BadMagic`, even if the input is also too short.
    Magic(Expr),
    /// Fails with `UnclaimedBit` if `word` has a bit outside `claimed`, or else with `MissingBit`
    /// if it lacks a bit of `always`.
    Word { word: Expr, claimed: Expr, always: Expr },
    /// Fails unless `len` bytes remain: with `BadLength` inside a window, else with `Truncated`.
    Input { len: Expr },
    /// Takes `bytes` from the allocation budget, or fails with `AllocLimit`.
    Memory { bytes: Expr },
    /// `Memory` and then `Input`, for `count` elements that each need at least these many bytes.
    Elements { count: Expr, memory_each: Expr, input_each: Expr },
    /// Fails with `TrailingBytes` unless the window is used up, and restores the end before it.
    EndWindow { outer_end: Expr },
}

/// A method of the writer.
#[derive(Clone, Debug, PartialEq)]
pub enum Write {
    Bool(Expr),
    /// `value` has the type `format.int`.
    Int {
        value: Expr,
        format: IntFormat,
    },
    Float {
        value: Expr,
        format: FloatFormat,
    },
    Scaled {
        value: Expr,
        scale: usize,
    },
    /// Writes a length prefix, or fails with `BadLength` if the length does not fit in it.
    Length {
        len: Expr,
        format: IntFormat,
    },
    Bytes(Expr),
    /// Fills in the prefix that `Kind::BeginPrefix` reserved before `start`, with the length of
    /// what was written since. Moves those bytes up if a varint needs more room, and undoes `End`.
    EndPrefix {
        start: Expr,
        format: IntFormat,
    },
    /// Puts the size `number` in the bytes just before `start`, and undoes `End`. The format has a
    /// fixed width, which is known to hold it.
    FillPrefix {
        start: Expr,
        number: Expr,
        format: IntFormat,
    },
    /// Moves all that was written since `start` up by `bytes`, and undoes `End`.
    WidenPrefix {
        start: Expr,
        bytes: u8,
    },
    /// Makes any further write fail with `BadLength`. It follows a field with `len = rest`.
    End,
}
