//! The shape of a finished plan. That ports fail as Rust does is tested in `tests/engines`.

use flagpack::schema::registry::Registry;
use flagpack::{Encode, FlagPack};

use crate::Export;
use crate::lower::{Target, lower};
use crate::plan::{Dialect, Expr, Function, Kind, New, Offset, Plan, Require, Stmt, Ty};

const THROWING: Dialect =
    Dialect { nests_reads: true, unrolls: |it| it.rounds <= 4, ..Dialect::PLAIN };

fn plan<T: Encode>(dialect: Dialect) -> Plan {
    let target =
        Target { name: "a test", holds: |_, _| true, word_bits: 64, loosely_typed: false, dialect };
    let registry = Registry::new([flagpack::private::shape_of::<T>()]);
    super::finish(
        lower(&Export::new("Test").add::<T>(), &registry, target).unwrap(),
        dialect,
        &|_| false,
    )
}

fn reader(plan: &Plan) -> &Function {
    &plan.functions[plan.roots[0].read]
}

/// Each site as its path, and then how far back it points or the local that it points at.
fn sites(function: &Function) -> Vec<String> {
    let mut all = Vec::new();
    Stmt::visit(&function.body, &mut |stmt| {
        all.extend(stmt.sites().into_iter().map(|site| match site.offset {
            Offset::Back(bytes) => format!("{} -{bytes}", site.path().0),
            Offset::Saved(id) => format!("{} {}", site.path().0, function.locals[id].hint),
        }));
    });
    all
}

fn count(function: &Function, test: impl Fn(&Stmt) -> bool) -> usize {
    let mut count = 0;
    Stmt::visit(&function.body, &mut |stmt| count += usize::from(test(stmt)));
    count
}

fn saves_position(stmt: &Stmt) -> bool {
    matches!(stmt, Stmt::Let { value: Some(Expr { kind: Kind::Position, .. }), .. })
}

#[derive(FlagPack)]
struct Tile {
    #[flag(bit = 0)]
    blocked: u8,
    #[flag(bit = 1, present_if = "> 0")]
    graphic: i16,
    #[flag(bit = 2)]
    mailbox: bool,
}

#[test]
fn a_flagged_number_saves_no_position() {
    for dialect in [Dialect::PLAIN, THROWING] {
        let plan = plan::<Tile>(dialect);
        let word = [" -0", " -0", " -1"];
        let fields = [".blocked -0", ".blocked -1", ".graphic -0", ".graphic -2"];
        assert_eq!(sites(reader(&plan)), [&word[..], &fields].concat());
        assert_eq!(count(reader(&plan), saves_position), 0);
    }
}

#[test]
fn with_exceptions_a_flagged_number_is_one_expression_and_one_check() {
    let plan = plan::<Tile>(THROWING);
    // The depth, the word and its check; two fields with their checks; the bool; the result.
    assert_eq!(reader(&plan).body.len(), 3 + 2 * 2 + 1 + 1);
    let names: Vec<_> = plan.constants.iter().map(|constant| &constant.name).collect();
    assert_eq!(names, ["Tile blocked bit", "Tile graphic bit", "Tile mailbox bit"]);
}

#[test]
fn the_position_is_saved_where_a_width_varies() {
    #[derive(FlagPack)]
    struct Named {
        #[wire(len = varint)]
        name: String,
    }
    let plan = plan::<Named>(Dialect::PLAIN);
    assert_eq!(sites(reader(&plan)), [" -0", ".name -0", ".name name start", ".name name start"]);
    assert_eq!(count(reader(&plan), saves_position), 1);
}

#[test]
fn numbers_whose_bytes_were_counted_are_read_unchecked() {
    #[derive(FlagPack)]
    struct Samples {
        fixed: [u16; 9],
        #[wire(len = u8)]
        more: Vec<u32>,
    }
    let plan = plan::<Samples>(Dialect::PLAIN);
    assert_eq!(sites(reader(&plan)), [" -0", ".fixed -0", ".more -0", ".more -1"]);
}

#[test]
fn a_caller_checks_the_depth_of_a_value_with_a_prefix() {
    #[derive(FlagPack)]
    struct Chain {
        next: Option<Box<Chain>>,
    }
    let plan = plan::<Chain>(Dialect::PLAIN);
    let function = reader(&plan);
    assert!(function.is_recursive);
    let checks_next_level = |stmt: &Stmt| {
        matches!(stmt, Stmt::Require(Require::Depth { needed: 2, .. }, site)
            if site.offset == Offset::Back(1))
    };
    assert_eq!(count(function, checks_next_level), 1);
}

#[test]
fn the_fields_of_a_variant_are_no_level_of_their_own() {
    #[derive(FlagPack)]
    enum Side {
        Left,
        Right,
    }
    #[derive(FlagPack)]
    enum Step {
        Stay,
        Turn {
            #[flag(bits = [0])]
            side: Side,
        },
    }
    let plan = plan::<Step>(Dialect::PLAIN);
    let checks_depth = |stmt: &Stmt| matches!(stmt, Stmt::Require(Require::Depth { .. }, _));
    assert_eq!(count(&plan.functions[plan.roots[0].write], checks_depth), 1);
}

#[test]
fn an_unknown_tag_points_at_the_tag() {
    #[derive(FlagPack)]
    enum Shape {
        Dot,
        Circle { radius: u8 },
    }
    let plan = plan::<Shape>(Dialect::PLAIN);
    let variants = &plan.functions[reader(&plan).callees[0]];
    assert_eq!(sites(variants), [".Circle.radius -0", " start"]);
}

#[test]
fn a_run_of_numbers_has_one_check_unless_it_is_cut_short() {
    #[derive(FlagPack)]
    struct Point {
        x: f32,
        y: f32,
        z: u16,
    }
    let plan = plan::<Point>(Dialect { merges_checks: true, ..Dialect::PLAIN });
    let [_depth, Stmt::If { condition, .. }, reads @ .., _result] = &reader(&plan).body[..] else {
        panic!("the checks are not merged");
    };
    assert_eq!(condition.operands()[1].as_size(), Some(10));
    assert_eq!(reads.len(), 3);
    assert_eq!(sites(reader(&plan)), [" -0", ".x -0", ".y -0", ".z -0"]);
}

#[test]
fn a_short_array_is_unrolled_into_a_literal() {
    #[derive(FlagPack)]
    struct Switches {
        on: [bool; 2],
        none: [u8; 0],
    }
    let plan = plan::<Switches>(THROWING);
    assert_eq!(sites(reader(&plan)), [" -0", ".on[0] -0", ".on[1] -0"]);
    let is_literal = |stmt: &Stmt| {
        matches!(stmt, Stmt::Let { value: Some(Expr { kind: Kind::New(New::Items(_)), .. }), .. })
    };
    assert_eq!(count(reader(&plan), is_literal), 2);
}

#[test]
fn an_element_is_charged_for_the_objects_of_its_absent_default() {
    #[derive(FlagPack, Default)]
    struct Cell {
        height: u8,
    }
    #[derive(FlagPack)]
    struct Chunk {
        #[flag(bit = 0)]
        cells: [[Cell; 32]; 32],
    }
    #[derive(FlagPack)]
    struct World {
        chunks: Vec<Chunk>,
    }
    let footprint = |_: &Plan, ty: &Ty| if ty.is_scalar() { 8 } else { 40 };
    let plan = plan::<World>(Dialect { footprint, ..Dialect::PLAIN });
    let chunk = 40 + 40 + 32 * (40 + 32 * (40 + 8));
    let charges_chunk = |stmt: &Stmt| {
        matches!(stmt, Stmt::Require(Require::Elements { memory_each, .. }, _)
            if memory_each.as_size() == Some(chunk))
    };
    assert_eq!(count(reader(&plan), charges_chunk), 1);
}
