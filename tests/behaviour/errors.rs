//! The path, the offset and the wording of errors.

use std::io;

use flagpack::ErrorKind::{BadBool, BadTag, BadUtf8, TrailingBytes, Truncated, UnclaimedBit};

use crate::{packets, unreadable};

packets! {
    struct Map { name: String, tiles: Vec<Tile> }
    struct Tile { #[flag(bits = 0..3)] lights: [[i32; 4]; 3], #[flag(bit = 3)] item: Option<Item> }
    enum Item { Coin, Key { used: bool, door: Option<u8> } }
}

#[test]
fn truncation_names_the_value_and_what_it_needs() {
    let message =
        unreadable::<Map>("00 02 00 04 ff", Truncated, "Map.tiles[1].lights[2] at byte 4");
    assert_eq!(message, "Map.tiles[1].lights[2] at byte 4: needs 16 bytes, 1 left");
    unreadable::<Map>("", Truncated, "Map.name at byte 0");
    unreadable::<Map>("03 6162", Truncated, "Map.name at byte 0");
    unreadable::<Map>("00 01 08", Truncated, "Map.tiles[0].item at byte 3");
}

#[test]
fn an_unclaimed_bit_is_named() {
    let message = unreadable::<Map>("00 02 00 40", UnclaimedBit, "Map.tiles[1] at byte 3");
    assert!(message.contains("bit 6"), "{message}");
}

#[test]
fn trailing_bytes_are_counted() {
    let message = unreadable::<Map>("00 00 aabbcc", TrailingBytes, "Map at byte 2");
    assert!(message.contains("3 bytes"), "{message}");
}

#[test]
fn a_bad_tag_bool_or_string_names_its_field() {
    assert!(unreadable::<Tile>("08 2a", BadTag, "Tile.item at byte 1").contains("42"));
    unreadable::<Tile>("08 01 02 00", BadBool, "Tile.item.Key.used at byte 2");
    unreadable::<Tile>("08 01 01 ff 00", BadBool, "Tile.item.Key.door at byte 3");
    unreadable::<Map>("03 61c328 00", BadUtf8, "Map.name at byte 0");
    // The string is whole, so more bytes could not finish its last character.
    unreadable::<Map>("01 c3", BadUtf8, "Map.name at byte 0");
}

#[test]
fn a_long_path_keeps_its_innermost_steps() {
    packets! { struct Node { next: Option<Box<Node>>, r#type: bool } }
    let place = "Node...next.next.next.next.next.type at byte 10";
    unreadable::<Node>(&format!("{} 00 02", "01".repeat(9)), BadBool, place);
}

#[test]
fn an_error_fits_the_error_types_of_a_program() {
    let error = |bytes| flagpack::from_slice::<bool>(bytes).unwrap_err();
    let boxed: Box<dyn core::error::Error + Send + Sync> = error(&[2]).into();
    assert_eq!(boxed.to_string(), error(&[2]).to_string());
    assert_eq!(io::Error::from(error(&[])).kind(), io::ErrorKind::UnexpectedEof);
    assert_eq!(io::Error::from(error(&[2])).kind(), io::ErrorKind::InvalidData);
}

#[test]
fn the_path_is_text_and_steps() {
    use flagpack::PathSegment::{Index, Name};

    let error = flagpack::from_slice::<Map>(&[0, 2, 0, 4, 0xff]).unwrap_err();
    let path = error.path();
    assert_eq!((path.to_string().as_str(), path.root()), ("Map.tiles[1].lights[2]", "Map"));
    assert_eq!(Vec::from_iter(path.steps()), [Name("tiles"), Index(1), Name("lights"), Index(2)]);
    assert!(!path.is_shortened());

    packets! { struct Node(Option<Box<Node>>); }
    let error = flagpack::from_slice::<Node>(&[1; 9]).unwrap_err();
    assert_eq!(Vec::from_iter(error.path().steps()), [Name("0"); 6]);
    assert!(error.path().is_shortened());
}
