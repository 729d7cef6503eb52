//! What a generated crate calls to send values between two versions of a protocol.
//!
//! The generator itself is the binary of this package.

mod program;
mod sample;
mod tree;
mod trial;

pub use flagpack_test_kit::Dice;

pub use self::program::Program;
pub use self::sample::{Sample, change_one};
pub use self::tree::{Member, Tree};
pub use self::trial::{Trial, run};
