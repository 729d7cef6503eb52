//! Which `#[wire]` keys have a meaning on a type.

#[cfg(feature = "alloc")]
use super::MapKind;
use super::{Keys, Len, Scale};

/// A summary of what the keys of a field would reach.
///
/// A constant cannot follow a [`Shape`](super::Shape) through a box or a list. This summary can,
/// because it stops at derived types, which the keys do not enter.
#[derive(Clone, Copy, Debug)]
pub struct KeyTargets(u32);

impl KeyTargets {
    // The innermost values, which `as`, `scale` and `endian` reach.
    const INTEGER: u32 = 1 << 0;
    const POINTER_SIZED: u32 = 1 << 1;
    const SINGLE: u32 = 1 << 2;
    const DOUBLE: u32 = 1 << 3;
    const NO_NUMBER: u32 = 1 << 4;
    const MULTI_BYTE: u32 = 1 << 5;
    const FLOAT: u32 = 1 << 6;
    const OPTIONAL_NUMBER: u32 = 1 << 7;
    const REQUIRED_NUMBER: u32 = 1 << 8;
    const FLOAT_KEY: u32 = 1 << 9;
    const POINTER_SIZED_KEY: u32 = 1 << 10;
    const MASKED_KEY: u32 = 1 << 11;
    const LEVEL_INSIDE: u32 = 1 << 12;
    const OWN_REST: u32 = 1 << 13;
    const INNERMOST: u32 = 0xffff;
    // The outermost values, which `len`, `count` and `max` reach.
    const TERMINABLE_LIST: u32 = 1 << 16;
    const OTHER_LIST: u32 = 1 << 17;
    const FRAMEABLE: u32 = 1 << 18;
    const LONE_INTEGER: u32 = 1 << 19;
    const NO_LENGTH: u32 = 1 << 20;
    const LONE_NUMBER: u32 = 1 << 21;
    const LONE_U8: u32 = 1 << 22;
    const NOT_BYTES: u32 = 1 << 23;
    const MAP: u32 = 1 << 24;

    pub(crate) const NOTHING: Self = Self(0);
    pub(crate) const BYTE: Self = Self(Self::INTEGER | Self::LONE_INTEGER | Self::LONE_NUMBER);
    pub(crate) const U8: Self = Self(Self::BYTE.0 | Self::LONE_U8);
    pub(crate) const INT: Self = Self(Self::BYTE.0 | Self::MULTI_BYTE);
    pub(crate) const USIZE: Self = Self(Self::INT.0 | Self::POINTER_SIZED);
    pub(crate) const SECONDS: Self =
        Self(Self::DOUBLE | Self::MULTI_BYTE | Self::NO_LENGTH | Self::LONE_NUMBER);
    pub(crate) const F64: Self = Self(Self::SECONDS.0 | Self::FLOAT);
    pub(crate) const F32: Self = Self(Self::F64.0 & !Self::DOUBLE | Self::SINGLE);
    pub(crate) const OTHER: Self = Self(Self::NO_NUMBER | Self::NO_LENGTH);
    pub(crate) const ROTATION: Self = Self(Self::OTHER.0 | Self::MULTI_BYTE | Self::FLOAT);
    pub(crate) const TEXT: Self = Self(Self::NO_NUMBER | Self::TERMINABLE_LIST);
    pub(crate) const LEVEL: Self = Self(Self::NO_NUMBER | Self::FRAMEABLE | Self::LEVEL_INSIDE);

    /// A box, an array or a tuple of this, which is no longer a lone number.
    pub(crate) const fn wrapped(self) -> Self {
        self.enclosed(Self::REQUIRED_NUMBER)
    }

    /// An `Option` of this.
    pub(crate) const fn optional(self) -> Self {
        self.enclosed(Self::OPTIONAL_NUMBER)
    }

    const fn enclosed(self, number: u32) -> Self {
        if self.any(Self::LONE_NUMBER) {
            Self(
                self.0 & !(Self::LONE_INTEGER | Self::LONE_NUMBER | Self::LONE_U8)
                    | Self::NO_LENGTH
                    | number,
            )
        } else {
            self
        }
    }

    /// A union of this and `other`, which takes no length.
    pub(crate) const fn or(self, other: Self) -> Self {
        Self(self.and(other).0 & Self::INNERMOST | Self::NO_LENGTH)
    }

    /// A type that is written as this, under its own `defaults`.
    pub(crate) const fn under(self, defaults: Keys) -> Self {
        // The zero that ends a list is no longer the integer's own.
        let is_adjusted =
            (defaults.offset.is_some() || defaults.clamp) && self.any(Self::LONE_INTEGER);
        let targets =
            if is_adjusted { self.0 & !Self::LONE_INTEGER | Self::NO_LENGTH } else { self.0 };
        let changes_bytes = defaults.repr.is_some() || defaults.offset.is_some() || defaults.clamp;
        let targets = targets & !Self::LONE_U8
            | if changes_bytes { Self::NOT_BYTES } else { 0 }
            | if matches!(defaults.len, Some(Len::Rest)) { Self::OWN_REST } else { 0 };
        match defaults.repr {
            _ if defaults.is_sealed => Self::OTHER,
            Some(_) => Self(targets & !Self::POINTER_SIZED),
            None => Self(targets),
        }
    }

    /// A map with these values. A set has no `key` of its own: its elements are the keys.
    #[cfg(feature = "alloc")]
    pub(crate) const fn mapped(self, key: Option<Self>) -> Self {
        let faults = match key {
            Some(key) if key.needs_as() => Self::POINTER_SIZED_KEY,
            Some(key) if key.any(Self::FLOAT) => Self::FLOAT_KEY,
            None if self.any(Self::FLOAT) => Self::FLOAT_KEY,
            _ => 0,
        };
        let levels = match key {
            Some(key) => key.0 & Self::LEVEL_INSIDE,
            None => 0,
        };
        Self(self.wrapped().listed().0 | Self::MAP | faults | levels)
    }

    /// This map or set under `mask`, whose keys are all unsigned integers if `has_fit_keys`.
    #[cfg(feature = "alloc")]
    pub(crate) const fn masked_map(self, kind: MapKind, has_fit_keys: bool) -> Self {
        let values = if let MapKind::Map = kind { self } else { Self::OTHER };
        Self(values.masked(false).0 | Self::MAP | if has_fit_keys { 0 } else { Self::MASKED_KEY })
    }

    /// This array or list under `mask`. The length keys of an array have nothing to reach.
    pub(crate) const fn masked(self, is_array: bool) -> Self {
        Self(
            self.0 & Self::INNERMOST
                | Self::MULTI_BYTE
                | if is_array { Self::NO_LENGTH } else { Self::OTHER_LIST },
        )
    }

    /// What is wrong with the key of a map in it, if anything.
    pub(crate) const fn fault_of_map_key(self) -> Option<&'static str> {
        if self.any(Self::FLOAT_KEY) {
            Some(
                "a float cannot be the key of a map or a set; use an integer, such as a number of \
                 steps",
            )
        } else if self.any(Self::MASKED_KEY) {
            Some(
                "under `mask` a key is the number of a bit; use an unsigned integer of up to 64 \
                 bits, with no `offset`",
            )
        } else if self.any(Self::POINTER_SIZED_KEY) {
            Some(
                "`as` does not reach the keys of a map, and `usize` has no width of its own; use \
                 `u32`, or a `#[flagpack(transparent)]` newtype that has `as`",
            )
        } else {
            None
        }
    }

    /// Whether `none` has a meaning: each number in it is the contents of an `Option`.
    pub const fn takes_none(self) -> bool {
        self.any(Self::OPTIONAL_NUMBER) && !self.any(Self::REQUIRED_NUMBER)
    }

    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0).wrapped()
    }

    pub(crate) const fn listed(self) -> Self {
        let list =
            if self.any(Self::LONE_INTEGER) { Self::TERMINABLE_LIST } else { Self::OTHER_LIST };
        Self(
            self.wrapped().0 & Self::INNERMOST
                | list
                | if self.any(Self::LONE_U8) { 0 } else { Self::NOT_BYTES },
        )
    }

    const fn any(self, mask: u32) -> bool {
        self.0 & mask != 0
    }

    /// False if nothing in it can end in `len = rest`. It is quicker to evaluate than a size.
    pub(crate) const fn may_be_open(self) -> bool {
        self.any(Self::TERMINABLE_LIST | Self::OTHER_LIST | Self::FRAMEABLE | Self::OWN_REST)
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
        let farthest = if scale.range.signed { -scale.span.min() } else { scale.span.max() };
        let value = farthest as f64 * scale.step + scale.offset.abs();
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

    /// Whether it is a string or a list of bytes, as `len = 32` needs.
    pub const fn takes_padding(self) -> bool {
        self.takes_nul() && !self.any(Self::NOT_BYTES)
    }

    /// Whether it is a map or a set, or holds one outside any list.
    pub const fn is_map(self) -> bool {
        self.any(Self::MAP)
    }

    /// Whether it holds a derived or a hand-written type, which could test a `context`.
    pub const fn takes_context(self) -> bool {
        self.any(Self::LEVEL_INSIDE)
    }

    /// Whether `len = nul` has a meaning.
    pub const fn takes_nul(self) -> bool {
        self.is_list() && !self.any(Self::OTHER_LIST)
    }
}
