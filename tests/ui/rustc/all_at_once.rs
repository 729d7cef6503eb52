//! One build reports a mistake of each kind.

use flagpack::FlagPack;

struct Foreign;

#[derive(FlagPack)]
#[flagpack(flags = u8)]
struct Tile {
    #[flag(bit = 0)]
    first: bool,
    #[flag(bit = 0)]
    twice: bool,
    #[flag(bit = 8)]
    outside: bool,
    #[flag(bits = 1..=2)]
    range: [i16; 3],
    #[flag(bit = 3, present_if = "positive")]
    malformed: i16,
    #[flag(bit = 4, present_if = "> 0", default = 1)]
    default_is_present: i16,
    #[flag(bit = 5, bit = 6)]
    repeated: i16,
    #[wire(ignore)]
    unknown: Foreign,
    no_wire_form: Foreign,
}

fn main() {}
