//! Types, generators and checks that several test packages share.

#[cfg(feature = "any-bytes")]
pub mod any_bytes;
mod damage;
mod dice;
pub mod formats;
pub mod hostile;
pub mod odd;
pub mod protocols;
mod replicated;
mod seeds;
pub mod standard;
mod types;
pub mod versions;
pub mod worlds;

pub use self::damage::{damaged, wander};
pub(crate) use self::dice::roll;
pub use self::dice::{Dice, Float, Roll};
pub use self::replicated::replicated;
pub use self::seeds::for_each_seed;
pub use self::types::*;
