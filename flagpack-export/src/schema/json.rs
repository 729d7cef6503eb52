//! The schema as text.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use serde_json::ser::{Formatter, Serializer};

use super::Schema;
use crate::Error;

pub const FORMAT: &str = "flagpack schema";
pub const VERSION: u64 = 1;

/// The part of the file that no version will change.
#[derive(Deserialize)]
#[serde(expecting = "a flagpack schema")]
struct Header {
    format: String,
    version: u64,
}

impl Schema {
    pub fn to_json(&self) -> Result<String, Error> {
        let mut bytes = Vec::new();
        let mut serializer = Serializer::with_formatter(&mut bytes, Lines::default());
        self.serialize(&mut serializer)
            .expect("every key is a string, and a `Vec` takes all bytes");
        let json = String::from_utf8(bytes).expect("JSON is UTF-8") + "\n";
        // The parser limits nesting. Better to hear of that now than at the next release.
        Self::parse(&json).map_err(|reason| {
            Error::new(&self.name, format!("its schema could not be read again: {reason}"))
        })?;
        Ok(json)
    }

    pub fn from_json(json: &str) -> Result<Self, Error> {
        // Some editors add a byte order mark.
        Self::parse(json.trim_start_matches('\u{feff}')).map_err(Error::in_schema_file)
    }

    fn parse(json: &str) -> Result<Self, String> {
        let damaged = |reason: &dyn ToString| format!("it is damaged: {}", reason.to_string());
        let Header { format, version } = serde_json::from_str(json)
            .map_err(|error| format!("it is damaged, or is not a flagpack schema: {error}"))?;
        match version {
            _ if format != FORMAT => {
                return Err(format!("its format is {format:?}, and not {FORMAT:?}"));
            }
            VERSION => {}
            0 => return Err(damaged(&"there is no format version 0")),
            _ => {
                return Err(format!(
                    "its format version is {version}, which is newer than the {VERSION} that this \
                     flagpack-export reads"
                ));
            }
        }
        let mut schema: Self = serde_json::from_str(json).map_err(|error| damaged(&error))?;
        schema.types.sort_by(|a, b| a.name.cmp(&b.name));
        schema.validate().map_err(|reason| damaged(&reason))?;
        Ok(schema)
    }
}

/// Gives each root, type, variant and field one line, so that a diff shows just the ones that
/// changed.
#[derive(Default)]
struct Lines {
    /// The text of the last string, which before an array is its key.
    last_string: String,
    /// For each open array, whether its elements have a line each.
    arrays: Vec<bool>,
}

impl Lines {
    fn new_line<W: ?Sized + Write>(&self, out: &mut W) -> io::Result<()> {
        let depth = self.arrays.iter().filter(|has_lines| **has_lines).count();
        write!(out, "\n{}", "  ".repeat(depth))
    }
}

impl Formatter for Lines {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        text.clone_into(&mut self.last_string);
        out.write_all(text.as_bytes())
    }

    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.arrays.push(["roots", "types", "variants", "fields"].contains(&&self.last_string[..]));
        out.write_all(b"[")
    }

    fn begin_array_value<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        self.last_string.clear();
        out.write_all(if is_first { b"" } else { b"," })?;
        match self.arrays.last() {
            Some(true) => self.new_line(out),
            _ => out.write_all(if is_first { b"" } else { b" " }),
        }
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        if self.arrays.pop() == Some(true) {
            self.new_line(out)?;
        }
        out.write_all(b"]")
    }

    fn begin_object_key<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        out.write_all(if is_first { b"" } else { b", " })
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}
