//! The rules about lengths that strings, lists and length-prefixed types share.

use flagpack::ErrorKind::BadLength;
use flagpack::schema::Comparison::{Gt, Ne};
use flagpack::schema::Len;
use flagpack::schema::registry::{Length, Type};

use super::context::Context;
use crate::lower::state::Lower;
use crate::plan::{Builtin, Expr, Kind, Read, Stmt, Ty};

pub const EMPTY_ELEMENT: &str = "the elements of a list must take at least one byte";

pub const INNER_NUL: &str = "a zero inside it would end it early";

pub fn position() -> Expr {
    Expr::new(Ty::Size, Kind::Position)
}

pub fn remaining() -> Expr {
    Expr::read(Ty::Size, Read::Remaining)
}

/// Moves past `len` bytes, which are known to be there.
pub fn skip(len: Expr) -> Stmt {
    Stmt::Do(Expr::read(Ty::Void, Read::Skip { len: len.into() }))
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
            Len::Prefix(repr) => self.write_prefix(repr, length.big, len),
            Len::Padded(bytes) => {
                let message = format!("length {{}} does not fit in its {bytes} bytes");
                self.fail_with_number_if(
                    len.clone().compare(Gt, Expr::size(bytes)),
                    BadLength,
                    message,
                    len,
                );
            }
            Len::Count => {
                let wrong = len.clone().compare(Ne, self.count(context));
                self.fail_with_number_if(
                    wrong,
                    BadLength,
                    "length {} differs from its count".into(),
                    len,
                );
            }
            Len::Nul | Len::Rest | Len::Until(_) => {}
        }
    }

    /// Refuses a length that [`write_length`](Self::write_length) would, and writes nothing.
    pub fn check_length(&mut self, length: Length, len: &Expr, context: &Context<'_>) {
        let Len::Prefix(prefix) = length.len else {
            return self.write_length(length, len, context);
        };
        self.check_max(length, len);
        self.check_prefix(prefix, len);
    }

    /// The length that the keys state, or in bytes that their end gives, checked against `max`.
    pub fn read_length(&mut self, length: Length, context: &Context<'_>) -> Expr {
        let len = match length.len {
            Len::Prefix(repr) => self.read_prefix(repr, length.big),
            Len::Padded(bytes) => self.find_padding(bytes),
            Len::Until(terminator) => return self.find_terminator(terminator, length.max),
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

    /// Whether a list with this `length` lets its elements take no bytes, because of a `when`.
    pub fn may_vanish(&self, length: Length, element: &Type) -> bool {
        matches!(length.len, Len::Prefix(_) | Len::Count)
            && self.registry.const_sizes().of(element).may_vanish()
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
}
