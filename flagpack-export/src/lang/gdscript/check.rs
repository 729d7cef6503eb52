//! A validator's statements. Each tests in place, and calls `check.gd` only to word the error.

use flagpack::schema::Int;

use super::types::native;
use super::{Printer, Use, literal};
use crate::plan::{Expr, Kind, Site, Stmt, Ty};
use crate::print::Text;

/// From this many elements on, one question to an array is faster than a loop over it.
pub const LONG_ARRAY: usize = 4;

/// A member declared as `bool`, `float` or `PackedByteArray`, or as an array of those, can hold
/// nothing that Rust cannot. Neither can an `int` that stands for an `i64`.
pub fn needs_check(value: &Expr) -> bool {
    let holder = if let Kind::Index { items, .. } = &value.kind { items } else { value };
    let is_exact = matches!(
        value.ty,
        Ty::Bool | Ty::Float(8) | Ty::Bytes | Ty::Int(Int { bytes: 8, signed: true })
    );
    // A `Dictionary` does not declare the type of its values.
    let is_declared =
        matches!(holder.kind, Kind::Member { .. }) && !matches!(holder.ty, Ty::Map(..));
    !(is_declared && is_exact)
}

/// The lowest and the highest `int` that the type holds.
fn limits(int: Int) -> [Text; 2] {
    [int.min(), int.max().min(i64::MAX.into())].map(Text::number)
}

/// Whether `value` is out of range. It is evaluated once, as reading a member is not cheap.
fn is_outside(value: Text, int: Int) -> Option<Text> {
    let from_zero = match (int.bytes, int.signed) {
        (8, true) => return None,
        (8, false) => return Some(value.binary("<", Text::number(0))),
        (_, true) => value.binary("+", Text::mask(int.min().unsigned_abs())),
        (_, false) => value,
    };
    Some(from_zero.binary("&", literal::bits(u64::MAX << int.bits())))
}

impl Printer<'_> {
    /// Fails unless `value` suits its type.
    pub fn validate(&mut self, value: &Expr, site: &Site) {
        // A parameter arrives as a `Variant`, since assigning the wrong type would stop the script.
        let param = if let Kind::Local(id) = value.kind { Some(id) } else { None };
        let is_dynamic = param.is_some() || self.needs_cast(value);
        // Spelling a value counts as a use of it, so that waits until there is something to test.
        if param.is_none()
            && self.faults(&Text::atom(""), &value.ty, is_dynamic).0.iter().all(Option::is_none)
        {
            return;
        }
        let given = if param.is_some() { Text::atom("given") } else { self.uncast(value) };
        let (faults, helper, details) = self.faults(&given, &value.ty, is_dynamic);
        let faults: Vec<_> = faults.into_iter().flatten().collect();
        if !faults.is_empty() {
            let args = [self.path(site), given].into_iter().chain(details);
            let failure = self.helpers.call(helper, args);
            let condition = match <[Text; 1]>::try_from(faults) {
                Ok([only]) => only,
                Err(several) => Text::chain("or", several),
            };
            self.guard(condition, failure);
        }
        if let Some(id) = param.filter(|&id| self.is_used(Use::Local(self.lang.function, id))) {
            self.code.line(format!("var {}: {} = given", self.locals[id], self.ty(&value.ty)));
        }
    }

    /// What could be wrong with `value`, and the helper and further arguments for its error.
    fn faults(
        &self,
        value: &Text,
        ty: &Ty,
        is_dynamic: bool,
    ) -> ([Option<Text>; 2], &'static str, Vec<Text>) {
        let is_not = |name: &str| value.clone().binary("is not", Text::atom(name));
        let wrong_type = |name: &str| is_dynamic.then(|| is_not(name));
        let plain = |faults, name: &str| (faults, "_Check.wrong_type", vec![Text::string(name)]);
        let only_type = |name: &str| plain([wrong_type(name), None], name);
        let not_number = || is_dynamic.then(|| is_not("float").binary("and", is_not("int")));
        match ty {
            &Ty::Int(int) => {
                let faults = [wrong_type("int"), is_outside(value.clone(), int)];
                (faults, "_Check.bad_int", limits(int).into())
            }
            Ty::Float(4) => {
                let float =
                    if is_dynamic { super::expr::cast(value, "float") } else { value.clone() };
                let is_huge = Text::call("absf", [&float]).binary(">", Text::atom("3e38"));
                let overflows = self.helpers.call("_Check.overflows_f32", [float]);
                ([not_number(), Some(is_huge.binary("and", overflows))], "_Check.bad_f32", vec![])
            }
            Ty::Float(_) => plain([not_number(), None], "float"),
            Ty::Text => {
                let is_text = self.helpers.call("_Check.is_text", [value.clone()]);
                ([Some(is_text.after("not ")), None], "_Check.bad_text", vec![])
            }
            Ty::Array(_, len) => {
                let size = match is_dynamic {
                    true => Text::call("len", [value]),
                    false => value.then(".size()"),
                };
                let faults = [wrong_type("Array"), Some(size.binary("!=", Text::number(len)))];
                (faults, "_Check.bad_array", vec![Text::number(len)])
            }
            Ty::Named(_) if self.is_object(ty) => {
                let is_gone = Text::call("is_instance_valid", [value]).after("not ");
                plain([Some(is_gone), Some(is_not(&self.ty(ty)))], &self.public_ty(ty))
            }
            Ty::Named(id) => only_type(native(&self.plan.types[*id]).unwrap_or("int")),
            Ty::List(_) | Ty::Map(..) | Ty::Bool | Ty::Size | Ty::Bytes => {
                only_type(&self.outer_ty(ty))
            }
            Ty::Void | Ty::Option(_) | Ty::Boxed(_) => unreachable!("only contents are validated"),
        }
    }

    /// If a loop's `body` only checks the range of each element of an `Array[int]`: whether any
    /// is out of range.
    pub fn any_outside(&self, body: &[Stmt]) -> Option<Text> {
        let [Stmt::Validate(Expr { kind: Kind::Index { items, .. }, ty: Ty::Int(int), .. }, _)] =
            body
        else {
            return None;
        };
        if !self.is_typed(items) || matches!(items.ty, Ty::Array(_, ..LONG_ARRAY)) {
            return None;
        }
        let (array, [least, most]) = (self.expr(items), limits(*int));
        let too_low = array.then(".min()").binary("<", least);
        let outside = too_low.binary("or", array.then(".max()").binary(">", most));
        Some(match matches!(items.ty, Ty::Array(..)) {
            true => outside,
            false => array.then(".size()").binary("and", outside),
        })
    }
}
