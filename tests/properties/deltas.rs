//! Properties of deltas.

use flagpack::{Options, delta};

use crate::Subject;
use crate::any_bytes::{assert_same, strict_delta_is_canonical};
use crate::support::Dice;
use crate::values::{check_outputs, damaged, limits};

/// A baseline and a new value, which are usually close.
fn pair<T: Subject>(dice: &mut Dice) -> (T, T) {
    let base = if dice.percent(10) { T::default() } else { dice.value() };
    let new = if dice.percent(25) { dice.value() } else { dice.near(&base) };
    (base, new)
}

fn round_trip<T: Subject>(value: &T) -> T {
    flagpack::from_slice(&flagpack::to_vec(value).unwrap()).unwrap()
}

pub fn a_delta_matches_the_model<T: Subject>(dice: &mut Dice) {
    let (base, new) = pair::<T>(dice);
    let expected = new.node().delta(&base.node());
    assert_eq!(delta::to_vec(&base, &new).unwrap(), expected, "from {base:?} to {new:?}");
    assert_eq!(delta::changed(&base, &new), new.node().changed(&base.node()), "{base:?} {new:?}");
}

/// The sender holds each value as it is, and the receiver only what it has decoded.
pub fn a_series_of_deltas_equals_the_round_trips<T: Subject>(dice: &mut Dice) {
    let (mut base, mut new) = pair::<T>(dice);
    let mut received = round_trip(&base);
    for _ in 0..4 {
        let bytes = delta::to_vec(&base, &new).unwrap();
        received = Options::new().strict(true).delta_from_slice(&received, &bytes).unwrap();
        assert_same(&received, &round_trip(&new));
        assert_same(&delta::from_slice(&base, &bytes).unwrap(), &received);
        (new, base) = (dice.near(&new), new);
    }
}

pub fn delta_encoders_agree<T: Subject>(dice: &mut Dice) {
    let (base, new) = pair::<T>(dice);
    check_outputs(
        dice,
        &delta::to_vec(&base, &new).unwrap(),
        &|out| delta::to_slice(&base, &new, out),
        &|buf| delta::to_buf(&base, &new, buf),
    );
}

pub fn damaged_deltas_are_handled<T: Subject>(dice: &mut Dice) {
    let (base, new) = pair::<T>(dice);
    let valid = delta::to_vec(&base, &new).unwrap();
    for _ in 0..8 {
        let cut = &valid[..dice.below(valid.len() - new.rest_len())];
        let error = delta::from_slice(&base, cut).unwrap_err();
        assert!(error.is_incomplete(), "{error}");
        strict_delta_is_canonical(limits(dice), &base, &damaged(dice, &valid));
    }
}

/// The baseline is within the limit, as one that both sides hold must be.
pub fn a_delta_too_deep_to_decode_does_not_encode<T: Subject>(dice: &mut Dice) {
    let ((base, new), options) = (pair::<T>(dice), Options::new().max_depth(dice.below(5)));
    if let (Ok(_), Ok(bytes)) = (options.to_vec(&base), options.delta_to_vec(&base, &new)) {
        assert_same(&options.delta_from_slice(&base, &bytes), &Ok(round_trip(&new)));
    }
}
