//! Reading the fields of a struct or a variant, in full or as a delta.

use flagpack::schema::registry::{Field, Record, Role, Type};

use super::delta::{DeltaBase, field_context};
use super::presence::{PresenceBit, is_split_vector};
use super::word::{bit, unsigned_for};
use crate::lower::state::Lower;
use crate::lower::values::context::Context;
use crate::lower::values::length::position;
use crate::plan::{Expr, Stmt, Track, Ty};

impl Lower<'_> {
    /// Reads this case of the type `ty`, and returns its constructor.
    pub fn read_record(
        &mut self,
        ty: usize,
        record: &Record,
        case: usize,
        base: Option<&Expr>,
    ) -> Expr {
        self.begin_record(ty, case);
        let against = self.against(record, case, base);
        let (mut flags, mut values) = (Expr::bool(false), Vec::new());
        let mut outer_end = None;
        for i in 0..=record.fields.len() {
            if let Some(size) = record.size.filter(|size| size.position == i) {
                outer_end = Some(self.enter_size(size));
            }
            if let Some(word) = record.word.as_ref().filter(|word| word.position == i) {
                flags = self.read_word(record, word);
            }
            let Some((field, against)) = record.fields.get(i).zip(against.get(i)) else { break };
            let value = self.in_field(field.name, |this| {
                let numbers = this.numbers_for(record, field, &values, &flags);
                let holds = this.condition(field, &numbers);
                this.read_alignment(field, this.is_field_sent(field, &flags, holds.clone()));
                let context = field_context(field, &numbers, against);
                this.inside_field(field, &numbers, |this| {
                    let value = this.read_field(field, &flags, holds, against, context);
                    this.assignable(field.name, value)
                })
            });
            values.push(value);
        }
        for (i, field) in record.fields.iter().enumerate() {
            if record.sharing_bit_of(field).first() == Some(&i) {
                self.check_shared_bit(record, field, &flags, &against, &values);
            }
        }
        if record.skips_rest {
            self.skip_rest();
        }
        self.leave_size(outer_end);
        Expr::record(Ty::Named(ty), case, values)
    }

    fn read_field(
        &mut self,
        field: &Field,
        flags: &Expr,
        holds: Expr,
        against: &DeltaBase,
        context: Context<'_>,
    ) -> Expr {
        let ty = self.plan_type(&field.ty);
        match (&field.role, &field.ty) {
            (Role::Always, _) => self.read(&field.ty, &context),
            (Role::When(_), _) => {
                let unit = PresenceBit::of_condition(field).expect("it has a `when`");
                self.read_conditional(unit, holds, &context)
            }
            (Role::Tag, _) => self.read_other_tag(field),
            (Role::InWord, Type::Derived(derived, _)) => {
                let (id, int) = (self.declare(*derived), unsigned_for(field.bits.len() as u32));
                let tag = self.unpack(field, flags, &Ty::Int(int));
                self.push(Track::PointAtWord);
                self.push(Track::Enter);
                let call = self.read_variant(id, tag, Some(position()));
                let value = self.variable(field.name, call);
                self.push(Track::Leave);
                value
            }
            (Role::InWord, _) => self.read_in_word(field, flags),
            _ if is_split_vector(field) => {
                let mut components = Vec::new();
                self.each_bit(field, flags, true, &mut |this, index, mask| {
                    let value =
                        this.read_unit(field, bit(flags, &mask), &against.unit(index), &context);
                    components.push(this.bind(field.name, value));
                });
                Expr::record(ty, 0, components)
            }
            _ if !field.each => {
                let mask = self.named_bit(field.name, field.bits[0], flags);
                self.read_unit(field, bit(flags, &mask), against, &context)
            }
            _ => {
                let blank = Expr::blank(ty, Expr::size(field.bits.len()));
                let (items, context) =
                    (self.variable(field.name, blank), Context { hint: "item", ..context });
                self.each_bit(field, flags, true, &mut |this, index, mask| {
                    let value =
                        this.read_unit(field, bit(flags, &mask), &against.unit(index), &context);
                    this.push(Stmt::Set {
                        target: items.at(index.expect("each element has a bit")),
                        value,
                    });
                });
                items
            }
        }
    }
}
