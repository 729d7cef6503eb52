use std::collections::BTreeMap;

use flagpack::FlagPack;

#[derive(FlagPack)]
#[flagpack(size = u8)]
enum Sized { Ping }

#[derive(FlagPack)]
struct Fields {
    #[flag(bit)] health: u8,
    #[flag(bit)] #[wire(align = 4)] alive: bool,
    #[flag(bits = 2..4)] kind: Sized,
    wide: u128,
    #[flag(when = "health")] unsent_subject: u8,
    #[flag(when = "wide")] wide_subject: u8,
    #[flag(when = "alive", default = Some(1))] option: Option<u8>,
    #[wire(count = "kind")] counted: Vec<u8>,
    #[wire(context = alive)] number: u8,
    #[wire(len = 4)] padded: Vec<u16>,
    #[wire(until = b"\0")] ended: BTreeMap<u8, u8>,
    #[wire(mask = u8)] signed_keys: BTreeMap<i8, u8>,
    #[flag(bit = 4)] #[wire(len = rest)] trailing: Option<u8>,
}

#[derive(FlagPack)]
struct AfterTrailing(#[wire(len = rest)] Option<u8>, u8);

#[derive(FlagPack)]
struct FloatSubject(f32, #[flag(when = "0")] u8);

#[derive(FlagPack)]
#[flagpack(extensible)]
struct Greedy(#[wire(len = rest)] String);

#[derive(FlagPack)]
enum Endless { Move(u8), #[flagpack(other)] Unknown(u8) }

#[derive(FlagPack)]
enum NotATag { Ping, #[flagpack(other)] Unknown(bool) }

fn main() {}
