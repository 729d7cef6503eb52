//! Carrying values over a network: state sync for datagrams, and a codec for streams.

mod ack;
mod entries;
mod history;
#[cfg(feature = "tokio")]
mod partial_frame;
mod receiver;
mod replica;
mod replicator;
mod sender;
#[cfg(feature = "tokio")]
mod stream;
mod tracked;

pub use self::ack::Ack;
pub use self::receiver::{Receiver, Rejected};
pub use self::replica::{Event, Events, Replica};
pub use self::replicator::{Replicator, Sent};
pub use self::sender::Sender;
#[cfg(feature = "tokio")]
pub use self::stream::Codec;
