//! The laws of deltas.

use flagpack::Options;
use flagpack::delta::{self, DecodeDelta};
use flagpack_test_kit::any_bytes::{assert_same, explains, strict_is_canonical};
use flagpack_test_kit::damaged;

use super::{Case, Context, DAMAGED, Sample};

/// The delta from `base` to `new` gives what a round trip of `new` gives, whether it is applied to
/// `base` or, as on a receiver, to the round trip of `base`. `strict` holds as for the full form.
pub fn deltas<T: DecodeDelta<'static> + Sample>(case: &Case) {
    let (lenient, strict) = (Options::new(), Options::new().strict(true));
    let round_trip = |value: &T| {
        case.written(flagpack::to_vec(value)).map(|bytes| lenient.from_slice::<T>(bytes).unwrap())
    };
    for (mut dice, _) in case.dice() {
        let first: T = dice.value();
        let near = dice.near(&first);
        let walk = [T::default(), first, near, dice.value(), T::default()];
        for pair in walk.windows(2) {
            let (_context, base, new) = (Context("base and new", &pair), &pair[0], &pair[1]);
            let (Some(received), Some(expected)) = (round_trip(base), round_trip(new)) else {
                continue;
            };
            let Some(bytes) = case.written(delta::to_vec(base, new)) else { continue };
            let _context = Context("delta", &bytes);
            assert_same(&lenient.delta_from_slice(base, bytes).unwrap(), &expected);
            assert_same(&strict.delta_from_slice(&received, bytes).unwrap(), &expected);
            if !delta::changed(base, new) {
                assert_same(&received, &expected);
            }

            for _ in 0..DAMAGED / 3 {
                let bytes: &'static [u8] = damaged(&mut dice, bytes).leak();
                let _context = Context("damaged delta", &bytes);
                let take = |options: Options, rest: &mut _| options.delta_take(base, rest);
                if !case.has_fine_steps {
                    strict_is_canonical(bytes, lenient, take, |new| delta::to_vec(base, new));
                }
                let result = lenient.delta_from_slice(base, bytes);
                explains(&lenient.delta_explain(base, bytes), &result);
            }
        }
    }
}
