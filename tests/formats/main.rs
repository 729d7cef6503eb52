//! Formats that other programs write, read and written through declarations alone.
//!
//! The tests on real files are ignored by default. Run them with
//! `FLAGPACK_CORPUS=<directory> cargo test --test formats -- --include-ignored`.

mod bedrock;
mod bluetooth;
mod minecraft;
mod mp4;
mod mqtt;
mod quake;
mod quakeworld;
mod radiotap;
mod telegram;
mod vbgore;
mod vectors;
mod wow;

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use flagpack::{Decode, Options};
use flagpack_test_kit::formats::{Format, hex};

fn corpus_path(name: &str) -> PathBuf {
    let root = std::env::var_os("FLAGPACK_CORPUS").expect("FLAGPACK_CORPUS names the corpus");
    Path::new(&root).join(name)
}

fn corpus(name: &str) -> Vec<u8> {
    let path = corpus_path(name);
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Checks that `value` is written as the bytes in `text`, and that they are read as `value`.
#[track_caller]
fn both_ways<T: for<'de> Decode<'de> + Debug + PartialEq>(text: &str, value: &T) {
    let bytes = hex(text);
    assert_eq!(flagpack::to_vec(value).unwrap(), bytes);
    assert_eq!(&flagpack::from_slice::<T>(&bytes).unwrap(), value);
    assert_eq!(&Options::new().strict(true).from_slice::<T>(&bytes).unwrap(), value);
}

/// Checks each vector of `T` both ways, against the value that has its name. None may be left out.
#[track_caller]
fn all_vectors<T: Format>(values: &[(&str, T)]) {
    let names: Vec<_> = values.iter().map(|(name, _)| name).collect();
    assert_eq!(names, T::VECTORS.iter().map(|(name, _)| name).collect::<Vec<_>>());
    for ((name, text), (_, value)) in T::VECTORS.iter().zip(values) {
        println!("{name}, from {}", T::PROGRAM);
        both_ways(text, value);
    }
}
