//! The key `relative`: a changed number as a zigzag varint of its difference from the baseline.
//!
//! The difference is between what the wire would hold for each, and wraps at the wire's width.

use core::borrow::Borrow;

use super::slot::{Patch, ReadPatch};
use crate::codec::{Read, Write};
use crate::error::Cause;
use crate::format::{As, Format, Little, Span};
use crate::io::{Cursor, Fail, Input, Integer, Output, Reader, Sink, Writer, int};
use crate::schema::Token;
use crate::types::Primitive;
use crate::types::array::{self, ArrayOf};
use crate::types::convert::{Conversion, Converted, from_wire, to_wire};
use crate::types::float::{Float, from_steps, scale_of};
use crate::types::int::token;
use crate::types::option::{self, OptionOf};
use crate::types::placeholder::Times;
use crate::types::vector::{AXES, Components, Vector};

/// The job of a coder that writes a `T` as a difference.
#[diagnostic::on_unimplemented(
    message = "`{T}` cannot be `relative`",
    label = "`relative` is for an integer or a scaled float, or an array, a vector or an `Option` \
             of one"
)]
pub trait Differences<T>: Write<T> {
    /// Writes how `new` differs from `base`.
    fn write_difference<F: Format, O: Output>(
        base: &T,
        new: &T,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail>;
}

/// Reads what [`Differences`] wrote.
#[diagnostic::on_unimplemented(
    message = "`{T}` cannot be `relative`",
    label = "`relative` is for an integer or a scaled float, or an array, a vector or an `Option` \
             of one"
)]
pub trait ReadDifferences<'de, T>: Differences<T> + Read<'de, T> {
    /// The new value.
    fn read_difference<F: Format, I: Input<'de>>(
        base: &T,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail>;
}

/// The patch of a field with the key `relative`.
pub enum Relative {}

impl<T, W: Differences<T>> Patch<T, W> for Relative {
    #[inline(always)]
    fn write<F: Format, O: Output>(
        base: &T,
        new: &T,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        W::write_difference(base, new, format, writer)
    }

    #[inline(always)]
    fn has_event(_: &T) -> bool {
        false
    }
}

impl<'de, T, W: ReadDifferences<'de, T>> ReadPatch<'de, T, W> for Relative {
    #[inline(always)]
    fn read<F: Format, I: Input<'de>>(
        base: &T,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        W::read_difference(base, format, reader)
    }
}

type Zigzag = As<Little, 0, true>;

#[inline(always)]
fn write_raw<O: Output>(
    base: i128,
    new: i128,
    span: Span,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    let difference = Span { signed: true, ..span }.wrap(new.wrapping_sub(base));
    match span.bits > 64 {
        true => int::write::<i128, Zigzag, O>(difference, writer),
        false => int::write::<i64, Zigzag, O>(difference as i64, writer),
    }
}

#[inline(always)]
fn read_raw<'de, I: Input<'de>>(
    base: i128,
    span: Span,
    reader: &mut Reader<'de, I>,
) -> Result<i128, Fail> {
    let difference = match span.bits > 64 {
        true => int::read::<i128, Zigzag, I>(reader)?,
        false => int::read::<i64, Zigzag, I>(reader)?.into(),
    };
    if !(Span { signed: true, ..span }).holds(difference) {
        return Err(reader.fail(Cause::Outside("the difference is wider than the number")));
    }
    Ok(span.wrap(base.wrapping_add(difference)))
}

/// What the wire would hold for a baseline. Only its low bits count, so it need not fit.
#[inline(always)]
fn raw_baseline<T: Integer, F: Format>(base: T) -> i128 {
    match const { int::is_adjusted::<T, F>() } {
        true => const { &F::KEYS }.raw(base.value(), T::RANGE),
        false => base.to_bits() as i128,
    }
}

macro_rules! integers {
    ($($int:ty)*) => {$(
        impl Differences<$int> for Primitive {
            #[inline(always)]
            fn write_difference<F: Format, O: Output>(
                base: &$int,
                new: &$int,
                _: F,
                writer: &mut Writer<O>,
            ) -> Result<(), Fail> {
                const { assert!(F::KEYS.none.is_none(), "`relative` cannot go with `none`") };
                let new = int::to_raw::<$int, F>(*new, writer)?;
                let span = const { F::KEYS.span(<$int>::RANGE) };
                write_raw(raw_baseline::<$int, F>(*base), new, span, writer)
            }
        }

        impl<'de> ReadDifferences<'de, $int> for Primitive {
            #[inline(always)]
            fn read_difference<F: Format, I: Input<'de>>(
                base: &$int,
                _: F,
                reader: &mut Reader<'de, I>,
            ) -> Result<$int, Fail> {
                let span = const { F::KEYS.span(<$int>::RANGE) };
                let raw = read_raw(raw_baseline::<$int, F>(*base), span, reader)?;
                let value = int::from_raw::<$int, F>(raw).map_err(|cause| reader.fail(cause))?;
                reader.explain_value(token(value));
                Ok(value)
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// The steps of a baseline, or 0 if it cannot be written.
#[inline(always)]
fn baseline_steps<F: Format>(base: f64) -> i128 {
    const {
        assert!(F::KEYS.scale.is_some(), "a `relative` float needs a `scale`");
        assert!(F::KEYS.none.is_none(), "`relative` cannot go with `none`");
    }
    let scale = const { scale_of::<F>() };
    scale.steps(base).filter(|&steps| scale.span.holds(steps)).unwrap_or(0)
}

macro_rules! floats {
    ($($float:ty: $token:ident)*) => {$(
        impl Differences<$float> for Primitive {
            #[inline(always)]
            fn write_difference<F: Format, O: Output>(
                base: &$float,
                new: &$float,
                _: F,
                writer: &mut Writer<O>,
            ) -> Result<(), Fail> {
                let scale = const { scale_of::<F>() };
                // The receiver has the baseline as it decodes, whose steps may differ if they are
                // very fine.
                let base = baseline_steps::<F>(settled::<$float, F>(*base).into());
                match scale.steps((*new).into()) {
                    Some(steps) if scale.span.holds(steps) => {
                        write_raw(base, steps, scale.span, writer)
                    }
                    Some(_) => Err(writer.fail(Cause::ScaledRange(scale.range))),
                    None => Err(writer.fail(Cause::NotFinite)),
                }
            }
        }

        impl<'de> ReadDifferences<'de, $float> for Primitive {
            #[inline(always)]
            fn read_difference<F: Format, I: Input<'de>>(
                base: &$float,
                _: F,
                reader: &mut Reader<'de, I>,
            ) -> Result<$float, Fail> {
                let base = baseline_steps::<F>(settled::<$float, F>(*base).into());
                let steps = read_raw(base, const { scale_of::<F>().span }, reader)?;
                from_steps::<$float, F, I>(steps, reader)
                    .inspect(|value| reader.explain_value(Token::$token(*value)))
            }
        }
    )*};
}

floats!(f32: F32 f64: F64);

#[inline(always)]
fn settled<T: Float, F: Format>(value: T) -> T {
    if const { scale_of::<F>().is_finer_than(T::MANTISSA) } {
        value.quantized(F::KEYS.scale)
    } else {
        value
    }
}

impl<T, W: Differences<T>, const N: usize> Differences<[T; N]> for ArrayOf<W> {
    #[inline(always)]
    fn write_difference<F: Format, O: Output>(
        base: &[T; N],
        new: &[T; N],
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        array::write_each(new, writer, |i, new, writer| {
            W::write_difference(&base[i], new, format, writer)
        })
    }
}

impl<'de, T, W: ReadDifferences<'de, T>, const N: usize> ReadDifferences<'de, [T; N]>
    for ArrayOf<W>
{
    #[inline(always)]
    fn read_difference<F: Format, I: Input<'de>>(
        base: &[T; N],
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<[T; N], Fail> {
        array::read_each(W::placeholder::<Times<N>>, reader, |i, reader| {
            W::read_difference(&base[i], format, reader)
        })
    }
}

impl<T: Vector<N>, const N: usize> Differences<T> for Components<N>
where
    Primitive: Differences<T::Component>,
{
    #[inline(always)]
    fn write_difference<F: Format, O: Output>(
        base: &T,
        new: &T,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        let (base, new) = (base.components(), new.components());
        writer.with_parts(|writer| {
            (0..N).try_for_each(|i| {
                writer.start_field(AXES[i]);
                Primitive::write_difference(&base[i], &new[i], format, writer)
            })
        })
    }
}

impl<'de, T: Vector<N>, const N: usize> ReadDifferences<'de, T> for Components<N>
where
    Primitive: ReadDifferences<'de, T::Component>,
{
    #[inline(always)]
    fn read_difference<F: Format, I: Input<'de>>(
        base: &T,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        let mut components = base.components();
        reader.with_parts(|reader| {
            for (component, axis) in components.iter_mut().zip(AXES) {
                reader.start_field(axis);
                *component = Primitive::read_difference(component, format, reader)?;
            }
            Ok(T::from_components(components))
        })
    }
}

/// After `None`, the contents are sent in their plain form.
impl<T, W: Differences<T>> Differences<Option<T>> for OptionOf<W> {
    #[inline(always)]
    fn write_difference<F: Format, O: Output>(
        base: &Option<T>,
        new: &Option<T>,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        writer.put(&[u8::from(new.is_some())])?;
        match (base, new) {
            (Some(base), Some(new)) => W::write_difference(base, new, format, writer),
            _ => Self::write_flagged(new, format, writer),
        }
    }
}

impl<'de, T, W: ReadDifferences<'de, T>> ReadDifferences<'de, Option<T>> for OptionOf<W> {
    #[inline(always)]
    fn read_difference<F: Format, I: Input<'de>>(
        base: &Option<T>,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<Option<T>, Fail> {
        match (option::read_is_some(reader)?, base) {
            (false, _) => Ok(None),
            (true, Some(base)) => W::read_difference(base, format, reader).map(Some),
            (true, None) => W::read(format, reader).map(Some),
        }
    }
}

impl<T, X: Conversion<T, Coder: Differences<X::Wire>>, D: Format> Differences<T>
    for Converted<X, D>
{
    #[inline(always)]
    fn write_difference<F: Format, O: Output>(
        base: &T,
        new: &T,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        let (base, new) = (to_wire::<T, X, _>(base, writer)?, to_wire::<T, X, _>(new, writer)?);
        X::Coder::write_difference(base.borrow(), new.borrow(), Self::format(format), writer)
    }
}

impl<'de, T, X: Conversion<T, Coder: ReadDifferences<'de, X::Wire>>, D: Format>
    ReadDifferences<'de, T> for Converted<X, D>
{
    #[inline(always)]
    fn read_difference<F: Format, I: Input<'de>>(
        base: &T,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        let base = to_wire::<T, X, _>(base, reader)?;
        from_wire::<T, X>(
            X::Coder::read_difference(base.borrow(), Self::format(format), reader),
            reader,
        )
    }
}
