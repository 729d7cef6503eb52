//! Case, keywords and collisions.

use flagpack::FlagPack;
use flagpack_export::{Export, Lang};
use flagpack_test_kit::hostile::{Alike, Hostile, HostileDelta, Keywords, first, second};

use crate::{ALL, assert_contains, source};

#[derive(FlagPack)]
struct Tile {
    #[flag(bit = 0)]
    top_graphic: i16,
    #[flag(bit = 1)]
    owner_id: Option<u64>,
}

#[test]
fn names_follow_each_language() {
    assert_contains(
        &source::<Tile>(Lang::TypeScript),
        &[
            "export interface Tile {\n  topGraphic: number; // i16\n  ownerId: bigint | null; // u64\n}",
            "export function encodeTile(value: Tile, options: Options = {}): Encoded {",
            "export type Encoded = ReturnType<Uint8Array[\"slice\"]>;",
            "export function decodeTile(bytes: Uint8Array, options: Options = {}): Tile {",
        ],
    );
    assert_contains(&source::<Tile>(Lang::C), &["int16_t top_graphic;"]);
    assert_contains(&source::<Tile>(Lang::CSharp), &["public short TopGraphic"]);
    assert_contains(&source::<Tile>(Lang::GdScript), &["var top_graphic: int"]);
}

#[test]
fn a_keyword_gains_an_underscore_only_where_it_must() {
    assert_contains(
        &source::<Keywords>(Lang::TypeScript),
        &["  type: number;", "  class: number;"],
    );
    assert_contains(&source::<Keywords>(Lang::C), &["uint8_t type;", "uint8_t class_;"]);
    assert_contains(&source::<Keywords>(Lang::GdScript), &["var type:", "var class_:"]);
}

#[test]
fn the_first_of_like_names_keeps_its_own() {
    let text = source::<Alike>(Lang::TypeScript);
    assert_contains(&text, &["Alike {\n  topGraphic: number; // u8\n  topGraphic2: number;"]);
}

#[test]
fn types_of_one_name_are_told_apart_by_their_modules() {
    let export = Export::new("Game").add::<first::Twin>().add::<second::Twin>();
    let text = export.generate(Lang::TypeScript).unwrap();
    assert_contains(&text, &["interface Twin {\n  x:", "interface SecondTwin {\n  y:"]);
}

#[test]
fn a_type_named_like_a_delta_keeps_its_functions() {
    let export = Export::new("Game").add::<Hostile>().add::<HostileDelta>();
    let text = export.generate(Lang::TypeScript).unwrap();
    assert_contains(&text, &["encodeHostileDelta(value: HostileDelta,", "encodeHostileDelta2("]);
}

#[test]
fn the_name_of_the_export_may_be_any_text() {
    for name in ["9 lives", "class", "*/\nBROKEN"] {
        for lang in ALL {
            let text = Export::new(name).add::<Tile>().generate(lang).unwrap();
            // The heading goes on with a colon. In C, a line may start with a prefixed name.
            assert!(!text.contains("\nBROKEN:") && !text.contains("9Lives."), "{text}");
        }
    }
}
