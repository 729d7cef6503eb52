//! The key `mask`: an array or a list as words with a bit for each element, and then the elements
//! that are present. Each element goes through the slot [`Bit`].

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::presence::Presence;
use super::{Bit, FieldContext, Group, ReadSlot, Rule, Slot};
use crate::codec::{Coder, Compare, Decoder, Describe, Leaf, NotAnArray, Read, RoundTrip, Write};
use crate::error::Cause;
use crate::format::{Format, Keys};
#[cfg(feature = "alloc")]
use crate::io::Source;
use crate::io::{Cursor, Event, Fail, Input, Output, Reader, Writer, int, length};
#[cfg(feature = "tokio")]
use crate::io::{Scanner, scan};
use crate::schema::{self, KeyTargets, Shape, Token};
use crate::types::array::{self, ArrayOf};
#[cfg(feature = "alloc")]
use crate::types::collect::{Collect, OwnedList, with_room};
use crate::types::list::Elements;
#[cfg(feature = "alloc")]
use crate::types::list::ListOf;

/// Lets the coder of a `C` choose what `mask` does, since the derive cannot see what `C` is.
#[diagnostic::on_unimplemented(
    message = "`{C}` cannot have a `mask`",
    label = "`mask` is for a field that is an array, a `Vec`, a map or a set"
)]
pub trait Maskable<C> {
    /// What the keys of `#[flag]` apply to: an element, or the whole of a map.
    type Unit;
    /// The coder of a `Unit`.
    type UnitCoder;
    /// The coder under the mask. The parameters are those of [`WithMask`].
    type Masked<const BYTES: u8, E, R, const N: usize>;
}

impl<T, W, const LEN: usize> Maskable<[T; LEN]> for ArrayOf<W> {
    type Unit = T;
    type UnitCoder = W;
    type Masked<const BYTES: u8, E, R, const N: usize> = WithMask<Self, BYTES, E, R, N>;
}

#[cfg(feature = "alloc")]
impl<L: OwnedList, W> Maskable<L> for ListOf<W> {
    type Unit = L::Item;
    type UnitCoder = W;
    type Masked<const BYTES: u8, E, R, const N: usize> = WithMask<Self, BYTES, E, R, N>;
}

/// The coder of an array or a list `C`, as [`WithMask`] needs it.
pub trait Masks<C>: Describe<C> {
    /// The type of an element.
    type Item;
    /// The coder of an element.
    type ItemCoder: Coder<Self::Item>;
    /// Holds a `bool` for each element.
    type Bits: AsRef<[bool]> + AsMut<[bool]>;
    /// The length, if the type fixes it.
    const LEN: Option<usize>;

    /// The elements.
    fn items<'a>(container: &'a C) -> impl Elements<'a, Self::Item>
    where
        Self::Item: 'a;

    /// One with nothing present in it.
    fn blank(absent: impl Fn() -> Self::Item) -> C;

    /// Pays for `len` elements, and makes room for their bits.
    fn claim<'de, I: Input<'de>>(len: u64, reader: &mut Reader<'de, I>)
    -> Result<Self::Bits, Fail>;

    /// Builds one of `len` elements that are paid for, each from `read`.
    fn build<'de, I: Input<'de>>(
        len: usize,
        reader: &mut Reader<'de, I>,
        read: impl FnMut(usize, &mut Reader<'de, I>) -> Result<Self::Item, Fail>,
    ) -> Result<C, Fail>;
}

impl<T, W: Coder<T>, const N: usize> Masks<[T; N]> for ArrayOf<W> {
    type Item = T;
    type ItemCoder = W;
    type Bits = [bool; N];
    const LEN: Option<usize> = Some(N);

    #[inline(always)]
    fn items<'a>(array: &'a [T; N]) -> impl Elements<'a, T>
    where
        Self::Item: 'a,
    {
        array.iter()
    }

    fn blank(absent: impl Fn() -> T) -> [T; N] {
        core::array::from_fn(|_| absent())
    }

    #[inline(always)]
    fn claim<'de, I: Input<'de>>(_: u64, _: &mut Reader<'de, I>) -> Result<[bool; N], Fail> {
        Ok([false; N])
    }

    #[inline]
    fn build<'de, I: Input<'de>>(
        _: usize,
        reader: &mut Reader<'de, I>,
        read: impl FnMut(usize, &mut Reader<'de, I>) -> Result<T, Fail>,
    ) -> Result<[T; N], Fail> {
        array::read_each(|| Err(Fail(())), reader, read)
    }
}

#[cfg(feature = "alloc")]
impl<L: OwnedList, W: Coder<L::Item>> Masks<L> for ListOf<W> {
    type Item = L::Item;
    type ItemCoder = W;
    type Bits = Vec<bool>;
    const LEN: Option<usize> = None;

    #[inline(always)]
    fn items<'a>(list: &'a L) -> impl Elements<'a, L::Item>
    where
        Self::Item: 'a,
    {
        list.items()
    }

    fn blank(_: impl Fn() -> L::Item) -> L {
        L::Builder::default().into()
    }

    fn claim<'de, I: Input<'de>>(len: u64, reader: &mut Reader<'de, I>) -> Result<Vec<bool>, Fail> {
        reader.charge(L::HEADER)?;
        reader
            .charge_u64(len.saturating_mul(<L::Builder as Collect<L::Item>>::MEMORY_EACH as u64))?;
        let mut bits: Vec<bool> = with_room(usize::try_from(len).unwrap_or(usize::MAX), reader)?;
        bits.resize(len as usize, false);
        Ok(bits)
    }

    fn build<'de, I: Input<'de>>(
        len: usize,
        reader: &mut Reader<'de, I>,
        mut read: impl FnMut(usize, &mut Reader<'de, I>) -> Result<L::Item, Fail>,
    ) -> Result<L, Fail> {
        let mut items = L::Builder::default();
        items.reserve_paid(len, reader)?;
        reader.with_parts(|reader| {
            (0..len).try_for_each(|index| {
                reader.start_element(index);
                read(index, reader).map(|item| items.add(item))
            })
        })?;
        Ok(items.into())
    }
}

/// The coder of a container that has the coder `M` when it has no mask. The words have `BYTES`
/// bytes, and rule `N` of `R` says when an element is present in the format `E`.
pub struct WithMask<M, const BYTES: u8, E, R, const N: usize>(PhantomData<(M, E, R)>);

impl<M, const BYTES: u8, E, R, const N: usize> NotAnArray for WithMask<M, BYTES, E, R, N> {}

/// The slot of an element.
pub(crate) type ItemSlot<C, M, E, R, const N: usize> =
    Bit<<M as Masks<C>>::ItemCoder, <E as Format>::Elements, R, N>;

/// What rule `N` must be about.
pub(crate) type ItemLeaf<C, M> = Leaf<<M as Masks<C>>::Item, <M as Masks<C>>::ItemCoder>;

/// Writes any length, and then a bit for each element.
pub(crate) fn write_bits<C, M: Masks<C>, F: Format, O: Output, const BYTES: u8>(
    bits: impl ExactSizeIterator<Item = bool>,
    format: F,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    if M::LEN.is_none() {
        length::write(format, bits.len(), writer)?;
    }
    write_words::<O, BYTES>(bits, const { F::KEYS.big }, writer)
}

/// Writes `bits` in words of `BYTES` bytes, the first in the lowest bit.
pub(crate) fn write_words<O: Output, const BYTES: u8>(
    mut bits: impl ExactSizeIterator<Item = bool>,
    big: bool,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    while bits.len() > 0 {
        let word = bits.by_ref().take(8 * usize::from(BYTES)).enumerate();
        let word = word.fold(0, |word, (i, bit)| word | u64::from(bit) << i);
        int::write_low_bytes(word, BYTES.into(), big, writer)?;
    }
    Ok(())
}

/// Reads what [`write_bits`] wrote.
pub(crate) fn read_bits<'de, C, M: Masks<C>, F: Format, I: Input<'de>, const BYTES: u8>(
    format: F,
    reader: &mut Reader<'de, I>,
) -> Result<M::Bits, Fail> {
    let len = M::LEN.map_or_else(|| length::read(format, reader), |len| Ok(len as u64))?;
    reader.require(len.div_ceil(8 * u64::from(BYTES)).saturating_mul(BYTES.into()))?;
    let mut bits = M::claim(len, reader)?;
    read_words::<I, BYTES>(bits.as_mut(), const { F::KEYS.big }, reader)?;
    Ok(bits)
}

/// Reads what [`write_words`] wrote.
pub(crate) fn read_words<'de, I: Input<'de>, const BYTES: u8>(
    bits: &mut [bool],
    big: bool,
    reader: &mut Reader<'de, I>,
) -> Result<(), Fail> {
    for bits in bits.chunks_mut(8 * usize::from(BYTES)) {
        let word = int::read_low_bytes(BYTES.into(), big, reader)?;
        reader.explain(Event::Mask(word));
        if word >> (bits.len() - 1) > 1 {
            return Err(reader.fail(Cause::MaskPastEnd));
        }
        bits.iter_mut().enumerate().for_each(|(i, bit)| *bit = word >> i & 1 == 1);
    }
    Ok(())
}

/// Runs `write` on each of `items`, with its index in the path of any error.
pub(crate) fn write_items<T, O: Output>(
    items: impl Iterator<Item = T>,
    writer: &mut Writer<O>,
    mut write: impl FnMut(T, &mut Writer<O>) -> Result<(), Fail>,
) -> Result<(), Fail> {
    writer.with_parts(|writer| {
        items.enumerate().try_for_each(|(index, item)| {
            writer.start_element(index);
            write(item, writer)
        })
    })
}

/// Implements a trait for each [`WithMask`].
macro_rules! masked {
    (impl[$($params:tt)*] $trait:path $(where [$($bounds:tt)*])? { $($items:tt)* }) => {
        impl<
            $($params)* C,
            M: Masks<C>,
            const BYTES: u8,
            E: Format,
            R: Rule<ItemLeaf<C, M>, N>,
            const N: usize
        >
            $trait for WithMask<M, BYTES, E, R, N>
        $(where $($bounds)*)?
        { $($items)* }
    };
}

masked!(impl[] Describe<C> {
    const SHAPE: &'static Shape = &Shape::Masked(&schema::Masked {
        shape: M::SHAPE,
        word_bytes: BYTES,
        role: <ItemSlot<C, M, E, R, N> as Slot<M::Item>>::ROLE,
    });
    const KEY_TARGETS: KeyTargets = M::KEY_TARGETS.masked(M::LEN.is_some());
    const UNSTATED_ORDER: bool = M::UNSTATED_ORDER;

    fn reflect<V: FnMut(Token<'_>)>(container: &C, visit: &mut V) {
        M::reflect(container, visit);
    }
});

// With a bit of its own, the field is absent when each of its elements is, or it has none.
masked!(impl[] Rule<C, 0> {
    fn absent() -> C {
        M::blank(<ItemSlot<C, M, E, R, N> as Presence<M::Item>>::absent)
    }
});

masked!(impl[] Compare<C> {
    fn same(a: &C, b: &C, _: &Keys) -> bool {
        let (a, b) = (M::items(a), M::items(b));
        a.len() == b.len()
            && a.zip(b).all(|(a, b)| ItemSlot::<C, M, E, R, N>::same(a, b, Group::NONE))
    }
});

masked!(impl[] Write<C> {
    fn write<F: Format, O: Output>(
        container: &C,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        let bits = M::items(container).map(|item| ItemSlot::<C, M, E, R, N>::bits(item) != 0);
        write_bits::<C, M, F, O, BYTES>(bits, format, writer)?;
        write_items(M::items(container), writer, |item, writer| {
            ItemSlot::<C, M, E, R, N>::write(item, FieldContext::NEW, &mut 0, writer)
        })
    }
});

masked!(impl['de,] Read<'de, C> where [M::ItemCoder: Decoder<'de, M::Item>] {
    fn read<F: Format, I: Input<'de>>(format: F, reader: &mut Reader<'de, I>) -> Result<C, Fail> {
        let bits = read_bits::<C, M, F, I, BYTES>(format, reader)?;
        M::build(bits.as_ref().len(), reader, |index, reader| {
            ItemSlot::<C, M, E, R, N>::read(FieldContext::NEW, bits.as_ref()[index].into(), reader)
        })
    }

    #[cfg(feature = "tokio")]
    fn scan<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        scan::once(reader, &|reader| {
            let bits = read_bits::<C, M, F, _, BYTES>(format, reader)?;
            let present = bits.as_ref().iter().filter(|bit| **bit).count();
            let step = |reader: &mut Scanner<'de, '_>| {
                M::ItemCoder::scan_flagged(E::Elements::NEW, reader).map(|()| true)
            };
            scan::repeat(reader, scan::Step::Item(step), present)
        })
    }
});

masked!(impl['de,] RoundTrip<'de, C> where [M::ItemCoder: Decoder<'de, M::Item>] {
    fn round_trip<I: Input<'de>>(
        container: &C,
        _: &Keys,
        reader: &mut Reader<'de, I>,
    ) -> Result<C, Fail> {
        let mut items = M::items(container);
        M::claim(items.len() as u64, reader)?;
        M::build(items.len(), reader, |_, reader| {
            let item = items.next().expect("there is one for each index");
            ItemSlot::<C, M, E, R, N>::round_trip(item, Group::NONE, reader)
        })
    }
});
