//! The sending half of state sync.

use alloc::vec::Vec;

use super::history::{HEADER_LEN, Header, History};
use crate::api::to_slice;
use crate::error::Error;
use crate::io::{Options, encode};
use crate::patch::{EncodeDelta, WriteDelta};

/// Turns a series of states into packets that survive loss, reordering and duplication.
///
/// Each packet is a delta against the newest state that the [`Receiver`](super::Receiver) has
/// acknowledged, or against the default when the history holds none. It does no I/O: carry the
/// packets one way and their sequence numbers back. Use one pair for each connection.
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

    /// Encodes with the `max_depth` of `options`.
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
        let sequence = self.next;
        self.acknowledged = self.acknowledged.filter(|&base| self.history.get(base).is_some());
        let default;
        let (age, base) =
            match self.acknowledged.and_then(|base| Some((base, self.history.get(base)?))) {
                Some((base, state)) => (sequence.wrapping_sub(base) as u8, state),
                None => {
                    default = T::default();
                    (0, &default)
                }
            };
        let start = out.len();
        out.resize(start + HEADER_LEN, 0);
        to_slice::<Header>(&(sequence, age), &mut out[start..])?;
        if let Err(error) =
            encode::append(WriteDelta { base, new: state }, self.options.max_depth, out)
        {
            out.truncate(start);
            return Err(error.after(HEADER_LEN));
        }
        self.history.push(sequence, state.clone());
        self.next = sequence.wrapping_add(1);
        Ok(sequence)
    }
}
