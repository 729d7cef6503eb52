//! Entries that are not `key` or `key = value`, and keys that are unknown or repeated.

use flagpack::FlagPack;

#[derive(FlagPack)]
#[flagpack(flag = u8)]
struct Unknown {
    #[flag(bti = 0)]
    misspelt: u8,
    #[wire(length = u8)]
    invented: String,
    #[flag(bit = 1, len = u8)]
    of_wire: String,
    #[wire(bit = 2)]
    of_flag: u8,
    #[wire(magic = b"A")]
    of_flagpack: u8,
}

#[derive(FlagPack)]
#[flagpack(endian = big, endian = little)]
struct Repeated {
    #[flag(bit = 0, bit = 1)]
    in_one_attribute: u8,
    #[wire(len = u8)]
    #[wire(len = u16)]
    in_two: String,
}

#[derive(FlagPack)]
struct Malformed {
    #[flag]
    bare: u8,
    #[wire()]
    empty: u8,
    #[flag = "0"]
    assigned: u8,
    #[flag(3)]
    no_key: u8,
    #[flag(bit(4))]
    call: u8,
    #[flag(bit)]
    no_value: u8,
    #[flag(bit = )]
    empty_value: u8,
    #[flag(bit = 5 inverted)]
    no_comma: u8,
    #[flag(bit = 6, default = 1 inverted)]
    no_comma_after_a_constant: u8,
}

#[derive(FlagPack)]
#[flagpack(delta = true)]
struct Switches {
    #[flag(bit = 0, lossy = true, shared = true, inverted = true)]
    #[flag(transient = true, delta = true)]
    #[wire(wrap = true, skip = true)]
    value: u8,
}

fn main() {}
