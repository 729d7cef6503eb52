//! The keys for other people's protocols, and for protocols that change: number codings, the ends
//! of lists, padding, sizes and conditions.
//!
//! Any language can hold these types. Each derives deltas, and each default can be encoded.

mod codings;
mod conditions;
mod ends;
pub mod odd;
mod sizes;

pub use self::{codings::*, conditions::*, ends::*, sizes::*};

/// As `for_each_type!`. All but `handshake` can be streamed.
#[macro_export]
macro_rules! for_each_protocol_type {
    ($run:ident) => {
        $run!(codings, $crate::protocols::Codings);
        $run!(ends, $crate::protocols::Ends);
        $run!(masked_maps, $crate::protocols::MaskedMaps);
        $run!(aligned, $crate::protocols::Aligned);
        $run!(envelope, $crate::protocols::Envelope);
        $run!(handshake, $crate::protocols::Handshake);
        $run!(conditions, $crate::protocols::Conditions);
        $run!(player_v3, $crate::versions::PlayerV3);
    };
}

/// As `for_each_odd_type!`.
#[macro_export]
macro_rules! for_each_odd_protocol_type {
    ($run:ident) => {
        $run!(odd_codings, $crate::protocols::odd::OddCodings);
        $run!(odd_ends, $crate::protocols::odd::OddEnds);
        $run!(odd_masks, $crate::protocols::odd::OddMasks);
        $run!(odd_sizes, $crate::protocols::odd::OddSizes);
        $run!(odd_conditions, $crate::protocols::odd::OddConditions);
        $run!(odd_contexts, $crate::protocols::odd::OddContexts);
    };
}
