//! Floats: their bits or, under `scale`, a whole number of steps.

use super::Primitive;
use super::placeholder::Repeat;
use crate::codec::{
    Compare, Decode, Describe, Encode, Read, ReadBits, RoundTrip, Write, WriteBits,
};
use crate::error::Cause;
use crate::format::{Format, Keys, Scale};
use crate::io::{Cursor, Fail, Input, Integer, Output, Reader, Writer, int};
use crate::schema::{KeyTargets, Shape, Token};

/// The `scale` of `F`. The other case is never used, but a constant must have a value.
pub(crate) const fn scale_of<F: Format>() -> Scale {
    match F::KEYS.scale {
        Some(scale) => scale,
        None => Scale::new(0, false, false, None),
    }
}

#[inline(always)]
fn write_scaled<F: Format, O: Output>(value: f64, writer: &mut Writer<O>) -> Result<(), Fail> {
    match const { scale_of::<F>() }.steps(value) {
        None => Err(writer.fail(Cause::NotFinite)),
        Some(steps) => write_steps::<F, O>(steps, writer),
    }
}

#[inline(always)]
pub(super) fn write_steps<F: Format, O: Output>(
    steps: i128,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    let range = const { scale_of::<F>().range };
    if !range.holds(steps) {
        Err(writer.fail(Cause::ScaledRange(range)))
    } else if range.signed {
        int::write::<i64, F, O>(steps as i64, writer)
    } else {
        int::write::<u64, F, O>(steps as u64, writer)
    }
}

/// Reads a number of steps, and returns it with the float that it stands for.
#[inline(always)]
pub(super) fn read_scaled<'de, T: Float, F: Format, I: Input<'de>>(
    reader: &mut Reader<'de, I>,
) -> Result<(i128, T), Fail> {
    let steps = read_steps::<F, I>(reader)?;
    Ok((steps, from_steps::<T, F, I>(steps, reader)?))
}

/// The float that `steps`, which were just read, stand for.
#[inline(always)]
pub(crate) fn from_steps<'de, T: Float, F: Format, I: Input<'de>>(
    steps: i128,
    reader: &mut Reader<'de, I>,
) -> Result<T, Fail> {
    let scale = const { scale_of::<F>() };
    let value = T::nearest(scale.value(steps));
    if const { I::MAY_BE_STRICT && scale_of::<F>().is_finer_than(T::MANTISSA) } {
        reader.fine_steps_read = reader.fine_steps_read.wrapping_add(1);
    }
    let form = "a number of steps that the float cannot hold exactly";
    reader.reject_if_strict(form, || scale.is_never_written(steps, value.into(), T::MANTISSA))?;
    Ok(value)
}

#[inline(always)]
fn read_steps<'de, F: Format, I: Input<'de>>(reader: &mut Reader<'de, I>) -> Result<i128, Fail> {
    if const { scale_of::<F>().range.signed } {
        Ok(int::read::<i64, F, I>(reader)?.value())
    } else {
        Ok(int::read::<u64, F, I>(reader)?.value())
    }
}

/// Whether both are written as one number of steps.
#[cfg_attr(not(debug_assertions), inline(always))]
fn same_steps<T: Float>(a: T, b: T, scale: &Scale) -> bool {
    let steps = scale.steps(a.into());
    steps.is_some() && steps == scale.steps(b.into())
}

/// A primitive float.
pub(crate) trait Float: Copy + Into<f64> {
    /// The bits of its mantissa.
    const MANTISSA: u32;

    /// The one that is nearest to `value`.
    fn nearest(value: f64) -> Self;

    /// The value after it was encoded and decoded. One that cannot be encoded stays as it is.
    fn quantized(self, scale: Option<Scale>) -> Self;
}

macro_rules! floats {
    ($($ty:ty: $bits:ty, $name:ident;)*) => {$(
        impl Float for $ty {
            const MANTISSA: u32 = Self::MANTISSA_DIGITS;

            #[inline(always)]
            fn nearest(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn quantized(self, scale: Option<Scale>) -> Self {
                let Some(scale) = scale else { return self };
                match scale.steps(self.into()) {
                    Some(steps) if scale.span.holds(steps) => scale.value(steps) as Self,
                    _ => self,
                }
            }
        }

        impl Encode for $ty {
            encode_with!(Primitive);
        }

        impl<'de> Decode<'de> for $ty {
            decode_with_coder!('de);
        }

        impl Describe<$ty> for Primitive {
            const SHAPE: &'static Shape = &Shape::Float(size_of::<$ty>() as u8);
            const KEY_TARGETS: KeyTargets = KeyTargets::$name;

            #[inline]
            fn reflect<V: FnMut(Token<'_>)>(value: &$ty, visit: &mut V) {
                visit(Token::$name(*value));
            }
        }

        impl Compare<$ty> for Primitive {
            #[inline(always)]
            fn same(a: &$ty, b: &$ty, keys: &Keys) -> bool {
                a.to_bits() == b.to_bits()
                    || matches!(&keys.scale, Some(scale) if same_steps(*a, *b, scale))
            }
        }

        impl Write<$ty> for Primitive {
            #[inline(always)]
            fn write<F: Format, O: Output>(
                value: &$ty,
                _: F,
                writer: &mut Writer<O>,
            ) -> Result<(), Fail> {
                if const { F::KEYS.scale.is_some() } {
                    write_scaled::<F, O>((*value).into(), writer)
                } else if const { F::KEYS.none.is_some() }
                    && F::KEYS.none.is_some_and(|none| value.to_bits() == (none as $ty).to_bits())
                {
                    Err(writer.fail(Cause::MeansNone))
                } else {
                    value.to_bits().write_native(const { F::KEYS.big }, writer)
                }
            }
        }

        impl<'de> Read<'de, $ty> for Primitive {
            #[inline(always)]
            fn read<F: Format, I: Input<'de>>(
                _: F,
                reader: &mut Reader<'de, I>,
            ) -> Result<$ty, Fail> {
                let value = if const { F::KEYS.scale.is_some() } {
                    read_scaled::<$ty, F, I>(reader)?.1
                } else {
                    let bits = <$bits>::read_native(const { F::KEYS.big }, reader)?;
                    if const { F::KEYS.none.is_some() }
                        && F::KEYS.none.is_some_and(|none| bits == (none as $ty).to_bits())
                    {
                        return Err(reader.fail_at_none());
                    }
                    <$ty>::from_bits(bits)
                };
                reader.explain_value(Token::$name(value));
                Ok(value)
            }

            #[inline(always)]
            fn placeholder<R: Repeat<$ty>>() -> Result<R::Output, Fail> {
                R::repeat(0.0)
            }
        }

        impl WriteBits<$ty> for Primitive {
            #[inline(always)]
            fn to_bits<F: Format>(value: &$ty) -> u128 {
                let scale = const { scale_of::<F>() };
                scale.steps((*value).into()).map_or(u128::MAX, |steps| scale.span.pack(steps))
            }
        }

        impl<'de> ReadBits<'de, $ty> for Primitive {
            #[inline(always)]
            fn from_bits<F: Format, I: Input<'de>>(
                bits: u128,
                reader: &mut Reader<'de, I>,
            ) -> Result<$ty, Fail> {
                reader.point_at_word();
                from_steps::<$ty, F, I>(const { scale_of::<F>().span }.wrap(bits as i128), reader)
            }
        }

        impl<'de> RoundTrip<'de, $ty> for Primitive {
            #[inline(always)]
            fn round_trip<I: Input<'de>>(
                value: &$ty,
                keys: &Keys,
                _: &mut Reader<'de, I>,
            ) -> Result<$ty, Fail> {
                Ok(value.quantized(keys.scale))
            }
        }
    )*};
}

floats! {
    f32: u32, F32;
    f64: u64, F64;
}
