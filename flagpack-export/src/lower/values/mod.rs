//! Lowering one value of any type: what the `#[wire]` keys do.

pub mod adjust;
pub mod bitmap;
pub mod coding;
mod compare;
pub mod constant;
pub mod context;
mod copy;
pub mod int;
pub mod length;
mod list;
pub mod map;
mod map_delta;
mod masked_map;
mod memory;
pub mod number;
mod order;
mod padding;
pub mod prefix;
mod read;
mod relative;
mod rotation;
mod until;
mod write;
