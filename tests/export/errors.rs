//! What cannot be exported.

use std::time::Duration;

use flagpack::{Encode, FlagPack};
use flagpack_export::{Export, Lang};
use flagpack_test_kit::{Bcd, Millis, Sparse, Tile};

use crate::{ALL, assert_contains, source};

const CODECS: [Lang; 4] = [Lang::C, Lang::CSharp, Lang::TypeScript, Lang::GdScript];

/// A sound type is added first, to show that it yields no partial file.
#[track_caller]
fn error<T: Encode>(lang: Lang) -> String {
    Export::new("Game").add::<Tile>().add::<T>().generate(lang).unwrap_err().to_string()
}

#[test]
fn with_names_the_field() {
    #[derive(FlagPack)]
    struct Timer {
        id: u8,
        #[wire(with = Millis)]
        delays: [Option<Duration>; 2],
    }
    for lang in CODECS {
        assert_contains(&error::<Timer>(lang), &["cannot export Timer.delays: ", "`with`"]);
    }
}

#[test]
fn a_hand_written_impl_is_found_at_any_depth() {
    #[derive(FlagPack)]
    enum Event {
        Start,
        Laps { times: Vec<Option<Box<(u8, Bcd)>>> },
    }
    #[derive(FlagPack)]
    struct Race(Vec<Event>);
    for lang in CODECS {
        assert_contains(&error::<Race>(lang), &["export Event.Laps.times: ", "hand-written"]);
    }
}

#[test]
fn a_skipped_field_may_be_anything() {
    #[derive(FlagPack)]
    struct Timer {
        id: u8,
        #[wire(skip)]
        _elapsed: Duration,
    }
    for lang in ALL {
        assert!(!source::<Timer>(lang).to_lowercase().contains("elapsed"));
    }
}

#[test]
fn an_integer_or_a_word_may_be_too_wide() {
    #[derive(FlagPack)]
    struct Account {
        ids: Vec<u128>,
    }
    for lang in [Lang::C, Lang::CSharp, Lang::GdScript] {
        assert_contains(&error::<Account>(lang), &["export Account.ids: u128 is too wide for "]);
        assert_contains(&error::<Sparse>(lang), &["export Sparse.values: ", "too wide"]);
    }
    assert_contains(&source::<Account>(Lang::TypeScript), &["ids: bigint[];"]);
}

#[test]
fn only_a_derived_type_can_be_added() {
    #[derive(flagpack::FlagPack)]
    #[flagpack(transparent)]
    struct Id(u8);

    for lang in ALL {
        assert_contains(&error::<Vec<Tile>>(lang), &["Vec<", "derives `FlagPack`"]);
        assert_contains(&error::<Bcd>(lang), &["Bcd", "derives `FlagPack`"]);
        assert_contains(&error::<Id>(lang), &["Id", "`transparent`"]);
    }
}

/// The compiler gives both `Slot`s one full name, and both `Bag`s another.
#[test]
fn local_types_of_one_name_are_not_taken_for_one() {
    let mut export = Export::new("Game");
    macro_rules! add_bag {
        ($number:ty) => {{
            #[derive(FlagPack)]
            struct Slot {
                amount: $number,
            }
            #[derive(FlagPack)]
            struct Bag {
                slots: Vec<Slot>,
            }
            export = export.add::<Bag>();
        }};
    }
    add_bag!(u16);
    add_bag!(i16);
    let typescript = export.generate(Lang::TypeScript).unwrap();
    assert_contains(&typescript, &["amount: number; // u16", "amount: number; // i16"]);
    let encoders = typescript.lines().filter(|line| line.starts_with("export function encode"));
    assert_eq!(encoders.filter(|line| !line.contains("Into(")).count(), 2);
    let page = export.generate(Lang::Markdown).unwrap();
    assert_contains(&page, &["| `amount` | `u16` | 2 |", "| `amount` | `i16` | 2 |"]);
}

#[test]
fn a_predicate_on_a_skipped_member_is_refused_by_codecs_and_described_by_the_page() {
    #[derive(FlagPack, Default)]
    struct Cell {
        row: u8,
        #[wire(skip)]
        dirty: u8,
    }
    #[derive(FlagPack)]
    struct Grid(#[flag(bit = 0, present_if = ".dirty > 0")] Box<Cell>);
    for lang in CODECS {
        assert_contains(&error::<Grid>(lang), &["export Grid.0: ", "not on the wire"]);
    }
    assert_contains(
        &source::<Grid>(Lang::Markdown),
        &["set if `.dirty > 0`, else it is `{ row: 0 }`"],
    );
}
