//! Calls of the helpers in `helpers/`.

use flagpack::schema::Int;

use super::Printer;
use super::expr::is_signed;
use super::literal::string;
use crate::plan::{Builtin, Expr, FloatFormat, IntFormat, Kind, Read, Require, Track, Ty, Write};
use crate::print::{Binding, Text};

/// `name`, or the name of its big-endian version.
fn ordered(name: &str, big_endian: bool) -> String {
    format!("{name}{}", if big_endian { "_be" } else { "" })
}

/// `name_f32` or `name_f64`.
fn for_float(name: &str, ty: &Ty) -> String {
    format!("{name}_f{}", if *ty == Ty::Float(4) { 32 } else { 64 })
}

fn float_helper(verb: &str, format: FloatFormat) -> String {
    ordered(&for_float(verb, &Ty::Float(format.bytes)), format.big_endian)
}

fn int_helper(verb: &str, format: IntFormat) -> String {
    let name = match (format.is_varint, format.int.signed) {
        (true, true) => "zigzag",
        (true, false) => "varint",
        (false, true) => "int",
        (false, false) => "uint",
    };
    ordered(&format!("{verb}_{name}"), format.big_endian)
}

impl Printer<'_> {
    fn scale_address(&self, scale: usize) -> Text {
        self.scale_name(scale).after("&")
    }

    pub fn track(&mut self, track: &Track) -> Text {
        match track {
            Track::Open => self.push_segment("open"),
            Track::Close => self.pop_segment("close"),
            Track::Enter => self.push_segment("enter"),
            Track::Leave => self.pop_segment("leave"),
            Track::Field(name) => self.with_cursor("field", [string(name.as_bytes())]),
            Track::Element(index) => self.with_cursor("element", [self.expr(index)]),
            Track::Variant(name) => self.with_cursor("variant", [string(name.as_bytes())]),
            Track::Mark => self.with_cursor("mark", []),
            Track::MarkWord => self.with_cursor("mark_word", []),
            Track::PointAtWord => self.with_cursor("point_at_word", []),
        }
    }

    /// The cursor keeps path segments in a ring. The function saves the one that it overwrites in
    /// its local array `saved`, and `pop_segment` puts that back.
    fn push_segment(&mut self, helper: &str) -> Text {
        let slot = format!("&saved[{}]", self.lang.locals.open_segments);
        self.lang.locals.open_segments += 1;
        self.with_cursor(helper, [Text::atom(slot)])
    }

    fn pop_segment(&mut self, helper: &str) -> Text {
        self.lang.locals.open_segments -= 1;
        self.with_cursor(
            helper,
            [Text::atom(format!("&saved[{}]", self.lang.locals.open_segments))],
        )
    }

    /// Spells a read whose result has the type `ty`.
    pub fn read(&self, read: &Read, ty: &Ty) -> Text {
        match read {
            Read::Bool => self.with_cursor("read_bool", []),
            Read::Int(format) if format.int.bytes <= 4 => self.converted(self.read_64(*format), ty),
            Read::Int(format) => self.read_64(*format),
            Read::Float(format) => self.with_cursor(&float_helper("read", *format), []),
            Read::Scaled { scale } => {
                self.with_cursor(&for_float("read_scaled", ty), [self.scale_address(*scale)])
            }
            Read::Length(format) => {
                self.cast(&Expr::read(Ty::Int(format.int), Read::Int(*format)), &Ty::Size)
            }
            Read::Bytes { len } => self.with_cursor("read_bytes", [self.expr(len)]),
            Read::Text { len } => self.with_cursor("read_text", [self.expr(len)]),
            Read::IsStrict => Text::atom("reader->strict"),
            Read::Remaining => self.with_cursor("remaining", []),
            Read::FindNul { max } => self.with_cursor("find_nul", [self.expr(max)]),
            Read::BeginWindow { len } => self.with_cursor("begin_window", [self.expr(len)]),
        }
    }

    /// Reads an integer of any width as one of 64 bits.
    pub fn read_64(&self, format: IntFormat) -> Text {
        self.with_cursor(&int_helper("read", format), format.width().map(Text::number))
    }

    pub fn require(&self, require: &Require) -> Text {
        match require {
            Require::Magic(bytes) => self.with_cursor("magic", [self.expr(bytes)]),
            Require::Word { word, claimed, always } => {
                self.with_cursor("check_word", self.exprs([word, claimed, always]))
            }
            Require::Input { len } => self.with_cursor("need", [self.expr(len)]),
            Require::Memory { bytes } => self.with_cursor("charge", [self.expr(bytes)]),
            Require::Elements { count, memory_each, input_each } => {
                self.with_cursor("claim", self.exprs([count, memory_each, input_each]))
            }
            Require::Depth { .. } => unreachable!("the cursor counts the levels"),
            Require::EndWindow { outer_end } => {
                self.with_cursor("end_window", [self.expr(outer_end)])
            }
        }
    }

    pub fn write(&self, write: &Write) -> Text {
        let prefix = |fixed: &str, varint: &str, value: &Expr, format: &IntFormat| {
            let name = ordered(if format.is_varint { varint } else { fixed }, format.big_endian);
            self.with_cursor(
                &name,
                [self.expr(value)].into_iter().chain(format.width().map(Text::number)),
            )
        };
        match write {
            Write::Bool(value) => self.with_cursor("write_bool", [self.expr(value)]),
            Write::Int { value, format } => {
                let args = [self.as_64(value)].into_iter().chain(format.width().map(Text::number));
                self.with_cursor(&int_helper("write", *format), args)
            }
            Write::Float { value, format } => {
                self.with_cursor(&float_helper("write", *format), [self.expr(value)])
            }
            Write::Scaled { value, scale } => {
                let args = [self.expr(value), self.scale_address(*scale)];
                self.with_cursor(&for_float("write_scaled", &value.ty), args)
            }
            Write::Length { len, format } => prefix("write_length", "write_varint", len, format),
            Write::Bytes(bytes) => match self.as_text(bytes) {
                Some(text) => self.with_cursor("write_text", [self.expr(text)]),
                None => self.with_cursor("write_bytes", [self.expr(bytes)]),
            },
            Write::EndPrefix { start, format } => {
                prefix("end_frame", "end_frame_varint", start, format)
            }
            Write::End => Text::new(Binding::Loose, "writer->ended = true"),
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
            Builtin::Product { left, right } => self.helper("product", self.exprs([left, right])),
        }
    }
}
