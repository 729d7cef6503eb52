//! Finding a `transient` field that is present. A delta is sent for one even if nothing changed.

use std::collections::HashSet;

use flagpack::schema::registry::{Field, Registry, Type, TypeId};

use super::presence::{FieldValue, PresenceBit};
use crate::lower::builder::signature;
use crate::lower::state::Lower;
use crate::plan::{Expr, FunctionRole, Stmt, Ty};

impl Lower<'_> {
    pub fn unit_has_transient(&mut self, unit: PresenceBit<'_>, value: &FieldValue) -> Expr {
        if !unit.nested {
            return Expr::bool(false);
        }
        Expr::and([
            self.value_has_transient(unit.wire, &value.value),
            self.is_dropped(unit, value).negated(),
        ])
    }

    /// Whether the field is `transient` and present, or holds one that is.
    pub fn field_has_transient(&mut self, field: &Field, value: &FieldValue) -> Expr {
        let test = |this: &mut Lower<'_>, value: &FieldValue| match PresenceBit::of(field) {
            Some(unit) if field.transient => this.is_present(unit, &value.value),
            Some(unit) => this.unit_has_transient(unit, value),
            None if field.is_nested() => this.value_has_transient(field.unit(), &value.value),
            None => Expr::bool(false),
        };
        if !field.each {
            return test(self, value);
        }
        let lists = std::slice::from_ref(&value.value);
        self.any("event", lists, &[], &|this, x| test(this, &FieldValue::unshared(x[0].clone())))
    }

    /// Whether a `transient` field is present inside a value that is sent as a nested delta.
    pub fn value_has_transient(&mut self, wire: &Type, value: &Expr) -> Expr {
        let any = |this: &mut Self, element: &Type| {
            this.any("event", std::slice::from_ref(value), &[], &|this, x| {
                this.value_has_transient(element, &x[0])
            })
        };
        match wire {
            Type::Option(inner) => Expr::and([
                value.is_some(),
                self.value_has_transient(inner, &self.unwrap(inner, value)),
            ]),
            Type::Array(element, _) => any(self, element),
            Type::List(element, _) => any(self, element),
            Type::Boxed(contents) => self.value_has_transient(contents, &value.contents()),
            Type::Whole(inner) => self.value_has_transient(inner, value),
            Type::Derived(derived, _) => {
                let ty = self.declare(*derived);
                self.derived_has_transient(ty, value)
            }
            _ => Expr::bool(false),
        }
    }

    /// Whether a `transient` field is present in `value`.
    pub fn derived_has_transient(&mut self, ty: usize, value: &Expr) -> Expr {
        if !reaches_transient(self.registry, self.registry_ids[&ty], &mut HashSet::new()) {
            return Expr::bool(false);
        }
        let function = self.function(
            signature("has event", ty, FunctionRole::Pure, &["value"], Ty::Bool),
            |this, params| {
                this.cases(ty, &params[0], Stmt::Return(Expr::bool(false)), &mut |this, case| {
                    let record = this.record(ty, case);
                    let fields = record.fields.iter().zip(this.fields_of(record, case, &params[0]));
                    let events: Vec<_> = fields
                        .map(|(field, value)| this.field_has_transient(field, &value))
                        .collect();
                    this.push(Stmt::Return(Expr::or(events)));
                });
            },
        );
        self.call(function, [value.clone()])
    }
}

/// Whether a `transient` field can be reached through nested deltas.
fn reaches_transient(registry: &Registry, derived: TypeId, seen: &mut HashSet<TypeId>) -> bool {
    seen.insert(derived)
        && registry[derived].fields().any(|field| {
            match field.ty.layers().last().filter(|_| field.is_nested()) {
                _ if field.transient => true,
                Some(Type::Derived(inner, _)) => reaches_transient(registry, *inner, seen),
                _ => false,
            }
        })
}
