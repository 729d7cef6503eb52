//! The edits, each of one step.

use std::mem;

use flagpack_changes::Dice;

use super::choose::{self, EXTRAS, LENGTHS, RULES};
use super::{Declaration, FLOATS, Field, INTS, Leaf, Protocol, Record, Slot, Wrapper};

/// The place for an edit, picked at random.
struct Site<'a> {
    declaration: &'a mut Declaration,
    /// The position of that type.
    index: usize,
    record: usize,
    /// It is past the end if the record has no fields.
    field: usize,
    /// The first of three unused ids.
    id: usize,
    dice: &'a mut Dice,
}

pub struct Edit {
    pub name: &'static str,
    /// Whether `reads_old`, and whether `read_by_old`, must hold after it.
    pub must_accept: [bool; 2],
    /// Gives `None` if the edit has no meaning there.
    apply: fn(&mut Site<'_>) -> Option<()>,
}

const fn edit(name: &'static str, apply: fn(&mut Site<'_>) -> Option<()>) -> Edit {
    Edit { name, must_accept: [false, false], apply }
}

/// The edits that `changes_since` promises to accept.
const USUAL: &[Edit] = &[
    Edit { must_accept: [true, true], ..edit("a rename", rename) },
    Edit { must_accept: [true, false], ..edit("a field on a free bit", add_on_free_bit) },
    Edit {
        must_accept: [true, true],
        ..edit("a field at the end of an extensible record", extend_record)
    },
    Edit { must_accept: [true, false], ..edit("a larger max", raise_max) },
    Edit { must_accept: [true, false], ..edit("a new variant", |it| add_variant(it, false)) },
    Edit {
        must_accept: [true, true],
        ..edit("a new variant beside `other`", |it| add_variant(it, true))
    },
];

/// Those that add a part. They also build up each seed's first protocol.
const ADDITIONS: &[Edit] = &[
    edit("a new field", |it| add_field(it, |_, _| None)),
    edit("a new field with a condition", |it| {
        add_field(it, |record, dice| Some(choose::condition(record, dice)))
    }),
    edit("a new field with a bit", |it| {
        add_field(it, |record, dice| Some(Slot::Bit(choose::bit(record, dice))))
    }),
    edit("a new trailing field", |it| add_field(it, |_, _| Some(Slot::Trailing))),
    edit("any new variant", add_any_variant),
    edit("a new `other` variant", add_other),
];

const OTHERS: &[Edit] = &[
    edit("a removed field", remove_field),
    edit("two fields that swap places", |it| it.with_next(mem::swap)),
    edit("two fields that swap bits", |it| {
        it.with_next(|a, b| mem::swap(&mut a.slot, &mut b.slot))
    }),
    edit("two fields that swap types", |it| {
        it.with_next(|a, b| mem::swap(&mut a.leaf, &mut b.leaf))
    }),
    edit("a shared bit", share),
    edit("another slot", |it| it.set(choose::slot, |field| &mut field.slot)),
    edit("another condition", |it| it.set(choose::condition, |field| &mut field.slot)),
    edit("another context", |it| it.set(choose::subject, |field| &mut field.context)),
    edit("another container", |it| {
        it.set(|_, dice| choose::wrapper(dice), |field| &mut field.wrapper)
    }),
    edit("another length", |it| it.set(|_, dice| dice.pick(LENGTHS), |field| &mut field.length)),
    edit("another default or present_if", |it| {
        it.set(|_, dice| dice.pick(RULES), |field| &mut field.rule)
    }),
    edit("another key of the bit", |it| {
        it.set(|_, dice| dice.pick(EXTRAS), |field| &mut field.extra)
    }),
    edit("another `Default`", |it| {
        it.set(|_, dice| dice.percent(50), |field| &mut field.starts_at_one)
    }),
    edit("another alignment", |it| {
        it.set(|_, dice| dice.percent(10), |field| &mut field.is_aligned)
    }),
    edit("another number", change_number),
    edit("more bits for a value", widen),
    edit("another word", |it| it.set_key(&["", "u8", "u16", "varint"], |record| &mut record.flags)),
    edit("another size", |it| {
        it.set_key(
            &["", "", "size = u8", "size = varint", "size = u16, size_counts = all"],
            |record| &mut record.size,
        )
    }),
    edit("another magic", |it| it.set_key(&["", "", "M", "MN"], |record| &mut record.magic)),
    edit("another `always`", |it| {
        it.set_key(&[None, None, Some(1), Some(6)], |record| &mut record.always)
    }),
    edit("another place for the word", |it| {
        it.set_key(&[false, false, true], |record| &mut record.has_word_after_first)
    }),
    edit("`extensible`", |it| it.set_key(&[false, true, true], |record| &mut record.is_extensible)),
    edit("another tag for a variant", |it| {
        it.set_key(&[0, 1, 2, 3, 5, 130], |record| &mut record.tag)
            .filter(|()| it.declaration.is_enum)
    }),
    edit("a word that grows by `extend`", extend_word),
    edit("another key of the type", change_type_key),
    edit("a removed variant", remove_variant),
];

impl Site<'_> {
    /// The keys and the fields of `other` are left as they are.
    fn record(&mut self) -> Option<&mut Record> {
        Some(&mut self.declaration.records[self.record]).filter(|record| !record.is_other)
    }

    fn field(&mut self) -> Option<&mut Field> {
        let index = self.field;
        self.record()?.fields.get_mut(index)
    }

    fn set<T>(
        &mut self,
        choose: fn(&Record, &mut Dice) -> T,
        part: fn(&mut Field) -> &mut T,
    ) -> Option<()> {
        let value = choose(&self.declaration.records[self.record], self.dice);
        *part(self.field()?) = value;
        Some(())
    }

    fn set_key<T: Clone>(&mut self, choices: &[T], key: fn(&mut Record) -> &mut T) -> Option<()> {
        let value = self.dice.pick(choices);
        *key(self.record()?) = value;
        Some(())
    }

    fn with_next(&mut self, edit: fn(&mut Field, &mut Field)) -> Option<()> {
        let index = self.field;
        let [a, b, ..] = self.record()?.fields.get_mut(index..)? else { return None };
        edit(a, b);
        Some(())
    }
}

fn rename(it: &mut Site<'_>) -> Option<()> {
    let name = match it.dice.below(3) {
        0 => &mut it.declaration.name,
        1 if it.declaration.is_enum => &mut it.declaration.records[it.record].name,
        _ => &mut it.field()?.name,
    };
    name.push('x');
    Some(())
}

/// Inserts a field, whose slot `slot` may pick.
fn add_field(it: &mut Site<'_>, slot: fn(&Record, &mut Dice) -> Option<Slot>) -> Option<()> {
    let record = &it.declaration.records[it.record];
    let mut field = choose::field(it.id, it.index + 1, record, it.dice);
    field.slot = slot(record, it.dice).unwrap_or(field.slot);
    let anywhere = it.dice.below(record.fields.len() + 1);
    let index = it.dice.pick(&[anywhere, record.fields.len()]);
    it.record()?.fields.insert(index, field);
    Some(())
}

/// A field with a bit, whose default is also its value in the `Default` of its record.
fn optional_field(it: &mut Site<'_>, bit: u8) -> Field {
    let leaf = choose::leaf(it.index + 1, it.dice);
    Field { slot: Slot::Bit(bit), ..choose::plain_field(it.id, leaf, choose::wrapper(it.dice)) }
}

fn add_on_free_bit(it: &mut Site<'_>) -> Option<()> {
    let (bit, index) = (it.dice.below(8) as u8, it.field);
    let field = optional_field(it, bit);
    it.record().filter(|record| record.has_word())?.fields.insert(index, field);
    Some(())
}

/// The field is kept out of keys, which an old reader could no longer tell apart.
fn extend_record(it: &mut Site<'_>) -> Option<()> {
    let bit =
        it.record().filter(|record| record.is_extensible)?.bits().max().map_or(0, |bit| bit + 1);
    let field = Field { leaf: Leaf::Float(1), wrapper: Wrapper::Bare, ..optional_field(it, bit) };
    it.record().filter(|_| bit < 8)?.fields.push(field);
    Some(())
}

fn raise_max(it: &mut Site<'_>) -> Option<()> {
    let field = it.field()?;
    field.length = match field.length {
        "max = 2" => "max = 3",
        "max = 3" => "max = 200",
        "max = 200" => "",
        "len = u8, max = 2" => "len = u8, max = 3",
        "len = u8, max = 3" => "len = u8",
        _ => return None,
    };
    Some(())
}

fn new_variant(it: &mut Site<'_>) -> Record {
    Record {
        id: it.id,
        name: format!("V{}", it.id),
        tag: it.dice.pick(&[0, 1, 2, 3, 4, 5, 7]),
        ..Record::default()
    }
}

fn add_any_variant(it: &mut Site<'_>) -> Option<()> {
    let mut variant = new_variant(it);
    if it.dice.percent(60) {
        variant.fields.push(choose::field(it.id + 1, it.index + 1, &variant, it.dice));
    }
    it.declaration.records.push(variant);
    Some(())
}

/// Beside `other`, its float keeps the enum out of keys.
fn add_variant(it: &mut Site<'_>, has_other: bool) -> Option<()> {
    let mut variant = new_variant(it);
    if has_other || it.dice.percent(50) {
        variant.fields.push(choose::plain_field(it.id + 1, Leaf::Float(1), Wrapper::Bare));
    }
    let Declaration { records, size, .. } = it.declaration;
    let is_skippable = !has_other || !size.is_empty();
    (records.iter().any(|record| record.is_other) == has_other && is_skippable)
        .then(|| records.push(variant))
}

fn add_other(it: &mut Site<'_>) -> Option<()> {
    let mut fields = vec![choose::plain_field(it.id + 1, Leaf::Int(0), Wrapper::Bare)];
    if it.dice.percent(30) {
        fields.push(Field {
            slot: Slot::Trailing,
            ..choose::plain_field(it.id + 2, Leaf::Int(0), Wrapper::List)
        });
    }
    let variant = Record { is_other: true, tag: 255, fields, ..new_variant(it) };
    it.declaration.records.push(variant);
    Some(())
}

fn remove_field(it: &mut Site<'_>) -> Option<()> {
    let id = it.field()?.id;
    it.record()?.fields.retain(|field| field.id != id);
    Some(())
}

fn remove_variant(it: &mut Site<'_>) -> Option<()> {
    it.declaration.records.remove(it.record);
    Some(())
}

fn share(it: &mut Site<'_>) -> Option<()> {
    it.with_next(|a, b| {
        if let Slot::Bit(bit) | Slot::Shared(bit) = a.slot {
            (a.slot, b.slot) = (Slot::Shared(bit), Slot::Shared(bit));
        }
    })
}

fn change_number(it: &mut Site<'_>) -> Option<()> {
    let step = it.dice.pick(&[-2, -1, -1, 1, 1, 2]);
    let (index, len) = match &mut it.field()?.leaf {
        Leaf::Int(index) => (index, INTS.len()),
        Leaf::Float(index) => (index, FLOATS.len()),
        _ => return None,
    };
    *index = index.checked_add_signed(step).filter(|index| *index < len)?;
    Some(())
}

fn widen(it: &mut Site<'_>) -> Option<()> {
    let bit = choose::bit(&it.declaration.records[it.record], it.dice);
    let Slot::Bits(bits) = &mut it.field()?.slot else { return None };
    (bits.len() < 5).then(|| bits.push(bit))
}

fn extend_word(it: &mut Site<'_>) -> Option<()> {
    let bit = it.dice.below(8) as u8;
    let record = it.record()?;
    (record.flags, record.extend) = ("u16", Some(bit));
    Some(())
}

fn change_type_key(it: &mut Site<'_>) -> Option<()> {
    match it.dice.below(5) {
        0 => it.declaration.has_delta ^= true,
        1 | 2 => it.declaration.tag = it.dice.pick(&["", "u16", "varint"]),
        _ => {
            it.declaration.size =
                it.dice.pick(&["", "size = varint", "size = u16, size_after = tag"])
        }
    }
    Some(())
}

/// `protocol` after `edit`, if some tries find a place where it is valid.
fn attempt(protocol: &Protocol, edit: &Edit, dice: &mut Dice) -> Option<Protocol> {
    (0..30).find_map(|_| {
        let mut edited = Protocol { next_id: protocol.next_id + 3, ..protocol.clone() };
        let index = dice.below(edited.types.len());
        let declaration = &mut edited.types[index];
        let record = dice.below(declaration.records.len());
        let field = dice.below(declaration.records[record].fields.len().max(1));
        (edit.apply)(&mut Site { declaration, index, record, field, id: protocol.next_id, dice })?;
        (edited.types != protocol.types && edited.is_valid()).then_some(edited)
    })
}

/// An edit, and what it makes of `protocol`.
pub fn edited(protocol: &Protocol, dice: &mut Dice) -> (&'static Edit, Protocol) {
    loop {
        let edits = dice.pick(&[USUAL, ADDITIONS, ADDITIONS, OTHERS, OTHERS, OTHERS]);
        let edit = &edits[dice.below(edits.len())];
        if let Some(edited) = attempt(protocol, edit, dice) {
            return (edit, edited);
        }
    }
}

/// An enum that can serve as a version, a struct, a struct or an enum, and the root.
fn bare_protocol(dice: &mut Dice) -> Protocol {
    let bare = |id, leaf| choose::plain_field(id, leaf, Wrapper::Bare);
    let record = |id: usize, tag, fields| Record {
        id,
        name: format!("V{id}"),
        tag,
        fields,
        ..Record::default()
    };
    let has_delta = dice.percent(65);
    let declare = |name: &str, is_enum, records| Declaration {
        name: name.to_owned(),
        is_enum,
        has_delta,
        records,
        ..Declaration::default()
    };
    let context = dice.percent(70).then_some(7);
    let first = Field { name: "first".to_owned(), ..bare(3, Leaf::Int(0)) };
    let item = Record { is_extensible: dice.percent(40), ..record(2, 0, vec![first]) };
    let holder = record(
        4,
        0,
        vec![choose::plain_field(
            5,
            Leaf::Derived(1),
            dice.pick(&[Wrapper::Bare, Wrapper::List, Wrapper::Map, Wrapper::Set]),
        )],
    );
    let root = record(
        6,
        0,
        vec![bare(7, Leaf::Derived(0)), Field { context, ..bare(8, Leaf::Derived(2)) }],
    );
    let types = vec![
        declare("Kind", true, vec![record(0, 0, vec![]), record(1, 1, vec![])]),
        declare("Item", false, vec![item]),
        declare("Holder", dice.percent(50), vec![holder]),
        declare("Root", false, vec![root]),
    ];
    Protocol { types, next_id: 9 }
}

pub fn protocol(dice: &mut Dice) -> Protocol {
    let mut protocol = bare_protocol(dice);
    for _ in 0..24 {
        protocol = edited(&protocol, dice).1;
    }
    protocol
}
