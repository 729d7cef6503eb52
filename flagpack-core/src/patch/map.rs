//! The delta of a map or a set: the entries that were removed, changed or added.
//!
//! An entry of the baseline is named by its *position* in the order of the keys, which is shorter
//! than its key. `docs/wire-format.md` has the bytes.

use alloc::vec;
use alloc::vec::Vec;

use super::slot::{Patch, ReadPatch};
use super::{Changes, Patches, ReadChanges};
use crate::codec::{Coder, Decoder, RoundTrip};
use crate::error::Cause;
use crate::format::{As, Format, Keys, Little};
use crate::io::{Cursor, Event, Fail, Input, Output, Reader, Writer, int, length};
use crate::record::mask::{read_words, write_words};
use crate::schema::{ContentDefault, Token};
use crate::types::collect::Collect;
use crate::types::list::element_size;
use crate::types::map::entry::{Entry, Member, Pair, ReadEntry};
use crate::types::map::{Map, MapOf, OwnedMap, Sorted, build};
use crate::types::rank::{Ranks, name_key};

const HAS_ADDED: u64 = 1;
const HAS_REMOVED: u64 = 2;
/// The rest of the head says how the changed entries are named: 0 for none, this for a bit each,
/// and otherwise one more than the number of gaps.
const BY_BITS: u64 = 1;

/// The coder of an entry, as a delta needs it.
pub trait EntryChanges<K, V>: Entry<K, V> {
    /// See [`Changes::CONTENT_DEFAULT`].
    const CONTENT_DEFAULT: Option<&'static ContentDefault> = None;

    /// See [`Changes::has_event`].
    fn has_event(_value: &V) -> bool {
        false
    }

    /// Writes a value that changed.
    fn write_change<F: Format, O: Output>(
        _base: &V,
        _new: &V,
        _writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        Ok(())
    }
}

/// Reads what [`EntryChanges`] wrote.
pub trait ReadEntryChanges<'de, K, V>: EntryChanges<K, V> + ReadEntry<'de, K, V> {
    /// The new entry.
    fn read_change<F: Format, I: Input<'de>>(
        key: &K,
        base: &V,
        reader: &mut Reader<'de, I>,
    ) -> Result<(K, V), Fail>;
}

impl<K, W: Coder<K>> EntryChanges<K, ()> for Member<W> {}

impl<'de, K, W: Decoder<'de, K>> ReadEntryChanges<'de, K, ()> for Member<W> {
    fn read_change<F: Format, I: Input<'de>>(
        key: &K,
        (): &(),
        reader: &mut Reader<'de, I>,
    ) -> Result<(K, ()), Fail> {
        Self::round_trip(key, &(), &F::KEYS, reader)
    }
}

impl<K, V, KW: Coder<K>, VW: Coder<V> + Patches<V, Patch: Patch<V, VW>>> EntryChanges<K, V>
    for Pair<KW, VW>
{
    const CONTENT_DEFAULT: Option<&'static ContentDefault> = VW::Patch::CONTENT_DEFAULT;

    #[inline]
    fn has_event(value: &V) -> bool {
        VW::Patch::has_event(value)
    }

    #[inline]
    fn write_change<F: Format, O: Output>(
        base: &V,
        new: &V,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        writer.with_parts(|writer| {
            writer.start_field(&"value");
            VW::Patch::write(base, new, F::NEW, writer)
        })
    }
}

impl<'de, K, V, KW, VW> ReadEntryChanges<'de, K, V> for Pair<KW, VW>
where
    KW: Decoder<'de, K>,
    VW: Decoder<'de, V> + Patches<V, Patch: ReadPatch<'de, V, VW>>,
{
    #[inline]
    fn read_change<F: Format, I: Input<'de>>(
        key: &K,
        base: &V,
        reader: &mut Reader<'de, I>,
    ) -> Result<(K, V), Fail> {
        let key = <KW as RoundTrip<K>>::round_trip(key, &Keys::PLAIN, reader)?;
        reader.with_parts(|reader| {
            reader.start_field(&"value");
            Ok((key, VW::Patch::read(base, F::NEW, reader)?))
        })
    }
}

fn write_number<O: Output>(number: u64, writer: &mut Writer<O>) -> Result<(), Fail> {
    int::write::<u64, As<Little, 0, false>, O>(number, writer)
}

fn read_number<'de, I: Input<'de>>(reader: &mut Reader<'de, I>) -> Result<u64, Fail> {
    int::read::<u64, As<Little, 0, false>, I>(reader)
}

/// Writes rising positions, each as the number that were skipped before it.
fn write_gaps<O: Output>(
    positions: impl Iterator<Item = usize>,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    let mut next = 0;
    for position in positions {
        write_number((position - next) as u64, writer)?;
        next = position + 1;
    }
    Ok(())
}

/// Reads `count` gaps, and sets the mark at each position.
fn read_gaps<'de, I: Input<'de>>(
    count: u64,
    marks: &mut [bool],
    reader: &mut Reader<'de, I>,
) -> Result<(), Fail> {
    let mut next = 0u64;
    for _ in 0..count {
        let position = next.saturating_add(read_number(reader)?);
        reader.explain_value(Token::Unsigned(position.into()));
        match usize::try_from(position).ok().and_then(|position| marks.get_mut(position)) {
            Some(mark) => *mark = true,
            None => return Err(reader.fail(NO_SUCH_ENTRY)),
        }
        next = position + 1;
    }
    Ok(())
}

const NO_SUCH_ENTRY: Cause = Cause::Outside("it names an entry that the baseline does not have");

/// How `changed` entries among `len` are named. A gap takes a byte or more, and a bit an eighth.
fn naming(changed: usize, len: usize) -> u64 {
    match changed {
        0 => 0,
        _ if changed > len.div_ceil(8) => BY_BITS,
        _ => changed as u64 + 1,
    }
}

fn is_changed<M: Map, E: EntryChanges<M::Key, M::Value>, F: Format>(
    base: &M::Value,
    new: &M::Value,
) -> bool {
    !E::same_values(base, new, const { &F::KEYS }) || E::has_event(new)
}

impl<M: Map, E: EntryChanges<M::Key, M::Value>> Changes<M> for MapOf<E> {
    const CONTENT_DEFAULT: Option<&'static ContentDefault> = E::CONTENT_DEFAULT;

    fn has_event(map: &M) -> bool {
        map.entries().any(|(_, value)| E::has_event(value))
    }

    fn write_changes<F: Format, O: Output>(
        base: &M,
        new: &M,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        let (base, new) = (Sorted::new::<E>(base), Sorted::new::<E>(new));
        new.check_keys::<E>(writer)?;
        length::check(format, new.iter().len(), writer)?;

        let (mut removed, mut changed, mut added) = (Vec::new(), Vec::new(), Vec::new());
        let mut unmatched = new.iter().peekable();
        for (position, (rank, key, old)) in base.iter().enumerate() {
            added.extend(core::iter::from_fn(|| unmatched.next_if(|entry| entry.0 < rank)));
            match unmatched.next_if(|entry| entry.0 == rank) {
                Some((_, _, value)) if is_changed::<M, E, F>(old, value) => {
                    changed.push((position, key, old, value))
                }
                Some(_) => {}
                None => removed.push(position),
            }
        }
        added.extend(unmatched);

        let naming = naming(changed.len(), base.iter().len());
        let counts = [(removed.len(), HAS_REMOVED), (added.len(), HAS_ADDED)];
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        write_number(counts.clone().fold(naming << 2, |head, (_, bit)| head | bit), writer)?;
        counts.clone().try_for_each(|(count, _)| write_number(*count as u64 - 1, writer))?;
        write_gaps(removed.into_iter(), writer)?;
        let positions = changed.iter().map(|entry| entry.0);
        if naming == BY_BITS {
            let mut positions = positions.peekable();
            let bits =
                (0..base.iter().len()).map(|position| positions.next_if_eq(&position).is_some());
            write_words::<O, 1>(bits, false, writer)?;
        } else {
            write_gaps(positions, writer)?;
        }

        writer.with_parts(|writer| {
            let named = |key, writer: &mut Writer<O>, fail| {
                name_key::<M::Key, E::KeyCoder, _>(key, writer, fail)
            };
            for &(position, key, old, value) in &changed {
                writer.start_element(position);
                E::write_change::<F::Elements, O>(old, value, writer)
                    .map_err(|fail| named(key, writer, fail))?;
            }
            for (index, &(_, key, value)) in added.iter().enumerate() {
                writer.start_element(index);
                let start = writer.offset();
                E::write(key, value, F::Elements::NEW, writer)
                    .map_err(|fail| named(key, writer, fail))?;
                if writer.offset() == start {
                    return Err(writer.fail(Cause::EmptyElement));
                }
            }
            Ok(())
        })
    }
}

/// What a delta does with the entries of its baseline, and how many it adds.
struct Outline {
    is_removed: Vec<bool>,
    is_changed: Vec<bool>,
    kept: u64,
    added: u64,
}

fn read_outline<'de, I: Input<'de>>(
    len: usize,
    reader: &mut Reader<'de, I>,
) -> Result<Outline, Fail> {
    let head = read_number(reader)?;
    let mut count = |bit| {
        if head & bit == 0 {
            Ok(0)
        } else {
            read_number(reader).map(|count| count.saturating_add(1))
        }
    };
    let (removed, added) = (count(HAS_REMOVED)?, count(HAS_ADDED)?);
    reader.explain(Event::Entries { removed, added });
    let gaps = (head >> 2).saturating_sub(1);
    if removed > len as u64 || gaps > len as u64 {
        return Err(reader.fail(NO_SUCH_ENTRY));
    }
    let (mut is_removed, mut is_changed) = (vec![false; len], vec![false; len]);
    read_gaps(removed, &mut is_removed, reader)?;
    read_gaps(gaps, &mut is_changed, reader)?;
    if head >> 2 == BY_BITS {
        reader.require(len.div_ceil(8) as u64)?;
        read_words::<I, 1>(&mut is_changed, false, reader)?;
    }
    if is_removed.iter().zip(&is_changed).any(|(removed, changed)| removed & changed) {
        return Err(reader.fail(Cause::RemovedAndChanged));
    }
    reader.reject_if_strict("the longer way to name the changed entries", || {
        naming(is_changed.iter().filter(|it| **it).count(), len) != head >> 2
    })?;
    Ok(Outline { is_removed, is_changed, kept: len as u64 - removed, added })
}

impl<'de, M: OwnedMap, E: ReadEntryChanges<'de, M::Key, M::Value>> ReadChanges<'de, M>
    for MapOf<E>
{
    fn read_changes<F: Format, I: Input<'de>>(
        base: &M,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<M, Fail> {
        let base = Sorted::new::<E>(base);
        let Outline { is_removed, is_changed: is_named, kept, added } =
            read_outline(base.iter().len(), reader)?;
        let len = kept.saturating_add(added);
        length::check(format, usize::try_from(len).unwrap_or(usize::MAX), reader)?;
        reader.charge_u64(len.saturating_mul(size_of::<(M::Key, M::Value)>() as u64))?;
        reader.require(added.saturating_mul(
            const { element_size::<(M::Key, M::Value), E, F>().min }.max(1) as u64,
        ))?;
        let mut entries = Vec::new();
        entries.reserve_paid(len as usize, reader)?;

        reader.with_parts(|reader| {
            for (position, (_, key, old)) in
                base.iter().enumerate().filter(|(position, _)| !is_removed[*position])
            {
                reader.start_element(position);
                let fine_steps = reader.fine_steps_read;
                let entry = match is_named[position] {
                    true => E::read_change::<F::Elements, I>(key, old, reader),
                    false => E::round_trip(key, old, const { &F::KEYS }, reader),
                };
                let entry =
                    entry.map_err(|fail| name_key::<M::Key, E::KeyCoder, _>(key, reader, fail))?;
                let is_excused = reader.fine_steps_read != fine_steps;
                reader.reject_if_strict(
                    "an entry that is named, or not, against the rules",
                    || !is_excused && is_changed::<M, E, F>(old, &entry.1) != is_named[position],
                )?;
                entries.push(entry);
            }
            for index in 0..added as usize {
                reader.start_element(index);
                let start = reader.offset();
                entries.push(E::read(F::Elements::NEW, reader)?);
                if reader.offset() == start {
                    return Err(reader.fail(Cause::EmptyElement));
                }
            }
            Ok(())
        })?;

        let ranks =
            Ranks::of::<M::Key, E::KeyCoder>(entries[kept as usize..].iter().map(|entry| &entry.0));
        if let Some(index) = (0..added as usize).find(|&index| base.has_rank(ranks.get(index))) {
            let fail = reader.fail(Cause::RepeatedKey);
            return Err(name_key::<M::Key, E::KeyCoder, _>(
                &entries[kept as usize + index].0,
                reader,
                fail,
            ));
        }
        let map = build::<M, E, I>(entries, reader)?;
        reader.reject_if_strict("keys that are out of order", || !ranks.are_rising())?;
        Ok(map)
    }
}
