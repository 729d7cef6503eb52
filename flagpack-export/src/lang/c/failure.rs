//! Leaving a function that has failed.
//!
//! Whatever fails records its cause and the position, and returns false. Each caller then adds its
//! own part of the path, in the `return` that passes the failure on.

use flagpack::ErrorKind;

use super::Printer;
use super::expr::is_signed;
use super::literal::string;
use crate::plan::{Expr, Offset, Site, Ty};
use crate::print::{Case, Text};

impl Printer<'_> {
    /// What a function returns after a failure at `site`.
    pub fn failure(&self, site: &Site) -> Text {
        let (path, indices) = site.path();
        let start = (site.offset != Offset::default()).then(|| self.expr(&site.start()));
        self.failure_at(self.cursor(), start, &path, self.exprs(indices))
    }

    /// The same, for a `path` with a `[]` for each of `indices`. A `start` replaces the offset.
    pub fn failure_at(
        &self,
        cursor: &str,
        start: Option<Text>,
        path: &str,
        indices: Vec<Text>,
    ) -> Text {
        let name = match start {
            Some(_) => "FROM",
            None if path.is_empty() => return Text::atom("false"),
            None => "AT",
        };
        self.helpers.add(name);
        let args = [Text::atom(cursor)].into_iter().chain(start).chain([string(path.as_bytes())]);
        Text::call(self.renamed(&format!("XYZ_{name}")), args.chain(indices))
    }

    pub fn return_if(&mut self, condition: Text, result: Text) {
        let (head, exit) =
            (format!("if {}", condition.parenthesized()), format!("return {result}"));
        if self.code.fits(&format!("{head} {exit};")) {
            return self.code.statement(format!("{head} {exit}"));
        }
        self.code.open(head);
        self.code.statement(exit);
        self.code.close();
    }

    /// Evaluates `call`, and fails at `site` if it is false or null.
    pub fn attempt(&mut self, call: Text, site: &Site) {
        self.return_if(call.after("!"), self.failure(site));
    }

    pub fn fail(&mut self, kind: ErrorKind, message: &str, number: Option<&Expr>, site: &Site) {
        // Nothing else is `Invalid` in C, where that is the name of a receipt.
        let lacks_context = kind == ErrorKind::Invalid;
        self.lang.tests_context |= lacks_context;
        let name = if lacks_context { "no context".to_owned() } else { format!("{kind:?}") };
        let status = Text::atom(Case::Upper.apply(&format!("flagpack {name}")));
        let is_signed = number.is_some_and(|n| is_signed(&n.ty));
        let cause = string(message.replace("{}", if is_signed { "%d" } else { "%u" }).as_bytes());
        let call = match number {
            Some(n) => {
                let n = if is_signed { self.cast(n, &Ty::unsigned(8)) } else { self.expr(n) };
                self.with_cursor("fail_with", [status, cause, n, Text::number(0)])
            }
            None if kind == ErrorKind::NonCanonical => self.with_cursor("refuse", [cause]),
            None => self.with_cursor("fail", [status, cause]),
        };
        if *site == Site::default() {
            return self.code.statement(format!("return {call}"));
        }
        self.code.statement(call);
        self.code.statement(format!("return {}", self.failure(site)));
    }

    /// The plan gives a site to every string and list, but a literal or an empty one takes no
    /// memory in C. This keeps compilers from warning about a position saved only for such a site.
    pub fn ignore_sites(&mut self, value: &Expr) {
        value.visit(&mut |part| {
            if let Some(Offset::Saved(local)) = part.site.as_ref().map(|site| site.offset) {
                self.code.statement(format!("(void){}", self.locals[local]));
            }
        });
    }
}
