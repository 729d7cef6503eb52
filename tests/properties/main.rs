//! Seeded properties of types that together use every key.

mod any_bytes;
mod deltas;
mod layouts;
mod model;
mod odd;
mod stream;
#[path = "../support/mod.rs"]
mod support;
mod values;
mod walks;

use proptest::prelude::any;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use self::layouts::Layout;
use self::support::{Dice, Roll};

/// What the properties ask of a type.
trait Subject: any_bytes::Wire + Roll + Layout {}

impl<T: any_bytes::Wire + Roll + Layout> Subject for T {}

/// Runs `property` on the same seeds every time. `PROPTEST_CASES` sets how many.
fn for_each_seed(dice: fn(u64) -> Dice, property: fn(&mut Dice)) {
    let config = Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&any::<u64>(), |seed| {
        property(&mut dice(seed));
        Ok(())
    });
    outcome.unwrap();
}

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

support::for_each_type!(properties);
