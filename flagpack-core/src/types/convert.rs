//! Types that are written as another type.

use core::any::type_name;
use core::borrow::Borrow;
use core::marker::PhantomData;

use crate::codec::{
    Coder, CoderOf, Compare, Describe, Encode, Integral, NotAnArray, Numeric, Read, ReadBits,
    RoundTrip, Testable, Write, WriteBits,
};
use crate::error::Cause;
use crate::format::{Format, Keys, Little, WithDefaults};
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Cursor, Fail, Input, Output, Reader, Writer};
use crate::schema::{Alias, Comparison, KeyTargets, Shape, Token};

/// Converts between a `T` and the type that stands for it on the wire.
pub trait Conversion<T> {
    /// The type that is written. A field's keys apply to it, and the schema shows it.
    type Wire;

    /// The coder of `Wire`.
    type Coder: Coder<Self::Wire>;

    /// See [`Alias::name`].
    const NAME: &'static str = "value";

    /// See [`Alias::inline_element`].
    const INLINE_ELEMENT: Option<&'static Shape> = None;

    /// A shape to use in place of an [`Alias`].
    const SHAPE: Option<&'static Shape> = None;

    /// What to write for `value`.
    fn to_wire(value: &T) -> Result<impl Borrow<Self::Wire>, Cause>;

    /// The value that `wire` stands for.
    fn from_wire(wire: Self::Wire) -> Result<T, Cause>;
}

/// The coder of a type that is written by way of the `Conversion` `X`. The format `D` has the keys
/// that apply unless the field gives others.
pub struct Converted<X, D = Little>(PhantomData<(X, D)>);

impl<X, D> NotAnArray for Converted<X, D> {}

impl<X, D: Format> Converted<X, D> {
    #[inline(always)]
    pub(crate) fn format<F: Format>(format: F) -> WithDefaults<F, D> {
        WithDefaults(format, PhantomData)
    }
}

/// [`Conversion::to_wire`], with a failure recorded.
#[inline(always)]
pub(crate) fn to_wire<'a, T, X: Conversion<T>, C: Cursor>(
    value: &'a T,
    cursor: &mut C,
) -> Result<impl Borrow<X::Wire> + use<'a, T, X, C>, Fail> {
    X::to_wire(value).map_err(|cause| cursor.fail(cause))
}

/// [`Conversion::from_wire`] of what was read, with a failure recorded.
#[inline(always)]
pub(crate) fn from_wire<T, X: Conversion<T>>(
    wire: Result<X::Wire, Fail>,
    cursor: &mut impl Cursor,
) -> Result<T, Fail> {
    X::from_wire(wire?).map_err(|cause| cursor.fail(cause))
}

impl<T, X: Conversion<T>, D: Format> Describe<T> for Converted<X, D> {
    const SHAPE: &'static Shape = match X::SHAPE {
        Some(shape) => shape,
        None => &Shape::Alias(&Alias {
            name: X::NAME,
            shape: X::Coder::SHAPE,
            defaults: D::KEYS,
            inline_element: X::INLINE_ELEMENT,
        }),
    };
    const KEY_TARGETS: KeyTargets = X::Coder::KEY_TARGETS.under(D::KEYS);
    const UNSTATED_ORDER: bool = X::Coder::UNSTATED_ORDER;

    /// A value that does not convert has nothing to describe it.
    #[inline]
    fn reflect<V: FnMut(Token<'_>)>(value: &T, visit: &mut V) {
        if let Ok(wire) = X::to_wire(value) {
            X::Coder::reflect(wire.borrow(), visit);
        }
    }

    #[inline(always)]
    fn cleared() -> Option<T> {
        X::from_wire(X::Coder::cleared()?).ok()
    }
}

impl<T, X: Conversion<T>, D: Format> Compare<T> for Converted<X, D> {
    /// A value that does not convert differs from all others, so it is sent and its error is seen.
    #[inline(always)]
    fn same(a: &T, b: &T, keys: &Keys) -> bool {
        matches!(
            (X::to_wire(a), X::to_wire(b)),
            (Ok(a), Ok(b)) if X::Coder::same(a.borrow(), b.borrow(), &keys.over(D::KEYS))
        )
    }

    #[inline]
    fn is_terminator(value: &T) -> bool {
        X::to_wire(value).is_ok_and(|wire| X::Coder::is_terminator(wire.borrow()))
    }
}

impl<T, X: Conversion<T>, D: Format> Write<T> for Converted<X, D> {
    #[inline(always)]
    fn write<F: Format, O: Output>(
        value: &T,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        X::Coder::write(to_wire::<T, X, _>(value, writer)?.borrow(), Self::format(format), writer)
    }

    #[inline(always)]
    fn write_flagged<F: Format, O: Output>(
        value: &T,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        X::Coder::write_flagged(
            to_wire::<T, X, _>(value, writer)?.borrow(),
            Self::format(format),
            writer,
        )
    }
}

impl<'de, T, X: Conversion<T, Coder: Read<'de, X::Wire>>, D: Format> Read<'de, T>
    for Converted<X, D>
{
    #[inline(always)]
    fn read<F: Format, I: Input<'de>>(format: F, reader: &mut Reader<'de, I>) -> Result<T, Fail> {
        from_wire::<T, X>(X::Coder::read(Self::format(format), reader), reader)
    }

    #[inline(always)]
    fn read_flagged<F: Format, I: Input<'de>>(
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        from_wire::<T, X>(X::Coder::read_flagged(Self::format(format), reader), reader)
    }

    #[cfg(feature = "tokio")]
    fn scan<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        X::Coder::scan(Self::format(format), reader)
    }

    #[cfg(feature = "tokio")]
    fn scan_flagged<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        X::Coder::scan_flagged(Self::format(format), reader)
    }

    #[cfg(feature = "tokio")]
    fn scan_tag<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<i128, Fail> {
        X::Coder::scan_tag(Self::format(format), reader)
    }
}

impl<'de, T, X: Conversion<T, Coder: RoundTrip<'de, X::Wire>>, D: Format> RoundTrip<'de, T>
    for Converted<X, D>
{
    #[inline(always)]
    fn round_trip<I: Input<'de>>(
        value: &T,
        keys: &Keys,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        let wire = to_wire::<T, X, _>(value, reader)?;
        from_wire::<T, X>(X::Coder::round_trip(wire.borrow(), &keys.over(D::KEYS), reader), reader)
    }
}

impl<T, X: Conversion<T, Coder: WriteBits<X::Wire>>, D: Format> WriteBits<T> for Converted<X, D> {
    /// For a value that does not convert, `write_rest` gives the error.
    #[inline(always)]
    fn to_bits<F: Format>(value: &T) -> u128 {
        X::to_wire(value).map_or(0, |wire| X::Coder::to_bits::<WithDefaults<F, D>>(wire.borrow()))
    }

    #[inline(always)]
    fn write_rest<O: Output>(value: &T, writer: &mut Writer<O>) -> Result<(), Fail> {
        let wire = X::to_wire(value).map_err(|cause| writer.fail_in_word(cause))?;
        X::Coder::write_rest(wire.borrow(), writer)
    }
}

impl<'de, T, X: Conversion<T, Coder: ReadBits<'de, X::Wire>>, D: Format> ReadBits<'de, T>
    for Converted<X, D>
{
    #[inline(always)]
    fn from_bits<F: Format, I: Input<'de>>(
        bits: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        X::from_wire(X::Coder::from_bits::<WithDefaults<F, D>, I>(bits, reader)?)
            .map_err(|cause| reader.fail_in_word(cause))
    }

    #[cfg(feature = "tokio")]
    fn scan_rest<F: Format>(bits: u128, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        X::Coder::scan_rest::<WithDefaults<F, D>>(bits, reader)
    }
}

const BAD_LITERAL: &str =
    "a number in `default` or `present_if` does not convert to the field's type";

impl<T, X: Conversion<T, Coder: Numeric<X::Wire>>, D: Format> Numeric<T> for Converted<X, D> {
    const LIMITS: [u128; 2] = X::Coder::LIMITS;
    const IS_FLOAT: bool = X::Coder::IS_FLOAT;

    #[inline(always)]
    fn whole(negative: bool, magnitude: u128) -> T {
        X::from_wire(X::Coder::whole(negative, magnitude)).expect(BAD_LITERAL)
    }

    #[inline(always)]
    fn fraction(single: f32, double: f64) -> T {
        X::from_wire(X::Coder::fraction(single, double)).expect(BAD_LITERAL)
    }

    /// A value that does not convert counts as present, so it is sent and its error is seen.
    #[inline(always)]
    fn is_ordered(value: &T, op: Comparison, constant: &T, keys: &Keys) -> bool {
        let (Ok(value), Ok(constant)) = (X::to_wire(value), X::to_wire(constant)) else {
            return true;
        };
        X::Coder::is_ordered(value.borrow(), op, constant.borrow(), keys)
    }
}

impl<T, X: Conversion<T, Coder: Integral<X::Wire>>, D> Integral<T> for Converted<X, D> {
    #[inline(always)]
    fn value(value: &T) -> i128 {
        X::to_wire(value).map_or(i128::MAX, |wire| X::Coder::value(wire.borrow()))
    }
}

impl<T, X: Conversion<T, Coder: Testable<X::Wire>>, D: Format> Testable<T> for Converted<X, D> {
    /// For a value that does not convert, writing it gives the error.
    #[inline(always)]
    fn number(value: &T, keys: &Keys) -> i128 {
        X::to_wire(value).map_or(0, |wire| X::Coder::number(wire.borrow(), &keys.over(D::KEYS)))
    }
}

/// Converts nothing. It is for a type that needs only defaults, and has the coder `W`.
#[cfg(feature = "alloc")]
pub struct Same<W>(PhantomData<W>);

#[cfg(feature = "alloc")]
impl<T, W: Coder<T>> Conversion<T> for Same<W> {
    type Wire = T;
    type Coder = W;

    #[inline(always)]
    fn to_wire(value: &T) -> Result<impl Borrow<T>, Cause> {
        Ok(value)
    }

    #[inline(always)]
    fn from_wire(wire: T) -> Result<T, Cause> {
        Ok(wire)
    }
}

/// The key `via = W`.
pub struct Via<W>(PhantomData<W>);

/// A type that `via = W` can write.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be written as `{W}`",
    label = "`via` needs `Clone`, and `From` or `TryFrom` in both directions",
    note = "it also reaches through options, boxes, arrays, lists and maps to a type that has those"
)]
pub trait ConvertsTo<W>: Sized {
    /// See `Decode::HAS_WIRE_FORM`.
    const CONVERTS: () = ();

    /// The `W` that stands for it, if there is one.
    fn to_target(&self) -> Option<W>;

    /// The value that `target` stands for, if there is one.
    fn from_target(target: W) -> Option<Self>;
}

#[diagnostic::do_not_recommend]
impl<T: Clone + TryInto<W>, W: TryInto<T>> ConvertsTo<W> for T {
    #[inline(always)]
    fn to_target(&self) -> Option<W> {
        self.clone().try_into().ok()
    }

    #[inline(always)]
    fn from_target(target: W) -> Option<Self> {
        target.try_into().ok()
    }
}

impl<T: ConvertsTo<W>, W: Encode> Conversion<T> for Via<W> {
    type Wire = W;
    type Coder = CoderOf<W>;

    #[inline(always)]
    fn to_wire(value: &T) -> Result<impl Borrow<W>, Cause> {
        value.to_target().ok_or_else(|| Cause::NoConversion(type_name::<W>()))
    }

    #[inline(always)]
    fn from_wire(wire: W) -> Result<T, Cause> {
        T::from_target(wire).ok_or_else(|| Cause::NoConversion(type_name::<T>()))
    }
}

/// The conversions of the standard and foreign types that are written as another.
pub enum Standard {}

/// Implements [`Standard`] for a type, from two functions that return a `Result`.
macro_rules! conversion {
    ([$($params:tt)*] $ty:ty => $wire:ty: $coder:ty, $to_wire:expr, $from_wire:expr) => {
        impl<$($params)*> $crate::types::convert::Conversion<$ty>
            for $crate::types::convert::Standard
        {
            type Wire = $wire;
            type Coder = $coder;

            #[inline(always)]
            fn to_wire(
                value: &$ty,
            ) -> Result<impl core::borrow::Borrow<$wire>, $crate::error::Cause> {
                let convert: fn(&$ty) -> Result<$wire, $crate::error::Cause> = $to_wire;
                convert(value)
            }

            #[inline(always)]
            fn from_wire(wire: $wire) -> Result<$ty, $crate::error::Cause> {
                let convert: fn($wire) -> Result<$ty, $crate::error::Cause> = $from_wire;
                convert(wire)
            }
        }
    };
}

pub(crate) use conversion;
