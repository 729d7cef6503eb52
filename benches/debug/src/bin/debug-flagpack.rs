//! The small entity in flagpack.

fn main() {
    flagpack_debug_benches::race(flagpack::to_slice, |packet| flagpack::from_slice(packet));
}
