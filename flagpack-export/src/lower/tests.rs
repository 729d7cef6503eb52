//! What a plan holds besides codecs: defaults, fingerprints and the names of flags.

use flagpack::FlagPack;
use flagpack::schema::registry::Registry;

use super::{Target, lower};
use crate::Export;
use crate::plan::{Dialect, Expr, Kind, New, Plan};

fn plan(export: Export) -> Plan {
    let target = Target {
        name: "a test",
        holds: |_, _| true,
        word_bits: 64,
        loosely_typed: false,
        dialect: Dialect::PLAIN,
    };
    lower(&export, &Registry::new(export.roots.iter().map(|root| root.shape)), target).unwrap()
}

fn export() -> Export {
    Export::new("Test")
}

/// A literal as text. A record starts with the index of its variant.
fn text(literal: &Expr) -> String {
    let list = |parts: &[Expr]| parts.iter().map(text).collect::<Vec<_>>().join(", ");
    match &literal.kind {
        Kind::Int { negative, magnitude } => {
            format!("{}{magnitude}", if *negative { "-" } else { "" })
        }
        Kind::Text(text) => format!("{text:?}"),
        Kind::New(New::Record { case, members }) => format!("#{case}({})", list(members)),
        Kind::New(New::Items(items)) => format!("[{}]", list(items)),
        Kind::New(New::Wrap(contents)) => format!("Some({})", text(contents)),
        other => panic!("no test expects {other:?}"),
    }
}

/// The default of each root, or a dash if it is not a state.
fn defaults(export: Export) -> Vec<String> {
    let roots = plan(export).roots.into_iter();
    roots.map(|root| root.state.map_or("-".into(), |state| text(&state.default))).collect()
}

#[derive(FlagPack, Default)]
#[flagpack(delta)]
struct Player {
    #[flag(bit = 0, default = 100)]
    hp: u8,
}

#[derive(FlagPack, Default)]
#[flagpack(delta)]
struct Holder<T>(#[flag(bit = 0)] Option<T>, i8);

#[test]
fn a_state_starts_from_the_rust_default_and_not_from_its_attributes() {
    assert_eq!(defaults(export().state::<Player>()), ["#0(0)"]);
}

#[test]
fn a_type_given_to_both_add_and_state_is_one_state() {
    assert_eq!(defaults(export().add::<Player>()), ["-"]);
    assert_eq!(defaults(export().add::<Player>().state::<Player>()), ["#0(0)"]);
    assert_eq!(defaults(export().state::<Player>().add::<Player>()), ["#0(0)"]);
}

#[test]
fn a_type_inside_a_root_is_not_taken_for_the_next_root() {
    let export = export().add::<Holder<Player>>().add::<Holder<u8>>().state::<Player>();
    assert_eq!(defaults(export), ["-", "-", "#0(0)"]);
}

#[test]
fn a_default_may_own_memory_skip_fields_and_fail_to_encode() {
    #[derive(FlagPack)]
    #[flagpack(delta)]
    #[repr(u8)]
    enum Phase {
        Waiting = 7,
        Voting(Vec<String>) = 3,
    }
    #[derive(FlagPack)]
    #[flagpack(delta)]
    struct Lobby {
        #[wire(skip)]
        _cache: u8,
        #[wire(as = u8)]
        team: i16,
        phase: Phase,
        host: Option<Player>,
    }
    impl Default for Lobby {
        fn default() -> Self {
            let phase = Phase::Voting(vec!["dm1".into(), "dm2".into()]);
            Self { _cache: 9, team: -1, phase, host: Some(Player { hp: 5 }) }
        }
    }
    assert!(flagpack::to_vec(&Lobby::default()).is_err());
    assert_eq!(defaults(export().state::<Lobby>()), [r#"#0(-1, #1(["dm1", "dm2"]), Some(#0(5)))"#]);
}

#[test]
fn each_root_has_its_own_fingerprint() {
    let plan = plan(export().add::<Holder<Player>>().add::<Holder<Player>>().state::<Player>());
    let found: Vec<_> = plan.roots.iter().map(|root| root.fingerprint.unwrap()).collect();
    let expected = [flagpack::fingerprint::<Holder<Player>>(), flagpack::fingerprint::<Player>()];
    assert_eq!(found, expected);
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq)]
    struct Sides: u8 {
        const NORTH = 1;
        const SOUTH = 4;
        const BOTH = 5;
        const _ = !0;
    }

    #[derive(Clone, Copy, Default, PartialEq)]
    struct Signed: i16 {
        const TOP = i16::MIN;
    }
}

flagpack::impl_bitflags!(Sides);
flagpack::impl_bitflags!(Signed);

/// Each set of flags as `name: FLAG = value, ..`.
fn flag_sets(plan: &Plan) -> Vec<String> {
    let sets = plan.bitflags.iter().map(|set| {
        let flags = set.flags.iter().map(|(name, value)| format!("{name} = {}", text(value)));
        format!("{}: {}", set.name, flags.collect::<Vec<_>>().join(", "))
    });
    sets.collect()
}

#[test]
fn flags_are_named_once_wherever_they_are_held() {
    #[derive(FlagPack)]
    struct Room {
        #[flag(bits = 0..3)]
        walls: Sides,
        plain: u8,
        doors: Vec<Option<[Sides; 2]>>,
        pair: (Signed, Sides),
    }
    let plan = plan(export().add::<Room>());
    assert_eq!(flag_sets(&plan), ["Sides: NORTH = 1, SOUTH = 4, BOTH = 5", "Signed: TOP = -32768"]);
    let members = &plan.types[plan.roots[0].ty].cases[0].members;
    let held: Vec<_> = members.iter().map(|member| &member.bitflags[..]).collect();
    assert_eq!(held, [&[0][..], &[], &[0], &[1, 0]]);
}

#[test]
fn flags_give_way_to_a_type_of_the_same_name() {
    mod other {
        #[derive(flagpack::FlagPack)]
        pub struct Sides(u8);
    }
    let plan = plan(export().add::<Holder<Signed>>().add::<Holder<Sides>>().add::<other::Sides>());
    assert_eq!(plan.types[plan.roots[2].ty].name, "Sides");
    let names: Vec<_> = plan.bitflags.iter().map(|set| set.name.as_str()).collect();
    assert_eq!(names, ["Signed", "tests Sides"]);
}

#[test]
fn the_names_of_flags_are_no_part_of_the_fingerprint() {
    mod named {
        #[derive(flagpack::FlagPack)]
        pub struct Room(#[flag(bits = 0..3)] super::Sides);
    }
    #[derive(FlagPack)]
    struct Room(#[flag(bits = 0..3)] u8);
    assert_eq!(flagpack::fingerprint::<named::Room>(), flagpack::fingerprint::<Room>());
}
