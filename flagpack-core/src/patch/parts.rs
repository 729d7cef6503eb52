//! Deltas of the fields that have a bit for each part: vectors with `bits`, and `mask`.

use core::marker::PhantomData;

use super::slot::{Patch, ReadPatch};
use super::{DeltaSlot, ReadDeltaSlot};
use crate::codec::{Decoder, Describe};
use crate::format::Format;
use crate::io::{Fail, Input, Output, Reader, Writer};
use crate::record::components::EachComponent;
use crate::record::mask::{ItemLeaf, ItemSlot, read_bits, write_bits, write_items};
use crate::record::{Each, FieldContext, Group, Masks, Rule, WithMask};
use crate::types::vector::{Components, Vector};

impl<T: Vector<N>, M: DeltaSlot<T::Component, P>, P, const N: usize> DeltaSlot<T, P>
    for EachComponent<M, N>
where
    Components<N>: Describe<T>,
{
    #[inline(always)]
    fn delta_bits(base: Option<&T>, new: &T, group: Group) -> u128 {
        Each::<M>::delta_bits(base.map(T::components).as_ref(), &new.components(), group)
    }

    #[inline(always)]
    fn write_delta<O: Output>(
        base: Option<&T>,
        new: &T,
        field: FieldContext<M::Format>,
        word: &mut u128,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        Each::<M>::write_delta(
            base.map(T::components).as_ref(),
            &new.components(),
            field,
            word,
            writer,
        )
    }
}

impl<'de, T: Vector<N>, M: ReadDeltaSlot<'de, T::Component, P>, P, const N: usize>
    ReadDeltaSlot<'de, T, P> for EachComponent<M, N>
where
    Components<N>: Describe<T>,
{
    #[inline(always)]
    fn read_delta<I: Input<'de>>(
        base: Option<&T>,
        field: FieldContext<M::Format>,
        word: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        Each::<M>::read_delta(base.map(T::components).as_ref(), field, word, reader)
            .map(T::from_components)
    }
}

/// Sends the elements of a `mask` that changed, each in the way of the patch `P`. One past the
/// end of the baseline is compared with its default.
pub struct Masking<P>(PhantomData<P>);

impl<C, M, E, R, P, const BYTES: u8, const N: usize> Patch<C, WithMask<M, BYTES, E, R, N>>
    for Masking<P>
where
    M: Masks<C>,
    E: Format,
    R: Rule<ItemLeaf<C, M>, N>,
    P: Patch<M::Item, M::ItemCoder>,
{
    fn write<F: Format, O: Output>(
        base: &C,
        new: &C,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        let pairs = || {
            let mut base = M::items(base);
            M::items(new).map(move |new| (base.next(), new))
        };
        let bits = pairs().map(|(base, new)| {
            <ItemSlot<C, M, E, R, N> as DeltaSlot<_, P>>::delta_bits(base, new, Group::NONE) != 0
        });
        write_bits::<C, M, F, O, BYTES>(bits, format, writer)?;
        write_items(pairs(), writer, |(base, new), writer| {
            <ItemSlot<C, M, E, R, N> as DeltaSlot<_, P>>::write_delta(
                base,
                new,
                FieldContext::NEW,
                &mut 0,
                writer,
            )
        })
    }

    fn has_event(container: &C) -> bool {
        M::items(container)
            .any(|item| <ItemSlot<C, M, E, R, N> as DeltaSlot<_, P>>::has_event(item, Group::NONE))
    }
}

impl<'de, C, M, E, R, P, const BYTES: u8, const N: usize>
    ReadPatch<'de, C, WithMask<M, BYTES, E, R, N>> for Masking<P>
where
    M: Masks<C>,
    M::ItemCoder: Decoder<'de, M::Item>,
    E: Format,
    R: Rule<ItemLeaf<C, M>, N>,
    P: ReadPatch<'de, M::Item, M::ItemCoder>,
{
    fn read<F: Format, I: Input<'de>>(
        base: &C,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<C, Fail> {
        let (bits, mut base) = (read_bits::<C, M, F, I, BYTES>(format, reader)?, M::items(base));
        M::build(bits.as_ref().len(), reader, |index, reader| {
            let word = bits.as_ref()[index].into();
            <ItemSlot<C, M, E, R, N> as ReadDeltaSlot<_, P>>::read_delta(
                base.next(),
                FieldContext::NEW,
                word,
                reader,
            )
        })
    }
}
