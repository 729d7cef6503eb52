//! The delta traits, and a delta as a task that can run on any output or input.

use crate::codec::{CoderOf, Decode, Encode, Kind, Plain, Write, WriteValue, root_name};
use crate::error::Name;
use crate::format::{Format, Little};
use crate::io::{Fail, Input, Output, ReadTask, Reader, WriteTask, Writer};
use crate::schema::ContentDefault;

/// A type that can be written as a delta: one with `#[flagpack(delta)]`, or a container of one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no delta form",
    label = "a delta needs a derived type, or a list, an `Option`, a pointer or an array of one",
    note = "add `#[flagpack(delta)]` to the type"
)]
pub trait EncodeDelta: Encode<Kind: Kind<Self, Plain, Coder: Changes<Self>>> {}

#[diagnostic::do_not_recommend]
impl<T: Encode<Kind: Kind<T, Plain, Coder: Changes<T>>>> EncodeDelta for T {}

/// A type that can be read from a delta.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no delta form",
    label = "a delta needs a derived type, or a list, an `Option`, a pointer or an array of one",
    note = "add `#[flagpack(delta)]` to the type"
)]
pub trait DecodeDelta<'de>:
    EncodeDelta + Decode<'de> + Encode<Kind: Kind<Self, Plain, Coder: ReadChanges<'de, Self>>>
{
}

#[diagnostic::do_not_recommend]
impl<'de, T: Decode<'de> + Encode<Kind: Kind<T, Plain, Coder: ReadChanges<'de, T>>>>
    DecodeDelta<'de> for T
{
}

/// The job of a coder that writes a `T` as a delta.
#[diagnostic::on_unimplemented(
    message = "`{T}` has no delta form",
    label = "a delta needs a derived type, or a list, an `Option`, a pointer or an array of one",
    note = "add `#[flagpack(delta)]` to the type"
)]
pub trait Changes<T>: Write<T> {
    /// For a list or an `Option`: the baselines of contents that the real baseline lacks.
    const CONTENT_DEFAULT: Option<&'static ContentDefault> = None;

    /// Whether a `transient` field is present in it, so that it is sent even if nothing changed.
    fn has_event(value: &T) -> bool;

    /// Writes the delta, under a field's `#[wire]` keys.
    fn write_changes<F: Format, O: Output>(
        base: &T,
        new: &T,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail>;

    /// The same for the outermost value, forced inline.
    #[inline(always)]
    fn write_outermost<O: Output>(base: &T, new: &T, writer: &mut Writer<O>) -> Result<(), Fail> {
        Self::write_changes(base, new, Little::NEW, writer)
    }
}

/// Reads what [`Changes`] wrote.
#[diagnostic::on_unimplemented(
    message = "`{T}` has no delta form",
    label = "a delta needs a derived type, or a list, an `Option`, a pointer or an array of one",
    note = "add `#[flagpack(delta)]` to the type"
)]
pub trait ReadChanges<'de, T>: Changes<T> {
    /// The value that the delta makes of `base`.
    fn read_changes<F: Format, I: Input<'de>>(
        base: &T,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail>;

    /// The same for the outermost value, forced inline.
    #[inline(always)]
    fn read_outermost<I: Input<'de>>(base: &T, reader: &mut Reader<'de, I>) -> Result<T, Fail> {
        Self::read_changes(base, Little::NEW, reader)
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
        CoderOf::<T>::write_outermost(self.base, self.new, writer)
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
        CoderOf::<T>::read_outermost(self.base, reader)
    }
}
