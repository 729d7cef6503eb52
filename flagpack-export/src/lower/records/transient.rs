//! Finding a `transient` field that is present. A delta is sent for one even if nothing changed.

use std::collections::HashSet;

use flagpack::schema::registry::{Field, Registry, Type, TypeId};

use super::presence::{FieldValue, PresenceBit};
use crate::lower::builder::{Signature, signature};
use crate::lower::state::Lower;
use crate::lower::values::context::Patch;
use crate::plan::{Expr, FunctionRole, Stmt, Ty};

impl Lower<'_> {
    pub fn unit_has_transient(&mut self, unit: PresenceBit<'_>, value: &FieldValue) -> Expr {
        if unit.patch != Patch::Nested {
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
            // The value of a map, which is then sent whole.
            _ if !self.registry.has_delta_form(wire) => Expr::bool(false),
            Type::Option(inner) => Expr::and([
                value.is_some(),
                self.value_has_transient(inner, &self.unwrap(inner, value)),
            ]),
            Type::Array(element, _) => any(self, element),
            Type::List(element, _) => any(self, element),
            Type::Masked(..) => self.masked_has_transient(wire, value),
            Type::Map(..) => self.map_has_transient(wire, value),
            Type::Boxed(contents) => self.value_has_transient(contents, &value.contents()),
            Type::Whole(inner) | Type::MaskedMap(inner, _) => {
                self.value_has_transient(inner, value)
            }
            Type::Derived(derived, _) => {
                let ty = self.declare(*derived);
                self.derived_has_transient(ty, value)
            }
            _ => Expr::bool(false),
        }
    }

    fn map_has_transient(&mut self, wire: &Type, whole: &Expr) -> Expr {
        let map = &self.map(wire);
        let Some(value) =
            map.value.filter(|it| leads_to_transient(self.registry, it, &mut HashSet::new()))
        else {
            return Expr::bool(false);
        };
        let (verb, params) =
            (&format!("event in {}", self.describe(&map.ty)), vec![("map", map.ty.clone())]);
        let head =
            Signature { verb, subject: None, role: FunctionRole::Pure, params, returns: Ty::Bool };
        let function = self.helper(head, |this, params| {
            let items = this.items(map, &params[0]);
            this.repeat(items.len(), |this, i| {
                let found =
                    this.value_has_transient(value, &this.value_of(map, &params[0], &items.at(i)));
                this.when(found, |this| this.push(Stmt::Return(Expr::bool(true))));
            });
            this.push(Stmt::Return(Expr::bool(false)));
        });
        self.call(function, [whole.clone()])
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
            field.transient || field.is_nested() && leads_to_transient(registry, &field.ty, seen)
        })
}

fn leads_to_transient(registry: &Registry, wire: &Type, seen: &mut HashSet<TypeId>) -> bool {
    match wire {
        Type::Derived(inner, _) => reaches_transient(registry, *inner, seen),
        _ => wire.delta_contents().is_some_and(|inner| leads_to_transient(registry, inner, seen)),
    }
}
