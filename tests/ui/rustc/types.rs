//! Misuses of `via`, `none`, maps and newtypes that only the compiler can see.

use std::collections::{BTreeMap, HashMap};

use flagpack::FlagPack;

#[derive(Clone)]
struct Foreign;

#[derive(FlagPack)]
struct NoConversion(#[wire(via = u8)] Vec<Foreign>);

#[derive(FlagPack)]
struct InAMap(HashMap<u8, Foreign>);

#[derive(FlagPack, Default)]
struct Id(u32);

#[derive(FlagPack)]
struct NotTransparent(#[wire(as = varint)] Id);

#[derive(FlagPack)]
struct Sentinels {
    #[wire(none = -1)]
    not_optional: i8,
    #[wire(none = -1)]
    too_low: Option<u8>,
    #[flag(bit)]
    #[wire(none = 0)]
    has_a_bit: Option<u8>,
}

#[derive(FlagPack)]
struct Maps {
    #[wire(len = nul)]
    terminated: BTreeMap<u8, u8>,
}

#[derive(FlagPack)]
enum Mode {
    Walk,
    Fly,
}

#[derive(FlagPack)]
struct NoDefault(#[flag(bit = 24)] Mode);

#[derive(FlagPack)]
struct FloatKey(BTreeMap<Height, u8>);

#[derive(FlagPack, PartialEq, PartialOrd)]
#[flagpack(transparent)]
struct Height(f32);

impl Eq for Height {}

impl Ord for Height {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.total_cmp(&other.0)
    }
}

fn main() {}
