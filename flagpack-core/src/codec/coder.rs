//! The jobs of a coder, one trait each. `T` is the type that the coder works on.

use super::Leaves;
use crate::format::{Format, Keys};
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Fail, Input, Output, Reader, Writer};
use crate::schema::{KeyTargets, Shape, Token};
use crate::types::collect::{self, Collect};
use crate::types::placeholder::Repeat;
use crate::types::{array, list};

/// All that is needed to encode a `T`.
pub trait Coder<T>: Write<T> + Leaves<T> {}

impl<T, W: Write<T> + Leaves<T>> Coder<T> for W {}

/// All that is needed to decode a `T`.
pub trait Decoder<'de, T>: Coder<T> + Read<'de, T> + RoundTrip<'de, T> {}

impl<'de, T, W: Coder<T> + Read<'de, T> + RoundTrip<'de, T>> Decoder<'de, T> for W {}

/// Describes the type and its values, for the schema.
pub trait Describe<T>: Sized {
    /// The type, as constant data.
    const SHAPE: &'static Shape;

    /// Which `#[wire]` keys have a meaning on it. The default is for a derived or hand-written
    /// type.
    const KEY_TARGETS: KeyTargets = KeyTargets::LEVEL;

    /// Whether it is or holds a derived type that has a byte order, but states none.
    const UNSTATED_ORDER: bool = false;

    /// Hands the pieces of `value` to `visit`. This is how a `default` gets into the schema.
    fn reflect<V: FnMut(Token<'_>)>(value: &T, visit: &mut V);

    /// `false` or `None`, if it is written as a `bool` or an `Option`. A clear bit stands for that.
    #[inline(always)]
    fn cleared() -> Option<T> {
        None
    }
}

/// Compares values by what they would write. `PartialEq` would not do: a type may lack it, and it
/// disagrees with the wire about NaN, `-0.0` and scaled floats.
pub trait Compare<T> {
    /// Whether `T` is an `Option` itself, and not a type that is written as one.
    const IS_OPTION: bool = false;

    /// Whether both would be written the same, under the field's `keys`, which may round or clamp
    /// them.
    fn same(a: &T, b: &T, keys: &Keys) -> bool;

    /// [`same`](Self::same) for each pair of elements. Integers do it in one comparison.
    #[inline(always)]
    fn same_arrays<const N: usize>(a: &[T; N], b: &[T; N], keys: &Keys) -> bool {
        list::same_elements::<T, Self>(a.iter(), b.iter(), keys)
    }

    /// Whether this is `None`. It is asked only if [`IS_OPTION`](Self::IS_OPTION).
    #[inline(always)]
    fn is_none(_value: &T) -> bool {
        false
    }

    /// Whether this is the integer zero, which ends a `len = nul` list.
    #[inline(always)]
    fn is_terminator(_value: &T) -> bool {
        false
    }
}

/// Writes values under a field's `#[wire]` keys, which are `format`.
pub trait Write<T>: Describe<T> + Compare<T> {
    /// Writes the plain form.
    fn write<F: Format, O: Output>(
        value: &T,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail>;

    /// Writes the payload of a flagged field, without the 0 or 1 byte that the flag replaces.
    #[inline(always)]
    fn write_flagged<F: Format, O: Output>(
        value: &T,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        Self::write(value, format, writer)
    }

    /// [`write`](Self::write) with no length prefix, forced inline. It is for the outermost value
    /// and the body of a loop, where that always pays. Elsewhere the optimiser decides.
    #[inline(always)]
    fn write_inline<F: Format, O: Output>(
        value: &T,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        Self::write(value, format, writer)
    }

    /// Writes a list of these. Bytes do it in one copy.
    #[inline(always)]
    fn write_list<F: Format, O: Output>(
        items: &[T],
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        list::write_elements::<T, Self, F, O>(items.iter(), format, writer)
    }

    /// Writes an array of these. Integers do it in one copy.
    #[inline(always)]
    fn write_array<F: Format, O: Output, const N: usize>(
        items: &[T; N],
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        array::write_elements::<T, Self, F, O, N>(items, format, writer)
    }
}

/// Reads what [`Write`] wrote.
#[diagnostic::on_unimplemented(
    message = "`{T}` can be written, but not read",
    label = "flagpack cannot read this type",
    note = "only `&str` and `&[u8]` can borrow from the input; use an owned type, such as a `Vec`"
)]
pub trait Read<'de, T>: Describe<T> + Compare<T> {
    /// Reads the plain form.
    fn read<F: Format, I: Input<'de>>(format: F, reader: &mut Reader<'de, I>) -> Result<T, Fail>;

    /// See [`Write::write_flagged`].
    #[inline(always)]
    fn read_flagged<F: Format, I: Input<'de>>(
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        Self::read(format, reader)
    }

    /// See [`Write::write_inline`].
    #[inline(always)]
    fn read_inline<F: Format, I: Input<'de>>(
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        Self::read(format, reader)
    }

    /// See [`Write::write_list`].
    #[inline(always)]
    fn read_list<L: Collect<T>, F: Format, I: Input<'de>>(
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<L, Fail> {
        collect::read_elements::<T, Self, L, F, I>(format, reader)
    }

    /// Any value that costs nothing to make, repeated as `R` says. Safe Rust cannot leave an array
    /// unset, so one is filled with these and then overwritten. It fails if the type has none.
    #[inline(always)]
    fn placeholder<R: Repeat<T>>() -> Result<R::Output, Fail> {
        Err(Fail(()))
    }

    /// [`read`](Self::read), over a value that is already there. An array fills itself in place, so
    /// that a large one is not copied through the stack.
    #[inline(always)]
    fn read_into<F: Format, I: Input<'de>>(
        value: &mut T,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<(), Fail> {
        let Ok(read) = Self::read(format, reader) else { return Err(Fail(())) };
        *value = read;
        Ok(())
    }

    /// [`read_into`](Self::read_into) for each element of an array. Bytes do it in one copy.
    #[inline(always)]
    fn read_array_into<F: Format, I: Input<'de>, const N: usize>(
        items: &mut [T; N],
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<(), Fail> {
        array::read_elements_into::<T, Self, F, I, N>(items, format, reader)
    }

    /// Passes over a value in a stream, to find its end. Reading and dropping it
    /// will do, unless it has parts that can be large.
    #[cfg(feature = "tokio")]
    fn scan<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        Self::read(format, reader).map(drop)
    }

    /// [`scan`](Self::scan), for what [`read_flagged`](Self::read_flagged) reads.
    #[cfg(feature = "tokio")]
    fn scan_flagged<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        Self::scan(format, reader)
    }

    /// Reads only as far as the tag, and returns it. It is called for enums alone.
    #[cfg(feature = "tokio")]
    fn scan_tag<F: Format>(_format: F, _reader: &mut Scanner<'de, '_>) -> Result<i128, Fail> {
        Err(Fail(()))
    }
}

/// Copies a value for a delta, which keeps the baseline's value of each field that it leaves out.
pub trait RoundTrip<'de, T> {
    /// What `value` would be after it was encoded and decoded. Nothing is read from `reader`,
    /// which is there for its limits and its errors.
    fn round_trip<I: Input<'de>>(
        value: &T,
        keys: &Keys,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail>;
}

/// Writes a value that `bits` puts in the flags word: a number, or the tag of an enum.
#[diagnostic::on_unimplemented(
    message = "`bits` needs an array, a vector, a number or a derived enum",
    label = "this type cannot be spread over several bits",
    note = "use `bit = N` to say whether a value is present"
)]
pub trait WriteBits<T> {
    /// The number that goes in the word. It has too many bits if the value does not fit.
    fn to_bits<F: Format>(value: &T) -> u128;

    /// Writes the rest of the value, which is the fields of an enum's variant.
    #[inline(always)]
    fn write_rest<O: Output>(_value: &T, _writer: &mut Writer<O>) -> Result<(), Fail> {
        Ok(())
    }
}

/// Reads what [`WriteBits`] wrote.
#[diagnostic::on_unimplemented(
    message = "`bits` needs an array, a vector, a number or a derived enum",
    label = "this type cannot be spread over several bits",
    note = "use `bit = N` to say whether a value is present"
)]
pub trait ReadBits<'de, T>: WriteBits<T> {
    /// The value that has `bits` in the word. It reads the rest.
    fn from_bits<F: Format, I: Input<'de>>(
        bits: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail>;

    /// See `Read::scan`.
    #[cfg(feature = "tokio")]
    fn scan_rest<F: Format>(bits: u128, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        Self::from_bits::<F, _>(bits, reader).map(drop)
    }
}
