//! The vectors and quaternions of `glam`: each component in turn, `x` first.

use super::Primitive;
use super::placeholder::Repeat;
use crate::codec::{Compare, Describe, NotAnArray, Read, RoundTrip, Write};
use crate::error::Name;
use crate::format::{Format, Scale};
use crate::io::{Cursor, Fail, Input, Output, Reader, Writer};
use crate::schema::{KeyTargets, Shape, Token, Tuple};

/// A vector of `N` numbers.
pub trait Vector<const N: usize>: Copy {
    /// The type of each number.
    type Component: Copy + Default;

    /// The type's name.
    const NAME: &'static str;

    /// Its components.
    fn components(&self) -> [Self::Component; N];

    /// The vector that has `components`.
    fn from_components(components: [Self::Component; N]) -> Self;
}

/// The coder of a [`Vector`].
pub enum Components<const N: usize> {}

impl<const N: usize> NotAnArray for Components<N> {}

const AXES: [Name; 4] = [&"x", &"y", &"z", &"w"];

impl<T: Vector<N>, const N: usize> Describe<T> for Components<N>
where
    Primitive: Describe<T::Component>,
{
    const SHAPE: &'static Shape = &Shape::Tuple(Tuple {
        name: Some(T::NAME),
        members: const {
            let shape = Primitive::SHAPE;
            &[(*AXES[0], shape), (*AXES[1], shape), (*AXES[2], shape), (*AXES[3], shape)]
        }
        .split_at(N)
        .0,
    });
    const KEY_TARGETS: KeyTargets = Primitive::KEY_TARGETS.wrapped();

    #[inline]
    fn reflect<V: FnMut(Token<'_>)>(vector: &T, visit: &mut V) {
        vector.components().iter().for_each(|component| Primitive::reflect(component, visit));
    }
}

impl<T: Vector<N>, const N: usize> Compare<T> for Components<N>
where
    Primitive: Compare<T::Component>,
{
    #[inline(always)]
    fn same(a: &T, b: &T, scale: Option<Scale>) -> bool {
        Primitive::same_arrays(&a.components(), &b.components(), scale)
    }
}

impl<T: Vector<N>, const N: usize> Write<T> for Components<N>
where
    Primitive: Write<T::Component>,
{
    #[inline(always)]
    fn write<F: Format, O: Output>(
        vector: &T,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        writer.with_parts(
            #[inline(always)]
            |writer| {
                for (component, axis) in vector.components().iter().zip(AXES) {
                    writer.start_field(axis);
                    Primitive::write(component, format, writer)?;
                }
                Ok(())
            },
        )
    }
}

impl<'de, T: Vector<N>, const N: usize> Read<'de, T> for Components<N>
where
    Primitive: Read<'de, T::Component>,
{
    #[inline(always)]
    fn read<F: Format, I: Input<'de>>(format: F, reader: &mut Reader<'de, I>) -> Result<T, Fail> {
        reader.with_parts(
            #[inline(always)]
            |reader| {
                let mut components = [T::Component::default(); N];
                for (component, axis) in components.iter_mut().zip(AXES) {
                    reader.start_field(axis);
                    *component = Primitive::read(format, reader)?;
                }
                Ok(T::from_components(components))
            },
        )
    }

    #[inline(always)]
    fn placeholder<R: Repeat<T>>() -> Result<R::Output, Fail> {
        R::repeat(T::from_components([T::Component::default(); N]))
    }
}

impl<'de, T: Vector<N>, const N: usize> RoundTrip<'de, T> for Components<N>
where
    Primitive: RoundTrip<'de, T::Component>,
{
    #[inline(always)]
    fn round_trip<I: Input<'de>>(
        vector: &T,
        scale: Option<Scale>,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        let mut components = vector.components();
        for component in &mut components {
            *component = Primitive::round_trip(component, scale, reader)?;
        }
        Ok(T::from_components(components))
    }
}

/// Implements these types of the crate `$glam`, by their numbers of components.
macro_rules! vectors {
    ($glam:ident, $($len:literal: [$($name:ident: $component:ty),*];)*) => {$($(
        impl Vector<$len> for ::$glam::$name {
            type Component = $component;
            const NAME: &'static str = stringify!($name);

            #[inline(always)]
            fn components(&self) -> [$component; $len] {
                self.to_array()
            }

            #[inline(always)]
            fn from_components(components: [$component; $len]) -> Self {
                Self::from_array(components)
            }
        }

        wire_form!(::$glam::$name => Components<$len>);
    )*)*};
}

/// Implements one version. In 0.27 there are no vectors of bytes.
macro_rules! version {
    ($glam:ident) => {
        version!($glam without bytes);
        vectors! {
            $glam,
            2: [I8Vec2: i8, U8Vec2: u8];
            3: [I8Vec3: i8, U8Vec3: u8];
            4: [I8Vec4: i8, U8Vec4: u8];
        }
    };
    ($glam:ident without bytes) => {
        vectors! {
            $glam,
            2: [Vec2: f32, DVec2: f64, I16Vec2: i16, U16Vec2: u16, IVec2: i32, UVec2: u32, I64Vec2: i64, U64Vec2: u64];
            3: [
                Vec3: f32, Vec3A: f32, DVec3: f64, I16Vec3: i16, U16Vec3: u16, IVec3: i32, UVec3: u32,
                I64Vec3: i64, U64Vec3: u64
            ];
            4: [
                Vec4: f32, DVec4: f64, I16Vec4: i16, U16Vec4: u16, IVec4: i32, UVec4: u32,
                I64Vec4: i64, U64Vec4: u64, Quat: f32, DQuat: f64
            ];
        }
    };
}

#[cfg(feature = "glam")]
version!(glam);
#[cfg(feature = "glam033")]
version!(glam033);
#[cfg(feature = "glam032")]
version!(glam032);
#[cfg(feature = "glam027")]
version!(glam027 without bytes);
