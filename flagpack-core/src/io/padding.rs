//! Bytes that mean nothing: the zeros of `align` and `len = 32`, and what a reader skips.

use super::{Fail, Input, Output, Reader, Sink, Writer};

#[inline]
pub(crate) fn write_zeros<O: Output>(mut len: usize, writer: &mut Writer<O>) -> Result<(), Fail> {
    const ZEROS: &[u8] = &[0; 64];
    while len > ZEROS.len() {
        writer.put(ZEROS)?;
        len -= ZEROS.len();
    }
    writer.put(&ZEROS[..len])
}

/// Passes over `len` bytes, which `strict` refuses unless they are zeros.
#[inline]
pub(crate) fn skip_zeros<'de, I: Input<'de>>(
    len: usize,
    reader: &mut Reader<'de, I>,
) -> Result<(), Fail> {
    let mut are_zeros = true;
    reader.pass_over(len, |bytes| are_zeros &= bytes.iter().all(|byte| *byte == 0))?;
    reader.reject_if_strict("padding that is not zero", || !are_zeros)
}
