//! Expressions.

use flagpack::schema::{Comparison, Int};

use super::Printer;
use super::literal::{finite, integer, string};
use super::place::Place;
use super::types::is_nullable;
use crate::plan::{Expr, Kind, New, Operator, Ty};
use crate::print::{Binding, Text};

pub fn is_signed(ty: &Ty) -> bool {
    matches!(ty, Ty::Int(int) if int.signed)
}

fn equals(holds: bool) -> &'static str {
    if holds { "==" } else { "!=" }
}

impl Printer<'_> {
    pub fn spell(&self, expr: &Expr) -> Text {
        let ty = &expr.ty;
        match &expr.kind {
            Kind::Bool(value) => Text::atom(value.to_string()),
            // A `size_t` may have only 16 bits.
            &Kind::Int { magnitude: magnitude @ 0x1_0000.., .. } if *ty == Ty::Size => {
                let digits = Text::number(magnitude);
                self.helper("size", [integer(digits, magnitude, &Ty::unsigned(8))])
            }
            &Kind::Int { negative, magnitude } => {
                integer(Text::integer(negative, magnitude), magnitude, ty)
            }
            &Kind::Mask(bits) => integer(Text::mask(bits), bits, ty),
            &Kind::Float(bits) => finite(bits, ty).unwrap_or_else(|| {
                let name = if *ty == Ty::Float(4) { "f32_from_bits" } else { "f64_from_bits" };
                self.helper(name, [Text::atom(format!("{bits:#x}"))])
            }),
            Kind::Text(text) if text.contains('\0') => {
                self.helper("text", [string(text.as_bytes()), Text::number(text.len())])
            }
            Kind::Text(text) => Text::call("flagpack_text", [string(text.as_bytes())]),
            Kind::Bytes(bytes) => {
                Text::call("flagpack_bytes", [string(bytes), Text::number(bytes.len())])
            }
            &Kind::Constant(id) => self.constant_name(id),
            Kind::Local(_) | Kind::Member { .. } | Kind::Index { .. } | Kind::Contents(_) => {
                self.place(expr).value()
            }
            Kind::Len(items) => {
                self.place(self.as_text(items).unwrap_or(items)).member("length").value()
            }
            Kind::IsSome(option) => self.is_some(option, true),
            Kind::IsVariant { value, case } => self.is_variant(value, *case, true),
            Kind::Operator(Operator::Not(condition)) => self.opposite(condition),
            // Compilers warn about `!a != b` without parentheses.
            Kind::Operator(Operator::Compare { left, op, right }) if left.ty == Ty::Bool => {
                Text::atom(self.expr(left).at_least(Binding::Tight))
                    .binary(op.symbol(), self.expr(right))
            }
            Kind::Operator(Operator::Compare { left, op, right })
                if matches!(left.ty, Ty::Float(_)) =>
            {
                self.compare_floats(left, *op, right)
            }
            Kind::Operator(operator) => self.operator(operator),
            Kind::Cast(value) => self.cast(value, ty),
            Kind::Choose { condition, then, otherwise } => {
                self.conditional(self.expr(condition), self.arm(then), self.arm(otherwise))
            }
            Kind::Call { function, args } => self.call(*function, args, None),
            Kind::Builtin(builtin) => self.builtin(builtin),
            &Kind::New(New::Record { case, .. }) => self.enumerator(ty, case),
            Kind::New(
                New::None
                | New::Wrap(_)
                | New::Items(_)
                | New::Fill { .. }
                | New::Blank { .. }
                | New::Map { .. }
                | New::Copy(_),
            )
            | Kind::BeginPrefix { .. } => {
                unreachable!("`store` prints this as statements")
            }
            Kind::Position => Text::atom(format!("{}->position", self.cursor())),
            Kind::Read(read) => self.read(read, ty, None),
        }
    }

    /// One side of a conditional. A size is unsigned, and a bare literal would make the whole an
    /// `int`.
    fn arm(&self, value: &Expr) -> Text {
        if value.as_size().is_some() {
            self.converted(self.expr(value), &Ty::Size)
        } else {
            self.expr(value)
        }
    }

    /// C's own operators would change their meaning under `-ffast-math`, and on the x87.
    fn compare_floats(&self, left: &Expr, op: Comparison, right: &Expr) -> Text {
        let orders: &[&str] = match op {
            Comparison::Eq | Comparison::Ne => &["XYZ_EQUAL"],
            Comparison::Lt => &["XYZ_BELOW"],
            Comparison::Le => &["XYZ_BELOW", "XYZ_EQUAL"],
            Comparison::Gt => &["XYZ_ABOVE"],
            Comparison::Ge => &["XYZ_ABOVE", "XYZ_EQUAL"],
        };
        let orders = Text::chain("|", orders.iter().map(|order| Text::atom(self.renamed(order))));
        let name = if left.ty == Ty::Float(4) { "f32_is" } else { "f64_is" };
        let holds = self.helper(name, [self.expr(left), orders, self.expr(right)]);
        if op == Comparison::Ne { holds.after("!") } else { holds }
    }

    pub fn enumerator(&self, ty: &Ty, case: usize) -> Text {
        Text::atom(&self.lang.types.variants[ty.id()][case].enumerator)
    }

    /// Negates a condition, with `!=` where it would be spelled with `==`.
    fn opposite(&self, condition: &Expr) -> Text {
        if let Kind::IsSome(option) = &condition.kind {
            self.is_some(option, false)
        } else if let Kind::IsVariant { value, case } = &condition.kind {
            self.is_variant(value, *case, false)
        } else {
            self.not(condition)
        }
    }

    fn is_some(&self, option: &Expr, holds: bool) -> Text {
        if is_nullable(&option.ty) {
            return self.expr(option).binary(equals(!holds), Text::atom("NULL"));
        }
        let present = self.place(option).member("present").value();
        if holds { present } else { present.after("!") }
    }

    fn is_variant(&self, value: &Expr, case: usize, holds: bool) -> Text {
        let kind = self.kind(&self.place(value), &value.ty);
        kind.binary(equals(holds), self.enumerator(&value.ty, case))
    }

    /// `(ty)value`.
    pub fn converted(&self, value: Text, ty: &Ty) -> Text {
        value.after(format!("({})", self.declarator(ty, "", false)))
    }

    pub fn cast(&self, value: &Expr, ty: &Ty) -> Text {
        let spelled = |ty| self.declarator(ty, "", false);
        if matches!(value.ty, Ty::Int(Int { bytes: 5.., .. })) && *ty == Ty::Size {
            self.helper("size", [self.cast(value, &Ty::unsigned(8))])
        } else if spelled(&value.ty) == spelled(ty) {
            self.expr(value)
        } else {
            self.converted(self.expr(value), ty)
        }
    }

    /// Calls the plan's function `id`. A value that it cannot return is stored through `result`.
    pub fn call(&self, id: usize, args: &[Expr], result: Option<Text>) -> Text {
        self.call_function(
            id,
            args.iter().map(|arg| self.argument(&self.place(arg), &arg.ty)).chain(result),
        )
    }

    /// What a function takes for the value of the type `ty` at `place`.
    pub fn argument(&self, place: &Place, ty: &Ty) -> Text {
        if let Ty::Named(_) = ty {
            place.address()
        } else if matches!(ty, Ty::Array(row, _) if matches!(**row, Ty::Array(..))) {
            // Before C23, a pointer to arrays does not convert to a pointer to constant ones.
            place.value().after(format!("({})", self.declarator(ty.inner(), "(*)", true)))
        } else {
            place.value()
        }
    }
}
