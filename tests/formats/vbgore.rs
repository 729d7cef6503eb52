//! The packets and maps of the vbGORE engine, by Spodi.

use flagpack::{Decode, FlagPack, Options, delta};
use flagpack_workspace::examples::map_file::{Info, Map};
use flagpack_workspace::examples::tile_update::{Exit, TileKind, TileUpdate};

use crate::{both_ways, corpus, hex};

#[test]
fn tile_kind() {
    both_ways("00", &TileKind { blocked: false, mailbox: false, bank: false });
    both_ways("01", &TileKind { blocked: true, mailbox: false, bank: false });
    both_ways("02", &TileKind { blocked: false, mailbox: true, bank: false });
    both_ways("05", &TileKind { blocked: true, mailbox: false, bank: true });
}

#[test]
fn tile_update() {
    both_ways("00000000", &TileUpdate::EMPTY);
    let mut tile = TileUpdate {
        blocked: [true, false, true, false],
        mailbox: true,
        graphics: [300, 0, 0, 0, 0, 0],
        exit: Exit { map: 2, x: 3, y: 4 },
        ..TileUpdate::EMPTY
    };
    tile.lights[1] = [-1, 7, -1, -1];
    both_ways("35100200 2c01 ffffffff 07000000 ffffffff ffffffff 0200 03 04", &tile);
}

#[derive(FlagPack, Clone, Copy, Debug, PartialEq)]
#[flagpack(delta, magic = b"\x14", flags_after = character)]
struct ChangeChar {
    character: i16,
    #[flag(bit = 0)]
    body: i16,
    #[flag(bit = 1)]
    head: i16,
    #[flag(bit = 2)]
    weapon: i16,
    #[flag(bit = 3)]
    hair: i16,
    #[flag(bit = 4)]
    wings: i16,
}

#[test]
fn change_char() {
    let base = ChangeChar { character: 258, body: 1, head: 2, weapon: 3, hair: 4, wings: 5 };
    for (text, new) in [
        ("14 0201 01 2c01", ChangeChar { body: 300, ..base }),
        ("14 0201 14 0000 ffff", ChangeChar { weapon: 0, wings: -1, ..base }),
        (
            "14 0201 1f 0600 0700 0800 0900 0a00",
            ChangeChar { body: 6, head: 7, weapon: 8, hair: 9, wings: 10, ..base },
        ),
    ] {
        assert!(delta::changed(&base, &new));
        assert_eq!(delta::to_vec(&base, &new).unwrap(), hex(text));
        assert_eq!(delta::from_slice(&base, &hex(text)).unwrap(), new);
    }
    assert!(!delta::changed(&base, &base));
}

/// Decodes a file, and checks that it encodes back to the same bytes.
fn load<T: for<'de> Decode<'de> + PartialEq>(name: &str) -> T {
    let bytes = corpus(&format!("vbgore/{name}"));
    let value: T = flagpack::from_slice(&bytes).unwrap();
    assert!(flagpack::to_vec(&value).unwrap() == bytes, "{name} is written back differently");
    assert!(Options::new().strict(true).from_slice::<T>(&bytes).unwrap() == value);
    value
}

#[test]
#[ignore = "needs FLAGPACK_CORPUS"]
fn map_files() {
    // Width, height, blocked tiles, graphics, their sum, light groups, shadows and effects.
    for (name, expected) in [
        ("1.map", [100, 80, 6547, 14254, 12182916, 16145, 112, 1]),
        ("2.map", [100, 100, 9587, 650, 522300, 650, 0, 0]),
        ("3.map", [100, 100, 9811, 292, 234313, 292, 0, 0]),
        ("4.map", [100, 100, 9560, 10256, 6782458, 5316, 15, 0]),
    ] {
        let map: Map = load(name);
        let tiles = || map.tiles.iter();
        let graphics = || tiles().flat_map(|tile| tile.graphics).filter(|&graphic| graphic != 0);
        let counts = [
            map.width.into(),
            map.height.into(),
            tiles().filter(|tile| tile.blocked != 0).count(),
            graphics().count(),
            graphics().sum::<i32>() as usize,
            tiles().flat_map(|tile| tile.lights).filter(|&group| group != [-1; 4]).count(),
            tiles().flat_map(|tile| tile.shadows).filter(|&shadow| shadow).count(),
            map.effects.len(),
        ];
        assert_eq!(counts, expected, "{name}");
    }
}

#[test]
#[ignore = "needs FLAGPACK_CORPUS"]
fn inf_files() {
    // Tiles, exits and NPCs.
    for (name, expected) in [
        ("1.inf", [8000, 6, 6]),
        ("2.inf", [10000, 4, 0]),
        ("3.inf", [10000, 4, 1]),
        ("4.inf", [10000, 5, 20]),
    ] {
        let Info { tiles } = load(name);
        let exits = tiles.iter().filter(|tile| tile.exit.is_some()).count();
        let npcs = tiles.iter().filter(|tile| tile.npc.is_some()).count();
        assert_eq!([tiles.len(), exits, npcs], expected, "{name}");
    }
}
