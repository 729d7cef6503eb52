//! Copying from a baseline, as a round trip would leave it.

use flagpack::schema::{Form, Record, View};

use super::Lower;
use super::field::{Flagged, Held};
use super::length::utf8;
use crate::plan::{Expr, Kind, New, Require, Stmt, Ty};

impl Lower {
    pub fn charged_absent(&mut self, unit: Flagged) -> Expr {
        let absent = self.absent(unit);
        self.charged(absent)
    }

    pub fn carry_flagged(&mut self, unit: Flagged, base: &Held, hint: &str) -> Expr {
        let unsent = Expr::or([self.is_dropped(unit, base), self.rounds_to_default(unit, base)]);
        self.select(
            hint,
            unsent,
            |this| this.charged_absent(unit),
            |this| this.carry(unit.form, &base.value, hint),
        )
    }

    /// Copies this case of `base`, and returns its constructor.
    pub fn carry_record(&mut self, record: &'static Record, case: usize, base: &Expr) -> Expr {
        let fields = record.fields.iter().zip(self.fields_of(record, case, base));
        let values = fields.map(|(field, base)| {
            self.named(field.name, |this| {
                let value = match Flagged::of(field) {
                    None => this.carry(field.form, &base.value, field.name),
                    Some(unit) if !field.each => this.carry_flagged(unit, &base, field.name),
                    Some(unit) => this.collect(
                        field.name,
                        base.value.ty.clone(),
                        base.value.len(),
                        |this, i| this.carry_flagged(unit, &base.unit(Some(i)), "item"),
                    ),
                };
                this.bind(field.name, value)
            })
        });
        Expr::record(base.ty.clone(), case, values)
    }

    fn carry(&mut self, form: Form, base: &Expr, hint: &str) -> Expr {
        let ty = base.ty.clone();
        match form.view() {
            View::Bool | View::Int(..) => base.clone(),
            View::Float(bytes) | View::Scaled(bytes, ..) => {
                self.settled(form, bytes, form.spec.scale, base)
            }
            View::Text(_) | View::List(..) if matches!(ty, Ty::Text | Ty::Bytes) => {
                self.push(Require::Memory {
                    bytes: if ty == Ty::Text { utf8(base).len() } else { base.len() },
                });
                Expr::construct(ty, New::Copy(base.clone().into()))
            }
            View::Option(inner) => {
                let some = |this: &mut Self| {
                    Self::some(&ty, this.carry(inner, &this.unwrap(inner, base), hint))
                };
                self.select(hint, base.is_some(), some, |_| {
                    Expr::new(ty.clone(), Kind::New(New::None))
                })
            }
            View::Array(element, _) => self
                .collect(hint, ty, base.len(), |this, i| this.carry(element, &base.at(i), "item")),
            View::Tuple(tuple) => {
                let members = tuple.members.iter().enumerate().map(|(i, &(name, shape))| {
                    let hint = format!("{hint} {name}");
                    let value = self.carry(form.with(shape), &self.member(base, 0, i), &hint);
                    self.bind(&hint, value)
                });
                Expr::record(ty, 0, members)
            }
            View::Boxed(edge) => {
                self.charge(self.memory(ty.inner()));
                Expr::wrap(ty, self.carry(form.with(edge()), &base.contents(), hint))
            }
            View::List(edge, _) => {
                let each = Expr::size(self.memory(ty.inner()));
                self.push(Require::Memory { bytes: base.len().product(each) });
                self.push(Stmt::ReturnIfFailed);
                let items = self.variable(hint, Expr::blank(ty, base.len()));
                self.repeat(base.len(), |this, i| {
                    let item = this.carry(form.element(edge()), &base.at(i), "item");
                    this.push(Stmt::Set { target: items.at(i), value: item });
                });
                items
            }
            View::Derived(definition, _) => {
                let id = self.declare(definition);
                let function = self.carrier(id);
                self.call(function, [base.clone()])
            }
            View::Text(_) | View::Opaque(..) => unreachable!("handled above, or refused"),
        }
    }
}
