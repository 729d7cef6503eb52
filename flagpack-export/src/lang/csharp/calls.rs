//! Calls of the helpers in `helpers/`.

use super::Printer;
use crate::plan::{Builtin, Expr, IntFormat, Read, Require, Track, Ty, Write};
use crate::print::{Case, Text};

/// The argument that asks for big-endian order, if it is needed.
fn order(big_endian: bool) -> Option<Text> {
    big_endian.then(|| Text::atom("bigEndian: true"))
}

/// The arguments that describe a length prefix. A varint has none.
fn prefix(format: IntFormat) -> impl Iterator<Item = Text> {
    let width = format.width().map(|width| Text::atom(format!("width: {width}")));
    width.into_iter().chain(order(format.big_endian))
}

/// The end of the names of the methods that read and write this integer.
fn int_name(format: IntFormat) -> String {
    match format.is_varint {
        true if format.int.signed => "Zigzag".to_owned(),
        true => "Varint".to_owned(),
        false => Case::Pascal.apply(&format.int.to_string()),
    }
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

    pub fn track(&self, track: &Track) -> Text {
        match track {
            Track::Open => self.method("Open", []),
            Track::Close => self.method("Close", []),
            Track::Enter => self.method("Enter", []),
            Track::Leave => self.method("Leave", []),
            Track::Field(name) => self.method("Field", [Text::string(name)]),
            Track::Element(index) => self.method_on("Element", index, []),
            Track::Variant(name) => self.method("Variant", [Text::string(name)]),
            Track::Mark => self.method("Mark", []),
            Track::MarkWord => self.method("MarkWord", []),
            Track::PointAtWord => self.method("PointAtWord", []),
        }
    }

    /// Spells a read whose result has the type `ty`.
    pub fn read(&self, read: &Read, ty: &Ty) -> Text {
        match read {
            Read::Bool => self.method("ReadBool", []),
            Read::Int(format) => {
                self.method(&format!("Read{}", int_name(*format)), order(format.big_endian))
            }
            Read::Float(format) => {
                self.method(&format!("ReadF{}", format.bytes * 8), order(format.big_endian))
            }
            Read::Scaled { scale } => {
                from_double(self.method("ReadScaled", [self.scale_name(*scale)]), ty)
            }
            Read::Length(format) => self.method("ReadLength", prefix(*format)),
            Read::Bytes { len } => self.method_on("ReadBytes", len, []),
            Read::Text { len } => self.method_on("ReadText", len, []),
            Read::IsStrict => Text::atom("reader.IsStrict"),
            Read::Remaining => Text::atom("reader.Remaining"),
            Read::FindNul { max } => self.method_on("FindNul", max, []),
            Read::BeginWindow { len } => self.method_on("BeginWindow", len, []),
        }
    }

    pub fn require(&self, require: &Require) -> Text {
        match require {
            Require::Magic(bytes) => self.method_on("ReadMagic", bytes, []),
            Require::Word { word, claimed, always } => {
                self.method("CheckWord", self.exprs([word, claimed, always]))
            }
            Require::Input { len } => self.method_on("Need", len, []),
            Require::Memory { bytes } => self.method_on("Charge", bytes, []),
            Require::Elements { count, memory_each, input_each } => {
                self.method("Claim", self.exprs([count, memory_each, input_each]))
            }
            Require::Depth { .. } => unreachable!("the cursor counts the levels"),
            Require::EndWindow { outer_end } => self.method_on("EndWindow", outer_end, []),
        }
    }

    pub fn write(&self, write: &Write) -> Text {
        match write {
            Write::Bool(value) => self.method_on("WriteBool", value, []),
            Write::Int { value, format } => {
                let name = format!("Write{}", int_name(*format));
                self.method_on(&name, value, order(format.big_endian))
            }
            Write::Float { value, format } => {
                let name = format!("WriteF{}", format.bytes * 8);
                self.method_on(&name, value, order(format.big_endian))
            }
            Write::Scaled { value, scale } => {
                self.method_on("WriteScaled", value, [self.scale_name(*scale)])
            }
            Write::Length { len, format } => self.method_on("WriteLength", len, prefix(*format)),
            Write::Bytes(bytes) => self.method_on("WriteBytes", bytes, []),
            Write::EndPrefix { start, format } => {
                self.method_on("EndFrame", start, prefix(*format))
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
            Builtin::Utf8(text) => self.helpers.call("Wire.Utf8", [self.expr(text)]),
            Builtin::HasNul(bytes) => self.helpers.call("Wire.HasNul", [self.expr(bytes)]),
            Builtin::SameText { left, right } => self.binary(left, "==", right),
            Builtin::SameBytes { left, right } => {
                self.helpers.call("Wire.SameBytes", self.exprs([left, right]))
            }
            Builtin::SameFloat { left, right } => {
                let name =
                    if left.ty == Ty::Float(4) { "Wire.SameFloat" } else { "Wire.SameDouble" };
                self.helpers.call(name, self.exprs([left, right]))
            }
            Builtin::SameScaled { left, right, scale } => {
                of_scale(*scale, "Same", self.exprs([left, right]))
            }
            Builtin::Quantize { value, scale } => {
                from_double(of_scale(*scale, "Settle", self.exprs([value])), &value.ty)
            }
            Builtin::Product { left, right } => {
                self.helpers.call("Wire.Product", self.exprs([left, right]))
            }
        }
    }
}
