//! Entity updates in flagpack.

use flagpack_benches::contender::Derived;
use flagpack_benches::data::Data;
use flagpack_benches::race;

fn main() {
    race::stream::<_, Derived>(&Data::load().updates);
}
