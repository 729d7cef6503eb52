//! The slot of a number, or the tag of an enum, that lives in the word itself.

use core::marker::PhantomData;

#[cfg(feature = "tokio")]
use super::IntoContext;
use super::{FieldContext, Group, ReadSlot, Slot};
use crate::codec::{Coder, Decoder, ReadBits, WriteBits};
use crate::error::Cause;
use crate::format::{Format, InBits};
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Cursor, Fail, Input, Output, Reader, Writer};
use crate::schema::Role;

/// Held in `WIDTH` bits, by the coder `W` in the format `F`.
pub struct InWord<W, F, const WIDTH: u32>(PhantomData<(W, F)>);

impl<W, F, const WIDTH: u32> InWord<W, F, WIDTH> {
    const MAX: u128 = u128::MAX >> (128 - WIDTH);
}

impl<T, W: Coder<T> + WriteBits<T>, F: Format, const WIDTH: u32> Slot<T> for InWord<W, F, WIDTH> {
    type Format = InBits<F, WIDTH>;
    type Coder = W;
    const ROLE: Role = Role::InWord;

    #[inline(always)]
    fn bits(value: &T) -> u128 {
        W::to_bits::<Self::Format>(value) & Self::MAX
    }

    #[inline(always)]
    fn same(base: &T, new: &T, _: Group) -> bool {
        W::same(base, new, const { &Self::Format::KEYS })
    }

    #[inline(always)]
    fn write<O: Output>(
        value: &T,
        field: FieldContext<Self::Format>,
        word: &mut u128,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        let bits = W::to_bits::<Self::Format>(value);
        if bits > Self::MAX {
            return Err(writer.fail_in_word(Cause::WordRange(WIDTH)));
        }
        field.set(word, bits);
        W::write_rest(value, writer)
    }
}

impl<'de, T, W: Decoder<'de, T> + ReadBits<'de, T>, F: Format, const WIDTH: u32> ReadSlot<'de, T>
    for InWord<W, F, WIDTH>
{
    #[inline(always)]
    fn read<I: Input<'de>>(
        field: FieldContext<Self::Format>,
        word: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        W::from_bits::<Self::Format, I>(field.bits(word, WIDTH), reader)
    }

    #[inline(always)]
    fn round_trip<I: Input<'de>>(
        value: &T,
        _: Group,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        W::round_trip(value, const { &Self::Format::KEYS }, reader)
    }

    #[cfg(feature = "tokio")]
    #[inline(never)]
    fn scan_field(
        field: impl IntoContext<Self::Format>,
        word: u128,
        reader: &mut Scanner<'de, '_>,
    ) -> Result<(), Fail> {
        W::scan_rest::<Self::Format>(field.into_context().bits(word, WIDTH), reader)
    }
}
