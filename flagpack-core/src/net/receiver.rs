//! The receiving half of state sync.

use core::fmt;

use super::history::{FULL_MARKER, HEADER_LEN, Header, History};
use crate::api::take;
use crate::codec::ReadValue;
use crate::error::{Cause, Error};
use crate::io::{Options, ReadTask, decode};
use crate::patch::{DecodeDelta, ReadDelta};

/// The memory that a history may take however low `max_alloc` is, so that a limit which was fitted
/// to one small packet does not cost the receiver its baselines.
const MIN_HISTORY_BYTES: u32 = 1 << 20;

/// Turns the packets of a [`Sender`](super::Sender) back into states, each newer than the last.
///
/// It checks that a packet is well formed, not who sent it or whether it was altered on the way.
///
/// The states that it keeps as baselines take at most [`Options::max_alloc`] together, or 1 MiB if
/// that is more. It drops the oldest to stay within that, but always keeps the newest.
#[derive(Clone, Debug)]
pub struct Receiver<T> {
    history: History<T>,
    /// Bit `n` is set if the packet `n` before the newest was accepted.
    accepted: u128,
    options: Options,
}

/// Why a [`Receiver`] did not accept a packet. Do not acknowledge it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rejected {
    /// It was accepted before. A copy that comes 128 or more packets late counts as stale.
    Duplicate,
    /// A newer packet has been accepted.
    Stale,
    /// It is a delta against a state that the receiver does not hold.
    UnknownBaseline,
    /// It does not decode. The offset counts from the start of the packet.
    Invalid(Error),
}

impl fmt::Display for Rejected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Duplicate => f.write_str("the packet was accepted before"),
            Self::Stale => f.write_str("a newer packet has been accepted"),
            Self::UnknownBaseline => {
                f.write_str("the packet is a delta against a state that is not held")
            }
            Self::Invalid(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for Rejected {}

impl<T> Default for Receiver<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Receiver<T> {
    /// A receiver that starts at any sequence number and keeps up to 64 states.
    pub fn new() -> Self {
        Self { history: History::new(), accepted: 0, options: Options::new() }
    }

    /// Keeps up to `states` states, and at least one. It must be no less than the sender's.
    #[must_use]
    pub fn history(mut self, states: u8) -> Self {
        self.history.span = states;
        self
    }

    /// Decodes each packet with `options`, whose `max_alloc` also limits the history.
    #[must_use]
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// The newest state and its sequence number, once a packet has been accepted.
    pub fn latest(&self) -> Option<(u32, &T)> {
        self.history.newest()
    }

    /// Applies `packet`. Returns its sequence number, which is the acknowledgement to send back,
    /// and the state that it carries. A rejected packet changes nothing.
    pub fn receive<'de>(&mut self, packet: &'de [u8]) -> Result<(u32, &T), Rejected>
    where
        T: DecodeDelta<'de> + Default,
    {
        let mut body = packet;
        let Ok((sequence, age)) = take::<Header>(&mut body) else {
            let cause = Cause::Truncated { needs: HEADER_LEN as u64, left: packet.len() };
            return Err(Rejected::Invalid(Error::new(&"header", 0, cause)));
        };
        let lead = self.latest().map_or(1, |(newest, _)| sequence.wrapping_sub(newest) as i32);
        if lead <= 0 {
            let seen =
                self.accepted.checked_shr(lead.unsigned_abs()).is_some_and(|bits| bits & 1 == 1);
            return Err(if seen { Rejected::Duplicate } else { Rejected::Stale });
        }
        let baseline = sequence.wrapping_sub(age.into());
        let (state, heap_bytes) = if age == 0 {
            self.decode(ReadDelta { base: &T::default() }, packet, HEADER_LEN)
        } else if let Some(base) = self.history.get(baseline) {
            self.decode(ReadDelta { base }, packet, HEADER_LEN)
        } else if age == 1 && body.starts_with(FULL_MARKER) {
            self.decode(ReadValue::<T>::NEW, packet, HEADER_LEN + FULL_MARKER.len())
        } else {
            Err(Rejected::UnknownBaseline)
        }?;
        self.accepted = self.accepted.checked_shl(lead.unsigned_abs()).unwrap_or(0) | 1;

        let bytes = heap_bytes.saturating_add(size_of::<T>());
        let floor = usize::try_from(MIN_HISTORY_BYTES).unwrap_or(usize::MAX);
        self.history.forget_before(baseline);
        self.history.shrink_to(self.options.max_alloc.max(floor).saturating_sub(bytes));
        Ok((sequence, self.history.push(sequence, state, bytes)))
    }

    /// The state in `packet` from the offset `start` on, and the heap memory that it takes.
    fn decode<'de>(
        &self,
        task: impl ReadTask<'de, Value = T>,
        packet: &'de [u8],
        start: usize,
    ) -> Result<(T, usize), Rejected> {
        decode::from_slice_measured(task, &self.options, &packet[start..])
            .map_err(|error| Rejected::Invalid(error.after(start)))
    }
}
