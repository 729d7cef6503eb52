//! Sizes at compile time, for `max_len` and the decoder's checks.
//!
//! A `const fn` cannot call an [`Edge`](super::Edge), so these stop at a box or a list.

use super::{
    Alias, Body, Definition, Field, Int, KeyedShape, Outermost, OwnSize, Record, Repr, Shape, Size,
    Union, Word,
};
use crate::format::varint;

impl KeyedShape {
    /// The bounds that can be known without following a box or a list.
    pub const fn size(self) -> Size {
        match self.outermost() {
            Outermost::Option(inner)
                if inner.keys.none.is_some() && inner.shape.may_be_number() =>
            {
                inner.size_or_none()
            }
            Outermost::Union(Union { variants: [(_, _, first), (_, _, second)], .. }) => {
                Size::BOOL.then(self.element(first).size().or(self.element(second).size()))
            }
            Outermost::Map(_, len, _) => Size::of_any_list(len),
            Outermost::Rotation(_, bits) => Size::exactly(super::rotation_bytes(bits) as usize),
            Outermost::Masked(masked) => match self.with(masked.shape).outermost() {
                Outermost::Array(element, len) => {
                    Size::of_masked(element.flagged_size(), len, masked.word_bytes)
                }
                _ => self.with(masked.shape).size(),
            },
            Outermost::MaskedMap(map, _) => map.size(),
            Outermost::Trailing(inner) => Size::of_trailing(inner.size()),
            Outermost::Bool => Size::BOOL,
            Outermost::Int(range, repr) => Size::of_int(range, repr),
            Outermost::Float(bytes) => Size::exactly(bytes as usize),
            Outermost::Scaled(_, scale, repr) => Size::of_int(scale.range, repr),
            Outermost::Option(inner) => Size::of_option(inner.size()),
            Outermost::Array(element, len) => element.size().times(len),
            Outermost::Tuple(tuple) => {
                let (mut size, mut members) = (Size::ZERO, tuple.members);
                while let [(_, shape), rest @ ..] = members {
                    (size, members) = (size.then(self.with(shape).size()), rest);
                }
                size
            }
            Outermost::Boxed(_) => Size::UNKNOWN,
            Outermost::Text(len) | Outermost::List(_, len) => match self.shape.inline_element() {
                Some(element) => {
                    let (element, max) = (self.element(element).size(), self.resolved().keys.max);
                    Size { max: Size::of_list(element, len, max).max, ..Size::of_any_list(len) }
                }
                None => Size::of_any_list(len),
            },
            Outermost::Derived(definition, frame) => definition.size(true).framed(frame),
            Outermost::Opaque(max, frame) => Size::up_to(max).framed(frame),
        }
    }

    /// The bytes that it takes under a set bit.
    pub(crate) const fn flagged_size(self) -> Size {
        match self.shape.bare() {
            Shape::Bool => Size::ZERO,
            Shape::Option(contents, _) => self.with(contents).size(),
            _ => self.size(),
        }
    }

    /// The size of this number, or of the value of `none` in its place, which may be longer.
    const fn size_or_none(self) -> Size {
        match self.none_bytes() {
            Some(none) => self.size().or(Size::exactly(none.len)),
            None => self.size(),
        }
    }
}

impl Shape {
    const fn inline_element(&self) -> Option<&'static Self> {
        match self {
            Self::Alias(Alias { inline_element: None, shape, .. }) => shape.inline_element(),
            Self::Alias(alias) => alias.inline_element,
            _ => None,
        }
    }
}

impl Definition {
    /// With `tagged` false, an enum's tag is in a word and is not counted.
    pub(super) const fn size(&self, tagged: bool) -> Size {
        let tag = match &self.body {
            Body::Enum(tag, _) if tagged => tag.size(),
            _ => Size::ZERO,
        };
        Size::exactly(self.magic.len())
            .then(OwnSize::around(self.size, tag.then(self.summary.size)))
    }
}

impl OwnSize {
    /// A type that takes `contents`, and its `size` if it has one.
    const fn around(size: Option<Self>, contents: Size) -> Size {
        match size {
            Some(size) => contents.framed(Some(size.repr)),
            None => contents,
        }
    }
}

impl Record {
    /// The bytes that it takes.
    pub const fn size(&self) -> Size {
        let mut size = match &self.word {
            Some(word) => word.size(),
            None => Size::ZERO,
        };
        let mut fields = self.fields;
        while let [field, rest @ ..] = fields {
            (size, fields) = (size.then(field.size()), rest);
        }
        OwnSize::around(self.size, size)
    }
}

impl Word {
    /// From the word with only its `always` bits to the word with every bit.
    pub const fn size(&self) -> Size {
        Size::new(self.len(self.always), Some(self.len(self.claimed)))
    }

    const fn len(&self, bits: u128) -> usize {
        let Some(Repr::Fixed(Int { bytes, .. })) = self.keyed.keys.repr else {
            return varint::len(bits);
        };
        let bits = crate::format::announce(bits, bytes as usize, self.extend);
        let (mut len, mut extend) = (bytes as usize - self.extend.len(), self.extend);
        while let [bit, rest @ ..] = extend {
            (len, extend) = (len + (bits >> *bit & 1) as usize, rest);
        }
        len
    }
}

impl Field {
    /// The bytes outside the word.
    pub const fn size(&self) -> Size {
        // This runs at compile time for every field, and few have `align`.
        if self.align == 1 { self.slot.size } else { self.slot.size.aligned(self.align) }
    }
}
