//! Entity updates by hand.

use flagpack_benches::contender::Plain;
use flagpack_benches::data::Data;
use flagpack_benches::race;

fn main() {
    race::stream::<_, Plain>(&Data::load().updates);
}
