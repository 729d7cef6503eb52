//! Leaving a function with an error. Nothing here runs unless something has failed.

use flagpack::ErrorKind;

use super::Printer;
use crate::plan::{Expr, FunctionRole, Site, Ty};
use crate::print::{Binding, Case, Text, quoted};

/// `template % arguments`.
fn formatted(template: &str, arguments: Vec<Text>) -> Text {
    let arguments = match &arguments[..] {
        [] => return Text::string(template),
        [only] => only.then(""),
        _ => Text::list("[", arguments, "]"),
    };
    Text::new(Binding::Sum, format!("{} % {arguments}", quoted(template)))
}

impl Printer<'_> {
    pub fn is_reading(&self) -> bool {
        self.function().role == FunctionRole::Read
    }

    pub fn path(&self, site: &Site) -> Text {
        let (path, indices) = site.path();
        formatted(&path.replace("[]", "[%d]"), self.exprs(indices))
    }

    /// The path and the offset of an error.
    pub fn place(&self, site: &Site) -> [Text; 2] {
        let is_checking = self.function().role == FunctionRole::Validate;
        [self.path(site), if is_checking { Text::number(0) } else { self.expr(&site.start()) }]
    }

    /// Calls a helper that makes the error for `site`.
    pub fn failure(&self, helper: &str, site: &Site, more: impl IntoIterator<Item = Text>) -> Text {
        let reader = self.is_reading().then(|| self.var("reader"));
        self.helpers.call(helper, reader.into_iter().chain(self.place(site)).chain(more))
    }

    /// Leaves with `failure` if `condition` holds.
    pub fn guard(&mut self, condition: Text, failure: Text) {
        self.code.open(format!("if {condition}"));
        self.leave(failure);
        self.code.close();
    }

    /// A reader's `failure` gives null, which only an object can be.
    fn leave(&mut self, failure: Text) {
        let returns = &self.function().returns;
        if !self.is_reading() || self.is_object(returns) {
            return self.code.line(format!("return {failure}"));
        }
        self.code.line(failure);
        self.code.line(format!("return {}", self.placeholder(returns)));
    }

    /// Fails with `message`, which has `number` in place of its `{}`.
    pub fn fail(&mut self, kind: ErrorKind, message: &str, number: Option<&Expr>, site: &Site) {
        if let (Some(what), None) = (message.strip_prefix("strict decoding refuses "), number) {
            return self.leave(self.failure("_Read.not_strict", site, [Text::string(what)]));
        }
        let reason = match number {
            None => Text::string(message),
            // A tag of 64 bits is held with its top bit as the sign.
            Some(number) if number.ty == Ty::unsigned(8) => {
                let digits = Text::call("String.num_uint64", [self.expr(number)]);
                formatted(&message.replace("{}", "%s"), vec![digits])
            }
            Some(number) => formatted(&message.replace("{}", "%d"), vec![self.expr(number)]),
        };
        let kind = format!("FlagpackError.Kind.{}", Case::Upper.apply(&format!("{kind:?}")));
        let args = [Text::atom(kind)].into_iter().chain(self.place(site)).chain([reason]);
        self.leave(match self.is_reading() {
            true => self.helpers.call("_Read.fail", [self.var("reader")].into_iter().chain(args)),
            false => Text::call("_Fail.of", args),
        });
    }

    pub fn check_depth(&mut self, levels: &Expr, needed: usize, site: &Site) {
        let mut failure = self.helpers.call("_Fail.too_deep", self.place(site));
        if self.is_reading() {
            failure = self.helpers.call("_Read.refuse", [self.var("reader"), failure]);
        }
        self.guard(self.expr(levels).binary("<", Text::number(needed)), failure);
    }

    /// Runs a writer or a validator, and passes on its error.
    pub fn pass_on_error(&mut self, call: Text, site: &Site) {
        let error = self.var("error");
        self.code.line(format!("{error} = {call}"));
        let failure = match site.steps.is_empty() {
            true => error.clone(),
            false => self.helpers.call("_Fail.inside", [self.path(site), error.clone()]),
        };
        self.guard(error, failure);
    }
}
