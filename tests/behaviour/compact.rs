//! `offset`, `clamp`, the odd widths, numbers in the word, `smallest_three` and `mask`.

use flagpack::ErrorKind::{NonCanonical, OutOfRange, Truncated, UnclaimedBit};
use flagpack::Options;
use flagpack_test_kit::Dice;
use glam::{Quat, Vec3};

use crate::{becomes, both_ways, fails, hex, packets, unreadable, unwritable};

#[test]
fn an_offset_is_taken_away_before_the_scale() {
    packets! { struct Weather(#[wire(as = u8, offset = -40)] i8, #[wire(as = u8, scale = 0.5, offset = 900)] f32); }
    both_ways(Weather(-40, 1013.5), "00 e3");
    unwritable(Weather(-41, 900.0), OutOfRange, "Weather.0 at byte 0");
    unwritable(Weather(0, 899.0), OutOfRange, "Weather.1 at byte 1");
    unreadable::<Weather>("a8 00", OutOfRange, "Weather.0 at byte 0");
}

#[test]
fn clamp_writes_the_nearest_but_refuses_nan() {
    packets! { struct Gauge(#[wire(as = i8, clamp)] i32, #[wire(as = u8, scale = 0.5, clamp)] f32); }
    becomes(&Gauge(-500, f32::INFINITY), "80 ff", &Gauge(-128, 127.5));
    becomes(&Gauge(500, -3.0), "7f 00", &Gauge(127, 0.0));
    unwritable(Gauge(0, f32::NAN), OutOfRange, "Gauge.1 at byte 1");
}

#[test]
fn forty_and_fifty_six_bits() {
    packets! { struct Wide(#[wire(as = u40)] u64, #[wire(as = i56, endian = big)] i64); }
    both_ways(Wide(0x05_0403_0201, -2), "0102030405 fffffffffffffe");
    unwritable(Wide(1 << 40, 0), OutOfRange, "Wide.0 at byte 0");
}

#[test]
fn signed_and_scaled_numbers_live_in_the_word() {
    packets! {
        struct Pose(
            #[flag(bits = 0..4)] i8,
            #[flag(bits = 4..8)] #[wire(scale = 0.5)] f32,
            #[flag(bits = 8..12)] #[wire(scale = 0.5, offset = 10)] f32,
            #[flag(bits = 12..15)] #[wire(as = i8, scale = 1.0)] Vec3,
        );
    }
    both_ways(Pose(-8, -0.5, 17.5, Vec3::new(0.0, 9.0, 0.0)), "f8 2f 09");
    unwritable(Pose(8, 0.0, 10.0, Vec3::ZERO), OutOfRange, "Pose.0 at byte 0");
    unwritable(Pose(0, 0.0, 9.0, Vec3::ZERO), OutOfRange, "Pose.2 at byte 0");
}

packets! { struct Facing(#[wire(smallest_three = 10)] Quat); }

#[test]
fn a_quaternion_drops_its_largest_component() {
    both_ways(Facing(Quat::IDENTITY), "03 00 00 00");
    becomes(&Facing(-Quat::IDENTITY), "03 00 00 00", &Facing(Quat::IDENTITY));
    // The index 3, then x: 0.6 * 511 * sqrt(2) rounds to 434.
    assert_eq!(
        flagpack::to_vec(&Facing(Quat::from_xyzw(0.6, 0.0, 0.0, 0.8))),
        Ok((434u32 << 2 | 3).to_le_bytes().into())
    );
    for far in [Quat::IDENTITY * 1.1, Quat::IDENTITY * 0.0, Quat::NAN] {
        unwritable(Facing(far), OutOfRange, "Facing.0 at byte 0");
    }
    unreadable::<Facing>("ff f7 df 7f", OutOfRange, "Facing.0 at byte 0");
    fails(
        Options::new().strict(true).from_slice::<Facing>(hex("ff f7 1f 00")),
        NonCanonical,
        "Facing.0 at byte 0",
    );
}

#[test]
fn a_decoded_quaternion_is_near_normalised_and_encodes_back() {
    let dice = &mut Dice::exact(1);
    for round in 0..3000 {
        // Few sizes give many ties.
        let most = if round % 2 == 0 { 2 } else { 5000 };
        let parts = [(); 4].map(|()| dice.below(2 * most + 1) as f32 - most as f32);
        let Some(unit) = glam::Vec4::from(parts).try_normalize().map(Quat::from_vec4) else {
            continue;
        };
        let bytes = flagpack::to_vec(&Facing(unit)).unwrap();
        let back: Facing = Options::new().strict(true).from_slice(&bytes).unwrap();
        assert!((back.0.length() - 1.0).abs() < 1e-6 && back.0.dot(unit).abs() > 0.9999, "{unit}");
        assert_eq!(flagpack::to_vec(&back).unwrap(), bytes, "{unit}");
        assert_eq!(flagpack::to_vec(&Facing(-unit)).unwrap(), bytes, "{unit}");
    }
}

#[test]
fn a_mask_has_a_bit_for_each_element() {
    packets! {
        struct Stats(#[flag(default = -1)] #[wire(mask = u8)] [i8; 9]);
        struct Slots(#[wire(mask = u16, endian = big)] Vec<Option<u8>>);
    }
    both_ways(Stats([-1, 0, -1, -1, -1, -1, -1, -1, 7]), "02 01 00 07");
    unreadable::<Stats>("00 02", UnclaimedBit, "Stats.0 at byte 0");
    unreadable::<Stats>("00 01", Truncated, "Stats.0[8] at byte 2");
    both_ways(Slots(vec![None, None, Some(0)]), "03 0004 00");
    both_ways(Slots(Vec::new()), "00");
    unreadable::<Slots>("ffffffffffffffff7f", Truncated, "Slots.0 at byte 0");
}
