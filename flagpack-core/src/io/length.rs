//! The rules about lengths that strings, lists and windows share.

use super::{Cursor, Event, Fail, Input, Output, Reader, Writer, int};
use crate::error::Cause;
use crate::format::{Format, Len, PrefixOf};

/// Checks `len` against the keys, and writes it if they call for a prefix.
#[inline(always)]
pub(crate) fn write<F: Format, O: Output>(
    format: F,
    len: usize,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    check(format, len, writer)?;
    if const { matches!(F::KEYS.list_len(), Len::Prefix(_)) } {
        int::write::<u64, PrefixOf<F>, O>(len as u64, writer)?;
    }
    Ok(())
}

/// Fails if the keys do not allow this length.
#[inline(always)]
pub(crate) fn check<F: Format>(
    format: F,
    len: usize,
    cursor: &mut impl Cursor,
) -> Result<(), Fail> {
    let wide = len as u64;
    check_max::<F>(wide, cursor)?;
    // Most lists have a varint prefix, which holds any length. A debug build then skips the rest.
    if const { F::KEYS.len.is_none() } {
        return Ok(());
    }
    match const { F::KEYS.list_len() } {
        Len::Prefix(repr) => match repr.range() {
            Some(int) if !int.holds(wide.into()) => {
                Err(cursor.fail(Cause::LongForPrefix { len: wide, int }))
            }
            _ => Ok(()),
        },
        Len::Padded(width) if len > width => {
            Err(cursor.fail(Cause::LongForWidth { len: wide, width }))
        }
        Len::Count => match format.count() {
            Some(count) if count == wide => Ok(()),
            Some(count) => Err(cursor.fail(Cause::Count { len, count })),
            None => Err(cursor.fail(Cause::NegativeCount)),
        },
        Len::Nul | Len::Rest | Len::Padded(_) | Len::Until(_) => Ok(()),
    }
}

/// The length that a prefix or `count` states, checked against `max`.
#[inline(always)]
pub(crate) fn read<'de, F: Format, I: Input<'de>>(
    format: F,
    reader: &mut Reader<'de, I>,
) -> Result<u64, Fail> {
    let len = if const { matches!(F::KEYS.len, Some(Len::Count)) } {
        format.count().ok_or_else(|| reader.fail(Cause::NegativeCount))?
    } else {
        int::read::<u64, PrefixOf<F>, I>(reader)?
    };
    reader.explain(Event::Length(len));
    check_max::<F>(len, reader)?;
    Ok(len)
}

#[inline(always)]
pub(crate) fn check_max<F: Format>(len: u64, cursor: &mut impl Cursor) -> Result<(), Fail> {
    // A debug build would compile the `match` even with no `max`.
    if const { F::KEYS.max.is_none() } {
        return Ok(());
    }
    match const { F::KEYS.max } {
        Some(max) if len > max as u64 => Err(cursor.fail(Cause::LongForMax { len, max })),
        _ => Ok(()),
    }
}

/// Checks that `len` items can really be there, before any memory is reserved for them. Each
/// takes `memory_each` bytes of the budget, and at least `wire_each` bytes of the input. One of
/// the two is at least 1.
///
/// The budget is checked first, so that a stream does not wait for bytes that it would then refuse.
#[inline(always)]
pub(crate) fn claim<'de, I: Input<'de>>(
    len: u64,
    memory_each: usize,
    wire_each: usize,
    reader: &mut Reader<'de, I>,
) -> Result<usize, Fail> {
    reader.charge_u64(len.saturating_mul(memory_each as u64))?;
    reader.require(len.saturating_mul(wire_each as u64))?;
    // It is no more than the bytes that remain or the budget, so it fits a `usize`.
    Ok(len as usize)
}
