//! One struct or enum: its records, its tags and its generic parameters.

use flagpack_test_kit::Dice;

use super::field::{Field, Keys};
use super::field_keys::{self, bare};
use super::record::{self, Record};
use super::types::{Derived, Int, Type};
use super::{Family, choose_type, sizing};

#[derive(Default)]
pub struct Declaration {
    pub name: String,
    pub is_root: bool,
    pub is_enum: bool,
    pub has_delta: bool,
    /// Whether it ends in `len = rest`.
    pub is_open: bool,
    pub keys: Keys,
    pub repr: Option<Int>,
    /// The discriminant of each variant.
    pub tags: Vec<i128>,
    pub records: Vec<Record>,
}

/// A key's name, and a function that returns its value or leaves it out.
type Key = (&'static str, fn(&Declaration, &Family, &mut Dice) -> Option<String>);

/// The keys of any type. Those that a struct has in common with a variant are in `record`.
const TYPE_KEYS: &[Key] = &[
    ("delta", |it, _, _| bare(it.has_delta)),
    ("crate", |_, _, dice| dice.percent(5).then(|| "::flagpack".into())),
];

const ENUM_KEYS: &[Key] = &[
    ("tag", tag),
    ("size_after", |it, _, dice| (it.keys.has_size() && dice.percent(50)).then(|| "tag".into())),
    ("magic", |_, _, dice| record::magic(dice)),
    ("flags", |_, _, dice| dice.percent(25).then(|| dice.pick(&["u16", "u24", "varint"]).into())),
    ("endian", |_, family, dice| family.may_be_big.then(|| dice.pick(&["big", "little"]).into())),
];

fn tag(it: &Declaration, _: &Family, dice: &mut Dice) -> Option<String> {
    let holds = |(min, max)| it.tags.iter().all(|tag| (min..=max).contains(tag));
    let widths = Int::widths().into_iter().filter(|width| holds(width.range()));
    let widths: Vec<_> = widths.map(|width| width.to_string()).collect();
    match dice.below(10) {
        0 | 1 => Some("varint".into()),
        2..=4 => Some(dice.pick(&widths)),
        5 => Some("uvarint".into()),
        _ => None,
    }
}

impl Declaration {
    /// Chooses all that is not given in `self`. It will hold the family's latest type.
    pub fn fill(mut self, family: &mut Family, dice: &mut Dice) -> Self {
        self.is_enum = dice.percent(40);
        let count = if self.is_enum { 1 + dice.below(4) } else { 1 };
        if self.is_enum {
            self.choose_tags(count, dice);
        }
        if self.is_enum && !self.is_open {
            self.keys = sizing::choose(family, dice);
        }
        for (name, choose) in TYPE_KEYS.iter().chain(if self.is_enum { ENUM_KEYS } else { &[] }) {
            if let Some(value) = choose(&self, family, dice) {
                self.keys.0.push(("flagpack", name, value));
            }
        }
        let main = dice.below(count);
        for index in 0..count {
            let is_other = !self.is_open && index > 0 && index == count - 1 && dice.percent(35);
            let record = self.record(index == main, is_other, family, dice);
            self.records.push(record);
        }
        if !self.records.iter().any(Record::has_word) {
            self.keys.0.retain(|key| key.1 != "flags");
        }
        self
    }

    fn choose_tags(&mut self, count: usize, dice: &mut Dice) {
        self.tags = (0..count as i128).collect();
        if dice.percent(50) {
            return;
        }
        let repr = Int { is_signed: dice.percent(40), bits: dice.pick(&[8, 16, 32, 64]) };
        // GDScript cannot hold a tag above `i64::MAX`.
        let (min, max) = (repr.range().0, repr.range().1.min(i64::MAX.into()));
        let mut pool = vec![0, 1, 2, 5, 7, 100, max];
        pool.extend([-1, min].into_iter().filter(|_| repr.is_signed));
        self.tags.fill_with(|| pool.swap_remove(dice.below(pool.len())));
        self.repr = Some(repr);
    }

    /// The main record holds the family's latest type, and the `len = rest` if there is one.
    fn record(
        &self,
        is_main: bool,
        is_other: bool,
        family: &mut Family,
        dice: &mut Dice,
    ) -> Record {
        let count = if self.is_enum { dice.below(4) } else { dice.pick(&[0, 1, 2, 3, 4, 5, 6, 7]) };
        let mut types: Vec<_> = (0..count).map(|_| self.field_type(family, dice)).collect();
        if let Some(latest) = family.declared.last().filter(|_| is_main) {
            let ty = choose_type::wrapped(dice, family, Type::Derived(latest.clone()));
            types.insert(dice.below(count + 1), ty);
        }
        let mut record = Record { prefix: dice.pick(&["f", "f", ""]), ..Record::default() };
        if !self.is_open && !self.keys.has_size() {
            record.keys = sizing::choose(family, dice);
        }
        if is_other {
            record.keys.0.push(("flagpack", "other", String::new()));
            record.fields.push(self.unknown_tag());
            // Without a size, nothing says how many bytes an unknown variant has.
            let is_bare = |known: &Record| known.fields.is_empty() && known.keys.0.is_empty();
            if !(self.keys.has_size() || record.keys.has_size() || self.records.iter().all(is_bare))
            {
                record.keys.0.push(("flagpack", "size", "varint".into()));
            }
        }
        let sized = if self.keys.has_size() { &self.keys } else { &record.keys };
        let (is_extensible, may_align) = (sized.has("extensible"), !sized.has_varying_size());
        let has_ending =
            is_main && self.is_open || sized.has_size() && !is_extensible && dice.percent(50);
        let ending = if has_ending { choose_type::ending(dice, family) } else { Vec::new() };
        let types = types.into_iter().map(|ty| (ty, false));
        for (ty, takes_rest) in types.chain(ending.into_iter().map(|ty| (ty, true))) {
            field_keys::Draft {
                field: Field::new(ty),
                earlier: &mut record.fields,
                family,
                dice,
                prefix: record.prefix,
                has_delta: self.has_delta && !is_other,
                takes_rest,
                is_root: self.is_root,
                is_extensible,
                may_align,
            }
            .finish();
        }
        record::Draft {
            record: &mut record,
            dice,
            inherited: self.is_enum.then_some(&self.keys),
            may_be_big: family.may_be_big,
            widest_word: if family.is_portable { 64 } else { 128 },
            free: Vec::new(),
        }
        .finish();
        record
    }

    /// The first field of an `other` variant. No variant has a tag below 64 with bit 3 set.
    fn unknown_tag(&self) -> Field {
        let ty = Type::Int(self.repr.unwrap_or(Int::unsigned(8)));
        Field { make_lossless: Some("*v = *v & 63 | 8;".into()), ..Field::new(ty) }
    }

    fn field_type(&self, family: &Family, dice: &mut Dice) -> Type {
        let target = match dice.below(25) {
            0 if !self.is_open => {
                Derived { spelling: "Self".into(), has_delta: self.has_delta, ..Derived::default() }
            }
            1 if !self.is_root && !family.is_open && !family.borrows => Derived {
                spelling: family.root_name(),
                has_delta: family.has_delta,
                may_be_empty: true,
                ..Derived::default()
            },
            _ => return choose_type::any(dice, family),
        };
        choose_type::recursive(dice, target)
    }

    /// What a field of this type needs to know. `spelling` is its name with its arguments.
    pub fn summary(&self, spelling: String) -> Derived {
        let first = &self.records[0];
        let is_bare = !self.is_enum
            && !first.has_word()
            && !first.keys.has("magic")
            && !first.keys.has_size();
        let tag_bits =
            self.tags.iter().map(|tag| (i128::BITS - tag.leading_zeros()) as usize).max();
        let reads_context =
            self.records.iter().flat_map(|record| &record.fields).any(Field::needs_context);
        let has_other = self.records.iter().any(|record| record.keys.has("other"));
        let has_head =
            self.keys.has("magic") || self.keys.has_size() && !self.keys.has("size_after");
        let fits_word = !(self.is_open || has_head || has_other || reads_context);
        let unit = self.records.iter().position(|record| record.fields.is_empty());
        let member = first.fields.iter().position(|field| {
            field.ty.int().is_some()
                && !field.keys.has_any(&["skip", "present_if", "shared", "when"])
        });
        Derived {
            has_delta: self.has_delta,
            is_open: self.is_open,
            is_recursive: false,
            reads_context,
            may_be_empty: is_bare && first.fields.iter().all(Field::may_be_empty),
            tag_bits: tag_bits.filter(|bits| fits_word && *bits <= 8).map(|bits| bits.max(1)),
            constant: unit.filter(|_| self.is_enum).map(|i| format!("{}::V{i}", self.name)),
            member: member
                .filter(|_| !self.is_enum)
                .map(|i| (format!("{}{i}", first.prefix), u8::from(first.fields[i].starts_at_one))),
            spelling,
        }
    }
}
