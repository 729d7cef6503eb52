//! Vectors and quaternions: each component in turn, `x` first.

use super::Primitive;
use super::placeholder::Repeat;
use crate::codec::{Compare, Describe, Leaves, Read, RoundTrip, Write};
use crate::error::Name;
use crate::format::{Format, Keys};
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

impl<T: Vector<N>, const N: usize> Leaves<T> for Components<N>
where
    Primitive: Describe<T::Component> + Compare<T::Component>,
{
    type Leaf = T;
    type LeafCoder = Self;
    type Element = T::Component;
    type ElementCoder = Primitive;

    #[inline(always)]
    fn any_leaf(vector: &T, test: impl Fn(&T) -> bool + Copy) -> bool {
        test(vector)
    }

    #[inline(always)]
    fn repeat_leaf(leaf: impl Fn() -> T + Copy) -> T {
        leaf()
    }
}

pub(crate) const AXES: [Name; 4] = [&"x", &"y", &"z", &"w"];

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
    fn same(a: &T, b: &T, keys: &Keys) -> bool {
        Primitive::same_arrays(&a.components(), &b.components(), keys)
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
        keys: &Keys,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        let mut components = vector.components();
        for component in &mut components {
            *component = Primitive::round_trip(component, keys, reader)?;
        }
        Ok(T::from_components(components))
    }
}
