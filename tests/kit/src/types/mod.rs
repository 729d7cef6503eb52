//! Derived types that together use every key, and seeded values of them.
//!
//! Every type derives deltas, and every default can be encoded.

mod lengths;
mod native;
mod nested;
mod numbers;
mod words;

pub use self::{lengths::*, native::*, nested::*, numbers::*, words::*};

/// `for_each_type!(run)` expands to `run!(snake_case_name, Type);` for each type, as items or as
/// statements. `for_each_type!(portable, run)` takes one group only:
///
/// - `portable`: any language can hold these.
/// - `unsigned64`: needs the whole range of a `u64`.
/// - `native`: has codecs written in Rust, or more than 64 bits in an integer or a word.
#[macro_export]
macro_rules! for_each_type {
    ($run:ident) => {
        $crate::for_each_type!(portable, $run);
        $crate::for_each_type!(unsigned64, $run);
        $crate::for_each_type!(native, $run);
    };
    (portable, $run:ident) => {
        $run!(tile, $crate::Tile);
        $run!(packed, $crate::Packed);
        $run!(entity, $crate::Entity);
        $run!(rules, $crate::Rules);
        $run!(numbers, $crate::Numbers);
        $run!(scaled, $crate::Scaled);
        $run!(lengths, $crate::Lengths);
        $run!(message, $crate::Message);
        $run!(command, $crate::Command);
        $run!(world, $crate::World);
        $run!(tree, $crate::Tree);
    };
    (unsigned64, $run:ident) => {
        $run!(unsigned64, $crate::Unsigned64);
    };
    (native, $run:ident) => {
        $run!(wide, $crate::Wide);
        $run!(custom, $crate::Custom);
    };
}
