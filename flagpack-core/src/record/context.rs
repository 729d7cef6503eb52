//! What a slot is told about the field that it works on.

use crate::error::Name;
use crate::format::Format;

/// All that a slot needs to know about a field besides its value: where it is, and what it depends
/// on in the fields around it.
#[derive(Clone, Copy)]
pub struct FieldContext<F> {
    /// Its name.
    pub name: Name,
    /// The place of its lowest bit in the word. Its other bits follow that one.
    pub first_bit: u32,
    /// Its `#[wire]` keys, with the value of any `count`.
    pub format: F,
    /// The fields that share its bit.
    pub group: Group,
    /// Whether its `when` holds or, for the tag of an `other` variant, whether no other has that
    /// tag.
    pub holds: bool,
}

/// How generated code passes a [`FieldContext`]. A field that depends on no other passes only its
/// name and its first bit, which rustc compiles much faster than the whole struct.
pub trait IntoContext<F> {
    /// The whole context.
    fn into_context(self) -> FieldContext<F>;
}

impl<F> IntoContext<F> for FieldContext<F> {
    #[inline(always)]
    fn into_context(self) -> Self {
        self
    }
}

impl<F: Format> IntoContext<F> for (Name, u32) {
    #[inline(always)]
    fn into_context(self) -> FieldContext<F> {
        FieldContext { name: self.0, first_bit: self.1, ..FieldContext::NEW }
    }
}

/// The state of the fields that share one bit. For any other field it is [`Group::NONE`].
#[derive(Clone, Copy)]
pub struct Group {
    /// Whether any of them is present, so that the full form sends them all.
    pub is_present: bool,
    /// The same, in the baseline of a delta.
    pub was_present: bool,
    /// Whether their bit is set in the delta that is being written.
    pub is_changed: bool,
}

impl Group {
    /// For a field that shares no bit.
    pub const NONE: Self = Self { is_present: false, was_present: false, is_changed: false };
}

impl<F: Format> FieldContext<F> {
    /// What a context is unless the derive says otherwise.
    pub const NEW: Self =
        Self { name: &"", first_bit: 0, format: F::NEW, group: Group::NONE, holds: true };

    /// The context of the field's value in the baseline.
    #[inline(always)]
    pub(crate) const fn of_baseline(self) -> Self {
        Self { group: Group { is_present: self.group.was_present, ..self.group }, ..self }
    }

    /// The context of one element of an array that has a bit for each.
    #[inline(always)]
    pub(crate) const fn of_element(self, index: usize) -> Self {
        Self { first_bit: self.first_bit + index as u32, ..self }
    }

    /// Whether the field's lowest bit is set in `word`.
    #[inline(always)]
    pub(crate) const fn is_set(self, word: u128) -> bool {
        word >> self.first_bit & 1 != 0
    }

    /// The field's `width` bits in `word`.
    #[inline(always)]
    pub(crate) const fn bits(self, word: u128, width: u32) -> u128 {
        word >> self.first_bit & u128::MAX >> (128 - width)
    }

    /// Adds the field's `bits` to `word`.
    ///
    /// A slot sets its bit in the branch that writes its value, which keeps the word in one
    /// register. Returning the bits instead would take a register for each field.
    #[inline(always)]
    pub(crate) const fn set(self, word: &mut u128, bits: u128) {
        *word |= bits << self.first_bit;
    }
}
