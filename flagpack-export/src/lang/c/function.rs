//! The plan's functions, each after those that it calls.

use std::collections::BTreeMap;

use super::Printer;
use super::place::Place;
use crate::plan::{Expr, Function, Local, Plan, Stmt, Ty};
use crate::print::Text;

/// The back end's state for the current function.
#[derive(Default)]
pub struct Locals {
    /// Where each local is stored: in a variable, behind a pointer, or inside another value.
    pub places: BTreeMap<usize, Place>,
    /// The locals that are the bytes of a string, with that string.
    pub texts: BTreeMap<usize, Expr>,
    /// The variable that holds the capacity of the list being appended to.
    pub capacity: String,
}

/// Whether it stores its value through a last parameter, and does not return it.
pub fn has_result_pointer(function: &Function) -> bool {
    function.returns != Ty::Void && (function.role.can_fail() || !function.returns.is_scalar())
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unseen,
    /// Waiting for its callees.
    Open,
    Declared,
}

/// Adds `id` to `list` after the functions that it calls. The flag is true for a definition, and
/// false for the prototype that mutual recursion needs.
fn order(plan: &Plan, id: usize, states: &mut [State], list: &mut Vec<(usize, bool)>) {
    match states[id] {
        State::Declared => return,
        State::Open => list.push((id, false)),
        State::Unseen => {
            states[id] = State::Open;
            for &callee in plan.functions[id].callees.iter().filter(|&&other| other != id) {
                order(plan, callee, states, list);
            }
            list.push((id, true));
        }
    }
    states[id] = State::Declared;
}

impl Printer<'_> {
    pub fn functions(&mut self) {
        let (mut states, mut list) = (vec![State::Unseen; self.plan.functions.len()], Vec::new());
        (0..states.len()).for_each(|id| order(self.plan, id, &mut states, &mut list));
        for (id, is_definition) in list {
            let head = self.signature(id);
            self.code.blank();
            if is_definition { self.define(head) } else { self.code.statement(head) }
        }
    }

    /// Begins the function `id`. Named types go in and out through pointers, and a function that
    /// can fail returns whether it worked.
    fn signature(&mut self, id: usize) -> String {
        let function = self.begin(id);
        self.lang.locals = Locals::default();
        let mut params = Vec::new();
        if function.role.can_fail() {
            let [ty, restrict] = ["XyzCursor", "XYZ_RESTRICT"].map(|name| self.renamed(name));
            params.push(format!("{ty} *{restrict} {}", self.cursor()));
        }
        for (i, Local { ty, .. }) in function.locals[..function.params].iter().enumerate() {
            let name = self.locals[i].clone();
            params.push(match ty.named() {
                Some(_) => self.pointer(i, ty),
                None => self.declarator(ty, &name, matches!(ty, Ty::Array(..))),
            });
        }
        let mut returns = &function.returns;
        if has_result_pointer(function) {
            params.push(self.declarator(returns, "*result", false));
            self.lang.locals.places.insert(Local::RESULT, Place::Behind(Text::atom("result")));
            returns = &Ty::Void;
        }
        if function.role.can_fail() {
            returns = &Ty::Bool;
        }
        let head = Text::call(&self.names.functions[id], params);
        format!("static inline {}", self.declarator(returns, head.as_ref(), false))
    }

    /// Declares the local `id` as a pointer to a `ty` that is only read.
    pub fn pointer(&mut self, id: usize, ty: &Ty) -> String {
        let name = &self.locals[id];
        self.lang.locals.places.insert(id, Place::Behind(Text::atom(name)));
        self.declarator(ty, &format!("*{name}"), true)
    }

    fn define(&mut self, head: String) {
        let function = self.function();
        self.code.open(head);
        if function.role.can_fail() && !function.uses_cursor {
            self.code.statement(format!("(void){}", self.cursor()));
        }
        for unused in (0..function.params).filter(|&i| !function.locals[i].usage.is_used) {
            self.code.statement(format!("(void){}", self.locals[unused]));
        }
        self.stmts(&function.body);
        if function.role.can_fail() && !function.body.last().is_some_and(Stmt::diverges) {
            self.code.statement("return true");
        }
        self.code.close();
    }
}
