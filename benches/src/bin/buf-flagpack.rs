//! Tiles into a `BytesMut`, with `to_buf`.

use flagpack_benches::{data, race};

fn main() {
    race::buffered(&data::tiles(), |tile, buf| flagpack::to_buf(tile, buf).unwrap());
}
