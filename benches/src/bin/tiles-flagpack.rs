//! Tiles in flagpack.

use flagpack_benches::contender::Derived;
use flagpack_benches::{data, race};

fn main() {
    race::stream::<_, Derived>(&data::tiles());
}
