//! Tiles in deku. The word is stored, not computed, which spares it that work.

use deku::prelude::*;

use super::{Tile, UNLIT, plain};
use crate::race::Contender;

#[derive(Debug, PartialEq, DekuRead, DekuWrite)]
#[deku(endian = "little")]
pub struct DekuTile {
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

/// A value as a deku user would hold it.
pub trait InDeku {
    type Item: for<'a> From<&'a Self>
        + for<'a> DekuContainerRead<'a>
        + DekuContainerWrite
        + PartialEq
        + std::fmt::Debug;
}

impl InDeku for Tile {
    type Item = DekuTile;
}

#[derive(Default)]
pub struct Deku;

impl<V: InDeku> Contender<V> for Deku {
    const NAME: &str = "deku";
    const MATCHES_FORMAT: bool = true;
    type Item = V::Item;

    fn item(value: &V) -> V::Item {
        value.into()
    }

    #[inline(always)]
    fn encode(&mut self, item: &V::Item, out: &mut [u8]) -> usize {
        item.to_slice(out).unwrap()
    }

    #[inline(always)]
    fn decode(&mut self, rest: &mut &[u8], _: usize, keep: impl FnOnce(&V::Item)) {
        let ((after, _), item) = V::Item::from_bytes((*rest, 0)).unwrap();
        *rest = after;
        keep(&item);
    }
}
