//! `mask`: words with a bit for each element of an array or a list, and then the elements that are
//! present or, in a delta, changed. Each element follows the rules of a field with a bit.

use flagpack::schema::Comparison::{Eq, Lt};
use flagpack::schema::registry::{Length, Type};

use super::delta::DeltaBase;
use super::presence::{FieldValue, PresenceBit};
use crate::lower::state::Lower;
use crate::lower::values::bitmap::Words;
use crate::lower::values::context::{Context, Patch};
use crate::plan::{Expr, Require, Stmt, Ty};

/// The parts of a [`Type::Masked`].
struct Masked<'a> {
    unit: PresenceBit<'a>,
    words: Words,
    /// `None` for an array.
    length: Option<Length>,
}

impl<'a> Masked<'a> {
    fn of(wire: &'a Type, patch: Patch) -> Self {
        let Type::Masked(container, word, presence) = wire else {
            unreachable!("{wire:?} has no mask")
        };
        let element = container.contents().expect("it is an array or a list");
        let length = if let Type::List(_, length) = **container { Some(length) } else { None };
        let unit = PresenceBit { wire: element, presence, patch };
        Self { unit, words: Words { int: word.int, big: word.big }, length }
    }
}

/// Whether the baseline, if there is one, has an element at `index`, and what the element is
/// compared with if it has and if it has not.
fn against(context: &Context<'_>, index: &Expr) -> (Expr, DeltaBase, DeltaBase) {
    let Some(base) = &context.base else {
        return (Expr::bool(true), DeltaBase::FullForm, DeltaBase::FullForm);
    };
    let has = Expr::or([
        Expr::bool(matches!(base.ty, Ty::Array(..))),
        index.clone().compare(Lt, base.len()),
    ]);
    (has, DeltaBase::Baseline(FieldValue::unshared(base.at(index))), DeltaBase::Default)
}

fn element_context<'a>(context: &Context<'a>) -> Context<'a> {
    Context { hint: "item", base: None, count: None, ..context.clone() }
}

impl Lower<'_> {
    fn element_bit(
        &mut self,
        unit: PresenceBit<'_>,
        items: &Expr,
        index: &Expr,
        context: &Context<'_>,
    ) -> Expr {
        let ((has, old, new), item) =
            (against(context, index), FieldValue::unshared(items.at(index)));
        let [old, new] = [old, new].map(|side| self.delta_bit(unit, side.baseline(), &item));
        if old == new { old } else { has.choose(old, new) }
    }

    pub fn write_masked(&mut self, wire: &Type, items: &Expr, context: &Context<'_>) {
        let Masked { unit, words, length } = Masked::of(wire, context.patch);
        if let Some(length) = length {
            self.write_length(length, &items.len(), context);
        }
        self.write_bitmap(words, &items.len(), |this, i| this.element_bit(unit, items, i, context));
        self.elements(items.len(), |this, i| {
            let ((has, old, new), set) =
                (against(context, i), this.element_bit(unit, items, i, context));
            let write = |this: &mut Self, side| {
                this.write_flagged(
                    unit,
                    set.clone(),
                    side,
                    &FieldValue::unshared(items.at(i)),
                    &element_context(context),
                )
            };
            this.branch(has, |this| write(this, &old), |this| write(this, &new));
        });
    }

    pub fn read_masked(&mut self, wire: &Type, context: &Context<'_>) -> Expr {
        let (Masked { unit, words, length }, ty) =
            (Masked::of(wire, context.patch), self.plan_type(wire));
        let len = match (length, &ty) {
            (Some(length), _) => self.read_length(length, context),
            (_, &Ty::Array(_, len)) => Expr::size(len),
            _ => unreachable!("it is an array or a list"),
        };
        let bitmap = self.read_bitmap(words, &len, |this| this.charge_for_list(&ty, &len));
        self.collect(context.hint, ty, len, |this, i| {
            let ((has, old, new), set) = (against(context, i), this.bit_of(&bitmap, i));
            let set = this.variable("is sent", set);
            let read = |this: &mut Self, side| {
                this.read_flagged(unit, set.clone(), side, &element_context(context))
            };
            this.select("element", has, |this| read(this, &old), |this| read(this, &new))
        })
    }

    fn charge_for_list(&mut self, ty: &Ty, len: &Expr) {
        if let Ty::List(element) = ty {
            self.push(Require::Memory { bytes: len.clone().times(self.memory(element)) });
        }
    }

    pub fn same_masked(&mut self, wire: &Type, a: &Expr, b: &Expr) -> Expr {
        let (unit, b) = (Masked::of(wire, Patch::Whole).unit, self.operand(b.clone()));
        let lengths = a.len().compare(Eq, b.len());
        Expr::and([lengths, self.any_unit_differs(unit, a, &b).negated()])
    }

    pub fn copy_masked(&mut self, wire: &Type, base: &Expr, hint: &str) -> Expr {
        let unit = Masked::of(wire, Patch::Whole).unit;
        self.charge_for_list(&base.ty, &base.len());
        let items = self.variable(hint, Expr::blank(base.ty.clone(), base.len()));
        self.repeat(base.len(), |this, i| {
            let value = this.copy_flagged(unit, &FieldValue::unshared(base.at(i)), "item");
            this.push(Stmt::Set { target: items.at(i), value });
        });
        items
    }

    pub fn masked_has_transient(&mut self, wire: &Type, items: &Expr) -> Expr {
        let unit = Masked::of(wire, Patch::Nested).unit;
        self.any("event", std::slice::from_ref(items), &[], &|this, x| {
            this.unit_has_transient(unit, &FieldValue::unshared(x[0].clone()))
        })
    }
}
