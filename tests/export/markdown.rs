//! The reference page.

use std::time::Duration;

use flagpack::FlagPack;
use flagpack_export::Lang;
use flagpack_test_kit::{Bcd, Entity, Millis, Rules};

use crate::{assert_contains, assert_matches_snapshot, portable, source};

#[test]
fn the_page_for_every_key_matches_its_snapshot() {
    assert_matches_snapshot(&portable().generate(Lang::Markdown).unwrap(), "snapshot.md");
}

#[test]
fn a_diagram_has_its_bytes_in_wire_order() {
    let first_bit = |page: String| {
        let diagram = page.split_once("```text").unwrap().1;
        diagram.split_whitespace().next().unwrap().to_owned()
    };
    assert_eq!(first_bit(source::<Entity>(Lang::Markdown)), "7");
    assert_eq!(first_bit(source::<Rules>(Lang::Markdown)), "23");
}

#[test]
fn every_link_has_its_heading() {
    let page = portable().generate(Lang::Markdown).unwrap().to_lowercase();
    let anchors: Vec<_> = page.split("](#").skip(1).filter_map(|s| s.split(')').next()).collect();
    assert!(anchors.len() > 20);
    anchors.iter().for_each(|anchor| assert_contains(&page, &[&format!("\n## {anchor}\n")]));
}

#[test]
fn sizes_are_those_of_layout() {
    #[derive(FlagPack)]
    struct Sign {
        #[wire(len = u8, max = 40)]
        text: String,
    }
    assert_contains(&flagpack::layout::<Sign>(), &["Sign: 1 to 41 bytes", "text   1 to 41"]);
    assert_contains(
        &source::<Sign>(Lang::Markdown),
        &["Size in bytes: 1 to 41.", "| `text` | `string (len u8, max 40)` | 1 to 41 |"],
    );
}

#[test]
fn a_hand_written_codec_is_described() {
    #[derive(FlagPack)]
    struct Lap {
        #[flag(bit = 0)]
        number: Bcd,
        #[wire(len = u8)]
        car: Bcd,
        #[wire(with = Millis)]
        time: Duration,
    }
    assert_contains(
        &source::<Lap>(Lang::Markdown),
        &[
            "| `number` | `hand-written` | 0 to 1 | 0 | set if not `bytes 00` |",
            "| `car` | `hand-written (len u8)` | 1 to 2 |",
            "| `time` | `hand-written` |",
        ],
    );
}

#[test]
fn a_type_that_names_several_others_links_to_each() {
    #[derive(FlagPack)]
    struct Both((Entity, Rules), Option<Rules>);
    assert_contains(
        &source::<Both>(Lang::Markdown),
        &["`(Entity, Rules)`: see [Entity](#entity), [Rules](#rules)", "[`Option<Rules>`](#rules)"],
    );
}
