//! Moving bytes: the [`Writer`] and the [`Reader`] that every codec works through.
//!
//! A codec is generic over where its bytes go or come from, and it may run twice. The first run
//! records nothing, and a failure is the zero-sized [`Fail`]. Only after a failure does the same
//! code run again, *traced*, to find the path, the offset and the cause. Success therefore pays
//! nothing for good errors.

#[cfg(feature = "bytes")]
mod chunks;
mod cursor;
pub(crate) mod decode;
pub(crate) mod encode;
mod input;
pub(crate) mod int;
pub(crate) mod length;
mod limits;
mod options;
mod output;
pub(crate) mod padding;
pub(crate) mod piece;
#[cfg(feature = "std")]
pub(crate) mod pull;
mod reader;
mod replay;
#[cfg(feature = "tokio")]
pub(crate) mod scan;
mod traced_input;
mod traced_output;
pub(crate) mod window;
mod writer;

pub use self::cursor::{Cursor, Fail, Inherited};
pub(crate) use self::decode::ReadTask;
pub(crate) use self::encode::WriteTask;
pub use self::input::Input;
pub(crate) use self::input::Slice;
pub use self::int::Integer;
pub(crate) use self::limits::{End, Limits};

pub use self::options::Options;
pub(crate) use self::output::Count;
pub use self::output::Output;
pub use self::reader::{Reader, Source};
pub(crate) use self::replay::Replay;
#[cfg(feature = "tokio")]
pub use self::scan::Scanner;
pub(crate) use self::traced_input::{Event, Feed, TracedInput};
pub(crate) use self::traced_output::diagnose;
pub use self::writer::{Sink, Writer};
