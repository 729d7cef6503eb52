//! Reads, writes and builtins, as calls of the helpers.

use flagpack::schema::Int;

use super::Printer;
use super::types::is_big;
use crate::plan::{Builtin, Expr, FloatFormat, IntFormat, Kind, Read, Site, Ty, Write};
use crate::print::Text;

/// A method of the reader or the writer, and the arguments that go before its site.
pub type Method = (String, Vec<Text>);

fn method(name: &str, args: impl IntoIterator<Item = Text>) -> Method {
    (name.to_owned(), Vec::from_iter(args))
}

/// The arguments for the width and the byte order of a fixed-width integer.
fn layout(format: IntFormat) -> [Text; 2] {
    [Text::number(format.int.bytes), Text::string(if format.big_endian { "be" } else { "le" })]
}

/// Whether a fixed-width integer has a method of its own, such as `u16` and `put16`.
fn is_common(format: IntFormat) -> bool {
    !format.big_endian && matches!(format.int.bytes, 1 | 2 | 4 | 8)
}

/// Reads an integer, as a `bigint` if its format has over 32 bits.
pub fn read_int(format: IntFormat) -> Method {
    let int = format.int;
    if format.is_varint {
        return method(
            if int.signed { "bigZigzag" } else { "bigVarint" },
            [Text::number(int.bits())],
        );
    } else if is_common(format) {
        return method(&int.to_string(), []);
    }
    let name = match (is_big(&Ty::Int(int)), int.signed) {
        (false, false) => "uint",
        (false, true) => "int",
        (true, false) => "bigUint",
        (true, true) => "bigInt",
    };
    method(name, layout(format))
}

/// Reads a varint as a `number`.
pub fn read_small_varint(format: IntFormat) -> Method {
    method(if format.int.signed { "zigzag" } else { "varint" }, [])
}

/// Writes an integer, which is a `bigint` if its format has over 32 bits.
pub fn write_int(value: Text, format: IntFormat) -> Method {
    let int = format.int;
    if format.is_varint {
        return method(if int.signed { "putBigZigzag" } else { "putBigVarint" }, [value]);
    } else if is_common(format) {
        return method(&format!("put{}", int.bits()), [value]);
    }
    let name = if is_big(&Ty::Int(int)) { "putBigInt" } else { "putInt" };
    method(name, [value].into_iter().chain(layout(format)))
}

/// Writes a `number` of up to 32 bits as a varint.
fn write_small_varint(value: Text, format: IntFormat) -> Method {
    method(if format.int.signed { "putZigzag" } else { "putVarint" }, [value])
}

impl Printer<'_> {
    pub fn invoke(&self, (name, args): Method, site: Option<&Site>) -> Text {
        self.method_at(&name, args, site)
    }

    fn context(&self) -> Text {
        self.helpers.add("contextOf");
        Text::atom(format!("{}.context", self.cursor()))
    }

    pub fn read(&self, read: &Read, site: Option<&Site>) -> Text {
        let method = match read {
            Read::Bool => method("bool", []),
            Read::Int(format) => read_int(*format),
            &Read::Float(FloatFormat { bytes, big_endian }) => match big_endian {
                true => method("bigEndianFloat", [Text::number(bytes)]),
                false => method(&format!("f{}", bytes * 8), []),
            },
            Read::Scaled { scale } => method("scaled", [self.scale_name(*scale)]),
            Read::Length(format) if format.is_varint => read_small_varint(*format),
            Read::Length(format) if is_big(&Ty::Int(format.int)) => {
                return Text::call("Number", [self.invoke(read_int(*format), site)]);
            }
            Read::Length(format) => read_int(*format),
            Read::Bytes { len } => method("bytes", [self.expr(len)]),
            Read::Text { len } => method("text", [self.expr(len)]),
            Read::IsStrict => return Text::atom("reader.strict"),
            Read::ByteAt { position } => {
                return Text::atom(format!("{}.buffer", self.cursor()))
                    .at(&self.expr(position))
                    .then("!");
            }
            Read::Skip { len } => {
                return Text::atom(format!("reader.position += {}", self.expr(len)));
            }
            Read::HasContext => return self.context().binary("!==", Text::atom("null")),
            Read::Context => return self.context().then("!"),
            Read::Remaining => method("remaining", []),
            Read::FindNul { max } => method("findNul", [self.expr(max)]),
            Read::BeginWindow { len } => method("beginWindow", [self.expr(len)]),
        };
        self.invoke(method, site)
    }

    pub fn write(&self, write: &Write, site: Option<&Site>) -> Text {
        let laid_out = |name, value, format| {
            method(name, [self.expr(value)].into_iter().chain(layout(format)))
        };
        let method = match write {
            Write::Bool(value) => method("putBool", [self.expr(value)]),
            Write::Int { value, format } => match self.small_source(value) {
                Some(small) if format.is_varint => write_small_varint(small, *format),
                _ => write_int(self.expr(value), *format),
            },
            Write::Float { value, format } if format.big_endian => {
                method("putBigEndianFloat", [self.expr(value), Text::number(format.bytes)])
            }
            Write::Float { value, format } => {
                method(&format!("putF{}", format.bytes * 8), [self.expr(value)])
            }
            Write::Scaled { value, scale } => {
                method("putScaled", [self.expr(value), self.scale_name(*scale)])
            }
            Write::Length { len, format } if format.is_varint => {
                write_small_varint(self.expr(len), *format)
            }
            Write::Length { len, format } => laid_out("putLength", len, *format),
            Write::Bytes(bytes) => method("putBytes", [self.expr(bytes)]),
            Write::EndPrefix { start, format } if format.is_varint => {
                method("endVarintFrame", [self.expr(start)])
            }
            Write::EndPrefix { start, format } => laid_out("endFrame", start, *format),
            Write::FillPrefix { start, number, format } => {
                method("fillPrefix", self.exprs([start, number]).into_iter().chain(layout(*format)))
            }
            Write::WidenPrefix { start, bytes } => {
                method("widenPrefix", [self.expr(start), Text::number(bytes)])
            }
            Write::End => method("endOutput", []),
        };
        self.invoke(method, site)
    }

    /// The `number` that `value` widens to a `bigint`, if their signs agree.
    fn small_source(&self, value: &Expr) -> Option<Text> {
        let Kind::Cast(source) = &value.kind else { return None };
        let (Ty::Int(from), Ty::Int(to)) = (&source.ty, &value.ty) else { return None };
        (!is_big(&source.ty) && from.signed == to.signed).then(|| self.expr(source))
    }

    /// Shifts take the low 32 bits of a `number`. Anything wider is done in `bigint`.
    fn wrapped(&self, terms: [&Expr; 2], op: &str, bits: u32, int: Int) -> Text {
        let is_wide = bits > 32 || terms.iter().any(|term| is_big(&term.ty));
        let wide = Ty::Int(Int { bytes: 16, signed: true });
        let [left, right] =
            terms.map(
                |term| if is_wide { self.expr(&term.clone().cast(&wide)) } else { self.expr(term) },
            );
        let all = if terms[1].is_zero_scalar() { left } else { left.binary(op, right) };
        let low = if is_wide {
            Text::call(
                if int.signed { "BigInt.asIntN" } else { "BigInt.asUintN" },
                [Text::number(bits), all],
            )
        } else {
            let unused = Text::number(32 - bits);
            all.binary("<<", unused.clone())
                .parenthesized()
                .binary(if int.signed { ">>" } else { ">>>" }, unused)
        };
        match (is_wide, is_big(&Ty::Int(int))) {
            (true, false) => Text::call("Number", [low]),
            (false, true) => Text::call("BigInt", [low]),
            _ => low,
        }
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
            Builtin::CanScale { value, scale } => {
                self.helpers.call("canScale", [self.expr(value), self.scale_name(*scale)])
            }
            Builtin::ToSteps { value, scale } => {
                let is_big = is_big(&Ty::Int(self.plan.scales[*scale].scale.range));
                let name = if is_big { "bigSteps" } else { "smallSteps" };
                self.helpers.call(name, [self.expr(value), self.scale_name(*scale)])
            }
            Builtin::FromSteps { steps, scale } => {
                let steps = self.expr(&steps.clone().cast(&Ty::Size));
                self.helpers.call("fromSteps", [steps, self.scale_name(*scale)])
            }
            Builtin::OrderText { left, right } => {
                self.helpers.call("orderUtf8", self.exprs([left, right]))
            }
            Builtin::OrderBytes { left, right } => {
                self.helpers.call("orderOctets", self.exprs([left, right]))
            }
            Builtin::Listed(map) if matches!(map.ty, Ty::Map(..)) => {
                Text::call("Array.from", [self.expr(map).then(".keys()")])
            }
            Builtin::Listed(list) => self.expr(list).then(".slice()"),
            &Builtin::Wrapped { ref left, subtracts, ref right, bits, int } => {
                self.wrapped([left, right], if subtracts { "-" } else { "+" }, bits, int)
            }
            Builtin::PackRotation { parts, bits } => self.helpers.call(
                "packRotation",
                [Text::list("[", self.exprs(parts), "]"), Text::number(bits)],
            ),
            Builtin::IsRotation { packed, bits } => {
                self.helpers.call("isRotation", [self.expr(packed), Text::number(bits)])
            }
            Builtin::RotationPart { packed, bits, index } => self
                .helpers
                .call("rotationPart", [self.expr(packed), Text::number(bits), Text::number(index)]),
            Builtin::Sum { left, right } => self.binary(left, "+", right),
            Builtin::Product { left, right } => self.binary(left, "*", right),
        }
    }
}
