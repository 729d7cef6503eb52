//! Keys that need a trait which the type of their field lacks.

use flagpack::FlagPack;

#[derive(FlagPack, Default)]
struct Exit {
    map: i16,
}

#[derive(FlagPack)]
struct NoDefault(u8);

#[derive(FlagPack)]
struct Spread {
    #[flag(bits = 0..=3)]
    text: String,
}

#[derive(FlagPack)]
struct Narrow {
    #[flag(bit = 0, narrow = u8)]
    float: f32,
}

#[derive(FlagPack)]
struct Factor {
    size: f32,
    #[wire(count = "size")]
    list: Vec<u8>,
}

#[derive(FlagPack)]
struct Compared {
    #[flag(bit = 0, present_if = "> 0")]
    exit: Exit,
}

#[derive(FlagPack)]
struct Member {
    #[flag(bit = 0, present_if = ".mpa > 0")]
    exit: Exit,
}

#[derive(FlagPack)]
struct Absent {
    #[flag(bit = 0)]
    value: NoDefault,
}

#[derive(FlagPack)]
#[flagpack(delta)]
struct Nested {
    #[flag(bit = 0, delta)]
    exit: Exit,
}

fn _apply(base: &Exit) -> Result<Exit, flagpack::Error> {
    flagpack::delta::from_slice(base, &[])
}

fn main() {}
