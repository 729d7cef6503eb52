//! Calls of the helpers in `helpers.ts`.

use super::Printer;
use super::types::is_big;
use crate::plan::{Builtin, Expr, FloatFormat, IntFormat, Kind, Read, Require, Track, Ty, Write};
use crate::print::{Binding, Text};

/// The arguments for a width and a byte order. A varint has neither.
fn layout(width: Option<u8>, big_endian: bool) -> impl Iterator<Item = Text> {
    width.map(Text::number).into_iter().chain(big_endian.then(|| Text::atom("true")))
}

impl Printer<'_> {
    pub fn track(&self, track: &Track) -> Text {
        match track {
            Track::Open => self.method("open", []),
            Track::Close => self.method("close", []),
            Track::Enter => self.method("enter", []),
            Track::Leave => self.method("leave", []),
            Track::Field(name) => self.method("field", [Text::string(name)]),
            Track::Element(index) => self.method("element", [self.expr(index)]),
            Track::Variant(name) => self.method("variant", [Text::string(name)]),
            Track::Mark => self.method("mark", []),
            Track::MarkWord => self.method("markWord", []),
            Track::PointAtWord => self.method("pointAtWord", []),
        }
    }

    pub fn read(&self, read: &Read) -> Text {
        match read {
            Read::Bool => self.method("bool", []),
            Read::Int(format) => self.read_int(*format),
            &Read::Float(FloatFormat { bytes, big_endian }) => {
                self.method("float", layout(Some(bytes), big_endian))
            }
            Read::Scaled { scale } => self.method("scaled", [self.scale_name(*scale)]),
            Read::Length(format) => {
                self.expr(&Expr::read(Ty::Int(format.int), Read::Int(*format)).cast(&Ty::Size))
            }
            Read::Bytes { len } => self.method("bytes", [self.expr(len)]),
            Read::Text { len } => self.method("text", [self.expr(len)]),
            Read::IsStrict => Text::atom("reader.strict"),
            Read::Remaining => self.method("remaining", []),
            Read::FindNul { max } => self.method("findNul", [self.expr(max)]),
            Read::BeginWindow { len } => self.method("beginWindow", [self.expr(len)]),
        }
    }

    pub fn read_int(&self, format: IntFormat) -> Text {
        let int = format.int;
        let method = match (format.is_varint, is_big(&Ty::Int(int)), int.signed) {
            (true, _, false) => "reader.varint",
            (true, _, true) => "reader.zigzag",
            (false, false, false) => "reader.uint",
            (false, false, true) => "reader.int",
            (false, true, false) => "reader.bigUint",
            (false, true, true) => "reader.bigInt",
        };
        let bits = (format.is_varint && int.bytes > 8).then(|| Text::number(int.bits()));
        self.helpers.call(method, layout(format.width(), format.big_endian).chain(bits))
    }

    pub fn require(&self, require: &Require) -> Text {
        match require {
            Require::Magic(bytes) => self.method("magic", [self.expr(bytes)]),
            Require::Word { word, claimed, always } => {
                let name = if is_big(&word.ty) { "checkBigWord" } else { "checkWord" };
                self.method(name, self.exprs([word, claimed, always]))
            }
            Require::Input { len } => self.method("need", [self.expr(len)]),
            Require::Memory { bytes } => self.method("charge", [self.expr(bytes)]),
            Require::Elements { count, memory_each, input_each } => {
                self.method("claim", self.exprs([count, memory_each, input_each]))
            }
            Require::Depth { .. } => unreachable!("the cursor counts the levels"),
            Require::EndWindow { outer_end } => self.method("endWindow", [self.expr(outer_end)]),
        }
    }

    pub fn write(&self, write: &Write) -> Text {
        let laid_out = |name, value, width, big_endian| {
            self.method(name, [self.expr(value)].into_iter().chain(layout(width, big_endian)))
        };
        match write {
            Write::Bool(value) => self.method("bool", [self.expr(value)]),
            Write::Int { value, format } => self.write_int(self.expr(value), *format),
            Write::Float { value, format } => {
                laid_out("float", value, Some(format.bytes), format.big_endian)
            }
            Write::Scaled { value, scale } => {
                self.method("scaled", [self.expr(value), self.scale_name(*scale)])
            }
            Write::Length { len, format } => {
                laid_out("prefix", len, format.width(), format.big_endian)
            }
            Write::Bytes(bytes) => self.method("bytes", [self.expr(bytes)]),
            Write::EndPrefix { start, format } => {
                laid_out("endFrame", start, format.width(), format.big_endian)
            }
            Write::End => Text::new(Binding::Loose, "writer.ended = true"),
        }
    }

    pub fn write_int(&self, value: Text, format: IntFormat) -> Text {
        let method = match format.is_varint {
            true if format.int.signed => "writer.zigzag",
            true => "writer.varint",
            false if is_big(&Ty::Int(format.int)) => "writer.bigInt",
            false => "writer.int",
        };
        let layout = layout(format.width(), format.big_endian);
        self.helpers.call(method, [value].into_iter().chain(layout))
    }

    pub fn validate(&self, value: &Expr) -> Text {
        let has_type = |name: &str| ("hasType", vec![Text::string(name)]);
        let (method, args) = match &value.ty {
            Ty::Int(int) => {
                let magnitude = u128::MAX >> (128 - int.bits() + u32::from(int.signed));
                let max = Expr::new(value.ty.clone(), Kind::Int { negative: false, magnitude });
                ("integer", self.exprs([&Expr::int(&value.ty, int.min()), &max]))
            }
            Ty::Float(4) => ("single", vec![]),
            Ty::Float(_) | Ty::Size => has_type("number"),
            Ty::Bool => has_type("boolean"),
            Ty::Text => ("unicode", vec![]),
            Ty::Bytes => ("byteArray", vec![]),
            Ty::Array(_, len) => ("array", vec![Text::number(len)]),
            Ty::List(_) => ("array", vec![]),
            Ty::Named(id) if self.plan.types[*id].is_plain_enum() => has_type("string"),
            Ty::Named(_) => has_type("object"),
            Ty::Void | Ty::Option(_) | Ty::Boxed(_) => unreachable!("only contents are validated"),
        };
        self.method(method, [self.expr(value)].into_iter().chain(args))
    }

    pub fn builtin(&self, builtin: &Builtin) -> Text {
        match builtin {
            Builtin::Utf8(text) => self.helpers.call("utf8", [self.expr(text)]),
            Builtin::HasNul(bytes) => self.expr(bytes).then(".includes(0)"),
            Builtin::SameText { left, right } => self.strictly_equal(left, right, true),
            Builtin::SameBytes { left, right } => {
                self.helpers.call("sameBytes", self.exprs([left, right]))
            }
            Builtin::SameFloat { left, right } if left.ty == Ty::Float(4) => {
                self.helpers.call("sameSingle", self.exprs([left, right]))
            }
            Builtin::SameFloat { left, right } => {
                Text::call("Object.is", self.exprs([left, right]))
            }
            Builtin::SameScaled { left, right, scale } => {
                let args = [self.expr(left), self.expr(right), self.scale_name(*scale)];
                self.helpers.call("sameScaled", args)
            }
            Builtin::Quantize { value, scale } => {
                self.helpers.call("settle", [self.expr(value), self.scale_name(*scale)])
            }
            Builtin::Product { left, right } => self.binary(left, "*", right),
        }
    }
}
