//! The key `smallest_three`: a unit quaternion without its largest component.

use super::placeholder::Repeat;
use super::reach::Selects;
use crate::codec::{CoderOf, Compare, Describe, Encode, NotAnArray, Read, RoundTrip, Write};
use crate::error::Cause;
use crate::format::rotation::{pack, unpack};
use crate::format::{Format, Keys, rotation_bytes};
use crate::io::{Cursor, Event, Fail, Input, Output, Reader, Writer, int};
use crate::schema::{KeyTargets, Shape, Token};

/// A type that `smallest_three` can write.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a quaternion",
    label = "`smallest_three` is for a `Quat` of `glam`, or an `[f32; 4]`",
    note = "it also reaches through options, boxes, arrays, lists and maps to one of those"
)]
pub trait Quaternion: Encode + Copy {
    /// See `Decode::HAS_WIRE_FORM`.
    const IS_QUATERNION: () = ();

    /// x, y, z and w.
    fn parts(&self) -> [f32; 4];

    /// The reverse.
    fn from_parts(parts: [f32; 4]) -> Self;
}

impl Quaternion for [f32; 4] {
    #[inline(always)]
    fn parts(&self) -> [f32; 4] {
        *self
    }

    #[inline(always)]
    fn from_parts(parts: [f32; 4]) -> Self {
        parts
    }
}

/// The key, and the coder that it selects. Each of three components has `BITS` bits.
pub enum SmallestThree<const BITS: u8> {}

impl<const BITS: u8> NotAnArray for SmallestThree<BITS> {}

impl<T: Quaternion, const BITS: u8> Selects<T> for SmallestThree<BITS> {
    type Coder = Self;
}

impl<T: Quaternion, const BITS: u8> Describe<T> for SmallestThree<BITS> {
    const SHAPE: &'static Shape = &Shape::Rotation(CoderOf::<T>::SHAPE, BITS);
    const KEY_TARGETS: KeyTargets = KeyTargets::ROTATION;

    #[inline]
    fn reflect<V: FnMut(Token<'_>)>(value: &T, visit: &mut V) {
        CoderOf::<T>::reflect(value, visit);
    }
}

impl<T: Quaternion, const BITS: u8> Compare<T> for SmallestThree<BITS> {
    #[inline(always)]
    fn same(a: &T, b: &T, _: &Keys) -> bool {
        let (a, b) = (a.parts(), b.parts());
        a.map(f32::to_bits) == b.map(f32::to_bits)
            || pack::<BITS>(a).is_some_and(|a| Some(a) == pack::<BITS>(b))
    }
}

impl<T: Quaternion, const BITS: u8> Write<T> for SmallestThree<BITS> {
    #[inline]
    fn write<F: Format, O: Output>(value: &T, _: F, writer: &mut Writer<O>) -> Result<(), Fail> {
        let Some(packed) = pack::<BITS>(value.parts()) else {
            return Err(writer.fail(Cause::Outside("the quaternion is far from unit length")));
        };
        int::write_low_bytes(packed, rotation_bytes(BITS).into(), const { F::KEYS.big }, writer)
    }
}

impl<'de, T: Quaternion, const BITS: u8> Read<'de, T> for SmallestThree<BITS> {
    #[inline]
    fn read<F: Format, I: Input<'de>>(_: F, reader: &mut Reader<'de, I>) -> Result<T, Fail> {
        let packed =
            int::read_low_bytes(rotation_bytes(BITS).into(), const { F::KEYS.big }, reader)?;
        let Some(parts) = unpack::<BITS>(packed) else {
            return Err(reader.fail(Cause::Outside("these bits are no unit quaternion")));
        };
        reader.explain(Event::Rotation(parts));
        let form = "a quaternion without a component that is not its largest";
        reader.reject_if_strict(form, || pack::<BITS>(parts) != Some(packed))?;
        Ok(T::from_parts(parts))
    }

    #[inline(always)]
    fn placeholder<R: Repeat<T>>() -> Result<R::Output, Fail> {
        R::repeat(T::from_parts([0.0; 4]))
    }
}

impl<'de, T: Quaternion, const BITS: u8> RoundTrip<'de, T> for SmallestThree<BITS> {
    #[inline]
    fn round_trip<I: Input<'de>>(value: &T, _: &Keys, _: &mut Reader<'de, I>) -> Result<T, Fail> {
        Ok(pack::<BITS>(value.parts()).and_then(unpack::<BITS>).map_or(*value, T::from_parts))
    }
}
