//! The sending side of replication.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::Range;

use super::ack::{Ack, Ledger};
use super::entries::{HEADER_LEN, Operation, code, head_len, is_numbered, order, put_varint};
use super::tracked::Tracked;
use crate::codec::{Encode, Plain, WriteValue, root_name};
use crate::error::{Cause, Error};
use crate::format::varint;
use crate::io::{Options, encode};
use crate::patch::{EncodeDelta, WriteDelta};

/// New entities wait while more removals than this, and than there are entities in view, are not
/// acknowledged. That bounds the memory for a client that has gone silent.
const MOST_REMOVALS: usize = 1024;

/// Up to this many new entities are inserted one by one, which is quicker than a sort.
const FEW: usize = 8;

/// Keeps one client's [`Replica`](super::Replica) in step with the entities that it should see,
/// within a budget of bytes for each packet. It does no I/O.
///
/// Each entity is sent as a delta against the last value of it that the client acknowledged, so a
/// lost packet needs no resend and holds up nothing else. What does not fit waits, and grows more
/// urgent by its priority each time.
///
/// ```
/// use flagpack::FlagPack;
/// use flagpack::delta::{Event, Replica, Replicator};
///
/// #[derive(FlagPack, Clone, Debug, PartialEq)]
/// #[flagpack(delta)]
/// struct Ship {
///     #[flag(bit, relative)]
///     x: i32,
/// }
///
/// let mut server = Replicator::<u32, Ship>::new();
/// let mut client = Replica::<u32, Ship>::new();
///
/// let mut packet = Vec::new();
/// server.send([(7, &Ship { x: 500 }, 1.0)], 1200, &mut packet)?;
/// assert!(client.receive(&packet)?.eq([Event::Added(7)]));
/// assert_eq!(client.get(&7), Some(&Ship { x: 500 }));
/// server.acknowledge(client.ack());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replicator<K, T> {
    /// In the order of a packet's entries.
    entities: Vec<Tracked<K, T>>,
    ledger: Ledger,
    options: Options,
    /// What the waiting entries hold after their heads. It is kept only for its capacity.
    bodies: Vec<u8>,
}

/// What [`Replicator::send`] left out of a packet.
#[derive(Clone, Debug)]
pub struct Sent<K> {
    deferred: usize,
    failed: Vec<(K, Error)>,
}

impl<K> Sent<K> {
    /// How many changes did not fit, and wait for a later packet.
    pub fn deferred(&self) -> usize {
        self.deferred
    }

    /// Each entity that cannot be sent as it is: it does not encode, it would not fit in the budget
    /// even alone, or its key was given twice. The client keeps the last value that it got.
    pub fn failed(&self) -> impl ExactSizeIterator<Item = (&K, &Error)> {
        self.failed.iter().map(|(key, error)| (key, error))
    }
}

/// An entry that is ready for the packet.
struct Entry<'a, T> {
    entity: usize,
    value: Option<&'a T>,
    operation: Operation,
    /// The key's code, or 0 for each key that has none.
    code: u64,
    body: Range<usize>,
}

/// The entries that are waiting for one packet.
struct Queue<'a, K, T> {
    entries: Vec<Entry<'a, T>>,
    budget: usize,
    sent: Sent<K>,
}

impl<K, T> Default for Replicator<K, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K, T> Replicator<K, T> {
    /// One for a client that has nothing yet.
    pub fn new() -> Self {
        let ledger = Ledger::starting_at(FIRST_LAP);
        Self { entities: Vec::new(), ledger, options: Options::new(), bodies: Vec::new() }
    }

    /// Numbers the first packet with the low 24 bits of `sequence`, and not 0.
    #[must_use]
    pub fn starting_at(self, sequence: u32) -> Self {
        Self {
            ledger: Ledger::starting_at(FIRST_LAP + u64::from(sequence)),
            entities: Vec::new(),
            ..self
        }
    }

    /// Encodes under the `max_depth` and the `context` of `options`.
    #[must_use]
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Takes in what the client's [`Replica::ack`](super::Replica::ack) gave.
    pub fn acknowledge(&mut self, ack: Ack) {
        self.ledger.acknowledge(ack);
    }
}

/// Counting starts here, so that 0 is before every packet.
const FIRST_LAP: u64 = 1 << 32;

impl<K: Encode + Ord + Clone, T: EncodeDelta + Clone> Replicator<K, T> {
    /// Appends one packet of at most `budget` bytes to `packet`.
    ///
    /// `visible` is all that the client should see now, in any order, each with its key and its
    /// priority. Any other entity is removed. When changes compete for room, one of twice the
    /// priority is sent about twice as often. One whose priority is not above zero waits for room.
    ///
    /// # Errors
    ///
    /// If `budget` is below 5, the size of a packet with nothing in it.
    pub fn send<'a>(
        &mut self,
        visible: impl IntoIterator<Item = (K, &'a T, f32)>,
        budget: usize,
        packet: &mut Vec<u8>,
    ) -> Result<Sent<K>, Error>
    where
        T: 'a,
    {
        if budget <= HEADER_LEN {
            return Err(Error::new(
                &"header",
                0,
                Cause::Full { needs: HEADER_LEN + 1, left: budget },
            ));
        }
        let sent = Sent { deferred: 0, failed: Vec::new() };
        let mut queue = Queue { entries: Vec::new(), budget, sent };
        let visible = in_order(visible, &mut queue.sent);
        queue.entries.reserve(visible.len());
        self.track(&visible);
        self.enqueue_changes(&visible, &mut queue);
        // Most packets are far enough within the budget to need no exact count.
        let longest =
            HEADER_LEN + (queue.entries.len() + 1) * head_len(u64::MAX) + self.bodies.len();
        if longest > budget && packet_len::<K, T>(&queue.entries) > budget {
            self.keep_most_urgent(&mut queue);
        }
        self.write(&queue.entries, packet);
        Ok(queue.sent)
    }

    /// Starts to track each new entity, and forgets each that the client is known to have removed.
    fn track(&mut self, visible: &[(K, &T, f32)]) {
        let mut unmatched = visible.iter().map(|entity| &entity.0).peekable();
        let mut new = Vec::new();
        self.entities.retain_mut(|entity| {
            entity.settle(&self.ledger);
            while let Some(key) = unmatched.peek() {
                match order(*key, &entity.key) {
                    Ordering::Less => new.extend(unmatched.next()),
                    Ordering::Equal => return unmatched.next().is_some(),
                    Ordering::Greater => break,
                }
            }
            entity.is_known()
        });
        new.extend(unmatched);
        if new.len() <= FEW {
            for key in new {
                let place = self.entities.partition_point(|it| order(&it.key, key).is_lt());
                self.entities.insert(place, Tracked::new(key.clone()));
            }
        } else {
            self.entities.extend(new.into_iter().cloned().map(Tracked::new));
            // This sort merges the two runs in linear time.
            self.entities.sort_by(|a, b| order(&a.key, &b.key));
        }
    }

    fn enqueue_changes<'a>(&mut self, visible: &[(K, &'a T, f32)], queue: &mut Queue<'a, K, T>) {
        let removals = self.entities.len() - visible.len();
        let holds_back_new = removals > MOST_REMOVALS.max(visible.len());
        // A removal is small and frees room in the replica, so it outranks any change.
        let priorities = visible.iter().map(|entity| entity.2).take(if removals > 0 {
            visible.len()
        } else {
            0
        });
        let highest = priorities
            .fold(f32::MIN_POSITIVE, |highest, it| if it > highest { it } else { highest });
        let mut unmatched = visible.iter().peekable();
        self.bodies.clear();
        for index in 0..self.entities.len() {
            let entity = &mut self.entities[index];
            let (value, priority) = match unmatched.next_if(|it| order(&it.0, &entity.key).is_eq())
            {
                Some(&(_, value, priority)) => (Some(value), priority),
                None => (None, 2.0 * highest),
            };
            if entity.is_current(value) {
                entity.urgency = 0.0;
                continue;
            }
            if priority > 0.0 {
                entity.urgency += f64::from(priority.min(f32::MAX));
            }
            if holds_back_new && !entity.is_known() {
                queue.sent.deferred += 1;
                continue;
            }
            match self.encode(index, value, queue.budget) {
                Ok(entry) => queue.entries.push(entry),
                Err(error) => queue.sent.failed.push((self.entities[index].key.clone(), error)),
            }
        }
    }

    /// The age that the header gives, or 0 if it can give none.
    fn usual_age(&self) -> u8 {
        self.ledger
            .acknowledged
            .and_then(|it| u8::try_from(self.ledger.next - it).ok())
            .unwrap_or(0)
    }

    /// The entry for `value`: a delta if that works, and otherwise the full form.
    #[inline(always)]
    fn encode<'a>(
        &mut self,
        index: usize,
        value: Option<&'a T>,
        budget: usize,
    ) -> Result<Entry<'a, T>, Error> {
        let (has_usual_age, depth) = (self.usual_age() != 0, self.options.inherited());
        let (entity, bodies) = (&self.entities[index], &mut self.bodies);
        let (start, code) = (bodies.len(), code(&entity.key));
        let mut attempt = |operation: Operation, base: Option<&T>| {
            bodies.truncate(start);
            // A key that does not convert has no code, and this gives its error.
            if code.is_none() {
                encode::append(WriteValue::new(&entity.key), depth, bodies)?;
            }
            operation.argument().into_iter().for_each(|number| put_varint(number, bodies));
            match (base, value) {
                (Some(base), Some(new)) => encode::append(WriteDelta { base, new }, depth, bodies)?,
                (None, Some(new)) => encode::append(WriteValue::new(new), depth, bodies)?,
                (_, None) => {}
            }
            let code = code.unwrap_or(0);
            let needs = HEADER_LEN + 1 + head_len(code) + bodies.len() - start;
            if needs > budget {
                return Err(Error::new(
                    root_name::<T, Plain>(),
                    0,
                    Cause::Full { needs, left: budget },
                ));
            }
            Ok(Entry { entity: index, value, operation, code, body: start..bodies.len() })
        };
        match (value, entity.baseline()) {
            (None, _) => attempt(Operation::Remove, None),
            (_, None) => attempt(Operation::Full, None),
            (_, Some((base, sequence, is_latest))) => {
                let operation = match is_latest && has_usual_age {
                    true => Operation::Usual,
                    false => Operation::Aged(self.ledger.next - sequence),
                };
                attempt(operation, Some(base)).or_else(|_| attempt(Operation::Full, None))
            }
        }
    }

    /// Goes through the entries from the most urgent down, and keeps each that still fits.
    fn keep_most_urgent(&self, queue: &mut Queue<'_, K, T>) {
        let entries = &queue.entries;
        let urgency = |index: usize| self.entities[entries[index].entity].urgency;
        let mut by_urgency: Vec<_> = (0..entries.len()).collect();
        by_urgency.sort_by(|&a, &b| urgency(b).total_cmp(&urgency(a)));

        let (mut kept, mut used) = (BTreeSet::new(), HEADER_LEN);
        for index in by_urgency {
            let room = queue.budget - varint::len(kept.len() as u128 + 1);
            let body_len = entries[index].body.len();
            if used + body_len >= room {
                continue;
            }
            // An entry's head depends on the one before it, so it also changes that of the next.
            let head = |before: Option<&usize>, index: usize| {
                head_len(gap::<K, T>(before.map(|&it| &entries[it]), &entries[index]))
            };
            let (before, after) = (kept.range(..index).next_back(), kept.range(index..).next());
            let (old_next, new_next) =
                after.map_or((0, 0), |&after| (head(before, after), head(Some(&index), after)));
            let with_it = used + head(before, index) + body_len + new_next - old_next;
            if with_it <= room {
                kept.insert(index);
                used = with_it;
            }
        }
        queue.sent.deferred += entries.len() - kept.len();
        let mut indices = 0..;
        queue.entries.retain(|_| indices.next().is_some_and(|index| kept.contains(&index)));
    }

    fn write(&mut self, entries: &[Entry<'_, T>], packet: &mut Vec<u8>) {
        let (start, sequence) = (packet.len(), self.ledger.next);
        packet.extend_from_slice(&sequence.to_le_bytes()[..HEADER_LEN - 1]);
        packet.push(self.usual_age());
        put_varint(entries.len() as u64, packet);
        for (entry, gap) in entries.iter().zip(gaps::<K, T>(entries)) {
            entry.operation.put_head(gap, packet);
            packet.extend_from_slice(&self.bodies[entry.body.clone()]);
            self.entities[entry.entity].record(sequence, entry.value);
        }
        self.ledger.add(&packet[start..]);
    }
}

/// `visible` in the order of a packet's entries. Of those with one key, only the first is kept.
fn in_order<'a, K: Encode + Ord + Clone, T>(
    visible: impl IntoIterator<Item = (K, &'a T, f32)>,
    sent: &mut Sent<K>,
) -> Vec<(K, &'a T, f32)> {
    let mut visible = Vec::from_iter(visible);
    if visible.is_sorted_by(|a, b| order(&a.0, &b.0).is_lt()) {
        return visible;
    }
    visible.sort_by(|a, b| order(&a.0, &b.0));
    visible.dedup_by(|later, first| {
        let is_repeat = order(&later.0, &first.0).is_eq();
        if is_repeat {
            sent.failed.push((later.0.clone(), Error::new(&"key", 0, Cause::RepeatedKey)));
        }
        is_repeat
    });
    visible
}

/// How many codes lie between two entries.
fn gap<K: Encode, T>(before: Option<&Entry<'_, T>>, entry: &Entry<'_, T>) -> u64 {
    match before {
        Some(before) if const { is_numbered::<K>() } => entry.code - before.code - 1,
        _ => entry.code,
    }
}

fn gaps<K: Encode, T>(entries: &[Entry<'_, T>]) -> impl Iterator<Item = u64> {
    let before = [None].into_iter().chain(entries.iter().map(Some));
    before.zip(entries).map(|(before, entry)| gap::<K, T>(before, entry))
}

fn packet_len<K: Encode, T>(entries: &[Entry<'_, T>]) -> usize {
    let lens = entries
        .iter()
        .zip(gaps::<K, T>(entries))
        .map(|(entry, gap)| head_len(gap) + entry.body.len());
    HEADER_LEN + varint::len(entries.len() as u128) + lens.sum::<usize>()
}
