//! The arithmetic of `escape`: one byte that is the number itself, or a marker before a wider one.

use core::fmt;

use super::Int;

/// From one to four markers, each with the unsigned integer that follows it. Both rise.
///
/// It is one number so that it can be a constant argument. Each entry has 16 bits, the first
/// lowest: a marker, and above it a width in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Escapes(pub(super) u64);

impl Escapes {
    /// A stand-in for a constant that is never used.
    pub(crate) const NONE: Self = Self(0);

    /// The marker at `index`, and its integer.
    #[inline(always)]
    const fn get(self, index: usize) -> (u8, Int) {
        let entry = self.0 >> (16 * index);
        (entry as u8, Int { bytes: (entry >> 8) as u8, signed: false })
    }

    #[inline(always)]
    const fn len(self) -> usize {
        self.0.ilog2() as usize / 16 + 1
    }

    /// Each marker, with its integer.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = (u8, Int)> + Clone {
        (0..self.len()).map(move |index| self.get(index))
    }

    /// The first marker. A number below it is one byte.
    #[inline(always)]
    pub const fn first_marker(self) -> u8 {
        self.get(0).0
    }

    /// The last integer, which holds every number that can be written.
    #[inline(always)]
    pub const fn widest(self) -> Int {
        self.get(self.len() - 1).1
    }

    /// The marker and the integer of the shortest form of `number`, unless that is one byte.
    #[inline(always)]
    pub const fn form_of(self, number: u64) -> Option<(u8, Int)> {
        if number < self.first_marker() as u64 {
            return None;
        }
        let mut index = 0;
        while index + 1 < self.len() && !self.get(index).1.holds(number as i128) {
            index += 1;
        }
        Some(self.get(index))
    }
}

/// As it is declared.
impl fmt::Display for Escapes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (marker, int)) in self.iter().enumerate() {
            write!(f, "{}{marker} => {int}", if index == 0 { "escape(" } else { ", " })?;
        }
        f.write_str(")")
    }
}
