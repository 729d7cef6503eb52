//! Functions and statements.

use super::Printer;
use super::checks::Check;
use super::expr::shift;
use super::sites::call_site;
use super::types::{DISCRIMINANT, is_big};
use super::varints::small_locals;
use crate::plan::{Expr, FunctionRole, Kind, Local, New, Operator, Stmt, Switch, Ty};
use crate::print::Text;

impl Printer<'_> {
    pub fn define(&mut self, id: usize) {
        let function = self.begin(id);
        self.lang.small_locals = small_locals(function);
        let cursor = match function.role {
            FunctionRole::Read => Some("reader: Reader"),
            FunctionRole::Write => Some("writer: Writer"),
            FunctionRole::Validate => Some("checker: Cursor"),
            FunctionRole::Pure => None,
        };
        // An underscore tells the compiler that a parameter is meant to go unused.
        let marked = |is_used, param: &str| format!("{}{param}", if is_used { "" } else { "_" });
        let params = (0..function.params).map(|i| {
            let Local { ty, usage, .. } = &function.locals[i];
            let is_validated = i == 0 && function.role == FunctionRole::Validate;
            marked(usage.is_used || is_validated, &format!("{}: {}", self.locals[i], self.ty(ty)))
        });
        let params =
            cursor.map(|param| marked(function.uses_cursor, param)).into_iter().chain(params);
        let signature = Text::call(&self.names.functions[id], params);
        self.code.blank();
        self.block(format!("function {signature}: {}", self.ty(&function.returns)), &function.body);
    }

    pub fn stmt(&mut self, stmt: &Stmt) {
        match self.layout(stmt) {
            Layout::Line(line) => self.code.statement(line),
            Layout::Block(print) => print(self),
        }
    }

    fn layout<'s>(&self, stmt: &'s Stmt) -> Layout<'s> {
        if let Some(site) = call_site(stmt) {
            return Layout::block(|this| this.catching(stmt, site));
        }
        Layout::Line(match stmt {
            Stmt::Let { local, value } => self.declaration(*local, value.as_ref()),
            Stmt::Set { target, value } => {
                format!("{} = {}", self.unasserted(target), self.expr(value))
            }
            Stmt::Push { list, item } => self.expr(list).method("push", [self.expr(item)]).into(),
            Stmt::Insert { map, key, value } => {
                let method = if value.is_some() { "set" } else { "add" };
                self.expr(map).method(method, self.exprs([key].into_iter().chain(value))).into()
            }
            Stmt::Sort { list, order } => {
                self.expr(list).method("sort", [&self.names.functions[*order]]).into()
            }
            Stmt::SetBits { word, low, value } => self.set_unsigned_bits(word, *low, value),
            Stmt::Do(call) => self.expr(call).into(),
            Stmt::Require(require, site) => return Layout::check(self.require(require, site)),
            Stmt::Write(write, site) => self.write(write, site.as_ref()).into(),
            Stmt::Validate(value, site) => return Layout::check(self.validate(value, site)),
            Stmt::Break => "break".to_owned(),
            Stmt::Return(value) => format!("return {}", self.expr(value)),
            Stmt::Fail { kind, message, number, site } => {
                format!("throw {}", self.failure(*kind, message, number.as_ref(), site))
            }
            Stmt::Track(_) => unreachable!("sites have replaced it"),
            Stmt::If { condition, then, otherwise } => {
                return Layout::block(|this| this.short_or_long_if(condition, then, otherwise));
            }
            Stmt::Repeat { index, count, body } => {
                let i = &self.locals[*index];
                let head = format!("for (let {i} = 0; {i} < {}; {i}++)", self.expr(count));
                return Layout::block(|this| this.block(head, body));
            }
            Stmt::While { condition, body, .. } => {
                return Layout::block(|this| this.while_loop(condition, body));
            }
            Stmt::Switch(switch) => return Layout::block(|this| this.switch(switch)),
        })
    }

    fn short_or_long_if(&mut self, condition: &Expr, then: &[Stmt], otherwise: &[Stmt]) {
        let condition = self.condition(condition);
        if let ([only], []) = (then, otherwise) {
            if let Layout::Line(only) = self.layout(only) {
                return self.guarded(&condition, &only);
            }
        }
        self.code.open(format!("if {}", condition.parenthesized()));
        self.branches(then, otherwise);
    }

    /// An `if` around one statement.
    fn guarded(&mut self, condition: &Text, statement: &str) {
        let head = format!("if {}", condition.parenthesized());
        let line = format!("{head} {statement}");
        if self.code.fits(&format!("{line};")) {
            return self.code.statement(line);
        }
        self.code.open(head);
        self.code.statement(statement);
        self.code.close();
    }

    /// Bitwise operators give a signed result, so `>>> 0` follows where bit 31 may be set.
    fn set_unsigned_bits(&self, word: &Expr, low: u8, value: &Expr) -> String {
        let (name, bits) = (self.expr(word), shift(self.expr(value), &word.ty, "<<", low));
        let field = if let Kind::Cast(inner) = &value.kind { inner } else { value };
        let reaches_top =
            matches!(field.kind, Kind::Operator(Operator::Bits { len, .. }) if low + len == 32);
        if reaches_top && !is_big(&word.ty) {
            format!("{name} = {}", name.clone().binary("|", bits).binary(">>>", Text::atom("0")))
        } else {
            format!("{name} |= {bits}")
        }
    }

    fn declaration(&self, id: usize, value: Option<&Expr>) -> String {
        let (name, local) = (&self.locals[id], &self.function().locals[id]);
        let ty = self.ty(&local.ty);
        let Some(value) = value else { return format!("let {name}: {ty}") };
        let keyword = if local.usage.is_assigned { "let" } else { "const" };
        let names_type = matches!(
            &value.kind,
            Kind::New(New::Blank { len }) if len.as_size() != Some(0)
        ) || matches!(value.kind, Kind::New(New::Map { .. }));
        let is_final_option =
            !local.usage.is_assigned && matches!(&value.ty, Ty::Option(inner) if inner.is_scalar());
        let is_inferred =
            value.ty.is_scalar() || !value.is_constructor() || names_type || is_final_option;
        let annotation = if is_inferred { String::new() } else { format!(": {ty}") };
        let is_small = self.lang.small_locals.contains(&id);
        let value = if is_small { self.as_number(value) } else { self.expr(value) };
        format!("{keyword} {name}{annotation} = {value}")
    }

    fn switch(&mut self, switch: &Switch) {
        let (ty, mut subject) = (&switch.value.ty, self.expr(&switch.value));
        if matches!(ty, Ty::Named(id) if !self.plan.types[*id].is_plain_enum()) {
            subject = subject.then(format!(".{DISCRIMINANT}"));
        }
        let label = |this: &Self, key: i128| match ty.named() {
            Some(id) => this.variant(id, key as usize),
            None => this.expr(&Expr::int(ty, key)).into(),
        };
        self.c_style_switch(subject, label, switch);
    }
}

/// How a statement is printed. Only a `Line` can share a line with an `if`.
enum Layout<'s> {
    Line(String),
    Block(Box<dyn FnOnce(&mut Printer<'_>) + 's>),
}

impl<'s> Layout<'s> {
    fn block(print: impl FnOnce(&mut Printer<'_>) + 's) -> Self {
        Self::Block(Box::new(print))
    }

    fn check(check: Check) -> Self {
        match check {
            Check::Call(call) => Self::Line(call.into()),
            Check::Guard { fails, error } => {
                Self::block(move |this| this.guarded(&fails, &format!("throw {error}")))
            }
        }
    }
}
