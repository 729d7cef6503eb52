//! Runs of bytes, copied whole: the contents of strings and of lists of `u8`.

use super::Primitive;
use super::collect::{Collect, ends_here};
use super::until::{Lookout, terminator};
use crate::error::Cause;
use crate::format::{Format, Len};
use crate::io::{
    Cursor, End, Fail, Input, Output, Reader, Sink, Source, Writer, length, padding, window,
};

#[inline]
pub(super) fn write<F: Format, O: Output>(
    bytes: &[u8],
    format: F,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    length::write(format, bytes.len(), writer)?;
    writer.put(bytes)?;
    if const { matches!(F::KEYS.len, Some(Len::Nul | Len::Padded(_))) } {
        return end_with_zeros::<F, O>(bytes, writer);
    }
    if const { matches!(F::KEYS.len, Some(Len::Until(_))) } {
        return end_with_terminator::<F, O>(bytes, writer);
    }
    if const { matches!(F::KEYS.len, Some(Len::Rest)) } {
        writer.end();
    }
    Ok(())
}

/// Writes what follows `bytes` under `len = nul` or `len = 32`.
#[inline(always)]
fn end_with_zeros<F: Format, O: Output>(bytes: &[u8], writer: &mut Writer<O>) -> Result<(), Fail> {
    if let Some(index) = find_nul(bytes) {
        return Err(writer.fail(Cause::InnerNul(index)));
    }
    let zeros = if let Some(Len::Padded(width)) = F::KEYS.len { width - bytes.len() } else { 1 };
    padding::write_zeros(zeros, writer)
}

/// Writes what follows `bytes` under `until`.
#[inline(always)]
fn end_with_terminator<F: Format, O: Output>(
    bytes: &[u8],
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    let mut lookout = Lookout::<F>::NEW;
    bytes.chunks(1).try_for_each(|byte| lookout.element(byte, writer))?;
    lookout.end(writer)?;
    writer.put(terminator::<F>())
}

#[inline]
fn find_nul(bytes: &[u8]) -> Option<usize> {
    core::ffi::CStr::from_bytes_until_nul(bytes).ok().map(core::ffi::CStr::count_bytes)
}

/// The length of a run under a prefix, `count` or `len = rest`. Each byte takes `memory_each` of
/// the budget.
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
    if const { matches!(F::KEYS.len, Some(Len::Padded(_))) } {
        return in_padding::<_, F, I>(reader, |reader| {
            let chunk = reader.input.chunk();
            let len = find_nul(chunk).unwrap_or(chunk.len());
            if let Some(max) = F::KEYS.max.filter(|max| len > *max) {
                return Err(reader.fail(Cause::NoEndWithinMax(max)));
            }
            reader.lend(len)
        });
    }
    if const { !terminator::<F>().is_empty() } {
        return lend_until::<F, I>(reader);
    }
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
    if const { matches!(F::KEYS.len, Some(Len::Padded(_))) } {
        return in_padding::<_, F, I>(reader, read_to_padding::<L, F, I>);
    }
    if const { !terminator::<F>().is_empty() } {
        return read_until::<L, F, I>(reader);
    }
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
            wait_for_list::<u8, Primitive, L, crate::format::Nul<crate::format::Little>, I>(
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

/// Runs `read` on the bytes of `len = 32`, and passes over the padding that it leaves.
#[inline]
fn in_padding<'de, T, F: Format, I: Input<'de>>(
    reader: &mut Reader<'de, I>,
    read: impl FnOnce(&mut Reader<'de, I>) -> Result<T, Fail>,
) -> Result<T, Fail> {
    let width = const { if let Some(Len::Padded(width)) = F::KEYS.len { width } else { 0 } };
    reader.require(width as u64)?;
    window::confine(width, reader, |reader| {
        let run = read(reader)?;
        padding::skip_zeros(reader.remaining(), reader).map(|()| run)
    })
}

/// Reads up to the first zero, or the end of the input.
#[inline]
fn read_to_padding<'de, L: Collect<u8>, F: Format, I: Input<'de>>(
    reader: &mut Reader<'de, I>,
) -> Result<L, Fail> {
    let mut bytes = L::default();
    loop {
        let chunk = reader.input.chunk();
        let len = find_nul(chunk).unwrap_or(chunk.len());
        if len == 0 {
            bytes.shrink(reader);
            return Ok(bytes);
        }
        if let Some(max) = F::KEYS.max.filter(|max| bytes.len() + len > *max) {
            return Err(reader.fail(Cause::NoEndWithinMax(max)));
        }
        bytes.grow(len, reader)?;
        reader.pass_over(len, |piece| bytes.add_all(piece))?;
    }
}

#[inline]
fn read_until<'de, L: Collect<u8>, F: Format, I: Input<'de>>(
    reader: &mut Reader<'de, I>,
) -> Result<L, Fail> {
    let mut bytes = L::default();
    while !ends_here::<u8, Primitive, L, F, I>(bytes.len(), reader)? {
        if F::KEYS.max == Some(bytes.len()) {
            return Err(reader.fail(Cause::NoEndWithinMax(bytes.len())));
        }
        bytes.grow(1, reader)?;
        bytes.add(reader.array::<1>()?[0]);
    }
    bytes.shrink(reader);
    Ok(bytes)
}

/// Input that can be lent is a single chunk, so it can be searched whole.
#[inline]
fn lend_until<'de, F: Format, I: Input<'de>>(
    reader: &mut Reader<'de, I>,
) -> Result<&'de [u8], Fail> {
    let (terminator, max) = (terminator::<F>(), F::KEYS.max.unwrap_or(usize::MAX));
    let mut places =
        reader.input.chunk().windows(terminator.len().max(1)).take(max.saturating_add(1));
    let searched = places.len();
    let len = places.position(|bytes| bytes == terminator).unwrap_or(searched);
    if len > max {
        return Err(reader.fail(Cause::NoEndWithinMax(max)));
    }
    let bytes = reader.lend(len)?;
    reader.skip_if_next(terminator).map(|_| bytes)
}
