//! Values back to back on a byte stream, for tokio-util.
//!
//! With no framing, only decoding can find where a value ends. Starting over at each piece of a
//! large value would take quadratic time, so a decode that runs out of bytes leaves a note of
//! where each list and level had got to. Later pieces are checked from there, and the value is
//! decoded again only when those checks say that it may be whole.

use core::fmt;
use core::marker::PhantomData;
use std::io;
use std::vec::Vec;

use bytes::{Buf, BytesMut};
use tokio_util::codec::{Decoder, Encoder};

use crate::codec::{Decode, Encode, Plain, ReadValue, WriteValue, root_name, shape_of};
use crate::error::{Cause, Error, Name};
use crate::io::{
    Cursor, End, Fail, Feed, Input, Limits, Options, Output, ReadTask, Reader, Resume, Slice,
    TracedInput, WriteTask, Writer, encode,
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
    /// What the unfinished frame still has to get through, innermost last.
    pending: Vec<Resume<'static>>,
    /// It cannot get any further in fewer bytes than this.
    wanted: usize,
    decodes: PhantomData<fn() -> T>,
}

/// The bytes of an unfinished frame.
struct Buffered<'a> {
    bytes: &'a [u8],
    /// Innermost first.
    suspended: Vec<Resume<'static>>,
}

impl Feed<'static> for Buffered<'_> {
    fn chunk(&mut self, offset: usize) -> &[u8] {
        self.bytes.get(offset..).unwrap_or_default()
    }

    fn suspend(&mut self, resume: Resume<'static>) {
        self.suspended.push(resume);
    }
}

impl<T: Encode> Codec<T> {
    /// A codec with the default [`Options`], for frames of up to 8 MiB.
    pub fn new() -> Self {
        const {
            assert!(
                !KeyedShape::plain(shape_of::<T>()).size().open,
                "a type that ends in `len = rest` cannot be streamed; give that field a length prefix"
            );
        }
        Self {
            options: Options::new(),
            max_frame: 8 << 20,
            pending: Vec::new(),
            wanted: 0,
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

    /// Runs `read` on the buffered bytes. If they run out, notes how to go on.
    fn trace<U>(
        &mut self,
        src: &mut BytesMut,
        read: impl FnOnce(&mut Reader<'static, TracedInput<'static, '_, false>>) -> Result<U, Fail>,
    ) -> Result<U, Error> {
        let len = src.len().min(self.max_frame);
        let mut buffered = Buffered { bytes: src, suspended: Vec::new() };
        let mut reader = Reader::traced(&mut buffered, len, self.limits(), root_name::<T, Plain>());
        let result = read(&mut reader).map_err(|_| reader.input.trail.take_error());
        result.map_err(|mut error| {
            let missing = match error.cause {
                Cause::Truncated { needs, left } => {
                    usize::try_from(needs).unwrap_or(usize::MAX) - left
                }
                Cause::Unterminated => 1,
                _ => return error,
            };
            self.wanted = len.saturating_add(missing);
            self.pending.extend(buffered.suspended.into_iter().rev());
            if self.wanted > self.max_frame {
                error.cause = Cause::LargeFrame(self.max_frame);
            }
            error
        })
    }

    /// Takes up the pending reads, and says whether they still lack bytes.
    fn is_waiting(&mut self, src: &mut BytesMut) -> bool {
        if src.len() < self.wanted {
            return true;
        }
        while let Some(resume) = self.pending.pop() {
            let limits = Limits { levels_left: resume.levels_left, ..self.limits() };
            let result = self.trace(src, |reader| {
                reader.input.offset = resume.offset;
                for steps_left in (1..=resume.steps_left).rev() {
                    let offset = reader.offset();
                    reader.limits = limits;
                    match (resume.step)(reader) {
                        Ok(more) if more && reader.offset() > offset => {}
                        Ok(_) => break,
                        Err(fail) => {
                            reader.input.suspend(Resume { offset, steps_left, ..resume });
                            return Err(fail);
                        }
                    }
                }
                Ok(())
            });
            // Any other error is left for a whole decode to find, with its whole path.
            if let Err(error) = result {
                return error.is_incomplete();
            }
        }
        false
    }

    fn decode_whole(&mut self, src: &mut BytesMut) -> Result<T, Error> {
        self.reset();
        let task = ReadValue::<T>::NEW;
        let frame = &src[..src.len().min(self.max_frame)];
        let mut reader = Reader::new(Slice::<true>::new(frame), self.limits());
        let (value, len) = match task.read(&mut reader) {
            Ok(value) => (value, reader.offset()),
            Err(_) => {
                self.trace(src, |reader| task.read(reader).map(|value| (value, reader.offset())))?
            }
        };
        if len == 0 {
            return Err(Error::new(root_name::<T, Plain>(), 0, Cause::EmptyFrame));
        }
        src.advance(len);
        Ok(value)
    }

    fn reset(&mut self) {
        self.pending.clear();
        self.wanted = 0;
    }
}

impl<T: for<'de> Decode<'de>> Decoder for Codec<T> {
    type Item = T;
    type Error = io::Error;

    fn decode(&mut self, src: &mut BytesMut) -> io::Result<Option<T>> {
        if src.is_empty() {
            self.reset();
            return Ok(None);
        }
        if self.is_waiting(src) {
            return Ok(None);
        }
        match self.decode_whole(src) {
            Ok(value) => Ok(Some(value)),
            Err(error) if error.is_incomplete() => Ok(None),
            Err(error) => {
                self.reset();
                Err(error.into())
            }
        }
    }

    fn decode_eof(&mut self, src: &mut BytesMut) -> io::Result<Option<T>> {
        let result = if src.is_empty() { Ok(None) } else { self.decode_whole(src).map(Some) };
        self.reset();
        Ok(result?)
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
        Ok(encode::to_buf(
            WriteFrame { value: &value, max: self.max_frame },
            self.options.max_depth,
            dst,
        )?)
    }
}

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
