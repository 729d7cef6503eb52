//! Lowering a struct or a variant: what the `#[flag]` and `#[flagpack]` keys do.

mod copy;
mod delta;
mod functions;
mod in_word;
mod mask;
mod presence;
mod read;
mod transient;
pub mod unit;
pub mod word;
mod write;
