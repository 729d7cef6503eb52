//! The tiles of `tiles-extensible` without that key, to show what it costs.

use flagpack_benches::{data, race, varint_tile};

varint_tile!(flags = varint);

fn main() {
    race::stream::<_, Varints>(&data::tiles());
}
