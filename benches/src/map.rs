//! Whole maps, to and from a `Vec` of tiles.

use std::io::Cursor;

use binrw::{BinRead, BinWrite, binrw};
use flagpack::FlagPack;

use crate::race::{Race, keep};
use crate::tile::Tile;
use crate::tile::binrw::BinrwTile;

/// A map file up to its effects, which are a few bytes at most.
#[derive(Clone, Debug, PartialEq, FlagPack)]
pub struct Map {
    pub version: i16,
    pub width: u8,
    pub height: u8,
    #[wire(count = "width * height")]
    pub tiles: Vec<Tile>,
}

#[binrw]
#[brw(little)]
#[derive(Debug, PartialEq)]
struct BinrwMap {
    version: i16,
    width: u8,
    height: u8,
    #[br(count = usize::from(width) * usize::from(height))]
    tiles: Vec<BinrwTile>,
}

fn tiles(maps: &[Map]) -> usize {
    maps.iter().map(|map| map.tiles.len()).sum()
}

/// Each map is written into a reused buffer, and read into a new `Vec`.
fn run<M: PartialEq + std::fmt::Debug>(
    race: &mut Race,
    (name, tiles): (&'static str, usize),
    maps: &[M],
    encode: impl Fn(&M, &mut [u8]) -> usize,
    decode: impl Fn(&[u8]) -> M,
) {
    let mut out = vec![0; 2 << 20];
    let files = maps.iter().map(|map| {
        let len = encode(map, &mut out);
        assert!(decode(&out[..len]) == *map, "{name} does not give the map back");
        out[..len].to_vec()
    });
    let files: Vec<_> = files.collect();
    race.enter(name, &files.concat(), true, tiles);
    race.time_encode(tiles, || maps.iter().for_each(|map| keep(&encode(map, &mut out))));
    race.time_decode(tiles, || files.iter().for_each(|file| keep(&decode(file))));
}

pub fn flagpack(race: &mut Race, maps: &[Map]) {
    let encode = |map: &Map, out: &mut [u8]| flagpack::to_slice(map, out).unwrap();
    run(race, ("flagpack", tiles(maps)), maps, encode, |file| flagpack::from_slice(file).unwrap());
}

pub fn binrw(race: &mut Race, maps: &[Map]) {
    let convert = |&Map { version, width, height, ref tiles }: &Map| BinrwMap {
        version,
        width,
        height,
        tiles: tiles.iter().map(BinrwTile::from).collect(),
    };
    let encode = |map: &BinrwMap, out: &mut [u8]| {
        let mut cursor = Cursor::new(out);
        map.write(&mut cursor).unwrap();
        cursor.position() as usize
    };
    let decode = |file: &[u8]| BinrwMap::read(&mut Cursor::new(file)).unwrap();
    run(
        race,
        ("binrw", tiles(maps)),
        &maps.iter().map(convert).collect::<Vec<_>>(),
        encode,
        decode,
    );
}

/// The floor under any decoder: allocating each `Vec` and filling it with one tile.
pub fn fill(race: &mut Race, maps: &[Map]) {
    race.enter("filling the Vec", &[], false, tiles(maps));
    race.time_decode(tiles(maps), || {
        maps.iter().for_each(|map| keep(&vec![std::hint::black_box(Tile::EMPTY); map.tiles.len()]));
    });
}
