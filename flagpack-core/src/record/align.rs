//! The key `align`: zeros before a field, counted from `origin`, where its type starts.

use crate::error::Name;
use crate::io::{Cursor, Event, Fail, Input, Output, Reader, Writer, padding};

/// Where the cursor is. At the start of a type, that is its `origin`.
#[inline(always)]
pub fn offset(cursor: &impl Cursor) -> usize {
    cursor.offset()
}

#[inline(always)]
fn padding_len(align: usize, origin: usize, cursor: &impl Cursor) -> usize {
    (align - (cursor.offset() - origin) % align) % align
}

/// Pads the place of the field `name`.
#[inline]
pub fn write_padding<O: Output>(
    name: Name,
    align: usize,
    origin: usize,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    writer.start_field(name);
    padding::write_zeros(padding_len(align, origin, writer), writer)
}

/// Passes over what [`write_padding`] wrote.
#[inline]
pub fn read_padding<'de, I: Input<'de>>(
    name: Name,
    align: usize,
    origin: usize,
    reader: &mut Reader<'de, I>,
) -> Result<(), Fail> {
    let len = padding_len(align, origin, reader);
    if len > 0 {
        reader.start_field(name);
        padding::skip_zeros(len, reader)?;
        reader.explain(Event::Padding);
    }
    Ok(())
}
