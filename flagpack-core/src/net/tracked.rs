//! What a replicator knows of one entity on one client.

use alloc::collections::VecDeque;

use super::ack::{Fate, Ledger};
use super::entries::HISTORY;
use crate::codec::{CoderOf, Compare};
use crate::format::Keys;
use crate::patch::{Changes, EncodeDelta};

/// A value that was sent, or `None` for a removal, and the packet that it was in.
type Version<T> = (u64, Option<T>);

#[derive(Clone, Debug)]
pub(super) struct Tracked<K, T> {
    pub(super) key: K,
    /// The newest version that the client is known to have accepted.
    confirmed: Option<Version<T>>,
    /// The later versions that may still be on their way, oldest first.
    in_flight: VecDeque<Version<T>>,
    /// How many others the client may have, since no acknowledgement covered them.
    unknown: usize,
    /// The first packet since which every version has been the same.
    same_since: u64,
    /// The priority that it has gathered while it waited.
    pub(super) urgency: f64,
}

impl<K, T: EncodeDelta + Clone> Tracked<K, T> {
    pub(super) fn new(key: K) -> Self {
        // To start with, the client is sure to lack it.
        let confirmed = Some((0, None));
        Self { key, confirmed, in_flight: VecDeque::new(), unknown: 0, same_since: 0, urgency: 0.0 }
    }

    /// Takes in the fates of the packets that it was in.
    #[inline(always)]
    pub(super) fn settle(&mut self, ledger: &Ledger) {
        while let Some(fate) = self.in_flight.front().and_then(|version| ledger.fate(version.0)) {
            let version = self.in_flight.pop_front();
            match fate {
                Fate::Accepted => (self.confirmed, self.unknown) = (version, 0),
                Fate::Lost => {}
                Fate::Unknown => self.unknown += 1,
            }
        }
    }

    /// Whether the client is sure to show `value`, or with `None` to lack the entity.
    #[inline]
    pub(super) fn is_current(&self, value: Option<&T>) -> bool {
        let Some((sequence, confirmed)) = &self.confirmed else { return false };
        let is_alone = self.in_flight.is_empty() && self.unknown == 0;
        (is_alone || *sequence >= self.same_since)
            && is_same(confirmed.as_ref(), value)
            && !value.is_some_and(CoderOf::<T>::has_event)
    }

    /// Whether the client may have heard of it.
    pub(super) fn is_known(&self) -> bool {
        !self.is_current(None)
    }

    /// A value that the client is sure to keep, its packet, and whether that is sure to be what
    /// the client showed as of the last acknowledgement.
    #[inline]
    pub(super) fn baseline(&self) -> Option<(&T, u64, bool)> {
        let (sequence, value) = self.confirmed.as_ref()?;
        Some((value.as_ref()?, *sequence, self.unknown == 0))
    }

    #[inline]
    pub(super) fn record(&mut self, sequence: u64, value: Option<&T>) {
        // A version whose fate is unknown is gone, so it counts as different.
        let last = self.in_flight.back().or(self.confirmed.as_ref().filter(|_| self.unknown == 0));
        if !last.is_some_and(|(_, last)| is_same(last.as_ref(), value)) {
            self.same_since = sequence;
        }
        if value.is_none() {
            // A replica forgets every value at a removal, so none that was sent can be a baseline.
            self.unknown += self.in_flight.iter().filter(|version| version.1.is_some()).count();
            self.in_flight.retain(|version| version.1.is_none());
            self.confirmed.take_if(|version| version.1.is_some());
        }
        if self.in_flight.len() + self.unknown >= HISTORY {
            self.confirmed = None;
        }
        if self.in_flight.len() == HISTORY {
            self.in_flight.pop_front();
            self.unknown = HISTORY;
        }
        self.in_flight.push_back((sequence, value.cloned()));
        self.urgency = 0.0;
    }
}

#[inline]
fn is_same<T: EncodeDelta>(a: Option<&T>, b: Option<&T>) -> bool {
    match (a, b) {
        (Some(a), Some(b)) => CoderOf::<T>::same(a, b, &Keys::PLAIN),
        _ => a.is_none() && b.is_none(),
    }
}
