//! Calls of the helpers.

use flagpack::schema::Repr;

use super::Printer;
use super::types::native;
use crate::plan::{Expr, Kind, Op, Pure, Side, Ty};
use crate::print::{Text, quoted};

/// The arguments that give a width, and a byte order where it matters.
fn fixed(bytes: u8, big: bool) -> Vec<String> {
    [bytes.to_string()].into_iter().chain((big && bytes > 1).then(|| "true".into())).collect()
}

/// Those of an integer. A varint has none.
fn width(repr: Repr, big: bool) -> Vec<String> {
    if let Repr::Fixed(int) = repr { fixed(int.bytes, big) } else { Vec::new() }
}

impl Printer<'_> {
    /// The name of the current function's cursor.
    pub fn receiver(&self) -> &'static str {
        if self.lang.checks { "checker" } else { self.cursor() }
    }

    /// A method of the cursor, given the operands of `call` and then `more`.
    fn send(&self, method: &str, call: &Expr, more: Vec<String>) -> Text {
        let args = self.args(call).into_iter().map(|arg| arg.to_string()).chain(more);
        Text::call(format!("{}.{method}", self.receiver()), args)
    }

    pub fn method(&self, op: Op, call: &Expr) -> Text {
        let (arg, reads) =
            (|i: usize| self.expr(&call.args[i]), self.function().side == Side::Reader);
        match op {
            Op::Position => Text::atom(format!("{}.position", self.receiver())),
            Op::IsStrict => Text::atom("reader.strict"),
            Op::Bool => self.send("boolean", call, vec![]),
            Op::Int(..) if call.ty == Ty::unsigned(8) => {
                Text::call("reader.u64", [self.integer(call)])
            }
            Op::Int(..) => self.integer(call),
            Op::Float(big) => {
                let is_single = call.args.first().unwrap_or(call).ty == Ty::Float(4);
                self.send("floating", call, fixed(if is_single { 4 } else { 8 }, big))
            }
            Op::Scaled if reads => arg(0).then(".read(reader)"),
            Op::Scaled => arg(1).then(format!(".write(writer, {})", arg(0))),
            Op::Length(Repr::Varint, _) if reads => self.send("varint_length", call, vec![]),
            Op::Length(repr, big) => {
                self.send(if reads { "unsigned" } else { "prefix" }, call, width(repr, big))
            }
            Op::EndFrame(repr, big) => self.send(op.name(), call, width(repr, big)),
            Op::Admit => self.admit(self.uncast(&call.args[0]), &call.args[0].ty),
            _ => self.send(op.name(), call, vec![]),
        }
    }

    /// Writes the integer of an [`Op::Int`], or reads it with bit 63 as the sign.
    pub fn integer(&self, call: &Expr) -> Text {
        let (&Kind::Cursor(Op::Int(repr, big)), Ty::Int(int)) =
            (&call.kind, &call.args.first().unwrap_or(call).ty)
        else {
            unreachable!("{call:?} is not an integer on the wire")
        };
        let method = match (repr, int.signed) {
            (Repr::Varint, true) => "zigzag",
            (Repr::Varint, false) => "varint",
            _ if !call.args.is_empty() => "integer",
            (_, true) => "signed",
            (_, false) => "unsigned",
        };
        self.send(method, call, width(repr, big))
    }

    /// Checks that `value` suits `ty`.
    pub fn admit(&self, value: Text, ty: &Ty) -> Text {
        let has_type = |constant: &str| ("has_type", vec![constant.to_owned()]);
        let (method, args) = match ty {
            Ty::Int(int) => (
                "in_range",
                vec![int.min().to_string(), int.max().min(i64::MAX.into()).to_string()],
            ),
            Ty::Float(4) => ("single", vec![]),
            Ty::Float(_) => ("number", vec![]),
            Ty::Text => ("unicode", vec![]),
            Ty::Array(_, len) => ("array", vec![len.to_string()]),
            Ty::List(_) => ("array", vec![]),
            Ty::Bool => has_type("TYPE_BOOL"),
            Ty::Bytes => has_type("TYPE_PACKED_BYTE_ARRAY"),
            _ if self.is_object(ty) => ("instance", vec![self.ty(ty), quoted(&self.public_ty(ty))]),
            _ => match native(&self.plan.types[ty.id()]) {
                Some((_, constant)) => has_type(&constant),
                None => has_type("TYPE_INT"),
            },
        };
        Text::call(format!("checker.{method}"), [value.to_string()].into_iter().chain(args))
    }

    pub fn pure(&self, helper: Pure, call: &Expr) -> Text {
        let args = self.args(call);
        match helper {
            Pure::Utf8 => args[0].then(".to_utf8_buffer()"),
            Pure::HasNul => args[0].then(".has(0)"),
            Pure::SameText | Pure::SameBytes => Text::chain("==", args),
            Pure::SameFloat if call.args[0].ty == Ty::Float(4) => {
                Text::call("_Floats.same_f32", args)
            }
            Pure::SameFloat => Text::call("_Floats.same_f64", args),
            Pure::SameScaled => args[2].then(Text::call(".same", &args[..2])),
            Pure::Settle => args[1].then(Text::call(".settle", &args[..1])),
            Pure::Product => Text::call("_Values.product", args),
        }
    }
}
