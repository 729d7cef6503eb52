//! Attributes and keys in the wrong place, and types that cannot derive.

use flagpack::FlagPack;

#[derive(FlagPack)]
#[flag(bit = 0)]
#[flagpack(tag = u8)]
struct Struct {
    #[flagpack(endian = big)]
    field: u16,
}

#[derive(FlagPack)]
#[flagpack(flags_after = id, extend = [0], always = [7])]
enum Enum {
    #[wire(len = u8)]
    Say(String),
    #[flagpack(delta, crate = flagpack, tag = u8)]
    Move(#[flag(bit = 1)] u8),
}

#[derive(FlagPack)]
#[flagpack(flags = u16)]
enum NoWord {
    Ping,
}

#[derive(FlagPack)]
enum Empty {}

#[derive(FlagPack)]
#[repr(usize)]
enum PointerSized {
    Ping,
}

#[derive(FlagPack)]
union Union {
    byte: u8,
}

#[derive(FlagPack)]
#[repr(C, packed)]
struct Packed(u8, u16);

fn main() {}
