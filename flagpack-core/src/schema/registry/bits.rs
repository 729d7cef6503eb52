//! The flags word, and what each of its bits is for.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;

use super::types::Integer;
use crate::schema::{self, Outermost, Repr, Size};

/// Positions in a flags word. The first holds the lowest bit of a value, or belongs to element 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bits(pub Vec<u8>);

/// Bits that are side by side both in a value and in the word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The position of the lowest one in the value.
    pub in_value: u8,
    /// Its position in the word.
    pub in_word: u8,
    /// How many there are.
    pub len: u8,
}

impl Bits {
    /// The longest runs that the bits fall into, in order.
    pub fn runs(&self) -> Vec<Run> {
        let mut in_value = 0;
        let runs = self.0.chunk_by(|a, b| a + 1 == *b).map(|bits| {
            let run = Run { in_value, in_word: bits[0], len: bits.len() as u8 };
            in_value += run.len;
            run
        });
        runs.collect()
    }

    /// The number that these bits of `word` hold.
    pub fn value_in(&self, word: u128) -> u128 {
        self.0.iter().rev().fold(0, |value, bit| value << 1 | word >> bit & 1)
    }
}

impl Deref for Bits {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl From<Run> for Bits {
    fn from(run: Run) -> Self {
        Self((run.in_word..run.in_word + run.len).collect())
    }
}

/// `4`, `0-3` or `9, 19`.
impl fmt::Display for Bits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Run { in_value, in_word, len } in self.runs() {
            write!(f, "{}{in_word}", if in_value == 0 { "" } else { ", " })?;
            if len > 1 {
                write!(f, "-{}", in_word + len - 1)?;
            }
        }
        Ok(())
    }
}

/// A flags word.
#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    /// The unsigned integer that it is written as. A varint is a `u64` unless a bit needs more.
    pub integer: Integer,
    /// How many of the record's fields come before it.
    pub position: usize,
    /// The bits that announce its last bytes.
    pub extend: Vec<u8>,
    /// The mask of the bits that are always set.
    pub always: u128,
    /// The mask of every bit that may be set, `extend` and `always` included.
    pub claimed: u128,
    /// The mask of the bits that a reader ignores, under `extensible`.
    pub skipped: u128,
    /// `extensible`. A varint may then have 128 bits, whatever `integer` is.
    pub extensible: bool,
    /// The bytes that it takes.
    pub size: Size,
    /// What every bit is for, from the lowest up. A shared bit appears once for each of its fields.
    pub claims: Vec<Claim>,
}

/// Bits that have one purpose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    /// The bits.
    pub bits: Bits,
    /// Their purpose.
    pub owner: Owner,
}

/// What some bits of a word belong to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The field at this position in the record, or one element of it.
    Field(usize, Option<usize>),
    /// `always`: the bit is always set.
    Always,
    /// `extend`: the bit announces this byte of the word, counted from 0.
    Extend(usize),
    /// Nothing: the bits must be clear.
    Free,
    /// Nothing yet: a reader ignores the bits.
    Skipped,
}

impl Word {
    /// The word of `record`, if it has one.
    pub(crate) fn of(record: &schema::Record) -> Option<Self> {
        let word = record.word.as_ref()?;
        let Outermost::Int(int, repr) = word.keyed.outermost() else {
            unreachable!("a word is an integer")
        };
        Some(Self {
            integer: Integer::new(int, repr, word.keyed.keys.big),
            position: word.position,
            extend: word.extend.into(),
            always: word.always,
            claimed: word.claimed,
            skipped: word.skipped,
            extensible: word.extensible,
            size: word.size(),
            claims: claims(record.fields, word, repr),
        })
    }
}

fn claims(fields: &[schema::Field], word: &schema::Word, repr: Repr) -> Vec<Claim> {
    let single = |bit, owner| Claim { bits: Bits(vec![bit]), owner };
    let mut claims = Vec::new();
    for (index, field) in fields.iter().enumerate().filter(|(_, field)| !field.bits.is_empty()) {
        if field.slot.each {
            let elements = field.bits.iter().enumerate();
            claims.extend(elements.map(|(i, &bit)| single(bit, Owner::Field(index, Some(i)))));
        } else {
            claims.push(Claim { bits: Bits(field.bits.into()), owner: Owner::Field(index, None) });
        }
    }
    let bytes = match repr {
        Repr::Fixed(int) => int.bytes,
        _ => 16,
    };
    let announced = word.extend.iter().zip(usize::from(bytes) - word.extend.len()..);
    claims.extend(announced.map(|(&bit, byte)| single(bit, Owner::Extend(byte))));
    let bits_of = |mask: u128| (0..bytes * 8).filter(move |bit| mask >> bit & 1 == 1);
    claims.extend(bits_of(word.always).map(|bit| single(bit, Owner::Always)));
    for (mask, owner) in
        [(!word.claimed & !word.skipped, Owner::Free), (word.skipped, Owner::Skipped)]
    {
        let runs = Bits(bits_of(mask).collect()).runs();
        claims.extend(runs.into_iter().map(|run| Claim { bits: run.into(), owner }));
    }
    claims.sort_by_key(|claim| claim.bits.iter().copied().min());
    claims
}
