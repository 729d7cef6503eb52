//! Runs an encoder: once on the fast path and, only if that fails, again to find out why.
//!
//! `T` is the type of the value, which gives an error's path its first name.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use crate::error::Error;
use crate::sink::{Count, Emit, Room, Traced, Writer};
use crate::wire::{Encode, Plain, root};

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn to_slice<T: Encode>(
    value: impl Emit,
    levels: usize,
    out: &mut [u8],
) -> Result<usize, Error> {
    let room = out.len();
    match Writer::run(Room(out), levels, &value) {
        Ok(len) => Ok(len),
        Err(_) => Err(Traced::diagnose(value, root::<T, Plain>(), room, levels).certain()),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn count<T: Encode>(value: impl Emit, levels: usize) -> Result<usize, Error> {
    Writer::run(Count(0), levels, &value)
        .map_err(|_| Traced::diagnose(value, root::<T, Plain>(), usize::MAX, levels))
}

/// Appends to `out`, which a failure leaves as it was.
#[cfg(feature = "alloc")]
#[inline]
pub(crate) fn append<T: Encode>(
    value: impl Emit,
    levels: usize,
    out: &mut Vec<u8>,
) -> Result<(), Error> {
    let start = out.len();
    if Writer::run(&mut *out, levels, &value).is_ok() {
        return Ok(());
    }
    out.truncate(start);
    Err(Traced::diagnose(value, root::<T, Plain>(), usize::MAX, levels))
}

/// Room for most packets.
#[cfg(feature = "alloc")]
const SMALL: usize = 256;

/// The room to start with for a `T`.
#[cfg(feature = "alloc")]
const fn first_guess<T: Encode>() -> usize {
    match crate::max_len::<T>() {
        Some(max) if max < SMALL => max,
        _ => SMALL,
    }
}

#[cfg(feature = "alloc")]
#[inline]
pub(crate) fn to_vec<T: Encode>(value: impl Emit, levels: usize) -> Result<Vec<u8>, Error> {
    let mut out = Vec::with_capacity(const { first_guess::<T>() });
    append::<T>(value, levels, &mut out).map(|()| out)
}

/// A `BufMut` cannot be rolled back, so nothing goes into it until all is known to be well. A
/// packet that fits is written on the stack first, and so in a single pass.
#[cfg(feature = "bytes")]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn to_buf<T: Encode>(
    value: impl Emit,
    levels: usize,
    buf: &mut (impl bytes::BufMut + ?Sized),
) -> Result<(), Error> {
    // Clearing all of `SMALL` would take as long as encoding a short packet.
    let small: &mut [u8] =
        if const { first_guess::<T>() <= 32 } { &mut [0; 32] } else { &mut [0; SMALL] };
    match Writer::run(Room(small), levels, &value).map(|len| small.get(..len)) {
        Ok(Some(bytes)) if bytes.len() <= buf.remaining_mut() => {
            buf.put_slice(bytes);
            Ok(())
        }
        _ => to_buf_in_two_passes::<T>(value, levels, buf),
    }
}

#[cfg(feature = "bytes")]
#[inline(never)]
fn to_buf_in_two_passes<T: Encode>(
    value: impl Emit,
    levels: usize,
    buf: &mut (impl bytes::BufMut + ?Sized),
) -> Result<(), Error> {
    let room = buf.remaining_mut();
    let fits = Writer::run(Count(0), levels, &value).is_ok_and(|len| len <= room);
    if fits && Writer::run(crate::sink::Append { buf, room }, levels, &value).is_ok() {
        return Ok(());
    }
    Err(Traced::diagnose(value, root::<T, Plain>(), room, levels))
}
