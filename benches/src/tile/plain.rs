//! Tiles by hand, as most people would write them with `bytes`.

use bytes::{Buf, BufMut};

use super::{Tile, UNLIT};
use crate::contender::{Contender, Plain};
use crate::unwrapped;

#[inline(always)]
pub fn flags(tile: &Tile) -> u32 {
    let mut flags = 0;
    if tile.blocked > 0 {
        flags |= 1;
    }
    for i in 0..6 {
        if tile.graphics[i] > 0 {
            flags |= 1 << (1 + i);
        }
        if tile.lights[i] != UNLIT {
            flags |= 1 << (7 + i);
        }
        if tile.shadows[i] {
            flags |= 1 << (14 + i);
        }
    }
    if tile.mailbox {
        flags |= 1 << 13;
    }
    if tile.sound > 0 {
        flags |= 1 << 20;
    }
    if tile.blocks_attacks {
        flags |= 1 << 21;
    }
    if tile.sign > 0 {
        flags |= 1 << 22;
    }
    if tile.warp {
        flags |= 1 << 23;
    }
    flags
}

#[inline(always)]
pub fn put(tile: &Tile, buf: &mut impl BufMut) {
    let flags = flags(tile);
    buf.put_u32_le(flags);
    if flags & 1 != 0 {
        buf.put_u8(tile.blocked);
    }
    for (i, &graphic) in tile.graphics.iter().enumerate() {
        if flags & 1 << (1 + i) != 0 {
            buf.put_i32_le(graphic);
        }
    }
    for (i, group) in tile.lights.iter().enumerate() {
        if flags & 1 << (7 + i) != 0 {
            for &light in group {
                buf.put_i32_le(light);
            }
        }
    }
    if flags & 1 << 20 != 0 {
        buf.put_i16_le(tile.sound);
    }
    if flags & 1 << 22 != 0 {
        buf.put_i16_le(tile.sign);
    }
}

#[inline(always)]
fn get(buf: &mut impl Buf) -> Option<Tile> {
    let flags = buf.try_get_u32_le().ok().filter(|flags| flags >> 24 == 0)?;
    let mut tile = Tile::EMPTY;
    if flags & 1 != 0 {
        tile.blocked = buf.try_get_u8().ok()?;
    }
    for (i, graphic) in tile.graphics.iter_mut().enumerate() {
        if flags & 1 << (1 + i) != 0 {
            *graphic = buf.try_get_i32_le().ok()?;
        }
    }
    for (i, group) in tile.lights.iter_mut().enumerate() {
        if flags & 1 << (7 + i) != 0 {
            for light in group {
                *light = buf.try_get_i32_le().ok()?;
            }
        }
    }
    tile.mailbox = flags & 1 << 13 != 0;
    for (i, shadow) in tile.shadows.iter_mut().enumerate() {
        *shadow = flags & 1 << (14 + i) != 0;
    }
    if flags & 1 << 20 != 0 {
        tile.sound = buf.try_get_i16_le().ok()?;
    }
    tile.blocks_attacks = flags & 1 << 21 != 0;
    if flags & 1 << 22 != 0 {
        tile.sign = buf.try_get_i16_le().ok()?;
    }
    tile.warp = flags & 1 << 23 != 0;
    Some(tile)
}

impl Contender<Tile> for Plain {
    type Item = Tile;

    fn item(tile: &Tile) -> Tile {
        *tile
    }

    #[inline(always)]
    fn encode(&mut self, tile: &Tile, mut out: &mut [u8]) -> usize {
        let room = out.len();
        put(tile, &mut out);
        room - out.len()
    }

    #[inline(always)]
    fn decode(&mut self, rest: &mut &[u8], _: usize, keep: impl FnOnce(&Tile)) {
        keep(unwrapped!(get(rest)));
    }
}
