//! A flagged field in a delta, where its bit says that it changed.

use core::marker::PhantomData;

use super::slot::{Patch, ReadPatch};
use super::{DeltaSlot, ReadDeltaSlot};
use crate::codec::level::LARGE_VALUE;
use crate::codec::{Coder, Decoder, Leaf, Write};
use crate::error::Cause;
use crate::format::{Format, Len};
use crate::io::{
    Count, Cursor, Fail, Inherited, Input, Output, Reader, WriteTask, Writer, diagnose,
};
use crate::record::bit::WRONG_BIT;
use crate::record::presence::Presence;
use crate::record::{Bit, FieldContext, Group, ReadSlot, Rule, Slot};

impl<T, W, F, R, P, const N: usize, const SHARED: bool> DeltaSlot<T, P> for Bit<W, F, R, N, SHARED>
where
    W: Coder<T>,
    F: Format,
    R: Rule<Leaf<T, W>, N>,
    P: Patch<T, W>,
{
    #[inline(always)]
    fn delta_bits(base: Option<&T>, new: &T, group: Group) -> u128 {
        match base {
            // The bit of a `bool` is its value, in a delta too.
            Some(base) if const { !W::SHAPE.is_bool() } => {
                (!Self::same(base, new, group) || <Self as DeltaSlot<T, P>>::has_event(new, group))
                    as u128
            }
            _ => Self::bits(new),
        }
    }

    #[inline(always)]
    fn write_delta<O: Output>(
        base: Option<&T>,
        new: &T,
        field: FieldContext<F>,
        word: &mut u128,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        let group = field.group;
        // What the full form would refuse, a delta refuses too.
        let is_sent = Self::is_sent(new, group.is_present, writer)?;
        if const { W::SHAPE.is_bool() } {
            field.set(word, is_sent as u128);
            return W::write_flagged(new, field.format, writer);
        }
        let is_changed = if SHARED {
            group.is_changed
        } else {
            <Self as DeltaSlot<T, P>>::delta_bits(base, new, group) != 0
        };
        if !is_changed {
            return check_count::<T, W, Self, F>(new, field, writer);
        }
        field.set(word, 1);
        let (base, new) = (
            kept::<T, Self>(base, group.was_present),
            kept::<T, Self>(Some(new), group.is_present),
        );
        // One call serves both, since rustc limits how often a function is instantiated within
        // itself.
        let result = or_absent::<T, Self, _>(
            base.and(new),
            #[inline(always)]
            |absent| P::write(base.unwrap_or(absent), new.unwrap_or(absent), field.format, writer),
        );
        if const { O::TRACED && !W::SHAPE.is_bool_or_option() } && result.is_err() && !is_sent {
            // The full form leaves this value out, so its own error would puzzle the reader.
            match refusal::<T, W, F>(&Self::absent(), field.format, writer.inherited()) {
                // These are faults of the call, whatever the value.
                None | Some(Cause::Depth(_) | Cause::NoContext) => {}
                Some(cause) => return Err(writer.fail(Cause::UnwritableDefault(cause.kind()))),
            }
        }
        result
    }

    #[inline(always)]
    fn has_event(value: &T, group: Group) -> bool {
        P::has_event(value) && !Self::is_dropped(value, group.is_present)
    }

    #[inline(always)]
    fn snap_to_default(value: T, group: Group) -> T {
        if Self::rounds_to_default(&value, group.is_present) { Self::absent() } else { value }
    }
}

impl<'de, T, W, F, R, P, const N: usize, const SHARED: bool> ReadDeltaSlot<'de, T, P>
    for Bit<W, F, R, N, SHARED>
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
        if const { W::SHAPE.is_bool() } {
            return Self::read(field, word, reader);
        }
        let (is_set, fine_steps) = (field.is_set(word), reader.fine_steps_read);
        let mut result = match base {
            _ if is_set => or_absent::<T, Self, _>(
                kept::<T, Self>(base, field.group.was_present),
                #[inline(always)]
                |base| P::read(base, field.format, reader),
            ),
            Some(base) => {
                check_count::<T, W, Self, F>(base, field.of_baseline(), reader)?;
                Self::round_trip(base, field.of_baseline().group, reader)
            }
            None => Self::charged_absent(reader),
        };
        // Fields that share a bit get these two steps once they are all read.
        if let (false, Ok(new)) = (SHARED, &mut result) {
            if is_set && Self::rounds_to_default(new, false) {
                reset::<T, Self>(new);
            }
            let is_excused = reader.fine_steps_read != fine_steps;
            reader.reject_if_strict(WRONG_BIT, || {
                let is_changed = <Self as DeltaSlot<T, P>>::delta_bits(base, new, Group::NONE) != 0;
                (is_changed != is_set && !is_excused) || !Self::is_canonical(new, Group::NONE)
            })?;
        }
        result
    }
}

/// A function of its own, so that a debug build keeps the absent value out of its caller's frame.
#[cfg_attr(not(debug_assertions), inline(always))]
fn reset<T, S: Presence<T>>(value: &mut T) {
    *value = S::absent();
}

#[inline(never)]
fn with_absent<T, S: Presence<T>, U>(body: impl FnOnce(&T) -> U) -> U {
    body(&S::absent())
}

/// `value`, unless `lossy` drops it.
#[inline(always)]
fn kept<T, S: Presence<T>>(value: Option<&T>, group_is_present: bool) -> Option<&T> {
    match value {
        Some(value) if !S::is_dropped(value, group_is_present) => Some(value),
        _ => None,
    }
}

/// Runs `body` on `value` or, if there is none, on the absent value.
#[cfg_attr(not(debug_assertions), inline(always))]
fn or_absent<T, S: Presence<T>, U>(value: Option<&T>, body: impl FnOnce(&T) -> U) -> U {
    // A debug build reserves stack for `absent` whether or not it is made.
    if const { size_of::<T>() > LARGE_VALUE } {
        return match value {
            Some(value) => body(value),
            None => with_absent::<T, S, U>(body),
        };
    }
    let absent;
    body(match value {
        Some(value) => value,
        None => {
            absent = S::absent();
            &absent
        }
    })
}

/// Fails if a list that the delta leaves out no longer has the length that its `count` gives.
#[inline(always)]
fn check_count<T, W: Write<T>, S: Presence<T>, F: Format>(
    value: &T,
    field: FieldContext<F>,
    cursor: &mut impl Cursor,
) -> Result<(), Fail> {
    if const { matches!(F::KEYS.len, Some(Len::Count)) }
        && (field.group.is_present || S::is_present(value))
        && matches!(
            refusal::<T, W, F>(value, field.format, cursor.inherited()),
            Some(Cause::Count { .. } | Cause::NegativeCount)
        )
    {
        return Err(cursor.fail(Cause::StaleCount));
    }
    Ok(())
}

/// Why `value` cannot be written as a payload, if it cannot.
fn refusal<T, W: Write<T>, F: Format>(value: &T, format: F, inherited: Inherited) -> Option<Cause> {
    struct Payload<'a, T, W, F>(&'a T, F, PhantomData<W>);

    impl<T, W: Write<T>, F: Format> WriteTask for Payload<'_, T, W, F> {
        fn write<O: Output>(&self, writer: &mut Writer<O>) -> Result<(), Fail> {
            W::write_flagged(self.0, self.1, writer)
        }
    }

    let payload = Payload::<T, W, F>(value, format, PhantomData);
    let fails = Writer::new(Count { offset: 0 }, inherited).run(&payload).is_err();
    fails.then(|| diagnose(payload, usize::MAX, inherited).cause)
}
