//! `transparent`, `via`, `none`, `bit` with no number, and `with` inside lists.

use std::collections::BTreeMap;
use std::num::NonZeroU16;
use std::time::Duration;

use flagpack::ErrorKind::{Invalid, OutOfRange};
use flagpack::delta;
use flagpack_test_kit::Millis;

use crate::{both_ways, packets, unreadable, unwritable};

packets! {
    #[derive(Copy, Default, Eq, PartialOrd, Ord)]
    #[flagpack(transparent)]
    struct Id(#[wire(as = varint)] u32);
}

#[test]
fn a_transparent_struct_counts_as_its_field() {
    packets! {
        #[derive(Default)]
        #[flagpack(transparent)]
        struct Level { number: u8, #[wire(skip)] cache: u32 }

        #[flagpack(endian = big)]
        struct P {
            #[flag(bits = 0..4)] level: Level,
            own_keys: Id,
            #[wire(as = u16)] outer_keys: Id,
            #[flag(bit, present_if = "> 1", lossy)] flagged: Id,
            as_key: BTreeMap<Id, u8>,
        }
    }
    let (level, as_key) = (Level { number: 9, cache: 0 }, [(Id(128), 7)].into());
    let value = P { level, own_keys: Id(300), outer_keys: Id(1), flagged: Id(2), as_key };
    both_ways(value, "19 ac02 0001 02 01 8001 07");
}

#[test]
fn a_transparent_struct_has_the_fingerprint_of_its_field() {
    mod plain {
        crate::packets! { pub struct P(#[wire(as = varint)] u32); }
    }
    packets! { struct P(Id); }
    assert_eq!(flagpack::fingerprint::<P>(), flagpack::fingerprint::<plain::P>());
}

/// From 0 to 100, in a type that knows nothing of flagpack.
#[derive(Clone, Debug, Default, PartialEq)]
struct Percent(i32);

impl TryFrom<u16> for Percent {
    type Error = ();

    fn try_from(number: u16) -> Result<Self, ()> {
        if number <= 100 { Ok(Self(number.into())) } else { Err(()) }
    }
}

impl TryFrom<Percent> for u16 {
    type Error = ();

    fn try_from(percent: Percent) -> Result<Self, ()> {
        percent.0.try_into().map_err(drop)
    }
}

#[test]
fn via_reaches_through_options_lists_and_maps() {
    packets! {
        struct P {
            #[flag(bit)] #[wire(via = u16, as = u8)] one: Percent,
            #[wire(via = u16, len = u8)] many: Vec<Option<Percent>>,
            #[wire(via = u16)] named: BTreeMap<u8, [Percent; 1]>,
        }
    }
    let value = P {
        one: Percent(5),
        many: vec![None, Some(Percent(6))],
        named: [(1, [Percent(7)])].into(),
    };
    both_ways(value.clone(), "01 05  02 00 01 0600  01 01 0700");
    assert!(unreadable::<P>("01 65", Invalid, "P.one at byte 1").contains("Percent"));
    unreadable::<P>("00 01 01 ff00", Invalid, "P.many[0] at byte 2");
    unwritable(P { one: Percent(-1), ..value }, Invalid, "P.one at byte 1");
}

#[test]
fn via_on_a_type_writes_it_as_the_other() {
    packets! {
        #[flagpack(via = String)]
        enum Mood { Calm, Angry }

        #[flagpack(delta)]
        struct P(#[wire(len = nul)] Mood);
    }
    impl From<Mood> for String {
        fn from(mood: Mood) -> Self {
            if mood == Mood::Calm { "c" } else { "a" }.into()
        }
    }
    impl TryFrom<String> for Mood {
        type Error = String;

        fn try_from(text: String) -> Result<Self, String> {
            match &text[..] {
                "c" => Ok(Self::Calm),
                "a" => Ok(Self::Angry),
                _ => Err(text),
            }
        }
    }
    both_ways(Mood::Calm, "01 63");
    both_ways(P(Mood::Angry), "61 00");
    unreadable::<P>("62 00", Invalid, "P.0 at byte 0");
    assert!(delta::changed(&P(Mood::Calm), &P(Mood::Angry)));
}

#[test]
fn none_takes_the_place_of_the_byte() {
    packets! {
        struct P {
            #[wire(none = -1)] target: Option<i16>,
            #[wire(none = 0)] id: Option<NonZeroU16>,
            #[wire(none = 255, as = u8, scale = 0.5)] volumes: Vec<Option<f32>>,
        }
    }
    let empty = P { target: None, id: None, volumes: vec![] };
    both_ways(P { volumes: vec![None, Some(1.0)], ..empty }, "ffff 0000 02 ff 02");
    both_ways(P { target: Some(0), id: NonZeroU16::new(2), volumes: vec![] }, "0000 0200 00");
    unwritable(P { target: Some(-1), ..empty.clone() }, OutOfRange, "P.target at byte 0");
    unwritable(P { volumes: vec![Some(127.4)], ..empty }, OutOfRange, "P.volumes[0] at byte 5");
}

#[test]
fn a_bit_with_no_number_follows_the_last() {
    packets! {
        struct P(#[flag(bit)] bool, #[flag(bits = [5, 2])] u8, u8, #[flag(bit)] bool, #[flag(bit)] bool);
    }
    both_ways(P(true, 0, 9, false, false), "01 09");
    both_ways(P(false, 0, 9, true, false), "40 09");
    both_ways(P(false, 0, 9, false, true), "80 09");
}

#[test]
fn with_reaches_into_lists_and_maps() {
    packets! {
        struct P(#[wire(with = Millis, len = u16)] Vec<Option<Duration>>, #[wire(with = Millis)] BTreeMap<u8, Duration>);
    }
    let time = Duration::from_millis(258);
    both_ways(P(vec![Some(time)], [(1, time)].into()), "0100 01 0102  01 01 0102");
}
