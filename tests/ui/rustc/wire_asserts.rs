//! `#[wire]` keys that do not suit the type of their field.

use flagpack::FlagPack;

#[derive(FlagPack)]
struct Inner(u16);

#[derive(FlagPack)]
struct Numbers {
    #[wire(as = i16, scale = 0.5)]
    scaled_integer: i32,
    #[wire(as = i16, scale = 1.0 - 1.0)]
    zero_scale: f32,
    #[wire(as = u32, scale = 1e30)]
    infinite_single: f32,
    #[wire(as = varint, scale = 1e300)]
    infinite_double: Vec<f64>,
    #[wire(as = i16)]
    unscaled_float: f32,
    #[wire(as = u8)]
    text: String,
    #[wire(as = i16, scale = 0.1, round = trunc)]
    inexact: f32,
    #[wire(endian = big)]
    derived: Inner,
    pointer_sized: Vec<usize>,
}

#[derive(FlagPack)]
struct Lengths {
    size: u8,
    #[wire(len = u8)]
    prefix: [u8; 4],
    #[wire(len = nul)]
    nul: Vec<Inner>,
    #[wire(len = rest)]
    rest: Inner,
    #[wire(count = "size")]
    count: u8,
    #[wire(max = 8)]
    max: Inner,
    #[wire(len = rest)]
    not_last: Vec<u8>,
    #[wire(len = rest)]
    each_element: [String; 2],
}

#[derive(FlagPack)]
struct Open(#[wire(len = rest)] Vec<u8>);

#[derive(FlagPack)]
struct AfterOpen(Option<Open>, u8);

#[derive(FlagPack)]
struct AfterOpenMember((Open, u8));

fn main() {}
