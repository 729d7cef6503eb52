//! The text of the schema file, and what is said of a bad one.

use flagpack_export::{Export, Lang};
use flagpack_test_kit::Tile;

use crate::{assert_contains, assert_matches_snapshot, portable, source};

/// Users commit these files, so a line that changes here needs a new format version.
#[test]
fn the_file_for_every_key_matches_its_snapshot() {
    assert_matches_snapshot(&portable().generate(Lang::Json).unwrap(), "snapshot.json");
}

#[test]
fn a_file_is_read_back_whatever_its_spacing() {
    let json = portable().generate(Lang::Json).unwrap();
    for text in [json.clone(), json.replace('\n', "\r\n"), json.replace('\n', "")] {
        let changes = portable().changes_since(&text).unwrap();
        assert!(changes.is_empty() && changes.reads_old() && changes.read_by_old(), "{changes}");
    }
}

#[track_caller]
fn refusal(json: &str) -> String {
    Export::new("Game").add::<Tile>().changes_since(json).unwrap_err().to_string()
}

#[test]
fn a_newer_format_is_not_called_damaged() {
    let newer = r#"{"format": "flagpack schema", "version": 2, "types": "anything"}"#;
    assert_contains(&refusal(newer), &["its format version is 2, which is newer"]);
}

#[test]
fn a_damaged_file_is_refused_with_the_reason() {
    let json = source::<Tile>(Lang::Json);
    for end in (0..json.trim_end().len()).step_by(7) {
        assert_contains(&refusal(&json[..end]), &["damaged"]);
    }
    for (from, to, reason) in [
        ("flagpack schema", "other", r#"its format is "other""#),
        (r#""bits""#, r#""bats""#, "unknown field `bats`"),
        (r#""bits": [4]"#, r#""bits": [200]"#, "above 127"),
        (r#""i16""#, r#""i0""#, r#""i0" is not a type of integer"#),
        (r#""type": "Tile""#, r#""type": "Gone""#, "the root Gone is not among the types"),
    ] {
        assert_contains(&json, &[from]);
        assert_contains(&refusal(&json.replacen(from, to, 1)), &[reason]);
    }
}
