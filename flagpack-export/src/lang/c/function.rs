//! The plan's functions, each after those that it calls.

use std::collections::BTreeMap;

use super::Printer;
use super::homes::{Homes, RESULT, homes};
use super::place::Place;
use crate::plan::{Expr, Function, Kind, Local, Op, Plan, Side, Step, Ty};
use crate::print::{Text, join};

/// What is known inside the current function.
#[derive(Default)]
pub struct Locals {
    pub homes: Homes,
    /// The locals that are not simply a variable of their own.
    pub places: BTreeMap<usize, Place>,
    /// The locals that are the bytes of a string, with that string.
    pub texts: BTreeMap<usize, Expr>,
    /// How many frames are open.
    pub frames: usize,
    /// The variable that holds the capacity of the list being appended to.
    pub room: String,
}

/// 1 for a step that opens a frame, and -1 for one that closes it.
pub fn frame_change(step: &Step) -> isize {
    match step {
        Step::Do(Expr { kind: Kind::Cursor(Op::Open | Op::Enter), .. }) => 1,
        Step::Do(Expr { kind: Kind::Cursor(Op::Close | Op::Leave), .. }) => -1,
        _ => 0,
    }
}

/// The most frames that `steps` have open at once.
fn most_frames(steps: &[Step]) -> isize {
    let depths = steps.iter().scan(0, |open, step| {
        *open += frame_change(step);
        Some(*open + step.blocks().into_iter().map(most_frames).max().unwrap_or(0))
    });
    depths.fold(0, isize::max)
}

fn callees(function: &Function) -> Vec<usize> {
    let found = std::cell::RefCell::new(Vec::new());
    function.mentions(&|expr| {
        if let Kind::Call(id) = expr.kind {
            found.borrow_mut().push(id);
        }
        false
    });
    found.into_inner()
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unseen,
    /// Waiting for its callees.
    Open,
    Declared,
}

/// The functions from `id` on, each with whether this is its definition. One that is part of a
/// cycle has a prototype first.
fn order(plan: &Plan, id: usize, states: &mut [State], list: &mut Vec<(usize, bool)>) {
    match states[id] {
        State::Declared => return,
        State::Open => list.push((id, false)),
        State::Unseen => {
            states[id] = State::Open;
            for callee in callees(&plan.functions[id]).into_iter().filter(|&other| other != id) {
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

    /// Begins the function `id`. Named types go in and out through pointers.
    fn signature(&mut self, id: usize) -> String {
        let function = self.begin(id);
        self.lang.locals = Locals { homes: homes(function), ..Locals::default() };
        let mut params = Vec::new();
        if function.side != Side::Pure {
            params.push(format!("{} *{}", self.renamed("XyzCursor"), self.cursor()));
        }
        for (i, Local { ty, .. }) in function.locals[..function.params].iter().enumerate() {
            let name = self.locals[i].clone();
            params.push(match ty {
                Ty::Named(_) => self.pointer(i, ty),
                _ => self.declarator(ty, &name, matches!(ty, Ty::Array(..))),
            });
        }
        let mut returns = &function.returns;
        if let Ty::Named(_) = returns {
            params.push(self.declarator(returns, "*result", false));
            self.lang.locals.places.insert(RESULT, Place::Behind(Text::atom("result")));
            returns = &Ty::Void;
        }
        let head = format!("{}({})", self.names.functions[id], join(params, ", "));
        format!("static inline {}", self.declarator(returns, &head, false))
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
        let frames = most_frames(&function.body);
        if frames > 0 {
            self.code.statement(format!("{} saved[{frames}]", self.renamed("XyzFrame")));
        }
        for unused in (0..function.params).filter(|&i| !function.uses(i)) {
            self.code.statement(format!("(void){}", self.locals[unused]));
        }
        self.steps(&function.body);
        self.code.close();
    }
}
