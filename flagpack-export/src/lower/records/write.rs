//! Writing the fields of a struct or a variant, in full or as a delta.

use flagpack::schema::Span;
use flagpack::schema::registry::{Field, Record, Role, Type, Word};

use super::delta::{DeltaBase, field_context};
use super::presence::{FieldValue, PresenceBit};
use super::word::{bit, set_bit, unsigned_for};
use crate::lower::state::Lower;
use crate::lower::values::context::Context;
use crate::lower::values::length::position;
use crate::plan::{Expr, Track};

impl Lower<'_> {
    pub fn write_record(
        &mut self,
        record: &Record,
        case: usize,
        base: Option<&Expr>,
        value: &Expr,
    ) {
        self.begin_record(value.ty.id(), case);
        let (fields, against) =
            (self.fields_of(record, case, value), self.against(record, case, base));
        let values: Vec<_> = fields.iter().map(|field| field.value.clone()).collect();
        let mut flags = Expr::bool(false);
        let mut size = None;
        for i in 0..=record.fields.len() {
            if let Some(own) = record.size.filter(|size| size.position == i) {
                size = Some(self.begin_size(own, Track::Mark));
            }
            if let Some(word) = record.word.as_ref().filter(|word| word.position == i) {
                flags = self.compute_word(record, word, &against, &fields);
                self.write_word(record, word, &flags);
            }
            let Some(field) = record.fields.get(i) else { break };
            self.in_field(field.name, |this| {
                if let Role::Tag = field.role {
                    return this.check_tag_is_free(value.ty.id(), field, &values[i]);
                }
                let numbers = this.numbers_for(record, field, &values, &flags);
                let holds = this.condition(field, &numbers);
                this.write_alignment(field, this.is_field_sent(field, &flags, holds.clone()));
                let context = field_context(field, &numbers, &against[i]);
                this.inside_field(field, &numbers, |this| {
                    this.write_field(field, &flags, holds, &against[i], &fields[i], context)
                })
            });
        }
        self.end_size(size, None);
    }

    fn compute_word(
        &mut self,
        record: &Record,
        word: &Word,
        against: &[DeltaBase],
        fields: &[FieldValue],
    ) -> Expr {
        let flags = self.variable("flags", Expr::mask(&self.word_type(word), word.always));
        for ((field, against), value) in record.fields.iter().zip(against).zip(fields) {
            match (&field.role, &field.ty) {
                (Role::Always | Role::When(_) | Role::Tag, _) => {}
                (Role::InWord, Type::Derived(derived, _)) => {
                    let ty = self.declare(*derived);
                    let tag = self.tag_of(ty, unsigned_for(field.bits.len() as u32), &value.value);
                    self.pack(field, &flags, tag);
                }
                (Role::InWord, _) => {
                    let bits = self.bits_in_word(field, &value.value);
                    self.pack(field, &flags, bits);
                }
                _ => self.each_bit(field, &flags, false, &mut |this, index, mask| {
                    let wanted = this.unit_bit(field, &against.unit(index), &value.unit(index));
                    this.when(wanted, |this| this.push(set_bit(&flags, mask)));
                }),
            }
        }
        flags
    }

    fn write_field(
        &mut self,
        field: &Field,
        flags: &Expr,
        holds: Expr,
        against: &DeltaBase,
        value: &FieldValue,
        context: Context<'_>,
    ) {
        match (&field.role, &field.ty) {
            (Role::Always, _) => self.write(&field.ty, &value.value, &context),
            (Role::When(_), _) => {
                let unit = PresenceBit::of_condition(field).expect("it has a `when`");
                self.write_conditional(unit, holds, &value.value, &context)
            }
            (Role::Tag, _) => {}
            (Role::InWord, Type::Derived(derived, _)) => {
                let ty = self.declare(*derived);
                self.push(Track::PointAtWord);
                self.check_other_tag(
                    ty,
                    Span { bits: field.bits.len() as u32, signed: false },
                    &value.value,
                );
                self.push(Track::Enter);
                self.write_variant(ty, &value.value, Some(position()));
                self.push(Track::Leave);
            }
            (Role::InWord, _) => self.check_in_word(field, &value.value),
            _ => self.each_bit(field, flags, true, &mut |this, index, mask| {
                let (set, value) = (bit(flags, &mask), value.unit(index));
                this.write_unit(field, set, &against.unit(index), &value, &context);
            }),
        }
    }
}
