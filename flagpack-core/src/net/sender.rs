//! The sending half of state sync.

use alloc::vec::Vec;

use super::history::{FULL_MARKER, HEADER_LEN, Header, History};
use crate::api::to_slice;
use crate::codec::WriteValue;
use crate::error::Error;
use crate::io::{Options, WriteTask, encode};
use crate::patch::{EncodeDelta, WriteDelta};

/// Turns a series of states into packets that survive loss, reordering and duplication.
///
/// Each packet is a delta against the newest state that the [`Receiver`](super::Receiver) has
/// acknowledged, or against the default when the history holds none. It does no I/O: carry the
/// packets one way and their sequence numbers back. Use one pair for each connection.
///
/// It sends every state that [`to_vec`](crate::to_vec) can encode. If no delta can express a state,
/// the packet holds its full form, and one sequence number is skipped.
///
/// ```
/// use flagpack::FlagPack;
/// use flagpack::delta::{Receiver, Sender};
///
/// #[derive(FlagPack, Clone, Debug, Default, PartialEq)]
/// #[flagpack(delta)]
/// struct Ship { #[flag(bit = 0)] x: i32, #[flag(bit = 1)] y: i32 }
///
/// let (mut sender, mut receiver) = (Sender::new(), Receiver::<Ship>::new());
/// let mut packet = Vec::new();
///
/// sender.send(&Ship { x: 1, y: 2 }, &mut packet)?;
/// let (sequence, _) = receiver.receive(&packet)?;
/// sender.acknowledge(sequence);
///
/// sender.send(&Ship { x: 1, y: 3 }, &mut Vec::new())?; // lost
///
/// packet.clear();
/// sender.send(&Ship { x: 1, y: 4 }, &mut packet)?;
/// assert_eq!(packet, [2, 0, 0, 0, 2, 0b10, 4, 0, 0, 0]);
/// assert_eq!(receiver.receive(&packet)?, (2, &Ship { x: 1, y: 4 }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sender<T> {
    history: History<T>,
    next: u32,
    acknowledged: Option<u32>,
    options: Options,
}

impl<T> Default for Sender<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Sender<T> {
    /// A sender that starts at sequence number 0 and keeps the last 64 states.
    pub fn new() -> Self {
        Self { history: History::new(), next: 0, acknowledged: None, options: Options::new() }
    }

    /// Keeps the last `states` states, and at least one. The receiver must keep as many.
    #[must_use]
    pub fn history(mut self, states: u8) -> Self {
        self.history.span = states;
        self
    }

    /// Starts afresh, numbering the next packet `sequence`. Numbers wrap around.
    #[must_use]
    pub fn starting_at(self, sequence: u32) -> Self {
        Self { next: sequence, options: self.options, ..Self::new() }.history(self.history.span)
    }

    /// Encodes with the `max_depth` and the `context` of `options`.
    #[must_use]
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Notes that the receiver accepted the packet `sequence`.
    /// A number that is old, or was never sent, is ignored.
    pub fn acknowledge(&mut self, sequence: u32) {
        if self.history.forget_before(sequence) {
            self.acknowledged = Some(sequence);
        }
    }

    /// Appends the next packet, which carries `state`, to `out`, and returns its sequence number.
    /// A failure changes neither the sender nor `out`.
    pub fn send(&mut self, state: &T, out: &mut Vec<u8>) -> Result<u32, Error>
    where
        T: EncodeDelta + Clone + Default,
    {
        self.acknowledged = self.acknowledged.filter(|&base| self.history.get(base).is_some());
        let sequence = self.append_packet(state, out)?;
        self.history.push(sequence, state.clone(), 0);
        self.next = sequence.wrapping_add(1);
        Ok(sequence)
    }

    /// Appends the first of these that encodes: the delta against the acknowledged state, the delta
    /// against the default, and the full form. Returns the packet's sequence number.
    fn append_packet(&self, new: &T, out: &mut Vec<u8>) -> Result<u32, Error>
    where
        T: EncodeDelta + Default,
    {
        let (sequence, start) = (self.next, out.len());
        if let Some((number, base)) =
            self.acknowledged.and_then(|number| Some((number, self.history.get(number)?)))
        {
            let header = (sequence, sequence.wrapping_sub(number) as u8);
            // A receiver that lost the baseline would take a delta that starts with the marker
            // for a full form.
            if self.append(header, &[], WriteDelta { base, new }, out).is_ok()
                && !out[start + HEADER_LEN..].starts_with(FULL_MARKER)
            {
                return Ok(sequence);
            }
            out.truncate(start);
        }
        let from_default = WriteDelta { base: &T::default(), new };
        let Err(delta_error) = self.append((sequence, 0), &[], from_default, out) else {
            return Ok(sequence);
        };
        // The number that is skipped here is the baseline that no receiver holds.
        let sequence = sequence.wrapping_add(1);
        match self.append((sequence, 1), FULL_MARKER, WriteValue::<T>::new(new), out) {
            Ok(()) => Ok(sequence),
            // A fault that both forms have gets its offset in the usual packet, the delta.
            Err(error) if (&error.path, error.cause) == (&delta_error.path, delta_error.cause) => {
                Err(delta_error)
            }
            Err(error) => Err(error),
        }
    }

    /// Appends a whole packet, or nothing.
    fn append(
        &self,
        header: Header,
        marker: &[u8],
        body: impl WriteTask,
        out: &mut Vec<u8>,
    ) -> Result<(), Error> {
        let start = out.len();
        out.resize(start + HEADER_LEN, 0);
        to_slice(&header, &mut out[start..])?;
        out.extend_from_slice(marker);
        encode::append(body, self.options.inherited(), out).map_err(|error| {
            out.truncate(start);
            error.after(HEADER_LEN + marker.len())
        })
    }
}
