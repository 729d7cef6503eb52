//! The settings of an encode or a decode.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::marker::PhantomData;

use crate::delta::{Against, DecodeDelta};
use crate::error::Error;
use crate::level::{Full, Whole};
use crate::source::{End, State};
use crate::wire::{Decode, Encode, Plain};
use crate::{decode, encode};

pub(crate) const DEFAULT_DEPTH: usize = 100;

/// Limits and strictness. The free functions use `Options::new()`.
///
/// ```
/// use flagpack::{ErrorKind, Options};
///
/// let options = Options::new().strict(true).max_alloc(4);
/// assert_eq!(options.from_slice::<String>(b"\x02hi")?, "hi");
///
/// let padded = options.from_slice::<String>(b"\x82\x00hi").unwrap_err();
/// assert_eq!(padded.kind(), ErrorKind::NonCanonical);
///
/// let large = options.from_slice::<String>(b"\x05hello").unwrap_err();
/// assert_eq!(large.kind(), ErrorKind::AllocLimit);
/// # Ok::<(), flagpack::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    strict: bool,
    max_alloc: usize,
    pub(crate) max_depth: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

// The decoding methods mirror the free functions, whose names start with `from_`.
#[allow(clippy::wrong_self_convention)]
impl Options {
    /// Not strict, with limits of 64 MiB and 100 levels.
    #[inline]
    pub const fn new() -> Self {
        let max_alloc = if usize::BITS < 32 { usize::MAX } else { (64u64 << 20) as usize };
        Self { strict: false, max_alloc, max_depth: DEFAULT_DEPTH }
    }

    /// Whether to refuse every form that the encoder would not write, so that what is accepted
    /// encodes back to the same bytes.
    #[inline]
    pub const fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// The most bytes that one decode may allocate, all collections and boxes together.
    #[inline]
    pub const fn max_alloc(self, bytes: usize) -> Self {
        Self { max_alloc: bytes, ..self }
    }

    /// The most levels of derived and hand-written types, one inside another, on encode and on
    /// decode. Each level takes stack, so a much higher limit may need a larger one.
    #[inline]
    pub const fn max_depth(self, levels: usize) -> Self {
        Self { max_depth: levels, ..self }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn state(self) -> State {
        State {
            budget: self.max_alloc,
            levels: self.max_depth,
            strict: self.strict,
            lends: true,
            end: End::Input,
        }
    }

    /// [`from_slice`](crate::from_slice) with these options.
    #[inline]
    pub fn from_slice<'de, T: Decode<'de>>(&self, bytes: &'de [u8]) -> Result<T, Error> {
        decode::from_slice::<T, true>(Full::<Plain>(PhantomData), self, bytes)
    }

    /// [`take`](crate::take) with these options.
    #[inline]
    pub fn take<'de, T: Decode<'de>>(&self, rest: &mut &'de [u8]) -> Result<T, Error> {
        decode::take::<T, true>(Full::<Plain>(PhantomData), self, rest)
    }

    /// [`from_buf`](crate::from_buf) with these options.
    #[cfg(feature = "bytes")]
    #[inline]
    pub fn from_buf<T: for<'de> Decode<'de>>(
        &self,
        buf: &mut (impl bytes::Buf + ?Sized),
    ) -> Result<T, Error> {
        decode::from_buf::<T, true>(self, buf)
    }

    /// [`delta::from_slice`](crate::delta::from_slice) with these options.
    #[inline]
    pub fn delta_from_slice<'de, T: DecodeDelta<'de>>(
        &self,
        base: &T,
        bytes: &'de [u8],
    ) -> Result<T, Error> {
        decode::from_slice::<T, true>(Against(base), self, bytes)
    }

    /// [`delta::take`](crate::delta::take) with these options.
    #[inline]
    pub fn delta_take<'de, T: DecodeDelta<'de>>(
        &self,
        base: &T,
        rest: &mut &'de [u8],
    ) -> Result<T, Error> {
        decode::take::<T, true>(Against(base), self, rest)
    }

    /// [`to_vec`](crate::to_vec) with this `max_depth`.
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn to_vec<T: Encode>(&self, value: &T) -> Result<Vec<u8>, Error> {
        encode::to_vec::<T>(Whole::<T, Plain>::new(value), self.max_depth)
    }

    /// [`to_slice`](crate::to_slice) with this `max_depth`.
    #[inline]
    pub fn to_slice<T: Encode>(&self, value: &T, out: &mut [u8]) -> Result<usize, Error> {
        encode::to_slice::<T>(Whole::<T, Plain>::new(value), self.max_depth, out)
    }

    /// [`delta::to_vec`](crate::delta::to_vec) with this `max_depth`.
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn delta_to_vec<T: crate::delta::EncodeDelta>(
        &self,
        base: &T,
        new: &T,
    ) -> Result<Vec<u8>, Error> {
        encode::to_vec::<T>(crate::delta::Change { base, new }, self.max_depth)
    }
}
