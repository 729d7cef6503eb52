//! Runs a decoder: once on the fast path and, only if that fails, again to find out why.
//!
//! With `STRICT` false, the checks of `strict` are left out of the code.

use crate::cause::Cause;
use crate::error::Error;
use crate::options::Options;
use crate::path::Name;
use crate::source::{Contiguous, Parse, Slice, Source, Traced};
use crate::wire::{Encode, Plain, root};

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn take<'de, T: Encode, const STRICT: bool>(
    parse: impl Parse<'de, T>,
    options: &Options,
    rest: &mut &'de [u8],
) -> Result<T, Error> {
    let mut source = Slice::<STRICT> { rest, state: options.state() };
    match parse.parse(&mut source) {
        Ok(value) => {
            *rest = source.rest;
            Ok(value)
        }
        Err(_) => Err(diagnose::<T, STRICT>(parse, options, rest).certain()),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn from_slice<'de, T: Encode, const STRICT: bool>(
    parse: impl Parse<'de, T>,
    options: &Options,
    bytes: &'de [u8],
) -> Result<T, Error> {
    let mut source = Slice::<STRICT> { rest: bytes, state: options.state() };
    if let Ok(value) = parse.parse(&mut source) {
        if source.rest.is_empty() {
            return Ok(value);
        }
    }
    Err(diagnose::<T, STRICT>(parse, options, bytes).certain())
}

/// Why `bytes` are not exactly one value.
#[cold]
#[inline(never)]
fn diagnose<'de, T: Encode, const STRICT: bool>(
    parse: impl Parse<'de, T>,
    options: &Options,
    bytes: &'de [u8],
) -> Error {
    let root = root::<T, Plain>();
    let mut source = Traced::new(Contiguous::<STRICT>(bytes), bytes.len(), options.state(), root);
    let parsed = parse.parse(&mut source).is_ok();
    blame(&mut source, root, parsed)
}

/// The end of [`diagnose`], which every type shares.
#[inline(never)]
fn blame<const STRICT: bool>(
    source: &mut Traced<Contiguous<'_, STRICT>>,
    root: Name,
    parsed: bool,
) -> Error {
    match source.remaining() {
        extra @ 1.. if parsed => Error::new(root, source.position, Cause::Trailing(extra)),
        _ => source.trail.take_error(),
    }
}

#[cfg(feature = "bytes")]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn from_buf<T: for<'de> crate::Decode<'de>, const STRICT: bool>(
    options: &Options,
    mut buf: &mut (impl bytes::Buf + ?Sized),
) -> Result<T, Error> {
    use crate::level::Full;
    use crate::source::{Chunks, End, State};

    #[inline(never)]
    fn across_chunks<T: for<'de> crate::Decode<'de>>(
        options: &Options,
        buf: &mut dyn bytes::Buf,
    ) -> Result<T, Error> {
        let len = buf.remaining();
        Traced::new(Chunks(buf), len, options.state(), root::<T, Plain>())
            .run(&Full::<Plain>(core::marker::PhantomData))
    }

    let chunk = buf.chunk();
    let end = if chunk.len() < buf.remaining() { End::Open } else { End::Input };
    let mut source =
        Slice::<STRICT> { rest: chunk, state: State { end, lends: false, ..options.state() } };
    match Full::<Plain>(core::marker::PhantomData).parse(&mut source) {
        Ok(value) => {
            let len = chunk.len() - source.rest.len();
            buf.advance(len);
            Ok(value)
        }
        Err(_) => across_chunks(options, &mut buf),
    }
}
