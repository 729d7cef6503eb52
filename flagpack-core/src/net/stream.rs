//! Values back to back on a byte stream, for tokio-util.
//!
//! A value that arrives whole is decoded at once. Otherwise it is [scanned](crate::io::scan) as its
//! pieces arrive, and decoded when the scan has found its end.

use core::fmt;
use core::marker::PhantomData;
use std::io;
use std::vec::Vec;

use bytes::{Buf, BytesMut};
use tokio_util::codec::{Decoder, Encoder};

use super::partial_frame::PartialFrame;
use crate::codec::{
    CoderOf, Decode, Encode, Plain, Read, ReadValue, WriteValue, root_name, shape_of,
};
use crate::error::{Cause, Error, Name};
use crate::format::{Format, Little};
use crate::io::scan;
use crate::io::{
    Cursor, End, Fail, Feed, Input, Limits, Options, Output, ReadTask, Reader, Scanner, Slice,
    WriteTask, Writer, encode,
};
use crate::schema::KeyedShape;

/// A tokio-util `Decoder` of `T` and `Encoder` of any type. It adds no framing.
///
/// Its errors are `io::Error`s, which wrap a [`flagpack::Error`](Error) when the data is at fault.
/// Offsets count from the start of the frame.
///
/// ```
/// use bytes::BytesMut;
/// use flagpack::{Codec, FlagPack};
/// use tokio_util::codec::{Decoder, Encoder};
///
/// #[derive(FlagPack, Debug, PartialEq)]
/// enum Packet { Ping, Say(String) }
///
/// let mut codec = Codec::<Packet>::new().max_frame(1024);
/// let mut stream = BytesMut::new();
/// codec.encode(Packet::Say("hi".into()), &mut stream)?;
///
/// let last = stream.split_off(3);
/// assert_eq!(codec.decode(&mut stream)?, None);
/// stream.unsplit(last);
/// assert_eq!(codec.decode(&mut stream)?, Some(Packet::Say("hi".into())));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// A type that ends in `len = rest` has no end on a stream, and does not compile:
///
/// ```compile_fail
/// #[derive(flagpack::FlagPack)]
/// struct Blob(#[wire(len = rest)] Vec<u8>);
///
/// let codec = flagpack::Codec::<Blob>::new();
/// ```
pub struct Codec<T> {
    options: Options,
    max_frame: usize,
    frame: PartialFrame,
    /// Where a value is encoded before it is known to be valid. It is kept for its capacity.
    scratch: Vec<u8>,
    decodes: PhantomData<fn() -> T>,
}

/// A feed that nothing can borrow from.
struct Buffered<'a>(&'a [u8]);

impl Feed<'static> for Buffered<'_> {
    fn chunk(&mut self, offset: usize) -> &[u8] {
        self.0.get(offset..).unwrap_or_default()
    }
}

/// How long the input must be to get past `error`, if it lacks bytes and has `len` now.
fn bytes_wanted(error: &Error, len: usize) -> Option<usize> {
    let missing = match error.cause {
        Cause::Truncated { needs, left } => usize::try_from(needs).unwrap_or(usize::MAX) - left,
        Cause::Unterminated => 1,
        _ => return None,
    };
    Some(len.saturating_add(missing))
}

impl<T: Encode> Codec<T> {
    /// A codec with the default [`Options`], for frames of up to 8 MiB.
    pub fn new() -> Self {
        const {
            assert!(
                !KeyedShape::plain(shape_of::<T>()).size().open,
                "a type that ends in `len = rest` cannot be streamed; give that field a length \
                 prefix"
            );
        }
        Self {
            options: Options::new(),
            max_frame: 8 << 20,
            frame: PartialFrame::default(),
            scratch: Vec::new(),
            decodes: PhantomData,
        }
    }

    /// The most bytes that one value may take, in either direction.
    #[must_use]
    pub fn max_frame(self, bytes: usize) -> Self {
        Self { max_frame: bytes, ..self }
    }

    /// The limits and strictness for each value.
    #[must_use]
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }
}

impl<T: for<'de> Decode<'de>> Codec<T> {
    fn limits(&self) -> Limits {
        Limits { end: End::Unknown, may_borrow: false, ..Limits::new(&self.options) }
    }

    /// Scans the new bytes of `frame`. Returns true if it is worth decoding: it is whole, or bad.
    fn scan(&mut self, frame: &[u8]) -> Result<bool, Error> {
        if frame.len() < self.frame.wanted {
            return Ok(false);
        }
        let mut feed = Buffered(frame);
        let mut reader =
            Scanner::traced(&mut feed, frame.len(), self.limits(), root_name::<T, Plain>());
        reader.input.progress = core::mem::take(&mut self.frame.progress);
        let result = scan::value(&mut reader, |reader| {
            <CoderOf<T> as Read<'static, T>>::scan(Little::NEW, reader).map(|()| true)
        });
        self.frame.progress = core::mem::take(&mut reader.input.progress);
        let Err(error) = result.map_err(|_| reader.input.trail.take_error()) else {
            return Ok(true);
        };
        match bytes_wanted(&error, frame.len()) {
            Some(wanted) if wanted <= self.max_frame => {
                self.frame.wanted = wanted;
                Ok(false)
            }
            // A scan keeps no path, so the error of a whole decode lends it one.
            None if error.cause == Cause::SlowCodec => Err(Error {
                cause: error.cause,
                ..self.trace(frame, &mut None).err().unwrap_or(error)
            }),
            _ => Ok(true),
        }
    }

    /// Decodes the start of `frame` into `value` on the traced path, and returns its length.
    #[inline(never)]
    fn trace(&self, frame: &[u8], value: &mut Option<T>) -> Result<usize, Error> {
        let mut feed = Buffered(frame);
        let mut reader =
            Scanner::traced(&mut feed, frame.len(), self.limits(), root_name::<T, Plain>());
        read_into(value, &mut reader).ok_or_else(|| reader.input.trail.take_error())
    }

    /// Decodes the start of `src` into `value`, and takes its bytes.
    ///
    /// The fast path has no checks for `strict`. That makes it the same code as `from_slice` uses,
    /// where a second copy would double the build time of a large protocol.
    fn decode_frame(&mut self, src: &mut BytesMut, value: &mut Option<T>) -> Result<(), Error> {
        self.frame.forget();
        let frame = &src[..src.len().min(self.max_frame)];
        let mut reader = Reader::new(Slice::<false>::new(frame), self.limits());
        let fast = if self.options.strict { None } else { read_into(value, &mut reader) };
        match fast.map_or_else(|| self.trace(frame, value), Ok) {
            Ok(0) => Err(Error::new(root_name::<T, Plain>(), 0, Cause::EmptyFrame)),
            Ok(len) => {
                src.advance(len);
                Ok(())
            }
            Err(mut error) => {
                match bytes_wanted(&error, frame.len()) {
                    Some(wanted) if wanted > self.max_frame => {
                        error.cause = Cause::LargeFrame(self.max_frame)
                    }
                    wanted => self.frame.wanted = wanted.unwrap_or(0),
                }
                Err(error)
            }
        }
    }

    /// Leaves `value` as `None` if the frame has not all arrived.
    fn decode_if_whole(&mut self, src: &mut BytesMut, value: &mut Option<T>) -> Result<(), Error> {
        let len = src.len().min(self.max_frame);
        if !self.frame.is_continued_by(&src[..len]) || self.scan(&src[..len])? {
            match self.decode_frame(src, value) {
                Err(error) if error.is_incomplete() => {}
                result => return result,
            }
        }
        self.frame.remember(&src[..len]);
        Ok(())
    }
}

/// Decodes into `value`, and returns its length. A large value that was returned instead would
/// take stack in each caller of a debug build.
#[inline]
fn read_into<'de, T: Decode<'de>, I: Input<'de>>(
    value: &mut Option<T>,
    reader: &mut Reader<'de, I>,
) -> Option<usize> {
    store(ReadValue::<T>::NEW.read(reader), value).then(|| reader.offset())
}

/// A function of its own, so that its copies of the value take no stack while the decoder runs.
#[inline]
fn store<T>(result: Result<T, Fail>, value: &mut Option<T>) -> bool {
    *value = result.ok();
    value.is_some()
}

impl<T: for<'de> Decode<'de>> Decoder for Codec<T> {
    type Item = T;
    type Error = io::Error;

    fn decode(&mut self, src: &mut BytesMut) -> io::Result<Option<T>> {
        let mut value = None;
        if src.is_empty() {
            self.frame.forget();
        } else if let Err(error) = self.decode_if_whole(src, &mut value) {
            self.frame.forget();
            return Err(error.into());
        }
        Ok(value)
    }

    /// After an error the rest of `src` is dropped. Under `UdpFramed` it is one bad datagram, which
    /// would otherwise be decoded again for ever.
    fn decode_eof(&mut self, src: &mut BytesMut) -> io::Result<Option<T>> {
        let mut value = None;
        let result = if src.is_empty() { Ok(()) } else { self.decode_frame(src, &mut value) };
        self.frame.forget();
        if let Err(error) = result {
            src.clear();
            return Err(error.into());
        }
        Ok(value)
    }
}

/// Writes a value, and refuses one that a stream could not carry.
struct WriteFrame<'a, T> {
    value: &'a T,
    max: usize,
}

impl<T: Encode> WriteTask for WriteFrame<'_, T> {
    const ROOT: Name = WriteValue::<T>::ROOT;
    const SIZE_HINT: Option<usize> = WriteValue::<T>::SIZE_HINT;

    fn write<O: Output>(&self, writer: &mut Writer<O>) -> Result<(), Fail> {
        WriteValue::<T>::new(self.value).write(writer)?;
        match writer.offset() {
            _ if writer.ended_at.is_some() => Err(writer.fail(Cause::EndlessFrame)),
            0 => Err(writer.fail(Cause::EmptyFrame)),
            len if len > self.max => Err(writer.fail(Cause::LargeFrame(self.max))),
            _ => Ok(()),
        }
    }
}

/// Any type can be sent, since the two directions of a protocol seldom share one.
impl<T, U: Encode> Encoder<U> for Codec<T> {
    type Error = io::Error;

    fn encode(&mut self, value: U, dst: &mut BytesMut) -> io::Result<()> {
        let frame = WriteFrame { value: &value, max: self.max_frame };
        let result = encode::append(frame, self.options.inherited(), &mut self.scratch);
        dst.extend_from_slice(&self.scratch);
        self.scratch.clear();
        self.scratch.shrink_to(MAX_SCRATCH);
        Ok(result?)
    }
}

/// The most memory that a codec keeps for encoding, so that one large value does not stay with it.
const MAX_SCRATCH: usize = 4096;

impl<T: Encode> Default for Codec<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// The copy starts at the beginning of a frame.
impl<T: Encode> Clone for Codec<T> {
    fn clone(&self) -> Self {
        Self::new().options(self.options).max_frame(self.max_frame)
    }
}

impl<T> fmt::Debug for Codec<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Codec")
            .field("options", &self.options)
            .field("max_frame", &self.max_frame)
            .finish_non_exhaustive()
    }
}
