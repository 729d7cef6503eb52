//! What `#[flagpack(delta)]` implements, and the jobs that follow from it.

use super::{Changes, ReadChanges};
use crate::codec::{Derived, level};
use crate::format::Format;
use crate::io::{Cursor, Fail, Input, Output, ReadTask, Reader, WriteTask, Writer, window};

/// A derived type that has a delta form.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no delta form",
    label = "a delta needs a derived type, or a list, an `Option`, a pointer or an array of one",
    note = "add `#[flagpack(delta)]` to the type"
)]
pub trait DerivedDelta: Derived {
    /// See `Changes::has_event`.
    fn fields_have_event(value: &Self) -> bool;

    /// Writes the delta, without its level or any length prefix.
    fn write_field_changes<O: Output>(
        base: &Self,
        new: &Self,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail>;
}

/// Reads what [`DerivedDelta`] wrote.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no delta form",
    label = "a delta needs a derived type, or a list, an `Option`, a pointer or an array of one",
    note = "add `#[flagpack(delta)]` to the type"
)]
pub trait ReadDerivedDelta<'de>: DerivedDelta {
    /// The value that the delta makes of `base`.
    fn read_field_changes<I: Input<'de>>(
        base: &Self,
        reader: &mut Reader<'de, I>,
    ) -> Result<Self, Fail>;
}

/// The baseline and the new value of a delta that is written in a window.
struct Framed<'a, T>(&'a T, &'a T);

impl<T: DerivedDelta> WriteTask for Framed<'_, T> {
    #[inline(always)]
    fn write<O: Output>(&self, writer: &mut Writer<O>) -> Result<(), Fail> {
        T::write_outermost(self.0, self.1, writer)
    }
}

/// The baseline of a delta that is read from a window.
struct FramedBase<'a, T>(&'a T);

impl<'de, T: ReadDerivedDelta<'de>> ReadTask<'de> for FramedBase<'_, T> {
    type Value = T;
    const ROOT: crate::error::Name = &"value";

    #[inline(always)]
    fn read<I: Input<'de>>(&self, reader: &mut Reader<'de, I>) -> Result<T, Fail> {
        T::read_outermost(self.0, reader)
    }
}

impl<T: DerivedDelta> Changes<T> for T {
    #[inline(always)]
    fn has_event(value: &T) -> bool {
        T::fields_have_event(value)
    }

    #[inline]
    fn write_changes<F: Format, O: Output>(
        base: &T,
        new: &T,
        _: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        if const { F::KEYS.len.is_some() } {
            window::write::<F, O>(&Framed(base, new), writer)
        } else {
            T::write_outermost(base, new, writer)
        }
    }

    #[inline(always)]
    fn write_outermost<O: Output>(base: &T, new: &T, writer: &mut Writer<O>) -> Result<(), Fail> {
        let outer = writer.enter_level()?;
        let result = T::write_field_changes(base, new, writer);
        writer.leave_level(outer, result.is_err());
        result
    }
}

impl<'de, T: ReadDerivedDelta<'de>> ReadChanges<'de, T> for T {
    #[inline]
    fn read_changes<F: Format, I: Input<'de>>(
        base: &T,
        _: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        if const { F::KEYS.len.is_some() } {
            window::read::<F, _, I>(&FramedBase(base), reader)
        } else {
            T::read_outermost(base, reader)
        }
    }

    #[inline(always)]
    fn read_outermost<I: Input<'de>>(base: &T, reader: &mut Reader<'de, I>) -> Result<T, Fail> {
        level::read_in_level::<T, T, I>(
            reader,
            #[inline(always)]
            |reader| T::read_field_changes(base, reader),
        )
    }
}
