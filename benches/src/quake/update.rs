//! A Quake entity update, in its raw wire integers.

use flagpack::FlagPack;

#[derive(Clone, Copy, Debug, Default, PartialEq, FlagPack)]
#[flagpack(flags = u16, extend = [0], always = [7])]
pub struct Update {
    #[flag(bit = 14, narrow = u8)]
    pub entity: u16,
    #[flag(bit = 10)]
    pub model: Option<u8>,
    #[flag(bit = 6)]
    pub frame: Option<u8>,
    #[flag(bit = 11)]
    pub colormap: Option<u8>,
    #[flag(bit = 12)]
    pub skin: Option<u8>,
    #[flag(bit = 13)]
    pub effects: Option<u8>,
    #[flag(bit = 1)]
    pub x: Option<i16>,
    #[flag(bit = 8)]
    pub pitch: Option<i8>,
    #[flag(bit = 2)]
    pub y: Option<i16>,
    #[flag(bit = 4)]
    pub yaw: Option<i8>,
    #[flag(bit = 3)]
    pub z: Option<i16>,
    #[flag(bit = 9)]
    pub roll: Option<i8>,
    #[flag(bit = 5)]
    pub no_lerp: bool,
}
