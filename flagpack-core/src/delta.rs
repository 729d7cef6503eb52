//! Deltas: only what differs from a baseline that both sides hold.
//!
//! A delta has the layout of the full form, with the baseline in place of the default. Both values
//! are compared as a round trip would leave them, so scaled and `lossy` values cannot drift.
//! Applying a delta makes a new value, so a failure leaves nothing half updated.
//!
//! ```
//! use flagpack::{FlagPack, delta};
//!
//! #[derive(FlagPack, Debug, PartialEq)]
//! #[flagpack(delta)]
//! struct Player {
//!     #[flag(bit = 0)] health: u8,
//!     #[flag(bit = 1)] score: u32,
//! }
//!
//! let base = Player { health: 90, score: 1200 };
//! let new = Player { health: 0, score: 1200 };
//!
//! let bytes = delta::to_vec(&base, &new)?;
//! assert_eq!(bytes, [0b01, 0]);
//! assert_eq!(delta::from_slice(&base, &bytes)?, new);
//! # Ok::<(), flagpack::Error>(())
//! ```
//!
//! The bytes do not say which baseline they are for. Where packets can be lost or reordered,
//! `Sender` and `Receiver` keep track of that.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use crate::codec::{CoderOf, Compare};
use crate::error::Error;
use crate::format::Keys;
#[cfg(feature = "alloc")]
pub use crate::inspect::explain_delta as explain;
use crate::io::{Inherited, Options, decode, encode};
#[cfg(feature = "alloc")]
pub use crate::net::{Ack, Event, Events, Receiver, Rejected, Replica, Replicator, Sender, Sent};
use crate::patch::{Changes, ReadDelta, WriteDelta};
pub use crate::patch::{DecodeDelta, EncodeDelta};

/// Encodes the delta from `base` to `new` into a new `Vec`.
#[cfg(feature = "alloc")]
#[inline]
pub fn to_vec<T: EncodeDelta>(base: &T, new: &T) -> Result<Vec<u8>, Error> {
    encode::to_vec(WriteDelta { base, new }, Inherited::DEFAULT)
}

/// Encodes the delta from `base` to `new` at the start of `out`, and returns its length.
#[inline(always)]
pub fn to_slice<T: EncodeDelta>(base: &T, new: &T, out: &mut [u8]) -> Result<usize, Error> {
    encode::to_slice(WriteDelta { base, new }, Inherited::DEFAULT, out)
}

/// Appends all of the delta from `base` to `new` to `buf`, or nothing.
#[cfg(feature = "bytes")]
#[inline(always)]
pub fn to_buf<T: EncodeDelta>(
    base: &T,
    new: &T,
    buf: &mut (impl bytes::BufMut + ?Sized),
) -> Result<(), Error> {
    encode::to_buf(WriteDelta { base, new }, Inherited::DEFAULT, buf)
}

/// The value that the delta in `bytes` makes of `base`. Trailing bytes are an error.
#[inline(always)]
pub fn from_slice<'de, T: DecodeDelta<'de>>(base: &T, bytes: &'de [u8]) -> Result<T, Error> {
    decode::from_slice::<_, false>(ReadDelta { base }, Options::DEFAULT, bytes)
}

/// The value that the delta at the start of `rest` makes of `base`. On success only, `rest` is
/// moved past it.
#[inline(always)]
pub fn take<'de, T: DecodeDelta<'de>>(base: &T, rest: &mut &'de [u8]) -> Result<T, Error> {
    decode::take::<_, false>(ReadDelta { base }, Options::DEFAULT, rest)
}

/// Whether there is anything to send: a written value differs, or a `transient` field is present.
#[inline]
pub fn changed<T: EncodeDelta>(base: &T, new: &T) -> bool {
    !CoderOf::<T>::same(base, new, &Keys::PLAIN) || CoderOf::<T>::has_event(new)
}
