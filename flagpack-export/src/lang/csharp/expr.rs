//! Expressions.

use flagpack::schema::{Int, Op as Comparison, Repr};

use super::Printer;
use crate::plan::{Expr, Kind, Op, Pure, Side, Ty};
use crate::print::{Binding, Case, Text};

/// The argument that gives a byte order, where it is not the usual one.
fn order(big: bool, bytes: u8) -> Option<Text> {
    (big && bytes > 1).then(|| Text::atom("bigEndian: true"))
}

/// The arguments that give the form of a length prefix.
fn prefix(repr: Repr, big: bool) -> Vec<Text> {
    let Repr::Fixed(int) = repr else { return Vec::new() };
    [Text::atom(format!("width: {}", int.bytes))].into_iter().chain(order(big, int.bytes)).collect()
}

/// A `double` from a helper, as a float of the type `ty`.
fn narrowed(double: Text, ty: &Ty) -> Text {
    if *ty == Ty::Float(4) { double.after("(float)") } else { double }
}

impl Printer<'_> {
    pub fn spell(&self, expr: &Expr) -> Text {
        let arg = |i: usize| self.expr(&expr.args[i]);
        match &expr.kind {
            // A mask is shifted and combined, so it needs the type of its word.
            Kind::Mask(1..) => match expr.ty {
                Ty::Int(Int { bytes: 5.., .. }) => self.common_expr(expr).then("UL"),
                Ty::Int(Int { bytes: 3.., .. }) => self.common_expr(expr).then("u"),
                _ => self.common_expr(expr),
            },
            Kind::Float(bits) => self.float(expr, *bits),
            Kind::Bytes(bytes) => {
                self.heap_items("byte", bytes.iter().map(|b| Text::atom(format!("{b:#04x}"))))
            }
            Kind::Member(case, index) if self.plan.types[expr.args[0].ty.id()].is_enum => {
                let id = expr.args[0].ty.id();
                let (cast, members) = (&self.union_names(id).casts[*case], &self.names.members[id]);
                arg(0).then(format!(".{cast}.{}", members[*case][*index]))
            }
            Kind::Len => match expr.args[0].kind {
                Kind::Pure(Pure::Utf8) => Text::call("Wire.Utf8Length", self.args(&expr.args[0])),
                Kind::Local(id) if self.lang.growing.contains(&id) => arg(0).then(".Count"),
                _ => arg(0).then(".Length"),
            },
            Kind::Contents => match &expr.args[0].ty {
                Ty::Option(inner) if self.is_reference(inner) => arg(0).then("!"),
                Ty::Option(_) => arg(0).then("!.Value"),
                ty if self.is_box(ty) => arg(0).then(".Value"),
                _ => arg(0),
            },
            Kind::IsSome | Kind::Is(_) | Kind::Pure(Pure::SameText) => self.equality(expr, true),
            Kind::Not => match expr.args[0].kind {
                Kind::IsSome | Kind::Is(_) | Kind::Pure(Pure::SameText) => {
                    self.equality(&expr.args[0], false)
                }
                _ => self.common_expr(expr),
            },
            // A size saturates, so the largest `int` also stands for every size above it.
            Kind::Compare(Comparison::Gt) if expr.args[1] == Expr::size(usize::MAX) => {
                arg(0).binary("==", Text::atom("int.MaxValue"))
            }
            Kind::Cast => self.cast(&expr.args[0], &expr.ty),
            Kind::Choose => {
                let test = arg(0).at_least(Binding::Logic);
                let [a, b] = [1, 2].map(|i| self.arm(&expr.args[i]).at_least(Binding::Logic));
                Text::new(Binding::Loose, format!("{test} ? {a} : {b}"))
            }
            Kind::Call(id) if self.plan.functions[*id].side != Side::Pure => {
                let cursor = Text::atom(format!("ref {}", self.receiver()));
                Text::call(&self.names.functions[*id], [cursor].into_iter().chain(self.args(expr)))
            }
            Kind::Cursor(op) => self.method(*op, expr),
            Kind::Pure(helper) => self.pure(*helper, expr),
            _ if expr.is_constructor() => self.construct(expr),
            _ => self.common_expr(expr),
        }
    }

    /// One side of a conditional. A bare number would make the whole an `int`.
    fn arm(&self, value: &Expr) -> Text {
        match (&value.kind, &value.ty) {
            (Kind::Int(..), Ty::Int(Int { bytes: ..=2, .. })) => {
                self.expr(value).after(format!("({})", self.ty(&value.ty)))
            }
            (Kind::Wrap, _) if !self.is_box(&value.ty) => self.arm(&value.args[0]),
            _ => self.expr(value),
        }
    }

    fn cast(&self, value: &Expr, to: &Ty) -> Text {
        // Shifting a small integer makes an `int` of it, so it is widened first.
        if let (&Kind::Bits(low, len), Ty::Int(Int { bytes: ..=2, .. })) = (&value.kind, &value.ty)
        {
            return self.expr(&value.args[0].clone().cast(to).bits(low, len));
        }
        let (text, name) = (self.expr(value), self.ty(to));
        match (&value.ty, to) {
            (Ty::Int(Int { bytes: ..=2, signed: false }), Ty::Size) => text.after("(int)"),
            (Ty::Int(_), Ty::Size) => Text::call("Wire.ToSize", [text]),
            (from, _) if self.ty(from) == name => text,
            _ => text.after(format!("({name})")),
        }
    }

    /// What a `switch` looks at to tell the variant of `value`.
    pub fn discriminant(&self, value: &Expr) -> Text {
        match &self.lang.unions[value.ty.id()] {
            Some(union) => self.expr(value).then(format!(".{}", union.kind)),
            None => self.expr(value),
        }
    }

    /// A test that is spelled with `==`, or its opposite.
    fn equality(&self, test: &Expr, holds: bool) -> Text {
        let value = &test.args[0];
        let (a, b, equal) = match test.kind {
            Kind::IsSome => (self.expr(value), Text::atom("null"), !holds),
            Kind::Is(case) => (
                self.discriminant(value),
                Text::atom(self.variant_kind(value.ty.id(), case)),
                holds,
            ),
            _ => (self.expr(value), self.expr(&test.args[1]), holds),
        };
        a.binary(if equal { "==" } else { "!=" }, b)
    }

    fn pure(&self, helper: Pure, call: &Expr) -> Text {
        let mut args = self.args(call);
        let mut of_scale = |method| {
            let scale = args.pop().expect("the scale comes last");
            Text::call(format!("{scale}.{method}"), &args)
        };
        match helper {
            Pure::SameScaled => of_scale("Same"),
            Pure::Settle => narrowed(of_scale("Settle"), &call.ty),
            Pure::SameFloat if call.args[0].ty == Ty::Float(8) => {
                Text::call("Wire.SameDouble", args)
            }
            _ => Text::call(format!("Wire.{}", Case::Pascal.apply(helper.name())), args),
        }
    }

    fn method(&self, op: Op, call: &Expr) -> Text {
        let (cursor, mut args) = (self.receiver(), self.args(call));
        let verb = if self.function().side == Side::Reader { "read" } else { "write" };
        let words = match (op, &call.args.first().unwrap_or(call).ty) {
            (Op::Position | Op::Remaining | Op::IsStrict, _) => {
                return Text::atom(format!("{cursor}.{}", Case::Pascal.apply(op.name())));
            }
            (Op::Int(Repr::Varint, _), Ty::Int(int)) => {
                format!("{verb} {}", if int.signed { "zigzag" } else { "varint" })
            }
            (Op::Int(Repr::Fixed(int), big), _) => {
                args.extend(order(big, int.bytes));
                format!("{verb} {int}")
            }
            (Op::Float(big), &Ty::Float(bytes)) => {
                args.extend(order(big, bytes));
                format!("{verb} f{}", bytes * 8)
            }
            (Op::Length(repr, big), _) => {
                args.extend(prefix(repr, big));
                format!("{verb} length")
            }
            (Op::EndFrame(repr, big), _) => {
                args.extend(prefix(repr, big));
                op.name().to_owned()
            }
            (Op::Bool | Op::Scaled | Op::Bytes | Op::Text | Op::Magic, _) => {
                format!("{verb} {}", op.name())
            }
            (Op::Admit, Ty::Text) => "admit text".to_owned(),
            (Op::Admit, Ty::Array(_, len)) => {
                args.push(Text::atom(len.to_string()));
                "admit array".to_owned()
            }
            (Op::Admit, _) => "admit object".to_owned(),
            _ => op.name().to_owned(),
        };
        let text = Text::call(format!("{cursor}.{}", Case::Pascal.apply(&words)), args);
        if op == Op::Scaled { narrowed(text, &call.ty) } else { text }
    }
}
