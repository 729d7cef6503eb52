//! Keys of a field that exclude or need one another.

use flagpack::FlagPack;

#[derive(FlagPack)]
struct Shared {
    #[flag(bit = 0, bits = 1..=2)]
    both: u8,
    #[flag(bits = 3..=4, shared)]
    bits: u8,
    #[flag(bit = 5, shared, narrow = u8)]
    narrow: u16,
    #[flag(bit = 5, shared, inverted)]
    inverted: u16,
}

#[derive(FlagPack)]
#[flagpack(delta)]
struct Excluded {
    #[flag(bit = 0, narrow = u8, present_if = "> 0", default = 0, lossy, transient, delta)]
    narrow: u16,
    #[flag(bit = 1, narrow = u8)]
    #[wire(scale = 0.5)]
    narrow_scaled: f32,
    #[flag(bit = 2, narrow = u8)]
    #[wire(with = ())]
    narrow_with: u16,
    size: u8,
    #[wire(with = (), as = u8, scale = 0.5, endian = big, len = u8, max = 9)]
    with: Vec<f32>,
    #[flag(delta)]
    #[wire(with = (), count = "size")]
    with_delta: Vec<u8>,
    #[wire(count = "size", len = u8)]
    two_lengths: Vec<u8>,
    #[flag(bit = 3)]
    #[wire(skip, as = u8)]
    skipped: u16,
    #[wire(as = varint, scale = 0.5, wrap)]
    wrapped_varint: f32,
    #[wire(as = varint, endian = big)]
    ordered_varint: u32,
}

#[derive(FlagPack)]
struct Incomplete {
    #[flag(bit = 0, lossy)]
    lossy: i16,
    #[wire(scale = 0.5)]
    scale: f32,
    #[wire(as = u8, round = trunc)]
    round: u16,
    #[wire(as = u8, wrap)]
    wrap: u16,
    #[flag(present_if = "> 0")]
    no_bit: i16,
    #[flag(bit = 1, transient)]
    transient: u8,
    #[flag(bit = 2, delta)]
    delta: Shared,
}

#[derive(FlagPack)]
struct Factors {
    #[flag(bit = 0)]
    flagged: u8,
    #[wire(skip)]
    skipped: u8,
    #[wire(count = "missing * flagged * skipped * later")]
    list: Vec<u8>,
    later: u8,
}

fn main() {}
