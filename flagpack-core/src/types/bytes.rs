//! Runs of bytes, copied whole: the contents of strings and of lists of `u8`.

use super::collect::Collect;
use crate::error::Cause;
use crate::format::{Format, Len};
use crate::io::{Cursor, End, Fail, Input, Output, Reader, Sink, Source, Writer, length};

#[inline]
pub(super) fn write<F: Format, O: Output>(
    bytes: &[u8],
    format: F,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    length::write(format, bytes.len(), writer)?;
    writer.put(bytes)?;
    match const { F::KEYS.list_len() } {
        Len::Nul => match find_nul(bytes) {
            Some(index) => return Err(writer.fail(Cause::InnerNul(index))),
            None => writer.put(&[0])?,
        },
        Len::Rest => writer.end(),
        Len::Prefix(_) | Len::Count => {}
    }
    Ok(())
}

#[inline]
fn find_nul(bytes: &[u8]) -> Option<usize> {
    core::ffi::CStr::from_bytes_until_nul(bytes).ok().map(core::ffi::CStr::count_bytes)
}

/// The length of a run under any `len` but `nul`. Each byte takes `memory_each` of the budget.
#[inline(always)]
fn read_len<'de, F: Format, I: Input<'de>>(
    format: F,
    memory_each: usize,
    reader: &mut Reader<'de, I>,
) -> Result<usize, Fail> {
    let len = if const { matches!(F::KEYS.len, Some(Len::Rest)) } {
        let len = reader.rest()? as u64;
        length::check_max::<F>(len, reader)?;
        len
    } else {
        length::read(format, reader)?
    };
    length::claim(len, memory_each, 1, reader)
}

/// Looks for the terminating zero in the next chunk, after `seen` bytes of the run.
/// Returns how much of the chunk belongs to the run, and whether the zero follows that.
#[inline]
fn scan_for_nul<'de, F: Format, I: Input<'de>>(
    seen: usize,
    reader: &mut Reader<'de, I>,
) -> Result<(usize, bool), Fail> {
    let max = F::KEYS.max.unwrap_or(usize::MAX);
    reader.fetch(1);
    let chunk = reader.input.chunk();
    let chunk = &chunk[..chunk.len().min((max - seen).saturating_add(1))];
    match (find_nul(chunk), chunk.len()) {
        (Some(len), _) => Ok((len, true)),
        (None, len) if len > max - seen => Err(reader.fail(Cause::NoEndWithinMax(max))),
        (None, 0) => Err(unterminated(reader)),
        (None, len) => Ok((len, false)),
    }
}

fn unterminated<'de, I: Input<'de>>(reader: &mut Reader<'de, I>) -> Fail {
    let in_window = reader.limits.end == End::Window;
    reader.fail(if in_window { Cause::Overrun { needs: 1, left: 0 } } else { Cause::Unterminated })
}

/// Reads a run without copying it.
#[inline]
pub(super) fn lend<'de, F: Format, I: Input<'de>>(
    format: F,
    reader: &mut Reader<'de, I>,
) -> Result<&'de [u8], Fail> {
    if const { !matches!(F::KEYS.len, Some(Len::Nul)) } {
        let len = read_len(format, 0, reader)?;
        return reader.lend(len);
    }
    // Input that can be lent is a single chunk, so one look is enough.
    let (len, true) = scan_for_nul::<F, I>(0, reader)? else {
        return Err(unterminated(reader));
    };
    let bytes = reader.lend(len)?;
    reader.input.skip(1);
    Ok(bytes)
}

#[inline]
pub(super) fn read<'de, L: Collect<u8>, F: Format, I: Input<'de>>(
    format: F,
    reader: &mut Reader<'de, I>,
) -> Result<L, Fail> {
    let mut bytes = L::default();
    if const { !matches!(F::KEYS.len, Some(Len::Nul)) } {
        let len = read_len(format, L::MEMORY_EACH, reader)?;
        bytes.reserve_paid(len, reader)?;
        if const { I::TRACED } {
            let mut piece = [0; 256];
            while bytes.len() < len {
                let piece = &mut piece[..(len - bytes.len()).min(256)];
                reader.fill(piece)?;
                bytes.add_all(piece);
            }
        } else {
            bytes.add_all(reader.input.borrow(len).unwrap_or_default());
        }
        return Ok(bytes);
    }
    loop {
        let found = scan_for_nul::<F, I>(bytes.len(), reader);
        #[cfg(feature = "tokio")]
        if const { I::TRACED && !I::EXPLAINS } && found.is_err() {
            use super::scan_list::{steps_to_terminator, wait_for_list};
            let (start, left) =
                (crate::io::scan::checkpoint(reader), steps_to_terminator::<F>(bytes.len()));
            wait_for_list::<u8, super::Primitive, L, crate::format::Nul<crate::format::Little>, I>(
                start, left, reader,
            );
        }
        let (len, is_complete) = found?;
        bytes.grow(len, reader)?;
        bytes.add_all(reader.input.chunk().get(..len).unwrap_or_default());
        reader.input.skip(len + usize::from(is_complete));
        if is_complete {
            bytes.shrink(reader);
            return Ok(bytes);
        }
    }
}
