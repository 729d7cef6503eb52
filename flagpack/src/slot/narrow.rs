//! An integer whose bit chooses its width.

use core::marker::PhantomData;

use super::{Held, Place, ReadSlot, Slot};
use crate::cursor::Fail;
use crate::delta::{DeltaSlot, ReadDeltaSlot};
use crate::format::{As, Format, Int};
use crate::schema::Role;
use crate::sink::Sink;
use crate::source::{Source, refuse};
use crate::types::int::Integer;
use crate::wire::{Decode, Encode};

/// Sent in `BYTES` bytes when it fits, and otherwise in the format `F` with its bit set.
pub struct Narrow<F, const BYTES: u8, const SIGNED: bool>(PhantomData<F>);

impl<F, const BYTES: u8, const SIGNED: bool> Narrow<F, BYTES, SIGNED> {
    const RANGE: Int = Int { bytes: BYTES, signed: SIGNED };
}

impl<T: Encode + Integer, F: Format, const BYTES: u8, const SIGNED: bool> Slot<T>
    for Narrow<F, BYTES, SIGNED>
{
    type Format = F;
    const ROLE: Role = Role::Narrow(Self::RANGE);

    #[inline(always)]
    fn bits(value: &T) -> u128 {
        !Self::RANGE.holds(value.value()) as u128
    }

    #[inline(always)]
    fn write<S: Sink>(
        Held(value, _): Held<'_, T>,
        format: F,
        place: Place<'_>,
        sink: &mut S,
    ) -> Result<(), Fail> {
        if Self::bits(value) == 0 {
            return T::write_as(value, As::<F, BYTES, SIGNED>::NEW, sink);
        }
        place.set(1);
        T::write_as(value, format, sink)
    }

    #[inline(always)]
    fn same(a: Held<'_, T>, b: Held<'_, T>) -> bool {
        *a.0 == *b.0
    }
}

impl<'de, T: Decode<'de> + Integer, F: Format, const BYTES: u8, const SIGNED: bool> ReadSlot<'de, T>
    for Narrow<F, BYTES, SIGNED>
{
    #[inline(always)]
    fn read<S: Source<'de>>(bits: u128, format: F, source: &mut S) -> Result<T, Fail> {
        if bits == 0 {
            return T::read_as(As::<F, BYTES, SIGNED>::NEW, source);
        }
        let value = T::read_as(format, source)?;
        refuse(source, "a needlessly wide integer", || Self::bits(&value) == 0)?;
        Ok(value)
    }

    #[inline(always)]
    fn carry<S: Source<'de>>(value: Held<'_, T>, _: &mut S) -> Result<T, Fail> {
        Ok(*value.0)
    }
}

impl<T: Encode + Integer, F: Format, P, const BYTES: u8, const SIGNED: bool> DeltaSlot<T, P>
    for Narrow<F, BYTES, SIGNED>
{
}

impl<'de, T: Decode<'de> + Integer, F: Format, P, const BYTES: u8, const SIGNED: bool>
    ReadDeltaSlot<'de, T, P> for Narrow<F, BYTES, SIGNED>
{
}
