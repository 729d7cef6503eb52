//! Calls of the helpers in `helpers/`.

use flagpack::schema::Int;

use super::expr::is_signed;
use super::{NO_MAPS, Printer};
use crate::plan::{
    Builtin, Expr, FloatFormat, FunctionRole, IntFormat, Kind, Read, Require, Ty, Write,
};
use crate::print::Text;

/// `name_f32` or `name_f64`.
fn for_float(name: &str, ty: &Ty) -> String {
    format!("{name}_f{}", if *ty == Ty::Float(4) { 32 } else { 64 })
}

/// The format of a float's bits.
fn bits_format(FloatFormat { bytes, big_endian }: FloatFormat) -> IntFormat {
    IntFormat::fixed(Int { bytes, signed: false }, big_endian)
}

/// The helper for a fixed-width integer, such as `read_u16_be`, if it has one of its own.
fn sized_helper(verb: &str, IntFormat { int, big_endian, .. }: IntFormat) -> Option<String> {
    let order = if big_endian { "_be" } else { "" };
    int.bytes.is_power_of_two().then(|| format!("{verb}_u{}{order}", int.bits()))
}

/// The arguments that describe a fixed-width integer to a helper for any width.
fn width_and_order(format: IntFormat) -> [Text; 2] {
    [Text::number(format.int.bytes), Text::atom(format.big_endian.to_string())]
}

impl Printer<'_> {
    fn wire_context(&self) -> Text {
        Text::atom(format!("{}->wire_context", self.cursor()))
    }

    fn scale_address(&self, scale: usize) -> Text {
        self.scale_name(scale).after("&")
    }

    /// Spells a read whose result has the type `ty`. One that can fail returns whether it worked,
    /// and stores its value through `result`.
    pub fn read(&self, read: &Read, ty: &Ty, result: Option<Text>) -> Text {
        let fallible = |name: &str, mut args: Vec<Text>| {
            args.push(result.expect("a read that can fail is a statement of its own"));
            self.with_cursor(name, args)
        };
        match read {
            Read::Bool => fallible("read_bool", vec![]),
            Read::Int(format) if format.is_varint => {
                fallible(if format.int.signed { "read_zigzag" } else { "read_varint" }, vec![])
            }
            Read::Int(format) => self.read_fixed(*format),
            Read::Float(format) => {
                let name = format!("f{}_from_bits", format.bytes * 8);
                self.helper(&name, [self.read_fixed(bits_format(*format))])
            }
            Read::Scaled { scale } => {
                fallible(&for_float("read_scaled", ty), vec![self.scale_address(*scale)])
            }
            Read::Length(format) if format.is_varint => fallible("read_varint_length", vec![]),
            Read::Length(format) => fallible("read_length", width_and_order(*format).into()),
            Read::Bytes { len } => fallible("read_bytes", vec![self.expr(len)]),
            Read::Text { len } => fallible("read_text", vec![self.expr(len)]),
            Read::Skip { len } => Text::atom(format!("reader->position += {}", self.expr(len))),
            Read::HasContext => self.wire_context().binary("!=", Text::atom("NULL")),
            Read::Context => self.wire_context().after("*"),
            Read::ByteAt { position } if self.function().role == FunctionRole::Write => {
                self.with_cursor("written_at", [self.expr(position)])
            }
            Read::ByteAt { position } => {
                self.converted(Text::atom("reader->input").at(&self.expr(position)), ty)
            }
            Read::IsStrict => Text::atom("reader->strict"),
            Read::Remaining => self.with_cursor("remaining", []),
            Read::FindNul { max } => fallible("find_nul", vec![self.expr(max)]),
            Read::BeginWindow { len } => self.with_cursor("begin_window", [self.expr(len)]),
        }
    }

    /// Reads an integer whose bytes are known to be there.
    fn read_fixed(&self, format: IntFormat) -> Text {
        let int = format.int;
        let value = match sized_helper("read", format) {
            Some(name) if !int.signed => return self.with_cursor(&name, []),
            Some(name) => self.with_cursor(&name, []),
            None if int.signed => {
                let bits = self.with_cursor("read_uint", width_and_order(format));
                self.helper("signed", [bits, Text::number(int.bytes)])
            }
            None => self.with_cursor("read_uint", width_and_order(format)),
        };
        self.converted(value, &Ty::Int(int))
    }

    /// A call that returns whether the check passed.
    pub fn require(&self, require: &Require) -> Text {
        match require {
            Require::Depth { levels, needed } => {
                self.with_cursor("check_depth", [self.expr(levels), Text::number(needed)])
            }
            Require::Magic(bytes) => self.with_cursor("magic", [self.expr(bytes)]),
            Require::Word { word, claimed, always } => {
                self.with_cursor("check_word", self.exprs([word, claimed, always]))
            }
            Require::Input { len } => self.with_cursor("need", [self.expr(len)]),
            Require::Memory { bytes } => self.with_cursor("charge", [self.expr(bytes)]),
            Require::Elements { count, memory_each, input_each } => {
                self.with_cursor("claim", self.exprs([count, memory_each, input_each]))
            }
            Require::EndWindow { outer_end } => {
                self.with_cursor("end_window", [self.expr(outer_end)])
            }
        }
    }

    /// A call that, if the write can fail, returns whether it worked.
    pub fn write(&self, write: &Write) -> Text {
        let prefix = |fixed: &str, varint: &str, value: &Expr, format: IntFormat| {
            let value = [self.expr(value)];
            match format.is_varint {
                true => self.with_cursor(varint, value),
                false => self.with_cursor(fixed, value.into_iter().chain(width_and_order(format))),
            }
        };
        match write {
            Write::Bool(value) => self.with_cursor("write_u8", [self.expr(value)]),
            Write::Int { value, format } if format.is_varint => {
                let name = if format.int.signed { "write_zigzag" } else { "write_varint" };
                self.with_cursor(name, [self.as_64(value)])
            }
            Write::Int { value, format } => {
                let uncast = if let Kind::Cast(inner) = &value.kind { inner } else { value };
                let width = if format.int.bytes.is_power_of_two() { format.int.bytes } else { 8 };
                self.write_fixed(self.cast(uncast, &Ty::unsigned(width)), *format)
            }
            Write::Float { value, format } => {
                let bits = self.helper(&format!("f{}_bits", format.bytes * 8), [self.expr(value)]);
                self.write_fixed(bits, bits_format(*format))
            }
            Write::Scaled { value, scale } => {
                let args = [self.expr(value), self.scale_address(*scale)];
                self.with_cursor(&for_float("write_scaled", &value.ty), args)
            }
            Write::Length { len, format } => prefix("write_length", "write_varint", len, *format),
            Write::Bytes(bytes) => match self.as_text(bytes) {
                Some(text) => self.with_cursor("write_text", [self.expr(text)]),
                None => self.with_cursor("write_bytes", [self.expr(bytes)]),
            },
            Write::EndPrefix { start, format } => {
                prefix("end_frame", "end_varint_frame", start, *format)
            }
            Write::FillPrefix { start, number, format } => self.with_cursor(
                "fill_prefix",
                self.exprs([start, number]).into_iter().chain(width_and_order(*format)),
            ),
            Write::WidenPrefix { start, bytes } => {
                self.with_cursor("widen_prefix", [self.expr(start), Text::number(bytes)])
            }
            Write::End => self.with_cursor("end_output", []),
        }
    }

    fn write_fixed(&self, bits: Text, format: IntFormat) -> Text {
        match sized_helper("write", format) {
            Some(name) => self.with_cursor(&name, [bits]),
            None => {
                self.with_cursor("write_uint", [bits].into_iter().chain(width_and_order(format)))
            }
        }
    }

    /// An integer for a helper that takes 64 bits. A cast is kept only if it changes the sign.
    fn as_64(&self, value: &Expr) -> Text {
        let Kind::Cast(inner) = &value.kind else { return self.expr(value) };
        match is_signed(&value.ty) {
            signed if signed == is_signed(&inner.ty) => self.expr(inner),
            signed => self.cast(inner, &Ty::Int(Int { bytes: 8, signed })),
        }
    }

    fn steps(&self, value: &Expr, scale: usize) -> Text {
        self.helper(
            &for_float("steps_of", &value.ty),
            [self.expr(value), self.scale_address(scale)],
        )
    }

    pub fn builtin(&self, builtin: &Builtin) -> Text {
        match builtin {
            Builtin::Utf8(text) => self.helper("utf8", [self.expr(text)]),
            Builtin::HasNul(bytes) => self.helper("has_nul", [self.expr(bytes)]),
            Builtin::SameText { left, right } => {
                self.helper("same_text", self.exprs([left, right]))
            }
            Builtin::SameBytes { left, right } => {
                self.helper("same_bytes", self.exprs([left, right]))
            }
            Builtin::SameFloat { left, right } => {
                self.helper(&for_float("same", &left.ty), self.exprs([left, right]))
            }
            Builtin::SameScaled { left, right, scale } => {
                let args = [self.expr(left), self.expr(right), self.scale_address(*scale)];
                self.helper(&for_float("same_scaled", &left.ty), args)
            }
            Builtin::Quantize { value, scale } => {
                let args = [self.expr(value), self.scale_address(*scale)];
                self.helper(&for_float("settle", &value.ty), args)
            }
            Builtin::CanScale { value, scale } => self.steps(value, *scale).then(".fits"),
            Builtin::ToSteps { value, scale } => {
                let range = self.plan.scales[*scale].scale.range;
                let mut bits = self.helper(
                    "written_bits",
                    [self.steps(value, *scale), self.scale_address(*scale)],
                );
                if range.signed {
                    bits = self.helper(
                        "signed_bits",
                        [bits, Text::number(self.plan.scales[*scale].scale.span.bits)],
                    );
                }
                self.converted(bits, &Ty::Int(range))
            }
            Builtin::FromSteps { steps, scale } => {
                let float = Ty::Float(if self.plan.scales[*scale].single { 4 } else { 8 });
                let args = [self.cast(steps, &Ty::unsigned(8)), self.scale_address(*scale)];
                self.helper(&for_float("value_of", &float), args)
            }
            Builtin::OrderText { left, right } => {
                self.helper("order_text", self.exprs([left, right]))
            }
            Builtin::OrderBytes { left, right } => {
                self.helper("order_bytes", self.exprs([left, right]))
            }
            &Builtin::Wrapped { ref left, subtracts, ref right, bits, int } => {
                let wide = |value| self.cast(value, &Ty::unsigned(8));
                let all = if right.is_zero_scalar() {
                    wide(left)
                } else {
                    wide(left).binary(if subtracts { "-" } else { "+" }, wide(right))
                };
                let name = if int.signed { "signed_bits" } else { "low_bits" };
                self.converted(self.helper(name, [all, Text::number(bits)]), &Ty::Int(int))
            }
            Builtin::PackRotation { parts, bits } => self
                .helper("pack_rotation", self.exprs(parts).into_iter().chain([Text::number(bits)])),
            Builtin::IsRotation { packed, bits } => {
                self.helper("is_rotation", [self.expr(packed), Text::number(bits)])
            }
            Builtin::RotationPart { packed, bits, index } => self.helper(
                "rotation_part",
                [self.expr(packed), Text::number(bits), Text::number(index)],
            ),
            Builtin::Sum { left, right } => self.helper("sum", self.exprs([left, right])),
            Builtin::Listed(_) => unreachable!("{NO_MAPS}"),
            Builtin::Product { left, right } => self.helper("product", self.exprs([left, right])),
        }
    }
}
