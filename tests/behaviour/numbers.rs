//! `endian`, `as` and `scale`.

use flagpack::ErrorKind::OutOfRange;
use flagpack::{Options, delta};

use crate::{becomes, both_ways, hex, packets, unreadable, unwritable};

#[test]
fn endian_reaches_the_numbers_of_a_field_but_not_those_of_a_derived_type() {
    packets! {
        #[flagpack(endian = little)]
        struct Inner(u16);
        #[flagpack(endian = big)]
        struct P(f32, #[wire(endian = little)] Option<[u16; 1]>, Inner, #[wire(len = u16)] Vec<(u16,)>);
    }
    both_ways(P(1.0, Some([1]), Inner(2), vec![(3,)]), "3f800000 01 0100 0200 0001 0003");
}

#[test]
fn as_sets_the_width() {
    packets! {
        #[flagpack(endian = big)]
        struct P(#[wire(as = u24)] u32, #[wire(as = i24)] i32, #[wire(as = i48)] isize, #[wire(as = u16)] u8);
    }
    both_ways(P(0xff_0001, -2, -0x0100, 9), "ff0001 fffffe ffffffffff00 0009");
}

#[test]
fn an_integer_out_of_range_is_an_error_both_ways() {
    packets! {
        struct Narrower(#[wire(as = i8)] Vec<i32>);
        struct Unsigned(#[wire(as = u64)] i8);
        struct Signed(#[wire(as = i64)] u128);
    }
    both_ways(Narrower(vec![-128, 127]), "02 80 7f");
    let message = unwritable(Narrower(vec![0, 128]), OutOfRange, "Narrower.0[1] at byte 2");
    assert!(message.ends_with("128 does not fit in i8"), "{message}");
    unwritable(Narrower(vec![-129]), OutOfRange, "Narrower.0[0] at byte 1");
    unwritable(Unsigned(-1), OutOfRange, "Unsigned.0 at byte 0");
    unwritable(Signed(u128::MAX), OutOfRange, "Signed.0 at byte 0");
    unreadable::<Unsigned>("8000000000000000", OutOfRange, "Unsigned.0 at byte 0");
    unreadable::<Unsigned>("ffffffffffffffff", OutOfRange, "Unsigned.0 at byte 0");
    unreadable::<Signed>("ffffffffffffffff", OutOfRange, "Signed.0 at byte 0");
}

#[test]
fn a_varint_is_leb128_and_zigzag_when_signed() {
    packets! {
        struct U(#[wire(as = varint)] u16);
        struct I(#[wire(as = varint)] Vec<i8>);
        struct Long(#[wire(as = varint)] u64, #[wire(as = varint)] i128);
    }
    both_ways([U(0), U(127), U(128), U(300), U(65_535)], "00 7f 8001 ac02 ffff03");
    both_ways(I(vec![0, -1, 1, -64, 64, -128]), "06 00 01 02 7f 8001 ff01");
    both_ways(Long(u64::MAX, i128::MIN), &format!("{}01 {}03", "ff".repeat(9), "ff".repeat(18)));
    unreadable::<U>("808004", OutOfRange, "U.0 at byte 0");
    unreadable::<I>("01 8002", OutOfRange, "I.0[0] at byte 1");
    unreadable::<Long>(&format!("{}02 00", "ff".repeat(9)), OutOfRange, "Long.0 at byte 0");
    unreadable::<U>(&"80".repeat(1000), OutOfRange, "U.0 at byte 0");
}

#[test]
fn scale_rounds_ties_away_from_zero_or_truncates() {
    packets! {
        struct Near(#[wire(as = i8, scale = 0.5)] [f64; 4]);
        struct Cut(#[wire(as = i8, scale = 0.125, round = trunc)] [f32; 2]);
    }
    becomes(
        &Near([0.25, -0.25, 1.25, 0.249_999_999_999_999_97]),
        "01 ff 03 00",
        &Near([0.5, -0.5, 1.5, 0.0]),
    );
    becomes(&Cut([0.24, -0.24]), "01 ff", &Cut([0.125, -0.125]));
}

#[test]
fn scale_is_computed_in_f64() {
    packets! { struct P(#[wire(as = u8, scale = 0.1)] f32); }
    // The f32 nearest to 0.35 is just below it. Dividing in f32 would give a tie, and so 4.
    becomes(&P(0.35), "03", &P(0.3));
}

#[test]
fn scale_reaches_inside_an_option_inside_an_array() {
    packets! {
        #[flagpack(endian = big)]
        struct P(#[flag(bits = 0..2)] #[wire(as = i24, scale = 0.25)] [Option<f32>; 2]);
    }
    both_ways(P([None, Some(-1.0)]), "02 fffffc");
    unwritable(P([Some(0.0), Some(3e6)]), OutOfRange, "P.0[1] at byte 4");
}

#[test]
fn wrap_takes_an_angle_modulo_the_width() {
    packets! {
        struct P(#[wire(as = u8, scale = 1.40625, wrap)] f32, #[wire(as = i8, scale = 1.40625, wrap)] f64);
    }
    becomes(&P(-90.0, 270.0), "c0 c0", &P(270.0, -90.0));
    becomes(&P(359.9, 810.0), "00 40", &P(0.0, 90.0));
    becomes(&P(f32::MAX, -1e300), "00 00", &P(0.0, 0.0));
    unwritable(P(f32::INFINITY, 0.0), OutOfRange, "P.0 at byte 0");
}

#[test]
fn a_scaled_float_is_never_clamped() {
    packets! {
        struct P(#[flag(bit = 0)] #[wire(as = u8, scale = 0.5)] f32);
        struct Huge(#[wire(as = u64, scale = 1.0)] f64, #[wire(as = varint, scale = 1.0)] f64);
    }
    becomes(&P(127.7), "01 ff", &P(127.5));
    for value in [127.75, -0.25, f32::NAN, f32::INFINITY, f32::MIN] {
        unwritable(P(value), OutOfRange, "P.0 at byte 1");
    }
    unwritable(Huge(2f64.powi(64), 0.0), OutOfRange, "Huge.0 at byte 0");
    unwritable(Huge(0.0, 2f64.powi(63)), OutOfRange, "Huge.1 at byte 8");
}

#[test]
fn a_scaled_float_is_compared_after_scaling() {
    packets! { struct P(#[flag(bit = 0)] #[wire(as = i8, scale = 0.5)] f32); }
    for value in [0.2, -0.2, -0.0] {
        becomes(&P(value), "00", &P(0.0));
    }
}

#[test]
fn steps_finer_than_the_float_still_settle() {
    packets! {
        #[flagpack(delta)]
        struct P(#[flag(bit = 0)] #[wire(as = i32, scale = 0.001)] f32);
    }
    let strict = Options::new().strict(true);
    for step in 0..20_000 {
        let value = P(4000.0 + step as f32 * 1.7003);
        let bytes = flagpack::to_vec(&value).unwrap();
        let back: P = strict.from_slice(&bytes).unwrap();
        assert_eq!(flagpack::to_vec(&back).unwrap(), bytes);
        assert_eq!(delta::from_slice(&back, &[0]).as_ref(), Ok(&back));
    }
    // 100000.001 is no f32, so these steps could not be written again.
    assert!(strict.from_slice::<P>(hex("01 01e1f505")).is_err());
}

#[test]
fn negative_zero_and_nan_payloads_survive() {
    packets! { struct P(#[flag(bit = 0)] f32, #[flag(bits = 1..3)] [f64; 2]); }
    let bytes = hex("07 0100a07f 0000000000000080 efbe00000000f8ff");
    let value = P(f32::from_bits(0x7fa0_0001), [-0.0, f64::from_bits(0xfff8_0000_0000_beef)]);
    assert_eq!(flagpack::to_vec(&value).unwrap(), bytes);
    let back: P = flagpack::from_slice(bytes).unwrap();
    assert_eq!(back.0.to_bits(), value.0.to_bits());
    assert_eq!(back.1.map(f64::to_bits), value.1.map(f64::to_bits));
}
