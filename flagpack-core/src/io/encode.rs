//! Runs an encoder: once on the fast path and, only if that fails, again to find out why.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use super::output::Fixed;
use super::{Count, Fail, Inherited, Output, Writer, diagnose};
use crate::error::{Error, Name};

/// Something to write, such as a value or a delta. It stands in for a closure, which could not be
/// generic over the output.
pub(crate) trait WriteTask {
    /// The name that an error's path starts with.
    const ROOT: Name = &"value";

    /// About how many bytes it takes at most, if that is known. It only chooses a buffer.
    #[cfg_attr(not(feature = "alloc"), allow(dead_code))]
    const SIZE_HINT: Option<usize> = None;

    fn write<O: Output>(&self, writer: &mut Writer<O>) -> Result<(), Fail>;
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn to_slice(
    task: impl WriteTask,
    inherited: Inherited,
    out: &mut [u8],
) -> Result<usize, Error> {
    let capacity = out.len();
    match Writer::new(Fixed::new(out), inherited).run(&task) {
        Ok(len) => Ok(len),
        Err(_) => Err(diagnose(task, capacity, inherited).surely_err()),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn count(task: impl WriteTask, inherited: Inherited) -> Result<usize, Error> {
    let counted = Writer::new(Count { offset: 0 }, inherited).run(&task);
    counted.map_err(|_| diagnose(task, usize::MAX, inherited))
}

/// Appends to `out`, which a failure leaves as it was.
#[cfg(feature = "alloc")]
#[inline]
pub(crate) fn append(
    task: impl WriteTask,
    inherited: Inherited,
    out: &mut Vec<u8>,
) -> Result<(), Error> {
    let start = out.len();
    if Writer::new(super::output::Growing::new(out), inherited).run(&task).is_ok() {
        return Ok(());
    }
    out.truncate(start);
    Err(diagnose(task, usize::MAX, inherited))
}

/// Room for most packets.
#[cfg(feature = "alloc")]
const SMALL_PACKET: usize = 256;

/// The size of the buffer to try first.
#[cfg(feature = "alloc")]
const fn first_guess<K: WriteTask>() -> usize {
    match K::SIZE_HINT {
        Some(max) if max < SMALL_PACKET => max,
        _ => SMALL_PACKET,
    }
}

#[cfg(feature = "alloc")]
#[inline]
pub(crate) fn to_vec<K: WriteTask>(task: K, inherited: Inherited) -> Result<Vec<u8>, Error> {
    let mut out = Vec::with_capacity(const { first_guess::<K>() });
    append(task, inherited, &mut out).map(|()| out)
}

/// A `BufMut` cannot be rolled back, so the value is written on the stack first, and copied only
/// once it is known to encode and to fit.
#[cfg(feature = "bytes")]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn to_buf<K: WriteTask>(
    task: K,
    inherited: Inherited,
    buf: &mut (impl bytes::BufMut + ?Sized),
) -> Result<(), Error> {
    // Zeroing a buffer that is too large would take as long as encoding a short packet.
    let small: &mut [u8] = match const { first_guess::<K>() } {
        ..=32 => &mut [0; 32],
        33..=64 => &mut [0; 64],
        65..=144 => &mut [0; 144],
        _ => &mut [0; SMALL_PACKET],
    };
    let written = Writer::new(Fixed::new(small), inherited).run(&task);
    match written.map(|len| small.get(..len)) {
        Ok(Some(bytes)) if bytes.len() <= buf.remaining_mut() => {
            buf.put_slice(bytes);
            Ok(())
        }
        _ => large_to_buf(task, inherited, buf),
    }
}

#[cfg(feature = "bytes")]
#[inline(never)]
fn large_to_buf(
    task: impl WriteTask,
    inherited: Inherited,
    buf: &mut (impl bytes::BufMut + ?Sized),
) -> Result<(), Error> {
    let capacity = buf.remaining_mut();
    let mut encoded = super::Replay::<_, 4096>::new(&task, inherited);
    let fits = encoded.start().is_ok_and(|len| len <= capacity);
    let copy = |_, piece: &[u8]| {
        buf.put_slice(piece);
        true
    };
    if fits && encoded.all_pieces(copy) { Ok(()) } else { Err(diagnose(task, capacity, inherited)) }
}
