//! The keys of `#[wire]`, as constant data.

use super::{Escapes, Int, Scale, Span, Terminator, varint};

/// How an integer is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repr {
    /// At a fixed width.
    Fixed(Int),
    /// As LEB128, after zigzag when the value's type is signed.
    Varint,
    /// As LEB128 of its two's complement, at the width of its type.
    Uvarint,
    /// As one byte, or a marker and a wider integer.
    Escape(Escapes),
}

impl Repr {
    /// From the form that the derive passes, where a width of 0 stands for a varint.
    pub const fn new(bytes: u8, signed: bool) -> Self {
        if bytes == 0 { Self::Varint } else { Self::Fixed(Int { bytes, signed }) }
    }

    /// The integer that sets its range, unless the value's own type does.
    #[inline(always)]
    pub const fn range(self) -> Option<Int> {
        match self {
            Self::Fixed(int) => Some(int),
            Self::Escape(escapes) => Some(escapes.widest()),
            Self::Varint | Self::Uvarint => None,
        }
    }

    /// The bits that stand for `number`, whose type is `own`.
    #[inline(always)]
    pub const fn bits_of(self, number: i128, own: Int) -> u128 {
        match self {
            Self::Varint if own.signed => varint::zigzag(number),
            Self::Uvarint => number as u128 & u128::MAX >> (128 - own.bits()),
            _ => number as u128,
        }
    }

    /// The bytes that it takes to write these [bits](Self::bits_of).
    #[inline(always)]
    pub const fn len_of(self, bits: u128) -> usize {
        match self {
            Self::Fixed(int) => int.bytes as usize,
            Self::Varint | Self::Uvarint => varint::len(bits),
            Self::Escape(escapes) => {
                match escapes.form_of(if bits >> 64 == 0 { bits as u64 } else { u64::MAX }) {
                    Some((_, int)) => 1 + int.bytes as usize,
                    None => 1,
                }
            }
        }
    }

    /// Whether `endian` changes its bytes.
    pub const fn has_byte_order(self) -> bool {
        matches!(self.range(), Some(int) if int.bytes > 1)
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
    /// This many bytes, of which the last may be zeros.
    Padded(usize),
    /// These trailing bytes.
    Until(Terminator),
}

/// Which values of its integer a type can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    /// All of them.
    Any,
    /// All but zero.
    NonZero,
    /// Unicode scalar values.
    Char,
    /// Those up to this one.
    AtMost(u64),
    /// Steps that come to at least 0 seconds, and fewer than [`Domain::SECONDS_LIMIT`].
    Seconds,
}

impl Domain {
    /// 2⁶³, which a `SystemTime` on Unix stays below.
    pub const SECONDS_LIMIT: f64 = (1u64 << 63) as f64;
}

/// The value of `offset`, as each kind of number takes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offset {
    /// For an integer.
    pub whole: i128,
    /// For a scaled float.
    pub float: f64,
}

/// `Option::or` is not `const`.
const fn or<T: Copy>(first: Option<T>, second: Option<T>) -> Option<T> {
    if first.is_some() { first } else { second }
}

/// The lower of two limits, where `None` is no limit.
pub(crate) const fn lower_limit(a: Option<usize>, b: Option<usize>) -> Option<usize> {
    match (a, b) {
        (Some(a), Some(b)) => Some(if a < b { a } else { b }),
        (limit, None) | (None, limit) => limit,
    }
}

/// The `#[wire]` keys in force for a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keys {
    /// `endian = big`, given or inherited.
    pub big: bool,
    /// Whether the field gave its `endian`, and did not inherit it.
    pub states_order: bool,
    /// `endian = big` on the type around the field.
    pub type_is_big: bool,
    /// `as`.
    pub repr: Option<Repr>,
    /// `scale`, `round` and `wrap`.
    pub scale: Option<Scale>,
    /// `offset`.
    pub offset: Option<Offset>,
    /// `clamp`.
    pub clamp: bool,
    /// The bits that a number has, if it lives in the word.
    pub word_bits: Option<u32>,
    /// `len`, `count` or `until`.
    pub len: Option<Len>,
    /// `max`.
    pub max: Option<usize>,
    /// `none`.
    pub none: Option<i128>,
    /// No key sets this or the next two. A type has them among its defaults.
    pub domain: Domain,
    /// A limit on `max`, for a list that is held inline.
    pub capacity: Option<usize>,
    /// Whether the field's keys stop here, as they do at the key of a map.
    pub is_sealed: bool,
}

impl Keys {
    /// No keys.
    pub const PLAIN: Self = Self {
        big: false,
        states_order: false,
        type_is_big: false,
        repr: None,
        scale: None,
        offset: None,
        clamp: false,
        word_bits: None,
        len: None,
        max: None,
        none: None,
        domain: Domain::Any,
        capacity: None,
        is_sealed: false,
    };

    /// These keys, with a type's own `defaults` for any that are missing.
    pub const fn over(self, defaults: Self) -> Self {
        let type_is_big = self.type_is_big;
        let outer = if defaults.is_sealed {
            Self { big: type_is_big, type_is_big, ..Self::PLAIN }
        } else {
            self
        };
        let order = if defaults.states_order && !outer.states_order { defaults } else { outer };
        // A `scale` is worked out for one `as`, so the two stay together.
        let number = if outer.repr.is_some() || outer.scale.is_some() { outer } else { defaults };
        Self {
            big: order.big,
            states_order: order.states_order,
            repr: number.repr,
            scale: number.scale,
            len: or(outer.len, defaults.len),
            max: lower_limit(or(outer.max, defaults.max), defaults.capacity),
            none: or(outer.none, defaults.none),
            offset: or(outer.offset, defaults.offset),
            clamp: outer.clamp || defaults.clamp,
            domain: defaults.domain,
            ..outer
        }
        .with_scale_updated()
    }

    /// Tells the scale about the other keys that its arithmetic depends on.
    pub(super) const fn with_scale_updated(self) -> Self {
        let Some(mut scale) = self.scale else { return self };
        scale.clamp = self.clamp && !scale.wrap;
        if let Some(offset) = self.offset {
            scale.offset = offset.float;
        }
        if let Some(bits) = self.word_bits {
            // The `as` of a newtype still says whether the steps have a sign.
            let signed =
                if self.repr.is_some() { scale.range.signed } else { self.offset.is_none() };
            scale.range = Int { bytes: if bits <= 32 { 4 } else { 8 }, signed };
            scale.span = Span { bits, signed };
        }
        Self { scale: Some(scale), ..self }
    }

    /// What the wire can hold for an integer of the type `own`.
    #[inline(always)]
    pub const fn span(&self, own: Int) -> Span {
        match (self.word_bits, self.repr) {
            (Some(bits), _) => Span { bits, signed: own.signed && self.offset.is_none() },
            (_, Some(Repr::Fixed(int))) => Span::of(int),
            (_, Some(Repr::Varint)) => {
                Span { bits: if own.bytes > 8 { 128 } else { 64 }, signed: own.signed }
            }
            (_, Some(Repr::Escape(escapes))) => Span::of(escapes.widest()),
            (_, None | Some(Repr::Uvarint)) => Span::of(own),
        }
    }

    /// What is taken from an integer before it is written.
    #[inline(always)]
    pub const fn whole_offset(&self) -> i128 {
        if let Some(offset) = self.offset { offset.whole } else { 0 }
    }

    /// What the wire holds for an integer of the type `own`. It may be out of range.
    #[inline(always)]
    pub(crate) const fn raw(&self, value: i128, own: Int) -> i128 {
        let raw = value.saturating_sub(self.whole_offset());
        if self.clamp { self.span(own).clamp(raw) } else { raw }
    }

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
