//! Statements.

use super::Printer;
use super::expr::is_signed;
use super::literal::string;
use super::place::{Place, has_address};
use crate::plan::{Builtin, Expr, Kind, Local, Stmt, Switch, Ty};
use crate::print::{Case, Text};

impl Printer<'_> {
    pub fn stmt(&mut self, stmt: &Stmt) {
        let is_last = self.function().body.last().is_some_and(|last| std::ptr::eq(last, stmt));
        match stmt {
            Stmt::Let { local, value } => self.declare_local(*local, value.as_ref()),
            Stmt::Set { target, value } => self.store(&self.place(target), value),
            Stmt::Push { list, item } => self.push(list, &self.lang.locals.capacity.clone(), item),
            Stmt::SetBit { word, index } => {
                let one = if word.ty == Ty::unsigned(8) { "UINT64_C(1)" } else { "UINT32_C(1)" };
                let bit = Text::atom(one).binary("<<", self.expr(index));
                self.code.statement(format!("{} |= {bit}", self.expr(word)));
            }
            Stmt::SetBits { word, low, value } => {
                self.code.statement(self.set_bits(word, *low, value))
            }
            Stmt::Do(read @ Expr { kind: Kind::Read(_), .. }) => {
                self.code.statement(self.cast(read, &Ty::Void));
            }
            Stmt::Do(call) => self.code.statement(self.expr(call)),
            Stmt::Track(track) => {
                let call = self.track(track);
                self.code.statement(call);
            }
            Stmt::Require(require, _) => self.code.statement(self.require(require)),
            Stmt::Write(write, _) => self.code.statement(self.write(write)),
            Stmt::Validate(..) => unreachable!("C's target asks for no validation"),
            Stmt::If { condition, then, otherwise } => self.if_else(condition, then, otherwise),
            Stmt::Repeat { index, count, body } => {
                let (i, count) = (&self.locals[*index], self.expr(count));
                self.block(format!("for (size_t {i} = 0; {i} < {count}; {i}++)"), body);
            }
            Stmt::While { condition, body, .. } => {
                let capacity = self.scope.claim(Case::Snake, "room");
                self.code.statement(format!("size_t {capacity} = 0"));
                let outer = std::mem::replace(&mut self.lang.locals.capacity, capacity);
                self.while_loop(condition, body);
                self.lang.locals.capacity = outer;
            }
            Stmt::Break => self.code.statement("break"),
            Stmt::Switch(switch) => self.switch(switch),
            Stmt::Return(value) if value.ty.is_scalar() => {
                self.code.statement(format!("return {}", self.expr(value)));
            }
            Stmt::Return(value) => {
                self.store(&self.lang.locals.places[&Local::RESULT].clone(), value);
                if !is_last {
                    self.code.statement("return");
                }
            }
            Stmt::Fail { kind, message, number, .. } => {
                let status = Case::Upper.apply(&format!("flagpack {kind:?}"));
                self.fail(Text::atom(status), message, number.as_ref());
                self.code.statement("return");
            }
            Stmt::ReturnIfFailed if is_last => {}
            Stmt::ReturnIfFailed => self.return_if_failed(),
        }
    }

    pub fn return_if_failed(&mut self) {
        self.code.statement(format!("if ({}->failed) return", self.cursor()));
    }

    fn declare_local(&mut self, id: usize, value: Option<&Expr>) {
        let Local { ty, usage, destination, .. } = &self.function().locals[id];
        let name = self.locals[id].clone();
        let place = match (destination, value) {
            (Some(destination), _) => self.place(destination),
            // A string is already UTF-8, so its bytes need no variable.
            (_, Some(bytes @ Expr { kind: Kind::Builtin(Builtin::Utf8(text)), .. })) => {
                self.lang.locals.texts.insert(id, (**text).clone());
                self.lang.locals.places.insert(id, self.place(bytes));
                return;
            }
            // A choice between two structs that is only read can be a pointer, and not a copy.
            (_, Some(Expr { kind: Kind::Choose { condition, then, otherwise }, .. }))
                if self.is_record(ty)
                    && has_address(then)
                    && has_address(otherwise)
                    && !usage.is_assigned =>
            {
                let [then, otherwise] = [then, otherwise].map(|arm| self.place(arm).address());
                let address = self.conditional(self.expr(condition), then, otherwise);
                let pointer = self.pointer(id, ty);
                return self.code.statement(format!("{pointer} = {address}"));
            }
            (_, Some(value)) if self.is_simple(value) => {
                let variable = self.declarator(ty, &name, false);
                return self.code.statement(format!("{variable} = {}", self.expr(value)));
            }
            _ => {
                let place = Place::Direct(Text::atom(&name));
                self.code.statement(self.declarator(ty, &name, false));
                if !ty.is_scalar() {
                    self.clear(&place, ty);
                }
                place
            }
        };
        if let Some(value) = value {
            self.store(&place, value);
        }
        self.lang.locals.places.insert(id, place);
    }

    fn fail(&mut self, status: Text, message: &str, number: Option<&Expr>) {
        let is_signed = number.is_some_and(|n| is_signed(&n.ty));
        let cause = string(message.replace("{}", if is_signed { "%d" } else { "%u" }).as_bytes());
        let call = match number {
            Some(number) if is_signed => {
                self.with_cursor("fail_with", [status, cause, self.cast(number, &Ty::unsigned(8))])
            }
            Some(number) => self.with_cursor("fail_with", [status, cause, self.expr(number)]),
            None => self.with_cursor("fail", [status, cause]),
        };
        self.code.statement(call);
    }

    fn switch(&mut self, switch: &Switch) {
        let ty = &switch.value.ty;
        let label = |this: &Self, key: i128| match ty.named() {
            Some(_) => this.enumerator(ty, key as usize).into(),
            None => this.expr(&Expr::int(ty, key)).into(),
        };
        self.c_style_switch(self.kind(&self.place(&switch.value), ty), label, switch);
    }
}
