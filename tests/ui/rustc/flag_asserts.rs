//! `#[flag]` keys that do not suit the type of their field.

use flagpack::FlagPack;

#[derive(FlagPack)]
enum Wide {
    Low,
    High = 4,
}

#[derive(FlagPack)]
#[flagpack(magic = b"M")]
enum Marked {
    Only,
}

#[derive(FlagPack)]
struct Bits {
    #[flag(bits = 0..=4)]
    array: [i16; 2 * 3],
    #[flag(bits = 5..=13)]
    integer: u8,
    #[flag(bits = 14..=15)]
    wide: Wide,
    #[flag(bits = [16])]
    marked: Marked,
    #[flag(bits = 17..=18, inverted)]
    inverted: u8,
    #[flag(bits = 19..=20)]
    #[wire(len = u8)]
    framed: u8,
}

type Switch = bool;
const LIMIT: i16 = 10;

#[derive(FlagPack)]
struct Rules {
    #[flag(bit = 0, default = true)]
    alias: Switch,
    #[flag(bit = 1, present_if = "!= None")]
    option: core::option::Option<u8>,
    #[flag(bit = 2, narrow = u16)]
    narrow: u16,
    #[flag(bit = 3, present_if = "< LIMIT")]
    default_is_present: i16,
    #[flag(bit = 4, default = 256)]
    too_large: u8,
    #[flag(bit = 5, present_if = ".1 != -1")]
    negative: (i8, u8),
    #[flag(bit = 6, default = 16777217)]
    inexact: f32,
    #[flag(bit = 7, present_if = "!= LIMIT", default = 0)]
    default_is_unequal: i16,
}

#[derive(FlagPack, Default)]
struct Partial {
    #[flag(bit = 0, present_if = "> 0", lossy)]
    dropped: i8,
    #[wire(skip)]
    skipped: i8,
}

#[derive(FlagPack)]
struct Members {
    #[flag(bit = 0, present_if = ".dropped != 0")]
    lossy: Partial,
    #[flag(bit = 1, present_if = ".1.skipped != 0")]
    skip: [(u8, Partial); 2],
}

#[derive(FlagPack)]
enum Unsigned {
    Negative = -1,
    Large = 256,
}

#[derive(FlagPack)]
#[flagpack(tag = i8)]
enum Signed {
    Last = 127,
    Next,
}

fn main() {}
