//! The runtime of flagpack. Depend on `flagpack`, which exports all of it.
//!
//! It is a crate of its own so that cargo can build it while the derive macro builds.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// The layers, lowest first. Each uses only those before it, but for `codec` and `types`, which use
// each other. `docs/architecture.md` says what each holds, and `tests/layers.rs` checks the order.
mod format;

mod error;

#[doc(hidden)]
pub mod schema;

mod io;

mod codec;
mod types;

mod record;

mod patch;

mod api;

#[cfg(feature = "alloc")]
mod inspect;
#[cfg(feature = "alloc")]
mod net;

pub mod delta;
#[doc(hidden)]
pub mod private;

pub use self::api::*;
pub use self::codec::{Decode, Encode, Plain, Value};
pub use self::error::{Error, ErrorKind, ErrorPath, PathSegment};
#[cfg(feature = "alloc")]
pub use self::inspect::{explain, fingerprint, layout};
pub use self::io::{Fail, Options, Sink, Source};
#[cfg(feature = "tokio")]
pub use self::net::Codec;
