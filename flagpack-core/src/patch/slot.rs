//! What a slot does in a delta. The one with the most to do has its own file, [`bit`](super::bit).

use super::{Changes, ReadChanges};
use crate::codec::{Coder, Decoder, Read, Write};
use crate::format::Format;
use crate::io::{Cursor, Fail, Input, Output, Reader, Writer};
use crate::record::each::{gather_bits, write_each};
use crate::record::{
    Always, Each, FieldContext, Group, InWord, IntoContext, Narrow, ReadSlot, Slot,
};
use crate::schema::ContentDefault;
use crate::types::array;

/// Writes a field in a delta, a changed value in the way of the `Patch` `P`. The provided
/// functions send the field as the full form does.
///
/// `base` is `None` for a field that is compared with its default, as a `transient` one is.
pub trait DeltaSlot<T, P>: Slot<T> {
    /// The bits that the change sets, from bit 0 up.
    #[inline(always)]
    fn delta_bits(_base: Option<&T>, new: &T, _group: Group) -> u128 {
        Self::bits(new)
    }

    /// Checks the new value, adds its bits to `word`, and writes its payload.
    #[inline(always)]
    fn write_delta<O: Output>(
        _base: Option<&T>,
        new: &T,
        field: FieldContext<Self::Format>,
        word: &mut u128,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        Self::write(new, field, word, writer)
    }

    /// [`write_delta`](Self::write_delta), with the field's name in the path of any error.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_delta_field<O: Output>(
        base: Option<&T>,
        new: &T,
        field: impl IntoContext<Self::Format>,
        word: &mut u128,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        if const { O::TRACED } {
            Self::write_delta_outlined(base, new, field, word, writer)
        } else {
            Self::write_delta(base, new, field.into_context(), word, writer)
        }
    }

    /// [`write_delta_field`](Self::write_delta_field), as a real call.
    #[inline(never)]
    fn write_delta_outlined<O: Output>(
        base: Option<&T>,
        new: &T,
        field: impl IntoContext<Self::Format>,
        word: &mut u128,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        let field = field.into_context();
        writer.start_field(field.name);
        Self::write_delta(base, new, field, word, writer)
    }

    /// Whether a `transient` field is present inside the value.
    #[inline(always)]
    fn has_event(_value: &T, _group: Group) -> bool {
        false
    }

    /// Replaces a value that the full form would leave out with the default itself, so that both
    /// forms decode alike. The two can differ when the default lies between two steps of a `scale`.
    #[inline(always)]
    fn snap_to_default(value: T, _group: Group) -> T {
        value
    }
}

/// Reads what [`DeltaSlot`] wrote.
pub trait ReadDeltaSlot<'de, T, P>: DeltaSlot<T, P> + ReadSlot<'de, T> {
    /// The field's new value.
    #[inline(always)]
    fn read_delta<I: Input<'de>>(
        _base: Option<&T>,
        field: FieldContext<Self::Format>,
        word: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        Self::read(field, word, reader)
    }

    /// [`read_delta`](Self::read_delta), with the field's name in the path of any error.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_delta_field<I: Input<'de>>(
        base: Option<&T>,
        field: impl IntoContext<Self::Format>,
        word: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        if const { I::TRACED } {
            Self::read_delta_outlined(base, field, word, reader)
        } else {
            Self::read_delta(base, field.into_context(), word, reader)
        }
    }

    /// [`read_delta_field`](Self::read_delta_field), as a real call.
    #[inline(never)]
    fn read_delta_outlined<I: Input<'de>>(
        base: Option<&T>,
        field: impl IntoContext<Self::Format>,
        word: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        let field = field.into_context();
        reader.start_field(field.name);
        Self::read_delta(base, field, word, reader)
    }
}

/// How a changed value is written, if its coder is `W`.
pub trait Patch<T, W> {
    /// See [`Changes::CONTENT_DEFAULT`].
    const CONTENT_DEFAULT: Option<&'static ContentDefault> = None;

    /// False if it writes the plain form.
    const USES_BASELINE: bool = true;

    /// Writes `new`.
    fn write<F: Format, O: Output>(
        base: &T,
        new: &T,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail>;

    /// Whether `value` has to be sent even if the baseline is the same.
    fn has_event(value: &T) -> bool;
}

/// Reads what [`Patch`] wrote.
pub trait ReadPatch<'de, T, W>: Patch<T, W> {
    /// The new value.
    fn read<F: Format, I: Input<'de>>(
        base: &T,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail>;
}

/// Sends the new value in its plain form.
pub enum Replace {}

impl<T, W: Write<T>> Patch<T, W> for Replace {
    const USES_BASELINE: bool = false;

    #[inline(always)]
    fn write<F: Format, O: Output>(
        _: &T,
        new: &T,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        W::write(new, format, writer)
    }

    #[inline(always)]
    fn has_event(_: &T) -> bool {
        false
    }
}

impl<'de, T, W: Write<T> + Read<'de, T>> ReadPatch<'de, T, W> for Replace {
    #[inline(always)]
    fn read<F: Format, I: Input<'de>>(
        _: &T,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        W::read(format, reader)
    }
}

/// Sends the new value as a delta of its own. It is the field key `delta`.
pub enum Nested {}

impl<T, W: Changes<T>> Patch<T, W> for Nested {
    const CONTENT_DEFAULT: Option<&'static ContentDefault> = W::CONTENT_DEFAULT;

    #[inline(always)]
    fn write<F: Format, O: Output>(
        base: &T,
        new: &T,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        W::write_changes(base, new, format, writer)
    }

    #[inline(always)]
    fn has_event(value: &T) -> bool {
        W::has_event(value)
    }
}

impl<'de, T, W: ReadChanges<'de, T>> ReadPatch<'de, T, W> for Nested {
    #[inline(always)]
    fn read<F: Format, I: Input<'de>>(
        base: &T,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        W::read_changes(base, format, reader)
    }
}

impl<T, W: Coder<T>, F: Format, P: Patch<T, W>> DeltaSlot<T, P> for Always<W, F> {
    #[inline(always)]
    fn write_delta<O: Output>(
        base: Option<&T>,
        new: &T,
        field: FieldContext<F>,
        _: &mut u128,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        match base {
            Some(base) => P::write(base, new, field.format, writer),
            None => W::write(new, field.format, writer),
        }
    }

    #[inline(always)]
    fn has_event(value: &T, _: Group) -> bool {
        P::has_event(value)
    }
}

impl<'de, T, W: Decoder<'de, T>, F: Format, P: ReadPatch<'de, T, W>> ReadDeltaSlot<'de, T, P>
    for Always<W, F>
{
    #[inline(always)]
    fn read_delta<I: Input<'de>>(
        base: Option<&T>,
        field: FieldContext<F>,
        _: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        match base {
            Some(base) => P::read(base, field.format, reader),
            None => W::read(field.format, reader),
        }
    }
}

impl<T, M: DeltaSlot<T, P>, P, const N: usize> DeltaSlot<[T; N], P> for Each<M> {
    #[inline(always)]
    fn delta_bits(base: Option<&[T; N]>, new: &[T; N], _: Group) -> u128 {
        gather_bits::<N>(
            #[inline(always)]
            |i| M::delta_bits(base.map(|base| &base[i]), &new[i], Group::NONE),
        )
    }

    #[inline(always)]
    fn write_delta<O: Output>(
        base: Option<&[T; N]>,
        new: &[T; N],
        field: FieldContext<M::Format>,
        word: &mut u128,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        write_each::<N, O>(
            writer,
            #[inline(always)]
            |i, writer| {
                M::write_delta(
                    base.map(|base| &base[i]),
                    &new[i],
                    field.of_element(i),
                    word,
                    writer,
                )
            },
        )
    }

    #[inline(always)]
    fn has_event(array: &[T; N], _: Group) -> bool {
        (0..N).any(
            #[inline(always)]
            |i| M::has_event(&array[i], Group::NONE),
        )
    }
}

impl<'de, T, M: ReadDeltaSlot<'de, T, P>, P, const N: usize> ReadDeltaSlot<'de, [T; N], P>
    for Each<M>
{
    #[inline(always)]
    fn read_delta<I: Input<'de>>(
        base: Option<&[T; N]>,
        field: FieldContext<M::Format>,
        word: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<[T; N], Fail> {
        array::read_each(
            || array::filled(M::cheap_absent),
            reader,
            #[inline(always)]
            |i, reader| M::read_delta(base.map(|base| &base[i]), field.of_element(i), word, reader),
        )
    }
}

/// Gives each slot the provided functions, so that a delta sends its field as the full form does.
/// A blanket impl would be shorter, but rustc would then hide why another slot has no delta form.
macro_rules! same_in_delta {
    ($([$($params:tt)*] $slot:ty;)*) => {$(
        impl<T, P, $($params)*> DeltaSlot<T, P> for $slot where Self: Slot<T> {}
        impl<'de, T, P, $($params)*> ReadDeltaSlot<'de, T, P> for $slot
        where
            Self: ReadSlot<'de, T>
        {}
    )*};
}

same_in_delta! {
    [W, F, const WIDTH: u32] InWord<W, F, WIDTH>;
    [W, F, const BYTES: u8, const SIGNED: bool] Narrow<W, F, BYTES, SIGNED>;
}
