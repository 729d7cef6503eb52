//! What each bit of a flags word is for.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use super::text::join;
use crate::schema::{Field, Record, Repr, Word};

/// Bits that have one meaning, the lowest of their value first.
pub(super) struct Claim {
    pub(super) bits: Vec<u8>,
    pub(super) owner: Owner,
}

#[derive(Clone, Copy)]
pub(super) enum Owner {
    /// A field, or this element of it.
    Field(&'static Field, Option<usize>),
    Always,
    /// The bit announces this byte of the word, counted from 0.
    Extend(usize),
    Free,
}

/// Every bit of the word, in order. A shared bit comes once for each of its fields.
pub(super) fn claims(record: &Record, word: &Word) -> Vec<Claim> {
    let single = |bit, owner| Claim { bits: vec![bit], owner };
    let mut claims = Vec::new();
    for field in record.fields.iter().filter(|field| !field.bits.is_empty()) {
        if field.each {
            let elements = field.bits.iter().enumerate();
            claims.extend(elements.map(|(i, &bit)| single(bit, Owner::Field(field, Some(i)))));
        } else {
            claims.push(Claim { bits: field.bits.into(), owner: Owner::Field(field, None) });
        }
    }
    let bytes = match word.form.spec.repr {
        Some(Repr::Fixed(int)) => int.bytes,
        _ => 16,
    };
    let optional = usize::from(bytes) - word.extend.len()..;
    claims.extend(word.extend.iter().zip(optional).map(|(&bit, i)| single(bit, Owner::Extend(i))));
    let bits_of = |mask: u128| (0..bytes * 8).filter(move |bit| mask >> bit & 1 == 1);
    claims.extend(bits_of(word.always).map(|bit| single(bit, Owner::Always)));
    let free: Vec<u8> = bits_of(!word.claimed).collect();
    claims.extend(runs(&free).map(|run| Claim { bits: run.into(), owner: Owner::Free }));
    claims.sort_by_key(|claim| claim.bits.iter().copied().min());
    claims
}

fn runs(bits: &[u8]) -> impl Iterator<Item = &[u8]> {
    bits.chunk_by(|a, b| a + 1 == *b)
}

/// `4`, `0-3` or `9, 19`.
pub(super) fn numbers(bits: &[u8]) -> String {
    let run = |run: &[u8]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    join(runs(bits).map(run), ", ")
}

/// The number that `bits` of `word` hold.
pub(super) fn value(bits: &[u8], word: u128) -> u128 {
    bits.iter().rev().fold(0, |value, bit| value << 1 | word >> bit & 1)
}
