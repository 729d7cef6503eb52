//! Integers.

use crate::cause::Cause;
use crate::cursor::Fail;
use crate::format::{Format, Int, Repr};
use crate::kind::{Packable, Value};
use crate::schema::{Reach, Scale, Shape, Token};
use crate::sink::Sink;
use crate::source::{Source, show};
use crate::varint;
use crate::wire::{Decode, Encode};

/// A primitive integer.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an integer",
    label = "`narrow` and the factors of a `count` must be integers"
)]
pub trait Integer: Copy + PartialEq {
    /// Its range on this platform.
    const RANGE: Int;

    /// Its bits, sign-extended.
    fn extend(self) -> u128;

    /// From the low bits of `bits`.
    fn truncate(bits: u128) -> Self;

    /// Its value, or `i128::MAX` for a larger `u128`.
    #[inline(always)]
    fn value(self) -> i128 {
        let bits = self.extend();
        if Self::RANGE.signed || bits >> 127 == 0 { bits as i128 } else { i128::MAX }
    }

    /// Writes it at its own width.
    fn put<S: Sink>(self, big: bool, sink: &mut S) -> Result<(), Fail>;

    /// Reads it at its own width.
    fn get<'de, S: Source<'de>>(big: bool, source: &mut S) -> Result<Self, Fail>;
}

/// Whether `F` writes a `T` at its own width, so that nothing can be out of range.
const fn is_native<T: Integer, F: Format>() -> bool {
    match F::SPEC.repr {
        None => true,
        Some(Repr::Fixed(int)) => int.bytes == T::RANGE.bytes && int.signed == T::RANGE.signed,
        Some(Repr::Varint) => false,
    }
}

/// The width of a fixed `as`.
const fn fixed<F: Format>() -> Int {
    match F::SPEC.repr {
        Some(Repr::Fixed(int)) => int,
        _ => Int { bytes: 8, signed: false },
    }
}

#[inline(always)]
pub(crate) fn write<T: Integer, F: Format, S: Sink>(value: T, sink: &mut S) -> Result<(), Fail> {
    if const { is_native::<T, F>() } {
        value.put(const { F::SPEC.big }, sink)
    } else if const { matches!(F::SPEC.repr, Some(Repr::Varint)) } {
        let bits = if T::RANGE.signed { varint::zigzag(value.value()) } else { value.extend() };
        varint::write(bits, sink)
    } else if const { fixed::<F>() }.holds(value.value()) {
        let len = const { fixed::<F>().bytes as usize };
        let bits = value.extend() as u64;
        if const { F::SPEC.big } {
            sink.put(&bits.to_be_bytes()[8 - len..])
        } else {
            sink.put(&bits.to_le_bytes()[..len])
        }
    } else {
        Err(sink.fail(Cause::range(value.value(), fixed::<F>())))
    }
}

#[inline(always)]
pub(crate) fn read<'de, T: Integer, F: Format, S: Source<'de>>(source: &mut S) -> Result<T, Fail> {
    if const { is_native::<T, F>() } {
        return T::get(const { F::SPEC.big }, source);
    }
    let value = if const { matches!(F::SPEC.repr, Some(Repr::Varint)) } {
        let bits = varint::read(T::RANGE.bytes > 8, source)?;
        if const { T::RANGE.signed } {
            varint::unzigzag(bits)
        } else if const { T::RANGE.bytes > 8 } {
            return Ok(T::truncate(bits));
        } else {
            bits as i128
        }
    } else {
        let (mut bytes, len) = ([0; 8], const { fixed::<F>().bytes as usize });
        let bits = if const { F::SPEC.big } {
            source.fill(&mut bytes[8 - len..])?;
            u64::from_be_bytes(bytes)
        } else {
            source.fill(&mut bytes[..len])?;
            u64::from_le_bytes(bytes)
        };
        const { fixed::<F>() }.wrap(bits.into())
    };
    if !T::RANGE.holds(value) {
        return Err(source.fail(Cause::range(value, T::RANGE)));
    }
    Ok(T::truncate(value as u128))
}

#[inline(always)]
fn token<T: Integer>(value: T) -> Token<'static> {
    if T::RANGE.signed { Token::Signed(value.value()) } else { Token::Unsigned(value.extend()) }
}

const fn assert_width(reach: Reach, repr: Option<Repr>) {
    assert!(
        repr.is_some() || !reach.needs_as(),
        "`usize` and `isize` have no width of their own; add `#[wire(as = u32)]` or another"
    );
}

macro_rules! integers {
    ($(
        $ty:ty: $kind:ident, $reach:ident, $shown_as:ty $(, { $($encode:tt)* }, { $($decode:tt)* })?;
    )*) => {$(
        impl Integer for $ty {
            const RANGE: Int = Int { bytes: size_of::<$ty>() as u8, signed: <$ty>::MIN != 0 };

            #[inline(always)]
            fn extend(self) -> u128 {
                self as u128
            }

            #[inline(always)]
            fn truncate(bits: u128) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn put<S: Sink>(self, big: bool, sink: &mut S) -> Result<(), Fail> {
                sink.put(&if big { self.to_be_bytes() } else { self.to_le_bytes() })
            }

            #[inline(always)]
            fn get<'de, S: Source<'de>>(big: bool, source: &mut S) -> Result<Self, Fail> {
                let Ok(bytes) = source.array() else { return Err(Fail(())) };
                Ok(if big { Self::from_be_bytes(bytes) } else { Self::from_le_bytes(bytes) })
            }
        }

        impl Encode for $ty {
            type Kind = $kind;
            const SHAPE: &'static Shape = &Shape::Int(<$shown_as>::RANGE);
            const REACH: Reach = Reach::$reach;

            encode_plainly!();

            #[inline(always)]
            fn write_as<F: Format, S: Sink>(this: &Self, _: F, sink: &mut S) -> Result<(), Fail> {
                const { assert_width(Reach::$reach, F::SPEC.repr) };
                write::<Self, F, S>(*this, sink)
            }

            #[inline(always)]
            fn write_array<F: Format, S: Sink, const N: usize>(
                items: &[Self; N],
                format: F,
                sink: &mut S,
            ) -> Result<(), Fail> {
                const { assert_width(Reach::$reach, F::SPEC.repr) };
                if const { is_native::<Self, F>() && !S::TRACED && N <= 64 } {
                    let big = const { F::SPEC.big };
                    let mut bytes = [[0; size_of::<$ty>()]; N];
                    for (bytes, item) in bytes.iter_mut().zip(items) {
                        *bytes = if big { item.to_be_bytes() } else { item.to_le_bytes() };
                    }
                    sink.put(bytes.as_flattened())
                } else {
                    super::array::write::<Self, _, F, S, N>(items, format, sink)
                }
            }

            #[inline(always)]
            fn same_arrays<const N: usize>(a: &[Self; N], b: &[Self; N], _: Option<Scale>) -> bool {
                a == b
            }

            #[inline(always)]
            fn to_word(this: &Self) -> u128 {
                this.extend()
            }

            #[inline(always)]
            fn is_terminator(this: &Self) -> bool {
                *this == 0
            }

            #[inline(always)]
            fn same_as(this: &Self, other: &Self, _: Option<Scale>) -> bool {
                *this == *other
            }

            #[inline]
            fn reflect_to<V: FnMut(Token<'_>)>(this: &Self, visit: &mut V) {
                visit(token(*this));
            }

            $($($encode)*)?
        }

        impl<'de> Decode<'de> for $ty {
            decode_plainly!('de);

            #[inline(always)]
            fn read_as<F: Format, S: Source<'de>>(_: F, source: &mut S) -> Result<Self, Fail> {
                const { assert_width(Reach::$reach, F::SPEC.repr) };
                let result = read::<Self, F, S>(source);
                if S::EXPLAINS {
                    let _ = result.as_ref().map(|value| show(source, token(*value)));
                }
                result
            }

            #[inline(always)]
            fn from_word<S: Source<'de>>(bits: u128, source: &mut S) -> Result<Self, Fail> {
                show(source, Token::Unsigned(bits));
                // The derive checks the width, but counts a `usize` as 64 bits.
                if const { Reach::$reach.needs_as() } && !Self::RANGE.holds(bits as i128) {
                    return Err(source.fail_in_word(Cause::range(bits as i128, Self::RANGE)));
                }
                Ok(bits as Self)
            }

            #[inline(always)]
            fn placeholder() -> Option<Self> {
                Some(0)
            }

            #[inline(always)]
            fn carry_over<S: Source<'de>>(this: &Self, _: Option<Scale>, _: &mut S) -> Result<Self, Fail> {
                Ok(*this)
            }

            $($($decode)*)?
        }
    )*};
}

integers! {
    u8: Packable, INT, u8, {
        #[inline(always)]
        fn write_list<F: Format, S: Sink>(items: &[u8], format: F, sink: &mut S) -> Result<(), Fail> {
            if const { is_native::<u8, F>() } {
                super::bytes::write(items, format, sink)
            } else {
                super::list::write_plain::<u8, _, F, S>(items, format, sink)
            }
        }
    }, {
        #[cfg(feature = "alloc")]
        #[inline(always)]
        fn read_list<F: Format, S: Source<'de>>(format: F, source: &mut S) -> Result<alloc::vec::Vec<u8>, Fail> {
            if const { is_native::<u8, F>() } {
                super::bytes::read(format, source).inspect(|bytes| show(source, Token::Bytes(bytes)))
            } else {
                super::vec::read_plain::<u8, _, F, S>(format, source)
            }
        }
    };
    u16: Packable, INT, u16;
    u32: Packable, INT, u32;
    u64: Packable, INT, u64;
    u128: Packable, INT, u128;
    usize: Packable, USIZE, u64;
    i8: Value, INT, i8;
    i16: Value, INT, i16;
    i32: Value, INT, i32;
    i64: Value, INT, i64;
    i128: Value, INT, i128;
    isize: Value, USIZE, i64;
}
