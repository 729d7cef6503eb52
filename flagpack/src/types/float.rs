//! Floats, by their bits or under `scale`.

use super::int::{self, Integer};
use crate::cause::Cause;
use crate::cursor::Fail;
use crate::format::Format;
use crate::kind::Value;
use crate::schema::{Reach, Scale, Shape, Token};
use crate::sink::Sink;
use crate::source::{Source, refuse, show};
use crate::wire::{Decode, Encode};

/// The scale of `F`, in code that only runs when it has one.
const fn scale_of<F: Format>() -> Scale {
    match F::SPEC.scale {
        Some(scale) => scale,
        None => Scale::new(0, false, false, None),
    }
}

#[inline(always)]
fn write_scaled<F: Format, S: Sink>(value: f64, sink: &mut S) -> Result<(), Fail> {
    let scale = const { scale_of::<F>() };
    match scale.steps(value) {
        None => Err(sink.fail(Cause::NotFinite)),
        Some(steps) if !scale.range.holds(steps) => Err(sink.fail(Cause::ScaledRange(scale.range))),
        Some(steps) if scale.range.signed => int::write::<i64, F, S>(steps as i64, sink),
        Some(steps) => int::write::<u64, F, S>(steps as u64, sink),
    }
}

#[inline(always)]
fn read_steps<'de, F: Format, S: Source<'de>>(source: &mut S) -> Result<i128, Fail> {
    if const { scale_of::<F>().range.signed } {
        Ok(int::read::<i64, F, S>(source)?.value())
    } else {
        Ok(int::read::<u64, F, S>(source)?.value())
    }
}

/// A primitive float.
pub(crate) trait Float: Copy {
    /// The value as a round trip would leave it. One that cannot be written stays as it is.
    fn settle(self, scale: Option<Scale>) -> Self;
}

macro_rules! floats {
    ($($ty:ty: $bits:ty, $token:ident;)*) => {$(
        impl Float for $ty {
            #[inline(always)]
            fn settle(self, scale: Option<Scale>) -> Self {
                let Some(scale) = scale else { return self };
                match scale.steps(self.into()) {
                    Some(steps) if scale.range.holds(steps) => scale.value(steps) as Self,
                    _ => self,
                }
            }
        }

        impl Encode for $ty {
            type Kind = Value;
            const SHAPE: &'static Shape = &Shape::Float(size_of::<$ty>() as u8);
            const REACH: Reach = Reach::$token;

            encode_plainly!();

            #[inline(always)]
            fn write_as<F: Format, S: Sink>(this: &Self, _: F, sink: &mut S) -> Result<(), Fail> {
                if const { F::SPEC.scale.is_some() } {
                    write_scaled::<F, S>((*this).into(), sink)
                } else {
                    this.to_bits().put(const { F::SPEC.big }, sink)
                }
            }

            #[inline(always)]
            fn same_as(this: &Self, other: &Self, scale: Option<Scale>) -> bool {
                this.to_bits() == other.to_bits()
                    || scale.is_some_and(#[inline(always)] |scale| {
                        let steps = scale.steps((*this).into());
                        steps.is_some() && steps == scale.steps((*other).into())
                    })
            }

            #[inline]
            fn reflect_to<V: FnMut(Token<'_>)>(this: &Self, visit: &mut V) {
                visit(Token::$token(*this));
            }
        }

        impl<'de> Decode<'de> for $ty {
            decode_plainly!('de);

            #[inline(always)]
            fn read_as<F: Format, S: Source<'de>>(_: F, source: &mut S) -> Result<Self, Fail> {
                let value = if const { F::SPEC.scale.is_some() } {
                    let (scale, steps) = (const { scale_of::<F>() }, read_steps::<F, S>(source)?);
                    let value = scale.value(steps) as Self;
                    let what = "a number of steps that the float cannot hold exactly";
                    refuse(source, what, || scale.steps(value.into()) != Some(steps))?;
                    value
                } else {
                    Self::from_bits(<$bits>::get(const { F::SPEC.big }, source)?)
                };
                show(source, Token::$token(value));
                Ok(value)
            }

            #[inline(always)]
            fn placeholder() -> Option<Self> {
                Some(0.0)
            }

            #[inline(always)]
            fn carry_over<S: Source<'de>>(this: &Self, scale: Option<Scale>, _: &mut S) -> Result<Self, Fail> {
                Ok(this.settle(scale))
            }
        }
    )*};
}

floats! {
    f32: u32, F32;
    f64: u64, F64;
}
