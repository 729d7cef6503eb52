//! A `context` that the caller sets.

use flagpack::Options;
use flagpack_test_kit::Dice;
use flagpack_test_kit::any_bytes::check_context;
use flagpack_test_kit::protocols::Save;

use crate::for_each_seed;
use crate::values::{damaged, limits};

#[test]
fn the_callers_context_does_what_a_fields_does() {
    for_each_seed(Dice::exact, |dice| {
        let (version, mut base, mut new) = (dice.value(), Save::default(), Save::default());
        base.roll_under(version, dice);
        new.roll_under(version, dice);

        let options = Options::new().context(version);
        let change = options.delta_to_vec(&base, &new).unwrap();
        assert_eq!(options.delta_from_slice(&base, &change).as_ref(), Ok(&new));
        let bytes = options.to_vec(&new).unwrap();
        assert_eq!(options.from_slice(&bytes), Ok(new));
        check_context(Options::new(), version, &bytes);
        check_context(limits(dice), version, &damaged(dice, &bytes));
    });
}
