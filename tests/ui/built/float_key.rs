//! A float inside a derived key, which shows only in a real build.

use std::collections::BTreeMap;

use flagpack::FlagPack;

#[derive(FlagPack)]
struct FloatKey(BTreeMap<Height, u8>);

#[derive(FlagPack, PartialEq, PartialOrd)]
struct Height(f32);

impl Eq for Height {}

impl Ord for Height {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.total_cmp(&other.0)
    }
}

fn main() {
    let _ = flagpack::to_vec(&FloatKey(BTreeMap::new()));
}
