//! Windows: a value that is confined to a stated number of bytes.

use core::marker::PhantomData;

use super::output::Fixed;
use super::{Cursor, End, Fail, Input, Output, ReadTask, Reader, Sink, WriteTask, Writer, length};
use crate::error::Cause;
use crate::format::{Format, Len, Repr, varint};

/// Each window that is written again doubles the work of those inside it, so their depth is
/// limited.
const MAX_REWRITES: u8 = 8;

/// Writes a body after its length in bytes, as the prefix of `F` says.
///
/// The body is written first, a little way ahead, and the prefix is then put in front of it. So
/// each byte is encoded once, however deeply the windows nest. The gap is a guess unless the prefix
/// has a fixed width, and a wrong guess is mended by moving the bytes. Where they cannot be moved,
/// [`close`](Self::close) asks for the body again.
///
/// The body is not a closure, which could not be generic over the output's lifetime. [`write`]
/// shows the loop that takes its place.
pub struct Window<F> {
    start: usize,
    /// The bytes before the body that its length counts too.
    header: usize,
    gap: usize,
    is_exact: bool,
    rewrites: u8,
    format: PhantomData<F>,
}

/// What became of the body of a [`Window`].
pub struct Written {
    end: usize,
    position_was_read: bool,
}

impl<F: Format> Window<F> {
    const PREFIX: Repr = match F::KEYS.len {
        Some(Len::Prefix(repr)) => repr,
        _ => Repr::Varint,
    };

    /// Starts one. Its length counts from the offset `origin`, if there is one, and otherwise
    /// from the end of the prefix.
    #[inline(always)]
    pub(crate) fn open<O: Output>(
        origin: Option<usize>,
        writer: &mut Writer<O>,
    ) -> Result<Self, Fail> {
        if const { O::TRACED } {
            writer.check_not_ended(1)?;
        }
        let (start, gap) = (writer.offset(), const { Self::PREFIX.len_of(0) });
        Ok(Self {
            start,
            header: origin.map_or(0, |origin| start - origin + gap),
            gap,
            is_exact: const { matches!(Self::PREFIX, Repr::Fixed(_)) },
            rewrites: writer.rewrites,
            format: PhantomData,
        })
    }

    /// The writer for the body.
    #[inline(always)]
    pub fn enter<'a, O: Output>(
        &self,
        writer: &'a mut Writer<O>,
    ) -> Result<Writer<O::Ahead<'a>>, Fail> {
        let Some(body_start) = self.start.checked_add(self.gap) else { return Err(Fail(())) };
        let inherited = writer.inherited();
        let mut ahead = Writer::new(writer.output.ahead(body_start, self.is_exact)?, inherited);
        ahead.rewrites = self.rewrites;
        Ok(ahead)
    }

    /// Ends the body.
    #[inline(always)]
    pub fn leave<O: Output>(&self, mut ahead: Writer<O>) -> Result<Written, Fail> {
        Ok(Written { end: ahead.finish(Ok(()))?, position_was_read: ahead.position_was_read.get() })
    }

    /// Writes the prefix and returns true, or returns false if the body must be written again.
    #[inline(always)]
    pub(crate) fn close<O: Output>(
        &mut self,
        written: Written,
        writer: &mut Writer<O>,
    ) -> Result<bool, Fail> {
        let body = self.start + self.gap..written.end;
        let len = self.header + body.len();
        length::check(F::NEW, len, writer)?;
        let needed = Self::PREFIX.len_of(len as u128);

        // A hand-written codec that asked for its position may have written something else there.
        if written.position_was_read {
            writer.position_was_read.set(true);
            if needed != self.gap {
                return self.guess_again(needed, writer).map(|()| false);
            }
        }
        if needed < self.gap {
            return Err(writer.invalid("a codec in it wrote less the second time"));
        }
        if !self.is_exact && !writer.output.can_move(body.end + (needed - self.gap)) {
            (self.gap, self.is_exact) = (needed, true);
            return Ok(false);
        }
        let mut prefix = [0; varint::len(u64::MAX as u128)];
        length::write(F::NEW, len, &mut Writer::new(Fixed::new(&mut prefix), writer.inherited()))?;
        writer.output.catch_up(self.start, &prefix[..needed], body).map(|()| true)
    }

    #[cold]
    fn guess_again<O: Output>(
        &mut self,
        needed: usize,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        if needed < self.gap || self.rewrites >= MAX_REWRITES {
            return Err(writer.invalid(
                "a codec in it depends on its position, which a varint prefix moves; give `len` a \
                 fixed width",
            ));
        }
        (self.gap, self.rewrites) = (needed, self.rewrites + 1);
        Ok(())
    }
}

/// Writes `body` in a [`Window`].
#[inline]
pub(crate) fn write<F: Format, O: Output>(
    body: &impl WriteTask,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    let mut window = Window::<F>::open(None, writer)?;
    loop {
        let mut ahead = window.enter(writer)?;
        body.write(&mut ahead)?;
        let written = window.leave(ahead)?;
        if window.close(written, writer)? {
            return Ok(());
        }
    }
}

/// Reads the prefix of `F`, and runs `body`, which must take exactly that many bytes.
#[inline(always)]
pub(crate) fn read<'de, F: Format, K: ReadTask<'de>, I: Input<'de>>(
    body: &K,
    reader: &mut Reader<'de, I>,
) -> Result<K::Value, Fail> {
    let len = length::read(F::NEW, reader)?;
    let len = length::claim(len, 0, 1, reader)?;
    confine(len, reader, |reader| {
        let value = body.read(reader)?;
        match reader.remaining() {
            0 => Ok(value),
            extra => Err(reader.fail(Cause::Trailing(extra))),
        }
    })
}

/// Runs `body` as if the input ended after the next `len` bytes, which are known to be there.
#[inline(always)]
pub(crate) fn confine<'de, T, I: Input<'de>>(
    len: usize,
    reader: &mut Reader<'de, I>,
    body: impl FnOnce(&mut Reader<'de, I>) -> Result<T, Fail>,
) -> Result<T, Fail> {
    let outer = reader.input.cut_off(len);
    let outer_end = core::mem::replace(&mut reader.limits.end, End::Window);
    let result = body(reader);
    reader.limits.end = outer_end;
    reader.input.restore(outer);
    result
}
