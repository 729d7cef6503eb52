//! The delta traits, and a delta as a task that can run on any output or input.

use crate::codec::{CoderOf, Decode, Describe, Encode, Plain, WriteValue, level, root_name};
use crate::error::Name;
use crate::format::{Format, Little};
use crate::io::{Cursor, Fail, Input, Output, ReadTask, Reader, WriteTask, Writer, window};
use crate::schema::ContentDefault;

/// A type that can be written as a delta. `#[flagpack(delta)]` implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no delta form",
    label = "a delta needs a derived type, or a `Vec`, `Option`, `Box` or array of one",
    note = "add `#[flagpack(delta)]` to the type"
)]
pub trait EncodeDelta: Encode {
    /// For a list or an `Option`: the baselines of contents that the real baseline lacks.
    #[doc(hidden)]
    const CONTENT_DEFAULT: Option<&'static ContentDefault> = None;

    /// Whether a `transient` field is present in it, so that it is sent even if nothing changed.
    #[doc(hidden)]
    fn has_event(value: &Self) -> bool;

    /// Writes the delta. A container passes `format` on. A derived type ignores it, and leaves its
    /// level and its length prefix to [`write_delta`].
    #[doc(hidden)]
    fn write_changes<F: Format, O: Output>(
        base: &Self,
        new: &Self,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail>;
}

/// A type that can be read from a delta. `#[flagpack(delta)]` implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no delta form",
    label = "a delta needs a derived type, or a `Vec`, `Option`, `Box` or array of one",
    note = "add `#[flagpack(delta)]` to the type"
)]
pub trait DecodeDelta<'de>: EncodeDelta + Decode<'de> {
    /// Reads what [`EncodeDelta::write_changes`] wrote.
    #[doc(hidden)]
    fn read_changes<F: Format, I: Input<'de>>(
        base: &Self,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<Self, Fail>;
}

const fn is_derived<T: Encode>() -> bool {
    CoderOf::<T>::SHAPE.is_level()
}

/// Writes the delta of a field, under its `#[wire]` keys.
#[inline]
pub(super) fn write_delta<T: EncodeDelta, F: Format, O: Output>(
    base: &T,
    new: &T,
    format: F,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    if const { !is_derived::<T>() } {
        T::write_changes(base, new, format, writer)
    } else if const { F::KEYS.len.is_some() } {
        window::write::<F, O>(&WriteDelta { base, new }, writer)
    } else {
        WriteDelta { base, new }.write(writer)
    }
}

/// Reads what [`write_delta`] wrote.
#[inline]
pub(super) fn read_delta<'de, T: DecodeDelta<'de>, F: Format, I: Input<'de>>(
    base: &T,
    format: F,
    reader: &mut Reader<'de, I>,
) -> Result<T, Fail> {
    if const { !is_derived::<T>() } {
        T::read_changes(base, format, reader)
    } else if const { F::KEYS.len.is_some() } {
        window::read::<F, _, I>(&ReadDelta { base }, reader)
    } else {
        ReadDelta { base }.read(reader)
    }
}

/// Writes the delta from `base` to `new`.
pub(crate) struct WriteDelta<'a, T> {
    pub(crate) base: &'a T,
    pub(crate) new: &'a T,
}

impl<T: EncodeDelta> WriteTask for WriteDelta<'_, T> {
    const ROOT: Name = root_name::<T, Plain>();
    const SIZE_HINT: Option<usize> = WriteValue::<T>::SIZE_HINT;

    #[inline(always)]
    fn write<O: Output>(&self, writer: &mut Writer<O>) -> Result<(), Fail> {
        if const { !is_derived::<T>() } {
            return T::write_changes(self.base, self.new, Little::NEW, writer);
        }
        let outer = writer.enter_level()?;
        let result = T::write_changes(self.base, self.new, Little::NEW, writer);
        writer.leave_level(outer, result.is_err());
        result
    }
}

/// Reads a delta, and makes the value that it leads to from `base`.
pub(crate) struct ReadDelta<'a, T> {
    pub(crate) base: &'a T,
}

impl<'de, T: DecodeDelta<'de>> ReadTask<'de> for ReadDelta<'_, T> {
    type Value = T;
    const ROOT: Name = root_name::<T, Plain>();

    #[inline(always)]
    fn read<I: Input<'de>>(&self, reader: &mut Reader<'de, I>) -> Result<T, Fail> {
        if const { !is_derived::<T>() } {
            return T::read_changes(self.base, Little::NEW, reader);
        }
        level::read_in_level::<T, CoderOf<T>, I>(
            reader,
            #[inline(always)]
            |reader| T::read_changes(self.base, Little::NEW, reader),
        )
    }
}
