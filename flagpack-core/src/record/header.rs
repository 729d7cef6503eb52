//! What comes before the fields and the flags word: the magic, and an enum's tag.

use crate::error::{Cause, Mark, Name};
use crate::format::Format;
use crate::io::{Cursor, Event, Fail, Input, Integer, Output, Reader, Sink, Source, Writer, int};
use crate::schema::Token;

/// Writes a `magic`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_magic<O: Output>(magic: &'static [u8], writer: &mut Writer<O>) -> Result<(), Fail> {
    writer.mark(Mark::Header);
    writer.put(magic)
}

/// Checks a `magic`. A wrong start is refused even if the input ends before the magic does.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_magic<'de, const N: usize, I: Input<'de>>(
    magic: &'static [u8; N],
    reader: &mut Reader<'de, I>,
) -> Result<(), Fail> {
    if const { I::TRACED } {
        return trace_magic(magic, reader);
    }
    if reader.array()? == *magic { Ok(()) } else { Err(Fail(())) }
}

#[inline(never)]
fn trace_magic<'de, I: Input<'de>>(
    magic: &'static [u8],
    reader: &mut Reader<'de, I>,
) -> Result<(), Fail> {
    reader.mark(Mark::Header);
    // If the input is short, that error is recorded now, and a wrong byte below replaces it.
    let is_all_there = reader.require(magic.len() as u64);
    for &expected in magic.iter().take(reader.remaining()) {
        if reader.array()? != [expected] {
            return Err(reader.fail(Cause::Magic(magic)));
        }
    }
    is_all_there.map(|()| reader.explain(Event::Magic))
}

/// Writes an enum's tag as the integer `T` in the format `F`. The derive checks that it fits.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_tag<T: Integer, F: Format, O: Output>(
    tag: i128,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    writer.mark(Mark::Header);
    int::write::<T, F, O>(T::from_low_bits(tag as u128), writer)
}

/// Reads what [`write_tag`] wrote.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_tag<'de, T: Integer, F: Format, I: Input<'de>>(
    reader: &mut Reader<'de, I>,
) -> Result<i128, Fail> {
    reader.mark(Mark::Header);
    let tag = int::read::<T, F, I>(reader)?.value();
    reader.explain_value(Token::Tag(tag));
    Ok(tag)
}

/// Refuses a tag that no variant has.
#[inline(always)]
pub fn unknown_tag<'de, I: Input<'de>>(tag: i128, reader: &mut Reader<'de, I>) -> Fail {
    if const { I::TRACED } { reader.fail(Cause::tag(tag)) } else { Fail(()) }
}

/// Puts the variant `name` in the path of any error in its fields.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn start_variant(name: Name, cursor: &mut impl Cursor) {
    cursor.mark(Mark::Variant(name));
}
