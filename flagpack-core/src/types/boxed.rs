//! `Box` and the other pointers: their contents, charged to the allocation budget.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::rc::Rc;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;
use core::marker::PhantomData;
use core::ops::Deref;

use crate::codec::level::shape_by;
use crate::codec::{
    CoderOf, Compare, Decode, Describe, Encode, NotAnArray, Read, RoundTrip, Write,
};
use crate::format::{Format, Keys};
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Fail, Input, Output, Reader, Source, Writer};
use crate::schema::{KeyTargets, Shape, Token};

/// A pointer that owns one value.
pub trait Pointer: Deref<Target: Sized> {
    /// The heap memory that it owns, without what its value owns.
    const HEAP_BYTES: usize;

    /// One that points to `value`.
    fn new(value: Self::Target) -> Self;
}

/// The coder of a [`Pointer`] whose contents have the coder `W`.
pub struct BoxOf<W>(PhantomData<W>);

impl<W> NotAnArray for BoxOf<W> {}

macro_rules! pointer {
    ([$($params:tt)*] $ty:ty, $heap_bytes:expr, $new:expr) => {
        impl<$($params)*> Pointer for $ty {
            const HEAP_BYTES: usize = $heap_bytes;

            #[inline(always)]
            fn new(value: T) -> Self {
                $new(value)
            }
        }

        container!([$($params)*] $ty, T => BoxOf<W>);
    };
}

/// The two counts in front of a shared value, and the most padding that can follow it.
pub(super) const COUNTS: usize = 3 * size_of::<usize>() - 1;

pointer!([T] Box<T>, size_of::<T>(), Box::new);

impl<T: Encode<C>, C> Encode<C> for Box<T> {
    encode_with!(BoxOf<CoderOf<T, C>>);
}

impl<'de, T: Decode<'de, C>, C> Decode<'de, C> for Box<T> {
    decode_with_coder!('de, C);
}

pointer!([T] Rc<T>, COUNTS + size_of::<T>(), Rc::new);
wire_form!([T] [] Rc<T> => BoxOf<CoderOf<T>>);

#[cfg(target_has_atomic = "ptr")]
pointer!([T] Arc<T>, COUNTS + size_of::<T>(), Arc::new);
#[cfg(target_has_atomic = "ptr")]
wire_form!([T] [] Arc<T> => BoxOf<CoderOf<T>>);

pointer!([T: Clone] Cow<'_, T>, 0, Cow::Owned);
wire_form!([T: Clone] [] Cow<'_, T> => BoxOf<CoderOf<T>>);

/// Boxes what `contents` reads, if the budget allows it.
#[inline]
pub(crate) fn read_boxed<'de, P: Pointer, I: Input<'de>>(
    reader: &mut Reader<'de, I>,
    contents: impl FnOnce(&mut Reader<'de, I>) -> Result<P::Target, Fail>,
) -> Result<P, Fail> {
    reader.charge(P::HEAP_BYTES)?;
    contents(reader).map(P::new)
}

impl<T, P: Pointer<Target = T>, W: Describe<T>> Describe<P> for BoxOf<W> {
    const SHAPE: &'static Shape = &Shape::Boxed(shape_by::<T, W>);
    const KEY_TARGETS: KeyTargets = W::KEY_TARGETS.wrapped();
    const UNSTATED_ORDER: bool = W::UNSTATED_ORDER;

    fn reflect<V: FnMut(Token<'_>)>(boxed: &P, visit: &mut V) {
        visit(Token::Heap(P::HEAP_BYTES));
        W::reflect(boxed, visit);
    }
}

impl<T, P: Pointer<Target = T>, W: Compare<T>> Compare<P> for BoxOf<W> {
    #[inline]
    fn same(a: &P, b: &P, keys: &Keys) -> bool {
        W::same(a, b, keys)
    }
}

impl<T, P: Pointer<Target = T>, W: Write<T>> Write<P> for BoxOf<W> {
    #[inline]
    fn write<F: Format, O: Output>(
        boxed: &P,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        W::write(boxed, format, writer)
    }
}

impl<'de, T, P: Pointer<Target = T>, W: Read<'de, T>> Read<'de, P> for BoxOf<W> {
    #[inline]
    fn read<F: Format, I: Input<'de>>(format: F, reader: &mut Reader<'de, I>) -> Result<P, Fail> {
        read_boxed(reader, |reader| W::read(format, reader))
    }

    #[cfg(feature = "tokio")]
    fn scan<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        reader.charge(P::HEAP_BYTES)?;
        W::scan(format, reader)
    }
}

impl<'de, T, P: Pointer<Target = T>, W: RoundTrip<'de, T>> RoundTrip<'de, P> for BoxOf<W> {
    fn round_trip<I: Input<'de>>(
        boxed: &P,
        keys: &Keys,
        reader: &mut Reader<'de, I>,
    ) -> Result<P, Fail> {
        read_boxed(reader, |reader| W::round_trip(boxed, keys, reader))
    }
}
