//! The data and the timed loops that the programs in `src/bin` share.
//!
//! A codec here is generic or `#[inline(always)]`, so it is compiled as part of the one program
//! that uses it. Every other codec is in its program's own file.

pub mod contender;
pub mod data;
pub mod delta;
pub mod map;
pub mod peers;
pub mod quake;
pub mod race;
pub mod tile;
