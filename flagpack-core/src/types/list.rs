//! Lists: a length, then each element. Reading one is in [`collect`](super::collect).

use core::marker::PhantomData;

use super::until::{Lookout, terminator};
use super::{Primitive, bytes};
use crate::codec::level::shape_by;
use crate::codec::{
    CoderOf, Compare, Decode, Describe, Encode, NotAnArray, Read, RoundTrip, Write,
};
use crate::error::Cause;
use crate::format::{Format, Keys, Len};
use crate::io::{Cursor, Fail, Input, Output, Reader, Sink, Writer, length, padding};
use crate::schema::{KeyTargets, KeyedShape, Shape, Size, Token};

/// An iterator over the elements of a list.
pub trait Elements<'a, T: 'a>: ExactSizeIterator<Item = &'a T> + Clone {}

impl<'a, T: 'a, I: ExactSizeIterator<Item = &'a T> + Clone> Elements<'a, T> for I {}

/// Implements [`List`] for a type that dereferences to a slice.
macro_rules! slice_list {
    ([$($params:tt)*] $ty:ty, $item:ty, $heap_bytes:expr) => {
        impl<$($params)*> $crate::types::list::List for $ty {
            type Item = $item;

            #[inline(always)]
            fn items(&self) -> impl $crate::types::list::Elements<'_, $item> {
                self.iter()
            }

            #[inline(always)]
            fn as_slice(&self) -> Option<&[$item]> {
                Some(self)
            }

            fn heap_bytes(&self) -> usize {
                let heap_bytes: fn(&Self) -> usize = $heap_bytes;
                heap_bytes(self)
            }
        }
    };
}

#[cfg(any(feature = "alloc", feature = "arrayvec", feature = "heapless"))]
pub(super) use slice_list;

/// A type that is written as a list.
pub trait List {
    /// The type of its elements.
    type Item;

    /// Its elements.
    fn items(&self) -> impl Elements<'_, Self::Item>;

    /// The same as a slice, if they are side by side.
    fn as_slice(&self) -> Option<&[Self::Item]>;

    /// The heap memory that it owns, without what its elements own.
    fn heap_bytes(&self) -> usize;
}

/// The coder of a [`List`] whose elements have the coder `W`.
pub struct ListOf<W>(PhantomData<W>);

impl<W> NotAnArray for ListOf<W> {}

impl<L: List, W: Describe<L::Item>> Describe<L> for ListOf<W> {
    const SHAPE: &'static Shape = &Shape::List(shape_by::<L::Item, W>);
    const KEY_TARGETS: KeyTargets = W::KEY_TARGETS.listed();
    const UNSTATED_ORDER: bool = W::UNSTATED_ORDER;

    #[inline]
    fn reflect<V: FnMut(Token<'_>)>(list: &L, visit: &mut V) {
        visit(Token::Heap(list.heap_bytes()));
        visit(Token::Len(list.items().len()));
        for item in list.items() {
            visit(Token::More(true));
            W::reflect(item, visit);
        }
        visit(Token::More(false));
    }
}

impl<L: List, W: Compare<L::Item>> Compare<L> for ListOf<W> {
    #[inline]
    fn same(a: &L, b: &L, keys: &Keys) -> bool {
        same_elements::<L::Item, W>(a.items(), b.items(), keys)
    }
}

impl<L: List, W: Write<L::Item>> Write<L> for ListOf<W> {
    #[inline(always)]
    fn write<F: Format, O: Output>(
        list: &L,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        match list.as_slice() {
            Some(items) => W::write_list(items, format, writer),
            None => write_elements::<L::Item, W, F, O>(list.items(), format, writer),
        }
    }
}

#[inline(always)]
pub(crate) fn same_elements<'a, T: 'a, W: Compare<T> + ?Sized>(
    a: impl Elements<'a, T>,
    b: impl Elements<'a, T>,
    keys: &Keys,
) -> bool {
    a.len() == b.len()
        && a.zip(b).all(
            #[inline(always)]
            |(a, b)| W::same(a, b, keys),
        )
}

/// The bytes that one element of a list in the format `F` can take.
pub(crate) const fn element_size<T, W: Describe<T>, F: Format>() -> Size {
    KeyedShape { shape: W::SHAPE, keys: F::KEYS.elements() }.size()
}

/// Whether a condition may leave the elements of a list in the format `F` with no bytes.
pub(crate) const fn allows_empty<T, W: Describe<T>, F: Format>() -> bool {
    element_size::<T, W, F>().may_vanish()
        && matches!(F::KEYS.list_len(), Len::Prefix(_) | Len::Count)
}

/// Writes the length, and each element with `write`.
///
/// An element that takes no bytes is an error, since a few bytes of input could then claim any
/// number of them. That is checked only if `may_be_empty`.
#[inline(always)]
pub(super) fn write_counted<T, F: Format, O: Output>(
    items: impl ExactSizeIterator<Item = T>,
    format: F,
    may_be_empty: bool,
    writer: &mut Writer<O>,
    mut write: impl FnMut(T, &mut Writer<O>) -> Result<(), Fail>,
) -> Result<(), Fail> {
    length::write(format, items.len(), writer)?;
    writer.with_parts(
        #[inline(always)]
        |writer| {
            for (i, item) in items.enumerate() {
                writer.start_element(i);
                let start = writer.offset();
                write(item, writer)?;
                if may_be_empty && writer.offset() == start {
                    return Err(writer.fail(Cause::EmptyElement));
                }
            }
            Ok(())
        },
    )?;
    if const { matches!(F::KEYS.len, Some(Len::Rest)) } {
        writer.end();
    }
    Ok(())
}

/// [`write_counted`], and any terminator.
#[inline(always)]
pub(crate) fn write_each<'a, T: 'a, W: Write<T>, F: Format, O: Output>(
    items: impl Elements<'a, T>,
    format: F,
    may_be_empty: bool,
    writer: &mut Writer<O>,
    mut write: impl FnMut(&'a T, &mut Writer<O>) -> Result<(), Fail>,
) -> Result<(), Fail> {
    let may_be_empty = may_be_empty && const { !allows_empty::<T, W, F>() };
    if const { matches!(F::KEYS.len, Some(Len::Until(_))) } {
        let mut lookout = Lookout::<F>::NEW;
        write_counted(
            items,
            format,
            may_be_empty,
            writer,
            #[inline(always)]
            |item, writer| {
                lookout.next::<T, W, O>(item, writer)?;
                write(item, writer)
            },
        )?;
        lookout.end(writer)?;
        return writer.put(terminator::<F>());
    }
    if const { !matches!(F::KEYS.len, Some(Len::Nul | Len::Padded(_))) } {
        return write_counted(items, format, may_be_empty, writer, write);
    }
    let len = items.len();
    length::check(format, len, writer)?;
    if let Some(index) = items.clone().position(W::is_terminator) {
        return Err(writer.fail(Cause::InnerNul(index)));
    }
    write_counted(items, format, may_be_empty, writer, write)?;
    match const { F::KEYS.len } {
        Some(Len::Padded(width)) => padding::write_zeros(width - len, writer),
        // Zero is all zero bytes at any fixed width, and one zero byte at any other.
        _ => padding::write_zeros(const { element_size::<T, W, F>().min }, writer),
    }
}

/// Writes a list whose elements are in their plain form.
#[inline]
pub(crate) fn write_elements<'a, T: 'a, W: Write<T>, F: Format, O: Output>(
    items: impl Elements<'a, T>,
    format: F,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    write_each::<T, W, F, O>(
        items,
        format,
        const { element_size::<T, W, F>().min == 0 },
        writer,
        #[inline(always)]
        |item, writer| {
            if const { O::TRACED } {
                W::write(item, F::Elements::NEW, writer)
            } else {
                W::write_inline(item, F::Elements::NEW, writer)
            }
        },
    )
}

slice_list!([T] & [T], T, |_| 0);

impl<T: Encode> Encode for &[T] {
    encode_with!(ListOf<CoderOf<T>>);
}

impl<'de: 'a, 'a> Decode<'de> for &'a [u8] {
    decode_with_coder!('de);
}

impl<'de: 'a, 'a> Read<'de, &'a [u8]> for ListOf<Primitive> {
    #[inline]
    fn read<F: Format, I: Input<'de>>(
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<&'a [u8], Fail> {
        const {
            assert!(F::KEYS.repr.is_none(), "borrowed bytes cannot take `as`; use a `Vec<u8>`");
        }
        bytes::lend(format, reader).inspect(|bytes| reader.explain_value(Token::Bytes(bytes)))
    }
}

impl<'de, 'a> RoundTrip<'de, &'a [u8]> for ListOf<Primitive> {
    #[inline]
    fn round_trip<I: Input<'de>>(
        bytes: &&'a [u8],
        _: &Keys,
        _: &mut Reader<'de, I>,
    ) -> Result<&'a [u8], Fail> {
        Ok(bytes)
    }
}
