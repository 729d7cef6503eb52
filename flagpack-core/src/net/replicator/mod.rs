//! The sending side of replication.

mod draft;

use alloc::vec::Vec;

use self::draft::Draft;
use super::ack::{Ack, Digest, Ledger};
use super::entries::{HEADER_LEN, Operation, order};
use super::tracked::{Change, Roster};
use crate::codec::{Encode, WriteValue};
use crate::error::{Cause, Error};
use crate::io::Options;
use crate::patch::{EncodeDelta, WriteDelta};

/// New entities wait while more removals than this, and than there are entities in view, are not
/// acknowledged. That bounds the memory for a client that has gone silent.
const MOST_REMOVALS: usize = 1024;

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
    roster: Roster<K, T>,
    ledger: Ledger,
    options: Options,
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

impl<K, T> Default for Replicator<K, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K, T> Replicator<K, T> {
    /// One for a client that has nothing yet.
    pub fn new() -> Self {
        Self {
            roster: Roster::starting_at(FIRST_LAP),
            ledger: Ledger::starting_at(FIRST_LAP),
            options: Options::new(),
        }
    }

    /// Numbers the first packet with the low 24 bits of `sequence`, and not 0.
    #[must_use]
    pub fn starting_at(self, sequence: u32) -> Self {
        let first = FIRST_LAP + u64::from(sequence);
        Self { roster: Roster::starting_at(first), ledger: Ledger::starting_at(first), ..self }
    }

    /// Encodes under the `max_depth` and the `context` of `options`.
    #[must_use]
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Takes in what the client's [`Replica::ack`](super::Replica::ack) gave.
    pub fn acknowledge(&mut self, ack: Ack) {
        if let Some(report) = self.ledger.acknowledge(ack) {
            self.roster.settle(report);
        }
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
        let mut sent = Sent { deferred: 0, failed: Vec::new() };
        let visible = in_order(visible, &mut sent);
        let in_view = visible.len();
        let mut changes = self.roster.changes(visible);
        let removals = self.roster.len() - in_view;
        if removals > MOST_REMOVALS.max(in_view) {
            let count = changes.len();
            changes.retain(|change| self.roster.get(change.slot).is_known());
            sent.deferred += count - changes.len();
        }

        let mut draft = Draft::with_capacity(changes.len(), budget, self.options.inherited());
        for change in &changes {
            if let Err(error) = self.encode(change, &mut draft) {
                sent.failed.push((self.roster.get(change.slot).key.clone(), error));
            }
        }
        if !draft.fits() {
            let count = draft.changes().len();
            self.raise_urgencies(&draft);
            draft = draft.trimmed(|change| self.roster.get(change.slot).urgency);
            sent.deferred += count - draft.changes().len();
        }

        let start = packet.len();
        packet.extend_from_slice(&self.ledger.next.to_le_bytes()[..HEADER_LEN - 1]);
        packet.push(self.usual_age());
        draft.write(packet);
        // Each step of the digest waits for the last, so it is nearly free amid other work.
        let mut digest = Digest::of(&packet[start..]);
        self.roster.record(draft.changes().inspect(|_| digest.advance()));
        self.ledger.add(digest.finish());
        Ok(sent)
    }

    /// The age that the header gives, or 0 if it can give none.
    fn usual_age(&self) -> u8 {
        self.ledger
            .acknowledged
            .and_then(|it| u8::try_from(self.ledger.next - it).ok())
            .unwrap_or(0)
    }

    /// Adds an entry to the draft: a delta if that works, and otherwise the full form.
    #[inline(always)]
    fn encode<'a>(
        &self,
        change: &'a Change<'a, T>,
        draft: &mut Draft<'a, K, T>,
    ) -> Result<(), Error> {
        let entity = self.roster.get(change.slot);
        if let (Some(new), Some((base, sequence, is_latest))) = (change.value, entity.baseline()) {
            let operation = match is_latest && self.usual_age() != 0 {
                true => Operation::Usual,
                false => Operation::Aged(self.ledger.next - sequence),
            };
            if draft.add(change, &entity.key, operation, Some(WriteDelta { base, new })).is_ok() {
                return Ok(());
            }
        }
        let operation = if change.value.is_some() { Operation::Full } else { Operation::Remove };
        draft.add(change, &entity.key, operation, change.value.map(WriteValue::new))
    }

    /// Adds each entry's priority to what its entity has gathered since it was last sent.
    fn raise_urgencies(&mut self, draft: &Draft<'_, K, T>) {
        let highest = draft.changes().map(|it| it.priority).fold(f32::MIN_POSITIVE, f32::max);
        for change in draft.changes() {
            // A removal is small and frees room in the replica, so it outranks any change.
            let priority = if change.value.is_none() { 2.0 * highest } else { change.priority };
            if priority > 0.0 {
                self.roster.get_mut(change.slot).urgency += f64::from(priority.min(f32::MAX));
            }
        }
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
