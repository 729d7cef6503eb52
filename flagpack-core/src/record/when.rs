//! The slot of a field that is sent when its condition holds.

use core::marker::PhantomData;

#[cfg(feature = "tokio")]
use super::IntoContext;
use super::presence::Presence;
use super::{Bit, FieldContext, Group, ReadSlot, Rule, Slot, TypeDefault};
use crate::codec::{Coder, Decoder, Leaf};
use crate::error::Cause;
use crate::format::Format;
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Cursor, Fail, Input, Output, Reader, Writer};
use crate::schema::Role;

/// Sent by the coder `W` in the format `F`, if [`FieldContext::holds`]. Otherwise it has the
/// default that rule `N` of `R` gives, as a [`Bit`] would.
pub struct When<W, F, R = TypeDefault, const N: usize = 0>(PhantomData<(W, F, R)>);

impl<W, F: Format, R, const N: usize> When<W, F, R, N> {
    /// Fails unless `value` agrees with the condition.
    #[inline(always)]
    pub(crate) fn check<T>(value: &T, holds: bool, cursor: &mut impl Cursor) -> Result<(), Fail>
    where
        W: Coder<T>,
        R: Rule<Leaf<T, W>, N>,
    {
        let is_default = || Bit::<W, F, R, N>::is_default(value);
        match holds {
            false if !is_default() => Err(cursor.fail(Cause::Unsent)),
            true if const { W::SHAPE.is_option() } && is_default() => {
                Err(cursor.fail(Cause::NoneWhenSent))
            }
            _ => Ok(()),
        }
    }
}

impl<T, W: Coder<T>, F: Format, R: Rule<Leaf<T, W>, N>, const N: usize> Slot<T>
    for When<W, F, R, N>
{
    type Format = F;
    type Coder = W;

    const ROLE: Role = match <Bit<W, F, R, N> as Slot<T>>::ROLE {
        Role::Presence(presence) => Role::When(presence),
        role => role,
    };

    #[inline(always)]
    fn bits(_: &T) -> u128 {
        0
    }

    #[inline(always)]
    fn same(base: &T, new: &T, _: Group) -> bool {
        W::same(base, new, const { &F::KEYS })
    }

    #[inline(always)]
    fn write<O: Output>(
        value: &T,
        field: FieldContext<F>,
        _: &mut u128,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        Self::check(value, field.holds, writer)?;
        if !field.holds {
            Ok(())
        } else if const { W::SHAPE.is_option() } {
            W::write_flagged(value, field.format, writer)
        } else {
            W::write(value, field.format, writer)
        }
    }
}

impl<'de, T, W: Decoder<'de, T>, F: Format, R: Rule<Leaf<T, W>, N>, const N: usize> ReadSlot<'de, T>
    for When<W, F, R, N>
{
    #[inline(always)]
    fn read<I: Input<'de>>(
        field: FieldContext<F>,
        _: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        if !field.holds {
            Bit::<W, F, R, N>::charged_absent(reader)
        } else if const { W::SHAPE.is_option() } {
            W::read_flagged(field.format, reader)
        } else {
            W::read(field.format, reader)
        }
    }

    /// A baseline's `context` is not known any more, so the value says whether it was sent.
    #[inline(always)]
    fn round_trip<I: Input<'de>>(
        value: &T,
        _: Group,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        Bit::<W, F, R, N>::round_trip(value, Group::NONE, reader)
    }

    #[cfg(feature = "tokio")]
    #[inline(never)]
    fn scan_field(
        field: impl IntoContext<F>,
        _: u128,
        reader: &mut Scanner<'de, '_>,
    ) -> Result<(), Fail> {
        let field = field.into_context();
        if !field.holds {
            Ok(())
        } else if const { W::SHAPE.is_option() } {
            W::scan_flagged(field.format, reader)
        } else {
            W::scan(field.format, reader)
        }
    }
}
