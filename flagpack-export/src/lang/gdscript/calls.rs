//! Calls of the helpers in `helpers.gd` and `scale.gd`.

use super::Printer;
use super::types::native;
use crate::plan::{Builtin, Expr, IntFormat, Read, Require, Track, Ty, Write};
use crate::print::Text;

/// The arguments for a width and a byte order. A varint has neither.
fn layout(width: Option<u8>, big_endian: bool) -> impl Iterator<Item = Text> {
    width.map(Text::number).into_iter().chain(big_endian.then(|| Text::atom("true")))
}

fn int_layout(format: IntFormat) -> impl Iterator<Item = Text> {
    layout(format.width(), format.big_endian)
}

impl Printer<'_> {
    /// Calls a method of the cursor with `value`, and then `more` arguments.
    fn method_on(&self, name: &str, value: &Expr, more: impl IntoIterator<Item = Text>) -> Text {
        self.method(name, [self.expr(value)].into_iter().chain(more))
    }

    fn scale_method(&self, scale: usize, name: &str, args: impl IntoIterator<Item = Text>) -> Text {
        self.helpers.call(&format!("{}.{name}", self.scale_name(scale)), args)
    }

    pub fn track(&self, track: &Track) -> Text {
        match track {
            Track::Open => self.method("open", []),
            Track::Close => self.method("close", []),
            Track::Enter => self.method("enter", []),
            Track::Leave => self.method("leave", []),
            Track::Field(name) => self.method("field", [Text::string(name)]),
            Track::Element(index) => self.method_on("element", index, []),
            Track::Variant(name) => self.method("variant", [Text::string(name)]),
            Track::Mark => self.method("mark", []),
            Track::MarkWord => self.method("mark_word", []),
            Track::PointAtWord => self.method("point_at_word", []),
        }
    }

    pub fn read(&self, read: &Read) -> Text {
        match read {
            Read::Bool => self.method("boolean", []),
            // `u64` refuses a number that is too large for an `int`.
            Read::Int(format) if Ty::Int(format.int) == Ty::unsigned(8) => {
                self.method("u64", [self.read_bits(*format)])
            }
            Read::Int(format) => self.read_bits(*format),
            Read::Float(format) => {
                self.method("floating", layout(Some(format.bytes), format.big_endian))
            }
            Read::Scaled { scale } => self.scale_method(*scale, "read", [Text::atom("reader")]),
            Read::Length(format) if format.is_varint => self.method("varint_length", []),
            Read::Length(format) => self.read_bits(*format),
            Read::Bytes { len } => self.method_on("bytes", len, []),
            Read::Text { len } => self.method_on("text", len, []),
            Read::IsStrict => Text::atom("reader.strict"),
            Read::Remaining => self.method("remaining", []),
            Read::FindNul { max } => self.method_on("find_nul", max, []),
            Read::BeginWindow { len } => self.method_on("begin_window", len, []),
        }
    }

    /// Reads an integer. The top bit of a `u64` comes out as the sign.
    pub fn read_bits(&self, format: IntFormat) -> Text {
        let method = match (format.is_varint, format.int.signed) {
            (true, true) => "zigzag",
            (true, false) => "varint",
            (false, true) => "signed",
            (false, false) => "unsigned",
        };
        self.method(method, int_layout(format))
    }

    pub fn require(&self, require: &Require) -> Text {
        match require {
            Require::Magic(bytes) => self.method_on("magic", bytes, []),
            Require::Word { word, claimed, always } => {
                self.method("check_word", self.exprs([word, claimed, always]))
            }
            Require::Input { len } => self.method_on("need", len, []),
            Require::Memory { bytes } => self.method_on("charge", bytes, []),
            Require::Elements { count, memory_each, input_each } => {
                self.method("claim", self.exprs([count, memory_each, input_each]))
            }
            Require::Depth { .. } => unreachable!("the cursor counts the levels"),
            Require::EndWindow { outer_end } => self.method_on("end_window", outer_end, []),
        }
    }

    pub fn write(&self, write: &Write) -> Text {
        match write {
            Write::Bool(value) => self.method_on("boolean", value, []),
            Write::Int { value, format } if format.is_varint => {
                self.method_on(if format.int.signed { "zigzag" } else { "varint" }, value, [])
            }
            Write::Int { value, format } => self.method_on("integer", value, int_layout(*format)),
            Write::Float { value, format } => {
                self.method_on("floating", value, layout(Some(format.bytes), format.big_endian))
            }
            Write::Scaled { value, scale } => {
                self.scale_method(*scale, "write", [Text::atom("writer"), self.expr(value)])
            }
            Write::Length { len, format } => self.method_on("prefix", len, int_layout(*format)),
            Write::Bytes(bytes) => self.method_on("bytes", bytes, []),
            Write::EndPrefix { start, format } => {
                self.method_on("end_frame", start, int_layout(*format))
            }
            Write::End => self.method("end", []),
        }
    }

    /// Checks that `value` suits `ty`.
    pub fn validate(&self, value: Text, ty: &Ty) -> Text {
        let has_type = |constant: &str| ("has_type", vec![Text::atom(constant)]);
        let (method, args) = match ty {
            Ty::Int(int) => {
                let range = [int.min(), int.max().min(i64::MAX.into())];
                ("in_range", range.map(Text::number).into())
            }
            Ty::Float(4) => ("single", vec![]),
            Ty::Float(_) => ("number", vec![]),
            Ty::Text => ("unicode", vec![]),
            Ty::Array(_, len) => ("array", vec![Text::number(len)]),
            Ty::List(_) => ("array", vec![]),
            Ty::Bool => has_type("TYPE_BOOL"),
            Ty::Size => has_type("TYPE_INT"),
            Ty::Bytes => has_type("TYPE_PACKED_BYTE_ARRAY"),
            Ty::Named(_) if self.is_object(ty) => {
                ("instance", vec![Text::atom(self.ty(ty)), Text::string(&self.public_ty(ty))])
            }
            Ty::Named(id) => match native(&self.plan.types[*id]) {
                Some((_, constant)) => has_type(&constant),
                None => has_type("TYPE_INT"),
            },
            Ty::Void | Ty::Option(_) | Ty::Boxed(_) => unreachable!("only contents are validated"),
        };
        self.method(method, [value].into_iter().chain(args))
    }

    pub fn builtin(&self, builtin: &Builtin) -> Text {
        match builtin {
            Builtin::Utf8(text) => self.expr(text).then(".to_utf8_buffer()"),
            Builtin::HasNul(bytes) => self.expr(bytes).then(".has(0)"),
            Builtin::SameText { left, right } | Builtin::SameBytes { left, right } => {
                self.binary(left, "==", right)
            }
            Builtin::SameFloat { left, right } => {
                let name =
                    if left.ty == Ty::Float(4) { "_Floats.same_f32" } else { "_Floats.same_f64" };
                self.helpers.call(name, self.exprs([left, right]))
            }
            Builtin::SameScaled { left, right, scale } => {
                self.scale_method(*scale, "same", self.exprs([left, right]))
            }
            Builtin::Quantize { value, scale } => {
                self.scale_method(*scale, "settle", [self.expr(value)])
            }
            Builtin::Product { left, right } => {
                self.helpers.call("_Values.product", self.exprs([left, right]))
            }
        }
    }
}
