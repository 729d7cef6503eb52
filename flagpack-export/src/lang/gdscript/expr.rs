//! Expressions.

use flagpack::schema::Op as Comparison;

use super::types::unboxed;
use super::{Printer, literal};
use crate::plan::{Expr, Kind, Pure, Side, Ty};
use crate::print::{Binding, Text, join};

fn cast(value: &Text, ty: &str) -> Text {
    Text::new(Binding::Loose, format!("{} as {ty}", value.at_least(Binding::Tight)))
}

impl Printer<'_> {
    pub fn spell(&self, expr: &Expr) -> Text {
        let arg = |i: usize| self.expr(&expr.args[i]);
        match &expr.kind {
            Kind::Mask(bits) => literal::bits(*bits as u64),
            &Kind::Float(bits) if expr.ty == Ty::Float(4) => {
                literal::single(f32::from_bits(bits as u32))
            }
            Kind::Float(_) => literal::double(expr.float()),
            Kind::Bytes(bytes) => {
                let items = join(bytes.iter().map(|byte| format!("{byte:#04x}")), ", ");
                Text::call("PackedByteArray", (!bytes.is_empty()).then(|| format!("[{items}]")))
            }
            &Kind::Member(case, index) => {
                let name = &self.names.members[expr.args[0].ty.id()][case][index];
                self.as_case(&expr.args[0], case).then(format!(".{name}"))
            }
            Kind::Index | Kind::Contents => match self.outer_ty(&expr.ty) {
                ty if self.is_variant(expr) && ty != "Variant" => cast(&self.uncast(expr), &ty),
                _ if expr.kind == Kind::Contents => arg(0),
                _ => self.common_expr(expr),
            },
            Kind::Len => arg(0).then(".size()"),
            Kind::Not => match expr.args[0].kind {
                Kind::IsSome | Kind::Is(_) | Kind::Pure(Pure::SameText | Pure::SameBytes) => {
                    self.equality(&expr.args[0], Comparison::Ne)
                }
                _ => self.common_expr(expr),
            },
            Kind::IsSome | Kind::Is(_) | Kind::Pure(Pure::SameText | Pure::SameBytes) => {
                self.equality(expr, Comparison::Eq)
            }
            Kind::Cast if expr.ty == Ty::Float(4) => Text::call("_Floats.to_f32", [arg(0)]),
            Kind::Cast | Kind::Wrap => arg(0),
            Kind::Call(id) if self.lang.checks && self.plan.functions[*id].side != Side::Pure => {
                let args = [Text::atom("checker"), self.uncast(&expr.args[0])];
                Text::call(&self.names.functions[*id], args)
            }
            Kind::Cursor(op) => self.method(*op, expr),
            Kind::Pure(helper) => self.pure(*helper, expr),
            Kind::Record(case) => self.record(expr, *case),
            Kind::None => Text::atom("null"),
            Kind::Items | Kind::Fill | Kind::Blank => self.array(expr),
            Kind::Copy if expr.ty == Ty::Text => arg(0),
            Kind::Copy => arg(0).then(".duplicate()"),
            _ => self.common_expr(expr),
        }
    }

    /// The expression with no cast of its own, for where it may not have its type.
    pub fn uncast(&self, expr: &Expr) -> Text {
        match expr.kind {
            Kind::Index => self.common_expr(expr),
            Kind::Contents => self.uncast(&expr.args[0]),
            _ => self.expr(expr),
        }
    }

    /// A struct, or an enum as the class of the variant that it is known to be.
    fn as_case(&self, value: &Expr, case: usize) -> Text {
        let id = unboxed(&value.ty).id();
        match &self.lang.narrowed {
            Some((local, name)) if value.kind == Kind::Local(*local) => Text::atom(name),
            _ if self.plan.types[id].is_enum => {
                cast(&self.expr(value), &self.lang.classes[id][case])
            }
            _ => self.expr(value),
        }
    }

    /// A test of equality under `Eq`, and its opposite under `Ne`.
    fn equality(&self, test: &Expr, op: Comparison) -> Text {
        let (value, holds) = (&test.args[0], op == Comparison::Eq);
        match test.kind {
            Kind::IsSome => {
                self.uncast(value).binary(if holds { "!=" } else { "==" }, Text::atom("null"))
            }
            Kind::Is(case) if self.is_object(&value.ty) => {
                let class = Text::atom(&self.lang.classes[value.ty.id()][case]);
                self.expr(value).binary(if holds { "is" } else { "is not" }, class)
            }
            Kind::Is(case) => {
                self.expr(value).binary(op.symbol(), Text::atom(self.variant(value.ty.id(), case)))
            }
            _ => Text::chain(op.symbol(), self.args(test)),
        }
    }
}
