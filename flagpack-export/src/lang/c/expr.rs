//! Expressions.

use flagpack::schema::{Int, Op as Comparison, Repr};

use super::Printer;
use super::literal::{finite, integer, string};
use super::types::is_nullable;
use crate::plan::{Expr, Kind, Op, Pure, Side, Ty};
use crate::print::{Binding, Text};

pub fn number(value: impl ToString) -> Text {
    Text::atom(value.to_string())
}

pub fn is_signed(ty: &Ty) -> bool {
    matches!(ty, Ty::Int(int) if int.signed)
}

/// `name`, or its big-endian twin where the order matters.
fn ordered(name: &str, bytes: u8, big: bool) -> String {
    format!("{name}{}", if big && bytes > 1 { "_be" } else { "" })
}

/// `name_f32` or `name_f64`.
fn for_float(name: &str, ty: &Ty) -> String {
    format!("{name}_f{}", if *ty == Ty::Float(4) { 32 } else { 64 })
}

impl Printer<'_> {
    pub fn spell(&self, expr: &Expr) -> Text {
        let arg = |i: usize| self.expr(&expr.args[i]);
        match &expr.kind {
            Kind::Int(..) | Kind::Mask(_) => integer(expr, self.common_expr(expr)),
            &Kind::Float(bits) => finite(expr).unwrap_or_else(|| {
                let name = if expr.ty == Ty::Float(4) { "f32_from_bits" } else { "f64_from_bits" };
                self.help(name, [number(format!("{bits:#x}"))])
            }),
            Kind::Text(text) if text.contains('\0') => {
                self.help("text", [string(text.as_bytes()), number(text.len())])
            }
            Kind::Text(text) => Text::call("flagpack_text", [string(text.as_bytes())]),
            Kind::Bytes(bytes) => {
                Text::call("flagpack_bytes", [string(bytes), number(bytes.len())])
            }
            Kind::Label(label) => string(label.as_bytes()),
            Kind::Scale(_) => self.common_expr(expr).after("&"),
            Kind::Local(_) | Kind::Member(..) | Kind::Index | Kind::Contents => {
                self.place(expr).value()
            }
            Kind::Len => {
                let whole = self.as_text(&expr.args[0]).unwrap_or(&expr.args[0]);
                self.place(whole).member("length").value()
            }
            Kind::IsSome | Kind::Is(_) => self.test(expr, true),
            Kind::Not => self.test(&expr.args[0], false),
            // Compilers take `!a != b` for a slip.
            Kind::Compare(op) if expr.args[0].ty == Ty::Bool => {
                Text::atom(arg(0).at_least(Binding::Tight)).binary(op.symbol(), arg(1))
            }
            Kind::Bit => self.help("is_set", self.args(expr)),
            Kind::Cast => self.cast(&expr.args[0], &expr.ty),
            &Kind::Call(id) => self.call(id, expr, None),
            &Kind::Cursor(op) => self.cursor_call(op, expr),
            &Kind::Pure(helper) => {
                let name = match helper {
                    Pure::SameFloat => for_float("same", &expr.args[0].ty),
                    Pure::SameScaled | Pure::Settle => for_float(helper.name(), &expr.args[0].ty),
                    _ => helper.name().to_owned(),
                };
                self.help(&name, self.args(expr))
            }
            &Kind::Record(case) => self.enumerator(&expr.ty, case),
            Kind::Copy if expr.ty == Ty::Text => self.with_cursor("copy_text", [arg(0)]),
            Kind::Copy => self.with_cursor("copy_bytes", [arg(0)]),
            _ => self.common_expr(expr),
        }
    }

    pub fn enumerator(&self, ty: &Ty, case: usize) -> Text {
        Text::atom(&self.lang.types.variants[ty.id()][case].enumerator)
    }

    /// The condition `test`, or its opposite.
    fn test(&self, test: &Expr, holds: bool) -> Text {
        let op = |equal: bool| if equal { Comparison::Eq } else { Comparison::Ne }.symbol();
        let plain = match (&test.kind, &test.args[..]) {
            (Kind::IsSome, [option]) if is_nullable(&option.ty) => {
                return self.expr(option).binary(op(!holds), Text::atom("NULL"));
            }
            (&Kind::Is(case), [value]) => {
                let kind = self.kind(&self.place(value), &value.ty);
                return kind.binary(op(holds), self.enumerator(&value.ty, case));
            }
            (Kind::IsSome, [option]) => self.place(option).member("present").value(),
            _ => self.expr(test),
        };
        if holds { plain } else { plain.after("!") }
    }

    fn converted(&self, value: Text, ty: &Ty) -> Text {
        value.after(format!("({})", self.declarator(ty, "", false)))
    }

    pub fn cast(&self, value: &Expr, ty: &Ty) -> Text {
        let spelled = |ty| self.declarator(ty, "", false);
        match (&value.kind, &value.ty) {
            (_, Ty::Int(Int { bytes: 5.., .. })) if *ty == Ty::Size => {
                self.help("size", [self.cast(value, &Ty::unsigned(8))])
            }
            _ if spelled(&value.ty) == spelled(ty) => self.expr(value),
            (&Kind::Cursor(Op::Int(repr, big)), _) => {
                self.converted(self.integer_call(value, repr, big), ty)
            }
            _ => self.converted(self.expr(value), ty),
        }
    }

    /// A call of the plan's function `id`, with a pointer to its `result` if it has one.
    pub fn call(&self, id: usize, call: &Expr, result: Option<Text>) -> Text {
        let cursor = (self.plan.functions[id].side != Side::Pure).then(|| self.cursor());
        let args = call.args.iter().map(|arg| match &arg.ty {
            // Before C23, a pointer to arrays does not convert to a pointer to constant ones.
            Ty::Array(row, _) if matches!(**row, Ty::Array(..)) => {
                self.expr(arg).after(format!("({})", self.declarator(row, "(*)", true)))
            }
            Ty::Named(_) => self.place(arg).address(),
            _ => self.expr(arg),
        });
        let args = cursor.map(Text::atom).into_iter().chain(args).chain(result);
        Text::call(&self.names.functions[id], args)
    }

    /// Reads or writes the integer of `call`, as one of 64 bits.
    fn integer_call(&self, call: &Expr, repr: Repr, big: bool) -> Text {
        let verb = if call.args.is_empty() { "read" } else { "write" };
        let signed = is_signed(&call.args.first().unwrap_or(call).ty);
        let (name, width) = match repr {
            Repr::Varint => (if signed { "zigzag" } else { "varint" }.to_owned(), None),
            Repr::Fixed(int) => {
                let name = ordered(if signed { "int" } else { "uint" }, int.bytes, big);
                (name, Some(number(int.bytes)))
            }
        };
        // The helper takes 64 bits, so a cast on the way matters only if it changes the sign.
        let value = call.args.iter().map(|value| match (&value.kind, &value.args[..]) {
            (Kind::Cast, [inner]) if is_signed(&inner.ty) == signed => self.expr(inner),
            (Kind::Cast, [inner]) => self.cast(inner, &Ty::Int(Int { bytes: 8, signed })),
            _ => self.expr(value),
        });
        self.with_cursor(&format!("{verb}_{name}"), value.chain(width))
    }

    fn cursor_call(&self, op: Op, call: &Expr) -> Text {
        let (cursor, args) = (self.cursor(), self.args(call));
        let verb = if self.function().side == Side::Reader { "read" } else { "write" };
        let ty = if call.ty == Ty::Void { call.args.first().map(|arg| &arg.ty) } else { None };
        let ty = ty.unwrap_or(&call.ty);
        let name = match op {
            Op::Position => return Text::atom(format!("{cursor}->position")),
            Op::IsStrict => return Text::atom("reader->strict"),
            Op::End => return Text::new(Binding::Loose, "writer->ended = true"),
            Op::Int(repr, big) => {
                let value = self.integer_call(call, repr, big);
                let is_narrow = matches!(call.ty, Ty::Int(Int { bytes: ..=4, .. }));
                return if is_narrow { self.converted(value, ty) } else { value };
            }
            Op::Length(repr, big) if args.is_empty() => {
                let int = if let Repr::Fixed(int) = repr { Ty::Int(int) } else { Ty::unsigned(8) };
                return self.cast(&Expr::cursor(int, Op::Int(repr, big), []), &Ty::Size);
            }
            Op::Length(Repr::Fixed(int), big) | Op::EndFrame(Repr::Fixed(int), big) => {
                let name = if let Op::Length(..) = op { "write_length" } else { op.name() };
                let args = args.into_iter().chain([number(int.bytes)]);
                return self.with_cursor(&ordered(name, int.bytes, big), args);
            }
            Op::Length(..) => "write_varint".to_owned(),
            Op::EndFrame(..) => "end_frame_varint".to_owned(),
            Op::Float(big) => ordered(&for_float(verb, ty), 4, big),
            Op::Scaled => for_float(&format!("{verb}_scaled"), ty),
            Op::Bool | Op::Bytes | Op::Text => {
                match call.args.first().and_then(|a| self.as_text(a)) {
                    Some(text) => return self.with_cursor("write_text", [self.expr(text)]),
                    None => format!("{verb}_{}", op.name()),
                }
            }
            _ => op.name().to_owned(),
        };
        self.with_cursor(&name, args)
    }
}
