//! The rules about lengths that strings, lists and framed types share.

use crate::cause::Cause;
use crate::cursor::Fail;
use crate::format::{Format, Len, PrefixOf, Repr};
use crate::sink::Sink;
use crate::source::{Event, Source, charge, need};
use crate::types::int;

/// Checks `len` against the keys, and writes it if they call for a prefix.
#[inline(always)]
pub(crate) fn write<F: Format, S: Sink>(format: F, len: usize, sink: &mut S) -> Result<(), Fail> {
    let wide = len as u64;
    check_max::<F, S>(wide, sink)?;
    match const { F::SPEC.list_len() } {
        Len::Prefix(Repr::Fixed(int)) if !int.holds(wide.into()) => {
            Err(sink.fail(Cause::LongForPrefix { len: wide, int }))
        }
        Len::Prefix(_) => int::write::<u64, PrefixOf<F>, S>(wide, sink),
        Len::Count => match format.count() {
            Some(count) if count == wide => Ok(()),
            Some(count) => Err(sink.fail(Cause::Count { len, count })),
            None => Err(sink.fail(Cause::NegativeCount)),
        },
        Len::Nul | Len::Rest => Ok(()),
    }
}

/// The length that a prefix or `count` states, checked against `max`.
#[inline(always)]
pub(crate) fn read<'de, F: Format, S: Source<'de>>(format: F, source: &mut S) -> Result<u64, Fail> {
    let len = if const { matches!(F::SPEC.len, Some(Len::Count)) } {
        format.count().ok_or_else(|| source.fail(Cause::NegativeCount))?
    } else {
        int::read::<u64, PrefixOf<F>, S>(source)?
    };
    if S::EXPLAINS {
        source.note(Event::Length(len));
    }
    check_max::<F, S>(len, source)?;
    Ok(len)
}

#[inline(always)]
pub(crate) fn check_max<F: Format, S: crate::cursor::Cursor>(
    len: u64,
    cursor: &mut S,
) -> Result<(), Fail> {
    match const { F::SPEC.max } {
        Some(max) if len > max as u64 => Err(cursor.fail(Cause::LongForMax { len, max })),
        _ => Ok(()),
    }
}

/// Checks that `len` items can be there before anything is reserved for them. Each takes
/// `memory` bytes of the budget and at least `wire` bytes, 1 or more, of the input.
///
/// The budget comes first, because more input could not mend that.
#[inline(always)]
pub(crate) fn claim<'de, S: Source<'de>>(
    len: u64,
    memory: usize,
    wire: usize,
    source: &mut S,
) -> Result<usize, Fail> {
    charge(source, len.saturating_mul(memory as u64))?;
    need(source, len.saturating_mul(wire as u64))?;
    // No more than the bytes that remain, so it fits.
    Ok(len as usize)
}
