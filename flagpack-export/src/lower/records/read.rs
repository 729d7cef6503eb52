//! Reading the fields of a struct or a variant, in full or as a delta.

use flagpack::schema::registry::{Field, Record, Role, Type};

use super::delta::DeltaBase;
use super::presence::is_split_vector;
use super::word::{bit, unsigned_for};
use crate::lower::state::Lower;
use crate::lower::values::context::Context;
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
        for i in 0..=record.fields.len() {
            if let Some(word) = record.word.as_ref().filter(|word| word.position == i) {
                flags = self.read_word(record, word);
            }
            let Some((field, against)) = record.fields.get(i).zip(against.get(i)) else { break };
            let context = Context::of(field, &values);
            values.push(self.in_field(field.name, |this| {
                let value = this.read_field(field, &flags, against, context);
                this.assignable(field.name, value)
            }));
        }
        for (i, field) in record.fields.iter().enumerate() {
            if record.sharing_bit_of(field).first() == Some(&i) {
                self.check_shared_bit(record, field, &flags, &against, &values);
            }
        }
        Expr::record(Ty::Named(ty), case, values)
    }

    fn read_field(
        &mut self,
        field: &Field,
        flags: &Expr,
        against: &DeltaBase,
        context: Context<'_>,
    ) -> Expr {
        let ty = self.plan_type(&field.ty);
        match (&field.role, &field.ty) {
            (Role::Always, _) => {
                let base = against
                    .baseline()
                    .filter(|_| context.patch.uses_baseline(&field.ty))
                    .map(|base| base.value.clone());
                self.read(&field.ty, &Context { base, ..context })
            }
            (Role::InWord, Type::Derived(derived, _)) => {
                let (id, int) = (self.declare(*derived), unsigned_for(field.bits.len() as u32));
                let (function, tag) =
                    (self.variant_reader(id, int), self.unpack(field, flags, &Ty::Int(int)));
                self.push(Track::PointAtWord);
                self.push(Track::Enter);
                let call = self.call(function, [tag]);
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
