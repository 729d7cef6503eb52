//! A tile of a vbGORE map.

pub mod binrw;
pub mod plain;
mod varints;

use flagpack::FlagPack;

/// 134 bytes of fields, of which a real tile needs 17.
#[derive(Clone, Copy, Debug, PartialEq, FlagPack)]
#[flagpack(flags = u32)]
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

pub const UNLIT: [i32; 4] = [-1; 4];

impl Tile {
    pub const EMPTY: Self = Self {
        blocked: 0,
        graphics: [0; 6],
        lights: [UNLIT; 6],
        mailbox: false,
        shadows: [false; 6],
        sound: 0,
        blocks_attacks: false,
        sign: 0,
        warp: false,
    };
}

/// Declares `PeerTile`, which has the fields of [`Tile`] and the given derives, in a peer's program.
#[macro_export]
macro_rules! peer_tile {
    ($($derive:path),*) => {
        #[derive(Debug, PartialEq, $($derive),*)]
        struct PeerTile {
            blocked: u8,
            graphics: [i32; 6],
            lights: [[i32; 4]; 6],
            mailbox: bool,
            shadows: [bool; 6],
            sound: i16,
            blocks_attacks: bool,
            sign: i16,
            warp: bool,
        }

        $crate::from_tile!(PeerTile);
    };
}

/// Implements `From<&Tile>` for a struct that has the same fields.
#[macro_export]
macro_rules! from_tile {
    ($name:ident) => {
        impl From<&$crate::tile::Tile> for $name {
            fn from(tile: &$crate::tile::Tile) -> Self {
                Self {
                    blocked: tile.blocked,
                    graphics: tile.graphics,
                    lights: tile.lights,
                    mailbox: tile.mailbox,
                    shadows: tile.shadows,
                    sound: tile.sound,
                    blocks_attacks: tile.blocks_attacks,
                    sign: tile.sign,
                    warp: tile.warp,
                }
            }
        }
    };
}
