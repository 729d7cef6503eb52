//! `Box`: its contents, charged to the allocation budget.

use alloc::boxed::Box;
use core::marker::PhantomData;

use crate::codec::level::shape_by;
use crate::codec::{
    CoderOf, Compare, Decode, Describe, Encode, NotAnArray, Read, RoundTrip, Write,
};
use crate::format::{Format, Scale};
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Fail, Input, Output, Reader, Source, Writer};
use crate::schema::{KeyTargets, Shape, Token};

/// The coder of a `Box` whose contents have the coder `W`.
pub struct BoxOf<W>(PhantomData<W>);

impl<W> NotAnArray for BoxOf<W> {}

impl<T: Encode<C>, C> Encode<C> for Box<T> {
    encode_with!(BoxOf<CoderOf<T, C>>);
}

impl<'de, T: Decode<'de, C>, C> Decode<'de, C> for Box<T> {
    decode_with_coder!('de, C);
}

/// Boxes what `contents` reads, if the budget allows it.
#[inline]
pub(crate) fn read_boxed<'de, T, I: Input<'de>>(
    reader: &mut Reader<'de, I>,
    contents: impl FnOnce(&mut Reader<'de, I>) -> Result<T, Fail>,
) -> Result<Box<T>, Fail> {
    reader.charge(size_of::<T>())?;
    contents(reader).map(Box::new)
}

impl<T, W: Describe<T>> Describe<Box<T>> for BoxOf<W> {
    const SHAPE: &'static Shape = &Shape::Boxed(shape_by::<T, W>);
    const KEY_TARGETS: KeyTargets = W::KEY_TARGETS.wrapped();
    const UNSTATED_ORDER: bool = W::UNSTATED_ORDER;

    fn reflect<V: FnMut(Token<'_>)>(boxed: &Box<T>, visit: &mut V) {
        visit(Token::Heap(size_of::<T>()));
        W::reflect(boxed, visit);
    }
}

impl<T, W: Compare<T>> Compare<Box<T>> for BoxOf<W> {
    #[inline]
    fn same(a: &Box<T>, b: &Box<T>, scale: Option<Scale>) -> bool {
        W::same(a, b, scale)
    }
}

impl<T, W: Write<T>> Write<Box<T>> for BoxOf<W> {
    #[inline]
    fn write<F: Format, O: Output>(
        boxed: &Box<T>,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        W::write(boxed, format, writer)
    }
}

impl<'de, T, W: Read<'de, T>> Read<'de, Box<T>> for BoxOf<W> {
    #[inline]
    fn read<F: Format, I: Input<'de>>(
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<Box<T>, Fail> {
        read_boxed(reader, |reader| W::read(format, reader))
    }

    #[cfg(feature = "tokio")]
    fn scan<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        reader.charge(size_of::<T>())?;
        W::scan(format, reader)
    }
}

impl<'de, T, W: RoundTrip<'de, T>> RoundTrip<'de, Box<T>> for BoxOf<W> {
    fn round_trip<I: Input<'de>>(
        boxed: &Box<T>,
        scale: Option<Scale>,
        reader: &mut Reader<'de, I>,
    ) -> Result<Box<T>, Fail> {
        read_boxed(reader, |reader| W::round_trip(boxed, scale, reader))
    }
}
