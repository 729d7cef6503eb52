//! The free functions.

use core::marker::PhantomData;

use crate::error::Error;
use crate::level::{Full, Whole};
use crate::options::{DEFAULT_DEPTH, Options};
use crate::schema::Form;
use crate::wire::{Decode, Encode, Plain};
use crate::{decode, encode};

/// Encodes `value` into a new `Vec`.
#[cfg(feature = "alloc")]
#[inline]
pub fn to_vec<T: Encode>(value: &T) -> Result<alloc::vec::Vec<u8>, Error> {
    encode::to_vec::<T>(Whole::<T, Plain>::new(value), DEFAULT_DEPTH)
}

/// Encodes `value` at the start of `out`, and returns how many bytes it took.
///
/// The bytes after those are left as they were. After a failure `out` may hold part of the value.
///
/// ```
/// let mut out = [0; 8];
/// let len = flagpack::to_slice(&(1u8, 2u16), &mut out)?;
/// assert_eq!(out[..len], [1, 2, 0]);
/// # Ok::<(), flagpack::Error>(())
/// ```
#[inline(always)]
pub fn to_slice<T: Encode>(value: &T, out: &mut [u8]) -> Result<usize, Error> {
    encode::to_slice::<T>(Whole::<T, Plain>::new(value), DEFAULT_DEPTH, out)
}

/// Appends all of `value` to `buf`, or nothing. A buffer that lacks room is an error.
#[cfg(feature = "bytes")]
#[inline(always)]
pub fn to_buf<T: Encode>(value: &T, buf: &mut (impl bytes::BufMut + ?Sized)) -> Result<(), Error> {
    encode::to_buf::<T>(Whole::<T, Plain>::new(value), DEFAULT_DEPTH, buf)
}

/// How many bytes `value` takes. It fails whenever encoding would.
#[inline]
pub fn encoded_len<T: Encode>(value: &T) -> Result<usize, Error> {
    encode::count::<T>(Whole::<T, Plain>::new(value), DEFAULT_DEPTH)
}

/// The most bytes that a `T` can take, or `None` if it holds a `Box`, a string or a list.
///
/// ```
/// # use flagpack::FlagPack;
/// #[derive(FlagPack)]
/// struct Ping { #[flag(bit = 0)] time: Option<u32> }
///
/// let out = [0u8; flagpack::max_len::<Ping>().unwrap()];
/// assert_eq!(out.len(), 5);
/// ```
pub const fn max_len<T: Encode>() -> Option<usize> {
    const { Form::plain(T::SHAPE).size().max }
}

/// Decodes the one value that `bytes` hold. Trailing bytes are an error.
#[inline(always)]
pub fn from_slice<'de, T: Decode<'de>>(bytes: &'de [u8]) -> Result<T, Error> {
    decode::from_slice::<T, false>(Full::<Plain>(PhantomData), &const { Options::new() }, bytes)
}

/// Decodes a value from the start of `rest` and, on success only, moves `rest` past it.
///
/// ```
/// let mut rest = &[1, 0, 2][..];
/// assert_eq!(flagpack::take::<u16>(&mut rest)?, 1);
/// assert!(flagpack::take::<u16>(&mut rest).unwrap_err().is_incomplete());
/// assert_eq!(rest, [2]);
/// # Ok::<(), flagpack::Error>(())
/// ```
#[inline(always)]
pub fn take<'de, T: Decode<'de>>(rest: &mut &'de [u8]) -> Result<T, Error> {
    decode::take::<T, false>(Full::<Plain>(PhantomData), &const { Options::new() }, rest)
}

/// Decodes one owned value from the start of `buf`. A failure may consume some of it.
#[cfg(feature = "bytes")]
#[inline]
pub fn from_buf<T: for<'de> Decode<'de>>(buf: &mut (impl bytes::Buf + ?Sized)) -> Result<T, Error> {
    decode::from_buf::<T, false>(&const { Options::new() }, buf)
}
