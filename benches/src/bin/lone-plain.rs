//! One tile a packet, by hand.

use flagpack_benches::contender::Plain;
use flagpack_benches::{data, race};

fn main() {
    race::datagrams::<_, Plain>(&data::tiles());
}
