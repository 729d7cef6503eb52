//! The compile-time checks that need a whole definition, or more than a [`Reach`](super::Reach).

use super::{Body, Definition, Field, Form, Int, Len, Op, Record, Repr, Role, Scale, Shape, View};

impl Shape {
    /// The fields of a derived struct, or of an enum's variant `index`.
    pub const fn record(&self, index: usize) -> &Record {
        match self {
            Self::Derived(Definition { body: Body::Struct(record), .. }) => record,
            Self::Derived(Definition { body: Body::Enum(_, variants), .. }) => {
                &variants[index].record
            }
            _ => panic!("not a derived type"),
        }
    }

    /// Whether this is an array.
    pub const fn is_array(&self) -> bool {
        matches!(self, Self::Array(..))
    }

    /// Whether `bits` would put this in the word.
    pub const fn is_packable(&self) -> bool {
        matches!(
            self,
            Self::Int(Int { signed: false, .. })
                | Self::Derived(Definition { body: Body::Enum(..), .. })
        )
    }

    /// False for an array whose length is not `bits`.
    pub const fn has_one_element_for(&self, bits: usize) -> bool {
        !matches!(*self, Self::Array(_, len) if len != bits)
    }

    /// False for an integer with fewer than `bits` bits.
    pub const fn holds_bits(&self, bits: u32) -> bool {
        !matches!(*self, Self::Int(int) if int.bits() < bits)
    }

    /// False for an enum with a discriminant that `bits` bits cannot hold.
    pub const fn has_tags_within(&self, bits: u32) -> bool {
        let Self::Derived(Definition { body: Body::Enum(_, variants), .. }) = self else {
            return true;
        };
        let mut variants = *variants;
        while let [variant, rest @ ..] = variants {
            if variant.tag < 0 || bits < 127 && variant.tag >> bits != 0 {
                return false;
            }
            variants = rest;
        }
        true
    }

    /// Whether this is an enum whose tag comes after a `magic`.
    pub const fn has_magic_before_tag(&self) -> bool {
        matches!(self, Self::Derived(Definition { body: Body::Enum(..), magic: [_, ..], .. }))
    }
}

impl Scale {
    /// Whether the step is a finite number above zero.
    pub const fn is_positive(self) -> bool {
        self.step.is_normal() && self.step > 0.0
    }
}

impl Op {
    /// For `<` and its kin. False where the numbers are equal only because an `f64` rounded them.
    pub const fn surely_holds(self, left: f64, right: f64) -> bool {
        let tie = left == right && left.abs() < (1u64 << f64::MANTISSA_DIGITS) as f64;
        match self {
            Self::Lt => left < right,
            Self::Le => left < right || tie,
            Self::Gt => left > right,
            _ => left > right || tie,
        }
    }
}

impl Form {
    /// False for an integer, or an array of them, that is written in `bytes` bytes or fewer.
    pub const fn is_wider_than(self, bytes: u8) -> bool {
        !matches!(self.with(self.shape.element()).view(), View::Int(_, Repr::Fixed(int)) if int.bytes <= bytes)
    }
}

impl Record {
    /// Whether any byte can be written after the field `index`.
    pub const fn writes_after(&self, index: usize) -> bool {
        let mut later = self.fields.split_at(index + 1).1;
        while let [field, rest @ ..] = later {
            if !matches!(field.size().max, Some(0)) {
                return true;
            }
            later = rest;
        }
        matches!(&self.word, Some(word) if word.position > index)
    }

    /// Panics, naming the field, at a fault that no key of this record is there to be blamed for.
    pub const fn check(&self) {
        let mut i = 0;
        while i < self.fields.len() {
            let field = &self.fields[i];
            if field.reach.needs_as()
                && field.form.spec.repr.is_none()
                && !matches!(field.role, Role::InWord)
            {
                refuse(
                    field,
                    "` holds a `usize` or an `isize`, which has no width of its own; add `#[wire(as = u32)]` or another",
                );
            }
            let nested =
                field.form.shape.is_level() && !matches!(field.form.spec.len, Some(Len::Prefix(_)));
            if nested && i + 1 < self.fields.len() && field.size().open && self.writes_after(i) {
                refuse(
                    field,
                    "` ends in `len = rest`, so nothing may be written after it; move it last, or add `#[wire(len = u16)]` or another prefix",
                );
            }
            i += 1;
        }
    }
}

/// A panic in a constant can print one string, so the pieces are joined by hand.
const fn refuse(field: &Field, fault: &str) {
    let (mut text, mut len) = ([0; 512], 0);
    let mut pieces: &[&str] = &["the field `", field.name, fault];
    while let [piece, rest @ ..] = pieces {
        let mut i = 0;
        while i < piece.len() && len < text.len() {
            text[len] = piece.as_bytes()[i];
            (i, len) = (i + 1, len + 1);
        }
        pieces = rest;
    }
    match core::str::from_utf8(text.split_at(len).0) {
        Ok(text) => panic!("{}", text),
        Err(_) => panic!("{}", fault),
    }
}
