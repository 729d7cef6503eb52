//! A default that its type cannot hold, which shows only in a real build.

#[derive(flagpack::FlagPack)]
struct Zero(#[flag(bit, default = 0)] std::num::NonZeroU8);

fn main() {
    let _ = flagpack::from_slice::<Zero>(&[0]);
}
