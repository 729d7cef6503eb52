//! The traits that the derive implements, and the jobs that follow from them.
//!
//! A derived type is its own coder, and implements [`Describe`] itself. One more constant between
//! its shape and that of a type around it would halve how deeply types can nest before rustc's
//! recursion limit.

use super::{
    Compare, Decode, Describe, Encode, NotAnArray, Plain, Read, ReadBits, RoundTrip, Testable,
    Write, WriteBits, level,
};
use crate::format::{Format, Keys};
use crate::io::{Cursor, Fail, Input, Output, Reader, Writer};
#[cfg(feature = "tokio")]
use crate::io::{Scanner, length, scan};
use crate::schema::{Records, Token, Variant};

/// A derived struct or enum.
///
/// No function of these traits takes `self`, so none can hide a method of the user's.
pub trait Derived: Encode + Describe<Self> {
    /// How a delta sends it as the value of a map: `Nested` if it has a delta form, else `Replace`.
    type Patch;

    /// Its fields, as constant data.
    const RECORDS: Records;

    /// See `Compare::same`.
    fn same_fields(a: &Self, b: &Self) -> bool;
}

/// The part of [`Derived`] that needs each field to be decodable.
pub trait ReadDerived<'de>: Derived + Decode<'de> {
    /// See `RoundTrip::round_trip`.
    fn round_trip_fields<I: Input<'de>>(
        value: &Self,
        reader: &mut Reader<'de, I>,
    ) -> Result<Self, Fail>;

    /// See `Read::scan`. The provided function serves a derive that failed.
    #[cfg(feature = "tokio")]
    fn scan_fields(reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        Self::decode(reader).map(drop)
    }

    /// See `Read::scan_tag`.
    #[cfg(feature = "tokio")]
    fn scan_header(_reader: &mut Scanner<'de, '_>) -> Result<i128, Fail> {
        Err(Fail(()))
    }
}

/// The two halves of an enum, which `bits` writes in different places.
#[diagnostic::on_unimplemented(
    message = "`bits` needs an array, a vector, a number or a derived enum",
    label = "this type cannot be spread over several bits",
    note = "use `bit = N` to say whether a value is present"
)]
pub trait Variants: Derived {
    /// The discriminant, or the tag that an `other` variant holds.
    fn tag(value: &Self) -> i128;

    /// Writes all that follows the tag. The enum starts at the offset `origin`.
    fn write_variant<O: Output>(
        value: &Self,
        origin: usize,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail>;
}

/// Reads what [`Variants`] wrote.
pub trait ReadVariants<'de>: Variants {
    /// Reads the variant that has `tag`.
    fn read_variant<I: Input<'de>>(
        tag: i128,
        origin: usize,
        reader: &mut Reader<'de, I>,
    ) -> Result<Self, Fail>;

    /// See `Read::scan`. The provided function serves a derive that failed.
    #[cfg(feature = "tokio")]
    fn scan_variant(tag: i128, origin: usize, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        Self::read_variant(tag, origin, reader).map(drop)
    }
}

/// The variants of the enum `T`. A struct has none.
pub fn variants_of<T: Derived>() -> &'static [Variant] {
    match T::RECORDS {
        Records::Enum(variants) => variants,
        Records::Struct(_) => &[],
    }
}

/// The last arm of a match in a variant's function, which is called only for that variant.
#[cold]
#[track_caller]
pub fn other_variant() -> ! {
    unreachable!("a derived function was called for another variant")
}

impl<T: Derived> NotAnArray for T {}

impl<T: Derived> Compare<T> for T {
    #[inline(always)]
    fn same(a: &T, b: &T, _: &Keys) -> bool {
        T::same_fields(a, b)
    }
}

impl<T: Derived> Write<T> for T {
    #[inline(always)]
    fn write<F: Format, O: Output>(value: &T, _: F, writer: &mut Writer<O>) -> Result<(), Fail> {
        level::write::<T, Plain, F, O>(value, writer)
    }

    #[inline(always)]
    fn write_inline<F: Format, O: Output>(
        value: &T,
        _: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        level::write_contents::<T, Plain, O>(value, writer)
    }
}

impl<'de, T: ReadDerived<'de>> Read<'de, T> for T {
    #[inline(always)]
    fn read<F: Format, I: Input<'de>>(_: F, reader: &mut Reader<'de, I>) -> Result<T, Fail> {
        level::read::<T, Plain, T, F, I>(reader)
    }

    #[inline(always)]
    fn read_inline<F: Format, I: Input<'de>>(_: F, reader: &mut Reader<'de, I>) -> Result<T, Fail> {
        level::read_contents::<T, Plain, T, I>(reader)
    }

    #[cfg(feature = "tokio")]
    fn scan<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        if const { F::KEYS.len.is_some() } {
            return scan::once(reader, &|reader| <T as Read<T>>::read(format, reader).map(drop));
        }
        scan::level(reader, T::scan_fields)
    }

    #[cfg(feature = "tokio")]
    fn scan_tag<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<i128, Fail> {
        if const { F::KEYS.len.is_some() } {
            length::read(format, reader)?;
        }
        T::scan_header(reader)
    }
}

impl<'de, T: ReadDerived<'de>> RoundTrip<'de, T> for T {
    #[inline]
    fn round_trip<I: Input<'de>>(
        value: &T,
        _: &Keys,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        let outer = reader.enter_level()?;
        let result = T::round_trip_fields(value, reader);
        reader.leave_level(outer, result.is_err());
        result
    }
}

impl<T: Variants> Testable<T> for T {
    #[inline(always)]
    fn number(value: &T, _: &Keys) -> i128 {
        T::tag(value)
    }
}

impl<T: Variants> WriteBits<T> for T {
    #[inline(always)]
    fn to_bits<F: Format>(value: &T) -> u128 {
        T::tag(value) as u128
    }

    #[inline]
    fn write_rest<O: Output>(value: &T, writer: &mut Writer<O>) -> Result<(), Fail> {
        writer.point_at_word();
        let outer = writer.enter_level()?;
        let result = T::write_variant(value, writer.offset(), writer);
        writer.leave_level(outer, result.is_err());
        result
    }
}

impl<'de, T: ReadVariants<'de>> ReadBits<'de, T> for T {
    #[inline]
    fn from_bits<F: Format, I: Input<'de>>(
        bits: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        reader.point_at_word();
        level::read_in_level::<T, T, I>(
            reader,
            #[inline(always)]
            |reader| {
                reader.explain_value(Token::Tag(bits as i128));
                T::read_variant(bits as i128, reader.offset(), reader)
            },
        )
    }

    #[cfg(feature = "tokio")]
    fn scan_rest<F: Format>(bits: u128, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        scan::variant(reader, bits as i128, T::scan_variant)
    }
}
