//! Functions and statements.

use std::mem::replace;

use super::Printer;
use crate::plan::{Expr, FunctionRole, Kind, New, Stmt, Switch, Ty};
use crate::print::{Case, Text};

impl Printer<'_> {
    pub fn define(&mut self, id: usize) {
        let function = self.begin(id);
        self.lang.placed.clear();
        self.lang.texts.clear();
        // `base` is a keyword, and `baseline` reads better than `base_`.
        if function.params > 0 && function.locals[0].hint == "base" {
            self.locals[0] = self.scope.claim(Case::Camel, "baseline");
        }
        self.lang.result = self.scope.claim(Case::Camel, "result");
        let cursor = match function.role {
            FunctionRole::Read => Some("ref Wire.Reader reader".to_owned()),
            FunctionRole::Write => Some("ref Wire.Writer writer".to_owned()),
            FunctionRole::Validate => Some("ref Wire.Checker checker".to_owned()),
            FunctionRole::Pure => None,
        };
        let (can_fail, returns) = (function.role.can_fail(), self.ty(&function.returns));
        let has_result = can_fail && function.returns != Ty::Void;
        let params =
            (0..function.params).map(|i| self.parameter(&function.locals[i].ty, &self.locals[i]));
        let out = has_result.then(|| format!("out {returns} {}", self.lang.result));
        let signature =
            Text::call(&self.names.functions[id], cursor.into_iter().chain(params).chain(out));
        self.code.blank();
        self.code.open(format!(
            "private static {} {signature}",
            if can_fail { "bool" } else { &returns }
        ));
        if has_result {
            self.code.statement(format!("{} = {}", self.lang.result, self.zero(&function.returns)));
        }
        self.stmts(&function.body);
        if can_fail && !function.body.last().is_some_and(Stmt::diverges) {
            self.code.statement("return true");
        }
        self.code.close();
    }

    /// What an `out` parameter holds until it has a value.
    pub fn zero(&self, ty: &Ty) -> &'static str {
        if self.is_reference(ty) { "null!" } else { "default" }
    }

    pub fn stmt(&mut self, stmt: &Stmt) {
        if let Some(guard) = self.guard(stmt) {
            return self.print_guard(guard);
        }
        match stmt {
            // `append_loop` declares it.
            Stmt::Let { local, .. } if self.function().locals[*local].usage.is_appended_to => {}
            Stmt::Let { local, value } => self.declare_local(*local, value.as_ref()),
            Stmt::Set { target, value } => self.assign(self.target(target).as_ref(), value),
            Stmt::Push { list, item } => {
                self.code.statement(self.expr(list).method("Add", [self.expr(item)]));
            }
            Stmt::Insert { map, key, value: Some(value) } => {
                self.code.statement(format!("{} = {}", self.element(map, key), self.expr(value)));
            }
            Stmt::Insert { map, key, value: None } => {
                self.code.statement(self.expr(map).method("Add", [self.expr(key)]));
            }
            Stmt::Sort { list, order } => {
                let mut scope = self.scope.clone();
                let pair = ["left", "right"].map(|name| scope.claim(Case::Camel, name));
                let order = Text::call(&self.names.functions[*order], &pair);
                let args = [self.expr(list), order.lambda(&format!("({}) => ", pair.join(", ")))];
                self.code.statement(Text::call("global::System.Array.Sort", args));
            }
            Stmt::SetBits { word, low, value } => {
                self.code.statement(self.set_bits(word, *low, value));
            }
            Stmt::Do(call) => self.code.statement(self.expr(call)),
            Stmt::Write(write, _) => self.code.statement(self.write(write)),
            Stmt::Break => self.code.statement("break"),
            Stmt::Return(value) if self.function().role.can_fail() => self.succeed(value),
            Stmt::Return(value) => self.code.statement(format!("return {}", self.expr(value))),
            Stmt::If { condition, then, otherwise } => match (&then[..], &otherwise[..]) {
                ([Stmt::SetBits { word, low, value }], []) => {
                    self.short_if(&self.expr(condition), &self.set_bits(word, *low, value));
                }
                _ => self.if_else(condition, then, otherwise),
            },
            Stmt::Repeat { index, count, body } => {
                let (i, count) = (&self.locals[*index], self.expr(count));
                self.block(format!("for (int {i} = 0; {i} < {count}; {i}++)"), body);
            }
            Stmt::While { condition, list: None, body } => self.while_loop(condition, body),
            Stmt::While { condition, list: Some(list), body } => {
                self.append_loop(condition, *list, body)
            }
            Stmt::Switch(switch) => self.switch(switch),
            Stmt::Require(..) | Stmt::Validate(..) | Stmt::Fail { .. } => {
                unreachable!("it is a guard")
            }
            Stmt::Track(_) => unreachable!("sites have replaced it"),
        }
    }

    /// An `if` around one statement, on one line if that fits.
    pub fn short_if(&mut self, condition: &Text, statement: &str) {
        let head = format!("if {}", condition.parenthesized());
        let line = format!("{head} {statement};");
        if self.code.fits(&line) {
            return self.code.line(line);
        }
        self.code.open(head);
        self.code.statement(statement);
        self.code.close();
    }

    /// Stores `value` in `target`, which may be a declaration.
    pub fn assign(&mut self, target: &str, value: &Expr) {
        if let Some(guard) = self.attempt(value, Some(target)) {
            return self.print_guard(guard);
        }
        let value = self.expr(value);
        // They are the same if the value was built in its place.
        if value.as_ref() != target {
            self.code.statement(format!("{target} = {value}"));
        }
    }

    fn declare_local(&mut self, id: usize, value: Option<&Expr>) {
        if self.build_in_place(id, value) {
            return;
        }
        let (name, ty) = (self.locals[id].clone(), self.ty(&self.function().locals[id].ty));
        let Some(value) = value else { return self.code.statement(format!("{ty} {name}")) };
        let is_text = self.is_text(value);
        self.lang.texts.extend(is_text.then_some(id));
        let is_inferred =
            is_text || matches!(value.kind, Kind::New(New::Blank { .. } | New::Map { .. }));
        self.assign(&format!("{} {name}", if is_inferred { "var" } else { &ty }), value);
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
        let element = self.ty(locals[id].ty.inner());
        self.code.statement(format!(
            "var {list} = new global::System.Collections.Generic.List<{element}>()"
        ));
        let array = replace(&mut self.locals[id], list);
        self.lang.growing.push(id);
        self.while_loop(condition, body);
        self.lang.growing.pop();
        let list = replace(&mut self.locals[id], array);
        self.code.statement(format!("{element}[] {} = {list}.ToArray()", self.locals[id]));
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
