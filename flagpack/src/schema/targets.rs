//! Which `#[wire]` keys have a meaning on a type.

use super::Scale;

/// A summary of what the keys of a field would reach.
///
/// A constant cannot follow a [`Shape`](super::Shape) through a box or a list. This summary can,
/// because it stops at derived types, which the keys do not enter.
#[derive(Clone, Copy, Debug)]
pub struct KeyTargets(u16);

impl KeyTargets {
    // The innermost values, which `as`, `scale` and `endian` reach.
    const INTEGER: u16 = 1 << 0;
    const POINTER_SIZED: u16 = 1 << 1;
    const SINGLE: u16 = 1 << 2;
    const DOUBLE: u16 = 1 << 3;
    const NO_NUMBER: u16 = 1 << 4;
    const MULTI_BYTE: u16 = 1 << 5;
    const INNERMOST: u16 = 0xff;
    // The outermost values, which `len`, `count` and `max` reach.
    const TERMINABLE_LIST: u16 = 1 << 8;
    const OTHER_LIST: u16 = 1 << 9;
    const FRAMEABLE: u16 = 1 << 10;
    const LONE_INTEGER: u16 = 1 << 11;
    const NO_LENGTH: u16 = 1 << 12;

    pub(crate) const NOTHING: Self = Self(0);
    pub(crate) const BYTE: Self = Self(Self::INTEGER | Self::LONE_INTEGER);
    pub(crate) const INT: Self = Self(Self::BYTE.0 | Self::MULTI_BYTE);
    pub(crate) const USIZE: Self = Self(Self::INT.0 | Self::POINTER_SIZED);
    pub(crate) const F32: Self = Self(Self::SINGLE | Self::MULTI_BYTE | Self::NO_LENGTH);
    pub(crate) const F64: Self = Self(Self::DOUBLE | Self::MULTI_BYTE | Self::NO_LENGTH);
    pub(crate) const OTHER: Self = Self(Self::NO_NUMBER | Self::NO_LENGTH);
    pub(crate) const TEXT: Self = Self(Self::NO_NUMBER | Self::TERMINABLE_LIST);
    pub(crate) const LEVEL: Self = Self(Self::NO_NUMBER | Self::FRAMEABLE);

    /// An `Option`, an array or a tuple of this, which is no longer a lone integer.
    pub(crate) const fn wrapped(self) -> Self {
        if self.any(Self::LONE_INTEGER) {
            Self(self.0 & !Self::LONE_INTEGER | Self::NO_LENGTH)
        } else {
            self
        }
    }

    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0).wrapped()
    }

    pub(crate) const fn listed(self) -> Self {
        let list =
            if self.any(Self::LONE_INTEGER) { Self::TERMINABLE_LIST } else { Self::OTHER_LIST };
        Self(self.0 & Self::INNERMOST | list)
    }

    const fn any(self, mask: u16) -> bool {
        self.0 & mask != 0
    }

    /// False if nothing in it can end in `len = rest`. It is quicker to evaluate than a size.
    pub(crate) const fn may_be_open(self) -> bool {
        self.any(Self::TERMINABLE_LIST | Self::OTHER_LIST | Self::FRAMEABLE)
    }

    /// Whether it holds a `usize` or an `isize`, which has no width of its own.
    pub const fn needs_as(self) -> bool {
        self.any(Self::POINTER_SIZED)
    }

    /// Whether it holds a number whose type is wider than a byte.
    pub(crate) const fn has_wide_number(self) -> bool {
        self.any(Self::MULTI_BYTE)
    }

    /// Whether `as`, with no `scale`, has a meaning.
    pub const fn takes_as(self) -> bool {
        !self.any(Self::SINGLE | Self::DOUBLE | Self::NO_NUMBER)
    }

    /// Whether `scale` has a meaning.
    pub const fn takes_scale(self) -> bool {
        !self.any(Self::INTEGER | Self::NO_NUMBER)
    }

    /// Whether every number of steps that can be read stands for a finite float.
    pub const fn holds_steps(self, scale: Scale) -> bool {
        let farthest = if scale.range.signed { scale.range.min() } else { scale.range.max() };
        let value = farthest as f64 * scale.step;
        if self.any(Self::SINGLE) { (value as f32).is_finite() } else { value.is_finite() }
    }

    /// Whether `round = trunc` keeps every decoded value as it is.
    pub const fn takes_trunc(self, scale: Option<Scale>) -> bool {
        let mantissa =
            if self.any(Self::SINGLE) { f32::MANTISSA_DIGITS } else { f64::MANTISSA_DIGITS };
        matches!(scale, Some(scale) if scale.is_exact_in(mantissa))
    }

    /// Whether `endian` has a meaning without a length prefix.
    pub const fn takes_endian(self) -> bool {
        self.any(Self::INTEGER | Self::SINGLE | Self::DOUBLE)
    }

    /// Whether a length prefix has a meaning.
    pub const fn takes_prefix(self) -> bool {
        !self.any(Self::LONE_INTEGER | Self::NO_LENGTH)
    }

    /// Whether it is a string or a list, as `count`, `len = rest` and a lone `max` need.
    pub const fn is_list(self) -> bool {
        self.takes_prefix() && !self.any(Self::FRAMEABLE)
    }

    /// Whether `len = nul` has a meaning.
    pub const fn takes_nul(self) -> bool {
        self.is_list() && !self.any(Self::OTHER_LIST)
    }
}
