//! Walks over the declared types that add something other than a codec of the wire format.

mod bitflags;
mod defaults;
#[cfg(feature = "probes")]
mod probe;
mod validate;
