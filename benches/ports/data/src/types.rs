//! The declarations that the Rust benchmarks time. Here the tile has deltas too.

use flagpack::FlagPack;

/// A tile of a vbGORE map.
#[derive(FlagPack)]
#[flagpack(delta, flags = u32)]
pub struct Tile {
    #[flag(bit = 0, present_if = "> 0")]
    pub blocked: u8,
    #[flag(bits = 1..=6, present_if = "> 0")]
    pub graphics: [i32; 6],
    #[flag(bits = 7..=12, present_if = "!= -1")]
    pub lights: [[i32; 4]; 6],
    #[flag(bit = 13)]
    pub mailbox: bool,
    #[flag(bits = 14..=19)]
    pub shadows: [bool; 6],
    #[flag(bit = 20, present_if = "> 0")]
    pub sound: i16,
    #[flag(bit = 21)]
    pub blocks_attacks: bool,
    #[flag(bit = 22, present_if = "> 0")]
    pub sign: i16,
    #[flag(bit = 23)]
    pub warp: bool,
}

#[derive(FlagPack)]
pub struct Map {
    version: i16,
    width: u8,
    height: u8,
    #[wire(count = "width * height")]
    pub tiles: Vec<Tile>,
}

/// A Quake entity update, in its raw wire integers.
#[derive(FlagPack)]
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

/// What a Quake update says of its entity, with absent values read as 0.
#[derive(Clone, Copy, Default, FlagPack)]
#[flagpack(delta, flags = u16, extend = [0])]
pub struct State {
    #[flag(bit = 9)]
    pub model: u8,
    #[flag(bit = 6)]
    pub frame: u8,
    #[flag(bit = 10)]
    pub colormap: u8,
    #[flag(bit = 11)]
    pub skin: u8,
    #[flag(bit = 12)]
    pub effects: u8,
    #[flag(bit = 1)]
    pub x: i16,
    #[flag(bit = 7)]
    pub pitch: i8,
    #[flag(bit = 2)]
    pub y: i16,
    #[flag(bit = 4)]
    pub yaw: i8,
    #[flag(bit = 3)]
    pub z: i16,
    #[flag(bit = 8)]
    pub roll: i8,
    #[flag(bit = 5)]
    pub no_lerp: bool,
}

impl From<&Update> for State {
    fn from(update: &Update) -> Self {
        Self {
            model: update.model.unwrap_or(0),
            frame: update.frame.unwrap_or(0),
            colormap: update.colormap.unwrap_or(0),
            skin: update.skin.unwrap_or(0),
            effects: update.effects.unwrap_or(0),
            x: update.x.unwrap_or(0),
            pitch: update.pitch.unwrap_or(0),
            y: update.y.unwrap_or(0),
            yaw: update.yaw.unwrap_or(0),
            z: update.z.unwrap_or(0),
            roll: update.roll.unwrap_or(0),
            no_lerp: update.no_lerp,
        }
    }
}
