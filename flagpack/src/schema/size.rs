//! Bounds on the bytes that a form takes, worked out at compile time.

use super::{Body, Definition, Field, Form, Int, Len, Record, Repr, Role, Shape, View, Word};
use crate::varint;

/// The smallest and the largest number of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// No value takes fewer.
    pub min: usize,
    /// No value takes more, if there is a limit.
    pub max: Option<usize>,
    /// Whether some value ends in `len = rest`.
    pub open: bool,
}

impl Size {
    /// Nothing at all.
    pub const ZERO: Self = Self::exactly(0);
    /// Any size.
    pub const UNKNOWN: Self = Self::new(0, None);

    const fn new(min: usize, max: Option<usize>) -> Self {
        Self { min, max, open: false }
    }

    /// Always `bytes`.
    pub const fn exactly(bytes: usize) -> Self {
        Self::new(bytes, Some(bytes))
    }

    /// An integer in `range`, written as `repr`.
    pub const fn of_int(range: Int, repr: Repr) -> Self {
        match repr {
            Repr::Fixed(int) => Self::exactly(int.bytes as usize),
            Repr::Varint => Self::new(1, Some(varint::len(u128::MAX >> (128 - range.bits())))),
        }
    }

    /// A length prefix, if there is one.
    pub const fn of_prefix(repr: Option<Repr>) -> Self {
        match repr {
            Some(repr) => Self::of_int(Int { bytes: 8, signed: false }, repr),
            None => Self::ZERO,
        }
    }

    /// This followed by `next`.
    pub const fn then(self, next: Self) -> Self {
        let max = match (self.max, next.max) {
            (Some(a), Some(b)) => a.checked_add(b),
            _ => None,
        };
        Self { min: self.min.saturating_add(next.min), max, open: self.open || next.open }
    }

    /// Either this or `other`.
    pub const fn or(self, other: Self) -> Self {
        let min = if self.min < other.min { self.min } else { other.min };
        let max = match (self.max, other.max) {
            (Some(a), Some(b)) => Some(if a > b { a } else { b }),
            _ => None,
        };
        Self { min, max, open: self.open || other.open }
    }

    /// This, `count` times over.
    pub const fn times(self, count: usize) -> Self {
        let max = match self.max {
            _ if count == 0 => return Self::ZERO,
            Some(max) => max.checked_mul(count),
            None => None,
        };
        Self { min: self.min.saturating_mul(count), max, open: self.open }
    }

    /// This inside a length prefix, if there is one. The prefix closes a `len = rest`.
    pub const fn framed(self, prefix: Option<Repr>) -> Self {
        Self { open: self.open && prefix.is_none(), ..Self::of_prefix(prefix).then(self) }
    }
}

impl Form {
    /// The bounds that can be known without following a box or a list.
    pub const fn size(self) -> Size {
        match self.view() {
            View::Bool => Size::exactly(1),
            View::Int(range, repr) => Size::of_int(range, repr),
            View::Float(bytes) => Size::exactly(bytes as usize),
            View::Scaled(_, scale, repr) => Size::of_int(scale.range, repr),
            View::Option(inner) => Size::exactly(1).then(inner.size().or(Size::ZERO)),
            View::Array(element, len) => element.size().times(len),
            View::Tuple(tuple) => {
                let (mut size, mut members) = (Size::ZERO, tuple.members);
                while let [(_, shape), rest @ ..] = members {
                    (size, members) = (size.then(self.with(shape).size()), rest);
                }
                size
            }
            View::Boxed(_) => Size::UNKNOWN,
            View::Text(len) | View::List(_, len) => match len {
                Len::Prefix(repr) => Size::UNKNOWN.framed(Some(repr)),
                Len::Nul => Size::new(1, None),
                Len::Rest => Size { open: true, ..Size::UNKNOWN },
                Len::Count => Size::UNKNOWN,
            },
            View::Derived(definition, frame) => definition.size(true).framed(frame),
            View::Opaque(max, frame) => Size::new(0, max).framed(frame),
        }
    }
}

impl Definition {
    /// With `tagged` false, an enum's tag is in a word and is not counted.
    const fn size(&self, tagged: bool) -> Size {
        let body = match self.body {
            Body::Struct(ref record) => record.size(),
            Body::Enum(tag, mut variants) => {
                let mut size = Size::new(usize::MAX, Some(0));
                while let [variant, rest @ ..] = variants {
                    let one = Size::exactly(variant.magic.len()).then(variant.record.size());
                    (size, variants) = (size.or(one), rest);
                }
                if tagged { tag.size().then(size) } else { size }
            }
        };
        Size::exactly(self.magic.len()).then(body)
    }
}

impl Record {
    const fn size(&self) -> Size {
        let mut size = match &self.word {
            Some(word) => word.size(),
            None => Size::ZERO,
        };
        let mut fields = self.fields;
        while let [field, rest @ ..] = fields {
            (size, fields) = (size.then(field.size()), rest);
        }
        size
    }
}

impl Word {
    /// From the word with only its `always` bits to the word with every bit.
    pub const fn size(&self) -> Size {
        Size::new(self.len(self.always), Some(self.len(self.claimed)))
    }

    const fn len(&self, bits: u128) -> usize {
        let Some(Repr::Fixed(Int { bytes, .. })) = self.form.spec.repr else {
            return varint::len(bits);
        };
        let bits = crate::word::announce(bits, bytes as usize, self.extend);
        let (mut len, mut extend) = (bytes as usize - self.extend.len(), self.extend);
        while let [bit, rest @ ..] = extend {
            (len, extend) = (len + (bits >> *bit & 1) as usize, rest);
        }
        len
    }
}

impl Field {
    /// The form that `role` applies to, and how many of those there are.
    pub const fn units(&self) -> (Form, usize) {
        match self.form.view() {
            View::Array(element, len) if self.each => (element, len),
            _ => (self.form, 1),
        }
    }

    /// The bytes outside the word.
    pub const fn size(&self) -> Size {
        let (unit, count) = self.units();
        let size = match (&self.role, unit.shape) {
            (Role::Always, _) => unit.size(),
            (Role::Presence(_), Shape::Bool) => Size::ZERO,
            (Role::Presence(_), Shape::Option(inner)) => unit.with(inner).size().or(Size::ZERO),
            (Role::Presence(_), _) => unit.size().or(Size::ZERO),
            (Role::Narrow(narrow), _) => unit.size().or(Size::exactly(narrow.bytes as usize)),
            (Role::InWord, Shape::Derived(definition)) => definition.size(false),
            (Role::InWord, _) => Size::ZERO,
        };
        size.times(count)
    }
}
