//! Lowering one value of any type: what the `#[wire]` keys do.

pub mod adjust;
pub mod bitmap;
mod compare;
mod constant;
pub mod context;
mod copy;
pub mod int;
pub mod length;
mod list;
pub mod map;
mod map_delta;
mod memory;
pub mod number;
mod order;
mod read;
mod relative;
mod rotation;
mod write;
