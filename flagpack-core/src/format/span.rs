//! A range of integers that is a whole number of bits, though perhaps not of bytes.

use super::Int;

/// The integers that `bits` bits hold, in two's complement if they are `signed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// From 1 to 128.
    pub bits: u32,
    /// Whether the top bit is a sign.
    pub signed: bool,
}

impl Span {
    /// The range of `int`.
    #[inline]
    pub const fn of(int: Int) -> Self {
        Self { bits: int.bits(), signed: int.signed }
    }

    /// The lowest.
    #[inline]
    pub const fn min(self) -> i128 {
        if self.signed { -self.max() - 1 } else { 0 }
    }

    /// The highest, or `i128::MAX` if that is lower.
    #[inline]
    pub const fn max(self) -> i128 {
        i128::MAX >> 127u32.saturating_sub(self.bits - self.signed as u32)
    }

    /// Whether it has `value`.
    #[inline]
    pub const fn holds(self, value: i128) -> bool {
        self.min() <= value && value <= self.max()
    }

    /// The one that has the same low bits as `value`.
    #[inline]
    pub const fn wrap(self, value: i128) -> i128 {
        let unused = 128 - self.bits;
        if self.signed {
            (value << unused) >> unused
        } else {
            ((value as u128) << unused >> unused) as i128
        }
    }

    /// The one that is nearest to `value`.
    #[inline]
    pub const fn clamp(self, value: i128) -> i128 {
        if value < self.min() {
            self.min()
        } else if value > self.max() {
            self.max()
        } else {
            value
        }
    }

    /// The bits of `value`, or more bits than there are if it does not fit.
    #[inline]
    pub(crate) const fn pack(self, value: i128) -> u128 {
        if self.holds(value) { value as u128 & u128::MAX >> (128 - self.bits) } else { u128::MAX }
    }
}
