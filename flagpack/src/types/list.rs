//! Lists: a length, then each element. Reading one into a `Vec` is in [`vec`](super::vec).

use core::marker::PhantomData;

use super::{Primitive, bytes};
use crate::codec::level::shape_by;
use crate::codec::{
    CoderOf, Compare, Decode, Describe, Encode, NotAnArray, Read, RoundTrip, Write,
};
use crate::error::Cause;
use crate::format::{Format, Len, Scale};
use crate::io::{Cursor, Fail, Input, Output, Reader, Sink, Writer, length};
use crate::schema::{KeyTargets, KeyedShape, Shape, Size, Token};

/// A type that is written as a list.
pub trait List {
    /// The type of its elements.
    type Item;

    /// Its elements.
    fn items(&self) -> &[Self::Item];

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
        list.items().iter().for_each(|item| W::reflect(item, visit));
    }
}

impl<L: List, W: Compare<L::Item>> Compare<L> for ListOf<W> {
    #[inline]
    fn same(a: &L, b: &L, scale: Option<Scale>) -> bool {
        same_elements::<L::Item, W>(a.items(), b.items(), scale)
    }
}

impl<L: List, W: Write<L::Item>> Write<L> for ListOf<W> {
    #[inline(always)]
    fn write<F: Format, O: Output>(
        list: &L,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        W::write_list(list.items(), format, writer)
    }
}

#[inline(always)]
pub(crate) fn same_elements<T, W: Compare<T> + ?Sized>(
    a: &[T],
    b: &[T],
    scale: Option<Scale>,
) -> bool {
    a.len() == b.len()
        && a.iter().zip(b).all(
            #[inline(always)]
            |(a, b)| W::same(a, b, scale),
        )
}

/// The bytes that one element of a list in the format `F` can take.
pub(crate) const fn element_size<T, W: Describe<T>, F: Format>() -> Size {
    KeyedShape { shape: W::SHAPE, keys: F::KEYS.elements() }.size()
}

/// Writes the length, each element with `write`, and any terminator.
///
/// An element that takes no bytes is an error, since a few bytes of input could then claim any
/// number of them. That is checked only if `may_be_empty`.
#[inline(always)]
pub(crate) fn write_each<T, W: Write<T>, F: Format, O: Output>(
    items: &[T],
    format: F,
    may_be_empty: bool,
    writer: &mut Writer<O>,
    mut write: impl FnMut(usize, &T, &mut Writer<O>) -> Result<(), Fail>,
) -> Result<(), Fail> {
    length::write(format, items.len(), writer)?;
    if const { matches!(F::KEYS.len, Some(Len::Nul)) } {
        if let Some(index) = items.iter().position(W::is_terminator) {
            return Err(writer.fail(Cause::InnerNul(index)));
        }
    }
    writer.with_parts(
        #[inline(always)]
        |writer| {
            for (i, item) in items.iter().enumerate() {
                writer.start_element(i);
                let start = writer.offset();
                write(i, item, writer)?;
                if may_be_empty && writer.offset() == start {
                    return Err(writer.fail(Cause::EmptyElement));
                }
            }
            Ok(())
        },
    )?;
    match const { F::KEYS.list_len() } {
        // Zero is all zero bytes at any fixed width, and one zero byte as a varint.
        Len::Nul => writer.put(&[0; 16][..const { element_size::<T, W, F>().min }])?,
        Len::Rest => writer.end(),
        Len::Prefix(_) | Len::Count => {}
    }
    Ok(())
}

/// Writes a list whose elements are in their plain form.
#[inline]
pub(crate) fn write_elements<T, W: Write<T>, F: Format, O: Output>(
    items: &[T],
    format: F,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    write_each::<T, W, F, O>(
        items,
        format,
        const { element_size::<T, W, F>().min == 0 },
        writer,
        #[inline(always)]
        |_, item, writer| {
            if const { O::TRACED } {
                W::write(item, F::Elements::NEW, writer)
            } else {
                W::write_inline(item, F::Elements::NEW, writer)
            }
        },
    )
}

impl<T> List for &[T] {
    type Item = T;

    #[inline(always)]
    fn items(&self) -> &[T] {
        self
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}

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
        const { assert!(F::KEYS.repr.is_none(), "borrowed bytes cannot take `as`; use a `Vec<u8>`") };
        bytes::lend(format, reader).inspect(|bytes| reader.explain_value(Token::Bytes(bytes)))
    }
}

impl<'de, 'a> RoundTrip<'de, &'a [u8]> for ListOf<Primitive> {
    #[inline]
    fn round_trip<I: Input<'de>>(
        bytes: &&'a [u8],
        _: Option<Scale>,
        _: &mut Reader<'de, I>,
    ) -> Result<&'a [u8], Fail> {
        Ok(bytes)
    }
}
