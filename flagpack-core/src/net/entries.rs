//! The bytes of a replicator's packet, apart from the values. `docs/wire-format.md` specifies them.

use alloc::vec::Vec;
use core::cmp::Ordering;

use crate::codec::{CoderOf, Decode, Describe, Encode, Read, shape_of};
use crate::error::Cause;
use crate::format::{As, Endian, Format, Little, OffsetBy, varint};
use crate::io::{Cursor, Fail, Input, Limits, Options, Reader, Slice, int};
use crate::schema::{Int, Shape, Token};

/// The sequence number and the usual age. The number of entries follows.
pub(super) const HEADER_LEN: usize = 4;

/// The most packets with one entity in them that a replica may have to keep the values of.
pub(super) const HISTORY: usize = 128;

/// An entry's first byte is its operation times this, plus its gap.
const GAPS: u8 = 85;

/// This gap says that the rest of the gap follows.
const LONG_GAP: u8 = GAPS - 1;

/// What an entry does. An age says how many packets ago the entity was as its baseline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operation {
    /// A delta, at the age in the header.
    Usual,
    Full,
    Remove,
    /// A delta at this age, which is not zero.
    Aged(u64),
}

#[inline]
pub(super) fn put_varint(mut number: u64, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

/// The bytes of an entry's gap and operation, without any age.
#[inline]
pub(super) fn head_len(gap: u64) -> usize {
    1 + gap.checked_sub(LONG_GAP.into()).map_or(0, |rest| varint::len(rest.into()))
}

impl Operation {
    /// The number that follows the key, if there is one.
    #[inline]
    pub(super) fn argument(self) -> Option<u64> {
        match self {
            Self::Usual | Self::Full => None,
            Self::Remove => Some(0),
            Self::Aged(age) => Some(age),
        }
    }

    #[inline]
    pub(super) fn put_head(self, gap: u64, out: &mut Vec<u8>) {
        let number = match self {
            Self::Usual => 0,
            Self::Full => 1,
            Self::Remove | Self::Aged(_) => 2,
        };
        out.push(number * GAPS + gap.min(LONG_GAP.into()) as u8);
        if let Some(rest) = gap.checked_sub(LONG_GAP.into()) {
            put_varint(rest, out);
        }
    }
}

/// Whether keys of this type are sent as gaps between their [codes](code).
pub(super) const fn is_numbered<K: Encode>() -> bool {
    matches!(shape_of::<K>().bare(), Shape::Int(Int { bytes: ..=8, .. }, _))
}

const fn is_signed<K: Encode>() -> bool {
    matches!(shape_of::<K>().bare(), Shape::Int(Int { signed: true, .. }, _))
}

/// An integer key as an unsigned number, by zigzag if it has a sign. `None` for any other key.
#[inline]
pub(super) fn code<K: Encode>(key: &K) -> Option<u64> {
    let mut code = None;
    if const { is_numbered::<K>() } {
        CoderOf::<K>::reflect(key, &mut |token| match token {
            Token::Unsigned(number) => code = Some(number as u64),
            Token::Signed(number) => code = Some(varint::zigzag(number) as u64),
            _ => {}
        });
    }
    code
}

/// The order of the entries in a packet.
#[inline]
pub(super) fn order<K: Encode + Ord>(a: &K, b: &K) -> Ordering {
    if const { is_numbered::<K>() } { code(a).cmp(&code(b)) } else { a.cmp(b) }
}

/// The key that has this code. The key's own coder makes it, from the number at full width.
fn from_code<K: for<'de> Decode<'de>>(code: u64) -> Option<K> {
    let number =
        if const { is_signed::<K>() } { varint::unzigzag(code.into()) as u64 } else { code };
    let bytes = number.to_le_bytes();
    let reader = &mut Reader::new(Slice::<false>::new(&bytes), Limits::new(&Options::new()));
    match const { is_signed::<K>() } {
        true => CoderOf::<K>::read(Bare::<true>::NEW, reader).ok(),
        false => CoderOf::<K>::read(Bare::<false>::NEW, reader).ok(),
    }
}

/// A number as it is, whatever keys its newtype has.
type Bare<const SIGNED: bool> = OffsetBy<As<Endian<Little, false>, 8, SIGNED>, 0, 0>;

pub(super) fn read_varint<'de, I: Input<'de>>(reader: &mut Reader<'de, I>) -> Result<u64, Fail> {
    int::read::<u64, As<Little, 0, false>, I>(reader)
}

/// Reads an entry up to its value. `least` is the lowest code that its key can have, and moves past
/// it.
pub(super) fn read_head<'de, K: for<'any> Decode<'any>, I: Input<'de>>(
    least: &mut u128,
    reader: &mut Reader<'de, I>,
) -> Result<(K, Operation), Fail> {
    let head = int::read::<u8, Little, I>(reader)?;
    let (number, mut gap) = (head / GAPS, u128::from(head % GAPS));
    if number > 2 || !is_numbered::<K>() && gap != 0 {
        return Err(reader.fail(Cause::tag(head.into())));
    }
    if gap == LONG_GAP.into() {
        gap += u128::from(read_varint(reader)?);
    }
    let key = if const { is_numbered::<K>() } {
        *least += gap + 1;
        let key = u64::try_from(*least - 1).ok().and_then(from_code);
        key.ok_or_else(|| reader.fail(Cause::Outside("the key is not a value of its type")))?
    } else {
        CoderOf::<K>::read(Little::NEW, reader)?
    };
    let operation = match number {
        0 => Operation::Usual,
        1 => Operation::Full,
        _ => match read_varint(reader)? {
            0 => Operation::Remove,
            age => Operation::Aged(age),
        },
    };
    Ok((key, operation))
}
