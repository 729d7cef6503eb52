//! The entries of one packet, and the choice among them when they do not all fit.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Range;

use crate::codec::{Encode, Plain, WriteValue, root_name};
use crate::error::{Cause, Error};
use crate::format::varint;
use crate::io::{Inherited, WriteTask, encode};
use crate::net::entries::{HEADER_LEN, Operation, code, head_len, is_numbered, put_varint};
use crate::net::tracked::Change;

/// The most that a packet with one entry holds besides that entry's body.
const MOST_OVERHEAD: usize = HEADER_LEN + 2 + varint::len(u64::MAX as u128);

/// A guess at an entry's bytes, which only sizes a buffer.
const LIKELY_ENTRY_LEN: usize = 16;

/// Entries with their bytes as a packet holds them, so that if all fit, one copy finishes the
/// packet.
pub(super) struct Draft<'a, K, T> {
    entries: Vec<Entry<'a, T>>,
    bytes: Vec<u8>,
    budget: usize,
    inherited: Inherited,
    key: PhantomData<K>,
}

struct Entry<'a, T> {
    change: &'a Change<'a, T>,
    operation: Operation,
    /// The key's code, or 0 for each key that has none.
    code: u64,
    /// The bytes that follow its head.
    body: Range<usize>,
}

impl<'a, K: Encode, T: Encode> Draft<'a, K, T> {
    pub(super) fn with_capacity(entries: usize, budget: usize, inherited: Inherited) -> Self {
        Self {
            entries: Vec::with_capacity(entries),
            bytes: Vec::with_capacity(entries.saturating_mul(LIKELY_ENTRY_LEN)),
            budget,
            inherited,
            key: PhantomData,
        }
    }

    pub(super) fn changes(&self) -> impl ExactSizeIterator<Item = &Change<'a, T>> + Clone {
        self.entries.iter().map(|entry| entry.change)
    }

    pub(super) fn fits(&self) -> bool {
        HEADER_LEN + varint::len(self.entries.len() as u128) + self.bytes.len() <= self.budget
    }

    /// Writes all that follows a packet's header.
    pub(super) fn write(&self, packet: &mut Vec<u8>) {
        put_varint(self.entries.len() as u64, packet);
        packet.extend_from_slice(&self.bytes);
    }

    /// Adds an entry, unless it does not encode or would not fit in the budget even alone.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        change: &'a Change<'a, T>,
        key: &K,
        operation: Operation,
        value: Option<impl WriteTask>,
    ) -> Result<(), Error> {
        let start = self.bytes.len();
        self.try_add(change, key, operation, value).inspect_err(|_| self.bytes.truncate(start))
    }

    #[inline(always)]
    fn try_add(
        &mut self,
        change: &'a Change<'a, T>,
        key: &K,
        operation: Operation,
        value: Option<impl WriteTask>,
    ) -> Result<(), Error> {
        let (has_code, code) = code(key).map_or((false, 0), |code| (true, code));
        operation.put_head(Self::gap(self.entries.last(), code), &mut self.bytes);
        let start = self.bytes.len();
        // A key that does not convert has no code either, and this gives its error.
        if !has_code {
            encode::append(WriteValue::new(key), self.inherited, &mut self.bytes)?;
        }
        if let Some(number) = operation.argument() {
            put_varint(number, &mut self.bytes);
        }
        if let Some(value) = value {
            encode::append(value, self.inherited, &mut self.bytes)?;
        }
        let body = start..self.bytes.len();
        // Most entries are far enough within the budget to need no exact count.
        if MOST_OVERHEAD + body.len() > self.budget {
            let needs = HEADER_LEN + 1 + head_len(code) + body.len();
            if needs > self.budget {
                let cause = Cause::Full { needs, left: self.budget };
                return Err(Error::new(root_name::<T, Plain>(), 0, cause));
            }
        }
        self.entries.push(Entry { change, operation, code, body });
        Ok(())
    }

    /// The same draft with only the most urgent entries, within the budget.
    pub(super) fn trimmed(self, urgency: impl Fn(&Change<'a, T>) -> f64) -> Self {
        let kept = self.most_urgent(urgency);
        let mut trimmed = Self::with_capacity(kept.len(), self.budget, self.inherited);
        for entry in kept.into_iter().map(|index| &self.entries[index]) {
            let gap = Self::gap(trimmed.entries.last(), entry.code);
            entry.operation.put_head(gap, &mut trimmed.bytes);
            let start = trimmed.bytes.len();
            trimmed.bytes.extend_from_slice(&self.bytes[entry.body.clone()]);
            trimmed.entries.push(Entry { body: start..trimmed.bytes.len(), ..*entry });
        }
        trimmed
    }

    /// Goes through the entries from the most urgent down, and keeps each that still fits.
    fn most_urgent(&self, urgency: impl Fn(&Change<'a, T>) -> f64) -> BTreeSet<usize> {
        let entries = &self.entries;
        let mut by_urgency = Vec::from_iter(self.changes().map(urgency).enumerate());
        by_urgency.sort_by(|a, b| b.1.total_cmp(&a.1));

        let (mut kept, mut used) = (BTreeSet::new(), HEADER_LEN);
        for (index, _) in by_urgency {
            let room = self.budget - varint::len(kept.len() as u128 + 1);
            let body_len = entries[index].body.len();
            if used + body_len >= room {
                continue;
            }
            // An entry's head depends on the one before it, so it also changes that of the next.
            let head = |before: Option<&usize>, index: usize| {
                head_len(Self::gap(before.map(|&it| &entries[it]), entries[index].code))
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
        kept
    }

    /// How many codes lie between an entry and the one before it.
    #[inline]
    fn gap(before: Option<&Entry<'a, T>>, code: u64) -> u64 {
        match before {
            Some(before) if const { is_numbered::<K>() } => code - before.code - 1,
            _ => code,
        }
    }
}
