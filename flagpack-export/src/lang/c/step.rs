//! Statements.

use super::Printer;
use super::expr::is_signed;
use super::function::frame_change;
use super::homes::RESULT;
use super::literal::string;
use super::place::{Place, is_place};
use crate::plan::{Expr, Kind, Op, Pure, Step, Ty};
use crate::print::{Binding, Case, Text};

impl Printer<'_> {
    pub fn step(&mut self, step: &Step) {
        let is_last = self.function().body.last().is_some_and(|last| std::ptr::eq(last, step));
        match step {
            Step::Let(id, value) => self.declare_local(*id, value.as_ref()),
            Step::Set(target, value) => self.store(&self.place(target), value),
            Step::Push(list, item) => self.push(list, &self.lang.locals.room.clone(), item),
            Step::SetBit(word, index) => {
                let one = if word.ty == Ty::unsigned(8) { "UINT64_C(1)" } else { "UINT32_C(1)" };
                let bit = Text::atom(one).binary("<<", self.expr(index));
                self.code.statement(format!("{} |= {bit}", self.expr(word)));
            }
            Step::Do(call) => self.run(call, frame_change(step)),
            Step::Repeat(index, count, body) => {
                let (i, count) = (&self.locals[*index], self.expr(count));
                self.block(format!("for (size_t {i} = 0; {i} < {count}; {i}++)"), body);
            }
            Step::While(_, body) if body.iter().any(|step| matches!(step, Step::Push(..))) => {
                let room = self.scope.claim(Case::Snake, "room");
                self.code.statement(format!("size_t {room} = 0"));
                let outer = std::mem::replace(&mut self.lang.locals.room, room);
                self.common_step(step);
                self.lang.locals.room = outer;
            }
            Step::Switch(value, arms, otherwise) => self.switch(value, arms, otherwise),
            Step::Return(value) if !value.ty.is_scalar() => {
                self.store(&self.lang.locals.places[&RESULT].clone(), value);
                if !is_last {
                    self.code.statement("return");
                }
            }
            Step::Fail(kind, message, number) => {
                let status = Case::Upper.apply(&format!("flagpack {kind:?}"));
                self.fail(Text::atom(status), message, number.as_ref());
                self.code.statement("return");
            }
            Step::Bail if is_last => {}
            Step::Bail => self.bail(),
            _ => self.common_step(step),
        }
    }

    pub fn bail(&mut self) {
        self.code.statement(format!("if ({}->failed) return", self.cursor()));
    }

    /// A call whose result is dropped, and which opens or closes this many `frames`.
    fn run(&mut self, call: &Expr, frames: isize) {
        let call = match call.kind {
            Kind::Cursor(op) if frames != 0 => {
                let open = self.lang.locals.frames;
                self.lang.locals.frames = open.wrapping_add_signed(frames);
                let saved = format!("&saved[{}]", open.min(self.lang.locals.frames));
                self.with_cursor(op.name(), [Text::atom(saved)])
            }
            Kind::Cursor(Op::Int(..) | Op::Length(..)) if call.ty != Ty::Void => {
                self.cast(call, &Ty::Void)
            }
            _ => self.expr(call),
        };
        self.code.statement(call.to_string());
    }

    fn declare_local(&mut self, id: usize, value: Option<&Expr>) {
        let (name, ty) = (self.locals[id].clone(), &self.function().locals[id].ty);
        let place = match (self.lang.locals.homes.get(&id), value) {
            (Some(home), _) => self.place(home),
            (_, Some(bytes @ Expr { kind: Kind::Pure(Pure::Utf8), args, .. })) => {
                self.lang.locals.texts.insert(id, args[0].clone());
                self.lang.locals.places.insert(id, self.place(bytes));
                return;
            }
            (_, Some(Expr { kind: Kind::Choose, args, .. }))
                if self.is_record(ty)
                    && args[1..].iter().all(is_place)
                    && !self.function().assigns(id) =>
            {
                let test = self.expr(&args[0]).at_least(Binding::Logic);
                let [then, otherwise] = [1, 2].map(|i| self.place(&args[i]).address());
                let pointer = self.pointer(id, ty);
                return self.code.statement(format!("{pointer} = {test} ? {then} : {otherwise}"));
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
        self.code.statement(call.to_string());
    }

    fn switch(&mut self, value: &Expr, arms: &[(i128, Vec<Step>)], otherwise: &[Step]) {
        let label = |this: &Self, key: i128| match value.ty {
            Ty::Named(_) => this.enumerator(&value.ty, key as usize).to_string(),
            _ => this.expr(&Expr::int(&value.ty, key)).to_string(),
        };
        self.common_switch(self.kind(&self.place(value), &value.ty), label, arms, otherwise);
    }
}
