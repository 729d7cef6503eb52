//! The forms that real senders produce: accepted by default, and refused by `strict`.

use std::fmt::Debug;

use flagpack::ErrorKind::NonCanonical;
use flagpack::{Decode, Options};

use crate::{fails, hex, packets};

#[track_caller]
fn only_lenient<T: Decode<'static> + Debug + PartialEq>(bytes: &str, value: T, place: &str) {
    assert_eq!(flagpack::from_slice(hex(bytes)), Ok(value));
    fails(Options::new().strict(true).from_slice::<T>(hex(bytes)), NonCanonical, place);
}

#[test]
fn a_set_bit_whose_payload_is_the_default() {
    packets! { struct P(#[flag(bit = 0, default = 7)] u8, #[flag(bits = 1..3)] [String; 2]); }
    only_lenient("01 07", P(7, Default::default()), "P.0 at byte 1");
    only_lenient("04 00", P(7, Default::default()), "P.1[1] at byte 1");
}

#[test]
fn a_set_bit_whose_payload_fails_the_predicate() {
    packets! {
        struct P(#[flag(bit = 0, present_if = "> 0")] i8, #[flag(bit = 1, present_if = "> 0", lossy)] i8);
    }
    only_lenient("01 fb", P(-5, 0), "P.0 at byte 1");
    only_lenient("02 fb", P(0, -5), "P.1 at byte 1");
}

#[test]
fn a_shared_bit_that_no_field_needs() {
    packets! { struct P(#[flag(bit = 0, shared)] u8, #[flag(bit = 0, shared)] u8); }
    only_lenient("01 00 00", P(0, 0), "P.0 at byte 0");
}

#[test]
fn a_needless_extension_byte() {
    packets! {
        #[flagpack(flags = u24, extend = [0, 15])]
        struct P(#[flag(bits = [8, 16])] u8);
    }
    only_lenient("01 00", P(0), "P at byte 0");
    only_lenient("01 81 00", P(1), "P at byte 0");
}

#[test]
fn a_padded_varint_wherever_it_stands() {
    packets! {
        #[flagpack(tag = varint, flags = varint)]
        enum P { A(#[flag(bit = 0)] bool, #[wire(as = varint)] i32, String) }
    }
    let value = || P::A(true, -1, String::new());
    only_lenient("8000 01 01 00", value(), "P at byte 0");
    only_lenient("00 8100 01 00", value(), "P.A at byte 1");
    only_lenient("00 01 818000 00", value(), "P.A.1 at byte 2");
    only_lenient("00 01 01 8000", value(), "P.A.2 at byte 3");
}

#[test]
fn a_needlessly_wide_narrow() {
    packets! { struct P(#[flag(bit = 0, narrow = u8)] u16); }
    only_lenient("01 ff00", P(255), "P.0 at byte 1");
}

#[test]
fn a_delta_that_sends_what_did_not_change() {
    packets! {
        #[flagpack(delta)]
        struct P(#[flag(bit = 0)] u8);
    }
    assert_eq!(flagpack::delta::from_slice(&P(5), &[1, 5]), Ok(P(5)));
    fails(
        Options::new().strict(true).delta_from_slice(&P(5), &[1, 5]),
        NonCanonical,
        "P.0 at byte 1",
    );
}
