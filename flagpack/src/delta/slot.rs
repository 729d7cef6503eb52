//! What a delta makes of a field.

use super::{DecodeDelta, EncodeDelta};
use crate::cursor::{Fail, in_field};
use crate::format::Format;
use crate::path::Name;
use crate::sink::Sink;
use crate::slot::{Held, Place, ReadSlot, Slot};
use crate::source::Source;
use crate::wire::{Decode, Encode, Plain};

/// Writes a field in a delta, with the patch `P`. The defaults send it as the full form does.
///
/// `base` is `None` for a field that is compared with its default, as a `transient` one is.
pub trait DeltaSlot<T, P>: Slot<T> {
    /// The bits that the change asks for.
    #[inline(always)]
    fn delta_bits(_base: Option<Held<'_, T>>, new: Held<'_, T>) -> u128 {
        Self::bits(new.0)
    }

    /// Checks the new value, sets its bits, and writes what they leave unsaid. `shared_bit`
    /// says that it shares a bit which is set in this delta.
    #[inline(always)]
    fn write_delta<S: Sink>(
        _base: Option<Held<'_, T>>,
        new: Held<'_, T>,
        _shared_bit: bool,
        format: Self::Format,
        place: Place<'_>,
        sink: &mut S,
    ) -> Result<(), Fail> {
        Self::write(new, format, place, sink)
    }

    /// [`write_delta`](Self::write_delta), as the field `name`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_delta_field<S: Sink>(
        name: Name,
        base: Option<Held<'_, T>>,
        new: Held<'_, T>,
        shared_bit: bool,
        format: Self::Format,
        place: Place<'_>,
        sink: &mut S,
    ) -> Result<(), Fail> {
        in_field(
            name,
            sink,
            #[inline(always)]
            move |sink| Self::write_delta(base, new, shared_bit, format, place, sink),
        )
    }

    /// Whether a `transient` field is present inside it.
    #[inline(always)]
    fn has_event(_value: Held<'_, T>) -> bool {
        false
    }

    /// Makes a value that the full form would not send the default itself, as that form does.
    /// They can differ when the default lies between two steps of a `scale`.
    #[inline(always)]
    fn or_default(value: T, _held: bool) -> T {
        value
    }
}

/// Reads what [`DeltaSlot`] wrote.
pub trait ReadDeltaSlot<'de, T, P>: DeltaSlot<T, P> + ReadSlot<'de, T> {
    /// The field's new value.
    #[inline(always)]
    fn read_delta<S: Source<'de>>(
        _base: Option<Held<'_, T>>,
        bits: u128,
        format: Self::Format,
        source: &mut S,
    ) -> Result<T, Fail> {
        Self::read(bits, format, source)
    }

    /// [`read_delta`](Self::read_delta), as the field `name`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_delta_field<S: Source<'de>>(
        name: Name,
        base: Option<Held<'_, T>>,
        bits: u128,
        format: Self::Format,
        source: &mut S,
    ) -> Result<T, Fail> {
        in_field(
            name,
            source,
            #[inline(always)]
            move |source| Self::read_delta(base, bits, format, source),
        )
    }
}

/// How a changed value is written.
pub trait Patch<T, C> {
    /// Writes `new`.
    fn write<F: Format, S: Sink>(base: &T, new: &T, format: F, sink: &mut S) -> Result<(), Fail>;

    /// Whether `value` has to be sent even if the baseline is the same.
    fn has_event(value: &T) -> bool;
}

/// Reads what [`Patch`] wrote.
pub trait ReadPatch<'de, T, C>: Patch<T, C> {
    /// The new value.
    fn read<F: Format, S: Source<'de>>(base: &T, format: F, source: &mut S) -> Result<T, Fail>;
}

/// Sends the new value in its full form.
pub enum Replace {}

impl<T: Encode<C>, C> Patch<T, C> for Replace {
    #[inline(always)]
    fn write<F: Format, S: Sink>(_: &T, new: &T, format: F, sink: &mut S) -> Result<(), Fail> {
        T::write_as(new, format, sink)
    }

    #[inline(always)]
    fn has_event(_: &T) -> bool {
        false
    }
}

impl<'de, T: Decode<'de, C>, C> ReadPatch<'de, T, C> for Replace {
    #[inline(always)]
    fn read<F: Format, S: Source<'de>>(_: &T, format: F, source: &mut S) -> Result<T, Fail> {
        T::read_as(format, source)
    }
}

/// Sends the new value as a delta of its own: the field key `delta`.
pub enum Nested {}

impl<T: EncodeDelta> Patch<T, Plain> for Nested {
    #[inline(always)]
    fn write<F: Format, S: Sink>(base: &T, new: &T, format: F, sink: &mut S) -> Result<(), Fail> {
        T::write_delta_as(base, new, format, sink)
    }

    #[inline(always)]
    fn has_event(value: &T) -> bool {
        T::holds_event(value)
    }
}

impl<'de, T: DecodeDelta<'de>> ReadPatch<'de, T, Plain> for Nested {
    #[inline(always)]
    fn read<F: Format, S: Source<'de>>(base: &T, format: F, source: &mut S) -> Result<T, Fail> {
        T::read_delta_as(base, format, source)
    }
}
