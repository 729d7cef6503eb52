//! What a sender and a receiver have in common: the packet header, and their recent states.

use alloc::collections::VecDeque;

/// A packet's sequence number, and how many packets earlier its baseline was sent.
/// An age of 0 stands for the type's default.
pub(super) type Header = (u32, u8);

pub(super) const HEADER_LEN: usize = 5;

/// The states that may yet serve as a baseline, oldest first, each with its sequence number.
#[derive(Clone, Debug)]
pub(super) struct History<T> {
    states: VecDeque<(u32, T)>,
    pub(super) span: u8,
}

impl<T> History<T> {
    pub(super) fn new() -> Self {
        Self { states: VecDeque::new(), span: 64 }
    }

    pub(super) fn get(&self, sequence: u32) -> Option<&T> {
        self.states.iter().find(|state| state.0 == sequence).map(|state| &state.1)
    }

    pub(super) fn newest(&self) -> Option<(u32, &T)> {
        self.states.back().map(|(sequence, state)| (*sequence, state))
    }

    /// Adds the newest state, and forgets those too old for any later packet to name.
    pub(super) fn push(&mut self, sequence: u32, state: T) -> &T {
        while self
            .states
            .front()
            .is_some_and(|old| sequence.wrapping_sub(old.0) >= self.span.into())
        {
            self.states.pop_front();
        }
        self.states.push_back((sequence, state));
        &self.states[self.states.len() - 1].1
    }

    /// Forgets the states before `sequence`, if it is held. Baselines only move forwards.
    pub(super) fn forget_before(&mut self, sequence: u32) -> bool {
        let index = self.states.iter().position(|state| state.0 == sequence);
        index.map(|index| self.states.drain(..index)).is_some()
    }
}
