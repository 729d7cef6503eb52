//! Why something cannot be exported or compared.

use std::fmt;

/// Why a file cannot be generated, or a schema file cannot be read. It prints as one line that
/// names the type or the field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
}

impl Error {
    pub(crate) fn new(place: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { message: format!("cannot export {}: {}", place.into(), reason.into()) }
    }

    /// `reason` may quote the file, and so hold a line break.
    pub(crate) fn in_schema_file(reason: impl fmt::Display) -> Self {
        let reason = reason.to_string().replace(char::is_control, " ");
        Self { message: format!("cannot read the schema file: {reason}") }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
