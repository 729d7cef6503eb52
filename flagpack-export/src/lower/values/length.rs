//! The rules about lengths that strings, lists and length-prefixed types share.

use flagpack::ErrorKind::BadLength;
use flagpack::schema::Comparison::{Gt, Ne};
use flagpack::schema::registry::{Length, Type};
use flagpack::schema::{Len, Repr};

use super::context::Context;
use crate::lower::state::Lower;
use crate::plan::{Builtin, Expr, IntFormat, Kind, Operator, Read, Require, Ty, Write};

pub const EMPTY_ELEMENT: &str = "the elements of a list must take at least one byte";

pub const INNER_NUL: &str = "a zero inside it would end it early";

pub fn position() -> Expr {
    Expr::new(Ty::Size, Kind::Position)
}

pub fn remaining() -> Expr {
    Expr::read(Ty::Size, Read::Remaining)
}

pub fn utf8(text: &Expr) -> Expr {
    Expr::builtin(Ty::Bytes, Builtin::Utf8(text.clone().into()))
}

impl Lower<'_> {
    pub fn check_max(&mut self, length: Length, len: &Expr) {
        if let Some(max) = length.max.map(|max| max.min(i32::MAX as usize)) {
            let message = format!("length {{}} is over the max of {max}");
            self.fail_with_number_if(
                len.clone().compare(Gt, Expr::size(max)),
                BadLength,
                message,
                len,
            );
        }
    }

    fn count(&mut self, context: &Context<'_>) -> Expr {
        let count = context.count.clone().expect("a field with `count` has factors");
        self.fail_if(count.negative, BadLength, "a factor of its count is negative");
        count.product
    }

    /// Checks `len` against the keys, and writes it if they call for a prefix.
    pub fn write_length(&mut self, length: Length, len: &Expr, context: &Context<'_>) {
        self.check_max(length, len);
        match length.len {
            Len::Prefix(repr) => self.push(Write::Length {
                len: len.clone(),
                format: IntFormat::length(repr, length.big),
            }),
            Len::Count => {
                let wrong = len.clone().compare(Ne, self.count(context));
                self.fail_with_number_if(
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
    pub fn read_length(&mut self, length: Length, context: &Context<'_>) -> Expr {
        let len = match length.len {
            Len::Prefix(repr) => {
                Expr::read(Ty::Size, Read::Length(IntFormat::length(repr, length.big)))
            }
            Len::Count => self.count(context),
            Len::Rest => remaining(),
            Len::Nul => {
                let max = Expr::size(length.max.unwrap_or(usize::MAX));
                return self
                    .variable("length", Expr::read(Ty::Size, Read::FindNul { max: max.into() }));
            }
        };
        let len = self.variable("length", len);
        self.check_max(length, &len);
        len
    }

    /// Whether an element of a list could take no bytes. In a delta, assume that it could.
    pub fn may_be_empty(&self, element: &Type, context: &Context<'_>) -> bool {
        context.base.is_some() || self.registry.const_sizes().of(element).min == 0
    }

    /// Runs `body`, and refuses an element that took no bytes if it `may_be_empty`.
    pub fn check_not_empty<T>(
        &mut self,
        may_be_empty: bool,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let start = may_be_empty.then(|| self.variable("start", position()));
        let result = body(self);
        if let Some(start) = start {
            let empty = position().compare(Ne, start).negated();
            self.fail_if(empty, BadLength, EMPTY_ELEMENT);
        }
        result
    }

    /// Runs `body`, after its length if there is a prefix.
    pub fn write_framed(&mut self, frame: Option<Length>, body: impl FnOnce(&mut Self)) {
        let Some(length @ Length { len: Len::Prefix(repr), big, .. }) = frame else {
            return body(self);
        };
        let width = if let Repr::Fixed(int) = repr { int.bytes } else { 1 };
        let begin = Expr::new(Ty::Size, Kind::BeginPrefix { width });
        let start = self.variable("start", begin);
        body(self);
        let written = Operator::Subtract { left: position().into(), right: start.clone().into() };
        self.check_max(length, &Expr::operator(Ty::Size, written));
        self.push(Write::EndPrefix { start, format: IntFormat::length(repr, big) });
    }

    /// Runs `body` on the next `len` bytes, all of which it must read.
    pub fn in_window(&mut self, len: Expr, body: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let end = self.variable("end", Expr::read(Ty::Size, Read::BeginWindow { len: len.into() }));
        let value = body(self);
        self.push(Require::EndWindow { outer_end: end });
        value
    }
}
