//! Whether a derived type's bytes depend on its `endian`, for the warning about one that states
//! none.

use super::{Body, Len, OwnSize, Record, Repr, Role, Shape, SlotShape};

impl Shape {
    /// Whether this derived type writes a number, a prefix, a word or a tag of more than one byte.
    pub const fn has_byte_order(&self) -> bool {
        let Self::Derived(definition) = self else { return false };
        match *definition.body {
            Body::Struct(ref record) => record.has_byte_order(),
            Body::Enum(tag, mut variants) => {
                while let [variant, rest @ ..] = variants {
                    if variant.record.has_byte_order() {
                        return true;
                    }
                    variants = rest;
                }
                is_wide(tag.keys.repr) || is_wide_size(definition.size)
            }
        }
    }
}

impl Record {
    const fn has_byte_order(&self) -> bool {
        let mut fields = self.fields;
        while let [field, rest @ ..] = fields {
            if field.slot.has_byte_order() {
                return true;
            }
            fields = rest;
        }
        matches!(&self.word, Some(word) if is_wide(word.keyed.keys.repr)) || is_wide_size(self.size)
    }
}

impl SlotShape {
    const fn has_byte_order(&self) -> bool {
        let keys = self.keyed.resolved().keys;
        let has_wide_number = match keys.repr {
            None => {
                self.key_targets.has_wide_number() && !matches!(self.role, Role::InWord | Role::Tag)
            }
            repr => is_wide(repr),
        };
        has_wide_number || matches!(keys.len, Some(Len::Prefix(prefix)) if is_wide(Some(prefix)))
    }
}

const fn is_wide(repr: Option<Repr>) -> bool {
    matches!(repr, Some(repr) if repr.has_byte_order())
}

const fn is_wide_size(size: Option<OwnSize>) -> bool {
    matches!(size, Some(size) if size.repr.has_byte_order())
}
