//! Whole maps, to and from a `Vec` of tiles.

use flagpack::FlagPack;
use harness::{Score, keep, time};

use crate::tile::Tile;

/// A map file up to its effects, which are a few bytes at most.
#[derive(Clone, Debug, PartialEq, FlagPack)]
pub struct Map {
    pub version: i16,
    pub width: u8,
    pub height: u8,
    #[wire(count = "width * height")]
    pub tiles: Vec<Tile>,
}

pub fn tile_count(maps: &[Map]) -> usize {
    maps.iter().map(|map| map.tiles.len()).sum()
}

/// Checks and times a contender, and prints its score for each of `tiles`. Each map is written
/// into a reused buffer, and read into a new `Vec`.
///
/// The calls are dynamic so that the check and the timed passes share one copy of the codec.
#[inline(never)]
pub fn race<M: PartialEq>(
    maps: &[M],
    tiles: usize,
    encode: fn(&M, &mut [u8]) -> usize,
    decode: fn(&[u8]) -> M,
) {
    let (encode, decode) = std::hint::black_box((encode, decode));
    let mut out = vec![0; 2 << 20];
    let files = maps.iter().map(|map| {
        let len = encode(map, &mut out);
        assert!(decode(&out[..len]) == *map, "the map did not come back");
        out[..len].to_vec()
    });
    let files: Vec<_> = files.collect();
    let encode = time(tiles, &mut || maps.iter().for_each(|map| keep(&encode(map, &mut out))));
    let decode = time(tiles, &mut || files.iter().for_each(|file| keep(&decode(file))));
    Score::new(&files.concat(), tiles, Some(encode), Some(decode)).print();
}
