//! Lowering a struct or a variant: what the `#[flag]` and `#[flagpack]` keys do.

mod copy;
mod delta;
mod functions;
mod presence;
mod read;
mod transient;
mod unit;
pub mod word;
mod write;
