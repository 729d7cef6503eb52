//! One tile a packet, in flagpack.

use flagpack_benches::contender::Derived;
use flagpack_benches::{data, race};

fn main() {
    race::datagrams::<_, Derived>(&data::tiles());
}
