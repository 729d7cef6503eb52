//! Carrying values over a network: state sync for datagrams, and a codec for streams.

mod history;
#[cfg(feature = "tokio")]
mod partial_frame;
mod receiver;
mod sender;
#[cfg(feature = "tokio")]
mod stream;

pub use self::receiver::{Receiver, Rejected};
pub use self::sender::Sender;
#[cfg(feature = "tokio")]
pub use self::stream::Codec;
