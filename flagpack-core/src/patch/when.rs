//! A field with `when` in a delta. It has no bit to say "unchanged", so it is sent if it holds.

use super::slot::{Patch, ReadPatch};
use super::{DeltaSlot, ReadDeltaSlot};
use crate::codec::{Coder, Decoder, Leaf};
use crate::format::Format;
use crate::io::{Fail, Input, Output, Reader, Writer};
use crate::record::{FieldContext, Group, ReadSlot, Rule, Slot, When};

impl<T, W, F, R, P, const N: usize> DeltaSlot<T, P> for When<W, F, R, N>
where
    W: Coder<T>,
    F: Format,
    R: Rule<Leaf<T, W>, N>,
    P: Patch<T, W>,
{
    #[inline(always)]
    fn write_delta<O: Output>(
        base: Option<&T>,
        new: &T,
        field: FieldContext<F>,
        word: &mut u128,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        match base {
            Some(base) if P::USES_BASELINE && field.holds => {
                Self::check(new, true, writer)?;
                P::write(base, new, field.format, writer)
            }
            _ => Self::write(new, field, word, writer),
        }
    }

    #[inline(always)]
    fn has_event(value: &T, _: Group) -> bool {
        P::has_event(value)
    }
}

impl<'de, T, W, F, R, P, const N: usize> ReadDeltaSlot<'de, T, P> for When<W, F, R, N>
where
    W: Decoder<'de, T>,
    F: Format,
    R: Rule<Leaf<T, W>, N>,
    P: ReadPatch<'de, T, W>,
{
    #[inline(always)]
    fn read_delta<I: Input<'de>>(
        base: Option<&T>,
        field: FieldContext<F>,
        word: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        match base {
            Some(base) if P::USES_BASELINE && field.holds => {
                let new = P::read(base, field.format, reader)?;
                Self::check(&new, true, reader).map(|()| new)
            }
            _ => Self::read(field, word, reader),
        }
    }
}
