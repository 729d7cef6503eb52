//! `when`, `context`, and a `count` that lives in the word.

use flagpack::ErrorKind::{AllocLimit, BadLength, Conflict, Invalid, Lost, OutOfRange};
use flagpack::{Options, delta};

use crate::windows::on_every_path;
use crate::{both_ways, fails, hex, packets, unreadable, unwritable};

#[test]
fn a_value_must_agree_with_its_condition() {
    packets! {
        struct Publish { qos: u8, #[flag(when = "qos > 0")] id: Option<u8>, #[flag(when = "qos == 2", default = 5)] tries: u8 }
    }
    on_every_path(Publish { qos: 0, id: None, tries: 5 }, hex("00"));
    on_every_path(Publish { qos: 2, id: Some(9), tries: 5 }, hex("02 09 05"));
    unwritable(Publish { qos: 0, id: Some(9), tries: 5 }, Lost, "Publish.id at byte 1");
    unwritable(Publish { qos: 1, id: None, tries: 5 }, Conflict, "Publish.id at byte 1");
    unwritable(Publish { qos: 1, id: Some(9), tries: 0 }, Lost, "Publish.tries at byte 2");
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Actions: u8 { const PING = 0x10; }
}
flagpack::impl_bitflags!(Actions);

#[test]
fn a_name_is_an_integer_a_bool_a_set_of_flags_or_a_tag() {
    const LOW: i8 = -2;
    packets! {
        #[flagpack(magic = b"K", size = u8)]
        enum Kind { Prop, Player(String) }
        struct Spawn {
            kind: Kind,
            actions: Actions,
            #[flag(when = "kind != Kind::Prop && actions & Actions::PING")] ping: u8,
            // These three are declared later, but the word is read already.
            #[flag(when = "!hidden && height <= LOW && count")] depth: bool,
            #[wire(count = "count")] items: Vec<u8>,
            #[flag(bit = 0, inverted)] hidden: bool,
            #[flag(bits = 1..4)] height: i8,
            #[flag(bits = [7, 4])] #[wire(offset = 1)] count: u8,
        }
    }
    let (kind, actions) = (Kind::Player("a".into()), Actions::PING);
    let spawn = Spawn {
        kind,
        actions,
        ping: 9,
        depth: true,
        items: vec![7, 8],
        hidden: false,
        height: -2,
        count: 2,
    };
    on_every_path(spawn.clone(), hex("8d 4b03010161 10 09 01 0708"));
    on_every_path(
        Spawn { kind: Kind::Prop, ping: 0, depth: false, height: -1, ..spawn.clone() },
        hex("8f 4b0100 10 0708"),
    );
    unwritable(Spawn { count: 1, ..spawn }, BadLength, "Spawn.items at byte 9");
}

#[test]
fn a_condition_sees_a_number_as_it_will_decode() {
    packets! { struct Clamped(#[wire(as = u8, clamp)] u16, #[flag(when = "0 == 255")] Option<u8>); }
    assert_eq!(flagpack::to_vec(&Clamped(900, Some(1))).unwrap(), hex("ff 01"));
}

packets! {
    #[derive(Default)]
    #[flagpack(delta)]
    struct Sample(#[flag(when = "context & 1")] u8, #[flag(when = "context & 2", relative)] Option<u16>);
    #[flagpack(delta)]
    struct Run { fields: u8, #[flag(delta)] #[wire(context = fields, len = u32)] samples: Vec<Sample> }
}

#[test]
fn context_reaches_any_depth_and_ends_with_its_field() {
    packets! { struct Track(Run, Sample); }
    let track = Track(Run { fields: 1, samples: vec![Sample(7, None)] }, Sample(0, Some(9)));
    let (options, bytes) = (Options::new().context(2), hex("01 01000000 07  0900"));
    assert_eq!(options.to_vec(&track).unwrap(), bytes);
    assert_eq!(options.from_slice(bytes), Ok(track.clone()));
    unwritable(track, Invalid, "Track.1.0 at byte 6");
    let message = unreadable::<Track>("01 01000000 07  0900", Invalid, "Track.1.0 at byte 6");
    assert!(message.contains("Options::context"));

    packets! { struct Huge(u64, #[wire(context = 0)] Sample); }
    unwritable(Huge(u64::MAX, Sample(0, None)), OutOfRange, "Huge.1 at byte 8");
}

#[test]
fn elements_that_a_condition_leaves_empty_are_charged_to_the_budget() {
    on_every_path(Run { fields: 0, samples: vec![Sample(0, None); 3] }, hex("00 03000000"));
    unreadable::<Run>("00 ffffffff", AllocLimit, "Run.samples at byte 1");

    packets! {
        struct Nothing(#[flag(when = "context")] ());
        struct Many(bool, #[wire(context = 0)] Vec<Nothing>);
        struct Rest(bool, #[wire(context = 0, len = rest)] Vec<Sample>);
    }
    both_ways(Many(false, vec![Nothing(()); 2]), "00 02");
    unreadable::<Many>("00 ffffffffffffffff7f", AllocLimit, "Many.1 at byte 1");
    unwritable(Rest(false, vec![Sample(0, None)]), BadLength, "Rest.1[0] at byte 1");
    unreadable::<Rest>("00 07", BadLength, "Rest.1[0] at byte 1");
}

#[test]
fn a_delta_sends_a_field_whenever_its_condition_holds() {
    let base = Run { fields: 3, samples: vec![Sample(7, Some(1000))] };
    let new = Run { fields: 3, samples: vec![Sample(7, Some(999))] };
    assert_eq!(delta::to_vec(&base, &new).unwrap(), hex("03 01000000 07 01 01"));
    assert_eq!(delta::from_slice(&base, hex("03 01000000 07 01 01")), Ok(new));
    fails(
        delta::from_slice(&base, hex("03 01000000 07 00")),
        Conflict,
        "Run.samples[0].1 at byte 6",
    );
    assert_eq!(
        delta::from_slice(&base, hex("00 01000000")),
        Ok(Run { fields: 0, samples: vec![Sample(0, None)] })
    );
}
