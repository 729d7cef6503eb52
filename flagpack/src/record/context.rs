//! What a slot is told about the field that it works on.

use crate::error::Name;
use crate::format::{Counted, Format};
use crate::io::Cursor;

/// All that a slot needs to know about a field besides its value: where it is, and what it depends
/// on in the fields around it.
#[derive(Clone, Copy)]
pub struct FieldContext<F> {
    name: Name,
    /// The place of its lowest bit in the word. Its other bits follow that one.
    first_bit: u32,
    /// Its `#[wire]` keys, with the value of any `count`.
    pub(crate) format: F,
    pub(crate) group: Group,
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
    /// The context of a field that depends on no other.
    #[inline(always)]
    pub const fn new(name: Name, first_bit: u32) -> Self {
        Self { name, first_bit, format: F::NEW, group: Group::NONE }
    }

    /// The same, for a field that shares its bit.
    #[inline(always)]
    pub const fn in_group(self, group: Group) -> Self {
        Self { group, ..self }
    }

    /// The context of the field's value in the baseline.
    #[inline(always)]
    pub(crate) const fn of_baseline(self) -> Self {
        self.in_group(Group { is_present: self.group.was_present, ..self.group })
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

    /// Runs `body` with the field's name in the path of any error. It is a real call, which all
    /// fields with the same type and keys share, so the traced run adds little to a program.
    #[inline(never)]
    pub(crate) fn traced<C: Cursor, T>(self, cursor: &mut C, body: impl FnOnce(&mut C) -> T) -> T {
        cursor.start_field(self.name);
        body(cursor)
    }
}

impl<F: Format> FieldContext<Counted<F>> {
    /// The same, for a list whose length is the product of `factors`.
    #[inline(always)]
    pub fn counted(self, factors: &[i128]) -> Self {
        Self { format: Counted::new(factors), ..self }
    }
}
