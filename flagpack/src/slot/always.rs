//! A field with no bit.

use core::marker::PhantomData;

use super::{Held, Place, ReadSlot, Slot};
use crate::cursor::Fail;
use crate::delta::{DeltaSlot, Patch, ReadDeltaSlot, ReadPatch};
use crate::format::Format;
use crate::schema::Role;
use crate::sink::Sink;
use crate::source::Source;
use crate::wire::{Decode, Encode};

/// Always sent, with the codec `C` in the format `F`.
pub struct Always<C, F>(PhantomData<(C, F)>);

impl<T: Encode<C>, C, F: Format> Slot<T> for Always<C, F> {
    type Format = F;
    const ROLE: Role = Role::Always;

    #[inline(always)]
    fn bits(_: &T) -> u128 {
        0
    }

    #[inline(always)]
    fn write<S: Sink>(
        value: Held<'_, T>,
        format: F,
        _: Place<'_>,
        sink: &mut S,
    ) -> Result<(), Fail> {
        T::write_as(value.0, format, sink)
    }

    #[inline(always)]
    fn same(a: Held<'_, T>, b: Held<'_, T>) -> bool {
        T::same_as(a.0, b.0, const { F::SPEC.scale })
    }
}

impl<'de, T: Decode<'de, C>, C, F: Format> ReadSlot<'de, T> for Always<C, F> {
    #[inline(always)]
    fn read<S: Source<'de>>(_: u128, format: F, source: &mut S) -> Result<T, Fail> {
        T::read_as(format, source)
    }

    #[inline(always)]
    fn carry<S: Source<'de>>(value: Held<'_, T>, source: &mut S) -> Result<T, Fail> {
        T::carry_over(value.0, const { F::SPEC.scale }, source)
    }
}

impl<T: Encode<C>, C, F: Format, P: Patch<T, C>> DeltaSlot<T, P> for Always<C, F> {
    #[inline(always)]
    fn write_delta<S: Sink>(
        base: Option<Held<'_, T>>,
        new: Held<'_, T>,
        _: bool,
        format: F,
        _: Place<'_>,
        sink: &mut S,
    ) -> Result<(), Fail> {
        match base {
            Some(base) => P::write(base.0, new.0, format, sink),
            None => T::write_as(new.0, format, sink),
        }
    }

    #[inline(always)]
    fn has_event(value: Held<'_, T>) -> bool {
        P::has_event(value.0)
    }
}

impl<'de, T: Decode<'de, C>, C, F: Format, P: ReadPatch<'de, T, C>> ReadDeltaSlot<'de, T, P>
    for Always<C, F>
{
    #[inline(always)]
    fn read_delta<S: Source<'de>>(
        base: Option<Held<'_, T>>,
        _: u128,
        format: F,
        source: &mut S,
    ) -> Result<T, Fail> {
        match base {
            Some(base) => P::read(base.0, format, source),
            None => T::read_as(format, source),
        }
    }
}
