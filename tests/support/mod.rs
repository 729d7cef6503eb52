//! Derived types that together use every key, and seeded values of them.
//!
//! Include it at the root of a crate, as `mod support`. It needs `flagpack`, `bitflags`, `bytes`
//! and `glam`. Every type derives deltas, and every default can be encoded.

// Each crate that includes this module uses a different part of it.
#![allow(dead_code, unused_imports, unused_macros)]

mod dice;
mod lengths;
mod native;
mod nested;
mod numbers;
mod words;

pub use self::{dice::*, lengths::*, native::*, nested::*, numbers::*, words::*};

/// `for_each_type!(run)` expands to `run!(snake_case_name, Type);` for each type, as items or as
/// statements. `for_each_type!(portable, run)` takes one group only:
///
/// - `portable`: any language can hold these.
/// - `unsigned64`: needs the whole range of a `u64`.
/// - `native`: has codecs written in Rust, or more than 64 bits in an integer or a word.
macro_rules! for_each_type {
    ($run:ident) => {
        $crate::support::for_each_type!(portable, $run);
        $crate::support::for_each_type!(unsigned64, $run);
        $crate::support::for_each_type!(native, $run);
    };
    (portable, $run:ident) => {
        $run!(tile, $crate::support::Tile);
        $run!(packed, $crate::support::Packed);
        $run!(entity, $crate::support::Entity);
        $run!(rules, $crate::support::Rules);
        $run!(numbers, $crate::support::Numbers);
        $run!(scaled, $crate::support::Scaled);
        $run!(lengths, $crate::support::Lengths);
        $run!(message, $crate::support::Message);
        $run!(command, $crate::support::Command);
        $run!(world, $crate::support::World);
        $run!(tree, $crate::support::Tree);
    };
    (unsigned64, $run:ident) => {
        $run!(unsigned64, $crate::support::Unsigned64);
    };
    (native, $run:ident) => {
        $run!(wide, $crate::support::Wide);
        $run!(custom, $crate::support::Custom);
    };
}

pub(crate) use for_each_type;
