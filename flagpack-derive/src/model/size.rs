//! A type's own `size`.

use crate::attr::{Repr, TypeKeys};

#[derive(Clone, Copy)]
pub struct Size {
    pub repr: Repr,
    pub big: bool,
    pub counts_all: bool,
    /// How many sent fields come before it.
    pub position: usize,
}

impl Size {
    /// The one that `keys` state or imply, at the start of the fields.
    pub(super) fn of(keys: &TypeKeys, big: bool) -> Option<Self> {
        let implied = keys.extensible.as_ref().map(|_| Repr::VARINT);
        let repr = keys.size.as_ref().map(|key| key.value).or(implied)?;
        let counts_all = keys.size_counts_all.as_ref().is_some_and(|key| key.value);
        Some(Self { repr, big, counts_all, position: 0 })
    }

    /// That of the enum that has `keys`.
    pub fn of_enum(keys: &TypeKeys) -> Option<Self> {
        Self::of(keys, keys.big.as_ref().is_some_and(|key| key.value))
    }
}
