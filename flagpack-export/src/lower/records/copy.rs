//! Copying the fields of a struct or a variant from a baseline.

use flagpack::schema::registry::Record;

use super::presence::{FieldValue, PresenceBit, is_split_vector};
use crate::lower::state::Lower;
use crate::plan::Expr;

impl Lower<'_> {
    pub fn copy_flagged(&mut self, unit: PresenceBit<'_>, base: &FieldValue, hint: &str) -> Expr {
        let unsent = Expr::or([self.is_dropped(unit, base), self.rounds_to_default(unit, base)]);
        self.select(
            hint,
            unsent,
            |this| this.charged_absent(unit),
            |this| this.copy(unit.wire, &base.value, hint),
        )
    }

    /// Copies this case of `base`, and returns its constructor.
    pub fn copy_record(&mut self, record: &Record, case: usize, base: &Expr) -> Expr {
        let fields = record.fields.iter().zip(self.fields_of(record, case, base));
        let values = fields.map(|(field, base)| {
            self.in_field(field.name, |this| {
                let value = match PresenceBit::of(field)
                    .or_else(|| PresenceBit::of_condition(field))
                {
                    None => this.copy(&field.ty, &base.value, field.name),
                    Some(unit) if !field.each => this.copy_flagged(unit, &base, field.name),
                    Some(unit) if is_split_vector(field) => {
                        let ty = this.plan_type(&field.ty);
                        let components = (0..field.bits.len()).map(|i| {
                            let component =
                                this.copy_flagged(unit, &base.unit(Some(&Expr::size(i))), "item");
                            this.bind("item", component)
                        });
                        Expr::record(ty, 0, components)
                    }
                    Some(unit) => this.collect(
                        field.name,
                        base.value.ty.clone(),
                        base.value.len(),
                        |this, i| this.copy_flagged(unit, &base.unit(Some(i)), "item"),
                    ),
                };
                this.bind(field.name, value)
            })
        });
        Expr::record(base.ty.clone(), case, values)
    }
}
