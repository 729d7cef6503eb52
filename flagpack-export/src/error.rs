//! Why something cannot be exported.

use std::fmt;

/// Why a codec cannot be generated. It prints as one line that names the type or the field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    place: String,
    reason: String,
}

impl Error {
    pub(crate) fn new(place: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { place: place.into(), reason: reason.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot export {}: {}", self.place, self.reason)
    }
}

impl std::error::Error for Error {}
