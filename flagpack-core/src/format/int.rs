//! The width and the range of an integer.

use core::fmt;

use super::Span;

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
    #[inline]
    pub const fn bits(self) -> u32 {
        self.bytes as u32 * 8
    }

    /// The smallest value.
    #[inline]
    pub const fn min(self) -> i128 {
        Span::of(self).min()
    }

    /// The largest value, or `i128::MAX` for a `u128`.
    #[inline]
    pub const fn max(self) -> i128 {
        Span::of(self).max()
    }

    /// Whether `value` is in range.
    #[inline]
    pub const fn holds(self, value: i128) -> bool {
        Span::of(self).holds(value)
    }

    /// The value in range that has the same low bits as `value`.
    #[inline]
    pub const fn wrap(self, value: i128) -> i128 {
        Span::of(self).wrap(value)
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.signed { 'i' } else { 'u' }, self.bits())
    }
}
