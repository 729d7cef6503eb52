//! Runs a decoder: once on the fast path and, only if that fails, again to find out why.
//!
//! With `STRICT` false, the checks of `strict` are left out of the fast path.

use super::{Cursor, Fail, Input, Limits, Options, Reader, Slice, TracedInput};
use crate::error::{Cause, Error, Name};

/// Something to read, such as a value or a delta. It stands in for a closure, which could not be
/// generic over the input.
pub(crate) trait ReadTask<'de> {
    type Value;

    /// The name that an error's path starts with.
    const ROOT: Name;

    fn read<I: Input<'de>>(&self, reader: &mut Reader<'de, I>) -> Result<Self::Value, Fail>;
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn take<'de, K: ReadTask<'de>, const STRICT: bool>(
    task: K,
    options: &Options,
    rest: &mut &'de [u8],
) -> Result<K::Value, Error> {
    let mut reader = Reader::new(Slice::<STRICT>::new(rest), Limits::new(options));
    finish_take(task.read(&mut reader), reader.input.rest, task, options, rest)
}

/// The end of [`take`]. It is a function of its own so that, in a debug build, its copies of the
/// value take no stack while the decoder runs.
#[cfg_attr(not(debug_assertions), inline(always))]
fn finish_take<'de, K: ReadTask<'de>>(
    result: Result<K::Value, Fail>,
    unread: &'de [u8],
    task: K,
    options: &Options,
    rest: &mut &'de [u8],
) -> Result<K::Value, Error> {
    match result {
        Ok(value) => {
            *rest = unread;
            Ok(value)
        }
        Err(_) => Err(diagnose(task, options, rest).surely_err()),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn from_slice<'de, K: ReadTask<'de>, const STRICT: bool>(
    task: K,
    options: &Options,
    bytes: &'de [u8],
) -> Result<K::Value, Error> {
    let mut reader = Reader::new(Slice::<STRICT>::new(bytes), Limits::new(options));
    finish_slice(task.read(&mut reader), reader.input.rest, task, options, bytes)
}

/// The end of [`from_slice`], on its own for the same reason as [`finish_take`].
#[cfg_attr(not(debug_assertions), inline(always))]
fn finish_slice<'de, K: ReadTask<'de>>(
    result: Result<K::Value, Fail>,
    unread: &[u8],
    task: K,
    options: &Options,
    bytes: &'de [u8],
) -> Result<K::Value, Error> {
    if let Ok(value) = result {
        if unread.is_empty() {
            return Ok(value);
        }
    }
    Err(diagnose(task, options, bytes).surely_err())
}

/// [`from_slice`], which also returns how much of the allocation budget the value took.
#[cfg(feature = "alloc")]
pub(crate) fn from_slice_measured<'de, K: ReadTask<'de>>(
    task: K,
    options: &Options,
    bytes: &'de [u8],
) -> Result<(K::Value, usize), Error> {
    let mut reader = Reader::new(Slice::<true>::new(bytes), Limits::new(options));
    match task.read(&mut reader) {
        Ok(value) if reader.remaining() == 0 => {
            Ok((value, options.max_alloc - reader.limits.budget))
        }
        _ => Err(diagnose(task, options, bytes)),
    }
}

/// Why `bytes` are not exactly one value.
#[cold]
#[inline(never)]
fn diagnose<'de, K: ReadTask<'de>>(task: K, options: &Options, mut bytes: &'de [u8]) -> Error {
    let len = bytes.len();
    let mut reader = Reader::traced(&mut bytes, len, Limits::new(options), K::ROOT);
    let is_value = task.read(&mut reader).is_ok();
    error_of(&mut reader, K::ROOT, is_value)
}

/// The end of [`diagnose`]. It is not generic, so that every type shares it.
#[inline(never)]
fn error_of<'de>(
    reader: &mut Reader<'de, TracedInput<'de, '_, false>>,
    root: Name,
    is_value: bool,
) -> Error {
    match reader.remaining() {
        extra @ 1.. if is_value => Error::new(root, reader.offset(), Cause::Trailing(extra)),
        _ => reader.input.trail.take_error(),
    }
}

/// Decodes from the first chunk of `buf` on the fast path. A value that is split over several
/// chunks, or fails, takes the traced one.
#[cfg(feature = "bytes")]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn from_buf<T, K: for<'de> ReadTask<'de, Value = T>, const STRICT: bool>(
    task: K,
    options: &Options,
    mut buf: &mut (impl bytes::Buf + ?Sized),
) -> Result<T, Error> {
    use super::End;

    let chunk = buf.chunk();
    let end = if chunk.len() < buf.remaining() { End::Unknown } else { End::Input };
    let limits = Limits { end, may_borrow: false, ..Limits::new(options) };
    let mut reader = Reader::new(Slice::<STRICT>::new(chunk), limits);
    match task.read(&mut reader) {
        Ok(value) => {
            buf.advance(reader.offset());
            Ok(value)
        }
        Err(_) => from_chunks(task, options, &mut buf),
    }
}

#[cfg(feature = "bytes")]
#[inline(never)]
fn from_chunks<K: ReadTask<'static>>(
    task: K,
    options: &Options,
    buf: &mut dyn bytes::Buf,
) -> Result<K::Value, Error> {
    let (len, mut chunks) = (buf.remaining(), super::chunks::Chunks::new(buf));
    Reader::<TracedInput<'_, '_, false>>::traced(&mut chunks, len, Limits::new(options), K::ROOT)
        .run(&task)
}
