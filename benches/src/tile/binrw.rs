//! Tiles in binrw. The word is stored, not computed, which spares it that work.

use binrw::binrw;

use super::{Tile, UNLIT, plain};

#[binrw]
#[brw(little)]
#[derive(Debug, PartialEq)]
pub struct BinrwTile {
    flags: u32,
    #[brw(if(flags & 1 != 0))]
    blocked: u8,
    #[brw(if(flags & 1 << 1 != 0))]
    graphic0: i32,
    #[brw(if(flags & 1 << 2 != 0))]
    graphic1: i32,
    #[brw(if(flags & 1 << 3 != 0))]
    graphic2: i32,
    #[brw(if(flags & 1 << 4 != 0))]
    graphic3: i32,
    #[brw(if(flags & 1 << 5 != 0))]
    graphic4: i32,
    #[brw(if(flags & 1 << 6 != 0))]
    graphic5: i32,
    #[br(if(flags & 1 << 7 != 0, UNLIT))]
    #[bw(if(flags & 1 << 7 != 0))]
    light0: [i32; 4],
    #[br(if(flags & 1 << 8 != 0, UNLIT))]
    #[bw(if(flags & 1 << 8 != 0))]
    light1: [i32; 4],
    #[br(if(flags & 1 << 9 != 0, UNLIT))]
    #[bw(if(flags & 1 << 9 != 0))]
    light2: [i32; 4],
    #[br(if(flags & 1 << 10 != 0, UNLIT))]
    #[bw(if(flags & 1 << 10 != 0))]
    light3: [i32; 4],
    #[br(if(flags & 1 << 11 != 0, UNLIT))]
    #[bw(if(flags & 1 << 11 != 0))]
    light4: [i32; 4],
    #[br(if(flags & 1 << 12 != 0, UNLIT))]
    #[bw(if(flags & 1 << 12 != 0))]
    light5: [i32; 4],
    #[brw(if(flags & 1 << 20 != 0))]
    sound: i16,
    #[brw(if(flags & 1 << 22 != 0))]
    sign: i16,
}

impl From<&Tile> for BinrwTile {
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
