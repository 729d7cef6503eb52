//! Functions and statements.

use std::mem::replace;

use super::Printer;
use super::admit::is_admitter;
use crate::plan::{Expr, Kind, Side, Step, Ty};
use crate::print::{Case, join, quoted};

/// The local that `step` appends to.
fn pushed(step: &Step) -> Option<usize> {
    if let Step::Push(Expr { kind: Kind::Local(id), .. }, _) = step { Some(*id) } else { None }
}

impl Printer<'_> {
    pub fn define(&mut self, id: usize) {
        let function = self.begin(id);
        self.lang.checks = is_admitter(function);
        let body = match self.lang.checks {
            true if !self.is_reference(&function.locals[0].ty) => return,
            true => self.needed_checks(&function.body),
            false => function.body.clone(),
        };
        if function.params > 0 && function.locals[0].hint == "base" {
            self.locals[0] = self.scope.claim(Case::Camel, "baseline");
        }
        let cursor =
            (function.side != Side::Pure).then(|| format!("ref WireCursor {}", self.receiver()));
        let params =
            (0..function.params).map(|i| self.parameter(&function.locals[i].ty, &self.locals[i]));
        let params = join(cursor.into_iter().chain(params), ", ");
        let (returns, name) = (self.ty(&function.returns), &self.names.functions[id]);
        let head = format!("private static {returns} {name}({params})");
        self.code.blank();
        self.block(head, &body);
    }

    /// The name of the current function's cursor.
    pub fn receiver(&self) -> &'static str {
        if self.lang.checks { "checker" } else { self.cursor() }
    }

    pub fn step(&mut self, step: &Step) {
        match step {
            Step::Bail => {}
            // The loop that fills it declares it.
            Step::Let(id, _) if self.is_pushed_to(*id) => {}
            Step::While(_, body) => match body.iter().find_map(pushed) {
                Some(list) => self.gather(list, step),
                None => self.common_step(step),
            },
            Step::Repeat(index, count, body) => {
                let i = &self.locals[*index];
                self.block(format!("for (int {i} = 0; {i} < {}; {i}++)", self.expr(count)), body);
            }
            Step::Switch(value, arms, otherwise) => self.switch(value, arms, otherwise),
            Step::Let(id, value) => self.code.statement(self.declaration(*id, value.as_ref())),
            Step::Push(list, item) => {
                self.code.statement(format!("{}.Add({})", self.expr(list), self.expr(item)));
            }
            Step::Fail(kind, message, number) => {
                let message = match number {
                    Some(n) => format!(
                        "${}",
                        quoted(message).replace("{}", &format!("{{{}}}", self.expr(n)))
                    ),
                    None => quoted(message),
                };
                let error =
                    format!("{}.Error(FlagpackErrorKind.{kind:?}, {message})", self.receiver());
                self.code.statement(format!("throw {error}"));
            }
            _ => self.common_step(step),
        }
    }

    fn is_pushed_to(&self, local: usize) -> bool {
        self.function().body.iter().any(|step| step.any(&|step| pushed(step) == Some(local)))
    }

    /// Prints a loop that appends to the local `id`. A `List` stands in for it until the loop ends.
    fn gather(&mut self, id: usize, repeat: &Step) {
        let locals = &self.function().locals;
        // C# refuses a name that an earlier block inside this one has used.
        let mut scope = self.scope.clone();
        locals.iter().for_each(|local| scope.reserve(&Case::Camel.apply(&local.hint)));
        let list = scope.claim(Case::Camel, &format!("{} so far", self.locals[id]));
        self.scope.reserve(&list);
        self.code.statement(format!("var {list} = new List<{}>()", self.ty(locals[id].ty.inner())));
        let array = replace(&mut self.locals[id], list);
        self.lang.growing.push(id);
        self.common_step(repeat);
        self.lang.growing.pop();
        let list = replace(&mut self.locals[id], array);
        let declaration = self.declaration(id, None);
        self.code.statement(format!("{declaration} = {list}.ToArray()"));
    }

    fn declaration(&self, id: usize, value: Option<&Expr>) -> String {
        let (name, ty) = (&self.locals[id], self.ty(&self.function().locals[id].ty));
        match value {
            None => format!("{ty} {name}"),
            Some(value) if value.kind == Kind::Blank => {
                format!("var {name} = {}", self.expr(value))
            }
            Some(value) => format!("{ty} {name} = {}", self.expr(value)),
        }
    }

    fn switch(&mut self, value: &Expr, arms: &[(i128, Vec<Step>)], otherwise: &[Step]) {
        let is_enum = matches!(value.ty, Ty::Named(_));
        let subject = if is_enum { self.discriminant(value) } else { self.expr(value) };
        let label = |this: &Self, key: i128| match is_enum {
            true => this.variant_kind(value.ty.id(), key as usize).to_string(),
            false => key.to_string(),
        };
        self.common_switch(subject, label, arms, otherwise);
    }
}
