//! Large and hostile input gives a short table, at a cost that does not outgrow the decode's.

use flagpack::{Decode, FlagPack, Options, explain};
use flagpack_test_kit::Tree;

/// Checks that a table for 10 times the input is no longer, and needs no more allocations or
/// memory beyond those of its two decodes. Returns that table.
#[track_caller]
fn stays_flat<T: for<'de> Decode<'de>>(input: impl Fn(usize) -> Vec<u8>) -> String {
    let [small, large] = [4_000, 40_000].map(|size| {
        let (bytes, mut table) = (input(size), String::new());
        let decode = allocation_counter::measure(|| drop(flagpack::from_slice::<T>(&bytes)));
        let cost = allocation_counter::measure(|| table = explain::<T>(&bytes));
        let count = cost.count_total.saturating_sub(2 * decode.count_total);
        ([table.len() as u64, count, cost.bytes_max.saturating_sub(decode.bytes_max)], table)
    });
    for (small, large) in small.0.into_iter().zip(large.0) {
        assert!(large <= small * 3 / 2, "{small} grew to {large}");
    }
    assert!(large.1.lines().count() < 1500, "{}", large.1);
    large.1
}

#[test]
fn long_lists_and_strings() {
    stays_flat::<Vec<u16>>(|size| flagpack::to_vec(&vec![7u16; size]).unwrap());
    stays_flat::<Vec<u8>>(|size| flagpack::to_vec(&vec![7u8; size]).unwrap());
    stays_flat::<String>(|size| flagpack::to_vec(&"\u{1b}".repeat(size)).unwrap());
    stays_flat::<u8>(|size| vec![7; size]);
}

#[test]
fn a_list_that_fails_at_its_end() {
    #[derive(FlagPack)]
    struct Trees(#[wire(len = rest)] Vec<Tree>);
    let table = stays_flat::<Trees>(|size| [vec![0; size], vec![0x80]].concat());
    assert!(table.contains("\nerror: Trees.0[40000] at byte 40000: bit 7"), "{table}");
}

#[test]
fn nesting_past_the_limit() {
    let table = stays_flat::<Tree>(|size| vec![0b100; size]);
    assert!(table.ends_with("`Options::max_depth`\n"), "{table}");
}

#[test]
fn a_count_that_the_input_cannot_hold() {
    let table = explain::<Vec<bool>>(&[0xff, 0xff, 0x0f]);
    assert!(table.contains("length 262143\nerror: value at byte 0: needs"), "{table}");
}

/// It has no list to cut.
#[derive(FlagPack)]
struct Fork(#[flag(bit = 0)] Option<Box<Fork>>, #[flag(bit = 1)] Option<Box<Fork>>);

fn fork(nodes: usize) -> Fork {
    let half = |nodes| (nodes > 0).then(|| Box::new(fork(nodes)));
    Fork(half(nodes / 2), half((nodes - 1) / 2))
}

#[test]
fn a_wide_tree_loses_its_middle_and_keeps_its_end() {
    let table = stays_flat::<Fork>(|size| {
        let mut bytes = flagpack::to_vec(&fork(size)).unwrap();
        bytes[size - 1] = 0x80;
        bytes
    });
    assert_eq!(table.matches("(not shown)").count(), 1, "{table}");
    assert!(table.contains("flags 0b10000000") && table.contains("at byte 39999: bit 7"));
}

#[test]
fn a_failure_deep_in_long_lists() {
    // Each level has 20 children, of which the last holds the next level.
    let level = [&[0b10, 20][..], &[0; 19]].concat();
    let bytes = [level.repeat(90), vec![0x80]].concat();
    let table = Options::new().explain::<Tree>(&bytes);
    let error = flagpack::from_slice::<Tree>(&bytes).unwrap_err();
    assert!(table.ends_with(&format!("no field claims it\nerror: {error}\n")), "{table}");
    assert!(table.lines().count() < 1500 && table.lines().all(|line| line.len() < 200), "{table}");
}
