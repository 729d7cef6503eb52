//! Writing and reading an integer: a field, a length, a tag or a flags word.

use super::{Cursor, Fail, Input, Output, Reader, Sink, Source, Writer};
use crate::error::Cause;
use crate::format::{Escapes, Format, Int, Repr, varint};

/// A primitive integer.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an integer",
    label = "the keys that apply to this field need an integer"
)]
pub trait Integer: Copy + PartialEq {
    /// Its range on this platform.
    const RANGE: Int;

    /// Its range on the wire, where a `usize` has 64 bits on every platform.
    const PORTABLE: Int;

    /// Its bits, sign-extended.
    fn to_bits(self) -> u128;

    /// From the low bits of `bits`.
    fn from_low_bits(bits: u128) -> Self;

    /// Its value, or `i128::MAX` for a larger `u128`.
    #[inline(always)]
    fn value(self) -> i128 {
        let bits = self.to_bits();
        if Self::RANGE.signed || bits >> 127 == 0 { bits as i128 } else { i128::MAX }
    }

    /// Writes it at its own width.
    fn write_native<O: Output>(self, big: bool, writer: &mut Writer<O>) -> Result<(), Fail>;

    /// Reads it at its own width.
    fn read_native<'de, I: Input<'de>>(
        big: bool,
        reader: &mut Reader<'de, I>,
    ) -> Result<Self, Fail>;
}

macro_rules! integers {
    ($($ty:ident $(as $portable:ty)?),*) => {$(
        impl Integer for $ty {
            const RANGE: Int = Int { bytes: size_of::<$ty>() as u8, signed: <$ty>::MIN != 0 };
            const PORTABLE: Int = [$(<$portable>::RANGE,)? Self::RANGE][0];

            #[inline(always)]
            fn to_bits(self) -> u128 {
                self as u128
            }

            #[inline(always)]
            fn from_low_bits(bits: u128) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn write_native<O: Output>(
                self,
                big: bool,
                writer: &mut Writer<O>,
            ) -> Result<(), Fail> {
                writer.put(&if big { self.to_be_bytes() } else { self.to_le_bytes() })
            }

            #[inline(always)]
            fn read_native<'de, I: Input<'de>>(
                big: bool,
                reader: &mut Reader<'de, I>,
            ) -> Result<Self, Fail> {
                let Ok(bytes) = reader.array() else { return Err(Fail(())) };
                Ok(if big { Self::from_be_bytes(bytes) } else { Self::from_le_bytes(bytes) })
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, u128, usize as u64, i8, i16, i32, i64, i128, isize as i64);

/// Whether `F` writes a `T` at its own width, so that nothing can be out of range.
pub(crate) const fn is_native<T: Integer, F: Format>() -> bool {
    !is_adjusted::<T, F>() && is_own_width::<T, F>()
}

/// Whether every `T` is written as its own bytes, so that there is nothing to check.
const fn is_as_in_memory<T: Integer, F: Format>() -> bool {
    is_native::<T, F>() && F::KEYS.none.is_none()
}

/// Whether `offset` or `clamp` changes an integer. The steps of a float have had both already.
pub(crate) const fn is_adjusted<T: Integer, F: Format>() -> bool {
    let keys = F::KEYS;
    let can_clamp = keys.clamp && keys.span(T::RANGE).bits < 128;
    assert!(
        keys.offset.is_none()
            || T::RANGE.bytes <= 8 && keys.whole_offset().unsigned_abs() >> 64 == 0,
        "`offset` is for integers of up to 64 bits, and must fit in as many"
    );
    keys.scale.is_none() && (keys.offset.is_some() || can_clamp)
}

const fn is_own_width<T: Integer, F: Format>() -> bool {
    match F::KEYS.repr {
        None => true,
        Some(Repr::Fixed(int)) => int.bytes == T::RANGE.bytes && int.signed == T::RANGE.signed,
        Some(_) => false,
    }
}

/// How `F` writes a `T`.
const fn repr<T: Integer, F: Format>() -> Repr {
    match F::KEYS.repr {
        Some(repr) => repr,
        None => Repr::Fixed(T::PORTABLE),
    }
}

/// The range of a fixed `as` or an `escape`. A varint holds any `T`.
const fn wire_range<T: Integer, F: Format>() -> Int {
    match repr::<T, F>().range() {
        Some(int) => int,
        None => T::PORTABLE,
    }
}

/// The bytes of a fixed `as`. The other cases are never used, but a constant must have a value.
const fn fixed_len<T: Integer, F: Format>() -> usize {
    let bytes = wire_range::<T, F>().bytes as usize;
    if bytes < 8 { bytes } else { 8 }
}

/// The markers of an `escape`, or none.
const fn escapes<F: Format>() -> Escapes {
    match F::KEYS.repr {
        Some(Repr::Escape(escapes)) => escapes,
        _ => Escapes::NONE,
    }
}

#[inline(always)]
pub(crate) fn write<T: Integer, F: Format, O: Output>(
    value: T,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    if const { is_as_in_memory::<T, F>() } {
        value.write_native(const { F::KEYS.big }, writer)
    } else {
        write_checked::<T, F, O>(value, writer)
    }
}

/// The rest of [`write`]. It stands apart because a debug build gives stack and debug information
/// even to the branches that a constant rules out.
#[inline(always)]
fn write_checked<T: Integer, F: Format, O: Output>(
    value: T,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    if const { is_adjusted::<T, F>() } {
        write_raw::<T, F, O>(to_raw::<T, F>(value, writer)?, writer)
    } else if const { F::KEYS.none.is_some() } && F::KEYS.none == Some(value.value()) {
        Err(writer.fail(Cause::MeansNone))
    } else if const { is_native::<T, F>() } {
        value.write_native(const { F::KEYS.big }, writer)
    } else if const { repr::<T, F>().range().is_none() } {
        write_raw::<T, F, O>(value.to_bits() as i128, writer)
    } else if const { wire_range::<T, F>() }.holds(value.value()) {
        write_raw::<T, F, O>(value.value(), writer)
    } else {
        Err(writer.fail(Cause::range(value.value(), wire_range::<T, F>())))
    }
}

#[inline(always)]
pub(crate) fn read<'de, T: Integer, F: Format, I: Input<'de>>(
    reader: &mut Reader<'de, I>,
) -> Result<T, Fail> {
    if const { is_as_in_memory::<T, F>() } {
        T::read_native(const { F::KEYS.big }, reader)
    } else {
        read_checked::<T, F, I>(reader)
    }
}

/// The rest of [`read`], apart for the same reason as [`write_checked`].
#[inline(always)]
fn read_checked<'de, T: Integer, F: Format, I: Input<'de>>(
    reader: &mut Reader<'de, I>,
) -> Result<T, Fail> {
    if const { is_adjusted::<T, F>() } {
        let raw = read_raw::<T, F, I>(reader)?;
        unless_none::<F, I>(raw, reader)?;
        return from_raw::<T, F>(raw).map_err(|cause| reader.fail(cause));
    }
    let value = if const { is_native::<T, F>() } {
        let value = T::read_native(const { F::KEYS.big }, reader)?;
        return unless_none::<F, I>(value.value(), reader).map(|()| value);
    } else if const { repr::<T, F>().range().is_none() && T::RANGE.bytes > 8 && !T::RANGE.signed } {
        let bits = read_raw::<T, F, I>(reader)? as u128;
        return unless_none::<F, I>(bits.value(), reader).map(|()| T::from_low_bits(bits));
    } else {
        let Ok(raw) = read_raw::<T, F, I>(reader) else { return Err(Fail(())) };
        raw
    };
    if const { F::KEYS.none.is_some() } {
        unless_none::<F, I>(value, reader)?;
    }
    if !T::RANGE.holds(value) {
        return Err(reader.fail(Cause::range(value, T::RANGE)));
    }
    Ok(T::from_low_bits(value as u128))
}

#[inline(always)]
fn unless_none<'de, F: Format, I: Input<'de>>(
    value: i128,
    reader: &mut Reader<'de, I>,
) -> Result<(), Fail> {
    if F::KEYS.none == Some(value) { Err(reader.fail_at_none()) } else { Ok(()) }
}

#[inline]
fn write_varint<O: Output>(mut value: u128, writer: &mut Writer<O>) -> Result<(), Fail> {
    // The optimiser drops this loop for a narrower number, but would not narrow the one below.
    while value >> 64 != 0 {
        writer.put(&[value as u8 | 0x80])?;
        value >>= 7;
    }
    let mut value = value as u64;
    while value >= 0x80 {
        writer.put(&[value as u8 | 0x80])?;
        value >>= 7;
    }
    writer.put(&[value as u8])
}

/// Reads up to `bits` bits, in no more bytes than they need.
#[inline]
fn read_varint<'de, I: Input<'de>>(bits: u32, reader: &mut Reader<'de, I>) -> Result<u128, Fail> {
    let [mut byte] = reader.array()?;
    let mut value = u128::from(byte & 0x7f);
    let mut shift = 7;
    while byte >= 0x80 {
        [byte] = reader.array()?;
        // The last byte that is allowed may have no bit past the top, nor a continuation bit.
        if bits - shift < 8 && byte >> (bits - shift) != 0 {
            return Err(reader.fail(Cause::LongVarint));
        }
        reader.reject_if_strict("a padded varint", || byte == 0)?;
        value |= u128::from(byte & 0x7f) << shift;
        shift += 7;
    }
    Ok(if bits > 64 { value } else { u128::from(value as u64) })
}

/// The *raw* number for `value`: what the wire holds, after any `offset` and `clamp`.
#[inline(always)]
pub(crate) fn to_raw<T: Integer, F: Format>(
    value: T,
    cursor: &mut impl Cursor,
) -> Result<i128, Fail> {
    let (keys, span) = const { (&F::KEYS, F::KEYS.span(T::RANGE)) };
    if const { !is_adjusted::<T, F>() && F::KEYS.span(T::RANGE).bits == 128 } {
        return Ok(value.to_bits() as i128);
    }
    let raw = keys.raw(value.value(), T::RANGE);
    let back = raw + keys.whole_offset();
    if !span.holds(raw) {
        Err(cursor.fail(Cause::range(
            raw,
            Int { bytes: span.bits.div_ceil(8) as u8, signed: span.signed },
        )))
    } else if keys.clamp
        && !(T::RANGE.holds(back) && keys.domain.holds(back < 0, back.unsigned_abs()))
    {
        Err(cursor.fail(Cause::Outside("the nearest number that fits is not a value of its type")))
    } else if keys.none == Some(raw) {
        Err(cursor.fail(Cause::MeansNone))
    } else {
        Ok(raw)
    }
}

/// The integer that the raw number stands for.
#[inline(always)]
pub(crate) fn from_raw<T: Integer, F: Format>(raw: i128) -> Result<T, Cause> {
    let value = raw.wrapping_add(const { F::KEYS.whole_offset() });
    match const { F::KEYS.span(T::RANGE).bits == 128 } || T::RANGE.holds(value) {
        true => Ok(T::from_low_bits(value as u128)),
        false => Err(Cause::range(value, T::RANGE)),
    }
}

/// Writes a raw number, which is known to fit. That of a `u128` is its bits.
#[inline(always)]
fn write_raw<T: Integer, F: Format, O: Output>(
    raw: i128,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    let big = const { F::KEYS.big };
    if const { matches!(repr::<T, F>(), Repr::Fixed(_)) } {
        return write_low_bytes(raw as u64, const { fixed_len::<T, F>() }, big, writer);
    }
    if const { matches!(repr::<T, F>(), Repr::Escape(_)) } {
        return write_escaped(raw as u64, const { escapes::<F>() }, big, writer);
    }
    write_varint(const { repr::<T, F>() }.bits_of(raw, T::PORTABLE), writer)
}

#[inline(always)]
fn read_raw<'de, T: Integer, F: Format, I: Input<'de>>(
    reader: &mut Reader<'de, I>,
) -> Result<i128, Fail> {
    let big = const { F::KEYS.big };
    if const { matches!(repr::<T, F>(), Repr::Fixed(_)) } {
        let bits = read_low_bytes(const { fixed_len::<T, F>() }, big, reader)?;
        return Ok(const { wire_range::<T, F>() }.wrap(bits.into()));
    }
    if const { matches!(repr::<T, F>(), Repr::Varint) } {
        let bits = read_varint(if T::RANGE.bytes > 8 { 128 } else { 64 }, reader)?;
        return Ok(if T::RANGE.signed { varint::unzigzag(bits) } else { bits as i128 });
    }
    if const { matches!(repr::<T, F>(), Repr::Escape(_)) } {
        return read_escaped(const { escapes::<F>() }, big, reader).map(i128::from);
    }
    Ok(T::PORTABLE.wrap(read_varint(T::PORTABLE.bits(), reader)? as i128))
}

#[inline]
fn write_escaped<O: Output>(
    number: u64,
    escapes: Escapes,
    big: bool,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    let Some((marker, int)) = escapes.form_of(number) else { return writer.put(&[number as u8]) };
    writer.put(&[marker])?;
    write_low_bytes(number, int.bytes.into(), big, writer)
}

#[inline]
fn read_escaped<'de, I: Input<'de>>(
    escapes: Escapes,
    big: bool,
    reader: &mut Reader<'de, I>,
) -> Result<u64, Fail> {
    let [first] = reader.array()?;
    if first < escapes.first_marker() {
        return Ok(first.into());
    }
    let Some((_, int)) = escapes.iter().find(|(marker, _)| *marker == first) else {
        return Err(reader.fail(Cause::Marker(first)));
    };
    let number = read_low_bytes(int.bytes.into(), big, reader)?;
    reader.reject_if_strict("a needlessly long escape", || {
        escapes.form_of(number) != Some((first, int))
    })?;
    Ok(number)
}

/// Writes the low `len` bytes of `bits`.
#[inline(always)]
pub(crate) fn write_low_bytes<O: Output>(
    bits: u64,
    len: usize,
    big: bool,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    if big {
        writer.put(&bits.to_be_bytes()[8 - len..])
    } else {
        writer.put(&bits.to_le_bytes()[..len])
    }
}

/// Reads an unsigned integer of `len` bytes.
#[inline(always)]
pub(crate) fn read_low_bytes<'de, I: Input<'de>>(
    len: usize,
    big: bool,
    reader: &mut Reader<'de, I>,
) -> Result<u64, Fail> {
    let mut bytes = [0; 8];
    reader.fill(if big { &mut bytes[8 - len..] } else { &mut bytes[..len] })?;
    Ok(if big { u64::from_be_bytes(bytes) } else { u64::from_le_bytes(bytes) })
}
