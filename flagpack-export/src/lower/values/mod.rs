//! Lowering one value of any type: what the `#[wire]` keys do.

mod compare;
mod constant;
pub mod context;
mod copy;
pub mod int;
pub mod length;
mod memory;
mod read;
mod write;
