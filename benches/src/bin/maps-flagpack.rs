//! Whole maps in flagpack.

use flagpack_benches::data::Data;
use flagpack_benches::map;

fn main() {
    let maps = Data::load().maps;
    map::race(
        &maps,
        map::tile_count(&maps),
        |map, out| flagpack::to_slice(map, out).unwrap(),
        |file| flagpack::from_slice(file).unwrap(),
    );
}
