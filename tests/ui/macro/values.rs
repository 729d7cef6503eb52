//! A malformed value for each key that takes one.

use flagpack::FlagPack;

#[derive(FlagPack)]
struct Bits {
    #[flag(bit = MAILBOX)]
    named: bool,
    #[flag(bit = -1)]
    negative: bool,
    #[flag(bit = 128)]
    too_high: bool,
    #[flag(bit = 0..=3)]
    range: u8,
    #[flag(bits = 4)]
    single: u8,
    #[flag(bits = 5..)]
    open: u8,
    #[flag(bits = 7..=6)]
    backwards: u8,
    #[flag(bits = [])]
    empty: u8,
    #[flag(bits = 120..=130)]
    past_the_widest: u16,
    #[flag(bit = 8, narrow = varint)]
    narrow: u32,
    #[flag(bit = 9, default)]
    default: u32,
}

#[derive(FlagPack)]
struct Wire {
    #[wire(as = u12)]
    width: u16,
    #[wire(as = i16, scale = 0)]
    zero_scale: f32,
    #[wire(as = i16, scale = -0.5)]
    negative_scale: f32,
    #[wire(as = i16, scale = "0.5")]
    quoted_scale: f32,
    #[wire(as = i16, scale = 0.5, round = up)]
    round: f32,
    #[wire(endian = network)]
    endian: u16,
    #[wire(len = u64)]
    len: String,
    #[wire(count = width)]
    unquoted_count: Vec<u8>,
    #[wire(count = "width + 1")]
    sum: Vec<u8>,
    #[wire(max = -1)]
    max: Vec<u8>,
    #[wire(with = "Padded")]
    with: String,
}

#[derive(FlagPack)]
#[flagpack(flags = i32)]
#[flagpack(flags_after = "id")]
#[flagpack(extend = 0)]
#[flagpack(always = [seven])]
#[flagpack(endian = Big)]
#[flagpack(magic = "MAP1")]
#[flagpack(crate = "flagpack")]
struct Container {
    id: u8,
    #[flag(bit = 1)]
    value: u8,
}

#[derive(FlagPack)]
#[flagpack(tag = u128, magic = b"")]
enum Tagged {
    Ping,
}

fn main() {}
