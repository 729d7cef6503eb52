//! The free functions, and the same functions on [`Options`].

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use crate::codec::{Decode, Encode, ReadValue, WriteValue, shape_of};
use crate::error::Error;
use crate::io::{Inherited, Options, decode, encode};
use crate::patch::{DecodeDelta, EncodeDelta, ReadDelta, WriteDelta};
use crate::schema::KeyedShape;

/// Encodes `value` into a new `Vec`.
#[cfg(feature = "alloc")]
#[inline]
pub fn to_vec<T: Encode>(value: &T) -> Result<Vec<u8>, Error> {
    encode::to_vec(WriteValue::<T>::new(value), Inherited::DEFAULT)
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
    encode::to_slice(WriteValue::<T>::new(value), Inherited::DEFAULT, out)
}

/// Appends all of `value` to `buf`, or nothing. A buffer that lacks room is an error.
#[cfg(feature = "bytes")]
#[inline(always)]
pub fn to_buf<T: Encode>(value: &T, buf: &mut (impl bytes::BufMut + ?Sized)) -> Result<(), Error> {
    encode::to_buf(WriteValue::<T>::new(value), Inherited::DEFAULT, buf)
}

/// Encodes `value` in memory, and then writes it to `writer` with one `write_all`. It does not
/// flush.
///
/// If the value cannot be encoded, nothing is written, and the error is an `InvalidData` that wraps
/// the [`Error`]. If `writer` fails, it may have taken part of the value.
///
/// ```
/// let mut file = std::io::Cursor::new(Vec::new());
/// flagpack::to_writer(&(1u8, 2u16), &mut file)?;
/// assert_eq!(file.into_inner(), [1, 2, 0]);
/// # Ok::<(), std::io::Error>(())
/// ```
#[cfg(feature = "std")]
#[inline]
pub fn to_writer<T: Encode>(
    value: &T,
    writer: &mut (impl std::io::Write + ?Sized),
) -> std::io::Result<()> {
    Options::DEFAULT.to_writer(value, writer)
}

/// How many bytes `value` takes. It fails whenever encoding would.
#[inline]
pub fn encoded_len<T: Encode>(value: &T) -> Result<usize, Error> {
    encode::count(WriteValue::<T>::new(value), Inherited::DEFAULT)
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
    const { KeyedShape::plain(shape_of::<T>()).size().max }
}

/// Decodes the one value that `bytes` hold. Trailing bytes are an error.
#[inline(always)]
pub fn from_slice<'de, T: Decode<'de>>(bytes: &'de [u8]) -> Result<T, Error> {
    decode::from_slice::<_, false>(ReadValue::<T>::NEW, Options::DEFAULT, bytes)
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
    decode::take::<_, false>(ReadValue::<T>::NEW, Options::DEFAULT, rest)
}

/// Decodes one owned value from the start of `buf`. A failure may consume some of it.
///
/// A `Bytes` field is copied, even if `buf` is a `Bytes`.
#[cfg(feature = "bytes")]
#[inline]
pub fn from_buf<T: for<'de> Decode<'de>>(buf: &mut (impl bytes::Buf + ?Sized)) -> Result<T, Error> {
    decode::from_buf::<T, _, false>(ReadValue::<T>::NEW, Options::DEFAULT, buf)
}

/// Decodes one owned value from `reader`, and reads no byte past its end.
///
/// It asks for a few bytes at a time, so give it a `BufReader`. An error in the data is an
/// `InvalidData`, or an `UnexpectedEof` if the input ends early, and wraps the [`Error`]. After a
/// failure, `reader` has lost part of the value. A list or a prefixed field is buffered whole
/// before it is decoded, and `max_alloc` limits that buffer too.
///
/// ```
/// let mut file = std::io::Cursor::new(b"\x02hi\x07");
/// assert_eq!(flagpack::from_reader::<String>(&mut file)?, "hi");
/// assert_eq!(flagpack::from_reader::<u8>(&mut file)?, 7);
/// # Ok::<(), std::io::Error>(())
/// ```
#[cfg(feature = "std")]
#[inline]
pub fn from_reader<T: for<'de> Decode<'de>>(
    reader: &mut (impl std::io::Read + ?Sized),
) -> std::io::Result<T> {
    Options::DEFAULT.from_reader(reader)
}

// The decoding methods mirror the free functions, whose names start with `from_`.
#[allow(clippy::wrong_self_convention)]
impl Options {
    /// [`from_slice`](crate::from_slice) with these options.
    #[inline]
    pub fn from_slice<'de, T: Decode<'de>>(&self, bytes: &'de [u8]) -> Result<T, Error> {
        decode::from_slice::<_, true>(ReadValue::<T>::NEW, self, bytes)
    }

    /// [`take`](crate::take) with these options.
    #[inline]
    pub fn take<'de, T: Decode<'de>>(&self, rest: &mut &'de [u8]) -> Result<T, Error> {
        decode::take::<_, true>(ReadValue::<T>::NEW, self, rest)
    }

    /// [`from_buf`](crate::from_buf) with these options.
    #[cfg(feature = "bytes")]
    #[inline]
    pub fn from_buf<T: for<'de> Decode<'de>>(
        &self,
        buf: &mut (impl bytes::Buf + ?Sized),
    ) -> Result<T, Error> {
        decode::from_buf::<T, _, true>(ReadValue::<T>::NEW, self, buf)
    }

    /// [`from_reader`](crate::from_reader) with these options.
    #[cfg(feature = "std")]
    #[inline]
    pub fn from_reader<T: for<'de> Decode<'de>>(
        &self,
        mut reader: &mut (impl std::io::Read + ?Sized),
    ) -> std::io::Result<T> {
        crate::io::pull::read(ReadValue::<T>::NEW, self, &mut reader)
    }

    /// [`delta::from_slice`](crate::delta::from_slice) with these options.
    #[inline]
    pub fn delta_from_slice<'de, T: DecodeDelta<'de>>(
        &self,
        base: &T,
        bytes: &'de [u8],
    ) -> Result<T, Error> {
        decode::from_slice::<_, true>(ReadDelta { base }, self, bytes)
    }

    /// [`delta::take`](crate::delta::take) with these options.
    #[inline]
    pub fn delta_take<'de, T: DecodeDelta<'de>>(
        &self,
        base: &T,
        rest: &mut &'de [u8],
    ) -> Result<T, Error> {
        decode::take::<_, true>(ReadDelta { base }, self, rest)
    }

    /// [`to_vec`](crate::to_vec) with this `max_depth` and `context`.
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn to_vec<T: Encode>(&self, value: &T) -> Result<Vec<u8>, Error> {
        encode::to_vec(WriteValue::<T>::new(value), self.inherited())
    }

    /// [`to_slice`](crate::to_slice) with this `max_depth` and `context`.
    #[inline]
    pub fn to_slice<T: Encode>(&self, value: &T, out: &mut [u8]) -> Result<usize, Error> {
        encode::to_slice(WriteValue::<T>::new(value), self.inherited(), out)
    }

    /// [`to_buf`](crate::to_buf) with this `max_depth` and `context`.
    #[cfg(feature = "bytes")]
    #[inline]
    pub fn to_buf<T: Encode>(
        &self,
        value: &T,
        buf: &mut (impl bytes::BufMut + ?Sized),
    ) -> Result<(), Error> {
        encode::to_buf(WriteValue::<T>::new(value), self.inherited(), buf)
    }

    /// [`to_writer`](crate::to_writer) with this `max_depth` and `context`.
    #[cfg(feature = "std")]
    #[inline]
    pub fn to_writer<T: Encode>(
        &self,
        value: &T,
        writer: &mut (impl std::io::Write + ?Sized),
    ) -> std::io::Result<()> {
        writer.write_all(&self.to_vec(value)?)
    }

    /// [`encoded_len`](crate::encoded_len) with this `max_depth` and `context`.
    #[inline]
    pub fn encoded_len<T: Encode>(&self, value: &T) -> Result<usize, Error> {
        encode::count(WriteValue::<T>::new(value), self.inherited())
    }

    /// [`delta::to_slice`](crate::delta::to_slice) with this `max_depth` and `context`.
    #[inline]
    pub fn delta_to_slice<T: EncodeDelta>(
        &self,
        base: &T,
        new: &T,
        out: &mut [u8],
    ) -> Result<usize, Error> {
        encode::to_slice(WriteDelta { base, new }, self.inherited(), out)
    }

    /// [`delta::to_buf`](crate::delta::to_buf) with this `max_depth` and `context`.
    #[cfg(feature = "bytes")]
    #[inline]
    pub fn delta_to_buf<T: EncodeDelta>(
        &self,
        base: &T,
        new: &T,
        buf: &mut (impl bytes::BufMut + ?Sized),
    ) -> Result<(), Error> {
        encode::to_buf(WriteDelta { base, new }, self.inherited(), buf)
    }

    /// [`delta::to_vec`](crate::delta::to_vec) with this `max_depth` and `context`.
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn delta_to_vec<T: EncodeDelta>(&self, base: &T, new: &T) -> Result<Vec<u8>, Error> {
        encode::to_vec(WriteDelta { base, new }, self.inherited())
    }
}
