//! The table of `#[flag]` and `#[wire]` keys. A new key is a row here, and a function to choose it.

use flagpack_test_kit::Dice;

use super::field::Field;
use super::types::{Int, Type};
use super::{Family, conditions, presence};

/// A field whose keys are being chosen, and its surroundings.
pub struct Draft<'a> {
    pub field: Field,
    pub earlier: &'a mut Vec<Field>,
    pub family: &'a mut Family,
    pub dice: &'a mut Dice,
    /// What comes before a field's index in its name: `f`, or nothing in a tuple.
    pub prefix: &'static str,
    pub has_delta: bool,
    /// Whether this field must end its type with `len = rest`.
    pub takes_rest: bool,
    pub is_root: bool,
    /// Whether its record is `extensible`, so that every field after a flagged one is flagged.
    pub is_extensible: bool,
    pub may_align: bool,
}

struct Key {
    attribute: &'static str,
    name: &'static str,
    /// The field must have one of these, if there are any.
    needs: &'static [&'static str],
    /// The field must have none of these.
    excludes: &'static [&'static str],
    /// Returns the key's value, which may be empty, or `None` to leave the key out.
    choose: fn(&mut Draft<'_>) -> Option<String>,
}

type Names = &'static [&'static str];
type Choose = fn(&mut Draft<'_>) -> Option<String>;

const fn flag(name: &'static str, needs: Names, excludes: Names, choose: Choose) -> Key {
    Key { attribute: "flag", name, needs, excludes, choose }
}

const fn wire(name: &'static str, needs: Names, excludes: Names, choose: Choose) -> Key {
    Key { attribute: "wire", name, needs, excludes, choose }
}

/// Each `escape`, and the bits of its widest integer.
const ESCAPES: [(&str, u32); 3] = [
    ("escape(254 => u24)", 24),
    ("escape(126 => u16, 127 => u64)", 64),
    ("escape(1 => u8, 2 => u16, 7 => u24, 255 => u32)", 32),
];

const A_BIT: Names = &["bit", "bits"];

const ADJUSTED: Names = &["offset", "clamp"];

/// The only keys of a trailing `Option`.
const TRAILING: Names =
    &["with", "via", "as", "scale", "round", "wrap", "offset", "clamp", "len", "endian"];

/// Keys are chosen in this order, so a row can only need or exclude those above it.
const KEYS: &[Key] = &[
    wire("skip", &[], &[], skip),
    flag("bits", &[], &[], bits),
    flag("bit", &[], &["bits"], bit),
    flag("when", &[], A_BIT, conditions::when),
    wire("context", &[], &[], conditions::context),
    wire("with", &[], &[], with),
    wire("via", &[], &[], |it| {
        it.field.all_innermost(|ty| matches!(ty, Type::Converted)).then(|| "i16".into())
    }),
    wire("smallest_three", &[], &[], smallest_three),
    wire("as", &[], &["smallest_three"], width),
    wire("scale", &["as"], &[], scale),
    wire("round", &["scale"], &[], round),
    wire("wrap", &["scale"], &[], wrap),
    wire("offset", &["as"], &["scale"], offset),
    wire("clamp", &["as"], &["wrap"], |it| bare(it.dice.percent(12))),
    flag("narrow", A_BIT, ADJUSTED, narrow),
    wire("none", &[], ADJUSTED, none),
    wire("len", &[], &[], len),
    wire("until", &[], &["len"], until),
    wire("count", &[], &["len", "until"], conditions::count),
    wire("max", &[], &[], max),
    wire("endian", &[], &[], endian),
    flag("present_if", A_BIT, &["narrow", "count"], presence::present_if),
    flag("default", &["bit", "bits", "when"], &["narrow", "count"], presence::default),
    flag("lossy", &["present_if"], &[], |it| bare(it.dice.percent(50))),
    flag("inverted", A_BIT, &[], |it| bare(it.dice.percent(15))),
    flag("transient", A_BIT, &["narrow"], |it| bare(it.has_delta && it.dice.percent(15))),
    flag("delta", &[], &[], delta),
    flag("relative", &[], &["narrow", "none"], relative),
    wire(
        "mask",
        &[],
        &["bits", "none", "present_if", "default", "with", "via", "count", "until"],
        mask,
    ),
    wire("align", &[], &[], align),
    flag("shared", &["bit"], &["narrow", "inverted"], shared),
];

impl Draft<'_> {
    /// Chooses the field's keys, and adds it to the earlier fields.
    pub fn finish(mut self) {
        self.field.is_trailing = self.takes_rest && !self.field.all_outermost(Type::is_list);
        for key in KEYS {
            let keys = &self.field.keys;
            if keys.has("skip") || self.field.is_in_word {
                break;
            }
            if keys.has_any(key.excludes) || !key.needs.is_empty() && !keys.has_any(key.needs) {
                continue;
            }
            if self.field.is_trailing && !TRAILING.contains(&key.name) {
                continue;
            }
            if let Some(value) = (key.choose)(&mut self) {
                self.field.keys.0.push((key.attribute, key.name, value));
            }
        }
        let keys = &self.field.keys;
        self.family.has_fine_steps |= keys.has("scale")
            && keys.has_any(&["wrap", "clamp", "offset"])
            && (self.field.is_finer_than_float() || !self.field.has_fixed_width());
        let is_sent_int =
            self.field.ty.int().is_some() && !self.field.keys.has_any(&["skip", "when"]);
        self.field.starts_at_one = is_sent_int && self.dice.percent(25);
        self.earlier.push(self.field);
    }

    /// Whether the word can take `count` more bits. The record needs room for `extend` and `always`,
    /// and for a bit or two in each later field.
    pub fn has_room(&self, count: usize) -> bool {
        self.earlier_bits() + self.field.bit_count + count <= 40
    }

    fn earlier_bits(&self) -> usize {
        self.earlier.iter().map(|field| field.bit_count).sum()
    }
}

/// A key that has no value, or whose value the record fills in.
pub fn bare(is_chosen: bool) -> Option<String> {
    is_chosen.then(String::new)
}

fn skip(it: &mut Draft<'_>) -> Option<String> {
    // Skipping a derived type could leave it unchecked, and the exporter drops a skipped field.
    let is_plain = it.field.all_innermost(|ty| ty.derived().is_none());
    bare(is_plain && !it.takes_rest && it.dice.percent(3))
}

fn bits(it: &mut Draft<'_>) -> Option<String> {
    let count = match &it.field.ty {
        Type::Array(_, len @ 1..) if it.dice.percent(55) => *len,
        Type::Int(int) | Type::Size(int) if !int.is_signed && it.dice.percent(25) => {
            1 + it.dice.below(int.bits.min(12) as usize)
        }
        Type::Flags if it.dice.percent(50) => 3,
        Type::Derived(derived) if it.dice.percent(60) => derived.tag_bits? + it.dice.below(2),
        _ => return None,
    };
    if !it.has_room(count) {
        return None;
    }
    it.field.bit_count = count;
    it.field.is_in_word = !matches!(it.field.ty, Type::Array(..));
    bare(true)
}

fn bit(it: &mut Draft<'_>) -> Option<String> {
    let is_needed = it.is_extensible && it.earlier_bits() > 0;
    it.field.bit_count = usize::from(is_needed || it.dice.percent(62));
    bare(it.field.bit_count == 1)
}

fn with(it: &mut Draft<'_>) -> Option<String> {
    it.field.all_innermost(|ty| matches!(ty, Type::Foreign)).then(|| "Millis".into())
}

fn width(it: &mut Draft<'_>) -> Option<String> {
    let is_chosen = if it.field.all_innermost(Type::is_float) {
        it.dice.percent(65)
    } else {
        let is_needed = it.field.all_innermost(|ty| matches!(ty, Type::Size(_)));
        is_needed || it.field.all_innermost(|ty| ty.int().is_some()) && it.dice.percent(40)
    };
    if !is_chosen {
        return None;
    }
    let (coding, width) = match it.dice.below(10) {
        0 | 1 => ("varint".into(), None),
        // The steps of a float count as a `u64`.
        2 => {
            ("uvarint".into(), it.field.all_innermost(Type::is_float).then_some(Int::unsigned(64)))
        }
        3 => {
            let (escape, bits) = it.dice.pick(&ESCAPES);
            (escape.into(), Some(Int::unsigned(bits)))
        }
        _ => {
            let width = it.dice.pick(&Int::widths());
            (width.to_string(), Some(width))
        }
    };
    it.field.width = width;
    Some(coding)
}

fn scale(it: &mut Draft<'_>) -> Option<String> {
    if !it.field.all_innermost(Type::is_float) {
        return None;
    }
    // The `Default` of a quaternion holds a 1, which must be a whole number of steps.
    let steps = [0.125, 0.5, 1.0, 0.1, 0.01, 1.40625, 3.0, 1e-5];
    let is_quaternion = it.field.ty.spell(&mut |_| None).contains("Quat");
    let step = it.dice.pick(if is_quaternion { &steps[..5] } else { &steps });
    it.field.step = Some(step);
    Some(format!("{step:?}"))
}

fn round(it: &mut Draft<'_>) -> Option<String> {
    let is_narrow = it.field.width.is_some_and(|width| width.bits <= 16);
    let step = it.field.step?;
    let is_exact = [0.125, 0.5, 1.0].contains(&step) || is_narrow && [1.40625, 3.0].contains(&step);
    it.dice.percent(40).then(|| if is_exact { "trunc" } else { "nearest" }.into())
}

fn wrap(it: &mut Draft<'_>) -> Option<String> {
    bare(it.field.has_fixed_width() && it.dice.percent(30))
}

fn smallest_three(it: &mut Draft<'_>) -> Option<String> {
    let is_quaternion = matches!(&it.field.ty, Type::Vector(name, ..) if name == "Quat");
    is_quaternion.then(|| it.dice.pick(&[2, 9, 10, 20]).to_string())
}

fn offset(it: &mut Draft<'_>) -> Option<String> {
    let is_narrow = it.field.width?.bits < 64
        && it.field.all_innermost(|ty| ty.int().is_some_and(|int| int.bits <= 64));
    (is_narrow && it.dice.percent(20)).then(|| "-1".into())
}

fn relative(it: &mut Draft<'_>) -> Option<String> {
    let mut number = &it.field.ty;
    while let Type::Option(inner) | Type::Array(inner, _) | Type::Vector(_, _, inner) = number {
        number = inner;
    }
    let has_steps = number.int().is_some() || number.is_float() && it.field.step.is_some();
    bare(it.has_delta && has_steps && it.dice.percent(25))
}

fn mask(it: &mut Draft<'_>) -> Option<String> {
    const WORDS: [&str; 4] = ["u8", "u24", "u32", "u64"];
    if matches!(it.field.ty, Type::Map("u8", _) | Type::Opaque("BTreeSet<u8>")) {
        // `max` would count words, and the seeded keys take no range.
        return (!it.field.keys.has("max") && it.dice.percent(70))
            .then(|| it.dice.pick(&WORDS).into());
    }
    let has_elements = matches!(&it.field.ty, Type::Array(element, 1..) | Type::Vec(element) if !element.may_be_empty());
    let has_prefix = !matches!(it.field.keys.value("len"), Some("nul" | "rest"));
    let is_plain = it
        .field
        .all_innermost(|ty| ty.int().is_some() || ty.is_float() || matches!(ty, Type::Bool));
    let has_inner_length =
        matches!(it.field.ty, Type::Array(..)) && it.field.keys.has_any(&["len", "max"]);
    (has_elements && has_prefix && is_plain && !has_inner_length && it.dice.percent(30))
        .then(|| it.dice.pick(&WORDS).into())
}

fn narrow(it: &mut Draft<'_>) -> Option<String> {
    let int = match &it.field.ty {
        Type::Array(element, _) if it.field.keys.has("bits") => element.int()?,
        ty => ty.int()?,
    };
    let bits = int.bits.min(it.field.width.unwrap_or(int).bits);
    let narrower: Vec<_> = Int::widths().into_iter().filter(|width| width.bits < bits).collect();
    (!narrower.is_empty() && it.dice.percent(25)).then(|| it.dice.pick(&narrower).to_string())
}

fn none(it: &mut Draft<'_>) -> Option<String> {
    let Draft { field, dice, .. } = it;
    let number = field.ty.optional_number()?;
    // Where an `Option` has a bit or a condition, that says whether it is `None`.
    let has_bit = (field.bit_count > 0 || field.keys.has("when"))
        && matches!(field.ty.leaf(), Type::Option(_));
    let is_signed = field.width.or(number.int()).is_none_or(|it| it.is_signed);
    let is_plain =
        !has_bit && !field.keys.has("wrap") && field.keys.value("round") != Some("trunc");
    (is_plain && dice.percent(60))
        .then(|| dice.pick(&[if is_signed { -1 } else { 100 }, 0, 2]).to_string())
}

fn len(it: &mut Draft<'_>) -> Option<String> {
    let Draft { field, dice, .. } = it;
    if it.takes_rest {
        return Some("rest".into());
    }
    if field.all_outermost(Type::takes_nul) && !field.keys.has_any(ADJUSTED) && dice.percent(20) {
        return Some("nul".into());
    }
    if field.all_outermost(|ty| matches!(ty, Type::Text(_) | Type::Bytes(_))) && dice.percent(20) {
        return Some(dice.pick(&[2, 5, 32]).to_string());
    }
    let is_list = field.all_outermost(|ty| ty.is_list() || ty.is_map());
    let is_level = field.all_outermost(|ty| matches!(ty, Type::Derived(_) | Type::HandWritten));
    if !(field.all_outermost(Type::is_open) || (is_list || is_level) && dice.percent(35)) {
        return None;
    }
    let prefix = dice.pick(&["varint", "u8", "u16", "u24", "u32", ESCAPES[0].0, ESCAPES[2].0]);
    it.family.may_overflow |= is_level && ["u8", "u16"].contains(&prefix);
    Some(prefix.into())
}

fn until(it: &mut Draft<'_>) -> Option<String> {
    // Seeded text holds neither of the first two, and seeded bytes all but never hold the others.
    let ends =
        [r#"b"\xff""#, r#"b"\r\n""#, r#"b"\xa7\x5e\xc3\x19""#, r#"b"\0\0\x01-sixteen-long""#];
    let is_text = it.field.all_outermost(|ty| matches!(ty, Type::Text(_)));
    (it.field.all_outermost(Type::is_list) && it.dice.percent(25))
        .then(|| it.dice.pick(if is_text { &ends } else { &ends[2..] }).into())
}

fn align(it: &mut Draft<'_>) -> Option<String> {
    let is_allowed = it.may_align && !matches!(it.field.ty.leaf(), Type::Bool);
    (is_allowed && it.dice.percent(10)).then(|| it.dice.pick(&[2, 4, 8]).to_string())
}

fn max(it: &mut Draft<'_>) -> Option<String> {
    if it.field.all_outermost(Type::is_map) {
        return it.dice.percent(25).then(|| "3".into());
    }
    let is_list = it.field.all_outermost(Type::is_list);
    let is_allowed = (is_list || it.field.keys.has("len")) && it.field.padded_len().is_none();
    if !(is_allowed && it.dice.percent(25)) {
        return None;
    }
    it.family.may_overflow |= !is_list;
    let limits: &[usize] = match (is_list, it.field.keys.has("count")) {
        (false, _) => &[100, 300],
        // Two factors multiply to 9 at most.
        (true, true) => &[9, 200],
        (true, false) => &[2, 3, 9, 200],
    };
    Some(it.dice.pick(limits).to_string())
}

fn endian(it: &mut Draft<'_>) -> Option<String> {
    let Draft { field, dice, .. } = it;
    let has_prefix = field.keys.value("len").is_some_and(|len| len.starts_with(['u', 'e']));
    let has_numbers = !field.all_innermost(|ty| ty.int().is_none() && !ty.is_float());
    let has_width =
        !matches!(field.keys.value("as"), Some("varint" | "uvarint")) || field.keys.has("narrow");
    let has_effect = has_prefix || has_numbers && has_width;
    (has_effect && dice.percent(20)).then(|| dice.pick(&["big", "big", "little"]).into())
}

fn delta(it: &mut Draft<'_>) -> Option<String> {
    let is_plain_map = it.field.ty.is_map() && !it.field.keys.has_any(&["with", "via"]);
    bare(it.has_delta && (it.field.ty.takes_delta() || is_plain_map) && it.dice.percent(70))
}

/// Joins an earlier field's bit, and marks that field too.
fn shared(it: &mut Draft<'_>) -> Option<String> {
    let is_transient = it.field.keys.has("transient");
    let index = it.earlier.iter().rposition(|other| {
        let keys = &other.keys;
        keys.has("bit")
            && !other.is_operand
            && !keys.has_any(&["narrow", "inverted"])
            && keys.has("transient") == is_transient
    })?;
    if it.is_extensible || !it.dice.percent(25) {
        return None;
    }
    let other = &mut it.earlier[index];
    if other.shares_with.is_none() {
        other.shares_with = Some(index);
        other.keys.0.push(("flag", "shared", String::new()));
    }
    it.field.shares_with = other.shares_with;
    it.field.bit_count = 0;
    bare(true)
}
