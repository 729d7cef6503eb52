//! Chooses `when`, `context` and `count`, and adds the earlier fields that they name.

use super::field::Field;
use super::field_keys::Draft;
use super::types::{Int, Type};

/// A name in an attribute, and the source code of its number in `mend` and `roll`.
struct Subject {
    name: String,
    number: String,
    is_ordered: bool,
}

pub fn when(it: &mut Draft<'_>) -> Option<String> {
    // A `Default` whose condition held would have to contain itself.
    let is_endless = !it.field.all_innermost(|ty| ty.derived().is_none_or(|it| !it.is_recursive));
    if is_endless || it.is_extensible || !it.dice.percent(50) {
        return None;
    }
    let (mut terms, mut tests) = (Vec::new(), Vec::new());
    for _ in 0..it.dice.pick(&[1, 1, 1, 2]) {
        // A `Default` must be valid under every context, which a `None` is not.
        let may_read_context = !it.is_root && !matches!(it.field.ty, Type::Option(_));
        let Subject { name, number, is_ordered } = if may_read_context && it.dice.percent(50) {
            it.field.reads_context = true;
            Subject { name: "context".into(), number: "context()".into(), is_ordered: true }
        } else {
            subject(it)
        };
        let comparison = it.dice.pick(&["== 1", "!= 2", "< 2", "<= 0", "> -1", ">= 1"]);
        let (term, test) = match it.dice.below(if is_ordered { 6 } else { 2 }) {
            0 => (name, format!("{number} != 0")),
            1 => (format!("!{name}"), format!("{number} == 0")),
            2 => (format!("{name} & 0x6"), format!("{number} & 6 != 0")),
            _ => (format!("{name} {comparison}"), format!("{number} {comparison}")),
        };
        terms.push(term);
        tests.push(test);
    }
    it.field.condition = Some(tests.join(" && "));
    Some(format!("{:?}", terms.join(" && ")))
}

/// The checks set no context of their own, so the root sets one wherever it is read.
pub fn context(it: &mut Draft<'_>) -> Option<String> {
    if !(it.field.ty.reads_context() && (it.is_root || it.dice.percent(50))) {
        return None;
    }
    let Subject { name, number, .. } = subject(it);
    it.field.context = Some(number);
    Some(name)
}

pub fn count(it: &mut Draft<'_>) -> Option<String> {
    let is_allowed = it.field.all_outermost(Type::is_list) && !it.field.reads_context;
    if !(is_allowed && it.has_room(4) && it.dice.percent(25)) {
        return None;
    }
    for _ in 0..it.dice.pick(&[1, 1, 2]) {
        let is_in_word = is_in_word(it);
        let factor = small_int(it, is_in_word);
        it.field.factors.push(it.earlier.len());
        it.earlier.push(factor);
    }
    let names: Vec<_> = it.field.factors.iter().map(|i| format!("{}{i}", it.prefix)).collect();
    Some(format!("{:?}", names.join(" * ")))
}

fn subject(it: &mut Draft<'_>) -> Subject {
    let is_in_word = is_in_word(it);
    let field = match if it.has_room(3) { it.dice.below(6) } else { 0 } {
        0 => operand(Type::Bool, usize::from(is_in_word)),
        1 => operand(Type::Flags, 3 * usize::from(is_in_word)),
        2 if !is_in_word => operand(Type::Opaque("Suit"), 0),
        _ => small_int(it, is_in_word),
    };
    let index = it.earlier.len();
    let value = if matches!(field.ty, Type::Flags) {
        format!("v{index}.bits()")
    } else {
        format!("*v{index}")
    };
    let is_ordered = !matches!(field.ty, Type::Bool);
    it.earlier.push(field);
    Subject {
        name: format!("{}{index}", it.prefix),
        number: format!("({value} as i64)"),
        is_ordered,
    }
}

/// Whether the next operand lives in the word.
fn is_in_word(it: &mut Draft<'_>) -> bool {
    if it.is_extensible { it.field.bit_count > 0 } else { it.has_room(3) && it.dice.percent(35) }
}

/// An integer whose seeded values are from 0 to 3.
fn small_int(it: &mut Draft<'_>, is_in_word: bool) -> Field {
    let is_signed = !is_in_word && it.dice.percent(30);
    let int = Int { is_signed, bits: it.dice.pick(&[8, 8, 16, 32, 64]) };
    let mut field = operand(Type::Int(int), 2 * usize::from(is_in_word));
    if !is_in_word && it.dice.percent(30) {
        let coding = it.dice.pick(&["varint", "uvarint", "u8", "i24", "escape(2 => u16)"]);
        field.keys.0.push(("wire", "as", coding.into()));
    }
    field
}

fn operand(ty: Type, bit_count: usize) -> Field {
    let key = if matches!(ty, Type::Bool) { "bit" } else { "bits" };
    let mut field =
        Field { is_operand: true, bit_count, is_in_word: bit_count > 0, ..Field::new(ty) };
    field.keys.0.extend(field.is_in_word.then(|| ("flag", key, String::new())));
    field
}
