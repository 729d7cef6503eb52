//! The bytes that stand for `None` under the key `none`.

use super::{Int, KeyedShape, Keys, Outermost, Repr};
use crate::format::varint;

/// The first `len` of `bytes`.
#[derive(Clone, Copy)]
pub(crate) struct NoneBytes {
    pub(crate) bytes: [u8; varint::len(u128::MAX)],
    pub(crate) len: usize,
}

impl NoneBytes {
    const EMPTY: Self = Self { bytes: [0; varint::len(u128::MAX)], len: 0 };

    /// These bytes, and then the low `width` bytes of `bits`.
    const fn then(mut self, bits: u128, width: u8, big: bool) -> Self {
        let mut index = 0;
        while index < width {
            let byte = if big { width - 1 - index } else { index };
            self.bytes[self.len] = (bits >> (8 * byte)) as u8;
            (self.len, index) = (self.len + 1, index + 1);
        }
        self
    }

    const fn varint(bits: u128) -> Self {
        let (mut none, len) = (Self::EMPTY, varint::len(bits));
        while none.len < len {
            let more = if none.len + 1 < len { 0x80 } else { 0 };
            none.bytes[none.len] = (bits >> (7 * none.len)) as u8 & 0x7f | more;
            none.len += 1;
        }
        none
    }

    const fn of_integer(number: i128, int: Int, repr: Repr, big: bool) -> Option<Self> {
        if !(Keys { repr: Some(repr), ..Keys::PLAIN }).span(int).holds(number) {
            return None;
        }
        let bits = repr.bits_of(number, int);
        Some(match repr {
            Repr::Fixed(wire) => Self::EMPTY.then(bits, wire.bytes, big),
            Repr::Varint | Repr::Uvarint => Self::varint(bits),
            Repr::Escape(escapes) => match escapes.form_of(bits as u64) {
                Some((marker, wire)) => {
                    Self::EMPTY.then(marker as u128, 1, big).then(bits, wire.bytes, big)
                }
                None => Self::EMPTY.then(bits, 1, big),
            },
        })
    }
}

impl KeyedShape {
    /// How the value of `none` is written, if this is a number that can hold it.
    pub(crate) const fn none_bytes(self) -> Option<NoneBytes> {
        let Some(none) = self.keys.none else { return None };
        let big = self.resolved().keys.big;
        match self.outermost() {
            Outermost::Int(int, repr) => NoneBytes::of_integer(none, int, repr, big),
            Outermost::Scaled(_, scale, repr) => {
                NoneBytes::of_integer(none, scale.range, repr, big)
            }
            Outermost::Float(4) if none as f32 as i128 == none => {
                Some(NoneBytes::EMPTY.then((none as f32).to_bits() as u128, 4, big))
            }
            Outermost::Float(8) if none as f64 as i128 == none => {
                Some(NoneBytes::EMPTY.then((none as f64).to_bits() as u128, 8, big))
            }
            _ => None,
        }
    }

    /// Whether this is an `Option` of a number.
    pub const fn is_optional_number(self) -> bool {
        matches!(self.outermost(), Outermost::Option(inner) if inner.shape.may_be_number())
    }

    /// False if an `Option` in it, outside any list or box, cannot write its `none`.
    pub const fn holds_none(self) -> bool {
        match self.outermost() {
            Outermost::Option(inner) if inner.shape.may_be_number() => inner.none_bytes().is_some(),
            Outermost::Option(inner) | Outermost::Array(inner, _) => inner.holds_none(),
            _ => true,
        }
    }
}
