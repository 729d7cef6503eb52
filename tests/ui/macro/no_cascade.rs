//! Using a type whose derive failed adds no error.

use flagpack::FlagPack;

#[derive(FlagPack, Default)]
#[flagpack(delta)]
struct Broken<T> {
    #[flag(bit = 200)]
    value: T,
}

#[derive(FlagPack)]
#[flagpack(delta)]
struct Outer {
    #[flag(bit = 0, delta)]
    nested: Broken<u8>,
    #[wire(len = u8)]
    framed: Broken<u8>,
}

fn _uses(value: &Broken<u8>) -> Result<Broken<u8>, flagpack::Error> {
    let bytes = flagpack::delta::to_vec(value, value)?;
    flagpack::from_slice(&bytes)
}

fn main() {}
