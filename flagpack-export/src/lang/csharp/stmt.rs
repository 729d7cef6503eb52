//! Functions and statements.

use std::mem::replace;

use super::Printer;
use crate::plan::{Expr, Kind, New, Stmt, Switch};
use crate::print::{Case, Text, quoted};

impl Printer<'_> {
    pub fn define(&mut self, id: usize) {
        let function = self.begin(id);
        // `base` is a keyword, and `baseline` reads better than `base_`.
        if function.params > 0 && function.locals[0].hint == "base" {
            self.locals[0] = self.scope.claim(Case::Camel, "baseline");
        }
        let cursor = function.role.can_fail().then(|| format!("ref WireCursor {}", self.cursor()));
        let params =
            (0..function.params).map(|i| self.parameter(&function.locals[i].ty, &self.locals[i]));
        let signature = Text::call(&self.names.functions[id], cursor.into_iter().chain(params));
        let head = format!("private static {} {signature}", self.ty(&function.returns));
        self.code.blank();
        self.block(head, &function.body);
    }

    pub fn stmt(&mut self, stmt: &Stmt) {
        let line: String = match stmt {
            // `append_loop` declares it.
            Stmt::Let { local, .. } if self.function().locals[*local].usage.is_appended_to => {
                return;
            }
            Stmt::Let { local, value } => self.declaration(*local, value.as_ref()),
            Stmt::Set { target, value } => format!("{} = {}", self.expr(target), self.expr(value)),
            Stmt::Push { list, item } => self.expr(list).method("Add", [self.expr(item)]).into(),
            Stmt::SetBit { word, index } => self.set_bit(word, index),
            Stmt::SetBits { word, low, value } => self.set_bits(word, *low, value),
            Stmt::Do(call) => self.expr(call).into(),
            Stmt::Track(track) => self.track(track).into(),
            Stmt::Require(require, _) => self.require(require).into(),
            Stmt::Write(write, _) => self.write(write).into(),
            Stmt::Validate(value, _) => self.validate(value).into(),
            Stmt::Break => "break".to_owned(),
            Stmt::Return(value) => format!("return {}", self.expr(value)),
            Stmt::Fail { kind, message, number, .. } => {
                let message = match number {
                    Some(number) => {
                        let number = format!("{{{}}}", self.expr(number).unbroken());
                        Text::atom(format!("${}", quoted(message).replace("{}", &number)))
                    }
                    None => Text::string(message),
                };
                let kind = Text::atom(format!("FlagpackErrorKind.{kind:?}"));
                format!("throw {}", self.method("Error", [kind, message]))
            }
            Stmt::ReturnIfFailed => return,
            Stmt::If { condition, then, otherwise } => {
                return self.if_else(condition, then, otherwise);
            }
            Stmt::Repeat { index, count, body } => {
                let (i, count) = (&self.locals[*index], self.expr(count));
                return self.block(format!("for (int {i} = 0; {i} < {count}; {i}++)"), body);
            }
            Stmt::While { condition, list, body } => {
                return self.append_loop(condition, *list, body);
            }
            Stmt::Switch(switch) => return self.switch(switch),
        };
        self.code.statement(line);
    }

    /// Prints a loop that appends to the local `id`. That is an array, which cannot grow, so a
    /// `List` stands in for it until the loop ends.
    fn append_loop(&mut self, condition: &Expr, id: usize, body: &[Stmt]) {
        let locals = &self.function().locals;
        // C# refuses a name that an earlier block inside this one has used.
        let mut scope = self.scope.clone();
        locals.iter().for_each(|local| scope.reserve(&Case::Camel.apply(&local.hint)));
        let list = scope.claim(Case::Camel, &format!("{} so far", self.locals[id]));
        self.scope.reserve(&list);
        self.code.statement(format!("var {list} = new List<{}>()", self.ty(locals[id].ty.inner())));
        let array = replace(&mut self.locals[id], list);
        self.lang.growing.push(id);
        self.while_loop(condition, body);
        self.lang.growing.pop();
        let list = replace(&mut self.locals[id], array);
        let declaration = self.declaration(id, None);
        self.code.statement(format!("{declaration} = {list}.ToArray()"));
    }

    fn declaration(&self, id: usize, value: Option<&Expr>) -> String {
        let (name, ty) = (&self.locals[id], self.ty(&self.function().locals[id].ty));
        let Some(value) = value else { return format!("{ty} {name}") };
        let names_its_type = matches!(value.kind, Kind::New(New::Blank { .. }));
        format!("{} {name} = {}", if names_its_type { "var" } else { &ty }, self.expr(value))
    }

    fn switch(&mut self, switch: &Switch) {
        let (value, named) = (&switch.value, switch.value.ty.named());
        let subject = if named.is_some() { self.discriminant(value) } else { self.expr(value) };
        let label = |this: &Self, key: i128| match named {
            Some(id) => this.variant_kind(id, key as usize),
            None => key.to_string(),
        };
        self.c_style_switch(subject, label, switch);
    }
}
