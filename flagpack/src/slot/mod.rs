//! What `#[flag]` makes of a field.
//!
//! The derive picks one slot type for each field and calls it once a pass. A slot sees its bits
//! packed together from bit 0; the derive moves them to and from their places in the word.

mod always;
mod bit;
mod each;
mod in_word;
mod narrow;
mod rule;

pub use self::always::Always;
pub use self::bit::{Bit, check_shared};
pub use self::each::{Each, Spread};
pub use self::in_word::InWord;
pub use self::narrow::Narrow;
pub use self::rule::{Number, Rule, TypeDefault, compare, equal, integer, reflect_constant};
use crate::cursor::{Fail, in_field};
use crate::format::Format;
use crate::path::Name;
use crate::schema::Role;
use crate::sink::Sink;
use crate::source::Source;

/// Writes a field of type `T`.
pub trait Slot<T> {
    /// The field's `#[wire]` keys.
    type Format: Format;

    /// What its bits mean.
    const ROLE: Role;

    /// Whether `ROLE` applies to each element of an array.
    const EACH: bool = false;

    /// The bits that the value asks for. A shared bit may be set without being asked for.
    fn bits(value: &T) -> u128;

    /// Whether it is quick to see that all these send nothing, set no bit and lose nothing.
    #[inline(always)]
    fn are_blank<const LEN: usize>(_values: &[T; LEN]) -> bool {
        false
    }

    /// Whether the encoder would send this value as it is.
    #[inline(always)]
    fn is_canonical(_value: Held<'_, T>) -> bool {
        true
    }

    /// Checks the value, sets its bits, and writes what they leave unsaid.
    fn write<S: Sink>(
        value: Held<'_, T>,
        format: Self::Format,
        place: Place<'_>,
        sink: &mut S,
    ) -> Result<(), Fail>;

    /// [`write`](Self::write), as the field `name`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_field<S: Sink>(
        name: Name,
        value: Held<'_, T>,
        format: Self::Format,
        place: Place<'_>,
        sink: &mut S,
    ) -> Result<(), Fail> {
        in_field(
            name,
            sink,
            #[inline(always)]
            move |sink| Self::write(value, format, place, sink),
        )
    }

    /// Whether a round trip would leave both the same.
    fn same(a: Held<'_, T>, b: Held<'_, T>) -> bool;
}

/// Reads a field of type `T`.
pub trait ReadSlot<'de, T>: Slot<T> {
    /// Reads the field that has `bits`.
    fn read<S: Source<'de>>(bits: u128, format: Self::Format, source: &mut S) -> Result<T, Fail>;

    /// Copies the value as a round trip would leave it.
    fn carry<S: Source<'de>>(value: Held<'_, T>, source: &mut S) -> Result<T, Fail>;

    /// [`read`](Self::read), as the field `name`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_field<S: Source<'de>>(
        name: Name,
        bits: u128,
        format: Self::Format,
        source: &mut S,
    ) -> Result<T, Fail> {
        in_field(
            name,
            source,
            #[inline(always)]
            move |source| Self::read(bits, format, source),
        )
    }

    /// [`carry`](Self::carry), as the field `name`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn carry_field<S: Source<'de>>(
        name: Name,
        value: Held<'_, T>,
        source: &mut S,
    ) -> Result<T, Fail> {
        in_field(
            name,
            source,
            #[inline(always)]
            move |source| Self::carry(value, source),
        )
    }

    /// The value under clear bits, if it is sure to cost nothing and need no check.
    #[inline(always)]
    fn skipped() -> Option<T> {
        None
    }
}

/// The word so far, and the place in it of a field's lowest bit.
///
/// Setting a bit in the branch that writes its value keeps the word in one register. Bits that are
/// returned get a register for each field, and are joined only at the end.
pub struct Place<'a>(pub &'a mut u128, pub u32);

impl Place<'_> {
    #[inline(always)]
    fn set(self, bits: u128) {
        *self.0 |= bits << self.1;
    }

    #[inline(always)]
    fn nth(&mut self, element: usize) -> Place<'_> {
        Place(self.0, self.1 + element as u32)
    }
}

/// A field's value, and whether it shares a bit that is set, which sends it present or not.
pub struct Held<'a, T>(pub &'a T, pub bool);

impl<T> Clone for Held<'_, T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Held<'_, T> {}
