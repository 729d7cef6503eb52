//! Deltas against a baseline.

use std::fmt::Debug;

use flagpack::ErrorKind::{
    AllocLimit, BadBool, BadLength, Lost, OutOfRange, TrailingBytes, Truncated, UnclaimedBit,
};
use flagpack::Options;
use flagpack::delta::{self, DecodeDelta};

use crate::{fails, hex, packets};

/// The delta from `base` to `new` is `bytes`, and they make `new` of `base`.
#[track_caller]
fn step<T: DecodeDelta<'static> + Debug + PartialEq>(base: &T, new: T, bytes: &str) {
    assert_eq!(delta::to_vec(base, &new).as_deref(), Ok(hex(bytes)));
    assert_eq!(Options::new().strict(true).delta_from_slice(base, hex(bytes)), Ok(new));
}

packets! {
    #[derive(Copy, Default)]
    #[flagpack(delta)]
    struct Point(#[flag(bit = 0)] u8, #[flag(bit = 1)] u8);
}

#[test]
fn a_return_to_zero_and_some_to_none_both_arrive() {
    packets! {
        #[flagpack(delta)]
        struct P(#[flag(bit = 0)] u16, #[flag(bit = 1)] Option<u8>, #[flag(bits = 2..4)] [u8; 2]);
    }
    let base = P(5, Some(6), [7, 8]);
    step(&base, base.clone(), "00");
    step(&base, P(0, Some(6), [7, 0]), "09 0000 00");
    step(&base, P(5, None, [7, 8]), "02 00");
    step(&base, P(5, Some(0), [7, 8]), "02 01 00");
}

#[test]
fn the_word_unflagged_fields_and_narrow_are_always_sent() {
    packets! {
        #[flagpack(delta)]
        struct P(#[flag(bits = 0..2)] u8, #[flag(bit = 2)] bool, u8, #[flag(bit = 3, narrow = u8)] u16);
    }
    let base = P(2, true, 9, 256);
    step(&base, base.clone(), "0e 09 0001");
    step(&base, P(0, false, 9, 1), "00 09 01");
    assert!(!delta::changed(&base, &base));
    for new in [P(3, true, 9, 256), P(2, false, 9, 256), P(2, true, 8, 256), P(2, true, 9, 257)] {
        assert!(delta::changed(&base, &new));
    }
}

#[test]
fn a_shared_bit_sends_all_and_an_inverted_one_marks_what_stayed() {
    packets! {
        #[flagpack(delta)]
        struct P(#[flag(bit = 0, shared)] u8, #[flag(bit = 0, shared)] u8, #[flag(bit = 1, inverted)] u8);
    }
    step(&P(1, 2, 3), P(1, 0, 3), "03 01 00");
    step(&P(1, 2, 3), P(1, 2, 0), "00 00");
}

#[test]
fn a_transient_field_is_sent_each_time_and_never_inherited() {
    packets! {
        #[derive(Default)]
        #[flagpack(delta)]
        struct Shot(#[flag(bit = 0, transient)] u8, #[flag(bit = 1, transient)] Option<u8>);
        #[flagpack(delta)]
        struct Outer(#[flag(bit = 0, delta)] Vec<Shot>);
    }
    let fired = Shot(7, Some(8));
    step(&fired, fired.clone(), "03 07 01 08");
    step(&fired, Shot::default(), "00");
    assert!(delta::changed(&fired, &fired) && !delta::changed(&Shot::default(), &Shot::default()));
    step(&Outer(vec![fired.clone()]), Outer(vec![fired.clone()]), "01 01 03 07 01 08");
    step(&Outer(vec![fired]), Outer(vec![Shot::default()]), "01 01 00");
}

#[test]
fn a_nested_value_is_replaced_unless_it_is_marked_delta() {
    packets! {
        #[flagpack(delta)]
        struct P(#[flag(bit = 0)] Point, #[flag(bit = 1, delta)] Point, #[flag(delta)] Point);
    }
    let (old, new) = (Point(1, 2), Point(1, 3));
    step(&P(old, old, old), P(old, old, old), "00 00");
    step(&P(old, old, old), P(new, new, new), "03  03 01 03  02 03  02 03");
}

#[test]
fn a_list_is_matched_by_index_and_with_the_default_past_its_end() {
    packets! {
        #[flagpack(delta)]
        struct P(#[flag(bit = 0, delta)] Vec<Point>, #[flag(bit = 1, delta)] Option<Point>);
    }
    let base = P(vec![Point(1, 2), Point(3, 4)], None);
    step(&base, P(vec![Point(1, 2), Point(0, 4), Point(0, 6)], None), "01 03  00  01 00  02 06");
    step(&base, P(vec![Point(1, 2)], Some(Point(0, 9))), "03  01 00  01 02 09");
}

#[test]
fn an_enum_is_a_delta_within_a_variant_and_in_full_across_them() {
    packets! {
        #[flagpack(delta)]
        enum P { A(#[flag(bit = 0)] u8), B(#[flag(bit = 0)] Option<u8>) }
    }
    step(&P::B(Some(1)), P::B(Some(1)), "01 00");
    step(&P::B(Some(1)), P::B(Some(2)), "01 01 01 02");
    step(&P::A(2), P::B(Some(2)), "01 01 02");
}

#[test]
fn small_steps_add_up_on_the_receiver() {
    packets! {
        #[flagpack(delta)]
        struct P(#[flag(bit = 0)] #[wire(as = i16, scale = 0.01)] f32);
    }
    let (mut sent, mut received, mut changes) = (P(0.0), P(0.0), 0);
    for _ in 0..1000 {
        let new = P(sent.0 + 0.004);
        received = delta::from_slice(&received, &delta::to_vec(&sent, &new).unwrap()).unwrap();
        changes += usize::from(delta::changed(&sent, &new));
        sent = new;
    }
    assert_eq!((received, changes), (P(4.0), 400));
}

#[test]
fn lossy_and_skipped_values_are_compared_as_a_round_trip_leaves_them() {
    packets! {
        #[flagpack(delta)]
        struct P(#[flag(bit = 0, present_if = "> 0", lossy)] i8, #[wire(skip)] u8);
    }
    assert!(!delta::changed(&P(-5, 1), &P(-6, 2)));
    assert_eq!(delta::to_vec(&P(3, 0), &P(-5, 0)).unwrap(), [1, 0]);
    assert_eq!(delta::from_slice(&P(-5, 1), &[0]), Ok(P(0, 0)));
}

#[test]
fn a_default_between_two_steps_arrives_as_it_does_in_full() {
    packets! {
        #[flagpack(delta)]
        struct P(#[flag(bit = 0, default = 0.3)] #[wire(as = u8, scale = 0.25)] f32);
    }
    step(&P(1.0), P(0.3), "01 01");
    step(&P(0.3), P(0.3), "00");
}

#[test]
fn floats_are_compared_by_their_bits() {
    packets! {
        #[flagpack(delta)]
        struct P(#[flag(bit = 0)] f32);
    }
    assert!(!delta::changed(&P(f32::NAN), &P(f32::NAN)));
    assert_eq!(delta::to_vec(&P(0.0), &P(-0.0)).unwrap(), hex("01 00000080"));
}

#[test]
fn errors_name_the_field() {
    packets! {
        #[flagpack(delta)]
        struct P {
            #[flag(bit = 0, delta)] points: Vec<Point>,
            #[flag(bit = 1)] #[wire(as = u8)] id: Option<u16>,
            #[flag(bit = 2, present_if = "> 0")] size: i8,
        }
    }
    let base = P { points: vec![Point(1, 2)], id: None, size: 0 };
    let apply = |bytes| delta::from_slice(&base, hex(bytes));
    fails(apply("01 02 00 02"), Truncated, "P.points[1].1 at byte 4");
    fails(apply("01 01 04"), UnclaimedBit, "P.points[0] at byte 2");
    fails(apply("02 02"), BadBool, "P.id at byte 1");
    fails(apply("00 00"), TrailingBytes, "P at byte 1");
    fails(delta::to_vec(&base, &P { id: Some(256), ..base.clone() }), OutOfRange, "P.id at byte 1");
    fails(delta::to_vec(&base, &P { size: -5, ..base.clone() }), Lost, "P.size at byte 1");
}

#[test]
fn what_is_kept_from_the_baseline_counts_against_the_budget() {
    packets! {
        #[flagpack(delta)]
        struct P(#[flag(bit = 0)] String);
    }
    let base = P("hello".into());
    fails(Options::new().max_alloc(4).delta_from_slice(&base, &[0]), AllocLimit, "P.0 at byte 1");
    assert_eq!(Options::new().max_alloc(5).delta_from_slice(&base, &[0]), Ok(base));
}

#[test]
fn a_count_cannot_change_without_its_list() {
    packets! {
        #[flagpack(delta)]
        struct P { n: u8, #[flag(bit = 0)] #[wire(count = "n")] list: Vec<u8> }
    }
    let base = P { n: 1, list: vec![7] };
    step(&base, P { n: 2, list: vec![7, 8] }, "01 02 0708");
    fails(delta::to_vec(&base, &P { n: 2, list: vec![7] }), BadLength, "P.list at byte 2");
    fails(delta::from_slice(&base, hex("00 02")), BadLength, "P.list at byte 2");
    // In full this is an absent list. In a delta the bit would promise one element.
    fails(delta::to_vec(&base, &P { n: 1, list: vec![] }), BadLength, "P.list at byte 2");
}

#[test]
fn an_unsent_list_that_is_too_deep_is_not_blamed_on_its_count() {
    packets! {
        struct Row(u8);
        #[flagpack(delta)]
        struct P { n: u8, #[flag(bit = 0)] #[wire(count = "n")] rows: Vec<Row> }
    }
    let (base, shallow) = (P { n: 1, rows: vec![Row(7)] }, Options::new().max_depth(1));
    assert_eq!(shallow.delta_to_vec(&base, &base).unwrap(), hex("00 01"));
    let error = shallow.delta_from_slice(&base, hex("00 01")).unwrap_err();
    assert_eq!(error.kind(), flagpack::ErrorKind::DepthLimit);
}

#[test]
fn take_reads_deltas_back_to_back() {
    let mut rest = hex("01 05  02");
    assert_eq!(delta::take(&Point(1, 2), &mut rest), Ok(Point(5, 2)));
    fails(delta::take(&Point(1, 2), &mut rest), Truncated, "Point.1 at byte 1");
    assert_eq!(rest, [2]);
}

#[test]
fn a_change_to_a_default_with_no_wire_form_says_why_it_fails() {
    packets! {
        #[flagpack(delta)]
        struct P {
            #[flag(bit = 0, default = -1)] #[wire(as = u8)] target: i32,
            #[flag(bit = 1, default = f32::NAN)] #[wire(as = u8, scale = 0.5)] range: f32,
        }
    }
    let base = P { target: 5, range: 1.0 };
    for (new, field) in
        [(P { target: -1, ..base }, "target"), (P { range: f32::NAN, ..base }, "range")]
    {
        assert!(flagpack::to_vec(&new).is_ok());
        let message =
            fails(delta::to_vec(&base, &new), OutOfRange, &format!("P.{field} at byte 1"));
        assert!(message.contains("its default, which has no wire form"), "{message}");
    }
    let message =
        fails(delta::to_vec(&base, &P { target: -2, ..base }), OutOfRange, "P.target at byte 1");
    assert!(message.ends_with("-2 does not fit in u8"), "{message}");
}

#[test]
fn an_enum_in_the_word_resends_its_fields() {
    packets! {
        enum Stance { Idle, Aiming(u8) }
        #[flagpack(delta)]
        struct P(#[flag(bits = [0])] Stance);
    }
    step(&P(Stance::Aiming(9)), P(Stance::Aiming(9)), "01 09");
    step(&P(Stance::Aiming(9)), P(Stance::Idle), "00");
}
