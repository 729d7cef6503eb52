//! One tile a packet, in binrw.

use flagpack_benches::peers::Binrw;
use flagpack_benches::tile::binrw::BinrwTile;
use flagpack_benches::{data, race};

fn main() {
    race::datagrams::<_, Binrw<BinrwTile>>(&data::tiles());
}
