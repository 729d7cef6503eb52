//! Statements.

use super::function::has_result_pointer;
use super::place::{Place, has_address};
use super::{NO_MAPS, Printer};
use crate::plan::{Builtin, Expr, Kind, Local, Operator, Stmt, Switch, Ty};
use crate::print::{Case, Text};

/// The number in the `UNROLLED` macro.
const MOST_UNROLLED: usize = 8;

impl Printer<'_> {
    pub fn stmt(&mut self, stmt: &Stmt) {
        let is_last = self.function().body.last().is_some_and(|last| std::ptr::eq(last, stmt));
        match stmt {
            Stmt::Let { local, value } => self.declare_local(*local, value.as_ref()),
            Stmt::Set { target, value } => self.store(&self.place(target), value),
            Stmt::Push { list, item } => self.push(list, &self.lang.locals.capacity.clone(), item),
            Stmt::Insert { .. } => unreachable!("{NO_MAPS}"),
            Stmt::Sort { list, order } => self.sort(list, *order),
            Stmt::SetBits { word, low, value } => {
                self.code.statement(self.or_into(word, *low, value));
            }
            Stmt::Do(value) if value.site.is_some() && value.ty != Ty::Void => {
                let name = self.scope.claim(Case::Snake, "skipped");
                self.code.statement(self.declarator(&value.ty, &name, false));
                self.store(&Place::Direct(Text::atom(name)), value);
            }
            Stmt::Do(call @ Expr { site: Some(site), .. }) => self.attempt(self.expr(call), site),
            Stmt::Do(read) => self.code.statement(self.cast(read, &Ty::Void)),
            Stmt::Track(_) => unreachable!("sites have replaced it"),
            Stmt::Require(require, site) => self.attempt(self.require(require), site),
            Stmt::Write(write, Some(site)) => self.attempt(self.write(write), site),
            Stmt::Write(write, None) => self.code.statement(self.write(write)),
            Stmt::Validate(..) => unreachable!("C's target asks for no validation"),
            Stmt::If { condition, then, otherwise } => self.branch(condition, then, otherwise),
            Stmt::Repeat { index, count, body } => {
                let (i, rounds) = (&self.locals[*index], self.expr(count));
                let head = format!("for (size_t {i} = 0; {i} < {rounds}; {i}++)");
                self.block(self.unrolled(count.as_size()) + &head, body);
            }
            Stmt::While { condition, list: None, body } => self.while_loop(condition, body),
            Stmt::While { condition, body, .. } => {
                let capacity = self.scope.claim(Case::Snake, "room");
                self.code.statement(format!("size_t {capacity} = 0"));
                let outer = std::mem::replace(&mut self.lang.locals.capacity, capacity);
                self.while_loop(condition, body);
                self.lang.locals.capacity = outer;
            }
            Stmt::Break => self.code.statement("break"),
            Stmt::Switch(switch) => self.switch(switch),
            Stmt::Return(value) if !has_result_pointer(self.function()) => {
                self.code.statement(format!("return {}", self.expr(value)));
            }
            Stmt::Return(value) => {
                self.store(&self.lang.locals.places[&Local::RESULT].clone(), value);
                if self.function().role.can_fail() {
                    self.code.statement("return true");
                } else if !is_last {
                    self.code.statement("return");
                }
            }
            Stmt::Fail { kind, message, number, site } => {
                self.fail(*kind, message, number.as_ref(), site);
            }
        }
    }

    /// The helper asks for each comparison, so it needs no pointer to a function of another type.
    fn sort(&mut self, list: &Expr, order: usize) {
        let (place, sort) = (self.place(list), Text::atom(self.scope.claim(Case::Snake, "sort")));
        let (items, length) = (place.member("items").value(), place.member("length").value());
        let start = self.helper("start_sort", [items.clone(), length, items.after("sizeof *")]);
        self.code.statement(format!("{} {sort} = {start}", self.renamed("XyzSort")));
        self.code.open(format!("while ({})", self.helper("needs_order", [sort.after("&")])));
        let pair = [".left", ".right"]
            .map(|side| self.argument(&place.at(&list.ty, &sort.then(side)), list.ty.inner()));
        self.code.statement(format!("{sort}.is_below = {} < 0", self.call_function(order, pair)));
        self.code.close();
    }

    /// What goes before a loop of so many `rounds`, if they are known.
    pub fn unrolled(&self, rounds: Option<usize>) -> String {
        match rounds {
            Some(..=MOST_UNROLLED) => self.helper_macro("UNROLLED"),
            _ => String::new(),
        }
    }

    /// The name of a macro among the helpers, and a space.
    pub fn helper_macro(&self, name: &str) -> String {
        self.helpers.add(name);
        format!("{} ", self.renamed(&format!("XYZ_{name}")))
    }

    /// `word |= value << low`. A literal is an `int`, which may be too narrow to shift.
    fn or_into(&self, word: &Expr, low: u8, value: &Expr) -> String {
        if low == 0 || !matches!(value.kind, Kind::Int { .. } | Kind::Mask(_)) {
            return self.set_bits(word, low, value);
        }
        format!("{} |= {} << {low}", self.expr(word), self.converted(self.expr(value), &word.ty))
    }

    /// An `if`, as C is usually written: a bit needs no `!= 0`, and setting one needs no braces.
    fn branch(&mut self, condition: &Expr, then: &[Stmt], otherwise: &[Stmt]) {
        let test = |this: &Self, condition: &Expr| {
            let Kind::Operator(Operator::HasBit { word, mask }) = &condition.kind else {
                return this.expr(condition).parenthesized();
            };
            this.binary(word, "&", mask).parenthesized()
        };
        let head = format!("if {}", test(self, condition));
        if let ([Stmt::SetBits { word, low, value }], []) = (then, otherwise) {
            let line = format!("{head} {};", self.or_into(word, *low, value));
            if self.code.fits(&line) {
                return self.code.line(line);
            }
        }
        self.code.open(head);
        self.stmts(then);
        let mut rest = otherwise;
        while let [Stmt::If { condition, then, otherwise }] = rest {
            self.code.reopen(format!("else if {}", test(self, condition)));
            self.stmts(then);
            rest = otherwise;
        }
        if !rest.is_empty() {
            self.code.reopen("else");
            self.stmts(rest);
        }
        self.code.close();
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
                self.ignore_sites(value);
                return self.code.statement(format!("{variable} = {}", self.expr(value)));
            }
            // Compilers cannot always see that a helper which succeeds has set it.
            (_, Some(_)) if ty.is_scalar() => {
                let zero = if *ty == Ty::Bool { "false" } else { "0" };
                self.code.statement(format!("{} = {zero}", self.declarator(ty, &name, false)));
                Place::Direct(Text::atom(&name))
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

    fn switch(&mut self, switch: &Switch) {
        let ty = &switch.value.ty;
        let label = |this: &Self, key: i128| match ty.named() {
            Some(_) => this.enumerator(ty, key as usize).into(),
            None => this.expr(&Expr::int(ty, key)).into(),
        };
        self.c_style_switch(self.kind(&self.place(&switch.value), ty), label, switch);
    }
}
