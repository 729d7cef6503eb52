//! A type with no wire form.

use flagpack::FlagPack;

#[derive(Default)]
struct Foreign;

#[derive(FlagPack)]
struct Field {
    id: u8,
    foreign: Foreign,
}

#[derive(FlagPack)]
struct Flagged {
    #[flag(bit = 0)]
    foreign: Option<Foreign>,
}

enum Padded {}

#[derive(FlagPack)]
struct NoCodec {
    #[wire(with = Padded)]
    name: String,
}

fn _decode() -> Result<Foreign, flagpack::Error> {
    flagpack::from_slice(&[])
}

fn main() {}
