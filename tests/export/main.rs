//! What can be told from the exporter's text. `tests/engines` compiles and runs it.

mod comments;
mod errors;
#[allow(dead_code)]
#[path = "../../examples/export.rs"]
mod example;
#[path = "../engines/harness/hostile.rs"]
mod hostile;
mod manual;
mod markdown;
mod names;
#[path = "../support/mod.rs"]
mod support;

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use flagpack::Encode;
use flagpack_export::{Export, Lang};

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

/// Types that together use every key that can be exported.
fn portable() -> Export {
    let mut export = Export::new("Game");
    macro_rules! add {
        ($name:ident, $ty:ty) => {
            export = export.add::<$ty>();
        };
    }
    support::for_each_type!(portable, add);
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
    let twice = Export::new("Game").add::<support::Tile>().add::<support::Tile>();
    for lang in ALL {
        assert_eq!(twice.generate(lang).unwrap(), source::<support::Tile>(lang));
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
    let text = source::<example::TileKind>(Lang::TypeScript);
    assert!(!text.contains("TextDecoder") && !text.contains("varint"), "{text}");
}

fn run_example(args: &[&Path]) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(env!("CARGO_MANIFEST_DIR"));
    let output = command.args(["run", "--quiet", "--example", "export", "--"]).args(args).output();
    let output = output.unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_example_writes_all_five_or_says_why_not() {
    let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join("export");
    let _ = fs::remove_dir_all(&dir);
    assert_eq!(run_example(&[&dir]).0, Some(0));
    for (lang, name) in example::FILES {
        let written = fs::read_to_string(dir.join(name)).unwrap();
        assert!(written == example::packets().generate(lang).unwrap(), "{name}");
    }
    assert_eq!(fs::read_dir(&dir).unwrap().count(), ALL.len());

    for (args, message) in [(&[][..], "give one argument"), (&[&*dir.join("game.h")], "game.h")] {
        let (code, error) = run_example(args);
        assert_eq!(code, Some(1));
        assert!(error.lines().last().unwrap().contains(message), "{error}");
    }
}
