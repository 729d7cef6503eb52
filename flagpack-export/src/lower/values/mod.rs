//! Lowering one value of any type: what the `#[wire]` keys do.

mod compare;
mod constant;
pub mod context;
mod copy;
pub mod int;
pub mod length;
mod list;
pub mod map;
mod memory;
pub mod number;
mod order;
mod read;
mod write;
