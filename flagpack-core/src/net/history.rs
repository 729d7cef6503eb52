//! What a sender and a receiver have in common: the packet header, and their recent states.

use alloc::collections::VecDeque;

/// A packet's sequence number, and how many packets earlier its baseline was sent.
/// An age of 0 stands for the type's default.
pub(super) type Header = (u32, u8);

pub(super) const HEADER_LEN: usize = 5;

/// Starts the body of a packet that holds a full form, and not a delta.
///
/// Every value of the header already has a meaning. So such a packet names as its baseline a
/// number that was never sent, which a receiver that knows only deltas refuses. The marker tells
/// it apart from a delta whose baseline the receiver has lost.
pub(super) const FULL_MARKER: &[u8] = b"\xffFULL\xfe\x00\xfd";

/// The states that may yet serve as a baseline, oldest first.
#[derive(Clone, Debug)]
pub(super) struct History<T> {
    entries: VecDeque<Entry<T>>,
    pub(super) span: u8,
}

#[derive(Clone, Debug)]
struct Entry<T> {
    sequence: u32,
    state: T,
    /// The memory that the state takes. A sender does not measure its own states, and gives 0.
    bytes: usize,
}

impl<T> History<T> {
    pub(super) fn new() -> Self {
        Self { entries: VecDeque::new(), span: 64 }
    }

    pub(super) fn get(&self, sequence: u32) -> Option<&T> {
        self.entries.iter().find(|entry| entry.sequence == sequence).map(|entry| &entry.state)
    }

    pub(super) fn newest(&self) -> Option<(u32, &T)> {
        self.entries.back().map(|entry| (entry.sequence, &entry.state))
    }

    /// Adds the newest state, and forgets those too old for any later packet to name.
    pub(super) fn push(&mut self, sequence: u32, state: T, bytes: usize) -> &T {
        while self
            .entries
            .front()
            .is_some_and(|old| sequence.wrapping_sub(old.sequence) >= self.span.into())
        {
            self.entries.pop_front();
        }
        self.entries.push_back(Entry { sequence, state, bytes });
        &self.entries[self.entries.len() - 1].state
    }

    /// Forgets the oldest states until the others take at most `max_bytes`.
    pub(super) fn shrink_to(&mut self, max_bytes: usize) {
        let mut total = 0usize;
        let newest_over = self.entries.iter().rposition(|entry| {
            total = total.saturating_add(entry.bytes);
            total > max_bytes
        });
        if let Some(index) = newest_over {
            self.entries.drain(..=index);
        }
    }

    /// Forgets the states before `sequence`, if it is held. Baselines only move forwards.
    pub(super) fn forget_before(&mut self, sequence: u32) -> bool {
        let index = self.entries.iter().position(|entry| entry.sequence == sequence);
        index.map(|index| self.entries.drain(..index)).is_some()
    }
}
