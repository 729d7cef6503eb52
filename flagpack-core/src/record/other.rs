//! The key `other`: the slot of the field that holds an unknown tag.

use core::marker::PhantomData;

use super::{FieldContext, Group, ReadSlot, Slot};
use crate::codec::{Coder, Decoder, ReadBits};
use crate::error::{Cause, Mark};
use crate::format::{AsUvarint, Format, Keys, Little};
use crate::io::{Cursor, Fail, Input, Integer, Output, Reader, Writer};
use crate::schema::Role;
use crate::types::int::from_number;

/// An integer with the coder `W`. The enum writes it, and hands it back in place of the word.
pub struct OtherTag<W>(PhantomData<W>);

/// Fails unless `tag`, which may come from a field, fits the integer `T` that the enum writes.
#[inline(always)]
pub fn check_tag<T: Integer>(tag: i128, cursor: &mut impl Cursor) -> Result<(), Fail> {
    cursor.mark(Mark::Header);
    if T::RANGE.holds(tag) { Ok(()) } else { Err(cursor.fail(Cause::range(tag, T::RANGE))) }
}

impl<T, W: Coder<T>> Slot<T> for OtherTag<W> {
    type Format = Little;
    type Coder = W;

    const ROLE: Role = Role::Tag;

    #[inline(always)]
    fn bits(_: &T) -> u128 {
        0
    }

    #[inline(always)]
    fn same(base: &T, new: &T, _: Group) -> bool {
        W::same(base, new, &Keys::PLAIN)
    }

    #[inline(always)]
    fn write<O: Output>(
        value: &T,
        field: FieldContext<Little>,
        _: &mut u128,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        // Only a value that does not convert to an integer differs from itself. Writing it
        // gives the error.
        if !Self::same(value, value, Group::NONE) {
            return W::write(value, AsUvarint::<Little>::NEW, writer);
        }
        if field.holds { Ok(()) } else { Err(writer.fail(Cause::KnownTag)) }
    }
}

impl<'de, T, W: Decoder<'de, T> + ReadBits<'de, T>> ReadSlot<'de, T> for OtherTag<W> {
    #[inline(always)]
    fn read<I: Input<'de>>(
        _: FieldContext<Little>,
        tag: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        from_number::<T, W, I>(tag as i128, reader)
    }

    #[inline(always)]
    fn round_trip<I: Input<'de>>(
        value: &T,
        _: Group,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        W::round_trip(value, &Keys::PLAIN, reader)
    }
}
