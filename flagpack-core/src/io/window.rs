//! Windows: a value that is confined to a stated number of bytes.

use super::output::Fixed;
use super::{Cursor, End, Fail, Input, Output, ReadTask, Reader, Sink, WriteTask, Writer, length};
use crate::error::Cause;
use crate::format::{Format, Len, Repr, varint};

/// Writes `body` after its length in bytes, as the prefix of `F` says.
///
/// The body is written first, a little way ahead, and the prefix is then put in front of it. So
/// each byte is encoded once, however deeply the windows nest.
#[inline]
pub(crate) fn write<F: Format, O: Output>(
    body: &impl WriteTask,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    let start = writer.offset();
    let written = write_ahead::<F, O>(body, writer);
    if const { O::KEEPS_AHEAD } {
        let written = written?;
        let mut prefix = [0; varint::len(u64::MAX as u128)];
        let mut prefix_writer = Writer::new(Fixed::new(&mut prefix), writer.inherited());
        length::write(F::NEW, written.len(), &mut prefix_writer)?;
        let prefix_len = prefix_writer.offset();
        return writer.output.catch_up(start, &prefix[..prefix_len], written);
    }
    // The body was only measured. If that failed, it is still run, so that the field is named.
    length::write(F::NEW, written.as_ref().map_or(0, |written| written.len()), writer)?;
    let outer_end = writer.ended_at.take();
    writer.run(body)?;
    writer.ended_at = outer_end;
    let unsettled = "a codec in it depends on its position, which a varint prefix moves; give `len` a fixed width";
    written.map(drop).map_err(|_| writer.invalid(unsettled))
}

/// Each window that is written again doubles the work of those inside it, so their depth is limited.
const MAX_REWRITES: u8 = 8;

/// Writes `body` after a gap for its prefix, and returns its offsets.
///
/// The gap is a guess if the prefix is a varint. A wrong guess is mended by moving the bytes,
/// unless a hand-written codec asked for its position: then the body has to be written again.
#[inline]
fn write_ahead<F: Format, O: Output>(
    body: &impl WriteTask,
    writer: &mut Writer<O>,
) -> Result<core::ops::Range<usize>, Fail> {
    let prefix_len = |body_len: usize| match const { F::KEYS.len } {
        Some(Len::Prefix(Repr::Fixed(int))) => usize::from(int.bytes),
        _ => varint::len(body_len as u128),
    };
    let (start, inherited, mut gap) = (writer.offset(), writer.inherited(), prefix_len(0));
    let mut rewrites = writer.rewrites;
    loop {
        let body_start = start.checked_add(gap).ok_or(Fail(()))?;
        let mut ahead = Writer::new(writer.output.ahead(body_start)?, inherited);
        ahead.rewrites = rewrites;
        let written = body_start..ahead.run(body)?;
        if !ahead.position_was_read.get() {
            return Ok(written);
        }
        writer.position_was_read.set(true);
        match prefix_len(written.len()) {
            needed if needed == gap => return Ok(written),
            needed if needed > gap && rewrites < MAX_REWRITES => {
                (gap, rewrites) = (needed, rewrites + 1)
            }
            _ => return Err(Fail(())),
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
