//! What a replicator knows of one client: the entities that it may have, and the values that are
//! on their way to it.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::ack::{Fate, REMEMBERED, Report};
use super::entries::{HISTORY, order};
use crate::codec::{CoderOf, Compare, Encode};
use crate::format::Keys;
use crate::patch::{Changes, EncodeDelta};

/// An entity's place in a [`Roster`], which it keeps for as long as it is tracked.
pub(super) type Slot = usize;

/// Every entity that the client should have, or may still have.
///
/// Values on their way are kept by packet and not by entity, so an acknowledgement costs only as
/// much as its packets held, and an entity at rest costs one comparison a tick.
#[derive(Clone, Debug)]
pub(super) struct Roster<K, T> {
    entities: Vec<Tracked<K, T>>,
    /// The slots in use, in the order of a packet's entries.
    in_order: Vec<Slot>,
    vacant: Vec<Slot>,
    /// What was in each packet whose fate is still open, from the packet `oldest` on.
    in_flight: VecDeque<Vec<Version<T>>>,
    oldest: u64,
    /// How many versions those hold together.
    versions: usize,
}

/// A value that was sent, or `None` for a removal.
type Version<T> = (Slot, Option<T>);

/// What the client may not show yet: an entity's value, or with `None` that it has gone.
pub(super) struct Change<'a, T> {
    pub(super) slot: Slot,
    pub(super) value: Option<&'a T>,
    pub(super) priority: f32,
    /// Whether it is the same as the last version that was sent.
    is_repeat: bool,
}

impl<K, T> Roster<K, T> {
    pub(super) fn starting_at(sequence: u64) -> Self {
        Self {
            entities: Vec::new(),
            in_order: Vec::new(),
            vacant: Vec::new(),
            in_flight: VecDeque::new(),
            oldest: sequence,
            versions: 0,
        }
    }

    /// How many entities it tracks.
    pub(super) fn len(&self) -> usize {
        self.in_order.len()
    }

    #[inline]
    pub(super) fn get(&self, slot: Slot) -> &Tracked<K, T> {
        &self.entities[slot]
    }

    #[inline]
    pub(super) fn get_mut(&mut self, slot: Slot) -> &mut Tracked<K, T> {
        &mut self.entities[slot]
    }

    /// Takes in the fate of each packet up to the newest in `report`.
    pub(super) fn settle(&mut self, report: Report) {
        while let Some(fate) = report.fate(self.oldest) {
            self.settle_oldest(fate);
        }
    }

    fn settle_oldest(&mut self, fate: Fate) {
        let versions = self.in_flight.pop_front().unwrap_or_default();
        self.versions -= versions.len();
        for (slot, value) in versions {
            self.entities[slot].settle(self.oldest, value, fate);
        }
        self.oldest += 1;
    }

    /// The latest version of an entity, unless that is gone because its fate is unknown.
    #[inline]
    fn last_sent<'s>(&'s self, entity: &'s Tracked<K, T>) -> Option<&'s Option<T>> {
        if entity.is_at_rest() {
            return Some(&entity.confirmed);
        }
        let (sequence, index) = entity.last_sent;
        let packet = self.in_flight.get(sequence.checked_sub(self.oldest)? as usize)?;
        Some(&packet[index].1)
    }

    fn next_sequence(&self) -> u64 {
        self.oldest + self.in_flight.len() as u64
    }
}

impl<K: Encode + Ord, T: EncodeDelta + Clone> Roster<K, T> {
    /// What must be sent for the client to show just `visible`. Both are in the order of a packet.
    ///
    /// It starts to track each new entity, and forgets each that the client is known to have
    /// removed.
    pub(super) fn changes<'a>(&mut self, visible: Vec<(K, &'a T, f32)>) -> Vec<Change<'a, T>> {
        let mut changes = Vec::with_capacity(visible.len());
        let room = Vec::with_capacity(self.in_order.len() + visible.len());
        let before = core::mem::replace(&mut self.in_order, room);
        let mut unmatched = &before[..];
        for (key, value, priority) in visible {
            let slot;
            (slot, unmatched) = match *unmatched {
                [next, ref rest @ ..] if order(&self.entities[next].key, &key).is_eq() => {
                    (next, rest)
                }
                _ => self.seek(key, unmatched, &mut changes),
            };
            let entity = &self.entities[slot];
            let last = self.last_sent(entity).and_then(Option::as_ref);
            let is_repeat = last.is_some_and(|last| CoderOf::<T>::same(last, value, &Keys::PLAIN));
            if is_repeat && entity.is_at_rest() && !CoderOf::<T>::has_event(value) {
                self.entities[slot].urgency = 0.0;
            } else {
                changes.push(Change { slot, value: Some(value), priority, is_repeat });
            }
            self.in_order.push(slot);
        }
        unmatched.iter().for_each(|&slot| self.remove(slot, &mut changes));
        changes
    }

    /// Removes the entities before `key`, and gives its slot and the entities after it.
    #[cold]
    fn seek<'s>(
        &mut self,
        key: K,
        mut unmatched: &'s [Slot],
        changes: &mut Vec<Change<'_, T>>,
    ) -> (Slot, &'s [Slot]) {
        while let [slot, ref rest @ ..] = *unmatched {
            match order(&self.entities[slot].key, &key) {
                Ordering::Less => self.remove(slot, changes),
                Ordering::Equal => return (slot, rest),
                Ordering::Greater => break,
            }
            unmatched = rest;
        }
        (self.add(key), unmatched)
    }

    fn add(&mut self, key: K) -> Slot {
        let entity = Tracked::new(key, self.next_sequence());
        if let Some(slot) = self.vacant.pop() {
            self.entities[slot] = entity;
            return slot;
        }
        self.entities.push(entity);
        self.entities.len() - 1
    }

    /// Sends the removal of an entity until that is confirmed, and then forgets the entity.
    fn remove(&mut self, slot: Slot, changes: &mut Vec<Change<'_, T>>) {
        let entity = &self.entities[slot];
        if entity.is_known() {
            let is_repeat = self.last_sent(entity).is_some_and(Option::is_none);
            changes.push(Change { slot, value: None, priority: 0.0, is_repeat });
            self.in_order.push(slot);
        } else {
            self.vacant.push(slot);
        }
    }

    /// Notes what the next packet holds.
    pub(super) fn record<'a>(&mut self, changes: impl ExactSizeIterator<Item = &'a Change<'a, T>>)
    where
        T: 'a,
    {
        let sequence = self.next_sequence();
        let mut versions = Vec::with_capacity(changes.len());
        for change in changes {
            self.entities[change.slot].record(change, sequence, versions.len());
            versions.push((change.slot, change.value.cloned()));
        }
        self.versions += versions.len();
        self.in_flight.push_back(versions);
        // This bounds the memory for a client that has gone silent.
        while self.in_flight.len() > REMEMBERED || self.versions > HISTORY * self.entities.len() {
            self.settle_oldest(Fate::Unknown);
        }
    }
}

/// One entity. Each `u64` is the number of a packet, where 0 is before them all.
#[derive(Clone, Debug)]
pub(super) struct Tracked<K, T> {
    pub(super) key: K,
    /// The newest version that the client is known to have accepted, and its packet.
    confirmed: Option<T>,
    confirmed_in: u64,
    /// How many later versions may still be on their way.
    in_flight: u32,
    /// How many others the client may have, since no acknowledgement covered them.
    unknown: u32,
    /// The packet of the latest version, and its index there.
    last_sent: (u64, usize),
    /// The first packet since which every version has been the same.
    same_since: u64,
    /// The latest packet that removed it.
    removed_in: u64,
    /// An earlier packet that names this slot is about another entity.
    tracked_since: u64,
    /// The priority that it has gathered while it waited.
    pub(super) urgency: f64,
}

impl<K, T> Tracked<K, T> {
    fn new(key: K, tracked_since: u64) -> Self {
        Self {
            key,
            // To start with, the client is sure to lack it.
            confirmed: None,
            confirmed_in: 0,
            in_flight: 0,
            unknown: 0,
            last_sent: (0, 0),
            same_since: 0,
            removed_in: 0,
            tracked_since,
            urgency: 0.0,
        }
    }

    #[inline]
    fn record(&mut self, change: &Change<'_, T>, sequence: u64, index: usize) {
        let is_removal = change.value.is_none();
        if !change.is_repeat {
            self.same_since = sequence;
        }
        if is_removal {
            self.removed_in = sequence;
        }
        // A replica forgets every value at a removal, and otherwise all but the latest few.
        let is_too_old = self.in_flight as usize + self.unknown as usize >= HISTORY;
        if (is_removal || is_too_old) && self.confirmed.take().is_some() {
            (self.confirmed_in, self.unknown) = (0, self.unknown.max(1));
        }
        self.in_flight += 1;
        self.last_sent = (sequence, index);
        self.urgency = 0.0;
    }

    /// Takes in the fate of its version in the packet `sequence`.
    #[inline]
    fn settle(&mut self, sequence: u64, value: Option<T>, fate: Fate) {
        if sequence < self.tracked_since {
            return;
        }
        self.in_flight -= 1;
        let may_be_forgotten = sequence < self.removed_in || self.in_flight as usize > HISTORY;
        match fate {
            Fate::Lost => {}
            Fate::Accepted if value.is_none() || !may_be_forgotten => {
                (self.confirmed, self.confirmed_in, self.unknown) = (value, sequence, 0);
            }
            Fate::Accepted | Fate::Unknown => self.unknown = self.unknown.saturating_add(1),
        }
    }

    /// Whether the client is sure to show the confirmed version, whatever else arrives.
    #[inline]
    fn is_at_rest(&self) -> bool {
        self.confirmed_in >= self.same_since || self.in_flight == 0 && self.unknown == 0
    }

    /// Whether the client may have heard of it.
    #[inline]
    pub(super) fn is_known(&self) -> bool {
        self.confirmed.is_some() || !self.is_at_rest()
    }

    /// A value that the client is sure to keep, its packet, and whether that is sure to be what
    /// the client showed as of the last acknowledgement.
    #[inline]
    pub(super) fn baseline(&self) -> Option<(&T, u64, bool)> {
        Some((self.confirmed.as_ref()?, self.confirmed_in, self.unknown == 0))
    }
}
