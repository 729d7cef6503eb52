//! Length prefixes, and the windows of bytes that some of them measure.

use flagpack::ErrorKind::BadLength;
use flagpack::schema::Comparison::Gt;
use flagpack::schema::registry::{Integer, Length};
use flagpack::schema::{Len, Repr};

use super::coding::escaped_forms;
use super::int::BYTE;
use super::length::position;
use crate::lower::state::Lower;
use crate::plan::{Expr, IntFormat, Kind, Read, Require, Ty, Write};

/// Whether a length is too much for its prefix. Four bytes hold any length that a port has.
pub fn overflows_prefix(repr: Repr, len: &Expr) -> Expr {
    repr.range()
        .filter(|int| int.bytes < 4)
        .map_or(Expr::bool(false), |int| len.clone().versus(Gt, int.max()))
}

impl Lower<'_> {
    pub fn check_prefix(&mut self, repr: Repr, len: &Expr) {
        if let Some(int) = repr.range() {
            let message = format!("length {{}} does not fit in its {int} prefix");
            self.fail_with_number_if(overflows_prefix(repr, len), BadLength, message, len);
        }
    }

    pub fn write_prefix(&mut self, repr: Repr, big: bool, len: &Expr) {
        let Repr::Escape(escapes) = repr else {
            return self
                .push(Write::Length { len: len.clone(), format: IntFormat::length(repr, big) });
        };
        self.check_prefix(repr, len);
        self.write_escaped(escapes, big, len.clone().cast(&Ty::Int(escapes.widest())));
    }

    pub fn read_prefix(&mut self, repr: Repr, big: bool) -> Expr {
        match repr {
            Repr::Escape(escapes) => {
                self.read_integer(Integer::new(escapes.widest(), repr, big)).cast(&Ty::Size)
            }
            _ => Expr::read(Ty::Size, Read::Length(IntFormat::length(repr, big))),
        }
    }

    /// Leaves room for the shortest form of a prefix, and returns the position after it.
    pub fn begin_prefix(&mut self, repr: Repr) -> Expr {
        let width = if let Repr::Fixed(int) = repr { int.bytes } else { 1 };
        self.variable("start", Expr::new(Ty::Size, Kind::BeginPrefix { width }))
    }

    /// Fills in the prefix before `start` with the number of bytes since `first`. The two are the
    /// same unless the prefix has a fixed width. Nothing is encoded twice, however windows nest.
    pub fn fill_prefix(&mut self, repr: Repr, big: bool, start: &Expr, first: &Expr) {
        if repr.range().is_none() {
            return self.push(Write::EndPrefix {
                start: start.clone(),
                format: IntFormat::length(repr, big),
            });
        }
        let len = self.variable("length", position().minus(first.clone()));
        self.check_prefix(repr, &len);
        let fill = |start: Expr, number: Expr, int| Write::FillPrefix {
            start,
            number,
            format: IntFormat::fixed(int, big),
        };
        match repr {
            Repr::Escape(escapes) => self.by_form(&escaped_forms(escapes), &len, &|this, form| {
                let Some(form) = form else {
                    return this.push(fill(start.clone(), len.clone(), BYTE));
                };
                this.push(Write::WidenPrefix { start: start.clone(), bytes: form.int.bytes });
                this.push(fill(start.clone(), Expr::size(form.marker.into()), BYTE));
                this.push(fill(
                    start.clone().plus(Expr::size(form.int.bytes.into())),
                    len.clone(),
                    form.int,
                ));
            }),
            _ => self.push(fill(start.clone(), len, IntFormat::length(repr, big).int)),
        }
    }

    /// Runs `body`, after its length if there is a prefix.
    pub fn write_framed(&mut self, frame: Option<Length>, body: impl FnOnce(&mut Self)) {
        let Some(length @ Length { len: Len::Prefix(repr), big, .. }) = frame else {
            return body(self);
        };
        let start = self.begin_prefix(repr);
        body(self);
        self.check_max(length, &position().minus(start.clone()));
        match repr {
            Repr::Escape(_) => self.fill_prefix(repr, big, &start, &start),
            _ => self.push(Write::EndPrefix { start, format: IntFormat::length(repr, big) }),
        }
    }

    /// Limits reading to the next `len` bytes, and returns the end that `Require::EndWindow`
    /// restores.
    pub fn begin_window(&mut self, len: Expr) -> Expr {
        self.variable("end", Expr::read(Ty::Size, Read::BeginWindow { len: len.into() }))
    }

    /// Runs `body` on the next `len` bytes, all of which it must read.
    pub fn in_window(&mut self, len: Expr, body: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let outer_end = self.begin_window(len);
        let value = body(self);
        self.push(Require::EndWindow { outer_end });
        value
    }
}
