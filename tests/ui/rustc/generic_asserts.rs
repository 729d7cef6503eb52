//! A generic type is checked when it is used.

use flagpack::FlagPack;

#[derive(FlagPack)]
struct Layers<const N: usize> {
    #[flag(bits = 0..=5)]
    graphics: [i16; N],
}

const _: Option<usize> = flagpack::max_len::<Layers<6>>();
const _: Option<usize> = flagpack::max_len::<Layers<5>>();

fn main() {}
