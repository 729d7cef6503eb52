//! Types made by `macro_rules`, whose fragments reach the derive in invisible groups.

use flagpack::FlagPack;

use crate::{Doubled, check, check_delta};

#[test]
fn types_and_literals() {
    macro_rules! packet {
        ($name:ident<$param:ident>, $word:ty, $array:ty, $narrow:ty, $codec:ty, $magic:literal,
         $low:literal, $high:literal, $test:literal, $default:literal, $scale:literal) => {
            #[derive(FlagPack, Debug, PartialEq)]
            #[flagpack(delta, flags = $word, magic = $magic)]
            struct $name<$param> {
                #[flag(bits = $low..=$high, present_if = $test, default = $default)]
                layers: $array,
                #[wire(as = $narrow, scale = $scale)]
                angle: f32,
                #[wire(with = $codec)]
                coded: u8,
            }
        };
    }
    packet!(Made<T>, u16, [T; 2], u8, Doubled, b"P", 8, 9, "> -1", -1, 0.5);

    let base = Made { layers: [-1i8, 0], angle: 2.0, coded: 3 };
    check(&base, &[b'P', 0, 0b10, 0, 4, 6]);
    check_delta(&base, &Made { layers: [5, 0], ..base }, &[b'P', 0, 0b01, 5, 4, 6]);
}

#[test]
fn expressions() {
    macro_rules! packet {
        ($bit:expr, $range:expr, $list:expr, $default:expr, $sum:expr, $scale:expr, $max:expr,
         $count:expr, $after:ident) => {
            #[derive(FlagPack, Debug, PartialEq)]
            #[flagpack(flags_after = $after)]
            struct Made<'a> {
                $after: u8,
                #[flag(bit = $bit, default = $default)]
                absent: f32,
                #[flag(bits = $range)]
                range: u8,
                #[flag(bits = $list, default = $sum * 2)]
                list: [u8; 2],
                #[wire(as = u8, scale = $scale)]
                scaled: f32,
                #[wire(count = $count, max = $max)]
                text: &'a str,
            }
        };
    }
    packet!(0, 1..=2, [7, 6], -1, 1 + 2, 1.0 / 4.0, 1 + 1, "size", size);

    let made = Made { size: 1, absent: -1.0, range: 3, list: [1, 6], scaled: 1.0, text: "a" };
    check(&made, &[1, 0b1000_0110, 1, 4, b'a']);
}

#[test]
fn whole_attributes_and_keys() {
    macro_rules! packet {
        ($(#[$outer:meta])* $name:ident [$key:meta]
         { $(#[$inner:meta] $field:ident: $ty:ty,)* }) => {
            #[derive(FlagPack, Debug, PartialEq)]
            $(#[$outer])*
            #[flagpack($key, delta)]
            struct $name { $(#[$inner] $field: $ty,)* }
        };
    }
    packet! {
        /// Documented through the macro.
        #[flagpack(flags = u16)]
        Made [endian = big] {
            #[flag(bit = 0)] first: Option<u16>,
            #[wire(as = u24)] second: u32,
        }
    }

    check(&Made { first: Some(1), second: 2 }, &[0, 1, 0, 1, 0, 0, 2]);
}

#[test]
fn opcodes() {
    macro_rules! opcodes {
        ($derive:path, $repr:ty: $($name:ident($ty:ty) = $code:expr),*) => {
            #[derive($derive, Debug, PartialEq)]
            #[flagpack(delta)]
            #[repr($repr)]
            enum Packet { $($name(#[flag(bit = 0)] $ty) = $code),* }
        };
    }
    opcodes!(FlagPack, u16: Move(u8) = 0x100 + 2, Stop(bool) = 7);

    check(&(Packet::Move(9), Packet::Stop(true)), &[2, 1, 1, 9, 7, 0, 1]);
    check_delta(&Packet::Move(9), &Packet::Move(9), &[2, 1, 0]);
}

#[test]
fn fragments_keep_their_precedence() {
    macro_rules! packet {
        ($sum:expr, $negative:expr) => {
            #[derive(FlagPack, Debug, PartialEq)]
            #[repr(u8)]
            enum Packet {
                Only(#[flag(bit = 0, default = $negative.abs())] i8, [u8; $sum * 2]) = $sum * 3,
            }
        };
    }
    packet!(1 + 1, -5i8);

    check(&Packet::Only(5, [9; 4]), &[6, 0, 9, 9, 9, 9]);
}

#[test]
fn bitflags() {
    bitflags::bitflags! {
        #[derive(Debug, PartialEq)]
        struct S: u8 { const A = 1; }
        #[derive(Debug, PartialEq)]
        struct Flags: u16 { const B = 0x100; }
    }
    flagpack::impl_bitflags!(S, Flags,);

    #[derive(FlagPack, Debug, PartialEq)]
    struct Both(#[flag(bits = 4..=5)] S, #[wire(endian = big)] Flags);

    check(&Both(S::A, Flags::B), &[0x10, 1, 0]);
}
