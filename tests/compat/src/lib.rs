//! Checks the two promises that flagpack makes about each release: a program written against it
//! keeps working, and a declaration keeps its bytes, its `layout` text and its fingerprint.
//!
//! Each release has a module here and a file in `records/`. Neither is ever edited, and
//! `frozen.sha256` holds them to that. `docs/testing.md` says how to add a release.

#![cfg(test)]

mod checks;
mod record;
mod sample;

// A later deprecation or lint must not force an edit of frozen code.
#[allow(deprecated, clippy::all)]
mod release_55856ee;
