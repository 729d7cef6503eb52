//! What each released feature gives when it is the only one. It only has to compile.

#![no_std]

// A later deprecation or lint must not force an edit of frozen code.
#[allow(deprecated, clippy::all)]
pub mod release_55856ee;
