//! The forms that real senders produce: accepted by default, and refused by `strict`.

use std::fmt::Debug;

use flagpack::ErrorKind::NonCanonical;
use flagpack::{Decode, Options};

use crate::{fails, hex, packets};

#[track_caller]
pub fn only_lenient<T: Decode<'static> + Debug + PartialEq>(bytes: &str, value: T, place: &str) {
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

#[test]
fn a_wrapped_angle_that_the_float_holds_only_roughly() {
    packets! {
        #[flagpack(delta)]
        struct P(#[flag(bit = 0)] #[wire(as = u32, scale = 360.0 / 4294967296.0, wrap)] f32);
    }
    let strict = Options::new().strict(true);
    let seen: P = strict.from_slice(&flagpack::to_vec(&P(-10.1)).unwrap()).unwrap();
    assert_eq!(seen, P(349.9));

    // The sender sees a change, which is too small for a float near 350.
    let bytes = flagpack::delta::to_vec(&P(-10.1), &P(-10.100_001)).unwrap();
    assert_eq!(bytes[0], 1);
    assert_eq!(strict.delta_from_slice(&seen, &bytes), Ok(seen));
}

#[test]
fn steps_that_no_float_is_written_as() {
    packets! {
        struct Single(#[wire(as = u32, scale = 1.0)] f32);
        struct Double(#[wire(as = i64, scale = 1.0)] f64);
    }
    only_lenient("01000001", Single(16_777_216.0), "Single.0 at byte 0");
    only_lenient("01000000 00002000", Double(9_007_199_254_740_992.0), "Double.0 at byte 0");
}

/// Writes seeded floats from 2⁻² to 2⁶⁶ steps, of either sign, and reads them under `strict`.
fn sweep<T: for<'de> Decode<'de> + Debug>(step: f64, make: fn(f64) -> T) {
    let (mut random, mut written) = (1u64, 0);
    for round in 0..3000 {
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        // Rounding is most delicate where floats are about one step apart.
        let exponent = [23, 24, 51, 52, round / 6 % 68 - 2, round / 6 % 8][round as usize % 6];
        let steps = (1.0 + (random >> 12) as f64 / (1u64 << 52) as f64) * 2f64.powi(exponent);
        let value = make(if random >> 11 & 1 == 0 { steps * step } else { -steps * step });
        let Ok(bytes) = flagpack::to_vec(&value) else { continue };
        let result = Options::new().strict(true).from_slice::<T>(&bytes);
        assert!(result.is_ok(), "{value:?} at scale {step}: {result:?}");
        written += 1;
    }
    assert!(written > 100);
}

#[test]
fn whatever_an_encoder_writes_for_a_scaled_float_is_accepted() {
    macro_rules! at_scale {
        ($step:expr, $($keys:tt)*) => {{
            #[derive(flagpack::FlagPack, Debug)]
            struct Single(#[wire(scale = $step, $($keys)*)] f32);
            #[derive(flagpack::FlagPack, Debug)]
            struct Double(#[wire(scale = $step, $($keys)*)] f64);
            sweep($step, |value| Single(value as f32));
            sweep($step, Double);
        }};
    }
    at_scale!(0.1, as = i16);
    at_scale!(0.1, as = u24);
    at_scale!(0.999_999_9, as = i32);
    at_scale!(0.7, as = i64);
    at_scale!(0.001, as = varint);
    at_scale!(1.1, as = u64);
    at_scale!(0.125, as = i64, round = trunc);
    at_scale!(360.0 / 16_777_216.0, as = u24, wrap);
    at_scale!(360.0 / 4_294_967_296.0, as = u32, wrap);
    at_scale!(0.1, as = i32, wrap);
    at_scale!(0.3, as = u48, wrap);
    at_scale!(0.125, as = u64, round = trunc, wrap);
}

#[test]
fn a_wrapped_float_that_decodes_as_its_default_keeps_its_bit() {
    packets! {
        struct P(#[flag(bit = 0)] #[wire(as = u32, scale = 360.0 / 4294967296.0, wrap)] f32);
    }
    // -1e-6 is -12 steps. Those decode as 360, which is written as the default, 0, is.
    assert_eq!(flagpack::to_vec(&P(-1e-6)).unwrap(), crate::hex("01 f4ffffff"));
    assert_eq!(
        flagpack::Options::new().strict(true).from_slice(crate::hex("01 f4ffffff")),
        Ok(P(360.0))
    );
}

#[test]
fn steps_finer_than_the_float_excuse_the_bits_around_them() {
    packets! {
        #[derive(Default)]
        #[flagpack(delta)]
        struct Turn(#[flag(bit = 0)] #[wire(as = u32, scale = 360.0 / 4294967296.0, wrap)] f32);

        #[flagpack(delta)]
        struct P {
            #[flag(bit = 0)] whole: Turn,
            #[flag(bit = 1, delta)] list: Vec<Turn>,
            #[flag(bit = 2, shared)] #[wire(as = u32, scale = 360.0 / 4294967296.0, wrap)] yaw: f32,
            #[flag(bit = 2, shared)] speed: u8,
        }
    }
    let turned = |yaw| P { whole: Turn(yaw), list: vec![Turn(yaw)], yaw, speed: 0 };
    let strict = flagpack::Options::new().strict(true);
    let decode = |value| strict.from_slice::<P>(&flagpack::to_vec(&value).unwrap());
    assert_eq!(decode(turned(-1e-6)), Ok(turned(360.0)));

    // These two are written differently, and both decode as 349.9.
    let delta = flagpack::delta::to_vec(&turned(-10.1), &turned(-10.100_001)).unwrap();
    assert_eq!(delta[0], 0b111);
    assert_eq!(strict.delta_from_slice(&decode(turned(-10.1)).unwrap(), &delta), Ok(turned(349.9)));

    // With no such float in the payload, a needless bit is still refused.
    assert!(strict.from_slice::<P>(crate::hex("01 00")).is_err());
}
