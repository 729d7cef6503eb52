//! A field whose bit says that it is present or, in a delta, that it changed.
//!
//! `bool` and `Option` are no special case here: their default is `false` or `None`, and
//! [`Encode::write_present`] leaves out what the bit has said.

use core::marker::PhantomData;
use core::mem::needs_drop;

use super::{Held, Place, ReadSlot, Rule, Slot, TypeDefault};
use crate::cause::Cause;
use crate::cursor::{Fail, field};
use crate::delta::{DeltaSlot, Patch, ReadDeltaSlot, ReadPatch};
use crate::format::{Format, Len};
use crate::kind::{Kind, Leaf};
use crate::path::Name;
use crate::schema::{Presence, Role, Shape, Token};
use crate::sink::{Count, Emit, Sink, Traced, Writer};
use crate::source::{Source, refuse};
use crate::wire::{Decode, Encode};

/// Sent with the codec `C` in the format `F`, when rule `N` of `R` says so.
///
/// The derive leaves the defaults unsaid, since rustc checks each constant argument as a body of
/// its own.
pub struct Bit<C, F, R = TypeDefault, const N: usize = 0, const SHARED: bool = false>(
    PhantomData<(C, F, R)>,
);

const WRONG_BIT: &str = "a bit that the value does not call for";

/// What a [`Bit`] can tell about a value.
trait Judge<T> {
    fn absent() -> T;
    fn is_default(value: &T) -> bool;
    fn is_present(value: &T) -> bool;
    /// Whether the full form sends it. Fails if it would be lost, or disagrees with a shared bit.
    fn is_sent<S: Sink>(value: Held<'_, T>, sink: &mut S) -> Result<bool, Fail>;
    /// Whether `lossy` turns it into the default.
    fn is_dropped(value: Held<'_, T>) -> bool;
    /// Whether it is left out because it is written as the default is, which it may not quite equal.
    fn rounds_to_default(value: Held<'_, T>) -> bool;
    /// The absent value, with its heap memory taken from the budget.
    fn charged_absent<'de, S: Source<'de>>(source: &mut S) -> Result<T, Fail>;
    /// Whether a `count` no longer fits this value, which a delta does not send.
    fn is_stale<F: Format>(value: Held<'_, T>, format: F, levels: usize) -> bool;

    /// Runs `body` on what stands for `value`: the default if it is dropped or there is none.
    #[inline(always)]
    fn with<U>(value: Option<Held<'_, T>>, body: impl FnOnce(&T) -> U) -> U {
        let absent;
        body(match value {
            Some(value) if !Self::is_dropped(value) => value.0,
            _ => {
                absent = Self::absent();
                &absent
            }
        })
    }
}

impl<T: Encode<C>, C, F: Format, R: Rule<Leaf<T, C>, N>, const N: usize, const SHARED: bool>
    Judge<T> for Bit<C, F, R, N, SHARED>
{
    #[inline(always)]
    fn absent() -> T {
        T::Kind::repeat(R::absent)
    }

    #[inline(always)]
    fn is_default(value: &T) -> bool {
        if const { !needs_drop::<T>() && size_of::<T>() <= 32 } {
            return T::same_as(value, &Self::absent(), const { F::SPEC.scale });
        }
        let absent = &R::absent();
        !T::Kind::any(
            value,
            #[inline(always)]
            |leaf| !Encode::<C>::same_as(leaf, absent, const { F::SPEC.scale }),
        )
    }

    #[inline(always)]
    fn is_present(value: &T) -> bool {
        if const { R::DIFFERS } {
            return !Self::is_default(value);
        }
        T::Kind::any(
            value,
            #[inline(always)]
            |leaf| {
                R::holds(
                    leaf,
                    const { if let Some(predicate) = R::PREDICATE { predicate.scale } else { None } },
                )
            },
        )
    }

    #[inline(always)]
    fn is_sent<S: Sink>(Held(value, held): Held<'_, T>, sink: &mut S) -> Result<bool, Fail> {
        // Asking this first gives an absent value one branch to take, not two.
        if const { !SHARED && !R::DIFFERS && !R::LOSSY } && Self::is_default(value) {
            Ok(Self::is_present(value))
        } else if Self::is_present(value) {
            Ok(true)
        } else if SHARED && held {
            if const { T::SHAPE.is_switch() } { Err(sink.fail(Cause::Conflict)) } else { Ok(true) }
        } else if const { !R::DIFFERS && !R::LOSSY } && !Self::is_default(value) {
            Err(sink.fail(Cause::Lost))
        } else {
            Ok(false)
        }
    }

    #[inline(always)]
    fn is_dropped(value: Held<'_, T>) -> bool {
        R::LOSSY && !value.1 && !Self::is_present(value.0)
    }

    #[inline(always)]
    fn rounds_to_default(Held(value, held): Held<'_, T>) -> bool {
        (const { is_rounded::<T, C, F>() })
            && !held
            && Self::is_default(value)
            && !Self::is_present(value)
    }

    #[inline(always)]
    fn charged_absent<'de, S: Source<'de>>(source: &mut S) -> Result<T, Fail> {
        let value = Self::absent();
        if const { needs_drop::<T>() && !T::SHAPE.leaf().is_switch() } {
            source.charge(heap::<T, C>(&value))?;
        }
        Ok(value)
    }

    #[inline(always)]
    fn is_stale<G: Format>(value: Held<'_, T>, format: G, levels: usize) -> bool {
        (const { matches!(G::SPEC.len, Some(Len::Count)) })
            && (value.1 || Self::is_present(value.0))
            && breaks_count::<T, C, G>(value.0, format, levels)
    }
}

/// Whether it is its `count`, and not its depth or an element, that keeps `value` from being sent.
fn breaks_count<T: Encode<C>, C, F: Format>(value: &T, format: F, levels: usize) -> bool {
    struct Payload<'a, T, C, F>(&'a T, F, PhantomData<C>);

    impl<T: Encode<C>, C, F: Format> Emit for Payload<'_, T, C, F> {
        fn emit<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
            T::write_present(self.0, self.1, sink)
        }
    }

    let payload = Payload(value, format, PhantomData);
    Writer::run(Count(0), levels, &payload).is_err()
        && matches!(
            Traced::diagnose(payload, &"", usize::MAX, levels).cause,
            Cause::Count { .. } | Cause::NegativeCount
        )
}

/// The heap memory that `value` owns.
#[inline]
fn heap<T: Encode<C>, C>(value: &T) -> usize {
    let mut total = 0usize;
    T::reflect_to(value, &mut |token| {
        if let Token::Heap(bytes) = token {
            total = total.saturating_add(bytes);
        }
    });
    total
}

/// Whether two values of this type can be written the same, yet differ.
const fn is_rounded<T: Encode<C>, C, F: Format>() -> bool {
    match T::SHAPE.leaf() {
        Shape::Bool | Shape::Option(_) | Shape::Int(_) | Shape::Text => false,
        Shape::Float(_) => F::SPEC.scale.is_some(),
        _ => true,
    }
}

impl<T: Encode<C>, C, F: Format, R: Rule<Leaf<T, C>, N>, const N: usize, const SHARED: bool> Slot<T>
    for Bit<C, F, R, N, SHARED>
{
    type Format = F;
    const ROLE: Role = Role::Presence(Presence {
        default: |mut visit| Encode::<C>::reflect_to(&R::absent(), &mut visit),
        predicate: R::PREDICATE,
        lossy: R::LOSSY,
        shared: SHARED,
    });

    #[inline(always)]
    fn bits(value: &T) -> u128 {
        Self::is_present(value) as u128
    }

    #[inline(always)]
    fn are_blank<const LEN: usize>(values: &[T; LEN]) -> bool {
        (const { !needs_drop::<T>() })
            && !<Self as Judge<T>>::is_present(&Self::absent())
            && <Self as Judge<[T; LEN]>>::is_default(values)
    }

    #[inline(always)]
    fn is_canonical(value: Held<'_, T>) -> bool {
        Self::is_present(value.0)
            || if value.1 { !T::SHAPE.is_switch() } else { Self::is_default(value.0) }
    }

    #[inline(always)]
    fn write<S: Sink>(
        value: Held<'_, T>,
        format: F,
        place: Place<'_>,
        sink: &mut S,
    ) -> Result<(), Fail> {
        let is_sent = Self::is_sent(value, sink)?;
        if const { T::SHAPE.is_bool() } {
            place.set(is_sent as u128);
        } else if is_sent {
            place.set(1);
            return T::write_present(value.0, format, sink);
        }
        Ok(())
    }

    #[inline(always)]
    fn same(a: Held<'_, T>, b: Held<'_, T>) -> bool {
        let dropped = Self::is_dropped(a);
        dropped == Self::is_dropped(b) && (dropped || T::same_as(a.0, b.0, const { F::SPEC.scale }))
    }
}

impl<
    'de,
    T: Decode<'de, C>,
    C,
    F: Format,
    R: Rule<Leaf<T, C>, N>,
    const N: usize,
    const SHARED: bool,
> ReadSlot<'de, T> for Bit<C, F, R, N, SHARED>
{
    #[inline(always)]
    fn read<S: Source<'de>>(bits: u128, format: F, source: &mut S) -> Result<T, Fail> {
        let result =
            if bits == 0 { Self::charged_absent(source) } else { T::read_present(format, source) };
        if const { SHARED || !S::MAY_BE_STRICT } {
            return result;
        }
        let value = result?;
        refuse(source, WRONG_BIT, || Self::bits(&value) != bits)?;
        Ok(value)
    }

    #[inline(always)]
    fn carry<S: Source<'de>>(value: Held<'_, T>, source: &mut S) -> Result<T, Fail> {
        if Self::is_dropped(value) || Self::rounds_to_default(value) {
            Self::charged_absent(source)
        } else {
            T::carry_over(value.0, const { F::SPEC.scale }, source)
        }
    }

    #[inline(always)]
    fn skipped() -> Option<T> {
        if const { needs_drop::<T>() } { None } else { Some(Self::absent()) }
    }
}

impl<
    T: Encode<C>,
    C,
    F: Format,
    R: Rule<Leaf<T, C>, N>,
    P: Patch<T, C>,
    const N: usize,
    const SHARED: bool,
> DeltaSlot<T, P> for Bit<C, F, R, N, SHARED>
{
    #[inline(always)]
    fn delta_bits(base: Option<Held<'_, T>>, new: Held<'_, T>) -> u128 {
        match base {
            Some(base) if const { !T::SHAPE.is_bool() } => {
                (!Self::same(base, new) || <Self as DeltaSlot<T, P>>::has_event(new)) as u128
            }
            _ => Self::bits(new.0),
        }
    }

    #[inline(always)]
    fn write_delta<S: Sink>(
        base: Option<Held<'_, T>>,
        new: Held<'_, T>,
        shared_bit: bool,
        format: F,
        place: Place<'_>,
        sink: &mut S,
    ) -> Result<(), Fail> {
        // What the full form would refuse, a delta refuses too.
        let is_sent = Self::is_sent(new, sink)?;
        if const { T::SHAPE.is_bool() } {
            place.set(is_sent as u128);
            Ok(())
        } else if shared_bit || !SHARED && <Self as DeltaSlot<T, P>>::delta_bits(base, new) != 0 {
            place.set(1);
            Self::with(
                base,
                #[inline(always)]
                |base| {
                    Self::with(
                        Some(new),
                        #[inline(always)]
                        |new| P::write(base, new, format, sink),
                    )
                },
            )
        } else if Self::is_stale(new, format, *sink.levels()) {
            Err(sink.fail(Cause::StaleCount))
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn has_event(value: Held<'_, T>) -> bool {
        P::has_event(value.0) && !Self::is_dropped(value)
    }

    #[inline(always)]
    fn or_default(value: T, held: bool) -> T {
        if Self::rounds_to_default(Held(&value, held)) { Self::absent() } else { value }
    }
}

impl<'de, T, C, F, R, P, const N: usize, const SHARED: bool> ReadDeltaSlot<'de, T, P>
    for Bit<C, F, R, N, SHARED>
where
    T: Decode<'de, C>,
    F: Format,
    R: Rule<Leaf<T, C>, N>,
    P: ReadPatch<'de, T, C>,
{
    #[inline(always)]
    fn read_delta<S: Source<'de>>(
        base: Option<Held<'_, T>>,
        bits: u128,
        format: F,
        source: &mut S,
    ) -> Result<T, Fail> {
        let value = match base {
            _ if const { T::SHAPE.is_bool() } => return Self::read(bits, format, source),
            _ if bits != 0 => {
                let value = Self::with(
                    base,
                    #[inline(always)]
                    |base| P::read(base, format, source),
                )?;
                <Self as DeltaSlot<T, P>>::or_default(value, SHARED)
            }
            Some(base) if Self::is_stale(base, format, *source.levels()) => {
                return Err(source.fail(Cause::StaleCount));
            }
            Some(base) => Self::carry(base, source)?,
            None => Self::charged_absent(source)?,
        };
        if const { !SHARED && S::MAY_BE_STRICT } {
            let new = Held(&value, false);
            refuse(source, WRONG_BIT, || {
                <Self as DeltaSlot<T, P>>::delta_bits(base, new) != bits || !Self::is_canonical(new)
            })?;
        }
        Ok(value)
    }
}

/// Under `strict`, refuses a shared bit unless its fields, now all read, are `canonical` with it.
#[inline(always)]
pub fn check_shared<'de, S: Source<'de>>(
    first: Name,
    source: &mut S,
    canonical: impl FnOnce() -> bool,
) -> Result<(), Fail> {
    if source.is_strict() && !canonical() {
        field(source, first);
        return Err(source
            .fail_in_word(Cause::NonCanonical("a shared bit that its values do not call for")));
    }
    Ok(())
}
