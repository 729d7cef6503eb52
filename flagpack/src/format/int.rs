//! The width and the range of an integer.

use core::fmt;

/// A fixed-width integer: a Rust type, or its form on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Int {
    /// The width in bytes.
    pub bytes: u8,
    /// Whether it is in two's complement.
    pub signed: bool,
}

impl Int {
    /// The width in bits.
    #[inline(always)]
    pub const fn bits(self) -> u32 {
        self.bytes as u32 * 8
    }

    /// The smallest value.
    #[inline(always)]
    pub const fn min(self) -> i128 {
        if self.signed { -self.max() - 1 } else { 0 }
    }

    /// The largest value, or `i128::MAX` for a `u128`.
    #[inline(always)]
    pub const fn max(self) -> i128 {
        let magnitude = self.bits() - self.signed as u32;
        i128::MAX >> 127u32.saturating_sub(magnitude)
    }

    /// Whether `value` is in range.
    #[inline(always)]
    pub const fn holds(self, value: i128) -> bool {
        self.min() <= value && value <= self.max()
    }

    /// The value in range that has the same low bits as `value`.
    #[inline(always)]
    pub const fn wrap(self, value: i128) -> i128 {
        let unused = 128 - self.bits();
        if self.signed {
            (value << unused) >> unused
        } else {
            ((value as u128) << unused >> unused) as i128
        }
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.signed { 'i' } else { 'u' }, self.bits())
    }
}
