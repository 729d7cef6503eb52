//! What compile-time checks need to know of a derived type's records, worked out once for the type.
//!
//! A check on an outer type reads only this. Walking the records at each mention would take time
//! in proportion to the paths through a protocol, and not to its declarations.

use super::{Record, Size, Variant};

/// The records of a derived type. Only its own constants see these.
#[derive(Clone, Copy, Debug)]
pub enum Records {
    /// That of a struct.
    Struct(&'static Record),
    /// One for each variant of an enum.
    Enum(&'static [Variant]),
}

/// What holds for all of a type's [`Records`].
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    /// The size of a struct's record, or of what follows an enum's tag.
    pub(super) size: Size,
    /// Whether every field could be the key of a map.
    pub(super) is_key: bool,
    /// Whether `endian` changes the bytes of any record.
    pub(super) has_byte_order: bool,
    /// Every bit that any known tag has, in two's complement.
    pub(super) tag_bits: i128,
}

impl Records {
    /// That of a struct, or of an enum's variant `index`.
    pub const fn get(self, index: usize) -> &'static Record {
        match self {
            Self::Struct(record) => record,
            Self::Enum(variants) => &variants[index].record,
        }
    }

    /// Panics at a fault of one field that none of its keys is to blame for.
    #[track_caller]
    pub const fn check(self, record: usize, field: usize) {
        self.get(record).check(field);
    }

    /// Works out the summary.
    pub const fn summary(self) -> Summary {
        let mut variants = match self {
            Self::Struct(record) => return Summary::of(record),
            Self::Enum(variants) => variants,
        };
        let no_value = Size::new(usize::MAX, Some(0));
        let mut all = Summary { size: no_value, is_key: true, has_byte_order: false, tag_bits: 0 };
        while let [variant, rest @ ..] = variants {
            let one = Summary::of(&variant.record);
            all.size = all.size.or(Size::exactly(variant.magic.len()).then(one.size));
            all.is_key &= one.is_key;
            all.has_byte_order |= one.has_byte_order;
            all.tag_bits |= if variant.is_other { 0 } else { variant.tag };
            variants = rest;
        }
        all
    }
}

impl Summary {
    const fn of(record: &Record) -> Self {
        let (mut is_key, mut has_byte_order) = (true, record.header_has_byte_order());
        let mut fields = record.fields;
        while let [field, rest @ ..] = fields {
            is_key &= field.slot.is_key;
            has_byte_order |= field.slot.has_byte_order;
            fields = rest;
        }
        Self { size: record.size(), is_key, has_byte_order, tag_bits: 0 }
    }
}
