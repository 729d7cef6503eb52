//! Any bytes as a delta, and as packets for a `Receiver`.

use std::collections::HashMap;

use allocation_counter::measure;
use flagpack::Options;
use flagpack::delta::{self, Receiver};

use super::{Wire, assert_same, explains, round_trip, stays_within, strict_is_canonical};

/// Every check of `bytes` as a delta against `base`. `budget` is a `max_alloc` to try as well.
pub fn check_delta<T: Wire>(options: Options, budget: usize, base: &T, bytes: &[u8]) {
    assert_same(&delta::from_slice(base, bytes), &Options::new().delta_from_slice(base, bytes));
    let take = |options: Options, rest: &mut &[u8]| options.delta_take(base, rest);
    strict_is_canonical(bytes, options, take, |new| delta::to_vec(base, new));
    // The first clone of a `Bytes` allocates a counter, which belongs to the baseline.
    let base = &base.clone();
    // Sorting the keys of the baseline's maps is not charged. Encoding it sorts them too.
    let sorting = measure(|| _ = flagpack::encoded_len(base)).bytes_max;
    stays_within(budget, sorting, |options| options.delta_take(base, &mut &*bytes));
    explains(&options.delta_explain(base, bytes), &options.delta_from_slice(base, bytes));
}

/// The delta from `base` to `new` gives the round trip of `new`, whether it is applied to `base`
/// or, as on a receiver, to the round trip of `base`.
pub fn delta_arrives<T: Wire>(base: &T, new: &T) {
    let bytes = delta::to_vec(base, new).unwrap();
    let (received, expected) = (round_trip(base), Ok(round_trip(new)));
    assert_same(&delta::from_slice(base, &bytes), &expected);
    assert_same(&Options::new().strict(true).delta_from_slice(&received, &bytes), &expected);
    if !delta::changed(base, new) {
        assert_same(&Ok(received), &expected);
    }
}

/// Starts a packet that holds the full form, and no delta.
const FULL_FORM: &[u8] = b"\xffFULL\xfe\x00\xfd";

/// A packet is either applied to the very state that it names, or changes nothing.
pub fn check_receiver<T: Wire>(options: Options, packets: &[impl AsRef<[u8]>]) {
    let mut receiver = Receiver::<T>::new().history(4).options(options);
    let mut accepted = HashMap::new();
    for packet in packets.iter().map(AsRef::as_ref) {
        let (before, newest) = (format!("{receiver:?}"), receiver.latest().map(|latest| latest.0));
        let Ok((sequence, state)) = receiver.receive(packet) else {
            assert_eq!(format!("{receiver:?}"), before);
            continue;
        };
        assert_eq!(sequence.to_le_bytes(), packet[..4]);
        assert!(newest.is_none_or(|newest| sequence.wrapping_sub(newest) as i32 > 0));
        let (age, body) = (packet[4], &packet[5..]);
        let expected = match (age, accepted.get(&sequence.wrapping_sub(age.into()))) {
            (0, _) => options.delta_from_slice(&T::default(), body),
            (_, Some(base)) => options.delta_from_slice(base, body),
            (_, None) => {
                assert_eq!(age, 1);
                options.from_slice(body.strip_prefix(FULL_FORM).expect("it has no baseline"))
            }
        };
        assert_same(&expected.as_ref(), &Ok(state));
        accepted.insert(sequence, state.clone());
    }
}
