//! `relative`, and the deltas of masks and maps.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use flagpack::ErrorKind::{Conflict, OutOfRange};
use flagpack::delta::{self, DecodeDelta};

use crate::{fails, hex, packets};

#[track_caller]
fn leads_to<T: DecodeDelta<'static> + Debug + PartialEq>(base: &T, bytes: &str, new: &T) {
    assert_eq!(delta::to_vec(base, new).as_deref(), Ok(hex(bytes)));
    assert_eq!(delta::from_slice(base, hex(bytes)).as_ref(), Ok(new));
}

packets! {
    #[flagpack(delta)]
    struct Ship(#[flag(bit, relative)] u8, #[flag(bit, relative)] #[wire(as = i16, scale = 0.5)] Option<f32>);
    #[flagpack(delta)]
    struct Fleet(#[flag(delta)] BTreeMap<u8, Ship>);
}

#[test]
fn a_difference_wraps_at_the_width_of_the_wire() {
    leads_to(&Ship(255, Some(100.0)), "03 04 01 01", &Ship(1, Some(99.5)));
    leads_to(&Ship(0, None), "02 01 0200", &Ship(0, Some(1.0)));
    leads_to(&Ship(0, Some(1.0)), "02 00", &Ship(0, None));
    // The sender's baseline is between two steps, and the receiver's is what that decoded as.
    assert_eq!(delta::to_vec(&Ship(0, Some(1.2)), &Ship(0, Some(1.3))).unwrap(), hex("02 01 02"));
    fails(delta::from_slice(&Ship(0, None), hex("01 8002")), OutOfRange, "Ship.0 at byte 1");
}

#[test]
fn the_bit_of_a_mask_means_changed() {
    packets! { #[flagpack(delta)] struct Stats(#[wire(mask = u8)] Vec<u8>); }
    leads_to(&Stats(vec![5, 6]), "04 0a 00 09", &Stats(vec![5, 0, 0, 9]));
}

fn fleet(ships: impl IntoIterator<Item = (u8, u8)>) -> Fleet {
    Fleet(ships.into_iter().map(|(key, x)| (key, Ship(x, None))).collect())
}

#[test]
fn a_map_sends_what_was_removed_changed_and_added() {
    let base = fleet([(10, 1), (20, 2), (30, 3)]);
    leads_to(&base, "00", &base);
    leads_to(&base, "0b 00 00 00 02 0102 05 0107", &fleet([(5, 7), (20, 2), (30, 4)]));
    leads_to(&base, "04 05 0102 0102", &fleet([(10, 2), (20, 2), (30, 4)]));
    fails(delta::from_slice(&base, hex("02 00 03")), OutOfRange, "Fleet.0 at byte 0");
    fails(delta::from_slice(&base, hex("0a 00 01 01 00")), Conflict, "Fleet.0 at byte 0");
    fails(delta::from_slice(&base, hex("01 00 14 00")), Conflict, "Fleet.0 at byte 0");

    packets! { #[flagpack(delta)] struct Seen(#[flag(delta)] BTreeSet<u8>); }
    leads_to(&Seen([1, 2].into()), "03 00 00 01 09", &Seen([1, 9].into()));
}

#[test]
fn one_change_among_thousands_costs_a_few_bytes() {
    packets! { #[flagpack(delta)] struct World(#[flag(delta)] BTreeMap<u32, Ship>); }
    let base = World((0..2000).map(|key| (key, Ship(0, None))).collect());
    let mut new = base.clone();
    new.0.insert(1999, Ship(1, None));
    leads_to(&base, "08 cf0f 0102", &new);
}
