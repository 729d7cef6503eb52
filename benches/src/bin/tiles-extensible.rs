//! Tiles in flagpack, in a format that can gain fields.

use flagpack_benches::{data, race, varint_tile};

varint_tile!(extensible);

fn main() {
    race::stream::<_, Varints>(&data::tiles());
}
