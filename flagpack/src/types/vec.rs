//! Reading lists into a `Vec`, within the allocation budget.

use alloc::vec::Vec;

use super::list::{element_size, suspend_elements};
use crate::cause::Cause;
use crate::cursor::{Fail, element, parts};
use crate::format::{Format, Len};
use crate::length;
use crate::level;
use crate::schema::Scale;
use crate::source::{Event, Source, charge};
use crate::wire::Decode;

/// Reserves room for `more` items that the budget has already paid for.
#[inline]
pub(crate) fn reserve<'de, T, S: Source<'de>>(
    items: &mut Vec<T>,
    more: usize,
    source: &mut S,
) -> Result<(), Fail> {
    let failed = |_| source.fail(Cause::OutOfMemory(more.saturating_mul(size_of::<T>())));
    items.try_reserve_exact(more).map_err(failed)
}

/// Makes room for `more` items in a list of unknown length. Spare capacity is paid for too, so
/// the list doubles only as far as half of the budget allows, and [`finish`] gives it back.
#[inline]
pub(crate) fn grow<'de, T, S: Source<'de>>(
    items: &mut Vec<T>,
    more: usize,
    source: &mut S,
) -> Result<(), Fail> {
    let spare = items.capacity() - items.len();
    if more <= spare {
        return Ok(());
    }
    let affordable = source.state().budget / 2 / size_of::<T>().max(1);
    let extra = items.len().min(affordable).min(source.remaining()).max(more - spare);
    charge(source, (extra as u64).saturating_mul(size_of::<T>() as u64))?;
    reserve(items, spare + extra, source)
}

#[inline]
pub(crate) fn finish<'de, T, S: Source<'de>>(mut items: Vec<T>, source: &mut S) -> Vec<T> {
    let budget = &mut source.state().budget;
    *budget = budget.saturating_add((items.capacity() - items.len()) * size_of::<T>());
    items.shrink_to_fit();
    items
}

/// A closure can take an attribute only where it is an argument.
#[inline(always)]
fn inlined<F>(closure: F) -> F {
    closure
}

/// Reads a list with `read`, whose elements take at least `min_size` bytes each.
#[inline(always)]
pub(crate) fn read<'de, T: Decode<'de, C>, C, F: Format, S: Source<'de>>(
    format: F,
    min_size: usize,
    source: &mut S,
    mut read: impl FnMut(usize, &mut S) -> Result<T, Fail>,
) -> Result<Vec<T>, Fail> {
    let mut next = inlined(
        #[inline(always)]
        |i: usize, left: usize, source: &mut S| {
            element(source, i);
            let start = source.position();
            let result = read(i, source);
            if S::RESUMES && result.is_err() {
                let terminated = matches!(F::SPEC.len, Some(Len::Nul));
                suspend_elements::<T, C, F::Elements, S>(start, left, terminated, source);
            }
            if min_size == 0 && result.is_ok() && source.position() == start {
                return Err(source.fail(Cause::EmptyElement));
            }
            result
        },
    );
    if const { matches!(F::SPEC.len, Some(Len::Nul)) } {
        read_open::<T, C, F, S>(source, next)
    } else if const { matches!(F::SPEC.len, Some(Len::Rest)) } {
        let len = source.rest()?;
        source.within(len, |source| read_open::<T, C, F, S>(source, next))
    } else {
        let len = length::read(format, source)?;
        if const { matches!(element_size::<T, C, F>().max, Some(0)) } && len > 0 {
            return Err(source.fail(Cause::EmptyElement));
        }
        let len = length::claim(len, size_of::<T>(), min_size.max(1), source)?;
        let mut items = Vec::new();
        reserve(&mut items, len, source)?;
        parts(
            source,
            #[inline(always)]
            |source| {
                for i in 0..len {
                    items.push(next(i, len - i, source)?);
                }
                Ok(())
            },
        )?;
        Ok(items)
    }
}

/// Reads up to the zero of `len = nul`, or the end of `len = rest`.
#[inline]
fn read_open<'de, T: Decode<'de, C>, C, F: Format, S: Source<'de>>(
    source: &mut S,
    mut next: impl FnMut(usize, usize, &mut S) -> Result<T, Fail>,
) -> Result<Vec<T>, Fail> {
    let (terminated, max) =
        (matches!(F::SPEC.len, Some(Len::Nul)), F::SPEC.max.unwrap_or(usize::MAX));
    let mut items = Vec::new();
    let within_max = parts(source, |source| {
        while terminated || source.remaining() > 0 {
            let item = next(items.len(), (max - items.len()).saturating_add(1), source)?;
            if terminated && T::is_terminator(&item) {
                source.note(Event::Terminator);
                break;
            }
            if items.len() == max {
                return Ok(false);
            }
            grow(&mut items, 1, source)?;
            items.push(item);
        }
        Ok(true)
    })?;
    if within_max {
        Ok(finish(items, source))
    } else {
        Err(source.fail(Cause::NoEndWithinMax(max)))
    }
}

#[inline]
pub(crate) fn read_plain<'de, T: Decode<'de, C>, C, F: Format, S: Source<'de>>(
    format: F,
    source: &mut S,
) -> Result<Vec<T>, Fail> {
    read::<T, C, F, S>(
        format,
        const { element_size::<T, C, F>().min },
        source,
        #[inline(always)]
        |_, source| {
            // A nested type is normally left to the optimiser. In a loop it always pays to inline.
            if const { T::SHAPE.is_level() && !S::TRACED } {
                level::read_whole::<T, C, F::Elements, S>(source)
            } else {
                T::read_as(F::Elements::NEW, source)
            }
        },
    )
}

impl<'de, T: Decode<'de>> Decode<'de> for Vec<T> {
    decode_plainly!('de);

    #[inline(always)]
    fn read_as<F: Format, S: Source<'de>>(format: F, source: &mut S) -> Result<Self, Fail> {
        T::read_list(format, source)
    }

    fn carry_over<S: Source<'de>>(
        this: &Self,
        scale: Option<Scale>,
        source: &mut S,
    ) -> Result<Self, Fail> {
        let mut items = Vec::new();
        source.charge(size_of_val(this.as_slice()))?;
        reserve(&mut items, this.len(), source)?;
        for item in this {
            items.push(T::carry_over(item, scale, source)?);
        }
        Ok(items)
    }
}

#[cfg(feature = "bytes")]
impl<'de> Decode<'de> for ::bytes::Bytes {
    decode_plainly!('de);

    #[inline]
    fn read_as<F: Format, S: Source<'de>>(format: F, source: &mut S) -> Result<Self, Fail> {
        u8::read_list(format, source).map(Self::from)
    }

    #[inline]
    fn carry_over<S: Source<'de>>(this: &Self, _: Option<Scale>, _: &mut S) -> Result<Self, Fail> {
        Ok(this.clone())
    }
}
