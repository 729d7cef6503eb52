//! The vectors and quaternions of `glam`: each component in turn, `x` first.

use crate::cursor::{Fail, field, parts};
use crate::format::Format;
use crate::kind::Value;
use crate::schema::{Reach, Scale, Shape, Token, Tuple};
use crate::sink::Sink;
use crate::source::Source;
use crate::wire::{Decode, Encode};

macro_rules! vectors {
    ($([$($name:ident: $part:ty),*] $components:tt;)*) => {$($(
        vectors!(@one $name $part, $components);
    )*)*};
    (@one $name:ident $part:ty, ($($c:ident)*)) => {
        impl Encode for ::glam::$name {
            type Kind = Value;
            const SHAPE: &'static Shape = &Shape::Tuple(Tuple {
                name: Some(stringify!($name)),
                members: &[$((stringify!($c), <$part>::SHAPE)),*],
            });
            const REACH: Reach = <$part>::REACH.wrapped();

            encode_plainly!();

            #[inline(always)]
            fn write_as<F: Format, S: Sink>(this: &Self, format: F, sink: &mut S) -> Result<(), Fail> {
                parts(sink, #[inline(always)] |sink| {
                    $(
                        field(sink, &stringify!($c));
                        <$part>::write_as(&this.$c, format, sink)?;
                    )*
                    Ok(())
                })
            }

            #[inline(always)]
            fn same_as(this: &Self, other: &Self, scale: Option<Scale>) -> bool {
                Encode::<crate::Plain>::same_as(&this.to_array(), &other.to_array(), scale)
            }

            #[inline]
            fn reflect_to<V: FnMut(Token<'_>)>(this: &Self, visit: &mut V) {
                Encode::<crate::Plain>::reflect_to(&this.to_array(), visit);
            }
        }

        impl<'de> Decode<'de> for ::glam::$name {
            decode_plainly!('de);

            #[inline(always)]
            fn read_as<F: Format, S: Source<'de>>(format: F, source: &mut S) -> Result<Self, Fail> {
                parts(source, #[inline(always)] |source| {
                    Ok(Self::from_array([$({
                        field(source, &stringify!($c));
                        <$part>::read_as(format, source)?
                    }),*]))
                })
            }

            #[inline(always)]
            fn placeholder() -> Option<Self> {
                Some(Self::default())
            }

            #[inline(always)]
            fn carry_over<S: Source<'de>>(this: &Self, scale: Option<Scale>, source: &mut S) -> Result<Self, Fail> {
                Decode::<crate::Plain>::carry_over(&this.to_array(), scale, source).map(Self::from_array)
            }
        }
    };
}

vectors! {
    [
        Vec2: f32, DVec2: f64, I8Vec2: i8, U8Vec2: u8, I16Vec2: i16, U16Vec2: u16,
        IVec2: i32, UVec2: u32, I64Vec2: i64, U64Vec2: u64
    ] (x y);
    [
        Vec3: f32, Vec3A: f32, DVec3: f64, I8Vec3: i8, U8Vec3: u8, I16Vec3: i16, U16Vec3: u16,
        IVec3: i32, UVec3: u32, I64Vec3: i64, U64Vec3: u64
    ] (x y z);
    [
        Vec4: f32, DVec4: f64, I8Vec4: i8, U8Vec4: u8, I16Vec4: i16, U16Vec4: u16,
        IVec4: i32, UVec4: u32, I64Vec4: i64, U64Vec4: u64, Quat: f32, DQuat: f64
    ] (x y z w);
}
