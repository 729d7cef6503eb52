//! Integers as fields. The bytes themselves are the work of [`io::int`](crate::io::int).

use super::collect::{self, Collect};
use super::placeholder::Repeat;
use super::{Primitive, array, bytes, list};
use crate::codec::{
    Compare, Decode, Describe, Encode, Read, ReadBits, RoundTrip, Write, WriteBits,
};
use crate::error::Cause;
use crate::format::{Format, Keys, Little};
use crate::io::int::{self, is_native};
use crate::io::{Cursor, Fail, Input, Integer, Output, Reader, Sink, Source, Writer};
use crate::schema::{KeyTargets, Shape, Token};

#[inline(always)]
pub(crate) fn token<T: Integer>(value: T) -> Token<'static> {
    if T::RANGE.signed { Token::Signed(value.value()) } else { Token::Unsigned(value.to_bits()) }
}

/// What `value` decodes as under `clamp`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn clamped<T: Integer>(value: T, keys: &Keys) -> T {
    if keys.span(T::RANGE).bits == 128 {
        return value;
    }
    let nearest = keys.raw(value.value(), T::RANGE) + keys.whole_offset();
    if T::RANGE.holds(nearest) { T::from_low_bits(nearest as u128) } else { value }
}

/// The derive checks this for a field. This check is for a `usize` that is not in a derived type.
const fn assert_width<F: Format>(key_targets: KeyTargets) {
    assert!(
        F::KEYS.repr.is_some() || !key_targets.needs_as(),
        "`usize` and `isize` have no width of their own; add `#[wire(as = u32)]` or another"
    );
}

/// Each row is a type, the type that the schema shows it as, its `KeyTargets`, and for `u8` more
/// methods of `Write` and of `Read`.
macro_rules! integers {
    (@arrays $ty:ty;) => {
        #[inline(always)]
        fn write_array<F: Format, O: Output, const N: usize>(
            items: &[$ty; N],
            format: F,
            writer: &mut Writer<O>,
        ) -> Result<(), Fail> {
            if const { is_native::<$ty, F>() && !O::TRACED && N <= 64 } {
                let big = const { F::KEYS.big };
                let mut bytes = [[0; size_of::<$ty>()]; N];
                for (bytes, item) in bytes.iter_mut().zip(items) {
                    *bytes = if big { item.to_be_bytes() } else { item.to_le_bytes() };
                }
                writer.put(bytes.as_flattened())
            } else {
                array::write_elements::<$ty, Self, F, O, N>(items, format, writer)
            }
        }
    };
    (@arrays $ty:ty; $($own:tt)+) => { $($own)+ };
    ($($ty:ty: $shown_as:ty, $key_targets:ident $(, { $($write:tt)* }, { $($read:tt)* })?;)*) => {$(
        impl Encode for $ty {
            encode_with!(Primitive);
        }

        impl<'de> Decode<'de> for $ty {
            decode_with_coder!('de);
        }

        impl Describe<$ty> for Primitive {
            const SHAPE: &'static Shape = &Shape::Int(<$shown_as>::RANGE, None);
            const KEY_TARGETS: KeyTargets = KeyTargets::$key_targets;

            #[inline]
            fn reflect<V: FnMut(Token<'_>)>(value: &$ty, visit: &mut V) {
                visit(token(*value));
            }
        }

        impl Compare<$ty> for Primitive {
            #[inline(always)]
            fn same(a: &$ty, b: &$ty, keys: &Keys) -> bool {
                *a == *b || keys.clamp && clamped(*a, keys) == clamped(*b, keys)
            }

            #[inline(always)]
            fn same_arrays<const N: usize>(a: &[$ty; N], b: &[$ty; N], keys: &Keys) -> bool {
                a == b || keys.clamp && list::same_elements::<$ty, Self>(a.iter(), b.iter(), keys)
            }

            #[inline(always)]
            fn is_terminator(value: &$ty) -> bool {
                *value == 0
            }
        }

        impl Write<$ty> for Primitive {
            #[inline(always)]
            fn write<F: Format, O: Output>(
                value: &$ty,
                _: F,
                writer: &mut Writer<O>,
            ) -> Result<(), Fail> {
                const { assert_width::<F>(KeyTargets::$key_targets) };
                int::write::<$ty, F, O>(*value, writer)
            }

            integers!(@arrays $ty; $($($write)*)?);
        }

        impl<'de> Read<'de, $ty> for Primitive {
            #[inline(always)]
            fn read<F: Format, I: Input<'de>>(
                _: F,
                reader: &mut Reader<'de, I>,
            ) -> Result<$ty, Fail> {
                const { assert_width::<F>(KeyTargets::$key_targets) };
                if const { !I::EXPLAINS } {
                    return int::read::<$ty, F, I>(reader);
                }
                int::read::<$ty, F, I>(reader).inspect(|value| reader.explain_value(token(*value)))
            }

            #[inline(always)]
            fn placeholder<R: Repeat<$ty>>() -> Result<R::Output, Fail> {
                R::repeat(0)
            }

            $($($read)*)?
        }

        impl<'de> RoundTrip<'de, $ty> for Primitive {
            #[inline(always)]
            fn round_trip<I: Input<'de>>(
                value: &$ty,
                keys: &Keys,
                _: &mut Reader<'de, I>,
            ) -> Result<$ty, Fail> {
                Ok(if keys.clamp { clamped(*value, keys) } else { *value })
            }
        }
    )*};
}

integers! {
    u8: u8, U8, {
        #[inline(always)]
        fn write_list<F: Format, O: Output>(
            items: &[u8],
            format: F,
            writer: &mut Writer<O>,
        ) -> Result<(), Fail> {
            if const { is_native::<u8, F>() } {
                bytes::write(items, format, writer)
            } else {
                list::write_elements::<u8, Self, F, O>(items.iter(), format, writer)
            }
        }

        #[inline(always)]
        fn write_array<F: Format, O: Output, const N: usize>(
            items: &[u8; N],
            format: F,
            writer: &mut Writer<O>,
        ) -> Result<(), Fail> {
            if const { is_native::<u8, F>() && !O::TRACED } {
                writer.put(items)
            } else {
                array::write_elements::<u8, Self, F, O, N>(items, format, writer)
            }
        }
    }, {
        #[inline(always)]
        fn read_array_into<F: Format, I: Input<'de>, const N: usize>(
            items: &mut [u8; N],
            format: F,
            reader: &mut Reader<'de, I>,
        ) -> Result<(), Fail> {
            if const { is_native::<u8, F>() && !I::EXPLAINS } {
                reader.fill(items)
            } else {
                array::read_elements_into::<u8, Self, F, I, N>(items, format, reader)
            }
        }

        #[inline(always)]
        fn read_list<L: Collect<u8>, F: Format, I: Input<'de>>(
            format: F,
            reader: &mut Reader<'de, I>,
        ) -> Result<L, Fail> {
            if const { is_native::<u8, F>() } {
                bytes::read::<L, F, I>(format, reader)
                    .inspect(|bytes| reader.explain_value(Token::Bytes(bytes)))
            } else {
                collect::read_elements::<u8, Self, L, F, I>(format, reader)
            }
        }
    };
    u16: u16, INT;
    u32: u32, INT;
    u64: u64, INT;
    u128: u128, INT;
    usize: u64, USIZE;
    i8: i8, BYTE;
    i16: i16, INT;
    i32: i32, INT;
    i64: i64, INT;
    i128: i128, INT;
    isize: i64, USIZE;
}

/// The integer `number`, as a type whose shape [is a plain integer](Shape::plain_integer).
#[inline]
pub(crate) fn from_number<'de, T, W: Describe<T> + ReadBits<'de, T>, I: Input<'de>>(
    number: i128,
    reader: &mut Reader<'de, I>,
) -> Result<T, Fail> {
    match const { W::SHAPE.plain_integer() } {
        Some(int) if !int.holds(number) => Err(reader.fail(Cause::range(number, int))),
        _ => W::from_bits::<Little, I>(number as u128, reader),
    }
}

macro_rules! in_word {
    ($($ty:ty)*) => {$(
        impl WriteBits<$ty> for Primitive {
            #[inline(always)]
            fn to_bits<F: Format>(value: &$ty) -> u128 {
                if const { !<$ty>::RANGE.signed && !int::is_adjusted::<$ty, F>() } {
                    return *value as u128;
                }
                let raw = const { &F::KEYS }.raw(value.value(), <$ty>::RANGE);
                const { F::KEYS.span(<$ty>::RANGE) }.pack(raw)
            }
        }

        impl<'de> ReadBits<'de, $ty> for Primitive {
            #[inline(always)]
            fn from_bits<F: Format, I: Input<'de>>(
                bits: u128,
                reader: &mut Reader<'de, I>,
            ) -> Result<$ty, Fail> {
                if const { <$ty>::RANGE.signed || int::is_adjusted::<$ty, F>() } {
                    let raw = const { F::KEYS.span(<$ty>::RANGE) }.wrap(bits as i128);
                    return int::from_raw::<$ty, F>(raw).map_err(|cause| reader.fail_in_word(cause));
                }
                reader.explain_value(Token::Unsigned(bits));
                // The derive checks that the bits fit, but it takes a `usize` to have 64.
                if const { <Self as Describe<$ty>>::KEY_TARGETS.needs_as() }
                    && !<$ty>::RANGE.holds(bits as i128)
                {
                    return Err(reader.fail_in_word(Cause::range(bits as i128, <$ty>::RANGE)));
                }
                Ok(bits as $ty)
            }
        }
    )*};
}

in_word!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
