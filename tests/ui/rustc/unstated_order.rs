//! A derived type that is little-endian by default, inside a big-endian one.

#![deny(deprecated)]

use flagpack::FlagPack;

#[derive(FlagPack)]
struct Address {
    port: u16,
}

#[derive(FlagPack)]
#[flagpack(endian = little)]
struct Stated(u16);

#[derive(FlagPack)]
struct OnlyBytes(u8, Vec<u8>, #[wire(as = varint)] u32);

#[derive(FlagPack)]
#[flagpack(endian = big)]
struct Packet<'a> {
    address: Address,
    others: Vec<Option<Address>>,
    stated: Stated,
    bytes: OnlyBytes,
    name: &'a str,
}

fn main() {}
