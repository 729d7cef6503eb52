//! Tiles by hand, as fast as safe Rust was found to go.
//!
//! It works in one window of the largest size, so that no access needs a bounds check, and passes
//! over a run of absent fields with one test. It decodes in place, where the derive returns a
//! value, and unlike the derive it does not notice a lost value.

use flagpack_benches::contender::{Contender, Plain};
use flagpack_benches::tile::{Tile, UNLIT};
use flagpack_benches::{data, race};

const LARGEST: usize = 129;

#[inline(always)]
fn put(tile: &Tile, out: &mut [u8; LARGEST]) -> usize {
    let mut flags = u32::from(tile.blocked > 0)
        | u32::from(tile.mailbox) << 13
        | u32::from(tile.blocks_attacks) << 21
        | u32::from(tile.warp) << 23;
    let mut end = 4;
    let mut put = |bytes: &[u8]| {
        out[end..end + bytes.len()].copy_from_slice(bytes);
        end += bytes.len();
    };
    if tile.blocked > 0 {
        put(&[tile.blocked]);
    }
    if tile.graphics != [0; 6] {
        for (i, graphic) in tile.graphics.iter().enumerate() {
            if *graphic > 0 {
                flags |= 1 << (1 + i);
                put(&graphic.to_le_bytes());
            }
        }
    }
    if tile.lights.as_flattened().iter().fold(-1, |all, light| all & light) != -1 {
        for (i, group) in tile.lights.iter().enumerate() {
            if *group != UNLIT {
                flags |= 1 << (7 + i);
                put(group.map(i32::to_le_bytes).as_flattened());
            }
        }
    }
    if tile.shadows != [false; 6] {
        for (i, shadow) in tile.shadows.iter().enumerate() {
            flags |= u32::from(*shadow) << (14 + i);
        }
    }
    if tile.sound > 0 {
        flags |= 1 << 20;
        put(&tile.sound.to_le_bytes());
    }
    if tile.sign > 0 {
        flags |= 1 << 22;
        put(&tile.sign.to_le_bytes());
    }
    out[..4].copy_from_slice(&flags.to_le_bytes());
    end
}

#[inline(always)]
fn next<const N: usize>(window: &[u8; LARGEST], end: &mut usize) -> [u8; N] {
    *end += N;
    window[*end - N..*end].try_into().unwrap()
}

#[inline(always)]
fn get(window: &[u8; LARGEST], tile: &mut Tile) -> Option<usize> {
    let end = &mut 0;
    let flags = u32::from_le_bytes(next(window, end));
    if flags & 1 != 0 {
        [tile.blocked] = next(window, end);
    }
    if flags & 0x3f << 1 != 0 {
        for (i, graphic) in tile.graphics.iter_mut().enumerate() {
            if flags & 1 << (1 + i) != 0 {
                *graphic = i32::from_le_bytes(next(window, end));
            }
        }
    }
    if flags & 0x3f << 7 != 0 {
        for (i, group) in tile.lights.iter_mut().enumerate() {
            if flags & 1 << (7 + i) != 0 {
                *group = std::array::from_fn(|_| i32::from_le_bytes(next(window, end)));
            }
        }
    }
    if flags >> 13 != 0 {
        if flags >> 24 != 0 {
            return None;
        }
        tile.mailbox = flags & 1 << 13 != 0;
        tile.shadows = std::array::from_fn(|i| flags & 1 << (14 + i) != 0);
        tile.blocks_attacks = flags & 1 << 21 != 0;
        tile.warp = flags & 1 << 23 != 0;
        if flags & 1 << 20 != 0 {
            tile.sound = i16::from_le_bytes(next(window, end));
        }
        if flags & 1 << 22 != 0 {
            tile.sign = i16::from_le_bytes(next(window, end));
        }
    }
    Some(*end)
}

/// The last few tiles of a buffer have no whole window, and go through the plain code.
#[cold]
#[inline(never)]
fn put_near_end(tile: &Tile, out: &mut [u8]) -> usize {
    Contender::<Tile>::encode(&mut Plain, tile, out)
}

#[cold]
#[inline(never)]
fn get_near_end(mut rest: &[u8], keep: impl FnOnce(&Tile)) -> &[u8] {
    Contender::<Tile>::decode(&mut Plain, &mut rest, 0, keep);
    rest
}

#[derive(Default)]
struct Tuned;

impl Contender<Tile> for Tuned {
    type Item = Tile;

    fn item(tile: &Tile) -> Tile {
        *tile
    }

    #[inline(always)]
    fn encode(&mut self, tile: &Tile, out: &mut [u8]) -> usize {
        match out.first_chunk_mut() {
            Some(window) => put(tile, window),
            None => put_near_end(tile, out),
        }
    }

    #[inline(always)]
    fn decode(&mut self, rest: &mut &[u8], _: usize, keep: impl FnOnce(&Tile)) {
        let Some(window) = rest.first_chunk() else {
            *rest = get_near_end(rest, keep);
            return;
        };
        let mut tile = Tile::EMPTY;
        *rest = &rest[get(window, &mut tile).unwrap()..];
        keep(&tile);
    }
}

fn main() {
    race::stream::<Tile, Tuned>(&data::tiles());
}
