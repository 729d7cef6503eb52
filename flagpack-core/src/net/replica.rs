//! The receiving side of replication.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::{self, Vec};
use core::cell::Cell;

use super::Rejected;
use super::ack::{Accepted, Ack, lead};
use super::entries::{HEADER_LEN, HISTORY, Operation, order, read_head, read_varint};
use crate::codec::{CoderOf, Compare, Decode, Plain, Read, root_name};
use crate::error::{Cause, Error, Name};
use crate::format::{Format, Keys, Little};
use crate::io::{Cursor, Fail, Input, Options, ReadTask, Reader, Source, decode};
use crate::patch::{Changes, DecodeDelta, ReadChanges};
use crate::types::rank::name_key;

const DEFAULT_MAX_ENTITIES: usize = 1 << 16;

/// The entities that a [`Replicator`](super::Replicator) sends. It does no I/O.
///
/// It accepts only a packet that is newer than all before it, so no value is ever replaced by an
/// older one. A packet that it rejects changes nothing.
#[derive(Clone, Debug)]
pub struct Replica<K, T> {
    entities: BTreeMap<K, Versions<T>>,
    accepted: Accepted,
    options: Options,
    max_entities: usize,
    /// The memory of the values that it shows, and of the older ones that it keeps as baselines.
    shown_bytes: usize,
    kept_bytes: usize,
}

#[derive(Clone, Debug)]
struct Version<T> {
    sequence: u64,
    value: T,
    bytes: usize,
}

/// The values of one entity.
#[derive(Clone, Debug)]
struct Versions<T> {
    shown: Version<T>,
    /// Those that a delta may yet be against, oldest first.
    kept: VecDeque<Version<T>>,
}

impl<T> Versions<T> {
    /// What it was after the packet `sequence`.
    fn as_of(&self, sequence: u64) -> Option<&Version<T>> {
        [&self.shown].into_iter().chain(self.kept.iter().rev()).find(|it| it.sequence <= sequence)
    }
}

/// What a packet did to one entity of a [`Replica`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event<K> {
    /// The replica did not have this key before.
    Added(K),
    /// Its value differs from the last one, or has a `transient` field that is present.
    Changed(K),
    /// The replica no longer has this key.
    Removed(K),
}

/// The [`Event`]s of one packet. The packet has been applied whether or not they are used.
#[derive(Clone, Debug)]
pub struct Events<K>(vec::IntoIter<Event<K>>);

impl<K> Iterator for Events<K> {
    type Item = Event<K>;

    fn next(&mut self) -> Option<Event<K>> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<K> ExactSizeIterator for Events<K> {}

impl<K, T> Default for Replica<K, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K, T> Replica<K, T> {
    /// One with no entities.
    pub fn new() -> Self {
        Self {
            entities: BTreeMap::new(),
            accepted: Accepted::NONE,
            options: Options::new(),
            max_entities: DEFAULT_MAX_ENTITIES,
            shown_bytes: 0,
            kept_bytes: 0,
        }
    }

    /// Decodes under `options`. Their `max_alloc` limits the memory of all the values that it shows
    /// together, and again that of the older ones that it keeps.
    #[must_use]
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Rejects a packet that would leave it with more entities than this. The default is 65,536.
    #[must_use]
    pub fn max_entities(self, max_entities: usize) -> Self {
        Self { max_entities, ..self }
    }

    /// What to send back, after each packet or now and then.
    pub fn ack(&self) -> Ack {
        self.accepted.ack()
    }

    /// The value of one entity.
    pub fn get(&self, key: &K) -> Option<&T>
    where
        K: Ord,
    {
        self.entities.get(key).map(|versions| &versions.shown.value)
    }

    /// Each entity, in the order of the keys.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&K, &T)> + Clone {
        self.entities.iter().map(|(key, versions)| (key, &versions.shown.value))
    }

    /// How many entities it has.
    pub fn len(&self) -> usize {
        self.entities.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.entities.is_empty()
    }
}

/// An entry that has been read: a new version and the packet of its baseline, or a removal.
type Update<K, T> = (K, Option<(Version<T>, u64)>);

impl<K: for<'de> Decode<'de> + Ord + Clone, T: for<'de> DecodeDelta<'de>> Replica<K, T> {
    /// Applies a packet, and says what that did.
    ///
    /// # Errors
    ///
    /// If the packet is not the newest so far, does not decode, or would pass a limit.
    pub fn receive(&mut self, packet: &[u8]) -> Result<Events<K>, Rejected> {
        let Some((&[low, middle, high, usual_age], body)) = packet.split_first_chunk() else {
            let cause = Cause::Truncated { needs: HEADER_LEN as u64, left: packet.len() };
            return Err(Rejected::Invalid(Error::new(&"header", 0, cause)));
        };
        let sequence = self.place(u32::from_le_bytes([low, middle, high, 0]))?;
        let lacks_baseline = Cell::new(false);
        let entries =
            Entries { replica: self, sequence, usual_age, lacks_baseline: &lacks_baseline };
        let (updates, _) =
            decode::from_slice_measured(entries, &self.options, body).map_err(|error| {
                if lacks_baseline.get() {
                    Rejected::UnknownBaseline
                } else {
                    Rejected::Invalid(error.after(HEADER_LEN))
                }
            })?;
        self.check_limits(&updates)
            .map_err(|cause| Rejected::Invalid(Error::new(&"entries", HEADER_LEN, cause)))?;

        self.accepted.add(sequence, packet);
        let events = Vec::from_iter(updates.into_iter().filter_map(|update| self.apply(update)));
        if self.kept_bytes > self.options.max_alloc {
            // Deltas against these are rejected from now on, until the replicator sends full forms.
            self.entities.values_mut().for_each(|versions| versions.kept = VecDeque::new());
            self.kept_bytes = 0;
        }
        Ok(Events(events.into_iter()))
    }

    /// The full count of the packet that has this number, if it is the newest.
    fn place(&self, number: u32) -> Result<u64, Rejected> {
        // The count starts high, so that no age can take it below zero.
        let Some(newest) = self.accepted.newest else { return Ok(1 << 62 | u64::from(number)) };
        match lead(number, newest) {
            lead @ 1.. => Ok(newest + lead as u64),
            lead if self.accepted.has(lead.unsigned_abs() as usize) => Err(Rejected::Duplicate),
            _ => Err(Rejected::Stale),
        }
    }

    fn check_limits(&self, updates: &[Update<K, T>]) -> Result<(), Cause> {
        let (mut count, mut bytes) = (self.entities.len(), self.shown_bytes);
        for (key, new) in updates {
            let (old, new) =
                (self.entities.get(key).map(|it| &it.shown), new.as_ref().map(|it| &it.0));
            count = count + usize::from(new.is_some()) - usize::from(old.is_some());
            bytes =
                bytes.saturating_add(new.map_or(0, |it| it.bytes)) - old.map_or(0, |it| it.bytes);
        }
        if count > self.max_entities {
            Err(Cause::ManyEntities(self.max_entities))
        } else if bytes > self.options.max_alloc {
            Err(Cause::Budget { needs: bytes as u64, left: self.options.max_alloc })
        } else {
            Ok(())
        }
    }

    fn apply(&mut self, (key, new): Update<K, T>) -> Option<Event<K>> {
        let Some((new, baseline)) = new else {
            let Versions { shown, kept } = self.entities.remove(&key)?;
            self.shown_bytes -= shown.bytes;
            self.kept_bytes -= kept.iter().map(|it| it.bytes).sum::<usize>();
            return Some(Event::Removed(key));
        };
        self.shown_bytes += new.bytes;
        let Some(Versions { shown, kept }) = self.entities.get_mut(&key) else {
            self.entities.insert(key.clone(), Versions { shown: new, kept: VecDeque::new() });
            return Some(Event::Added(key));
        };
        let is_changed = !CoderOf::<T>::same(&shown.value, &new.value, &Keys::PLAIN)
            || CoderOf::<T>::has_event(&new.value);
        self.shown_bytes -= shown.bytes;
        self.kept_bytes += shown.bytes;
        kept.push_back(core::mem::replace(shown, new));
        // A replicator never goes back to an older baseline.
        while kept.len() > HISTORY || kept.front().is_some_and(|it| it.sequence < baseline) {
            self.kept_bytes -= kept.pop_front().map_or(0, |it| it.bytes);
        }
        is_changed.then_some(Event::Changed(key))
    }
}

/// Reads the entries of one packet, and changes nothing.
struct Entries<'a, K, T> {
    replica: &'a Replica<K, T>,
    sequence: u64,
    usual_age: u8,
    lacks_baseline: &'a Cell<bool>,
}

impl<'de, K: for<'any> Decode<'any> + Ord, T: DecodeDelta<'de>> ReadTask<'de>
    for Entries<'_, K, T>
{
    type Value = Vec<Update<K, T>>;
    const ROOT: Name = root_name::<T, Plain>();

    fn read<I: Input<'de>>(&self, reader: &mut Reader<'de, I>) -> Result<Self::Value, Fail> {
        let count = read_varint(reader)?;
        reader.require(count)?;
        let (mut updates, mut least) = (Vec::<Update<K, T>>::new(), 0);
        reader.with_parts(|reader| {
            for index in 0..count as usize {
                reader.start_element(index);
                let budget = reader.limits.budget;
                let (key, operation) = read_head::<K, I>(&mut least, reader)?;
                if updates.last().is_some_and(|last| order(&last.0, &key).is_ge()) {
                    return Err(reader.fail(Cause::UnorderedEntities));
                }
                let value = self.read_value(&key, operation, reader);
                let value =
                    value.map_err(|fail| name_key::<K, CoderOf<K>, _>(&key, reader, fail))?;
                let bytes = budget.saturating_sub(reader.limits.budget);
                let version = |(value, baseline)| {
                    (Version { sequence: self.sequence, value, bytes }, baseline)
                };
                updates.push((key, value.map(version)));
            }
            Ok(())
        })?;
        Ok(updates)
    }
}

impl<K: Ord, T> Entries<'_, K, T> {
    /// The value and the packet of its baseline, which for the full form is 0.
    fn read_value<'de, I: Input<'de>>(
        &self,
        key: &K,
        operation: Operation,
        reader: &mut Reader<'de, I>,
    ) -> Result<Option<(T, u64)>, Fail>
    where
        T: DecodeDelta<'de>,
    {
        let age = match operation {
            Operation::Remove => return Ok(None),
            Operation::Full => None,
            Operation::Usual => Some(self.usual_age.into()),
            Operation::Aged(age) => Some(age),
        };
        reader.charge(size_of::<Version<T>>())?;
        let Some(age) = age else { return Ok(Some((CoderOf::<T>::read(Little::NEW, reader)?, 0))) };
        let versions = self.replica.entities.get(key).filter(|_| age > 0);
        let Some(base) = versions.and_then(|it| it.as_of(self.sequence.checked_sub(age)?)) else {
            self.lacks_baseline.set(true);
            return Err(reader.fail(Cause::Invalid("its baseline is not held")));
        };
        Ok(Some((CoderOf::<T>::read_outermost(&base.value, reader)?, base.sequence)))
    }
}
