//! Maps and sets.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasherDefault, DefaultHasher};

use flagpack::ErrorKind::{AllocLimit, BadLength, Conflict, NonCanonical, OutOfRange};
use flagpack::Options;

use crate::{both_ways, fails, hex, packets, unreadable, unwritable};

#[test]
fn entries_are_in_the_order_of_their_keys() {
    both_ways(HashMap::from([(256i16, 1u8), (-1, 2), (1, 3)]), "03 ffff02 010003 000101");
    // UTF-16 would put the crab before the fullwidth letter.
    let words = ["🦀", "b", "Ａ", "ab", "a"].map(String::from);
    both_ways(HashSet::from(words), "05 0161 026162 0162 03efbca1 04f09fa680");
    both_ways(BTreeSet::from([(1u8, None), (0, Some(2u8)), (1, Some(0))]), "03 000102 0100 010100");
    both_ways(BTreeSet::from([vec![2u8], vec![1, 9], vec![1]]), "03 0101 020109 0102");
    both_ways(HashSet::<u8, BuildHasherDefault<DefaultHasher>>::from_iter([2, 1]), "02 01 02");
}

#[test]
fn the_order_ignores_the_types_own() {
    packets! {
        #[derive(Eq)]
        #[flagpack(transparent)]
        struct Backwards(u8);
    }
    impl Ord for Backwards {
        fn cmp(&self, other: &Self) -> std::cmp::Ordering {
            Reverse(self.0).cmp(&Reverse(other.0))
        }
    }
    impl PartialOrd for Backwards {
        fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
            Some(self.cmp(other))
        }
    }
    both_ways(BTreeSet::from([Backwards(1), Backwards(2)]), "02 01 02");
}

#[test]
fn lengths_reach_the_map_and_numbers_its_values() {
    packets! {
        struct P {
            size: u8,
            #[wire(len = u16, max = 2, as = i16, scale = 0.5, endian = big)] speeds: HashMap<u16, f32>,
            #[wire(count = "size", as = u8)] seen: BTreeSet<u32>,
        }
    }
    let value = P { size: 1, speeds: [(1, 1.0)].into(), seen: [9].into() };
    both_ways(value.clone(), "01  0001 0100 0002  09");
    unreadable::<P>("00 0003", BadLength, "P.speeds at byte 1");
    unwritable(P { size: 2, ..value.clone() }, BadLength, "P.seen at byte 7");
    let too_fast = P { speeds: [(77, 1e9)].into(), ..value };
    assert!(unwritable(too_fast, OutOfRange, "P.speeds[0].value at byte 5").contains("77"));
}

#[test]
fn a_repeated_key_is_invalid_and_another_order_is_not_canonical() {
    packets! { struct P(u8, HashMap<String, u8>); }
    let message = unreadable::<P>("00 03 016101 016202 016103", Conflict, "P.1 at byte 1");
    assert!(message.contains("\"a\""), "{message}");
    let shuffled = hex("00 02 016202 016101");
    assert_eq!(flagpack::from_slice(shuffled), Ok(P(0, [("a".into(), 1), ("b".into(), 2)].into())));
    fails(Options::new().strict(true).from_slice::<P>(shuffled), NonCanonical, "P.1 at byte 1");
}

#[test]
fn a_huge_length_is_refused_before_anything_is_allocated() {
    packets! { struct P(BTreeMap<u8, u64>); }
    unreadable::<P>("ffffffff0f", AllocLimit, "P.0 at byte 0");
}
