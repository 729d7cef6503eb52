//! Less common ways to declare a struct or an enum.

extern crate std;

use std::string::String;
use std::vec;
use std::vec::Vec;

use flagpack::FlagPack;

use crate::{check, check_delta};

#[test]
fn no_fields() {
    #[derive(FlagPack, Debug, PartialEq)]
    #[flagpack(delta, magic = b"U")]
    struct Unit;
    #[derive(FlagPack, Debug, PartialEq)]
    #[flagpack(delta)]
    struct Tuple();
    #[derive(FlagPack, Debug, PartialEq)]
    #[flagpack(delta)]
    struct Skipped {
        #[wire(skip)]
        cache: u8,
    }
    #[derive(FlagPack, Debug, PartialEq)]
    #[flagpack(delta)]
    enum Single {
        Only {},
    }

    check(&(Unit, Tuple(), Skipped { cache: 0 }, Single::Only {}), b"U\0");
    check_delta(&Unit, &Unit, b"U");
}

#[test]
fn tuple_fields_by_number() {
    #[derive(FlagPack, Debug, PartialEq)]
    #[flagpack(flags_after = 1)]
    struct Grid(
        #[wire(skip)] u8,
        u8,
        #[flag(bit = 0, present_if = ".1.0 > 0")] (u8, (u8, u8)),
        #[wire(count = "1 * 1")] Vec<u8>,
    );

    check(&Grid(0, 1, (2, (3, 4)), vec![5]), &[1, 1, 2, 3, 4, 5]);
}

#[test]
fn configured_fields_keep_their_bits() {
    #[derive(FlagPack, Debug, PartialEq)]
    struct Build {
        #[cfg(not(test))]
        #[flag(bit = 0)]
        removed: NoSuchType,
        #[cfg(test)]
        #[flag(bit = 1)]
        kept: u8,
        #[cfg_attr(test, flag(bit = 2))]
        #[cfg_attr(not(test), wire(skip))]
        chosen: bool,
    }
    #[derive(FlagPack, Debug, PartialEq)]
    #[repr(u8)]
    enum Packet {
        #[cfg(not(test))]
        Removed = 1,
        Kept(#[cfg(not(test))] NoSuchType, u8) = 2,
    }

    check(&(Build { kept: 7, chosen: true }, Packet::Kept(8)), &[0b110, 7, 2, 8]);
}

#[test]
#[expect(unused_qualifications)]
fn aliases_and_full_paths() {
    type Switch = bool;
    type Maybe<T> = Option<T>;
    type Pair = [Switch; 2];
    type Nibble = u8;

    #[derive(FlagPack, Debug, PartialEq)]
    struct Spelled(
        #[flag(bit = 0)] Switch,
        #[flag(bit = 1)] Maybe<u8>,
        #[flag(bit = 2)] core::option::Option<u8>,
        #[flag(bits = 3..=4)] Pair,
        #[flag(bits = 5..=7)] Nibble,
    );

    check(&Spelled(true, Some(0), Some(0), [false, true], 5), &[0b1011_0111, 0, 0]);
}

#[test]
fn defaults_are_expressions() {
    #[derive(FlagPack, Debug, PartialEq)]
    struct Point {
        x: u8,
        y: u8,
    }

    fn second<A, B>(_: A, value: B) -> B {
        value
    }

    #[derive(FlagPack, Debug, PartialEq)]
    struct Defaults {
        #[flag(bit = 0, default = Point { x: 1, y: 2 })]
        literal: Point,
        #[flag(bit = 1, default = second::<u8, u16>(0, 3), inverted)]
        call: u16,
        #[flag(bit = 2, default = vec![4, 5])]
        list: Vec<u8>,
        #[flag(bit = 3, default = "six")]
        text: String,
        #[flag(default = 1 << 3, bit = 4)]
        shift: u8,
        #[flag(bit = 5, default = <u8>::MAX)]
        qualified: u8,
        #[flag(bit = 6, default = (b'a', -1.5))]
        tuple: (u8, f32),
    }

    let defaults = Defaults {
        literal: Point { x: 1, y: 2 },
        call: 3,
        list: vec![4, 5],
        text: "six".into(),
        shift: 8,
        qualified: 255,
        tuple: (b'a', -1.5),
    };
    check(&defaults, &[0b10]);
}

#[test]
fn a_default_that_equals_the_constant_only_as_an_f32() {
    const TENTH: f32 = 0.1;

    #[derive(FlagPack, Debug, PartialEq)]
    struct Close(
        #[flag(bit = 0, present_if = "> 0.1", default = TENTH)] f32,
        #[flag(bit = 1, present_if = "!= 0.1", default = TENTH)] f32,
    );

    check(&Close(0.1, 0.1), &[0]);
}

#[test]
fn self_in_types_and_constants() {
    #[derive(FlagPack, Debug, PartialEq)]
    struct Node<'a> {
        #[flag(bit = 0, present_if = "> Self::FLOOR", default = Self::FLOOR)]
        level: i8,
        #[wire(as = u8, scale = Self::STEP)]
        angle: f32,
        #[wire(max = Self::LONGEST)]
        name: &'a str,
        kids: Vec<Self>,
    }

    impl Node<'_> {
        const FLOOR: i8 = -3;
        const STEP: f64 = 0.5;
        const LONGEST: usize = 4;
    }

    let kid = Node { level: 0, angle: 0.5, name: "", kids: vec![] };
    let node = Node { level: -3, angle: 1.0, name: "a", kids: vec![kid] };
    check(&node, &[0, 2, 1, b'a', 1, 1, 0, 1, 0, 0]);
}

#[test]
fn discriminants_are_expressions() {
    const BASE: u8 = 0x10;

    #[derive(FlagPack, Debug, PartialEq)]
    #[repr(C, u8)]
    enum Packet {
        Sum(u8) = BASE + 1,
        Next { value: u8 },
        Letter = b'z',
        Own = Self::LAST,
    }

    impl Packet {
        const LAST: u8 = 1 << 7;
    }

    #[derive(FlagPack, Debug, PartialEq)]
    #[repr(align(4), i16)]
    enum Signed {
        Low = -2,
        Next,
    }

    let packets = [Packet::Sum(1), Packet::Next { value: 2 }, Packet::Letter, Packet::Own];
    check(&packets, &[0x11, 1, 0x12, 2, b'z', 0x80]);
    check(&[Signed::Low, Signed::Next], &[0xfe, 0xff, 0xff, 0xff]);
}

#[test]
fn a_static_string() {
    #[derive(FlagPack, Debug, PartialEq)]
    struct Motd(#[flag(bit = 0, default = "hi")] &'static str);

    check(&[Motd("hi"), Motd("a")], &[0, 1, 1, b'a']);
}

mod deprecated {
    use flagpack::FlagPack;

    #[derive(FlagPack, Debug, PartialEq)]
    #[flagpack(delta)]
    struct Field {
        #[deprecated]
        #[flag(bit = 0, present_if = "> 0")]
        old: u8,
    }

    #[derive(FlagPack, Debug, PartialEq)]
    #[flagpack(delta)]
    enum Variant {
        #[deprecated]
        Old(u8),
    }

    #[deprecated]
    #[derive(FlagPack)]
    #[flagpack(delta)]
    struct Type(#[flag(bit = 0, default = 1)] u8);

    #[test]
    #[expect(deprecated)]
    fn only_the_user_is_warned() {
        crate::check(&(Field { old: 1 }, Variant::Old(2)), &[1, 1, 0, 2]);
        assert_eq!(flagpack::to_vec(&Type(2)).unwrap(), [1, 2]);
    }
}
