//! Seeded properties of types that together use every key.

#[path = "../support/mod.rs"]
mod support;

macro_rules! round_trip {
    ($name:ident, $ty:ty) => {
        #[test]
        fn $name() {
            for seed in 0..500 {
                let value: $ty = support::Dice::exact(seed).value();
                let back: $ty = flagpack::from_slice(&flagpack::to_vec(&value).unwrap()).unwrap();
                assert_eq!(format!("{back:?}"), format!("{value:?}"));
            }
        }
    };
}

support::for_each_type!(round_trip);
