//! A struct or a variant: its size, the order of its bytes, and the fields that only one side has.

use std::collections::HashSet;

use super::conditions::condition_text;
use super::crossing::{Crossing, Scope};
use super::pairing::Paired;
use super::report::Effect;
use super::word::{BitUse, BitUses, bits_text};
use crate::schema::{Field, Record, Role, Schema, Term, Type};

/// Something that has a place among the bytes of a record.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Size,
    Word,
    Field(usize),
}

/// Every part of `record`, in wire order.
fn parts(record: &Record) -> impl Iterator<Item = Part> {
    (0..=record.fields.len()).flat_map(|at| {
        let size = record.size.as_ref().filter(|it| it.position == at).map(|_| Part::Size);
        let word = record.word.as_ref().filter(|it| it.position == at).map(|_| Part::Word);
        [size, word, (at < record.fields.len()).then_some(Part::Field(at))].into_iter().flatten()
    })
}

/// Whether `field` may take bytes outside the word.
fn has_payload(schema: &Schema, field: &Field) -> bool {
    let takes_bytes = match (&field.role, schema.enum_of(&field.ty)) {
        (Role::InWord, Some(it)) => {
            it.size.is_some() || !it.variants.iter().all(|it| it.is_empty())
        }
        (Role::InWord | Role::IsTrue | Role::Tag, _) => false,
        (Role::Always, _) => {
            !matches!(&field.ty, Type::Tuple { members, .. } if members.is_empty())
        }
        _ => true,
    };
    takes_bytes || field.align.is_some()
}

/// The bytes of two versions of a record, laid side by side.
struct Layout {
    /// The parts of the writer that may take bytes.
    written: Vec<Part>,
    /// Those of them that the reader has, in the writer's order.
    common: Vec<Part>,
    /// The same in the reader's order, each after its position among all the reader's parts.
    common_as_read: Vec<(usize, Part)>,
}

impl Layout {
    fn new(writer: &Schema, records: &Paired<'_>) -> Self {
        let takes_bytes = |part: &Part| match *part {
            Part::Field(index) => has_payload(writer, &records.written.fields[index]),
            Part::Size | Part::Word => true,
        };
        let written: Vec<_> = parts(records.written).filter(takes_bytes).collect();
        let as_written = |(at, part)| match part {
            Part::Field(index) => Some((at, Part::Field(records.to_written[index]?))),
            Part::Size | Part::Word => Some((at, part)),
        };
        let mut common_as_read: Vec<_> =
            parts(records.read).enumerate().filter_map(as_written).collect();
        common_as_read.retain(|(_, part)| written.contains(part));
        let known: HashSet<_> = common_as_read.iter().map(|it| it.1).collect();
        let common = written.iter().copied().filter(|part| known.contains(part)).collect();
        Self { written, common, common_as_read }
    }

    /// Whether the writer's field `index` takes bytes, and the reader knows nothing after them.
    fn follows_common(&self, index: usize) -> bool {
        self.written
            .iter()
            .rev()
            .take_while(|part| Some(*part) != self.common.last())
            .any(|part| *part == Part::Field(index))
    }

    /// Whether the writer has no bytes left when the reader comes to its field `index`.
    fn is_used_up_at(&self, read: &Record, index: usize) -> bool {
        let at = parts(read).position(|part| part == Part::Field(index));
        self.common == self.written && self.common_as_read.last().map(|last| last.0) < at
    }
}

impl<'a> Crossing<'a> {
    pub fn record(&mut self, place: &str, records: &Paired<'a>, is_delta: bool, scope: &Scope) {
        let Paired { written, read, .. } = *records;
        self.compare_optional(
            place,
            "its size",
            written.size.as_ref(),
            read.size.as_ref(),
            Effect::Misread,
        );
        self.word(place, records);
        let layout = Layout::new(self.writer, records);
        self.order(place, records, &layout, scope);

        let scope = &Scope { is_last: scope.is_last || written.size.is_some(), ..scope.clone() };
        let (writer, reader) = (BitUses::of(written), BitUses::of(read));
        for (index, field) in written.fields.iter().enumerate() {
            if let Some(other) = records.to_read[index].map(|index| &read.fields[index]) {
                let is_last = scope.is_last && layout.written.last() == Some(&Part::Field(index));
                let place = format!("{place}.{}", self.newer(&field.name, &other.name));
                self.field(
                    &place,
                    (field, other),
                    records,
                    is_delta,
                    &Scope { is_last, ..scope.clone() },
                );
            } else {
                let effect =
                    self.unknown_field(field, &reader, layout.follows_common(index), read, scope);
                self.note_field(place, field, self.only_written(), effect);
            }
        }
        for (index, field) in
            read.fields.iter().enumerate().filter(|(index, _)| records.to_written[*index].is_none())
        {
            let is_at_end = scope.is_last && layout.is_used_up_at(read, index);
            let effect = self.missing_field(
                field,
                &writer,
                is_at_end && !(is_delta && field.delta),
                records,
                scope,
            );
            let effect = effect.max(self.setting_context(None, field, records, &scope.context));
            self.note_field(place, field, self.only_read(), effect);
        }
    }

    fn note_field(&mut self, place: &str, field: &Field, change: &str, effect: Effect) {
        let detail = match &field.role {
            Role::When { terms, .. } => format!("sent when `{}`", condition_text(terms)),
            _ => format!("with {}", bits_text(&field.bits)),
        };
        self.note(&format!("{place}.{}", field.name), format!("{change}, {detail}"), effect);
    }

    fn order(&mut self, place: &str, records: &Paired<'_>, layout: &Layout, scope: &Scope) {
        let mut written = layout.common.clone();
        let mut read: Vec<_> = layout.common_as_read.iter().map(|it| it.1).collect();
        if written == read && scope.is_exact {
            // Keys are sorted field by field, so even a field that lives in the word has its turn.
            read = records.to_written.iter().flatten().map(|index| Part::Field(*index)).collect();
            written = parts(records.written).filter(|part| read.contains(part)).collect();
        }
        let Some((a, b)) = written.iter().zip(&read).find(|(a, b)| a != b) else { return };
        let name = |part: &Part| match *part {
            Part::Size => "the size",
            Part::Word => "the flags word",
            Part::Field(index) => {
                let read =
                    records.to_read[index].map_or("", |index| &records.read.fields[index].name);
                self.newer(&records.written.fields[index].name[..], read)
            }
        };
        let (first_then, first_now) = self.old_and_new(name(a), name(b));
        self.note(
            place,
            format!("its order changed: {first_now} now comes before {first_then}"),
            Effect::Misread,
        );
    }

    /// The effect of a field that only the writer has.
    fn unknown_field(
        &self,
        field: &Field,
        reader: &BitUses,
        follows_common: bool,
        read: &Record,
        scope: &Scope,
    ) -> Effect {
        let has_payload = has_payload(self.writer, field);
        let has_bit = |used: BitUse| field.bits.iter().any(|bit| reader.get(*bit) == used);
        if has_bit(BitUse::Claimed) || has_bit(BitUse::Always) {
            Effect::Misread
        } else if has_bit(BitUse::Free) {
            let sends_under_clear_bits =
                field.inverted || matches!(field.role, Role::Narrow(_) | Role::InWord);
            if has_payload && sends_under_clear_bits { Effect::Misread } else { Effect::Refused }
        } else if !has_payload && field.bits.is_empty() {
            Effect::None
        } else if !has_payload || read.skips_rest && follows_common {
            if scope.is_exact { Effect::Misread } else { Effect::Skipped }
        } else if let Role::When { terms, .. } = &field.role {
            unless_never_sent(terms)
        } else if follows_common && scope.is_last {
            Effect::Refused
        } else {
            Effect::Misread
        }
    }

    /// The effect of a field that only the reader has. `is_at_end` if it finds no bytes left.
    fn missing_field(
        &self,
        field: &Field,
        writer: &BitUses,
        is_at_end: bool,
        records: &Paired<'_>,
        scope: &Scope,
    ) -> Effect {
        let is_absent = match &field.role {
            Role::Always if !has_payload(self.reader, field) => return Effect::None,
            Role::Always if is_at_end => {
                let is_optional = field.ty.may_be_cut_off() && field.align.is_none();
                return if is_optional { Effect::Absent } else { Effect::Refused };
            }
            Role::When { terms, .. } if !self.never_holds(terms, records, &scope.context) => {
                return unless_never_sent(terms);
            }
            Role::When { .. } => true,
            Role::IsTrue | Role::IsSome | Role::IsPresent(_) => {
                writer.are_fixed_at(&field.bits, field.inverted)
            }
            Role::InWord => {
                writer.are_fixed_at(&field.bits, false)
                    && field.align.is_none()
                    && self.absent_value(field).is_some()
            }
            Role::Always | Role::Narrow(_) | Role::Tag => false,
        };
        if is_absent { Effect::Absent } else { Effect::Misread }
    }
}

fn unless_never_sent(terms: &[Term]) -> Effect {
    Effect::Unless(format!("`{}` never holds in it", condition_text(terms)))
}
