//! LEB128: seven bits a byte, lowest first, with the top bit set on all but the last.

/// The bytes that `value` takes.
#[inline]
pub(crate) const fn len(value: u128) -> usize {
    if value < 0x80 { 1 } else { value.ilog2() as usize / 7 + 1 }
}

/// Maps 0, -1, 1, -2 and so on to 0, 1, 2, 3, so that a small negative number stays short.
#[inline(always)]
pub(crate) const fn zigzag(value: i128) -> u128 {
    (value << 1 ^ value >> 127) as u128
}

#[inline(always)]
pub(crate) fn unzigzag(value: u128) -> i128 {
    (value >> 1) as i128 ^ -((value & 1) as i128)
}
