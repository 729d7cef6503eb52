//! The slot of a field with no bit.

use core::marker::PhantomData;

#[cfg(feature = "tokio")]
use super::IntoContext;
use super::{FieldContext, Group, ReadSlot, Slot};
use crate::codec::{Coder, Decoder};
use crate::format::Format;
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Fail, Input, Output, Reader, Writer};
use crate::schema::Role;

/// Always sent, by the coder `W` in the format `F`.
pub struct Always<W, F>(PhantomData<(W, F)>);

impl<T, W: Coder<T>, F: Format> Slot<T> for Always<W, F> {
    type Format = F;
    type Coder = W;
    const ROLE: Role = Role::Always;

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
        W::write(value, field.format, writer)
    }
}

impl<'de, T, W: Decoder<'de, T>, F: Format> ReadSlot<'de, T> for Always<W, F> {
    #[inline(always)]
    fn read<I: Input<'de>>(
        field: FieldContext<F>,
        _: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        W::read(field.format, reader)
    }

    #[inline(always)]
    fn round_trip<I: Input<'de>>(
        value: &T,
        _: Group,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        W::round_trip(value, const { &F::KEYS }, reader)
    }

    #[cfg(feature = "tokio")]
    #[inline(never)]
    fn scan_field(
        field: impl IntoContext<F>,
        _: u128,
        reader: &mut Scanner<'de, '_>,
    ) -> Result<(), Fail> {
        W::scan(field.into_context().format, reader)
    }
}
