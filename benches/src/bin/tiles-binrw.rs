//! Tiles in binrw.

use flagpack_benches::peers::Binrw;
use flagpack_benches::tile::binrw::BinrwTile;
use flagpack_benches::{data, race};

fn main() {
    race::stream::<_, Binrw<BinrwTile>>(&data::tiles());
}
