//! `until`: the bytes that end a string or a list.

use flagpack::ErrorKind::BadLength;
use flagpack::schema::Comparison::{Eq, Gt};
use flagpack::schema::registry::Length;
use flagpack::schema::{Len, Repr, Terminator};

use super::bitmap::byte_at;
use super::context::Context;
use super::length::position;
use crate::lower::builder::untyped;
use crate::lower::records::word::{bit, set_bit};
use crate::lower::state::Lower;
use crate::plan::{Expr, FunctionRole, Kind, Require, Stmt, Ty, Write};

const MATCHED: Ty = Ty::unsigned(4);
const EARLY_END: &str = "the bytes of `until` would be found early, and end the list there";

/// Whether the terminator is at `start`. As many bytes must be there.
pub fn is_terminator_at(terminator: Terminator, start: &Expr) -> Expr {
    let bytes = terminator.bytes().iter().enumerate();
    Expr::and(
        bytes.map(|(i, &byte)| byte_at(start.clone().plus(Expr::size(i))).versus(Eq, byte.into())),
    )
}

pub fn terminator_len(terminator: Terminator) -> Expr {
    Expr::size(terminator.bytes().len())
}

/// How the end of a list is sent. The delta of an element could start with any bytes, so a nested
/// delta has a prefix in place of a terminator.
pub fn sent_length(length: Length, context: &Context<'_>) -> Length {
    match length.len {
        Len::Until(_) if context.base.is_some() => {
            Length { len: Len::Prefix(Repr::Varint), ..length }
        }
        _ => length,
    }
}

/// Watches a list that is being written, for a terminator that a reader would find too soon.
pub struct Lookout {
    terminator: Terminator,
    /// Bit `n` of this local is set if the last `n` bytes start both an element and the terminator.
    /// There is no need for it unless a terminator can reach past an element.
    matched: Option<Expr>,
}

impl Lower<'_> {
    /// Starts to watch a list whose elements take at least `shortest` bytes.
    pub fn lookout(&mut self, terminator: Terminator, shortest: usize) -> Lookout {
        let can_reach_past = terminator.bytes().len() > shortest.max(1);
        Lookout {
            terminator,
            matched: can_reach_past.then(|| self.variable("matched", Expr::mask(&MATCHED, 0))),
        }
    }

    /// Looks at the element that was just written from `start`, which is not empty.
    pub fn look_at_element(&mut self, lookout: &Lookout, start: &Expr) {
        let Some(matched) = &lookout.matched else {
            return self.check_not_terminator(lookout.terminator, start);
        };
        let bytes = lookout.terminator.bytes();
        self.push(set_bit(matched, Expr::mask(&MATCHED, 1)));
        self.repeat(position().minus(start.clone()), |this, i| {
            let seen = this.variable("seen", byte_at(start.clone().plus(i.clone())));
            let next = this.variable("next", Expr::mask(&MATCHED, 0));
            for (n, &byte) in bytes.iter().enumerate() {
                let goes_on = Expr::and([
                    bit(matched, &Expr::mask(&MATCHED, 1 << n)),
                    seen.clone().versus(Eq, byte.into()),
                ]);
                if n + 1 == bytes.len() {
                    this.fail_if(goes_on, BadLength, EARLY_END);
                } else {
                    this.when(goes_on, |this| {
                        this.push(set_bit(&next, Expr::mask(&MATCHED, 2 << n)))
                    });
                }
            }
            this.assign(matched, next);
            this.when(matched.clone().versus(Eq, 0), |this| this.push(Stmt::Break));
        });
    }

    /// Writes the terminator, unless it would complete one that the last elements began.
    pub fn end_lookout(&mut self, Lookout { terminator, matched }: Lookout) {
        let bytes = terminator.bytes();
        let overlaps = (1..bytes.len())
            .filter(|&n| bytes.starts_with(&bytes[n..]))
            .map(|n| 1 << n)
            .reduce(|a, b| a | b);
        if let Some((matched, overlaps)) = matched.zip(overlaps) {
            self.fail_if(bit(&matched, &Expr::mask(&MATCHED, overlaps)), BadLength, EARLY_END);
        }
        self.write_terminator(terminator);
    }

    /// Writes the terminator after the `len` bytes of a string, unless a reader would find it
    /// sooner.
    pub fn terminate_bytes(&mut self, terminator: Terminator, len: Expr) {
        let start = self.variable("start", position().minus(len.clone()));
        self.write_terminator(terminator);
        self.repeat(len, |this, i| this.check_not_terminator(terminator, &start.plus(i.clone())));
    }

    fn write_terminator(&mut self, terminator: Terminator) {
        self.push(Write::Bytes(Expr::new(Ty::Bytes, Kind::Bytes(terminator.bytes().to_vec()))));
    }

    /// Refuses what was written if a reader would find the terminator at `start`.
    fn check_not_terminator(&mut self, terminator: Terminator, start: &Expr) {
        self.fail_if(is_terminator_at(terminator, start), BadLength, EARLY_END);
    }

    /// How many bytes come before the terminator. It does not move past them.
    pub fn find_terminator(&mut self, terminator: Terminator, max: Option<usize>) -> Expr {
        let function = self.helper(
            untyped("find terminator", FunctionRole::Read, vec![], Ty::Size),
            |this, _| {
                let len = this.variable("length", Expr::size(0));
                this.repeat_while(Expr::bool(true), None, |this| {
                    this.push(Require::Input { len: len.clone().plus(terminator_len(terminator)) });
                    this.when(
                        is_terminator_at(terminator, &position().plus(len.clone())),
                        |this| this.push(Stmt::Break),
                    );
                    this.count_up(&len);
                    if let Some(max) = max {
                        this.fail_if(
                            len.clone().compare(Gt, Expr::size(max)),
                            BadLength,
                            &format!("the length is over the max of {max}"),
                        );
                    }
                });
                this.push(Stmt::Return(len));
            },
        );
        let call = self.call(function, []);
        self.variable("length", call)
    }
}
