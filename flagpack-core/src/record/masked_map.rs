//! The key `mask` on a map or a set: words whose set bits are its keys, and then its values.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::mask::write_words;
use super::{Maskable, Rule};
use crate::codec::{Compare, Describe, NotAnArray, Read, ReadBits, RoundTrip, Testable, Write};
use crate::error::Cause;
use crate::format::{Format, Int, Keys};
use crate::io::{Cursor, Event, Fail, Input, Output, Reader, Writer, int, length};
#[cfg(feature = "tokio")]
use crate::io::{Scanner, scan};
use crate::schema::{KeyTargets, Shape, Token};
use crate::types::collect::{Collect, with_room};
use crate::types::int::from_number;
use crate::types::map::entry::{Entry, ReadEntry};
use crate::types::map::{Map, MapOf, OwnedMap, Sorted, build};

/// The highest key. Without a limit, one large key would make an encoder write gigabytes of zeros.
const MAX_KEY: u64 = (1 << 24) - 1;

/// The coder of a map whose entries have the coder `E`, under words of `BYTES` bytes.
pub struct MaskedMap<E, const BYTES: u8>(PhantomData<E>);

impl<E, const BYTES: u8> NotAnArray for MaskedMap<E, BYTES> {}

impl<M: Map, E> Maskable<M> for MapOf<E> {
    type Unit = M;
    type UnitCoder = Self;
    type Masked<const BYTES: u8, F, R, const N: usize> = MaskedMap<E, BYTES>;
}

/// An entry, with the number of its bit first.
pub(crate) type Numbered<'a, M> = (usize, &'a <M as Map>::Key, &'a <M as Map>::Value);

fn bit_of(key: u64, cursor: &mut impl Cursor) -> Result<usize, Fail> {
    match usize::try_from(key) {
        Ok(bit) if key <= MAX_KEY => Ok(bit),
        _ => Err(cursor.fail(Cause::TooLarge { value: key, most: MAX_KEY })),
    }
}

/// The entries of `map`, from the lowest bit up.
pub(crate) fn numbered<'a, M: Map, E>(
    map: &'a M,
    cursor: &mut impl Cursor,
) -> Result<Vec<Numbered<'a, M>>, Fail>
where
    E: Entry<M::Key, M::Value, KeyCoder: Testable<M::Key>>,
{
    let sorted = Sorted::new::<E>(map);
    sorted.check_keys::<E>(cursor)?;
    let number = |(_, key, value)| {
        // Only a key that does not convert to an integer differs from itself.
        if !E::KeyCoder::same(key, key, &Keys::PLAIN) {
            return Err(cursor.fail(Cause::NoConversion("an integer")));
        }
        Ok((bit_of(E::KeyCoder::number(key, &Keys::PLAIN) as u64, cursor)?, key, value))
    };
    sorted.iter().map(number).collect()
}

/// How many words it takes to hold the bit `highest`, if there is one.
pub(crate) fn words_for<const BYTES: u8>(highest: Option<usize>) -> usize {
    highest.map_or(0, |bit| bit / (8 * usize::from(BYTES)) + 1)
}

/// Writes the length in words, and the words that have these rising `bits` set.
pub(crate) fn write_keys<F: Format, O: Output, const BYTES: u8>(
    bits: impl Iterator<Item = usize> + Clone,
    format: F,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    let (highest, mut bits) = (bits.clone().last(), bits.peekable());
    length::write(format, words_for::<BYTES>(highest), writer)?;
    let all = (0..highest.map_or(0, |bit| bit + 1)).map(|bit| bits.next_if_eq(&bit).is_some());
    write_words::<O, BYTES>(all, const { F::KEYS.big }, writer)
}

/// Reads what [`write_keys`] wrote. The budget pays for the list until [`refund`].
pub(crate) fn read_keys<'de, F: Format, I: Input<'de>, const BYTES: u8>(
    format: F,
    reader: &mut Reader<'de, I>,
) -> Result<Vec<usize>, Fail> {
    let words = length::read(format, reader)?;
    reader.require(words.saturating_mul(BYTES.into()))?;
    let mut bits = Vec::new();
    for index in 0..words {
        let mut word = int::read_low_bytes(BYTES.into(), const { F::KEYS.big }, reader)?;
        reader.explain(Event::Mask(word));
        reader.reject_if_strict("a needless word in a mask", || word == 0 && index + 1 == words)?;
        bits.grow(word.count_ones() as usize, reader)?;
        while word != 0 {
            bits.push(bit_of(
                index * 8 * u64::from(BYTES) + u64::from(word.trailing_zeros()),
                reader,
            )?);
            word &= word - 1;
        }
    }
    Ok(bits)
}

pub(crate) fn refund<'de, I: Input<'de>>(mut bits: Vec<usize>, reader: &mut Reader<'de, I>) {
    bits.clear();
    bits.shrink(reader);
}

/// Reads the value of the key that has the number `bit`, which stands in the path as an index.
pub(crate) fn read_entry<'de, K, V, E, F: Format, I: Input<'de>>(
    bit: usize,
    reader: &mut Reader<'de, I>,
) -> Result<(K, V), Fail>
where
    E: ReadEntry<'de, K, V, KeyCoder: ReadBits<'de, K>>,
{
    reader.start_element(bit);
    let key = from_number::<K, E::KeyCoder, I>(bit as i128, reader)?;
    Ok((key, E::read_value(F::Elements::NEW, reader)?))
}

impl<M: Map, E: Entry<M::Key, M::Value>, const BYTES: u8> Describe<M> for MaskedMap<E, BYTES> {
    const SHAPE: &'static Shape = &Shape::MaskedMap(<MapOf<E> as Describe<M>>::SHAPE, BYTES);
    const KEY_TARGETS: KeyTargets = E::MAP_TARGETS.masked_map(
        E::KIND,
        matches!(E::KeyCoder::SHAPE.plain_integer(), Some(Int { signed: false, .. })),
    );
    const UNSTATED_ORDER: bool = E::UNSTATED_ORDER;

    fn reflect<V: FnMut(Token<'_>)>(map: &M, visit: &mut V) {
        MapOf::<E>::reflect(map, visit);
    }
}

/// With a bit of its own, the field is absent when it is empty.
impl<M: Default, E, const BYTES: u8> Rule<M, 0> for MaskedMap<E, BYTES> {
    fn absent() -> M {
        M::default()
    }
}

impl<M: Map, E: Entry<M::Key, M::Value>, const BYTES: u8> Compare<M> for MaskedMap<E, BYTES> {
    fn same(a: &M, b: &M, keys: &Keys) -> bool {
        MapOf::<E>::same(a, b, keys)
    }
}

impl<M: Map, E, const BYTES: u8> Write<M> for MaskedMap<E, BYTES>
where
    E: Entry<M::Key, M::Value, KeyCoder: Testable<M::Key>>,
{
    fn write<F: Format, O: Output>(map: &M, format: F, writer: &mut Writer<O>) -> Result<(), Fail> {
        let entries = numbered::<M, E>(map, writer)?;
        write_keys::<F, O, BYTES>(entries.iter().map(|entry| entry.0), format, writer)?;
        writer.with_parts(|writer| {
            entries.iter().try_for_each(|&(bit, _, value)| {
                writer.start_element(bit);
                E::write_value(value, F::Elements::NEW, writer)
            })
        })
    }
}

impl<'de, M: OwnedMap, E, const BYTES: u8> Read<'de, M> for MaskedMap<E, BYTES>
where
    E: ReadEntry<'de, M::Key, M::Value, KeyCoder: ReadBits<'de, M::Key>>,
{
    fn read<F: Format, I: Input<'de>>(format: F, reader: &mut Reader<'de, I>) -> Result<M, Fail> {
        let bits = read_keys::<F, I, BYTES>(format, reader)?;
        let mut entries: Vec<_> = with_room(bits.len(), reader)?;
        reader.with_parts(|reader| {
            bits.iter().try_for_each(|&bit| {
                read_entry::<_, _, E, F, I>(bit, reader).map(|entry| entries.push(entry))
            })
        })?;
        refund(bits, reader);
        build::<M, E, I>(entries, reader)
    }

    #[cfg(feature = "tokio")]
    fn scan<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        scan::once(reader, &|reader| {
            let bits = read_keys::<F, _, BYTES>(format, reader)?;
            let len = bits.len();
            refund(bits, reader);
            let step = |reader: &mut Scanner<'de, '_>| {
                E::scan_value(F::Elements::NEW, reader).map(|()| true)
            };
            scan::repeat(reader, scan::Step::Item(step), len)
        })
    }
}

impl<'de, M: OwnedMap, E: ReadEntry<'de, M::Key, M::Value>, const BYTES: u8> RoundTrip<'de, M>
    for MaskedMap<E, BYTES>
{
    fn round_trip<I: Input<'de>>(
        map: &M,
        keys: &Keys,
        reader: &mut Reader<'de, I>,
    ) -> Result<M, Fail> {
        MapOf::<E>::round_trip(map, keys, reader)
    }
}
