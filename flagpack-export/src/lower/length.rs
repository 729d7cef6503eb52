//! The rules about lengths that strings, lists and framed types share.

use flagpack::ErrorKind::BadLength;
use flagpack::schema::Op::{Gt, Lt, Ne};
use flagpack::schema::{Form, Len, Repr, View};

use super::field::{Flagged, Held};
use super::{Context, Lower};
use crate::plan::{Builtin, Expr, IntFormat, Kind, Operator, Read, Require, Stmt, Ty, Write};

pub const EMPTY_ELEMENT: &str = "the elements of a list must take at least one byte";

/// The value of a `count`.
#[derive(Clone)]
pub struct Count {
    negative: Expr,
    product: Expr,
}

impl Count {
    /// `None` with no factors.
    pub fn new(factors: impl Iterator<Item = Expr> + Clone) -> Option<Self> {
        let negative = Expr::or(factors.clone().map(|factor| factor.versus(Lt, 0)));
        let sizes = factors.map(|factor| factor.cast(&Ty::Size));
        let product = sizes.reduce(Expr::product)?;
        Some(Self { negative, product })
    }
}

pub fn position() -> Expr {
    Expr::new(Ty::Size, Kind::Position)
}

pub fn remaining() -> Expr {
    Expr::read(Ty::Size, Read::Remaining)
}

pub fn utf8(text: &Expr) -> Expr {
    Expr::builtin(Ty::Bytes, Builtin::Utf8(text.clone().into()))
}

impl Lower {
    fn check_max(&mut self, form: Form, len: &Expr) {
        if let Some(max) = form.spec.max.map(|max| max.min(i32::MAX as usize)) {
            let message = format!("length {{}} is over the max of {max}");
            self.refuse_number(len.clone().compare(Gt, Expr::size(max)), BadLength, message, len);
        }
    }

    fn count(&mut self, context: &Context) -> Expr {
        let count = context.count.clone().expect("a field with `count` has factors");
        self.refuse(count.negative, BadLength, "a factor of its count is negative");
        count.product
    }

    /// Checks `len` against the keys, and writes it if they call for a prefix.
    pub fn write_length(&mut self, form: Form, len: &Expr, context: &Context) {
        self.check_max(form, len);
        match form.spec.list_len() {
            Len::Prefix(repr) => self.push(Write::Length {
                len: len.clone(),
                format: IntFormat::length(repr, form.spec.big),
            }),
            Len::Count => {
                let wrong = len.clone().compare(Ne, self.count(context));
                self.refuse_number(
                    wrong,
                    BadLength,
                    "length {} differs from its count".into(),
                    len,
                );
            }
            Len::Nul | Len::Rest => {}
        }
    }

    /// The length that the keys state, in bytes for `nul` and `rest`, checked against `max`.
    pub fn read_length(&mut self, form: Form, context: &Context) -> Expr {
        let len = match form.spec.list_len() {
            Len::Prefix(repr) => {
                Expr::read(Ty::Size, Read::Length(IntFormat::length(repr, form.spec.big)))
            }
            Len::Count => self.count(context),
            Len::Rest => remaining(),
            Len::Nul => {
                let max = Expr::size(form.spec.max.unwrap_or(usize::MAX));
                return self
                    .variable("length", Expr::read(Ty::Size, Read::FindNul { max: max.into() }));
            }
        };
        let len = self.variable("length", len);
        self.check_max(form, &len);
        len
    }

    /// Runs `body`, and refuses an element that took no bytes if it `may_be_empty`.
    pub fn nonempty<T>(&mut self, may_be_empty: bool, body: impl FnOnce(&mut Self) -> T) -> T {
        let start = may_be_empty.then(|| self.variable("start", position()));
        let result = body(self);
        if let Some(start) = start {
            let empty = position().compare(Ne, start).negated();
            self.refuse(empty, BadLength, EMPTY_ELEMENT);
        }
        result
    }

    /// Runs `body`, after its length if there is a prefix.
    pub fn write_framed(&mut self, form: Form, prefix: Option<Repr>, body: impl FnOnce(&mut Self)) {
        let Some(repr) = prefix else { return body(self) };
        let width = if let Repr::Fixed(int) = repr { int.bytes } else { 1 };
        let begin = Expr::new(Ty::Size, Kind::BeginPrefix { width });
        let start = self.variable("start", begin);
        body(self);
        let written = Operator::Subtract { left: position().into(), right: start.clone().into() };
        self.check_max(form, &Expr::operator(Ty::Size, written));
        self.push(Write::EndPrefix { start, format: IntFormat::length(repr, form.spec.big) });
    }

    /// Runs `body` on the next `len` bytes, all of which it must read.
    pub fn within(&mut self, len: Expr, body: impl FnOnce(&mut Self) -> Expr) -> Expr {
        self.push(Stmt::ReturnIfFailed);
        let end = self.variable("end", Expr::read(Ty::Size, Read::BeginWindow { len: len.into() }));
        let value = body(self);
        self.push(Require::EndWindow { outer_end: end });
        value
    }

    /// Refuses a value that a delta does not send, and that its `count` no longer fits.
    pub fn refuse_stale(&mut self, unit: Flagged, value: &Held, context: &Context) {
        if let Some(count) = &context.count {
            let stale = Expr::and([
                self.is_sent(unit, value),
                self.miscounts(unit.form, &value.value, count),
            ]);
            self.refuse(stale, BadLength, "its count changed, but its length did not");
        }
    }

    fn miscounts(&mut self, form: Form, value: &Expr, count: &Count) -> Expr {
        let Count { negative, product } = count.clone();
        match form.view() {
            View::Text(_) => Expr::or([negative, utf8(value).len().compare(Ne, product)]),
            View::List(..) => Expr::or([negative, value.len().compare(Ne, product)]),
            View::Option(inner) => Expr::and([
                value.is_some(),
                self.miscounts(inner, &self.unwrap(inner, value), count),
            ]),
            View::Boxed(edge) => self.miscounts(form.with(edge()), &value.contents(), count),
            View::Tuple(tuple) => {
                let members = tuple.members.iter().enumerate().map(|(i, member)| {
                    self.miscounts(form.with(member.1), &self.member(value, 0, i), count)
                });
                Expr::or(members.collect::<Vec<_>>())
            }
            View::Array(element, _) => self.any(
                "miscount",
                std::slice::from_ref(value),
                &[negative, product],
                &|this, x| {
                    this.miscounts(
                        element,
                        &x[0],
                        &Count { negative: x[1].clone(), product: x[2].clone() },
                    )
                },
            ),
            _ => Expr::bool(false),
        }
    }
}
