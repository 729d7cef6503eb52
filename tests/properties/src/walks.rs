//! Random walks through the inputs that a type accepts, for the types that have no generator.

use flagpack::delta;
use flagpack_test_kit::Dice;
use flagpack_test_kit::any_bytes::{
    Wire, check_delta, check_stream, check_value, delta_arrives, take_writable,
};

use crate::values::{damaged, limits};

/// Damages the bytes of the values met so far, and adds those that still decode.
fn walk<T: Wire>() {
    let dice = &mut Dice::exact(1);
    let mut met = vec![(T::default(), flagpack::to_vec(&T::default()).unwrap())];
    for _ in 0..4000 {
        let (value, valid) = &met[dice.below(met.len())];
        let bytes = damaged(dice, valid);
        check_value::<T>(limits(dice), dice.below(400), &bytes);
        check_stream::<T>(limits(dice), usize::MAX, &bytes, || 1 + dice.below(3));
        let mut rest = &bytes[..];
        let Some(next) = take_writable::<T>(&mut rest) else { continue };
        delta_arrives(value, &next);
        delta_arrives(&met[dice.below(met.len())].0, &next);
        let change = delta::to_vec(value, &next).unwrap();
        check_delta(limits(dice), dice.below(400), value, &damaged(dice, &change));
        let valid = &bytes[..bytes.len() - rest.len()];
        if met.iter().all(|old| old.1 != valid) {
            met.push((next, valid.to_vec()));
        }
    }
    assert!(met.len() > 100, "the walk met only {} values", met.len());
}

macro_rules! walks {
    ($name:ident, $ty:ty) => {
        #[test]
        fn $name() {
            walk::<$ty>();
        }
    };
}

flagpack_test_kit::for_each_odd_type!(walks);
flagpack_test_kit::for_each_odd_protocol_type!(walks);
