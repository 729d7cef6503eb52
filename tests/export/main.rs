//! What can be told from the exporter's text. `tests/engines` compiles and runs it.

mod changes;
mod comments;
mod errors;
mod growth;
mod manual;
mod markdown;
mod names;
mod schema_file;

use std::path::Path;
use std::{env, fs};

use flagpack::Encode;
use flagpack_export::{Export, Lang};
use flagpack_workspace::examples::export::TileKind;

const ALL: [Lang; 5] = [Lang::C, Lang::CSharp, Lang::TypeScript, Lang::GdScript, Lang::Markdown];

#[track_caller]
fn source<T: Encode>(lang: Lang) -> String {
    Export::new("Game").add::<T>().generate(lang).unwrap()
}

#[track_caller]
fn assert_contains(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(text.contains(piece), "no {piece:?} in:\n{text}");
    }
}

/// `UPDATE_SNAPSHOT=1 cargo test --test export` records the file again.
#[track_caller]
fn assert_matches_snapshot(text: &str, file: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/export").join(file);
    if env::var_os("UPDATE_SNAPSHOT").is_some() {
        fs::write(&path, text).unwrap();
    }
    let snapshot = fs::read_to_string(path).unwrap();
    text.lines().zip(snapshot.lines()).for_each(|(found, expected)| assert_eq!(found, expected));
    assert_eq!(text.lines().count(), snapshot.lines().count());
}

/// Types that together use every key that can be exported.
fn portable() -> Export {
    let mut export = Export::new("Game");
    macro_rules! add {
        ($name:ident, $ty:ty) => {
            export = export.add::<$ty>();
        };
    }
    flagpack_test_kit::for_each_type!(portable, add);
    flagpack_test_kit::for_each_protocol_type!(add);
    export
}

/// Each call has hash maps with new keys, so an order that came from one would show.
#[test]
fn every_language_takes_every_key_and_gives_the_same_text_each_time() {
    for lang in ALL {
        assert!(portable().generate(lang).unwrap() == portable().generate(lang).unwrap());
    }
}

#[test]
fn a_type_that_is_added_twice_is_exported_once() {
    let twice =
        Export::new("Game").add::<flagpack_test_kit::Tile>().add::<flagpack_test_kit::Tile>();
    for lang in ALL {
        assert_eq!(twice.generate(lang).unwrap(), source::<flagpack_test_kit::Tile>(lang));
    }
}

#[test]
fn borrowed_fields_are_exported_as_owned_ones() {
    mod borrowed {
        #[derive(flagpack::FlagPack)]
        pub struct Note<'a>(#[flag(bit = 0, default = "hi")] pub &'a str, pub &'a [u8]);
    }
    #[derive(flagpack::FlagPack)]
    struct Note(#[flag(bit = 0, default = "hi")] String, Vec<u8>);
    for lang in ALL {
        assert_eq!(source::<borrowed::Note<'_>>(lang), source::<Note>(lang));
    }
}

#[test]
fn helpers_that_nothing_calls_are_left_out() {
    let text = source::<TileKind>(Lang::TypeScript);
    assert!(!text.contains("TextDecoder") && !text.contains("varint"), "{text}");
}

#[test]
fn only_an_export_that_needs_the_callers_context_has_the_option() {
    use flagpack_test_kit::protocols::{Conditions, Save};
    let options = [
        (Lang::C, "const int64_t *wire_context"),
        (Lang::CSharp, "public long? Context { get; set; }"),
        (Lang::GdScript, "var context: Variant"),
        (Lang::TypeScript, "context?: number | bigint;"),
    ];
    for (lang, option) in options {
        assert_contains(&source::<Save>(lang), &[option]);
        // It holds a `Save`, in a field that sets the `context`.
        assert!(!source::<Conditions>(lang).contains(option), "{lang:?}");
    }
}
