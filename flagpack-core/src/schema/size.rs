//! Bounds on the bytes that a value takes, and the rules that combine them.
//!
//! Each rule takes the sizes of the parts, and never looks at a type. That lets two callers share
//! them: `const_size.rs` at compile time, and the registry at run time.

use super::{Int, Len, Repr};
use crate::format::lower_limit;

/// The smallest and the largest number of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// No value takes fewer.
    pub min: usize,
    /// No value takes more, if there is a limit.
    pub max: Option<usize>,
    /// Whether some value ends in `len = rest`.
    pub open: bool,
    /// Whether it has a `when`, which excuses an element of a list for taking no bytes.
    pub has_condition: bool,
}

impl Size {
    /// Nothing at all.
    pub const ZERO: Self = Self::exactly(0);
    /// Any size.
    pub const UNKNOWN: Self = Self::new(0, None);
    /// A `bool`, or the 0 or 1 before an `Option`.
    pub const BOOL: Self = Self::exactly(1);

    pub(super) const fn new(min: usize, max: Option<usize>) -> Self {
        Self { min, max, open: false, has_condition: false }
    }

    /// Always `bytes`.
    pub const fn exactly(bytes: usize) -> Self {
        Self::new(bytes, Some(bytes))
    }

    /// Anything from nothing up to `max`.
    pub const fn up_to(max: Option<usize>) -> Self {
        Self::new(0, max)
    }

    /// An integer in `range`, written as `repr`.
    pub const fn of_int(range: Int, repr: Repr) -> Self {
        match repr {
            Repr::Fixed(int) => Self::exactly(int.bytes as usize),
            _ => Self::new(1, Some(repr.len_of(u128::MAX >> (128 - range.bits())))),
        }
    }

    /// One particular `number`, after any zigzag, written as `repr`.
    const fn of_number(repr: Repr, number: u128) -> Self {
        Self::exactly(repr.len_of(number))
    }

    /// One particular `tag`, which is an integer in `range` written as `repr`.
    pub fn of_tag(range: Int, repr: Repr, tag: i128) -> Self {
        Self::of_number(repr, repr.bits_of(tag, range))
    }

    /// A length prefix, if there is one.
    pub const fn of_prefix(repr: Option<Repr>) -> Self {
        match repr {
            Some(repr) => Self::of_length(repr, Self::UNKNOWN),
            None => Self::ZERO,
        }
    }

    /// A prefix that states a length within the bounds of `length`.
    const fn of_length(repr: Repr, length: Self) -> Self {
        let longest = match length.max {
            Some(max) => max as u128,
            None => u64::MAX as u128,
        };
        Self::of_number(repr, length.min as u128).or(Self::of_number(repr, longest))
    }

    /// An `Option` that has no bit.
    pub const fn of_option(contents: Self) -> Self {
        Self::BOOL.then(contents.or(Self::ZERO))
    }

    /// An `Option` under `len = rest`.
    pub const fn of_trailing(contents: Self) -> Self {
        Self { open: true, ..contents.or(Self::ZERO) }
    }

    /// This after the padding of `align`.
    pub const fn aligned(self, align: usize) -> Self {
        Self::up_to(Some(align - 1)).then(self)
    }

    /// Whether an element of this size may take no bytes in a list that has a prefix or a `count`.
    pub const fn may_vanish(self) -> bool {
        self.min == 0 && self.has_condition
    }

    /// A string or a list of at most `max` elements.
    pub const fn of_list(element: Self, len: Len, max: Option<usize>) -> Self {
        let (overhead, max) = match len {
            Len::Prefix(repr) => {
                let max = lower_limit(max, capacity(repr));
                (Self::of_length(repr, Self::up_to(max)), max)
            }
            Len::Nul => (Self::exactly(element.min), max),
            Len::Rest => (Self { open: true, ..Self::ZERO }, max),
            Len::Count => (Self::ZERO, max),
            Len::Padded(bytes) => return Self::exactly(bytes),
            Len::Until(terminator) => (Self::exactly(terminator.bytes().len()), max),
        };
        overhead.then(match max {
            Some(max) => Self { has_condition: false, ..element.times(max).or(Self::ZERO) },
            None => Self::UNKNOWN,
        })
    }

    /// An array of `len` elements under `mask`, each of which takes `element` if it is present.
    pub const fn of_masked(element: Self, len: usize, word_bytes: u8) -> Self {
        let words = len.div_ceil(8 * word_bytes as usize);
        Self::exactly(word_bytes as usize).times(words).then(element.or(Self::ZERO).times(len))
    }

    /// A string or a list of which only `len` is known. An element takes at least one byte.
    pub const fn of_any_list(len: Len) -> Self {
        Self::of_list(Self::new(1, None), len, None)
    }

    /// This followed by `next`.
    pub const fn then(self, next: Self) -> Self {
        let max = match (self.max, next.max) {
            (Some(a), Some(b)) => a.checked_add(b),
            _ => None,
        };
        Self {
            min: self.min.saturating_add(next.min),
            max,
            open: self.open || next.open,
            has_condition: self.has_condition || next.has_condition,
        }
    }

    /// Either this or `other`.
    pub const fn or(self, other: Self) -> Self {
        let min = if self.min < other.min { self.min } else { other.min };
        let max = match (self.max, other.max) {
            (Some(a), Some(b)) => Some(if a > b { a } else { b }),
            _ => None,
        };
        Self {
            min,
            max,
            open: self.open || other.open,
            has_condition: self.has_condition || other.has_condition,
        }
    }

    /// This, `count` times over.
    pub const fn times(self, count: usize) -> Self {
        let max = match self.max {
            _ if count == 0 => return Self::ZERO,
            Some(max) => max.checked_mul(count),
            None => None,
        };
        Self { min: self.min.saturating_mul(count), max, ..self }
    }

    /// This inside a length prefix, if there is one. The prefix closes a `len = rest`.
    pub const fn framed(self, prefix: Option<Repr>) -> Self {
        Self { open: self.open && prefix.is_none(), ..Self::of_prefix(prefix).then(self) }
    }

    /// Tighter than [`framed`](Self::framed): the contents are limited by `max` and by what the
    /// prefix can state, and a varint prefix is only as long as they need.
    pub const fn framed_within(self, prefix: Repr, max: Option<usize>) -> Self {
        let max = lower_limit(self.max, lower_limit(max, capacity(prefix)));
        let contents = Self::new(self.min, max);
        Self::of_length(prefix, contents).then(contents)
    }
}

/// The largest length that `repr` can state, if that is a limit on this platform.
const fn capacity(repr: Repr) -> Option<usize> {
    match repr.range() {
        Some(int) if int.max() <= usize::MAX as i128 => Some(int.max() as usize),
        _ => None,
    }
}
