//! The order of a map's keys, which is the same in every language whatever the type's `Ord`.
//!
//! A key's *rank* is a string of bytes that sorts as the key must: part by part, numbers by value,
//! strings by their UTF-8, and a list before any longer one that starts with it.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

use crate::codec::Describe;
use crate::error::Cause;
use crate::io::{Cursor, Fail};
use crate::schema::Token;

/// The ranks of some keys, back to back.
#[derive(Default)]
pub(crate) struct Ranks {
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// Whether a key had a float in it, where the compiler could not see that.
    has_float: bool,
}

impl Ranks {
    pub(crate) fn of<'a, K: 'a, W: Describe<K>>(
        keys: impl ExactSizeIterator<Item = &'a K>,
    ) -> Self {
        let mut ranks = Self { ends: Vec::with_capacity(keys.len()), ..Self::default() };
        for key in keys {
            W::reflect(key, &mut |token| ranks.add(token));
            ranks.ends.push(ranks.bytes.len());
        }
        ranks
    }

    fn add(&mut self, token: Token<'_>) {
        match token {
            Token::Bool(flag) | Token::Option(flag) | Token::More(flag) => {
                self.bytes.push(flag.into())
            }
            Token::Unsigned(number) => self.add_number(false, number),
            Token::Signed(number) | Token::Tag(number) => {
                self.add_number(number < 0, number as u128)
            }
            // UTF-8 has no byte 0xff, so one is added to each byte and a zero can end the string.
            Token::Text(text) => self.bytes.extend(text.bytes().map(|byte| byte + 1).chain([0])),
            Token::Bytes(bytes) => self.bytes.extend(bytes),
            Token::F32(_) | Token::F64(_) => self.has_float = true,
            Token::Len(_) | Token::Heap(_) => {}
        }
    }

    /// The number of bytes that matter, so that a longer number sorts further from zero, and then
    /// those bytes of its two's complement.
    fn add_number(&mut self, is_negative: bool, bits: u128) {
        let unused = if is_negative { bits.leading_ones() } else { bits.leading_zeros() } / 8;
        self.bytes.push(if is_negative { unused } else { 64 - unused } as u8);
        self.bytes.extend(&bits.to_be_bytes()[unused as usize..]);
    }

    /// The rank of the key at `index`.
    pub(crate) fn get(&self, index: usize) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.bytes[start..self.ends[index]]
    }

    /// Whether each key is above the one before it.
    pub(crate) fn are_rising(&self) -> bool {
        (1..self.ends.len()).all(|i| self.get(i - 1) < self.get(i))
    }

    /// The indices of the keys, from the lowest key up.
    pub(crate) fn order(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.ends.len()).collect();
        order.sort_unstable_by_key(|&index| self.get(index));
        order
    }

    pub(crate) fn refuse_floats(&self, cursor: &mut impl Cursor) -> Result<(), Fail> {
        match self.has_float {
            true => Err(cursor.fail(Cause::Invalid("a float cannot be part of a key"))),
            false => Ok(()),
        }
    }
}

/// Adds `key` to the failure that was just recorded.
#[inline(always)]
pub(crate) fn name_key<K, W: Describe<K>, C: Cursor>(key: &K, cursor: &mut C, fail: Fail) -> Fail {
    if const { C::TRACED } {
        if let Some(trail) = cursor.trail() {
            trail.name_key(&text::<K, W>(key));
        }
    }
    fail
}

/// The start of a key's numbers and strings, for an error.
fn text<K, W: Describe<K>>(key: &K) -> String {
    const ENOUGH: usize = 32;
    let mut text = String::new();
    W::reflect(key, &mut |token| {
        let comma = if text.is_empty() { "" } else { ", " };
        let _ = match token {
            _ if text.len() > ENOUGH => Ok(()),
            Token::Bool(flag) => write!(text, "{comma}{flag}"),
            Token::Option(false) => write!(text, "{comma}None"),
            Token::Unsigned(number) => write!(text, "{comma}{number}"),
            Token::Signed(number) => write!(text, "{comma}{number}"),
            Token::Tag(tag) => write!(text, "{comma}tag {tag}"),
            Token::Text(part) => {
                write!(text, "{comma}{:?}", String::from_iter(part.chars().take(ENOUGH)))
            }
            _ => Ok(()),
        };
    });
    text
}
