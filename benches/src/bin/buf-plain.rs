//! Tiles into a `BytesMut`, by hand.

use flagpack_benches::tile::plain;
use flagpack_benches::{data, race};

fn main() {
    race::buffered(&data::tiles(), plain::put);
}
