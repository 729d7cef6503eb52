//! Where a value is stored. A struct is read directly into the function's `out` parameter, which
//! saves a copy of each member and a constructor's call.

use super::Printer;
use crate::plan::{Expr, Kind, Local, New, Ty};
use crate::print::Text;

impl Printer<'_> {
    /// The variable, field or element that `target` names, in a form that can be assigned to.
    pub fn target(&self, target: &Expr) -> Text {
        let Kind::Index { items, index } = &target.kind else { return self.expr(target) };
        if self.is_reference(&items.ty) || self.element_field(items, index).is_some() {
            self.expr(target)
        } else {
            self.target(items).method("At", [self.expr(index)])
        }
    }

    /// Whether it is a struct whose members are fields, as opposed to a class or an enum.
    fn is_plain_struct(&self, ty: &Ty) -> bool {
        // An engine's type may have properties, which cannot be `out` arguments.
        let has_fields =
            |id: usize| !self.plan.types[id].is_enum && !self.lang.engine_types.contains(&id);
        ty.named().is_some_and(has_fields) && !self.is_reference(ty)
    }

    /// Whether `place` is the `out` parameter, or a field somewhere inside it.
    fn is_in_result(&self, place: &Expr) -> bool {
        if let Kind::Member { record, .. } = &place.kind {
            self.is_plain_struct(&record.ty) && self.is_in_result(record)
        } else if let Kind::Index { items, index } = &place.kind {
            self.element_field(items, index).is_some() && self.is_in_result(items)
        } else if place.kind == Kind::Local(Local::RESULT) {
            self.function().role.can_fail() && self.is_plain_struct(&place.ty)
        } else {
            // A scalar may hold its default already, which a check of the new value could need.
            !place.ty.is_scalar()
                && matches!(place.kind, Kind::Local(id) if self.lang.placed.contains(&id))
        }
    }

    /// If the local `id` ends up in the result, makes it another name for that part and gives it
    /// its first value. Returns whether it did.
    pub fn build_in_place(&mut self, id: usize, value: Option<&Expr>) -> bool {
        let place = self.function().locals[id].destination.as_ref();
        let Some(place) = place.filter(|place| self.is_in_result(place)) else { return false };
        let target = self.expr(place).unbroken();
        self.locals[id] = target.clone();
        self.lang.placed.insert(id);
        // The function began by clearing its result.
        let is_done =
            |it: &Expr| self.is_zero(it) || matches!(it.kind, Kind::New(New::Blank { .. }));
        if let Some(value) = value.filter(|value| !is_done(value)) {
            self.assign(&target, value);
        }
        true
    }

    /// Returns `value` from a function that can fail.
    pub fn succeed(&mut self, value: &Expr) {
        let result = self.lang.result.clone();
        if let (Kind::New(New::Record { members, .. }), true) =
            (&value.kind, self.is_plain_struct(&value.ty))
        {
            for (index, member) in members.iter().enumerate() {
                self.assign(&format!("{result}{}", self.dot_member(value, 0, index)), member);
            }
        } else {
            self.assign(&result, value);
        }
        self.code.statement("return true");
    }
}
