//! Seeded properties of types that together use every key.

#![cfg(test)]

mod context;
mod deltas;
mod layouts;
mod model;
mod replicas;
mod stream;
mod values;
mod walks;

use flagpack_test_kit::any_bytes::Wire;
use flagpack_test_kit::{Dice, Roll, for_each_seed};

use self::layouts::Layout;

/// What the properties ask of a type.
trait Subject: Wire + Roll + Layout {}

impl<T: Wire + Roll + Layout> Subject for T {}

macro_rules! properties {
    ($name:ident, $ty:ty) => {
        properties! { $name, $ty:
            exact values::round_trip,
            rough values::bytes_match_the_model,
            rough values::encoders_agree,
            rough values::every_truncation_is_an_error,
            rough values::from_buf_agrees_at_every_split,
            rough values::damaged_values_are_handled,
            rough values::what_is_too_deep_to_decode_does_not_encode,
            rough deltas::a_delta_matches_the_model,
            rough deltas::a_delta_gives_the_round_trip,
            rough deltas::delta_encoders_agree,
            rough deltas::a_delta_too_deep_to_decode_does_not_encode,
            rough deltas::damaged_deltas_are_handled,
            rough deltas::damaged_packets_are_handled
        }
    };
    ($name:ident, $ty:ty: $($dice:ident $module:ident::$property:ident),*) => {
        mod $name {$(
            #[test]
            fn $property() {
                crate::for_each_seed(crate::Dice::$dice, crate::$module::$property::<$ty>);
            }
        )*}
    };
}

flagpack_test_kit::for_each_type!(properties);
flagpack_test_kit::for_each_protocol_type!(properties);
