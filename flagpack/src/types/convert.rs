//! Types that are written as another type.

use core::marker::PhantomData;

use crate::codec::{
    CoderOf, Compare, Decode, Describe, Encode, NotAnArray, Read, ReadBits, RoundTrip, Write,
    WriteBits,
};
use crate::format::{Format, Scale};
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Fail, Input, Output, Reader, Writer};
use crate::schema::{KeyTargets, Shape, Token};

/// Converts between a `T` and the type that stands for it on the wire.
pub trait Conversion<T> {
    /// The type that is written. A field's keys apply to it, and the schema shows it.
    type Wire: Encode;

    /// The shape of `Wire`, with any names that `T` adds to it.
    const SHAPE: &'static Shape;

    /// What to write for `value`.
    fn to_wire(value: &T) -> Self::Wire;

    /// The value that `wire` stands for.
    fn from_wire(wire: Self::Wire) -> T;
}

/// The coder of a type that is written by way of the `Conversion` `X`.
pub struct Converted<X>(PhantomData<X>);

impl<X> NotAnArray for Converted<X> {}

type WireCoder<T, X> = CoderOf<<X as Conversion<T>>::Wire>;

impl<T, X: Conversion<T>> Describe<T> for Converted<X> {
    const SHAPE: &'static Shape = X::SHAPE;
    const KEY_TARGETS: KeyTargets = WireCoder::<T, X>::KEY_TARGETS;

    fn reflect<V: FnMut(Token<'_>)>(value: &T, visit: &mut V) {
        WireCoder::<T, X>::reflect(&X::to_wire(value), visit);
    }
}

impl<T, X: Conversion<T>> Compare<T> for Converted<X> {
    #[inline]
    fn same(a: &T, b: &T, scale: Option<Scale>) -> bool {
        WireCoder::<T, X>::same(&X::to_wire(a), &X::to_wire(b), scale)
    }

    #[inline]
    fn is_terminator(value: &T) -> bool {
        WireCoder::<T, X>::is_terminator(&X::to_wire(value))
    }
}

impl<T, X: Conversion<T>> Write<T> for Converted<X> {
    #[inline]
    fn write<F: Format, O: Output>(
        value: &T,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        WireCoder::<T, X>::write(&X::to_wire(value), format, writer)
    }
}

impl<'de, T, X: Conversion<T, Wire: Decode<'de>>> Read<'de, T> for Converted<X> {
    #[inline]
    fn read<F: Format, I: Input<'de>>(format: F, reader: &mut Reader<'de, I>) -> Result<T, Fail> {
        WireCoder::<T, X>::read(format, reader).map(X::from_wire)
    }

    #[cfg(feature = "tokio")]
    fn scan<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        WireCoder::<T, X>::scan(format, reader)
    }
}

impl<'de, T, X: Conversion<T, Wire: Decode<'de>>> RoundTrip<'de, T> for Converted<X> {
    #[inline]
    fn round_trip<I: Input<'de>>(
        value: &T,
        scale: Option<Scale>,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        WireCoder::<T, X>::round_trip(&X::to_wire(value), scale, reader).map(X::from_wire)
    }
}

impl<T, X: Conversion<T>> WriteBits<T> for Converted<X>
where
    WireCoder<T, X>: WriteBits<X::Wire>,
{
    #[inline]
    fn to_bits(value: &T) -> u128 {
        WireCoder::<T, X>::to_bits(&X::to_wire(value))
    }

    #[inline]
    fn write_rest<O: Output>(value: &T, writer: &mut Writer<O>) -> Result<(), Fail> {
        WireCoder::<T, X>::write_rest(&X::to_wire(value), writer)
    }
}

impl<'de, T, X: Conversion<T>> ReadBits<'de, T> for Converted<X>
where
    WireCoder<T, X>: ReadBits<'de, X::Wire>,
{
    #[inline]
    fn from_bits<I: Input<'de>>(bits: u128, reader: &mut Reader<'de, I>) -> Result<T, Fail> {
        WireCoder::<T, X>::from_bits(bits, reader).map(X::from_wire)
    }
}
