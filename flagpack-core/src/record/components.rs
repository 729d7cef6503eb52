//! The slot of a vector with a bit for each component, which goes as an array does.

use core::marker::PhantomData;

use super::{Each, FieldContext, Group, ReadSlot, Slot, Spread};
use crate::codec::Describe;
use crate::io::{Fail, Input, Output, Reader, Writer};
use crate::schema::Role;
use crate::types::vector::{Components, Vector};

/// Each of the `N` components goes through the slot `M`.
pub struct EachComponent<M, const N: usize>(PhantomData<M>);

impl<T: Vector<N>, ElementSlot, WordSlot, const N: usize> Spread<T, ElementSlot, WordSlot>
    for Components<N>
{
    type Slot = EachComponent<ElementSlot, N>;
}

impl<T: Vector<N>, M: Slot<T::Component>, const N: usize> Slot<T> for EachComponent<M, N>
where
    Components<N>: Describe<T>,
{
    type Format = M::Format;
    type Coder = Components<N>;
    const ROLE: Role = M::ROLE;
    const EACH: bool = true;

    #[inline(always)]
    fn bits(vector: &T) -> u128 {
        Each::<M>::bits(&vector.components())
    }

    #[inline(always)]
    fn same(base: &T, new: &T, group: Group) -> bool {
        Each::<M>::same(&base.components(), &new.components(), group)
    }

    #[inline(always)]
    fn write<O: Output>(
        vector: &T,
        field: FieldContext<M::Format>,
        word: &mut u128,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        Each::<M>::write(&vector.components(), field, word, writer)
    }
}

impl<'de, T: Vector<N>, M: ReadSlot<'de, T::Component>, const N: usize> ReadSlot<'de, T>
    for EachComponent<M, N>
where
    Components<N>: Describe<T>,
{
    #[inline(always)]
    fn read<I: Input<'de>>(
        field: FieldContext<M::Format>,
        word: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        <Each<M> as ReadSlot<[T::Component; N]>>::read(field, word, reader).map(T::from_components)
    }

    #[inline(always)]
    fn round_trip<I: Input<'de>>(
        vector: &T,
        group: Group,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        Each::<M>::round_trip(&vector.components(), group, reader).map(T::from_components)
    }
}
