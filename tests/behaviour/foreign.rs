//! The types of `glam` and `bitflags`.

use flagpack::ErrorKind::OutOfRange;
use glam::{IVec2, Quat, Vec2, Vec3, Vec3A};

use crate::{becomes, both_ways, packets, unwritable};

#[test]
fn a_vector_is_its_components_in_order() {
    both_ways(Vec2::new(1.0, -2.0), "0000803f 000000c0");
    both_ways(Vec3A::Z, "00000000 00000000 0000803f");
    assert_eq!(flagpack::max_len::<Vec3A>(), Some(12));
}

#[test]
fn keys_reach_the_components() {
    packets! {
        struct P {
            #[flag(bit = 0)] #[wire(as = i16, scale = 0.5, endian = big)] at: Vec3,
            #[flag(bit = 1)] #[wire(as = i8, scale = 0.25)] turn: Quat,
            #[flag(bit = 2, present_if = ".y > 0")] #[wire(as = varint)] cell: IVec2,
        }
    }
    let rest = P { at: Vec3::ZERO, turn: Quat::IDENTITY, cell: IVec2::ZERO };
    let turn = Quat::from_xyzw(0.5, 0.5, -0.5, 0.5);
    becomes(&P { at: Vec3::splat(0.2), ..rest }, "00", &rest);
    both_ways(
        P { at: Vec3::new(1.0, 0.0, -0.5), turn, cell: IVec2::new(-1, 1) },
        "07 0002 0000 ffff  02 02 fe 02  01 02",
    );
    unwritable(P { at: Vec3::new(0.0, 1e6, 0.0), ..rest }, OutOfRange, "P.at.y at byte 3");
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    struct Sides: u16 {
        const NORTH = 1;
        const SOUTH = 4;
        const UP = 0x100;
    }
}

flagpack::impl_bitflags!(Sides);

#[test]
fn bitflags_are_a_field_or_part_of_the_word() {
    packets! {
        #[flagpack(endian = big)]
        struct P(#[flag(bits = 4..=6)] Sides, #[flag(bit = 0)] Sides, #[wire(as = u8)] Sides);
    }
    let none = Sides::empty();
    both_ways(P(Sides::NORTH | Sides::SOUTH, Sides::UP, Sides::SOUTH), "51 0100 04");
    both_ways(P(Sides::from_bits_retain(2), none, Sides::from_bits_retain(0x80)), "20 80");
    unwritable(P(Sides::UP, none, none), OutOfRange, "P.0 at byte 0");
    unwritable(P(none, none, Sides::UP), OutOfRange, "P.2 at byte 1");
}
