//! Misuses of `transparent`, `via`, `none` and `bit` with no number.

use flagpack::FlagPack;

#[derive(FlagPack)]
#[flagpack(transparent)]
struct TwoFields(u8, u8);

#[derive(FlagPack)]
#[flagpack(transparent)]
enum NotAStruct {
    Only(u8),
}

#[derive(FlagPack)]
#[flagpack(transparent, magic = b"A")]
struct OwnBytes(#[flag(bit = 0)] u8);

#[derive(FlagPack)]
#[flagpack(via = u8, flags = u8, transparent)]
struct Converted(#[wire(as = u16)] u8);

#[derive(FlagPack)]
struct Keys {
    #[wire(via = u8, with = Codec)]
    both: u16,
    #[wire(none = "no")]
    text: Option<u8>,
    #[wire(via = 3)]
    not_a_type: u8,
}

#[derive(FlagPack)]
struct AfterCfg {
    #[cfg(all())]
    #[flag(bit)]
    debug: bool,
    #[flag(bit)]
    moved: bool,
}

#[derive(FlagPack)]
struct PastTheEnd(#[flag(bit = 127)] bool, #[flag(bit)] bool);

fn main() {}
