//! The delta of a map or a set with `mask`, where a bit says that its entry changed.

use alloc::vec::Vec;

use super::map::{EntryChanges, ReadEntryChanges};
use super::slot::{Patch, ReadPatch};
use super::{Masking, Nested, Replace};
use crate::codec::{ReadBits, RoundTrip, Testable};
use crate::format::{Format, Keys};
use crate::io::{Cursor, Fail, Input, Output, Reader, Sink, Writer, length};
use crate::record::masked_map::{
    MaskedMap, numbered, read_entry, read_keys, refund, words_for, write_keys,
};
use crate::types::collect::{Collect, with_room};
use crate::types::map::entry::{Entry, ReadEntry};
use crate::types::map::{Map, OwnedMap, build};
use crate::types::option::read_is_some;

/// How a changed value of an entry with the coder `E` is sent.
pub trait ValuePatch<K, V, E> {
    /// See [`Patch::has_event`].
    fn has_event(value: &V) -> bool;

    /// Writes `new`.
    fn write<F: Format, O: Output>(base: &V, new: &V, writer: &mut Writer<O>) -> Result<(), Fail>;
}

/// Reads what [`ValuePatch`] wrote.
pub trait ReadValuePatch<'de, K, V, E>: ValuePatch<K, V, E> {
    /// The new entry.
    fn read<F: Format, I: Input<'de>>(
        key: &K,
        base: &V,
        reader: &mut Reader<'de, I>,
    ) -> Result<(K, V), Fail>;
}

impl<K, V, E: Entry<K, V>> ValuePatch<K, V, E> for Replace {
    fn has_event(_: &V) -> bool {
        false
    }

    fn write<F: Format, O: Output>(_: &V, new: &V, writer: &mut Writer<O>) -> Result<(), Fail> {
        E::write_value(new, F::NEW, writer)
    }
}

impl<'de, K, V, E: ReadEntry<'de, K, V, KeyCoder: RoundTrip<'de, K>>> ReadValuePatch<'de, K, V, E>
    for Replace
{
    fn read<F: Format, I: Input<'de>>(
        key: &K,
        _: &V,
        reader: &mut Reader<'de, I>,
    ) -> Result<(K, V), Fail> {
        Ok((E::KeyCoder::round_trip(key, &Keys::PLAIN, reader)?, E::read_value(F::NEW, reader)?))
    }
}

impl<K, V, E: EntryChanges<K, V>> ValuePatch<K, V, E> for Nested {
    fn has_event(value: &V) -> bool {
        E::has_event(value)
    }

    fn write<F: Format, O: Output>(base: &V, new: &V, writer: &mut Writer<O>) -> Result<(), Fail> {
        E::write_change::<F, O>(base, new, writer)
    }
}

impl<'de, K, V, E: ReadEntryChanges<'de, K, V>> ReadValuePatch<'de, K, V, E> for Nested {
    fn read<F: Format, I: Input<'de>>(
        key: &K,
        base: &V,
        reader: &mut Reader<'de, I>,
    ) -> Result<(K, V), Fail> {
        E::read_change::<F, I>(key, base, reader)
    }
}

fn is_changed<K, V, E: Entry<K, V>, P: ValuePatch<K, V, E>, F: Format>(base: &V, new: &V) -> bool {
    !E::same_values(base, new, const { &F::KEYS }) || P::has_event(new)
}

impl<M: Map, E, P, const BYTES: u8> Patch<M, MaskedMap<E, BYTES>> for Masking<P>
where
    E: Entry<M::Key, M::Value, KeyCoder: Testable<M::Key>>,
    P: ValuePatch<M::Key, M::Value, E>,
{
    fn write<F: Format, O: Output>(
        base: &M,
        new: &M,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        let (base, new) = (numbered::<M, E>(base, writer)?, numbered::<M, E>(new, writer)?);
        length::check(format, words_for::<BYTES>(new.last().map(|entry| entry.0)), writer)?;

        // Each bit that is set, with the value before and after.
        let mut changes = Vec::new();
        let mut unmatched = new.into_iter().peekable();
        let added = |(bit, _, value)| (bit, None, Some(value));
        for (bit, _, old) in base {
            changes.extend(
                core::iter::from_fn(|| unmatched.next_if(|entry| entry.0 < bit)).map(added),
            );
            let value = unmatched.next_if(|entry| entry.0 == bit).map(|entry| entry.2);
            if value.is_none_or(|value| is_changed::<_, _, E, P, F>(old, value)) {
                changes.push((bit, Some(old), value));
            }
        }
        changes.extend(unmatched.map(added));

        write_keys::<F, O, BYTES>(changes.iter().map(|change| change.0), format, writer)?;
        writer.with_parts(|writer| {
            changes.iter().try_for_each(|&(bit, old, value)| {
                writer.start_element(bit);
                if old.is_some() {
                    writer.put(&[u8::from(value.is_some())])?;
                }
                match (old, value) {
                    (Some(old), Some(value)) => P::write::<F::Elements, O>(old, value, writer),
                    (None, Some(value)) => E::write_value(value, F::Elements::NEW, writer),
                    (_, None) => Ok(()),
                }
            })
        })
    }

    fn has_event(map: &M) -> bool {
        map.entries().any(|(_, value)| P::has_event(value))
    }
}

impl<'de, M: OwnedMap, E, P, const BYTES: u8> ReadPatch<'de, M, MaskedMap<E, BYTES>> for Masking<P>
where
    E: ReadEntry<'de, M::Key, M::Value, KeyCoder: Testable<M::Key> + ReadBits<'de, M::Key>>,
    P: ReadValuePatch<'de, M::Key, M::Value, E>,
{
    fn read<F: Format, I: Input<'de>>(
        base: &M,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<M, Fail> {
        let base = numbered::<M, E>(base, reader)?;
        let bits = read_keys::<F, I, BYTES>(format, reader)?;
        let mut entries: Vec<_> = with_room(base.len() + bits.len(), reader)?;
        reader.with_parts(|reader| {
            let mut named = bits.iter().copied().peekable();
            for (bit, key, old) in base {
                while let Some(added) = named.next_if(|named| *named < bit) {
                    entries.push(read_entry::<_, _, E, F, I>(added, reader)?);
                }
                reader.start_element(bit);
                let (is_named, fine_steps) =
                    (named.next_if_eq(&bit).is_some(), reader.fine_steps_read);
                let entry = match is_named {
                    false => {
                        <E as ReadEntry<_, _>>::round_trip(key, old, const { &F::KEYS }, reader)?
                    }
                    true if read_is_some(reader)? => P::read::<F::Elements, I>(key, old, reader)?,
                    true => continue,
                };
                let is_excused = reader.fine_steps_read != fine_steps;
                reader.reject_if_strict(
                    "an entry that is named, or not, against the rules",
                    || !is_excused && is_changed::<_, _, E, P, F>(old, &entry.1) != is_named,
                )?;
                entries.push(entry);
            }
            named.try_for_each(|added| {
                read_entry::<_, _, E, F, I>(added, reader).map(|entry| entries.push(entry))
            })
        })?;
        refund(bits, reader);
        entries.shrink(reader);
        build::<M, E, I>(entries, reader)
    }
}
