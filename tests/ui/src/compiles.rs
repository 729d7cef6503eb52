//! With a case that must pass, trybuild builds each case, and does not only check it.

fn main() {}
