//! Lowering a struct or a variant: what the `#[flag]` and `#[flagpack]` keys do.

mod condition;
mod copy;
mod delta;
mod functions;
mod in_word;
mod inherit;
mod mask;
mod presence;
mod read;
mod size;
mod tag;
mod transient;
pub mod unit;
pub mod word;
mod write;
