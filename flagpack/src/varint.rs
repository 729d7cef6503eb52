//! LEB128: seven bits a byte, lowest first, with the top bit set on all but the last.

use crate::cause::Cause;
use crate::cursor::Fail;
use crate::sink::Sink;
use crate::source::{Source, refuse};

/// The bytes that `value` takes.
pub(crate) const fn len(value: u128) -> usize {
    (value | 1).ilog2() as usize / 7 + 1
}

#[inline(always)]
pub(crate) fn zigzag(value: i128) -> u128 {
    (value << 1 ^ value >> 127) as u128
}

#[inline(always)]
pub(crate) fn unzigzag(value: u128) -> i128 {
    (value >> 1) as i128 ^ -((value & 1) as i128)
}

#[inline]
pub(crate) fn write<S: Sink>(mut value: u128, sink: &mut S) -> Result<(), Fail> {
    while value >= 0x80 {
        sink.put(&[value as u8 | 0x80])?;
        value >>= 7;
    }
    sink.put(&[value as u8])
}

/// Reads up to 128 bits in 19 bytes if `wide`, and otherwise up to 64 bits in 10.
#[inline]
pub(crate) fn read<'de, S: Source<'de>>(wide: bool, source: &mut S) -> Result<u128, Fail> {
    let [mut byte] = source.array()?;
    let mut value = u128::from(byte & 0x7f);
    let (mut shift, bits) = (7, if wide { 128 } else { 64 });
    while byte >= 0x80 {
        [byte] = source.array()?;
        // In the last byte allowed, the continuation bit is itself past the top.
        if bits - shift < 8 && byte >> (bits - shift) != 0 {
            return Err(source.fail(Cause::LongVarint));
        }
        refuse(source, "a padded varint", || byte == 0)?;
        value |= u128::from(byte & 0x7f) << shift;
        shift += 7;
    }
    Ok(if wide { value } else { u128::from(value as u64) })
}
