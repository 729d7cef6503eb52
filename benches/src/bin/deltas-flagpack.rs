//! Entity deltas in flagpack.

use flagpack_benches::data::Data;
use flagpack_benches::delta;

fn main() {
    delta::race(&delta::pairs(&Data::load().updates));
}
