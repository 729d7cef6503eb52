//! Tiles in deku. The word is stored, not computed, which spares it that work.

use deku::prelude::*;
use flagpack_benches::peers::Deku;
use flagpack_benches::tile::{Tile, UNLIT, plain};
use flagpack_benches::{data, race};

#[derive(Debug, PartialEq, DekuRead, DekuWrite)]
#[deku(endian = "little")]
struct DekuTile {
    flags: u32,
    #[deku(skip, cond = "*flags & 1 == 0")]
    blocked: u8,
    #[deku(skip, cond = "*flags & 1 << 1 == 0")]
    graphic0: i32,
    #[deku(skip, cond = "*flags & 1 << 2 == 0")]
    graphic1: i32,
    #[deku(skip, cond = "*flags & 1 << 3 == 0")]
    graphic2: i32,
    #[deku(skip, cond = "*flags & 1 << 4 == 0")]
    graphic3: i32,
    #[deku(skip, cond = "*flags & 1 << 5 == 0")]
    graphic4: i32,
    #[deku(skip, cond = "*flags & 1 << 6 == 0")]
    graphic5: i32,
    #[deku(skip, cond = "*flags & 1 << 7 == 0", default = "UNLIT")]
    light0: [i32; 4],
    #[deku(skip, cond = "*flags & 1 << 8 == 0", default = "UNLIT")]
    light1: [i32; 4],
    #[deku(skip, cond = "*flags & 1 << 9 == 0", default = "UNLIT")]
    light2: [i32; 4],
    #[deku(skip, cond = "*flags & 1 << 10 == 0", default = "UNLIT")]
    light3: [i32; 4],
    #[deku(skip, cond = "*flags & 1 << 11 == 0", default = "UNLIT")]
    light4: [i32; 4],
    #[deku(skip, cond = "*flags & 1 << 12 == 0", default = "UNLIT")]
    light5: [i32; 4],
    #[deku(skip, cond = "*flags & 1 << 20 == 0")]
    sound: i16,
    #[deku(skip, cond = "*flags & 1 << 22 == 0")]
    sign: i16,
}

impl From<&Tile> for DekuTile {
    fn from(tile: &Tile) -> Self {
        let [graphic0, graphic1, graphic2, graphic3, graphic4, graphic5] = tile.graphics;
        let [light0, light1, light2, light3, light4, light5] = tile.lights;
        let Tile { blocked, sound, sign, .. } = *tile;
        Self {
            flags: plain::flags(tile),
            blocked,
            graphic0,
            graphic1,
            graphic2,
            graphic3,
            graphic4,
            graphic5,
            light0,
            light1,
            light2,
            light3,
            light4,
            light5,
            sound,
            sign,
        }
    }
}

fn main() {
    race::stream::<Tile, Deku<DekuTile>>(&data::tiles());
}
