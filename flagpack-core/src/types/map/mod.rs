//! Maps and sets: a length, then the entries in the [order of their keys](super::rank).
//!
//! One is read as a list of entries, and its keys are checked once they are all there.

pub(crate) mod entry;
mod standard;

use alloc::vec::Vec;
use core::marker::PhantomData;

use self::entry::{Entry, ReadEntry, assert_is_key};
use super::collect::with_room;
use super::list::{allows_empty, element_size, write_counted};
use super::rank::{Ranks, name_key};
use crate::codec::level::shape_by;
use crate::codec::{Compare, Describe, NotAnArray, Read, RoundTrip, Write};
use crate::error::Cause;
use crate::format::{Format, Keys};
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Cursor, Fail, Input, Output, Reader, Source, Writer};
use crate::schema::{KeyTargets, Shape, Token};

/// A type that is written as a map. A set is one whose values are `()`.
pub trait Map {
    /// The type of its keys.
    type Key;
    /// The type of its values.
    type Value;

    /// Its entries, in any order.
    fn entries(&self) -> impl ExactSizeIterator<Item = (&Self::Key, &Self::Value)>;

    /// About the heap memory that one of `len` entries owns, without what the entries own.
    fn heap_bytes(len: usize) -> usize;
}

/// A [`Map`] that can be read.
pub trait OwnedMap: Map + Sized {
    /// An empty one that is about to get `len` entries, unless the system has no memory for them.
    fn with_room(len: usize) -> Option<Self>;

    /// Adds an entry, or gives its key back if the map has it already.
    fn add(&mut self, key: Self::Key, value: Self::Value) -> Result<(), Self::Key>;
}

/// The coder of a [`Map`] whose entries have the coder `E`.
pub struct MapOf<E>(PhantomData<E>);

impl<E> NotAnArray for MapOf<E> {}

/// The entries of a map, in the order of their keys.
pub(crate) struct Sorted<'a, M: Map> {
    entries: Vec<(&'a M::Key, &'a M::Value)>,
    ranks: Ranks,
    /// The index in `entries` and `ranks` of each, from the lowest key up.
    order: Vec<usize>,
}

impl<'a, M: Map> Sorted<'a, M> {
    pub(crate) fn new<E: Entry<M::Key, M::Value>>(map: &'a M) -> Self {
        let entries: Vec<_> = map.entries().collect();
        let ranks = Ranks::of::<M::Key, E::KeyCoder>(entries.iter().map(|entry| entry.0));
        Self { order: ranks.order(), entries, ranks }
    }

    /// The rank, the key and the value of each entry.
    pub(crate) fn iter(
        &self,
    ) -> impl ExactSizeIterator<Item = (&[u8], &'a M::Key, &'a M::Value)> + Clone {
        self.order.iter().map(|&i| (self.ranks.get(i), self.entries[i].0, self.entries[i].1))
    }

    /// Whether it has a key of this rank.
    pub(crate) fn has_rank(&self, rank: &[u8]) -> bool {
        self.order.binary_search_by_key(&rank, |&index| self.ranks.get(index)).is_ok()
    }

    /// Fails if two keys, which the map tells apart, would be written the same.
    pub(crate) fn check_keys<E: Entry<M::Key, M::Value>>(
        &self,
        cursor: &mut impl Cursor,
    ) -> Result<(), Fail> {
        self.ranks.refuse_floats(cursor)?;
        // A key that does not convert has no rank. Writing it gives the better error.
        match self
            .iter()
            .zip(self.iter().skip(1))
            .find(|(a, b)| a.0 == b.0 && E::KeyCoder::same(a.1, a.1, &Keys::PLAIN))
        {
            Some(((_, key, _), _)) => Err(repeated::<M::Key, E::KeyCoder>(key, cursor)),
            None => Ok(()),
        }
    }
}

fn repeated<K, W: Describe<K>>(key: &K, cursor: &mut impl Cursor) -> Fail {
    let fail = cursor.fail(Cause::RepeatedKey);
    name_key::<K, W, _>(key, cursor, fail)
}

/// The map of these entries, whose list the budget has paid for and now gets back.
pub(crate) fn build<'de, M: OwnedMap, E: Entry<M::Key, M::Value>, I: Input<'de>>(
    entries: Vec<(M::Key, M::Value)>,
    reader: &mut Reader<'de, I>,
) -> Result<M, Fail> {
    let (bytes, list_bytes) = (M::heap_bytes(entries.len()), size_of_val(&entries[..]));
    reader.charge(bytes)?;
    let mut map =
        M::with_room(entries.len()).ok_or_else(|| reader.fail(Cause::OutOfMemory(bytes)))?;
    for (key, value) in entries {
        map.add(key, value).map_err(|key| repeated::<M::Key, E::KeyCoder>(&key, reader))?;
    }
    reader.limits.budget = reader.limits.budget.saturating_add(list_bytes);
    Ok(map)
}

impl<M: Map, E: Entry<M::Key, M::Value>> Describe<M> for MapOf<E> {
    const SHAPE: &'static Shape = &Shape::Map(shape_by::<(M::Key, M::Value), E>, E::KIND);
    const KEY_TARGETS: KeyTargets = E::MAP_TARGETS;
    const UNSTATED_ORDER: bool = E::UNSTATED_ORDER;

    fn reflect<V: FnMut(Token<'_>)>(map: &M, visit: &mut V) {
        let len = map.entries().len();
        visit(Token::Heap(M::heap_bytes(len)));
        visit(Token::Len(len));
        for (_, key, value) in Sorted::new::<E>(map).iter() {
            visit(Token::More(true));
            E::KeyCoder::reflect(key, visit);
            E::reflect_value(value, visit);
        }
        visit(Token::More(false));
    }
}

impl<M: Map, E: Entry<M::Key, M::Value>> Compare<M> for MapOf<E> {
    fn same(a: &M, b: &M, keys: &Keys) -> bool {
        a.entries().len() == b.entries().len() && {
            let (a, b) = (Sorted::new::<E>(a), Sorted::new::<E>(b));
            a.iter().zip(b.iter()).all(|(a, b)| {
                E::KeyCoder::same(a.1, b.1, &Keys::PLAIN) && E::same_values(a.2, b.2, keys)
            })
        }
    }
}

impl<M: Map, E: Entry<M::Key, M::Value>> Write<M> for MapOf<E> {
    fn write<F: Format, O: Output>(map: &M, format: F, writer: &mut Writer<O>) -> Result<(), Fail> {
        const { assert_is_key::<M::Key, E::KeyCoder, F::Elements>() };
        let sorted = Sorted::new::<E>(map);
        sorted.check_keys::<E>(writer)?;
        let may_be_empty = const {
            element_size::<(M::Key, M::Value), E, F>().min == 0
                && !allows_empty::<(M::Key, M::Value), E, F>()
        };
        write_counted(sorted.iter(), format, may_be_empty, writer, |(_, key, value), writer| {
            E::write(key, value, F::Elements::NEW, writer)
                .map_err(|fail| name_key::<M::Key, E::KeyCoder, _>(key, writer, fail))
        })
    }
}

impl<'de, M: OwnedMap, E: ReadEntry<'de, M::Key, M::Value>> Read<'de, M> for MapOf<E> {
    fn read<F: Format, I: Input<'de>>(format: F, reader: &mut Reader<'de, I>) -> Result<M, Fail> {
        const { assert_is_key::<M::Key, E::KeyCoder, F::Elements>() };
        let entries: Vec<(M::Key, M::Value)> = E::read_list(format, reader)?;
        let is_refused = reader.is_strict()
            && !Ranks::of::<M::Key, E::KeyCoder>(entries.iter().map(|entry| &entry.0)).are_rising();
        // A repeated key is out of order too, and is the worse fault.
        let map = build::<M, E, I>(entries, reader)?;
        reader.reject_if_strict("keys that are out of order", || is_refused)?;
        Ok(map)
    }

    #[cfg(feature = "tokio")]
    fn scan<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        super::scan_list::list::<(M::Key, M::Value), E, Vec<_>, F>(format, reader)
    }
}

impl<'de, M: OwnedMap, E: ReadEntry<'de, M::Key, M::Value>> RoundTrip<'de, M> for MapOf<E> {
    fn round_trip<I: Input<'de>>(
        map: &M,
        keys: &Keys,
        reader: &mut Reader<'de, I>,
    ) -> Result<M, Fail> {
        let mut entries: Vec<_> = with_room(map.entries().len(), reader)?;
        for (key, value) in map.entries() {
            entries.push(E::round_trip(key, value, keys, reader)?);
        }
        build::<M, E, I>(entries, reader)
    }
}
