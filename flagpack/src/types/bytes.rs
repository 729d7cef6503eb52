//! Runs of bytes, copied whole: the contents of strings and of lists of `u8`.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use crate::cause::Cause;
use crate::cursor::Fail;
use crate::format::{Format, Len};
use crate::length;
use crate::sink::Sink;
use crate::source::{End, Source};

#[inline]
pub(crate) fn write<F: Format, S: Sink>(bytes: &[u8], format: F, sink: &mut S) -> Result<(), Fail> {
    length::write(format, bytes.len(), sink)?;
    sink.put(bytes)?;
    match const { F::SPEC.list_len() } {
        Len::Nul => match find_nul(bytes) {
            Some(index) => return Err(sink.fail(Cause::InnerNul(index))),
            None => sink.put(&[0])?,
        },
        Len::Rest => sink.end(),
        Len::Prefix(_) | Len::Count => {}
    }
    Ok(())
}

#[inline]
fn find_nul(bytes: &[u8]) -> Option<usize> {
    core::ffi::CStr::from_bytes_until_nul(bytes).ok().map(core::ffi::CStr::count_bytes)
}

/// The length of a run with any `len` but `nul`, each byte of which takes `memory` to hold.
#[inline(always)]
fn read_len<'de, F: Format, S: Source<'de>>(
    format: F,
    memory: usize,
    source: &mut S,
) -> Result<usize, Fail> {
    let len = if const { matches!(F::SPEC.len, Some(Len::Rest)) } {
        let len = source.rest()? as u64;
        length::check_max::<F, S>(len, source)?;
        len
    } else {
        length::read(format, source)?
    };
    length::claim(len, memory, 1, source)
}

/// Looks for the zero in the next chunk, when `seen` bytes of the run came before it.
/// Returns how much of the chunk belongs to the run, and whether the zero follows that.
#[inline]
fn scan<'de, F: Format, S: Source<'de>>(
    seen: usize,
    source: &mut S,
) -> Result<(usize, bool), Fail> {
    let max = F::SPEC.max.unwrap_or(usize::MAX);
    let chunk = source.chunk();
    let chunk = &chunk[..chunk.len().min((max - seen).saturating_add(1))];
    match (find_nul(chunk), chunk.len()) {
        (Some(len), _) => Ok((len, true)),
        (None, len) if len > max - seen => Err(source.fail(Cause::NoEndWithinMax(max))),
        (None, 0) => Err(unterminated(source)),
        (None, len) => Ok((len, false)),
    }
}

fn unterminated<'de, S: Source<'de>>(source: &mut S) -> Fail {
    let bounded = source.state().end == End::Length;
    source.fail(if bounded { Cause::Overrun { needs: 1, left: 0 } } else { Cause::Unterminated })
}

#[inline]
pub(crate) fn lend<'de, F: Format, S: Source<'de>>(
    format: F,
    source: &mut S,
) -> Result<&'de [u8], Fail> {
    if const { !matches!(F::SPEC.len, Some(Len::Nul)) } {
        let len = read_len(format, 0, source)?;
        return source.lend(len);
    }
    // Input that can be lent is a single chunk.
    let (len, true) = scan::<F, S>(0, source)? else {
        return Err(unterminated(source));
    };
    let bytes = source.lend(len)?;
    source.skip(1);
    Ok(bytes)
}

#[cfg(feature = "alloc")]
#[inline]
pub(crate) fn read<'de, F: Format, S: Source<'de>>(
    format: F,
    source: &mut S,
) -> Result<Vec<u8>, Fail> {
    use super::vec::{finish, grow, reserve};
    use crate::format::Little;
    use crate::wire::Plain;

    let mut bytes = Vec::new();
    if const { !matches!(F::SPEC.len, Some(Len::Nul)) } {
        let len = read_len(format, 1, source)?;
        reserve(&mut bytes, len, source)?;
        if S::TRACED {
            bytes.resize(len, 0);
            source.fill(&mut bytes)?;
        } else {
            bytes.extend_from_slice(source.chunk().get(..len).unwrap_or_default());
            source.skip(len);
        }
        return Ok(bytes);
    }
    loop {
        let (len, done) = scan::<F, S>(bytes.len(), source).inspect_err(|_| {
            if S::RESUMES {
                let left = (F::SPEC.max.unwrap_or(usize::MAX) - bytes.len()).saturating_add(1);
                super::list::suspend_elements::<u8, Plain, Little, S>(
                    source.position(),
                    left,
                    true,
                    source,
                );
            }
        })?;
        grow(&mut bytes, len, source)?;
        bytes.extend_from_slice(source.chunk().get(..len).unwrap_or_default());
        source.skip(len + usize::from(done));
        if done {
            return Ok(finish(bytes, source));
        }
    }
}
