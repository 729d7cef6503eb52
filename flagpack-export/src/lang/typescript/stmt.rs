//! Functions and statements.

use super::Printer;
use super::expr::shift;
use super::types::{DISCRIMINANT, is_big};
use crate::plan::{Expr, FunctionRole, Kind, Local, Operator, Stmt, Switch, Ty};
use crate::print::{Text, width};

/// The longest `if` that is printed on one line, with no braces.
const ONE_LINE_IF: usize = 88;

impl Printer<'_> {
    pub fn define(&mut self, id: usize) {
        let function = self.begin(id);
        let cursor = match function.role {
            FunctionRole::Read => Some("reader: Reader"),
            FunctionRole::Write => Some("writer: Writer"),
            FunctionRole::Validate => Some("checker: Checker"),
            FunctionRole::Pure => None,
        };
        let params = (0..function.params).map(|i| {
            let Local { ty, usage, .. } = &function.locals[i];
            // An underscore tells the compiler that a parameter is meant to go unused.
            let is_used = usage.is_used || function.role == FunctionRole::Validate;
            format!("{}{}: {}", if is_used { "" } else { "_" }, self.locals[i], self.ty(ty))
        });
        let params = cursor.map(str::to_owned).into_iter().chain(params);
        let signature = Text::call(&self.names.functions[id], params);
        self.code.blank();
        self.block(format!("function {signature}: {}", self.ty(&function.returns)), &function.body);
    }

    pub fn stmt(&mut self, stmt: &Stmt) {
        match self.layout(stmt) {
            Layout::Nothing => {}
            Layout::Line(line) => self.code.statement(line),
            Layout::Block(print) => print(self),
        }
    }

    fn layout<'s>(&self, stmt: &'s Stmt) -> Layout<'s> {
        Layout::Line(match stmt {
            Stmt::Let { local, value } => self.declaration(*local, value.as_ref()),
            Stmt::Set { target, value } => {
                format!("{} = {}", self.unasserted(target), self.expr(value))
            }
            Stmt::Push { list, item } => self.expr(list).method("push", [self.expr(item)]).into(),
            Stmt::SetBit { word, index } => self.set_bit(word, &index.clone().cast(&word.ty)),
            Stmt::SetBits { word, low, value } => self.set_unsigned_bits(word, *low, value),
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
                        let number = format!("${{{}}}", self.expr(number).unbroken());
                        Text::atom(format!("`{}`", message.replace("{}", &number)))
                    }
                    None => Text::string(message),
                };
                format!(
                    "throw {}",
                    self.method("error", [Text::string(&format!("{kind:?}")), message])
                )
            }
            Stmt::ReturnIfFailed => return Layout::Nothing,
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
        if let ([only] | [only, Stmt::ReturnIfFailed], []) = (then, otherwise) {
            if let Layout::Line(only) = self.layout(only) {
                let line = format!("if {} {only}", self.unasserted(condition).parenthesized());
                if width(&line) <= ONE_LINE_IF {
                    return self.code.statement(line);
                }
            }
        }
        self.if_else(condition, then, otherwise);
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
        let is_inferred = value.ty.is_scalar() || !value.is_constructor();
        let annotation = if is_inferred { String::new() } else { format!(": {ty}") };
        format!("{keyword} {name}{annotation} = {}", self.expr(value))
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
    Nothing,
    Line(String),
    Block(Box<dyn FnOnce(&mut Printer<'_>) + 's>),
}

impl<'s> Layout<'s> {
    fn block(print: impl FnOnce(&mut Printer<'_>) + 's) -> Self {
        Self::Block(Box::new(print))
    }
}
