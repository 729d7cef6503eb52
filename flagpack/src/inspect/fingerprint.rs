//! The hash of a layout.

use super::types::Types;
use crate::schema::Form;
use crate::wire::Encode;

const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

/// A hash of the wire layout of `T`, for two programs to compare in a handshake.
///
/// It covers types, order, bits and every attribute key, through all nested types. Names, docs,
/// modules, `Box`, skipped fields, the order of variants and the platform do not count.
///
/// ```
/// use flagpack::{FlagPack, fingerprint};
///
/// #[derive(FlagPack)]
/// struct Player { #[flag(bit = 0)] health: u8 }
/// #[derive(FlagPack)]
/// struct Renamed { #[flag(bit = 0)] hit_points: u8 }
/// #[derive(FlagPack)]
/// struct Moved { #[flag(bit = 1)] health: u8 }
///
/// assert_eq!(fingerprint::<Player>(), fingerprint::<Renamed>());
/// assert_ne!(fingerprint::<Player>(), fingerprint::<Moved>());
/// ```
///
/// It catches mistakes, not forgeries, and it cannot see code: a hand-written codec counts only by
/// its `MAX_LEN`, and the `Default` that a [`Sender`](crate::delta::Sender) starts from does not
/// count. Each call works it out afresh.
///
/// # Method
///
/// The method is fixed. The layout becomes a series of numbers, each number becomes 16
/// little-endian bytes in two's complement, and the result is the 64-bit FNV-1a of those bytes.
///
/// The series is the `form` of `T`, then a `type` for each derived type. Types get the numbers 0,
/// 1, 2 and so on as the series first mentions them, and are written in that order. Types that
/// differ only in what does not count are one type, which makes the series unique and finite.
///
/// Below, `[x]` is a count and then that many `x`, and `x?` is the same with a count of 0 or 1.
/// Yes and no are 1 and 0, a float is its IEEE 754 bits, and widths are in bytes.
///
/// ```text
/// form      = 0                                   bool
///           | 1 int repr                          integer
///           | 2 width big                         float
///           | 3 width scale trunc wrap repr       scaled float; the scale is an f64
///           | 4 len                               string
///           | 5 form                              Option
///           | 6 length form                       array
///           | 7 [form]                            tuple, or a vector of glam
///           | 8 len form                          list
///           | 9 number len?                       derived type
///           | 10 MAX_LEN? len?                    hand-written codec
/// int       = width signed                        the Rust type; usize is 8 wide
/// repr      = width signed big                    big is 0 at width 1; a varint is 0 0 0
/// len       = (0 repr | 1 | 2 | 3) max?           prefix, nul, rest, count
///
/// type      = delta [magic] 0 record              struct
///           | delta [magic] 1 form [variant]      enum; its tag is a u64, or an i64 if signed
/// variant   = tag [magic] record                  in order of tag
/// record    = word? [field]
/// word      = repr position always [extend]       position: the fields before it; always: a mask
/// field     = form [factor] [bit] inverted each transient role nested?
///                                                 factor: a field's index, in rising order
///                                                 each: an array with a bit for each element
/// role      = 0                                   no bit
///           | 1 shared                            the bit of a bool or an Option
///           | 2 shared lossy value predicate?     any other presence bit, with its default
///           | 3 int                               narrow
///           | 4                                   held in the word
/// nested    = [value]                             `delta`: the Default within each list or Option,
///                                                 from the outside in
/// predicate = [step] op value                     op: 0 to 5 for == != < <= > >=
/// step      = 0 index | 1 [byte]                  a member, or the name of one not on the wire
/// value     = (1 part)... 0
/// ```
///
/// The parts of a value are its numbers and `bool`s in wire order, before any `scale`. A string or
/// a list starts with its length, an `Option` with 0 or 1, and an enum with its tag. The parts of a
/// string or a hand-written codec are its bytes. The default of an array is one innermost element.
#[must_use]
pub fn fingerprint<T: Encode>() -> u64 {
    hash(&Types::of(Form::plain(T::SHAPE)))
}

fn hash(types: &Types) -> u64 {
    let (mut series, mut classes) = (types.resolve(&types.root), 0);
    for entry in &types.entries {
        if entry.class == classes {
            series.extend(types.resolve(&entry.numbers));
            classes += 1;
        }
    }
    let bytes = series.into_iter().flat_map(u128::to_le_bytes);
    bytes.fold(FNV_OFFSET_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME))
}
