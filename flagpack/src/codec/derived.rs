//! The coder of a derived type, and the traits that the derive implements for it.

use super::level::{self, Level};
use super::{Compare, Describe, Plain, ReadBits, RoundTrip, WriteBits};
use crate::format::Scale;
use crate::io::{Cursor, Fail, Input, Output, Reader, Writer};
use crate::schema::{KeyTargets, Shape, Token};

/// The coder of every derived type.
pub type Derived = Level<Plain, ByDerive>;

/// Says that the derive wrote the impls.
pub enum ByDerive {}

/// What the derive writes for a struct or an enum, besides `Encode` and `Decode`.
///
/// No function here takes `self`, so none can hide a method of the user's.
pub trait Fields {
    /// See [`Describe::SHAPE`].
    const SHAPE: &'static Shape;

    /// See [`Compare::same`].
    fn same(a: &Self, b: &Self) -> bool;

    /// See [`Describe::reflect`].
    fn reflect<V: FnMut(Token<'_>)>(value: &Self, visit: &mut V);
}

/// The part of [`Fields`] that needs each field to be decodable.
pub trait ReadFields<'de>: Sized {
    /// See [`RoundTrip::round_trip`].
    fn round_trip<I: Input<'de>>(value: &Self, reader: &mut Reader<'de, I>) -> Result<Self, Fail>;
}

/// The two halves of an enum, which `bits` writes in different places.
#[diagnostic::on_unimplemented(
    message = "`bits` needs an array, an unsigned integer or a derived enum",
    label = "this type cannot be spread over several bits",
    note = "use `bit = N` to say whether a value is present"
)]
pub trait Variants: Fields {
    /// The discriminant.
    fn tag(value: &Self) -> i128;

    /// Writes all that follows the tag.
    fn write_variant<O: Output>(value: &Self, writer: &mut Writer<O>) -> Result<(), Fail>;
}

/// Reads what [`Variants`] wrote.
pub trait ReadVariants<'de>: Variants + Sized {
    /// Reads the variant that has `tag`.
    fn read_variant<I: Input<'de>>(tag: i128, reader: &mut Reader<'de, I>) -> Result<Self, Fail>;
}

impl<T: Fields> Describe<T> for Derived {
    const SHAPE: &'static Shape = T::SHAPE;
    const KEY_TARGETS: KeyTargets = KeyTargets::LEVEL;

    #[inline]
    fn reflect<V: FnMut(Token<'_>)>(value: &T, visit: &mut V) {
        T::reflect(value, visit);
    }
}

impl<T: Fields> Compare<T> for Derived {
    #[inline(always)]
    fn same(a: &T, b: &T, _: Option<Scale>) -> bool {
        T::same(a, b)
    }
}

impl<'de, T: ReadFields<'de>> RoundTrip<'de, T> for Derived {
    #[inline]
    fn round_trip<I: Input<'de>>(
        value: &T,
        _: Option<Scale>,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        let outer = reader.enter_level()?;
        let result = T::round_trip(value, reader);
        reader.leave_level(outer, result.is_err());
        result
    }
}

impl<T: Variants> WriteBits<T> for Derived {
    #[inline(always)]
    fn to_bits(value: &T) -> u128 {
        T::tag(value) as u128
    }

    #[inline(always)]
    fn write_rest<O: Output>(value: &T, writer: &mut Writer<O>) -> Result<(), Fail> {
        writer.point_at_word();
        let outer = writer.enter_level()?;
        let result = T::write_variant(value, writer);
        writer.leave_level(outer, result.is_err());
        result
    }
}

impl<'de, T: ReadVariants<'de>> ReadBits<'de, T> for Derived {
    #[inline(always)]
    fn from_bits<I: Input<'de>>(bits: u128, reader: &mut Reader<'de, I>) -> Result<T, Fail> {
        reader.point_at_word();
        let outer = level::enter::<T, Self, I>(reader)?;
        reader.explain_value(Token::Tag(bits as i128));
        let result = T::read_variant(bits as i128, reader);
        reader.leave_level(outer, result.is_err());
        result
    }
}
