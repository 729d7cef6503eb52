//! What a generated crate calls: the checks, and helpers for its seeded values.
//!
//! The generator itself is the binary of this package.

pub mod checks;
mod context;
mod sequence;

pub use self::context::{context, with_context};
pub use self::sequence::{Sequence, roll_bytes, roll_text};
