//! The slot of a field whose bit says that it is present.
//!
//! `bool` and `Option` are no special case here: their default is `false` or `None`, and
//! [`write_flagged`](crate::codec::Write::write_flagged) leaves out the byte that the bit replaces.

use core::marker::PhantomData;
use core::mem::needs_drop;

#[cfg(feature = "tokio")]
use super::IntoContext;
use super::presence::{Presence, absent_leaf};
use super::{FieldContext, Group, ReadSlot, Rule, Slot, TypeDefault};
use crate::codec::{Coder, Decoder, Describe, Leaf};
use crate::error::{Cause, Name};
use crate::format::Format;
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Cursor, Fail, Input, Output, Reader, Source, Writer};
use crate::schema::{self, Role};
use crate::types::array::ArrayOf;

/// Sent by the coder `W` in the format `F`, when rule `N` of `R` says that it is present.
///
/// The last three have defaults because rustc checks each constant argument as a function body of
/// its own, so leaving them out shortens the build.
pub struct Bit<W, F, R = TypeDefault, const N: usize = 0, const SHARED: bool = false>(
    PhantomData<(W, F, R)>,
);

/// The non-canonical form of a bit that the encoder would not have written.
pub(crate) const WRONG_BIT: &str = "a bit that the value does not call for";

impl<T, W: Coder<T>, F: Format, R: Rule<Leaf<T, W>, N>, const N: usize, const SHARED: bool> Slot<T>
    for Bit<W, F, R, N, SHARED>
{
    type Format = F;
    type Coder = W;
    const ROLE: Role = Role::Presence(schema::Presence {
        default: |mut visit| W::LeafCoder::reflect(&absent_leaf::<T, W, R, N>(), &mut visit),
        predicate: R::PREDICATE,
        lossy: R::LOSSY,
        shared: SHARED,
    });

    #[inline(always)]
    fn bits(value: &T) -> u128 {
        Self::is_present(value) as u128
    }

    #[inline(always)]
    fn same(base: &T, new: &T, group: Group) -> bool {
        let is_dropped = Self::is_dropped(base, group.was_present);
        is_dropped == Self::is_dropped(new, group.is_present)
            && (is_dropped || W::same(base, new, const { &F::KEYS }))
    }

    #[inline(always)]
    fn write<O: Output>(
        value: &T,
        field: FieldContext<F>,
        word: &mut u128,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        let Ok(is_sent) = Self::is_sent(value, field.group.is_present, writer) else {
            return Err(Fail(()));
        };
        if const { W::SHAPE.is_bool() } {
            field.set(word, is_sent as u128);
            // It writes nothing, but a value that does not convert to a `bool` fails.
            return W::write_flagged(value, field.format, writer);
        } else if is_sent {
            field.set(word, 1);
            return W::write_flagged(value, field.format, writer);
        }
        Ok(())
    }

    #[inline(always)]
    fn are_all_absent<const LEN: usize>(values: &[T; LEN]) -> bool {
        (const { !needs_drop::<T>() })
            && !Self::is_present(&<Self as Presence<T>>::absent())
            && Bit::<ArrayOf<W>, F, R, N, SHARED>::is_default(values)
    }

    #[inline(always)]
    fn is_canonical(value: &T, group: Group) -> bool {
        Self::is_present(value)
            || if group.is_present {
                const { !W::SHAPE.is_bool_or_option() }
            } else {
                Self::is_default(value)
            }
    }
}

impl<'de, T, W, F, R, const N: usize, const SHARED: bool> ReadSlot<'de, T>
    for Bit<W, F, R, N, SHARED>
where
    W: Decoder<'de, T>,
    F: Format,
    R: Rule<Leaf<T, W>, N>,
{
    #[inline(always)]
    fn read<I: Input<'de>>(
        field: FieldContext<F>,
        word: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        let is_set = field.is_set(word);
        // A shared bit is checked once all of its fields are read.
        if const { SHARED || !I::MAY_BE_STRICT } {
            return if is_set {
                W::read_flagged(field.format, reader)
            } else {
                Self::charged_absent(reader)
            };
        }
        let fine_steps = reader.fine_steps_read;
        check_bit::<T, Self, I>(
            if is_set {
                W::read_flagged(field.format, reader)
            } else {
                Self::charged_absent(reader)
            },
            is_set,
            reader.fine_steps_read != fine_steps,
            reader,
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn round_trip<I: Input<'de>>(
        value: &T,
        group: Group,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        if Self::is_dropped(value, group.is_present)
            || Self::rounds_to_default(value, group.is_present)
        {
            Self::charged_absent(reader)
        } else {
            W::round_trip(value, const { &F::KEYS }, reader)
        }
    }

    #[inline(always)]
    fn cheap_absent() -> Option<T> {
        if const { needs_drop::<T>() } { None } else { Some(Self::absent()) }
    }

    #[cfg(feature = "tokio")]
    #[inline(never)]
    fn scan_field(
        field: impl IntoContext<F>,
        word: u128,
        reader: &mut Scanner<'de, '_>,
    ) -> Result<(), Fail> {
        let field = field.into_context();
        if field.is_set(word) { W::scan_flagged(field.format, reader) } else { Ok(()) }
    }
}

/// Under `strict`, refuses a value that was read under a bit that the encoder would not give it.
#[cfg_attr(not(debug_assertions), inline(always))]
fn check_bit<'de, T, S: Presence<T>, I: Input<'de>>(
    result: Result<T, Fail>,
    is_set: bool,
    may_look_absent: bool,
    reader: &mut Reader<'de, I>,
) -> Result<T, Fail> {
    if let Ok(value) = &result {
        reader.reject_if_strict(WRONG_BIT, || {
            S::is_present(value) != is_set && !(is_set && may_look_absent)
        })?;
    }
    result
}

/// What [`check_shared_bit`] needs to know from before the record's fields are read.
#[inline(always)]
pub fn fine_steps_read<I>(reader: &Reader<'_, I>) -> usize {
    reader.fine_steps_read
}

/// Under `strict`, refuses a shared bit unless `is_canonical` says that the encoder would have
/// written it so. The error names `first_field`.
#[inline(always)]
pub fn check_shared_bit<'de, I: Input<'de>>(
    first_field: Name,
    fine_steps_before: usize,
    reader: &mut Reader<'de, I>,
    is_canonical: impl FnOnce() -> bool,
) -> Result<(), Fail> {
    if reader.is_strict() && reader.fine_steps_read == fine_steps_before && !is_canonical() {
        reader.start_field(first_field);
        return Err(reader
            .fail_in_word(Cause::NonCanonical("a shared bit that its values do not call for")));
    }
    Ok(())
}
