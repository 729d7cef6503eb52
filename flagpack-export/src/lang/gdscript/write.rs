//! A writer's statements. Each appends to `bytes`, so the position is its size.

use super::Printer;
use super::read::{bits_of, native_suffix};
use super::stmt::Target;
use crate::plan::{Expr, FloatFormat, IntFormat, Kind, Site, Ty, Write};
use crate::print::Text;

impl Printer<'_> {
    pub fn write(&mut self, write: &Write, site: Option<&Site>) {
        let sited = || site.expect("a write that can fail has a site");
        let bytes = self.var("bytes");
        match write {
            Write::Bool(value) => {
                self.check_not_ended(None, site);
                self.code.line(bytes.method("append", [Text::call("int", [self.expr(value)])]));
            }
            Write::Int { value, format } => {
                self.check_not_ended(None, site);
                self.put_int(self.expr(value), *format);
            }
            Write::Float { value, format } => {
                self.check_not_ended(None, site);
                self.put_float(self.expr(value), *format);
            }
            Write::Scaled { value, scale } => self.write_scaled(value, *scale, sited()),
            Write::Length { len, format } => {
                self.check_prefix(self.expr(len), *format, site);
                self.check_not_ended(None, site);
                self.put_int(self.expr(len), *format);
            }
            Write::Bytes(value) => {
                self.check_not_ended(Some(value), site);
                self.code.line(bytes.method("append_array", [self.expr(value)]));
            }
            Write::EndPrefix { start, format } => {
                self.check_prefix(self.size().binary("-", self.expr(start)), *format, site);
                let width = Text::number(format.width().unwrap_or(0));
                let args = [bytes, self.expr(start), width, Text::number(format.big_endian)];
                self.code.line(self.helpers.call("_Write.put_prefix", args));
                self.reopen();
            }
            Write::FillPrefix { start, number, format } => {
                let layout = [Text::number(format.int.bytes), Text::number(format.big_endian)];
                let args = [bytes].into_iter().chain(self.exprs([start, number])).chain(layout);
                self.code.line(self.helpers.call("_Write.fill_prefix", args));
                self.reopen();
            }
            Write::WidenPrefix { start, bytes: extra } => {
                let args = [bytes, self.expr(start), Text::number(extra)];
                self.code.line(self.helpers.call("_Write.widen_prefix", args));
                self.reopen();
            }
            Write::End => self.code.line(format!("{}.reached = true", self.var("ending"))),
        }
    }

    /// Undoes `Write::End`.
    fn reopen(&mut self) {
        if self.lang.flow.takes_ending[self.lang.function] {
            self.code.line(format!("{}.reached = false", self.var("ending")));
        }
    }

    pub fn begin_prefix(&mut self, target: Target<'_>, width: u8, site: Option<&Site>) {
        self.check_not_ended(None, site);
        self.grow(width);
        self.store(target, self.size());
    }

    pub fn size(&self) -> Text {
        self.var("bytes").then(".size()")
    }

    /// Refuses to write after a field with `len = rest`, unless it is only `bytes` that are empty.
    pub fn check_not_ended(&mut self, bytes: Option<&Expr>, site: Option<&Site>) {
        let Some(site) = site.filter(|_| self.lang.flow.may_overrun[self.lang.function]) else {
            return;
        };
        let mut condition = self.var("ending").then(".reached");
        if let Some(bytes) = bytes.filter(|it| !matches!(&it.kind, Kind::Bytes(b) if !b.is_empty()))
        {
            condition = condition.binary("and", self.expr(bytes).then(".size()"));
        }
        self.guard(condition, self.var("ending").method("overrun", self.place(site)));
    }

    fn check_prefix(&mut self, len: Text, format: IntFormat, site: Option<&Site>) {
        if let (Some(site), Some(..8)) = (site, format.width()) {
            let details = [len.clone(), Text::string(&format.int.to_string())];
            let failure = self.failure("_Write.too_long", site, details);
            self.guard(len.binary(">", Text::number(format.int.max())), failure);
        }
    }

    /// Makes room for `width` more bytes, and returns where they start.
    fn grow(&mut self, width: u8) -> Text {
        let size = self.size().binary("+", Text::number(width));
        self.code.line(self.var("bytes").method("resize", [size]));
        self.size().binary("-", Text::number(width))
    }

    /// Appends the low bytes of `value`, or its varint.
    pub fn put_int(&mut self, value: Text, format: IntFormat) {
        let bytes = self.var("bytes");
        let call = match (format.width(), native_suffix(format)) {
            (None, _) if format.int.signed => {
                self.helpers.call("_Write.put_zigzag", [bytes, value])
            }
            (None, _) => self.helpers.call("_Write.put_varint", [bytes, value]),
            (Some(1), _) => bytes.method("append", [value]),
            (Some(width), Some(suffix)) => {
                bytes.method(&format!("encode_{suffix}"), [self.grow(width), value])
            }
            (Some(width @ ..=4), None) => {
                let number = self.temporary("number", &Ty::Size, value);
                for i in 0..width {
                    let part = match if format.big_endian { width - 1 - i } else { i } {
                        0 => number.clone(),
                        place => number.clone().binary(">>", Text::number(8 * place)),
                    };
                    self.code.line(bytes.method("append", [part]));
                }
                return;
            }
            (Some(width), None) => {
                let args = [bytes, value, Text::number(width), Text::number(format.big_endian)];
                self.helpers.call("_Write.put_integer", args)
            }
        };
        self.code.line(call);
    }

    fn put_float(&mut self, value: Text, format: FloatFormat) {
        let to_bits = |this: &Self| {
            this.helpers.call(&format!("_Floats.to_f{}_bits", 8 * format.bytes), [value.clone()])
        };
        if format.big_endian {
            return self.put_int(to_bits(self), bits_of(format));
        }
        let (bytes, start) = (self.var("bytes"), self.grow(format.bytes));
        let method = if format.bytes == 8 { "encode_double" } else { "encode_float" };
        self.code.line(bytes.method(method, [&start, &value]));
        if format.bytes == 4 {
            // Narrowing would change a signalling NaN.
            self.code.open(format!("if {}", Text::call("is_nan", [&value])));
            self.code.line(bytes.method("encode_u32", [start, to_bits(self)]));
            self.code.close();
        }
    }
}
