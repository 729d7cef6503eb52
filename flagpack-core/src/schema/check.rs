//! The compile-time checks that need a whole definition, or more than a
//! [`KeyTargets`](super::KeyTargets).

use super::{
    Body, Comparison, Definition, Domain, Field, Int, KeyedShape, Keys, Len, Outermost, Patch,
    Record, Repr, Role, Scale, Shape, SlotShape,
};

impl Shape {
    /// Whether this is an array.
    pub const fn is_array(&self) -> bool {
        matches!(self, Self::Array(..))
    }

    /// Whether it holds a derived type, outside any list or box. No key enters one.
    pub const fn holds_derived(&self) -> bool {
        match self.bare() {
            Self::Option(inner, _) | Self::Array(inner, _) => inner.holds_derived(),
            bare => matches!(bare, Self::Derived(_)),
        }
    }

    /// Whether `bits` would put this in the word.
    pub const fn is_packable(&self) -> bool {
        matches!(
            self.bare(),
            Self::Int(..) | Self::Float(_) | Self::Derived(Definition { body: Body::Enum(..), .. })
        )
    }

    /// False for an array or a vector whose length is not `bits`.
    pub const fn has_one_element_for(&self, bits: usize) -> bool {
        match self {
            Self::Array(_, len) => *len == bits,
            Self::Tuple(vector) => vector.members.len() == bits,
            _ => true,
        }
    }

    /// False for an integer with fewer than `bits` bits. The steps of a float have 64.
    pub const fn holds_bits(&self, bits: u32) -> bool {
        match *self.bare() {
            Self::Int(int, _) => bits <= int.bits(),
            Self::Float(_) => bits <= 64,
            _ => true,
        }
    }

    /// False for an enum with a discriminant that `bits` bits cannot hold.
    pub const fn has_tags_within(&self, bits: u32) -> bool {
        let Self::Derived(Definition { summary, .. }) = self.bare() else { return true };
        summary.tag_bits >= 0 && (bits >= 127 || summary.tag_bits >> bits == 0)
    }

    /// Whether this is an enum whose tag comes after a `size`.
    pub const fn has_size_before_tag(&self) -> bool {
        matches!(self.bare(), Self::Derived(Definition { size: Some(_), .. }))
    }

    /// Whether this is an enum.
    pub const fn is_enum(&self) -> bool {
        matches!(self.bare(), Self::Derived(Definition { body: Body::Enum(..), .. }))
    }

    /// Whether this is an `Option`.
    pub const fn is_option(&self) -> bool {
        matches!(self.bare(), Self::Option(..))
    }

    /// Whether this is an integer of more than 64 bits.
    pub const fn is_wide_integer(&self) -> bool {
        matches!(self.bare(), Self::Int(int, _) if int.bytes > 8)
    }

    /// Its range, if it is an integer of up to 64 bits that no key of its own changes.
    pub const fn plain_integer(&'static self) -> Option<Int> {
        match KeyedShape::plain(self).resolved() {
            KeyedShape {
                shape: &Self::Int(int, _),
                keys: Keys { offset: None, clamp: false, none: None, .. },
            } if int.bytes <= 8 => Some(int),
            _ => None,
        }
    }

    /// Whether this is an enum whose tag comes after a `magic`.
    pub const fn has_magic_before_tag(&self) -> bool {
        matches!(
            self.bare(),
            Self::Derived(Definition { body: Body::Enum(..), magic: [_, ..], .. })
        )
    }
}

impl Domain {
    /// Whether it has this whole number.
    pub const fn holds(self, negative: bool, magnitude: u128) -> bool {
        match self {
            Self::Any | Self::Seconds => true,
            Self::NonZero => magnitude != 0,
            Self::Char => {
                !negative && magnitude >> 32 == 0 && char::from_u32(magnitude as u32).is_some()
            }
            Self::AtMost(most) => !negative && magnitude <= most as u128,
        }
    }
}

impl Scale {
    /// Whether the step is a finite number above zero.
    pub const fn is_positive(self) -> bool {
        self.step.is_normal() && self.step > 0.0
    }
}

impl Comparison {
    /// Whether the comparison is true whatever number type `left` and `right` really have. Two
    /// large integers can become one `f64`, and two close `f64`s can become one `f32`.
    pub const fn surely_holds(self, left: f64, right: f64) -> bool {
        let tie = left == right && left.abs() < (1u64 << f64::MANTISSA_DIGITS) as f64;
        let apart = left as f32 != right as f32;
        match self {
            Self::Eq => tie && left.to_bits() == right.to_bits(),
            Self::Ne => apart,
            Self::Lt => left < right && apart,
            Self::Le => left < right || tie,
            Self::Gt => left > right && apart,
            Self::Ge => left > right || tie,
        }
    }
}

impl KeyedShape {
    /// False for an integer, or an array of them, that is written in `bytes` bytes or fewer.
    pub const fn is_wider_than(self, bytes: u8) -> bool {
        let view = self.with(self.shape.element()).outermost();
        !matches!(view, Outermost::Int(_, Repr::Fixed(int)) if int.bytes <= bytes)
    }

    /// Whether an `offset` or a `clamp` is in force on it, or on the elements of an array.
    pub const fn is_adjusted(self) -> bool {
        let keys = self.leaf().resolved().keys;
        keys.offset.is_some() || keys.clamp
    }

    /// Whether it is an `Option` that is `Some` if any byte remains.
    pub const fn is_trailing(self) -> bool {
        matches!(self.outermost(), Outermost::Trailing(_))
    }

    /// Whether it is a float that has no `scale`.
    pub const fn is_unscaled_float(self) -> bool {
        matches!(self.outermost(), Outermost::Float(_))
    }

    /// False if the member at `path` is a number type that cannot hold this integer exactly.
    pub const fn holds_whole(self, path: &[&str], negative: bool, magnitude: u128) -> bool {
        let Some(member) = self.member(path) else { return true };
        match *member.shape {
            _ if !member.keys.domain.holds(negative, magnitude) => false,
            Shape::Int(int, _) if negative => magnitude <= int.min().unsigned_abs(),
            Shape::Int(int, _) => magnitude <= u128::MAX >> (128 - int.bits() + int.signed as u32),
            Shape::Float(4) => magnitude <= 1 << f32::MANTISSA_DIGITS,
            Shape::Float(_) => magnitude <= 1 << f64::MANTISSA_DIGITS,
            _ => true,
        }
    }

    /// False if the member at `path` is an integer.
    pub const fn holds_fraction(self, path: &[&str]) -> bool {
        !matches!(self.member(path), Some(Self { shape: Shape::Int(..), .. }))
    }

    /// False if the way to the member at `path` leads through a `lossy` or a `skip` field, or an
    /// alias.
    pub const fn keeps_member(self, path: &[&str]) -> bool {
        let [name, path @ ..] = path else { return true };
        match self.part(name) {
            Some(part) => !part.role.is_lossy() && part.keyed.keeps_member(path),
            None => !matches!(self.shape.leaf(), Shape::Derived(_) | Shape::Alias(_)),
        }
    }

    /// Whether two different values are sure to be written differently, and have an order. It does
    /// not follow a box or a list.
    pub const fn is_key(self) -> bool {
        match self.outermost() {
            Outermost::Float(_) | Outermost::Scaled(..) | Outermost::Rotation(..) => false,
            Outermost::Int(..) => !self.resolved().keys.clamp,
            Outermost::Masked(masked) => {
                self.with(masked.shape).is_key() && !masked.role.is_lossy()
            }
            Outermost::Option(inner) | Outermost::Trailing(inner) | Outermost::Array(inner, _) => {
                inner.is_key()
            }
            Outermost::Tuple(tuple) => {
                let mut members = tuple.members;
                while let [(_, shape), rest @ ..] = members {
                    if !self.with(shape).is_key() {
                        return false;
                    }
                    members = rest;
                }
                true
            }
            Outermost::Derived(definition, _) => definition.summary.is_key,
            _ => true,
        }
    }

    /// Whether an element or a member that ends in `len = rest` is followed by another.
    const fn writes_after_its_end(self) -> bool {
        match self.outermost() {
            Outermost::Option(inner) | Outermost::Trailing(inner) | Outermost::Array(inner, 1) => {
                inner.writes_after_its_end()
            }
            Outermost::Array(..) => self.size().open,
            Outermost::Tuple(tuple) => {
                let (mut members, mut ended) = (tuple.members, false);
                while let [(_, shape), rest @ ..] = members {
                    let (member, size) = (self.with(shape), self.with(shape).size());
                    if member.writes_after_its_end() || ended && !matches!(size.max, Some(0)) {
                        return true;
                    }
                    (members, ended) = (rest, ended || size.open);
                }
                false
            }
            _ => false,
        }
    }
}

impl Record {
    /// Whether any byte can be written after the field `index`. More fields with `len = rest` may
    /// follow an `Option` that has it, so they do not count there.
    pub const fn writes_after(&self, index: usize) -> bool {
        let mut later = self.fields.split_at(index + 1).1;
        while let [field, rest @ ..] = later {
            let may_follow = self.fields[index].slot.keyed.is_trailing()
                && matches!(field.slot.keyed.resolved().keys.len, Some(Len::Rest))
                && field.bits.is_empty();
            if !may_follow && !matches!(field.size().max, Some(0)) {
                return true;
            }
            later = rest;
        }
        matches!(&self.word, Some(word) if word.position > index)
            || matches!(self.size, Some(size) if size.position > index)
    }

    /// Panics, which is a compile error, if the field `index` has a fault that no one key causes.
    #[track_caller]
    pub(super) const fn check(&self, index: usize) {
        let Field { slot, count, patch, align, .. } = &self.fields[index];
        let SlotShape { keyed, role, fault, is_open, .. } = slot;
        let mut factors = *count;
        while let [factor, rest @ ..] = factors {
            if self.fields[*factor].slot.keyed.resolved().keys.clamp {
                panic!(
                    "a factor of this `count` has `clamp`, so it might not arrive as it is; remove \
                     that"
                );
            }
            factors = rest;
        }
        if let Some(fault) = *fault {
            panic!("{}", fault);
        }
        if !*is_open {
            return;
        }
        if keyed.is_trailing() && !matches!((role, patch, align), (Role::Always, Patch::Whole, 1)) {
            panic!(
                "the end of the input alone says whether this is `Some`, so it cannot have a bit, \
                 `when`, `delta`, `relative` or `align`; remove that, or `len = rest`"
            );
        }
        if matches!(&self.word, Some(word) if word.extensible) {
            panic!(
                "this ends in `len = rest`, so it would take the fields that a later version adds; \
                 give it a prefix, as in `#[wire(len = u16)]`, or remove `extensible`"
            );
        }
        if self.writes_after(index) || keyed.writes_after_its_end() {
            panic!(
                "this ends in `len = rest`, so nothing may be written after it; move it last, or \
                 give it a prefix, as in `#[wire(len = u16)]`"
            );
        }
    }
}
