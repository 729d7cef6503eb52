//! The verdict and the report of `changes_since`, for each kind of edit. `tests/changes` checks
//! that the verdicts are true.

use std::collections::BTreeMap;

use flagpack::{Encode, FlagPack};
use flagpack_export::{Changes, Export, Lang};
use flagpack_test_kit::Bcd;
use flagpack_test_kit::versions::{RoomV1, RoomV2, RoomV3};

use crate::{assert_contains, source};

fn changes<Old: Encode, New: Encode>() -> Changes {
    Export::new("Game").add::<New>().changes_since(&source::<Old>(Lang::Json)).unwrap()
}

/// Declares `T` twice, and checks `reads_old`, `read_by_old` and a piece of the report.
macro_rules! edit {
    ($test:ident: $old:item => $new:item $verdict:expr, $report:expr) => {
        #[test]
        fn $test() {
            mod old {
                #[derive(flagpack::FlagPack)]
                $old
            }
            mod new {
                #[derive(flagpack::FlagPack)]
                $new
            }
            let changes = changes::<old::T, new::T>();
            assert_eq!((changes.reads_old(), changes.read_by_old()), $verdict, "{changes}");
            assert_contains(&changes.to_string(), &[$report]);
        }
    };
}

edit! { a_rename_is_safe:
    pub struct T { #[flag(bit = 0)] hp: u8 } => pub struct T { #[flag(bit = 0)] health: u8 }
    (true, true), "Safe changes:\n  T.health: renamed from hp"
}

edit! { a_field_on_a_free_bit_is_refused_by_the_old_program:
    pub struct T { #[flag(bit = 1)] a: u8 }
    => pub struct T { #[flag(bit = 0)] b: u8, #[flag(bit = 1)] a: u8 }
    (true, false), "Breaks that raise an error:\n  T.b: added, with bit 0"
}

edit! { an_extensible_type_skips_a_new_field:
    #[flagpack(extensible)] pub struct T { a: u8 }
    => #[flagpack(extensible)] pub struct T { a: u8, #[flag(bit = 0)] b: u8 }
    (true, true), "this program reads it as absent; the old program skips it"
}

edit! { a_new_variant_is_refused_by_the_old_program:
    pub enum T { A } => pub enum T { A, B(u8) }
    (true, false), "Breaks that raise an error:\n  T.B: added"
}

edit! { other_takes_a_new_variant:
    #[flagpack(size = u8)] pub enum T { A, #[flagpack(other)] Unknown(u8) }
    => #[flagpack(size = u8)] pub enum T { A, B(u8), #[flagpack(other)] Unknown(u8) }
    (true, true), "the old program reads it as its `other` variant"
}

edit! { a_larger_max_reads_old_data:
    pub struct T(#[wire(max = 8)] String); => pub struct T(#[wire(max = 9)] String);
    (true, false), "its `max` was 8, and is now 9"
}

edit! { a_wider_varint_reads_old_data:
    pub struct T(#[wire(as = varint)] u16); => pub struct T(#[wire(as = varint)] u32);
    (true, false), "Breaks that raise an error"
}

edit! { a_trailing_option_reads_old_data:
    pub struct T(u8); => pub struct T(u8, #[wire(len = rest)] Option<u8>);
    (true, false), "Breaks that raise an error"
}

edit! { a_gate_on_an_integer_is_not_proved:
    pub struct T { version: u8 }
    => pub struct T { version: u8, #[flag(when = "version >= 2")] mana: u8 }
    (false, false), "only if `version >= 2` never holds in it"
}

edit! { a_first_flagged_field_may_be_misread:
    pub struct T { a: u8 } => pub struct T { a: u8, #[flag(bit = 0)] b: u8 }
    (false, false), "Breaks that may raise no error:\n  T: its flags word was none, and is now u8"
}

edit! { a_ninth_bit_may_be_misread:
    pub struct T { #[flag(bit = 7)] a: u8 }
    => pub struct T { #[flag(bit = 7)] a: u8, #[flag(bit = 8)] b: u8 }
    (false, false), "Breaks that may raise no error:\n  T: its flags word was u8, and is now u16"
}

edit! { a_new_scale_may_be_misread:
    pub struct T(#[wire(as = u8, scale = 0.5)] f32);
    => pub struct T(#[wire(as = u8, scale = 0.25)] f32);
    (false, false), "Breaks that may raise no error:\n  T.0: its scale was 0.5, and is now 0.25"
}

edit! { two_fields_that_change_places_are_not_two_renames:
    pub struct T { x: u8, y: u8 } => pub struct T { y: u8, x: u8 }
    (false, false), "Breaks that may raise no error:\n  T: its order changed: y now comes before x"
}

edit! { an_inserted_variant_moves_the_later_tags:
    pub enum T { A, C } => pub enum T { A, B, C }
    (false, false), "T.C: its tag was 1, and is now 2"
}

#[test]
fn three_versions_of_a_planned_protocol_are_safe_both_ways() {
    for changes in
        [changes::<RoomV1, RoomV2>(), changes::<RoomV2, RoomV3>(), changes::<RoomV1, RoomV3>()]
    {
        assert!(changes.reads_old() && changes.read_by_old() && !changes.is_empty(), "{changes}");
    }
}

#[test]
fn a_gate_on_an_enum_is_proved_at_any_depth() {
    #[derive(FlagPack)]
    enum OldVersion {
        First = 1,
    }
    #[derive(FlagPack)]
    struct OldSave(OldVersion, #[wire(context = 0)] BTreeMap<u8, OldHero>);
    #[derive(FlagPack)]
    struct OldHero {
        luck: u8,
    }

    #[derive(FlagPack)]
    enum Version {
        First = 1,
        Second = 2,
    }
    #[derive(FlagPack)]
    struct Save(Version, #[wire(context = 0)] BTreeMap<u8, Hero>);
    #[derive(FlagPack)]
    struct Hero {
        #[flag(when = "context >= 2")]
        mana: u8,
        #[flag(when = "context < 2")]
        luck: u8,
    }

    let changes = changes::<OldSave, Save>();
    assert!(changes.reads_old() && !changes.read_by_old(), "{changes}");
}

#[test]
fn a_trailing_option_is_safe_in_a_list_of_sized_values() {
    #[derive(FlagPack)]
    #[flagpack(size = u8)]
    struct OldSized(u8);
    #[derive(FlagPack)]
    #[flagpack(size = u8)]
    struct NewSized(u8, #[wire(len = rest)] Option<u8>);
    #[derive(FlagPack)]
    struct List<T>(Vec<T>);

    assert!(changes::<List<OldSized>, List<NewSized>>().reads_old());
}

#[test]
fn the_default_of_a_state_is_compared() {
    #[derive(FlagPack)]
    #[flagpack(delta)]
    struct World<const START: u8>(#[flag(bit = 0)] u8);
    impl<const START: u8> Default for World<START> {
        fn default() -> Self {
            Self(START)
        }
    }

    let json = Export::new("Game").state::<World<0>>().generate(Lang::Json).unwrap();
    let changes = Export::new("Game").state::<World<1>>().changes_since(&json).unwrap();
    assert!(!changes.reads_old() && !changes.read_by_old());
    assert_contains(&changes.to_string(), &["that a sender starts from was 0, and is now 1"]);
}

#[test]
fn a_hand_written_codec_is_listed_as_not_compared() {
    #[derive(FlagPack)]
    struct Lap {
        number: Bcd,
    }
    assert_eq!(
        changes::<Lap, Lap>().to_string(),
        "No changes.\nNot compared, since they are hand-written: Lap.number"
    );
}
