//! Calls of the helpers in `helpers/`.

use super::Printer;
use super::types::integer;
use crate::plan::{Builtin, Expr, IntFormat, Kind, Read, Ty, Write};
use crate::print::{Case, Text};

/// The argument that asks for big-endian order, if it is needed.
fn order(big_endian: bool) -> Option<Text> {
    big_endian.then(|| Text::atom("bigEndian: true"))
}

/// The arguments that give the width of an integer. A varint has none.
fn width_args(format: IntFormat) -> impl Iterator<Item = Text> {
    let width = format.width().map(|width| Text::atom(format!("width: {width}")));
    width.into_iter().chain(order(format.big_endian))
}

/// The end of the names of the methods that read and write this integer, and their last arguments.
fn int_method(format: IntFormat) -> (String, Vec<Text>) {
    let IntFormat { int, is_varint, big_endian } = format;
    if is_varint {
        ((if int.signed { "Zigzag" } else { "Varint" }).to_owned(), Vec::new())
    } else if int.bytes.is_power_of_two() {
        (Case::Pascal.apply(&int.to_string()) + suffix(big_endian), Vec::new())
    } else {
        ((if int.signed { "Signed" } else { "Unsigned" }).to_owned(), width_args(format).collect())
    }
}

fn suffix(big_endian: bool) -> &'static str {
    if big_endian { "Be" } else { "" }
}

/// Converts a helper's `double` to the float type `ty`.
fn from_double(double: Text, ty: &Ty) -> Text {
    if *ty == Ty::Float(4) { double.after("(float)") } else { double }
}

impl Printer<'_> {
    /// Calls a method of the cursor with `value`, and then `more` arguments.
    fn method_on(&self, name: &str, value: &Expr, more: impl IntoIterator<Item = Text>) -> Text {
        self.method(name, [self.expr(value)].into_iter().chain(more))
    }

    /// Spells a call, a read, or the start of a prefix. One that can fail is a `bool`, and gives
    /// its value, if it has one, through the argument `out`.
    pub fn operation(&self, expr: &Expr, out: Option<Text>) -> Text {
        if let Kind::Call { function, args } = &expr.kind {
            let takes_cursor = self.plan.functions[*function].role.can_fail();
            let cursor = takes_cursor.then(|| Text::atom(format!("ref {}", self.cursor())));
            let args = cursor.into_iter().chain(self.exprs(args)).chain(out);
            Text::call(&self.names.functions[*function], args)
        } else if let Kind::BeginPrefix { width } = expr.kind {
            self.method("BeginFrame", [Text::number(width)].into_iter().chain(out))
        } else if let Kind::Read(read) = &expr.kind {
            self.read(read, &expr.ty, out.into_iter())
        } else {
            unreachable!("{expr:?} cannot fail")
        }
    }

    fn read(&self, read: &Read, ty: &Ty, out: impl Iterator<Item = Text>) -> Text {
        match read {
            Read::Bool => self.method("ReadBool", out),
            Read::Int(format) => {
                let (name, args) = int_method(*format);
                let call = self.method(&format!("Read{name}"), out.chain(args));
                let needs_narrowing = format.width() == Some(3);
                if needs_narrowing {
                    call.after(format!("({})", integer(format.int)))
                } else {
                    call
                }
            }
            Read::Float(format) => {
                self.method(&format!("ReadF{}{}", format.bytes * 8, suffix(format.big_endian)), [])
            }
            Read::Scaled { scale } => {
                let name = if *ty == Ty::Float(4) { "ReadScaledSingle" } else { "ReadScaled" };
                self.method(name, [self.scale_name(*scale)].into_iter().chain(out))
            }
            Read::Length(format) => self.method("ReadLength", out.chain(width_args(*format))),
            Read::Bytes { len } => self.method_on("ReadBytes", len, out),
            Read::Text { len } => self.method_on("ReadText", len, out),
            Read::ByteAt { position } => self.method_on("ByteAt", position, []),
            Read::Skip { len } => Text::atom(format!("reader.Position += {}", self.expr(len))),
            Read::HasContext => Text::atom(format!("{}.Context.HasValue", self.cursor())),
            Read::Context => Text::atom(format!("{}.Context.GetValueOrDefault()", self.cursor())),
            Read::IsStrict => Text::atom("reader.IsStrict"),
            Read::Remaining => Text::atom("reader.Remaining"),
            Read::FindNul { max } => self.method_on("FindNul", max, out),
            Read::BeginWindow { len } => self.method_on("BeginWindow", len, []),
        }
    }

    /// Whether these bytes are those of a string, which are never copied out of it.
    pub fn is_text(&self, bytes: &Expr) -> bool {
        matches!(bytes.kind, Kind::Builtin(Builtin::Utf8(_)))
            || matches!(bytes.kind, Kind::Local(id) if self.lang.texts.contains(&id))
    }

    pub fn write(&self, write: &Write) -> Text {
        match write {
            Write::Bool(value) => self.method_on("WriteBool", value, []),
            Write::Int { value, format } => {
                let (name, args) = int_method(*format);
                self.method_on(&format!("Write{name}"), value, args)
            }
            Write::Float { value, format } => {
                let name = format!("WriteF{}{}", format.bytes * 8, suffix(format.big_endian));
                self.method_on(&name, value, [])
            }
            Write::Scaled { value, scale } => {
                self.method_on("WriteScaled", value, [self.scale_name(*scale)])
            }
            Write::Length { len, format } => {
                self.method_on("WriteLength", len, width_args(*format))
            }
            Write::Bytes(text) if self.is_text(text) => self.method_on("WriteText", text, []),
            Write::Bytes(bytes) => self.method_on("WriteBytes", bytes, []),
            Write::EndPrefix { start, format } => {
                self.method_on("EndFrame", start, width_args(*format))
            }
            Write::FillPrefix { start, number, format } => self.method_on(
                "FillPrefix",
                start,
                [self.expr(number)].into_iter().chain(width_args(*format)),
            ),
            Write::WidenPrefix { start, bytes } => {
                self.method_on("WidenPrefix", start, [Text::number(bytes)])
            }
            Write::End => self.method("End", []),
        }
    }

    /// Validates a reference. Nothing else can be wrong in C#.
    pub fn validate(&self, value: &Expr) -> Text {
        if let Ty::Array(_, len) = value.ty {
            self.method_on("AdmitArray", value, [Text::number(len)])
        } else if value.ty == Ty::Text {
            self.method_on("AdmitText", value, [])
        } else {
            self.method_on("AdmitObject", value, [])
        }
    }

    pub fn builtin(&self, builtin: &Builtin) -> Text {
        let of_scale = |scale: usize, name: &str, args: Vec<Text>| {
            self.helpers.call(&format!("{}.{name}", self.scale_name(scale)), args)
        };
        match builtin {
            Builtin::Utf8(text) => self.helpers.call("Wire.Values.Utf8", [self.expr(text)]),
            Builtin::HasNul(text) if self.is_text(text) => {
                self.helpers.call("Wire.Values.TextHasNul", [self.expr(text)])
            }
            Builtin::HasNul(bytes) => self.helpers.call("Wire.Values.HasNul", [self.expr(bytes)]),
            Builtin::SameText { left, right } => self.binary(left, "==", right),
            Builtin::SameBytes { left, right } => {
                self.helpers.call("Wire.Values.SameBytes", self.exprs([left, right]))
            }
            Builtin::SameFloat { left, right } => {
                let name = if left.ty == Ty::Float(4) {
                    "Wire.Values.SameFloat"
                } else {
                    "Wire.Values.SameDouble"
                };
                self.helpers.call(name, self.exprs([left, right]))
            }
            Builtin::SameScaled { left, right, scale } => {
                of_scale(*scale, "Same", self.exprs([left, right]))
            }
            Builtin::Quantize { value, scale } => {
                from_double(of_scale(*scale, "Settle", self.exprs([value])), &value.ty)
            }
            Builtin::CanScale { value, scale } => of_scale(*scale, "CanWrite", self.exprs([value])),
            Builtin::ToSteps { value, scale } => {
                let range = integer(self.plan.scales[*scale].scale.range);
                let steps = of_scale(*scale, "ToInteger", self.exprs([value]));
                Text::call("unchecked", [steps.after(format!("({range})"))])
            }
            Builtin::FromSteps { steps, scale } => {
                let bits = Text::call("unchecked", [self.expr(steps).after("(ulong)")]);
                let float = Ty::Float(if self.plan.scales[*scale].single { 4 } else { 8 });
                from_double(of_scale(*scale, "FromInteger", vec![bits]), &float)
            }
            Builtin::OrderText { left, right } => {
                self.helpers.call("Wire.Values.OrderText", self.exprs([left, right]))
            }
            Builtin::OrderBytes { left, right } => {
                self.helpers.call("Wire.Values.OrderBytes", self.exprs([left, right]))
            }
            Builtin::Listed(whole) => {
                let has_values = matches!(&whole.ty, Ty::Map(_, value) if **value != Ty::Void);
                let items = self.expr(whole).then(if has_values { ".Keys" } else { "" });
                self.helpers.call("Wire.Values.Listed", [items])
            }
            &Builtin::Wrapped { ref left, subtracts, ref right, bits, int } => {
                let wide = |value| self.expr(value).after("(ulong)");
                let all = if right.is_zero_scalar() {
                    wide(left)
                } else {
                    wide(left).binary(if subtracts { "-" } else { "+" }, wide(right))
                };
                let name =
                    if int.signed { "Wire.Values.SignedBits" } else { "Wire.Values.LowBits" };
                let low = self.helpers.call(name, [all, Text::number(bits)]);
                Text::call("unchecked", [low.after(format!("({})", integer(int)))])
            }
            Builtin::PackRotation { parts, bits } => self.helpers.call(
                "Wire.Rotations.PackRotation",
                self.exprs(parts).into_iter().chain([Text::number(bits)]),
            ),
            Builtin::IsRotation { packed, bits } => self
                .helpers
                .call("Wire.Rotations.IsRotation", [self.expr(packed), Text::number(bits)]),
            Builtin::RotationPart { packed, bits, index } => self.helpers.call(
                "Wire.Rotations.RotationPart",
                [self.expr(packed), Text::number(bits), Text::number(index)],
            ),
            Builtin::Sum { left, right } => {
                self.helpers.call("Wire.Values.Sum", self.exprs([left, right]))
            }
            Builtin::Product { left, right } => {
                self.helpers.call("Wire.Values.Product", self.exprs([left, right]))
            }
        }
    }
}
