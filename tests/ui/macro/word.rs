//! Rules about the flags word as a whole.

use flagpack::FlagPack;

#[derive(FlagPack)]
#[flagpack(always = [7])]
struct UsedTwice {
    #[flag(bit = 0)]
    first: bool,
    #[flag(bit = 0)]
    second: bool,
    #[flag(bits = 1..=4)]
    range: u8,
    #[flag(bits = 3..=6)]
    overlap: u8,
    #[flag(bit = 7)]
    constant: bool,
    #[flag(bits = [8, 8])]
    listed: u8,
}

#[derive(FlagPack)]
#[flagpack(flags = u8, always = [9])]
struct Outside {
    #[flag(bit = 8)]
    one: bool,
    #[flag(bits = 10..=13)]
    range: u8,
}

#[derive(FlagPack)]
struct Arrays {
    #[flag(bits = 0..5)]
    too_few: [i16; 6],
    #[flag(bits = [5, 6, 7])]
    too_many: [[bool; 3]; 2],
}

#[derive(FlagPack)]
#[flagpack(delta)]
struct Shared {
    #[flag(bit = 0, shared)]
    alone: u8,
    #[flag(bit = 1, shared)]
    marked: u8,
    #[flag(bit = 1)]
    unmarked: u8,
    #[flag(bit = 2, shared, transient)]
    event: u8,
    #[flag(bit = 2, shared)]
    state: u8,
}

#[derive(FlagPack)]
#[flagpack(flags = u16, flags_after = id, extend = [0], always = [7])]
struct NoWord {
    id: u8,
}

#[derive(FlagPack)]
#[flagpack(flags_after = missing)]
struct AfterNothing(#[flag(bit = 0)] bool);

#[derive(FlagPack)]
#[flagpack(flags_after = id)]
struct BeforeTheWord {
    #[flag(bit = 0)]
    early: bool,
    id: u8,
}

#[derive(FlagPack)]
#[flagpack(extend = [0])]
struct NoWidth(#[flag(bit = 8)] bool);

#[derive(FlagPack)]
#[flagpack(flags = varint, extend = [0])]
struct Varint(#[flag(bit = 8)] bool);

#[derive(FlagPack)]
#[flagpack(flags = u16, endian = big, extend = [0])]
struct BigEndian(#[flag(bit = 8)] bool);

#[derive(FlagPack)]
#[flagpack(flags = u16, extend = [0, 1])]
struct AllOptional(#[flag(bit = 8)] bool);

#[derive(FlagPack)]
#[flagpack(flags = u16, extend = [9])]
struct AnnouncesItself(#[flag(bit = 8)] bool);

fn main() {}
