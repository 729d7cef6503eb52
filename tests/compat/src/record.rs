//! The file of what a release wrote. A line is a key, a tab and a value; a value of several lines
//! repeats its key.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

/// Gives the results of `cases` to the record of `commit`, and fails if any differs from it.
///
/// The `record` script makes a missing record by building this package against `commit` itself,
/// with `FLAGPACK_RECORD_TO` naming a scratch file.
pub fn check(commit: &str, cases: fn(&mut Record)) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("records/{commit}.txt"));
    let mut record = match (fs::read_to_string(&path), env::var_os("FLAGPACK_RECORD_TO")) {
        (Ok(text), _) => Record::parse(&text),
        (Err(_), Some(scratch)) => {
            let mut record = Record::Making(String::new());
            cases(&mut record);
            let Record::Making(text) = record else { unreachable!("the mode never changes") };
            return fs::write(scratch, text).unwrap();
        }
        (Err(error), None) => panic!("{}: {error}", path.display()),
    };
    cases(&mut record);
    let Record::Checking { unchecked, mut failures } = record else {
        unreachable!("the mode never changes")
    };
    failures.extend(unchecked.keys().map(|key| format!("{key}: recorded, but never checked")));
    let count = failures.len();
    assert!(count == 0, "{}\n\n{count} results differ from {commit}", failures.join("\n\n"));
}

pub enum Record {
    Making(String),
    Checking { unchecked: BTreeMap<String, String>, failures: Vec<String> },
}

impl Record {
    fn parse(text: &str) -> Self {
        let mut unchecked = BTreeMap::<String, String>::new();
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let (key, value) = line.split_once('\t').expect("each line has a tab");
            unchecked
                .entry(key.into())
                .and_modify(|lines| *lines += &format!("\n{value}"))
                .or_insert(value.into());
        }
        Self::Checking { unchecked, failures: Vec::new() }
    }

    /// Compares `found` with what is recorded under `key`, and returns the recorded text.
    pub fn text(&mut self, key: &str, found: &str) -> String {
        match self {
            Self::Making(text) => {
                text.extend(found.split('\n').map(|line| format!("{key}\t{line}\n")));
                found.into()
            }
            Self::Checking { unchecked, failures } => {
                let recorded = unchecked.remove(key).unwrap_or_else(|| panic!("no record: {key}"));
                if recorded != found {
                    failures.push(format!("{key}\nrecorded: {recorded}\n   found: {found}"));
                }
                recorded
            }
        }
    }

    /// Compares what an encoder gave with what is recorded under `key`, and returns the recorded
    /// bytes. They are leaked, so that a type with `&'static str` fields can borrow from them.
    pub fn bytes(&mut self, key: &str, found: Result<Vec<u8>, flagpack::Error>) -> &'static [u8] {
        let found = match found {
            Ok(bytes) => bytes.iter().map(|byte| format!("{byte:02x}")).collect(),
            Err(error) => format!("error: {error}"),
        };
        let hex = self.text(key, &found);
        let byte = |at| hex.get(at..at + 2).and_then(|pair| u8::from_str_radix(pair, 16).ok());
        let bytes: Option<Vec<u8>> = (0..hex.len()).step_by(2).map(byte).collect();
        bytes.unwrap_or_else(|| panic!("{key}: {hex}")).leak()
    }
}
