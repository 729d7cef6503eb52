//! A reader's statements. Each read checks, loads from `bytes[at]`, and then moves `at`.

use super::Printer;
use super::stmt::Target;
use crate::plan::{Expr, FloatFormat, IntFormat, Kind, Read, Require, Site, Ty};
use crate::print::Text;

/// The end of the name of `PackedByteArray`'s methods for this integer, if it has any.
pub fn native_suffix(format: IntFormat) -> Option<String> {
    let sign = if format.int.signed { 's' } else { 'u' };
    (!format.big_endian && format.int.bytes.is_power_of_two())
        .then(|| format!("{sign}{}", format.int.bits()))
}

/// The integer that holds a float's bits.
pub fn bits_of(format: FloatFormat) -> IntFormat {
    let int = flagpack::schema::Int { bytes: format.bytes, signed: false };
    IntFormat::fixed(int, format.big_endian)
}

impl Printer<'_> {
    /// Puts `value` in `target`, with any statements that it takes to read it.
    pub fn read_into(&mut self, target: Target<'_>, value: &Expr) {
        if let Kind::Cast(inner) = &value.kind {
            if matches!(inner.kind, Kind::Read(Read::Int(_))) {
                return self.read_into(target, inner);
            }
        }
        match (&value.kind, value.site.as_deref()) {
            (Kind::Read(read), site) => self.read(target, read, value, site),
            (&Kind::Call { function, .. }, Some(site)) => {
                self.store_checked(target, &value.ty, self.expr(value), |this, _| {
                    let args = [this.var("reader"), this.path(site)];
                    this.guard(Text::atom("reader.error"), this.helpers.call("_Read.within", args));
                });
                if self.lang.flow.advances[function] {
                    self.catch_up();
                }
            }
            _ => self.store(target, self.declared(value)),
        }
    }

    fn read(&mut self, target: Target<'_>, read: &Read, value: &Expr, site: Option<&Site>) {
        let sited = || site.expect("a read that can fail has a site");
        match read {
            Read::Bool => {
                self.need(Text::number(1), sited());
                let failure = self.failure("_Read.bad_bool", sited(), [self.byte(0)]);
                self.guard(self.byte(0).binary(">", Text::number(1)), failure);
                self.store(target, self.byte(0).binary("==", Text::number(1)));
                self.advance(Text::number(1));
            }
            &Read::Int(format) => {
                // In a flags word or a tag, bit 63 is allowed like any other.
                let is_bits = target.local().is_some_and(|id| self.usage(id).is_bit_pattern);
                let may_not_fit = Ty::Int(format.int) == Ty::unsigned(8) && !is_bits;
                self.read_int(target, format, site, |this, number| {
                    if may_not_fit {
                        let failure = this.failure("_Read.unheld", sited(), [number.clone()]);
                        this.guard(number.binary("<", Text::number(0)), failure);
                    }
                });
            }
            Read::Length(format) if format.is_varint => {
                self.read_with(target, &value.ty, "_Read.varint_length", None, sited());
                self.catch_up();
            }
            &Read::Length(format) => self.read_int(target, format, site, |_, _| {}),
            &Read::Float(format) => self.read_float(target, format),
            &Read::Scaled { scale } => self.read_scaled(target, scale, sited()),
            Read::Bytes { len } => {
                self.need(self.expr(len), sited());
                self.store(target, self.slice(len));
                self.advance(self.expr(len));
            }
            Read::Text { len } => {
                self.need(self.expr(len), sited());
                let text = self.helpers.call("_Read.text", [self.var("reader"), self.slice(len)]);
                self.store_checked(target, &value.ty, text, |this, _| this.locate(sited()));
                self.advance(self.expr(len));
            }
            Read::FindNul { max } => {
                self.read_with(target, &value.ty, "_Read.find_nul", Some(self.expr(max)), sited());
            }
            Read::BeginWindow { len } => {
                self.store(target, self.var("end"));
                self.code.line(format!("end = {}", self.var("at").binary("+", self.expr(len))));
                self.code.line(format!("{}._windows += 1", self.var("reader")));
            }
            Read::Skip { len } => self.advance(self.expr(len)),
            Read::IsStrict
            | Read::Remaining
            | Read::HasContext
            | Read::Context
            | Read::ByteAt { .. } => self.store(target, self.expr(value)),
        }
    }

    /// Reads an integer, which `check` sees before the position moves. With no `site`, its bytes
    /// are known to be there.
    pub fn read_int(
        &mut self,
        target: Target<'_>,
        format: IntFormat,
        site: Option<&Site>,
        check: impl FnOnce(&mut Self, Text),
    ) {
        let ty = &Ty::Int(format.int);
        let Some(width) = format.width().map(Text::number) else {
            let helper = if format.int.signed { "_Read.zigzag" } else { "_Read.varint" };
            self.store_checked(target, ty, self.helper_read(helper, None), |this, number| {
                this.locate(site.expect("a varint has a site"));
                check(this, number);
            });
            return self.catch_up();
        };
        match (site, target) {
            (Some(site), _) => {
                self.need(width.clone(), site);
                self.store_checked(target, ty, self.load(format), check);
            }
            (None, Target::Nowhere) => {}
            (None, _) => self.store(target, self.load(format)),
        }
        self.advance(width);
    }

    fn read_float(&mut self, target: Target<'_>, format: FloatFormat) {
        let from_bits = |this: &Self| {
            let helper = format!("_Floats.from_f{}_bits", 8 * format.bytes);
            this.helpers.call(&helper, [this.load(bits_of(format))])
        };
        let decode = |method| self.var("bytes").method(method, [self.var("at")]);
        if format.big_endian {
            self.store(target, from_bits(self));
        } else if format.bytes == 8 {
            self.store(target, decode("decode_double"));
        } else {
            // Widening would change a signalling NaN.
            self.store_checked(target, &Ty::Float(4), decode("decode_float"), |this, float| {
                this.code.open(format!("if is_nan({float})"));
                this.code.line(format!("{float} = {}", from_bits(this)));
                this.code.close();
            });
        }
        self.advance(Text::number(format.bytes));
    }

    /// The fixed-width integer at the position. The top bit of a `u64` comes out as the sign.
    fn load(&self, format: IntFormat) -> Text {
        let (width, bytes, at) = (format.int.bytes, self.var("bytes"), self.var("at"));
        let unsigned = match native_suffix(format) {
            Some(suffix) if suffix == "u8" => return self.byte(0),
            Some(suffix) => return bytes.method(&format!("decode_{suffix}"), [at]),
            None if width <= 4 => {
                let part = |i| match if format.big_endian { width - 1 - i } else { i } {
                    0 => self.byte(i),
                    place => self.byte(i).binary("<<", Text::number(8 * place)),
                };
                Text::chain("|", (0..width).map(part))
            }
            None => {
                let layout = [Text::number(width), Text::number(format.big_endian)];
                self.helpers.call("_Read.unsigned", [bytes, at].into_iter().chain(layout))
            }
        };
        if !format.int.signed || width == 8 {
            return unsigned;
        }
        let sign = Text::mask(1 << (format.int.bits() - 1));
        unsigned.binary("^", sign.clone()).binary("-", sign)
    }

    fn byte(&self, ahead: u8) -> Text {
        let at = self.var("at");
        self.var("bytes").at(&if ahead == 0 { at } else { at.binary("+", Text::number(ahead)) })
    }

    fn slice(&self, len: &Expr) -> Text {
        let range = [self.var("at"), self.var("at").binary("+", self.expr(len))];
        self.var("bytes").method("slice", range)
    }

    pub fn remaining(&self) -> Text {
        self.var("end").binary("-", self.var("at"))
    }

    fn need(&mut self, len: Text, site: &Site) {
        let failure = self.failure("_Read.short", site, [len.clone(), self.remaining()]);
        let is_short = match len == Text::number(1) {
            true => self.var("at").binary(">=", self.var("end")),
            false => self.remaining().binary("<", len),
        };
        self.guard(is_short, failure);
    }

    fn advance(&mut self, len: Text) {
        self.code.line(format!("{} += {len}", self.var("at")));
    }

    /// Moves to where the function that was just called has stopped.
    fn catch_up(&mut self) {
        self.code.line(format!("{} = reader._at", self.var("at")));
    }

    fn helper_read(&self, helper: &str, more: Option<Text>) -> Text {
        let cursor = ["reader", "bytes", "at", "end"].map(|name| self.var(name));
        self.helpers.call(helper, cursor.into_iter().chain(more))
    }

    fn read_with(
        &mut self,
        to: Target<'_>,
        ty: &Ty,
        helper: &str,
        more: Option<Text>,
        site: &Site,
    ) {
        self.store_checked(to, ty, self.helper_read(helper, more), |this, _| this.locate(site));
    }

    /// Leaves if the helper that was just called has failed, and tells its error where that was.
    fn locate(&mut self, site: &Site) {
        self.guard(Text::atom("reader.error"), self.failure("_Read.locate", site, []));
    }

    pub fn require(&mut self, require: &Require, site: &Site) {
        match require {
            Require::Depth { levels, needed } => self.check_depth(levels, *needed, site),
            Require::Magic(bytes) => {
                self.code.line(self.helper_read("_Read.magic", Some(self.expr(bytes))));
                self.locate(site);
                self.catch_up();
            }
            Require::Word { word, claimed, always } => {
                let stray = self.expr(word).binary("&", self.expr(claimed).after("~"));
                self.guard(stray.clone(), self.failure("_Read.unclaimed", site, [stray]));
                if always.kind != Kind::Mask(0) {
                    let clear = self.expr(word).after("~").binary("&", self.expr(always));
                    self.guard(clear.clone(), self.failure("_Read.missing", site, [clear]));
                }
            }
            Require::Input { len } => self.need(self.expr(len), site),
            Require::Memory { bytes } => {
                self.code.line(format!("reader._budget -= {}", self.expr(bytes)));
                let failure = self.failure("_Read.over_budget", site, [self.expr(bytes)]);
                self.guard(Text::atom("reader._budget < 0"), failure);
            }
            Require::Elements { count, memory_each, input_each } => {
                let sizes = self.exprs([count, memory_each, input_each]);
                let args = [self.var("reader")].into_iter().chain(sizes).chain([self.remaining()]);
                self.code.line(self.helpers.call("_Read.claim", args));
                self.locate(site);
            }
            Require::EndWindow { outer_end } => {
                let failure = self.failure("_Read.trailing", site, [self.remaining()]);
                self.guard(Text::atom("at < end"), failure);
                self.code.line(format!("end = {}", self.expr(outer_end)));
                self.code.line("reader._windows -= 1");
            }
        }
    }
}
