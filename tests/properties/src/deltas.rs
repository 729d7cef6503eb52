//! Properties of deltas.

use flagpack::Options;
use flagpack::delta::{self, Sender};
use flagpack_test_kit::Dice;
use flagpack_test_kit::any_bytes::{
    assert_same, check_delta, check_receiver, delta_arrives, round_trip,
};

use crate::Subject;
use crate::values::{check_outputs, damaged, limits};

/// A baseline and a new value, which are usually close.
fn pair<T: Subject>(dice: &mut Dice) -> (T, T) {
    let base = if dice.percent(10) { T::default() } else { dice.value() };
    let new = if dice.percent(25) { dice.value() } else { dice.near(&base) };
    (base, new)
}

pub fn a_delta_matches_the_model<T: Subject>(dice: &mut Dice) {
    let (base, new) = pair::<T>(dice);
    let expected = new.node().delta(&base.node());
    assert_eq!(delta::to_vec(&base, &new).unwrap(), expected, "from {base:?} to {new:?}");
    assert_eq!(delta::changed(&base, &new), new.node().changed(&base.node()), "{base:?} {new:?}");
}

pub fn a_delta_gives_the_round_trip<T: Subject>(dice: &mut Dice) {
    let (mut base, mut new) = pair::<T>(dice);
    for _ in 0..4 {
        delta_arrives(&base, &new);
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
    for _ in 0..4 {
        let cut = &valid[..dice.below(valid.len() - new.rest_len())];
        let error = delta::from_slice(&base, cut).unwrap_err();
        assert!(error.is_incomplete(), "{error}");
        check_delta(limits(dice), dice.below(400), &base, &damaged(dice, &valid));
    }
}

/// The baseline is within the limit, as one that both sides hold must be.
pub fn a_delta_too_deep_to_decode_does_not_encode<T: Subject>(dice: &mut Dice) {
    let ((base, new), options) = (pair::<T>(dice), Options::new().max_depth(dice.below(5)));
    if let (Ok(_), Ok(bytes)) = (options.to_vec(&base), options.delta_to_vec(&base, &new)) {
        assert_same(&options.delta_from_slice(&base, &bytes), &Ok(round_trip(&new)));
    }
}

pub fn damaged_packets_are_handled<T: Subject>(dice: &mut Dice) {
    let mut sender = Sender::new().history(4).starting_at(dice.value());
    let (mut state, mut packets) = (dice.value::<T>(), Vec::new());
    for _ in 0..3 {
        let mut packet = Vec::new();
        let sequence = sender.send(&state, &mut packet).unwrap();
        if dice.percent(60) {
            sender.acknowledge(sequence);
        }
        packets.insert(dice.below(packets.len() + 1), damaged(dice, &packet));
        packets.push(packet);
        state = dice.near(&state);
    }
    check_receiver::<T>(limits(dice), &packets);
}
