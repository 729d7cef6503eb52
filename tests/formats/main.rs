//! Formats that other programs write, read and written through declarations alone.
//!
//! The tests on real files are ignored by default. Run them with
//! `FLAGPACK_CORPUS=<directory> cargo test --test formats -- --include-ignored`.

mod bluetooth;
mod mqtt;
mod quake;
mod vbgore;

use std::fmt::Debug;
use std::path::Path;

use flagpack::{Decode, Options};

fn corpus(name: &str) -> Vec<u8> {
    let root = std::env::var_os("FLAGPACK_CORPUS").expect("FLAGPACK_CORPUS names the corpus");
    let path = Path::new(&root).join(name);
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn hex(text: &str) -> Vec<u8> {
    let text = text.replace(' ', "");
    (0..text.len()).step_by(2).map(|i| u8::from_str_radix(&text[i..i + 2], 16).unwrap()).collect()
}

/// Checks that `value` is written as the bytes in `text`, and that they are read as `value`.
#[track_caller]
fn both_ways<T: for<'de> Decode<'de> + Debug + PartialEq>(text: &str, value: &T) {
    let bytes = hex(text);
    assert_eq!(flagpack::to_vec(value).unwrap(), bytes);
    assert_eq!(&flagpack::from_slice::<T>(&bytes).unwrap(), value);
    assert_eq!(&Options::new().strict(true).from_slice::<T>(&bytes).unwrap(), value);
}
