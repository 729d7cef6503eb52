//! Whole maps in binrw.

use std::io::Cursor;

use binrw::{BinRead, BinWrite, binrw};
use flagpack_benches::data::Data;
use flagpack_benches::map::{self, Map};
use flagpack_benches::tile::binrw::BinrwTile;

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

fn main() {
    let maps = Data::load().maps;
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
    map::race(
        &maps.iter().map(convert).collect::<Vec<_>>(),
        map::tile_count(&maps),
        encode,
        decode,
    );
}
