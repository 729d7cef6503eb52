//! Whether a derived type's bytes depend on its `endian`, for the warning about one that states
//! none.

use super::{Body, KeyTargets, KeyedShape, Len, OwnSize, Record, Repr, Role, Shape};

impl Shape {
    /// Whether this derived type writes a number, a prefix, a word or a tag of more than one byte.
    pub const fn has_byte_order(&self) -> bool {
        let Self::Derived(definition) = self else { return false };
        definition.summary.has_byte_order
            || is_wide_size(definition.size)
            || matches!(&definition.body, Body::Enum(tag, _) if is_wide(tag.keys.repr))
    }
}

impl Record {
    /// The same for its word and its size.
    pub(super) const fn header_has_byte_order(&self) -> bool {
        matches!(&self.word, Some(word) if is_wide(word.keyed.keys.repr)) || is_wide_size(self.size)
    }
}

/// The same for a field, without any derived type in it.
pub(super) const fn has_byte_order(keyed: KeyedShape, targets: KeyTargets, role: &Role) -> bool {
    let keys = keyed.resolved().keys;
    let has_wide_number = match keys.repr {
        None => targets.has_wide_number() && !matches!(role, Role::InWord | Role::Tag),
        repr => is_wide(repr),
    };
    has_wide_number || matches!(keys.len, Some(Len::Prefix(prefix)) if is_wide(Some(prefix)))
}

const fn is_wide(repr: Option<Repr>) -> bool {
    matches!(repr, Some(repr) if repr.has_byte_order())
}

const fn is_wide_size(size: Option<OwnSize>) -> bool {
    matches!(size, Some(size) if size.repr.has_byte_order())
}
