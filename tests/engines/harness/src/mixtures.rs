//! Keys on the types that they are least often used with.

use flagpack::FlagPack;
use flagpack_test_kit::{Door, Entity, Exit, Figure, Level, Pair};

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Predicates {
    #[flag(bit = 0, present_if = ".map > 0")]
    boxed: Box<Exit>,
    #[flag(bit = 1, present_if = ".1 >= 2", lossy)]
    tuple: (String, u8),
    #[flag(bit = 2, present_if = ".locked == true")]
    doors: [Door; 2],
    #[flag(bit = 3, present_if = "!= \"none\"")]
    text: String,
    #[flag(bit = 4, present_if = "< -5000000000", lossy)]
    large: i64,
    #[flag(bits = 5..7, present_if = "<= -0.5", lossy)]
    #[wire(as = i8, scale = 0.3)]
    rows: [[f64; 5]; 2],
    #[flag(bit = 7, present_if = ".0 == Level::Middle", lossy, delta)]
    choice: Gear,
    #[flag(bit = 8, default = 3)]
    long: [i8; 9],
    #[flag(bit = 9)]
    switches: [bool; 6],
    #[flag(bit = 10)]
    options: [Option<u8>; 2],
    #[flag(bit = 11)]
    #[wire(as = u8, scale = 0.5)]
    scaled: (f32, Option<f64>),
    #[flag(bit = 12, inverted, delta)]
    events: Box<[Entity; 1]>,
    #[flag(bit = 13, transient, delta)]
    figure: Figure,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Gear(#[flag(bit = 0)] Level);

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(flags = u8, flags_after = b, delta)]
pub struct Factors {
    #[wire(as = varint)]
    a: u64,
    #[wire(as = varint)]
    b: i64,
    #[flag(bit = 0)]
    #[wire(count = "a * b * a")]
    cube: Option<Vec<u16>>,
    #[flag(bit = 1)]
    #[wire(count = "b")]
    text: String,
    #[flag(bit = 2)]
    #[wire(count = "a")]
    both: Option<(Vec<u8>, String)>,
    #[flag(bit = 3, delta)]
    #[wire(count = "a")]
    rows: [Vec<Pair<u8>>; 2],
    #[flag(bit = 4)]
    #[wire(len = u32, max = 4_000_000_000)]
    roomy: Vec<u8>,
    #[flag(bit = 5)]
    #[wire(len = nul, as = varint)]
    terminated: Vec<i32>,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(flags = u64, endian = big, always = [62], delta)]
pub struct LongWord {
    #[flag(bits = 0..34)]
    switches: Switches,
    #[flag(bits = 34..44, inverted)]
    each: [bool; 10],
    #[flag(bits = [63, 44])]
    split: u8,
    #[flag(bit = 45, narrow = u24)]
    #[wire(as = u48)]
    narrow: i64,
    #[flag(bit = 46)]
    tag: Option<Tags>,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[repr(u64)]
#[flagpack(endian = little)]
pub enum Switches {
    #[default]
    Off,
    One(u8),
    High = 1 << 33,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[repr(i64)]
#[flagpack(endian = little)]
pub enum Tags {
    #[default]
    Zero = 0,
    One = 1,
    Lowest = i64::MIN,
    Minus = -1,
}
