//! Random parts of a declaration. They need not go together.

use flagpack_changes::Dice;

use super::{FLOATS, Field, INTS, Leaf, Record, Slot, Wrapper};

pub const LENGTHS: &[&str] = &[
    "",
    "max = 2",
    "max = 3",
    "max = 200",
    "len = u8",
    "len = u8, max = 2",
    "len = u8, max = 3",
    "len = u16",
    "len = 6",
    "len = nul",
    r#"until = b"\xff""#,
];

pub const RULES: &[&str] = &[
    "",
    "default = 1",
    r#"present_if = "> 0""#,
    r#"present_if = "> 0", lossy"#,
    r#"present_if = "> 2", lossy"#,
    r#"present_if = "!= 1""#,
    r#"default = 1, present_if = "> 1", lossy"#,
    r#"present_if = ".first > 0", lossy"#,
    r#"present_if = ".first > 2", lossy"#,
];

pub const EXTRAS: &[&str] = &["", "inverted", "transient", "relative", "delta", "delta"];

const TESTS: &[&str] =
    &[">= 1", ">= 2", ">= 4", "< 2", "< 4", "== 1", "!= 1", "& 2", "& 4", "> 255"];

/// `held` is how many types it can hold.
pub fn leaf(held: usize, dice: &mut Dice) -> Leaf {
    match dice.below(12) {
        0 | 1 => Leaf::Int(dice.below(3)),
        2..=4 => Leaf::Int(dice.below(INTS.len())),
        5 => Leaf::Float(dice.below(FLOATS.len())),
        6 | 7 => Leaf::Bool,
        8 => Leaf::Text,
        _ => Leaf::Derived(dice.below(held)),
    }
}

pub fn wrapper(dice: &mut Dice) -> Wrapper {
    use Wrapper::{Array, Bare, Boxed, List, Map, MaskedList, MaskedMap, Sentinel, Set};
    let any = dice.pick(&[
        Boxed,
        Wrapper::Option,
        Wrapper::Option,
        Sentinel,
        Array,
        List,
        List,
        MaskedList,
        Map,
        MaskedMap,
        Set,
        Set,
    ]);
    dice.pick(&[Bare, any])
}

/// Often the one above the highest so far, since `extensible` takes no other.
pub fn bit(record: &Record, dice: &mut Dice) -> u8 {
    let next = record.bits().max().map_or(0, |highest| highest + 1).min(12);
    if dice.percent(40) { next } else { dice.below(10) as u8 }
}

pub fn subject(record: &Record, dice: &mut Dice) -> Option<usize> {
    record.fields.get(dice.below(record.fields.len() + 1)).map(|field| field.id)
}

pub fn condition(record: &Record, dice: &mut Dice) -> Slot {
    Slot::When(subject(record, dice).filter(|_| dice.percent(60)), dice.pick(TESTS))
}

pub fn slot(record: &Record, dice: &mut Dice) -> Slot {
    let bit = bit(record, dice);
    match dice.below(14) {
        0..=2 => Slot::Always,
        3..=7 => Slot::Bit(bit),
        8 => Slot::Narrow(bit),
        9 | 10 => Slot::Bits((bit..bit + dice.pick(&[2, 2, 3])).collect()),
        11 | 12 => condition(record, dice),
        _ => Slot::Trailing,
    }
}

/// A field that is always sent, and has no keys but those of its numbers.
pub fn plain_field(id: usize, leaf: Leaf, wrapper: Wrapper) -> Field {
    Field { id, name: format!("f{id}"), leaf, wrapper, ..Field::default() }
}

pub fn field(id: usize, held: usize, record: &Record, dice: &mut Dice) -> Field {
    let mut sometimes =
        |choices: &[&'static str]| if dice.percent(35) { dice.pick(choices) } else { "" };
    let (length, rule, extra) = (sometimes(LENGTHS), sometimes(RULES), sometimes(EXTRAS));
    let plain = plain_field(id, leaf(held, dice), wrapper(dice));
    Field {
        slot: slot(record, dice),
        length,
        rule,
        extra,
        starts_at_one: dice.percent(15),
        ..plain
    }
}
