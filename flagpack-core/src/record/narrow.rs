//! The slot of an integer whose bit chooses its width.

use core::marker::PhantomData;

use super::{FieldContext, Group, ReadSlot, Slot};
use crate::codec::{Coder, Decoder, Integral};
use crate::format::{As, Format, Int};
use crate::io::{Fail, Input, Output, Reader, Writer};
use crate::schema::Role;

/// Sent by the coder `W`: in `BYTES` bytes when it fits, and otherwise in the format `F` with its
/// bit set.
pub struct Narrow<W, F, const BYTES: u8, const SIGNED: bool>(PhantomData<(W, F)>);

impl<W, F, const BYTES: u8, const SIGNED: bool> Narrow<W, F, BYTES, SIGNED> {
    const RANGE: Int = Int { bytes: BYTES, signed: SIGNED };
}

impl<T, W: Coder<T> + Integral<T>, F: Format, const BYTES: u8, const SIGNED: bool> Slot<T>
    for Narrow<W, F, BYTES, SIGNED>
{
    type Format = F;
    type Coder = W;
    const ROLE: Role = Role::Narrow(Self::RANGE);

    #[inline(always)]
    fn bits(value: &T) -> u128 {
        !Self::RANGE.holds(W::value(value)) as u128
    }

    #[inline(always)]
    fn same(base: &T, new: &T, _: Group) -> bool {
        W::same(base, new, const { &F::KEYS })
    }

    #[inline(always)]
    fn write<O: Output>(
        value: &T,
        field: FieldContext<F>,
        word: &mut u128,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        if Self::bits(value) == 0 {
            return W::write(value, As::<F, BYTES, SIGNED>::NEW, writer);
        }
        field.set(word, 1);
        W::write(value, field.format, writer)
    }
}

impl<'de, T, W: Decoder<'de, T> + Integral<T>, F: Format, const BYTES: u8, const SIGNED: bool>
    ReadSlot<'de, T> for Narrow<W, F, BYTES, SIGNED>
{
    #[inline(always)]
    fn read<I: Input<'de>>(
        field: FieldContext<F>,
        word: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        if !field.is_set(word) {
            return W::read(As::<F, BYTES, SIGNED>::NEW, reader);
        }
        let value = W::read(field.format, reader)?;
        reader.reject_if_strict("a needlessly wide integer", || Self::bits(&value) == 0)?;
        Ok(value)
    }

    #[inline(always)]
    fn round_trip<I: Input<'de>>(
        value: &T,
        _: Group,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        W::round_trip(value, const { &F::KEYS }, reader)
    }
}
