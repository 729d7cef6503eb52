//! The floor under any decoder of maps: allocating each `Vec` and filling it with one tile.

use std::hint::black_box;

use flagpack_benches::data::Data;
use flagpack_benches::map;
use flagpack_benches::tile::Tile;
use harness::{Score, keep, time};

fn main() {
    let maps = Data::load().maps;
    let tiles = map::tile_count(&maps);
    let fill = time(tiles, &mut || {
        maps.iter().for_each(|map| keep(&vec![black_box(Tile::EMPTY); map.tiles.len()]));
    });
    Score::new(&[], tiles, None, Some(fill)).print();
}
