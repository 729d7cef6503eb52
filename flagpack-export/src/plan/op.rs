//! The helpers that each language supplies.

use flagpack::schema::Repr;

/// A method of the reader or the writer.
///
/// Both keep a stack of frames, each with a variant, a field or an index, the offset at which
/// that starts, and the offset of its flags word. A failure takes its path from all the frames and
/// its offset from the top one. Where nothing is thrown, the first failure is kept, and every
/// later call gives zero or an empty value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    /// Pushes a frame with the offsets of the one below.
    Open,
    /// Pops it.
    Close,
    /// `Open`, as a level of nesting. It fails with `DepthLimit` if none is left.
    Enter,
    /// `Close`, giving the level back.
    Leave,
    /// `(label)`: this field starts here.
    Field,
    /// `(index)`: this element starts here.
    Element,
    /// `(label)`: this variant starts here, with no field yet.
    Variant,
    /// Something that is no field starts here.
    Mark,
    /// `Mark`, for the flags word.
    MarkWord,
    /// The current value starts at the flags word.
    PointAtWord,
    /// `-> Size`: the bytes read or written so far.
    Position,

    /// Reads, or writes `(value)`, a byte that is 0 or 1.
    Bool,
    /// Reads or writes an integer, big-endian if true. It has the expression's or the argument's
    /// type, which for a fixed width is that width, and for a varint 8 or 16 bytes.
    Int(Repr, bool),
    /// Reads or writes a float of the expression's or the argument's type, big-endian if true.
    Float(bool),
    /// Reads `(scale)`, or writes `(value, scale)`.
    Scaled,
    /// Reads or writes a length prefix as a `Size`. One that does not fit fails with `BadLength`.
    Length(Repr, bool),
    /// Reads `(length)` bytes as a copy, or writes `(bytes)`.
    Bytes,

    /// Reader, `(length) -> Text`. It fails with `BadUtf8`.
    Text,
    /// Reader, `(bytes)`. A wrong byte is `BadMagic`, even if the input is too short.
    Magic,
    /// Reader, `(word, claimed, always)`. It fails with `UnclaimedBit`, or else `MissingBit`.
    CheckWord,
    /// Reader, `-> Bool`.
    IsStrict,
    /// Reader, `-> Size`: the bytes up to the current end.
    Remaining,
    /// Reader, `(length)`. With fewer left it fails: `BadLength` inside `Narrow`, else `Truncated`.
    Need,
    /// Reader, `(bytes)`: takes them from the budget, or fails with `AllocLimit`.
    Charge,
    /// Reader, `(count, memory, wire)`: `Charge(count * memory)`, then `Need(count * wire)`.
    Claim,
    /// Reader, `(max) -> Size`: how many bytes come before a zero. With no zero in `max + 1`
    /// bytes it is `BadLength`, and with none in fewer it fails as `Need` does.
    FindNul,
    /// Reader, `(length) -> Size`: moves the end to that far ahead, and gives the old end.
    Narrow,
    /// Reader, `(end)`: fails with `TrailingBytes` unless nothing remains, and restores the end.
    Widen,

    /// Writer, `(width) -> Size`: writes that many zeros, and gives the position after them.
    BeginFrame,
    /// Writer, `(start)`: replaces those zeros with the `Length` of what followed, moving it up if
    /// a varint needs more than its one byte, and cancels any `End`.
    EndFrame(Repr, bool),
    /// Writer: from now on, writing a byte fails with `BadLength`.
    End,
    /// Writer, `(value)`: fails unless the value itself suits its type. An integer must be whole
    /// and in range, an array of its length, a string Unicode, and anything else there at all.
    Admit,
}

impl Op {
    /// Its name in snake case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Close => "close",
            Self::Enter => "enter",
            Self::Leave => "leave",
            Self::Field => "field",
            Self::Element => "element",
            Self::Variant => "variant",
            Self::Mark => "mark",
            Self::MarkWord => "mark_word",
            Self::PointAtWord => "point_at_word",
            Self::Position => "position",
            Self::Bool => "bool",
            Self::Int(..) => "int",
            Self::Float(_) => "float",
            Self::Scaled => "scaled",
            Self::Length(..) => "length",
            Self::Bytes => "bytes",
            Self::Text => "text",
            Self::Magic => "magic",
            Self::CheckWord => "check_word",
            Self::IsStrict => "is_strict",
            Self::Remaining => "remaining",
            Self::Need => "need",
            Self::Charge => "charge",
            Self::Claim => "claim",
            Self::FindNul => "find_nul",
            Self::Narrow => "narrow",
            Self::Widen => "widen",
            Self::BeginFrame => "begin_frame",
            Self::EndFrame(..) => "end_frame",
            Self::End => "end",
            Self::Admit => "admit",
        }
    }
}

/// A helper that needs no cursor and cannot fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pure {
    /// `(text) -> Bytes`.
    Utf8,
    /// `(bytes) -> Bool`.
    HasNul,
    /// `(a, b) -> Bool`, for two strings.
    SameText,
    /// `(a, b) -> Bool`, for two `Bytes`.
    SameBytes,
    /// `(a, b) -> Bool`: whether two floats have the same bits at the width of their type.
    SameFloat,
    /// `(a, b, scale) -> Bool`: `SameFloat`, or the same number of steps, in range or not.
    SameScaled,
    /// `(value, scale)`: the float as a round trip would leave it, or as it is if it cannot go.
    Settle,
    /// `(a, b) -> Size`: the saturating product.
    Product,
}

impl Pure {
    /// Its name in snake case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf8",
            Self::HasNul => "has_nul",
            Self::SameText => "same_text",
            Self::SameBytes => "same_bytes",
            Self::SameFloat => "same_float",
            Self::SameScaled => "same_scaled",
            Self::Settle => "settle",
            Self::Product => "product",
        }
    }
}
