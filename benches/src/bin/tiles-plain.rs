//! Tiles by hand.

use flagpack_benches::contender::Plain;
use flagpack_benches::{data, race};

fn main() {
    race::stream::<_, Plain>(&data::tiles());
}
