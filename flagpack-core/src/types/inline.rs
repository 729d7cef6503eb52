//! The strings and lists of `arrayvec` and `heapless`. Their capacity is their `max`.

use core::borrow::Borrow;
use core::marker::PhantomData;
use core::str::Utf8Error;

use super::collect::{Collect, OwnedList};
use super::convert::{Conversion, Converted};
use super::list::{List, ListOf, slice_list};
use super::text::{OwnedText, Text, Utf8};
use crate::codec::{Coder, CoderOf, Describe, shape_of};
use crate::error::Cause;
use crate::format::{Capacity, Little};
use crate::schema::Shape;

/// A coder of strings or lists, which knows the shape of their elements.
pub trait ElementShape<T> {
    /// That shape.
    const ELEMENT: &'static Shape;
}

impl<T> ElementShape<T> for Utf8 {
    const ELEMENT: &'static Shape = shape_of::<u8>();
}

impl<L: List, W: Describe<L::Item>> ElementShape<L> for ListOf<W> {
    const ELEMENT: &'static Shape = W::SHAPE;
}

/// Converts nothing, and tells the schema that what the coder `W` writes is held inline.
pub struct Inline<W>(PhantomData<W>);

impl<T, W: Coder<T> + ElementShape<T>> Conversion<T> for Inline<W> {
    type Wire = T;
    type Coder = W;
    const INLINE_ELEMENT: Option<&'static Shape> = Some(W::ELEMENT);

    #[inline(always)]
    fn to_wire(value: &T) -> Result<impl Borrow<T>, Cause> {
        Ok(value)
    }

    #[inline(always)]
    fn from_wire(wire: T) -> Result<T, Cause> {
        Ok(wire)
    }
}

type Capped<W, const N: usize> = Converted<Inline<W>, Capacity<Little, N>>;

macro_rules! inline_types {
    ([$($params:tt)*] $list:ty, $push:ident, $text:ty, $bytes:ty, $from_utf8:expr) => {
        impl<T, $($params)*> Collect<T> for $list {
            #[inline(always)]
            fn add(&mut self, item: T) {
                assert!(self.$push(item).is_ok(), "the length was checked against the capacity");
            }
        }

        impl<T, $($params)*> OwnedList for $list {
            type Builder = Self;
        }

        slice_list!([T, $($params)*] $list, T, |_| 0);
        wire_form!([T] [$($params)*] $list => Capped<ListOf<CoderOf<T>>, N>);
        container!([T, $($params)*] $list, T => Capped<ListOf<W>, N>);

        impl<$($params)*> Text for $text {
            fn heap_bytes(&self) -> usize {
                0
            }
        }

        impl<$($params)*> OwnedText for $text {
            type Bytes = $bytes;

            #[inline]
            fn from_utf8(bytes: $bytes) -> Result<Self, Utf8Error> {
                $from_utf8(bytes)
            }
        }

        wire_form!([] [$($params)*] $text => Capped<Utf8, N>);
    };
}

#[cfg(feature = "arrayvec")]
fn array_string<const N: usize>(
    bytes: arrayvec::ArrayVec<u8, N>,
) -> Result<arrayvec::ArrayString<N>, Utf8Error> {
    let mut text = arrayvec::ArrayString::new();
    text.push_str(core::str::from_utf8(&bytes)?);
    Ok(text)
}

#[cfg(feature = "arrayvec")]
inline_types!(
    [const N: usize] arrayvec::ArrayVec<T, N>, try_push,
    arrayvec::ArrayString<N>, arrayvec::ArrayVec<u8, N>, array_string
);

#[cfg(feature = "heapless")]
inline_types!(
    [L: heapless::LenType, const N: usize] heapless::Vec<T, N, L>, push,
    heapless::String<N, L>, heapless::Vec<u8, N, L>, heapless::String::from_utf8
);
