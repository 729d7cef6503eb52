//! `bit`, `bits` on arrays, and the keys that say when a field is present.

use flagpack::ErrorKind::{Conflict, Lost};

use crate::{becomes, both_ways, packets, unwritable};

#[test]
fn a_bit_holds_a_bool_an_option_or_a_difference_from_the_default() {
    packets! { struct P(#[flag(bit = 7)] bool, #[flag(bit = 0)] Option<u8>, #[flag(bit = 3)] u16); }
    both_ways(P(false, None, 0), "00");
    both_ways(P(true, None, 0), "80");
    both_ways(P(false, Some(0), 0), "01 00");
    both_ways(P(true, Some(5), 0x0102), "89 05 0201");
}

#[test]
fn payloads_follow_the_declaration_and_not_the_bits() {
    packets! { struct P(#[flag(bit = 1)] u8, u8, #[flag(bit = 0)] u8); }
    both_ways(P(0xa, 0xb, 0xc), "03 0a 0b 0c");
}

#[test]
fn a_type_is_known_by_what_it_is_and_not_by_its_spelling() {
    type Switch = bool;
    type Pair = [Maybe; 2];
    type Maybe = core::option::Option<u8>;
    packets! { struct P(#[flag(bit = 0)] Switch, #[flag(bits = 1..3)] Pair); }
    both_ways(P(true, [None, Some(0)]), "05 00");
}

#[test]
fn a_bit_speaks_for_the_outermost_option_only() {
    packets! { struct P(#[flag(bit = 0)] Option<Option<u8>>, #[flag(bit = 1)] Option<bool>); }
    both_ways(P(Some(None), Some(false)), "03 00 00");
    both_ways(P(Some(Some(7)), None), "01 01 07");
}

#[test]
fn an_array_takes_one_bit_for_each_element_or_one_for_all() {
    packets! { struct P(#[flag(bits = [6, 0, 2])] [u8; 3], #[flag(bit = 1)] [bool; 2]); }
    both_ways(P([1, 0, 3], [false; 2]), "44 01 03");
    both_ways(P([0, 2, 0], [false, true]), "03 02 0001");
}

#[test]
fn a_default_is_what_an_absent_field_decodes_to() {
    packets! {
        struct P(
            #[flag(bit = 0, default = 255)] u8,
            #[flag(bit = 1, default = "anon")] String,
            #[flag(bits = 2..=3, default = -1)] [[i8; 2]; 2],
        );
    }
    both_ways(P(255, "anon".into(), [[-1; 2]; 2]), "00");
    both_ways(P(0, String::new(), [[-1, -1], [-1, 0]]), "0b 00 00 ff00");
}

#[test]
fn not_equal_gives_the_default() {
    const UNSET: u16 = 0xffff;
    packets! {
        struct P(#[flag(bit = 0, present_if = "!= -1")] i8, #[flag(bit = 1, present_if = "!= UNSET")] u16);
    }
    both_ways(P(-1, UNSET), "00");
    both_ways(P(0, 0), "03 00 0000");
}

/// Fields with the same keys share their code, so each of these differs from another in one way.
#[test]
fn fields_with_nearly_the_same_rule_each_keep_their_own() {
    macro_rules! doubled {
        ($sum:expr) => {
            packets! {
                struct Sums(
                    #[flag(bit, default = $sum * 2)] u8,
                    #[flag(bit, default = 1 + 1 * 2)] u8,
                );
            }
        };
    }
    doubled!(1 + 1);
    both_ways(Sums(4, 3), "00");

    #[derive(flagpack::FlagPack)]
    struct Lines(
        #[flag(bit, default = line!())] u32,
        // Each default is the number of its own line.
        #[flag(bit, default = line!())] u32,
    );
    let Lines(first, second) = flagpack::from_slice(&[0]).unwrap();
    assert_eq!(second, first + 2);

    packets! {
        struct P(
            #[flag(bit, present_if = "> 0")] i8,
            #[flag(bit, present_if = "> 0")] i8,
            #[flag(bit, present_if = "< 0")] i8,
            #[flag(bit, present_if = "> 0", lossy)] i8,
            #[flag(bit, present_if = "> 0", default = -1)] i8,
        );
        struct Keys(
            #[flag(bit, present_if = "> 0", lossy)] #[wire(as = u8, scale = 1)] f32,
            #[flag(bit, present_if = "> 0", lossy)] #[wire(as = u8, scale = 0.25)] f32,
            #[flag(bit, present_if = ".0 > 0", lossy)] (u8, u8),
            #[flag(bit, present_if = ".1 > 0", lossy)] (u8, u8),
        );
    }
    becomes(&P(1, 2, -3, -4, -1), "07 01 02 fd", &P(1, 2, -3, 0, -1));
    unwritable(P(0, -1, 0, 0, -1), Lost, "P.1 at byte 1");
    becomes(&Keys(0.25, 0.25, (0, 7), (0, 7)), "0a 01 0007", &Keys(0.0, 0.25, (0, 0), (0, 7)));
}

#[test]
fn each_operator_turns_at_its_constant() {
    packets! {
        struct P(
            #[flag(bit = 0, present_if = "< 5", default = 9, lossy)] u8,
            #[flag(bit = 1, present_if = "<= 5", default = 9, lossy)] u8,
            #[flag(bit = 2, present_if = "> 5", lossy)] u8,
            #[flag(bit = 3, present_if = ">= 5", lossy)] u8,
            #[flag(bit = 4, present_if = "== 5", lossy)] u8,
        );
    }
    becomes(&P(4, 4, 4, 4, 4), "03 04 04", &P(4, 4, 0, 0, 0));
    becomes(&P(5, 5, 5, 5, 5), "1a 05 05 05", &P(9, 5, 0, 5, 5));
    becomes(&P(6, 6, 6, 6, 6), "0c 06 06", &P(9, 9, 6, 6, 0));
}

#[test]
fn a_predicate_on_an_array_asks_whether_any_element_passes() {
    packets! { struct P(#[flag(bit = 0, present_if = "> 0")] [[i8; 1]; 2]); }
    both_ways(P([[-5], [1]]), "01 fb 01");
    unwritable(P([[-5], [0]]), Lost, "P.0 at byte 1");
}

#[test]
fn a_value_that_would_be_lost_is_an_error() {
    packets! {
        #[derive(Default)]
        struct Exit { map: i8, x: u8 }
        #[derive(Default)]
        struct P {
            #[flag(bits = 0..2, present_if = "> 0")] graphics: [i8; 2],
            #[flag(bit = 2, present_if = ".map > 0")] exit: Exit,
            #[flag(bit = 3, present_if = "> 0")] speed: f32,
        }
    }
    both_ways(P { exit: Exit { map: 1, x: 2 }, ..P::default() }, "04 01 02");
    let message =
        unwritable(P { graphics: [1, -5], ..P::default() }, Lost, "P.graphics[1] at byte 2");
    assert!(message.contains("lossy"), "{message}");
    unwritable(P { exit: Exit { map: 0, x: 2 }, ..P::default() }, Lost, "P.exit at byte 1");
    for speed in [-0.0, f32::NAN] {
        unwritable(P { speed, ..P::default() }, Lost, "P.speed at byte 1");
    }
}

#[test]
fn a_predicate_sees_a_member_after_scaling() {
    packets! {
        #[derive(Default)]
        struct Inner { #[wire(as = u8, scale = 1.0)] x: f32 }
        struct P(#[flag(bit = 0, present_if = ".x > 0")] Inner);
    }
    becomes(&P(Inner { x: 0.25 }), "00", &P(Inner::default()));
    becomes(&P(Inner { x: 0.75 }), "01 01", &P(Inner { x: 1.0 }));
}

#[test]
fn a_skipped_field_is_not_written_and_makes_nothing_present() {
    packets! {
        #[derive(Default)]
        struct Inner(u8, #[wire(skip)] std::time::Duration);
        struct P(#[flag(bit = 0)] Inner);
    }
    let second = std::time::Duration::from_secs(1);
    becomes(&P(Inner(0, second)), "00", &P(Inner::default()));
    becomes(&P(Inner(3, second)), "01 03", &P(Inner(3, Default::default())));
}

#[test]
fn an_inverted_bit_is_set_when_the_field_is_absent() {
    packets! {
        struct P(
            #[flag(bit = 0, inverted)] bool,
            #[flag(bit = 1, inverted)] Option<u8>,
            #[flag(bits = 2..4, inverted)] [u8; 2],
        );
    }
    both_ways(P(false, None, [0, 0]), "0f");
    both_ways(P(true, Some(1), [0, 2]), "04 01 02");
}

#[test]
fn a_shared_bit_sends_all_of_its_fields() {
    packets! {
        struct P(#[flag(bit = 0, shared)] u8, u8, #[flag(bit = 0, shared, present_if = "> 0")] i8);
    }
    both_ways(P(0, 9, 0), "00 09");
    both_ways(P(0, 9, 2), "01 00 09 02");
    both_ways(P(1, 9, -5), "01 01 09 fb");
    unwritable(P(0, 9, -5), Lost, "P.2 at byte 2");
}

#[test]
fn fields_that_share_a_bit_must_agree() {
    packets! {
        struct P {
            #[flag(bit = 0, shared)] on: bool,
            #[flag(bit = 0, shared)] id: Option<u8>,
            #[flag(bit = 0, shared)] rank: u8,
        }
    }
    both_ways(P { on: false, id: None, rank: 0 }, "00");
    both_ways(P { on: true, id: Some(4), rank: 0 }, "01 04 00");
    unwritable(P { on: true, id: None, rank: 0 }, Conflict, "P.id at byte 1");
    unwritable(P { on: false, id: Some(4), rank: 0 }, Conflict, "P.on at byte 1");
    unwritable(P { on: false, id: None, rank: 1 }, Conflict, "P.on at byte 1");
}
