//! Writing functions a step at a time.

use std::mem::{replace, take};

use flagpack::ErrorKind;

use super::Lower;
use crate::plan::{Expr, Function, Kind, Local, Op, Side, Step, Ty};

#[derive(Default)]
pub struct Body {
    locals: Vec<Local>,
    steps: Vec<Step>,
    loops: usize,
}

/// The head of a function.
pub struct Signature<'a> {
    pub verb: &'a str,
    pub subject: Option<usize>,
    pub side: Side,
    pub params: Vec<(&'a str, Ty)>,
    pub returns: Ty,
}

impl Lower {
    /// The function with this head, written by `body` unless it is there or under way.
    pub fn function(
        &mut self,
        head: Signature<'_>,
        body: impl FnOnce(&mut Self, &[Expr]),
    ) -> usize {
        let key = format!("{} {:?} {:?} {:?}", head.verb, head.subject, head.params, head.returns);
        if let Some(&id) = self.function_ids.get(&key) {
            return id;
        }
        self.function_ids.insert(key, self.plan.functions.len());
        self.define(head, body)
    }

    /// A function that does not call itself. One with the same body is used again.
    pub fn helper(&mut self, head: Signature<'_>, body: impl FnOnce(&mut Self, &[Expr])) -> usize {
        let id = self.define(head, body);
        let new = &self.plan.functions[id];
        let same = |old: &Function| old.locals == new.locals && old.body == new.body;
        self.plan.functions.iter().position(same).unwrap_or(id)
    }

    fn define(&mut self, head: Signature<'_>, body: impl FnOnce(&mut Self, &[Expr])) -> usize {
        let id = self.plan.functions.len();
        self.plan.functions.push(Function {
            verb: head.verb.to_owned(),
            subject: head.subject,
            side: head.side,
            params: head.params.len(),
            locals: Vec::new(),
            returns: head.returns,
            body: Vec::new(),
        });
        let outer = take(&mut self.body);
        let params: Vec<_> =
            head.params.into_iter().map(|(hint, ty)| self.local(hint, ty).1).collect();
        body(self, &params);
        let Body { locals, steps, .. } = replace(&mut self.body, outer);
        (self.plan.functions[id].locals, self.plan.functions[id].body) = (locals, steps);
        id
    }

    pub fn call(&mut self, function: usize, args: impl IntoIterator<Item = Expr>) -> Expr {
        let args: Vec<_> = args.into_iter().map(|arg| self.operand(arg)).collect();
        Expr::new(self.plan.functions[function].returns.clone(), Kind::Call(function), args)
    }

    fn local(&mut self, hint: &str, ty: Ty) -> (usize, Expr) {
        let id = self.body.locals.len();
        self.body.locals.push(Local { hint: hint.to_owned(), ty: ty.clone() });
        (id, Expr::leaf(ty, Kind::Local(id)))
    }

    /// Adds a step, and a `Bail` if it calls a function that can fail.
    pub fn push(&mut self, step: Step) {
        let fallible = |expr: &Expr| matches!(expr.kind, Kind::Call(id) if self.plan.functions[id].side != Side::Pure);
        let bails = !step.diverges() && step.exprs().iter().any(|expr| expr.any(&fallible));
        if step != Step::Bail || self.body.steps.last() != Some(&Step::Bail) {
            self.body.steps.push(step);
        }
        if bails {
            self.push(Step::Bail);
        }
    }

    pub fn op(&mut self, op: Op, args: impl IntoIterator<Item = Expr>) {
        self.push(Step::Do(Expr::cursor(Ty::Void, op, args)));
        if op == Op::Enter {
            self.push(Step::Bail);
        }
    }

    pub fn run(&mut self, function: usize, args: impl IntoIterator<Item = Expr>) {
        let call = self.call(function, args);
        self.push(Step::Do(call));
    }

    /// Runs `body` under the mark `op`, which is left out if nothing comes of it.
    pub fn marked<T>(&mut self, op: Op, arg: Expr, body: impl FnOnce(&mut Self) -> T) -> T {
        let at = self.body.steps.len();
        self.op(op, [arg]);
        let result = body(self);
        let rest = &self.body.steps[at + 1..];
        let needs_mark = |step: &Step| {
            let uses_cursor = |expr: &Expr| match expr.kind {
                Kind::Call(id) => self.plan.functions[id].side != Side::Pure,
                Kind::Cursor(_) => true,
                // In some languages these allocate, which can fail.
                _ => matches!(expr.ty, Ty::List(_) | Ty::Boxed(_) | Ty::Text | Ty::Bytes),
            };
            matches!(step, Step::Fail(..)) || step.exprs().iter().any(|expr| expr.any(&uses_cursor))
        };
        if !rest.iter().any(|step| step.any(&needs_mark)) {
            self.body.steps.remove(at);
        }
        result
    }

    /// Runs `body` as the field `name`.
    pub fn named<T>(&mut self, name: &'static str, body: impl FnOnce(&mut Self) -> T) -> T {
        self.marked(Op::Field, Expr::leaf(Ty::Void, Kind::Label(name)), body)
    }

    /// Runs `body` in a frame of its own, which is left out if nothing in it is marked.
    pub fn parts<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let (steps, result) = self.block(body);
        let marks = |step: &Step| {
            matches!(step, Step::Do(Expr { kind: Kind::Cursor(Op::Field | Op::Element), .. }))
        };
        let framed = steps.iter().any(|step| step.any(&marks));
        if framed {
            self.op(Op::Open, []);
        }
        self.body.steps.extend(steps);
        if framed {
            self.op(Op::Close, []);
        }
        result
    }

    /// A new local with this value.
    pub fn variable(&mut self, hint: &str, value: Expr) -> Expr {
        let (id, local) = self.local(hint, value.ty.clone());
        self.push(Step::Let(id, Some(value)));
        local
    }

    /// The value, in a form that can be used more than once.
    pub fn bind(&mut self, hint: &str, value: Expr) -> Expr {
        let is_place = !value.any(&|part| match part.kind {
            Kind::Member(..) | Kind::Index | Kind::Contents | Kind::Len => false,
            Kind::Cursor(_) | Kind::Call(_) => true,
            _ => !part.args.is_empty() || part.is_constructor(),
        });
        if is_place { value } else { self.variable(hint, value) }
    }

    pub fn block<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> (Vec<Step>, T) {
        let outer = take(&mut self.body.steps);
        let result = body(self);
        (replace(&mut self.body.steps, outer), result)
    }

    pub fn when(&mut self, condition: Expr, then: impl FnOnce(&mut Self)) {
        self.branch(condition, then, |_| {});
    }

    pub fn branch(
        &mut self,
        condition: Expr,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        if let Kind::Bool(value) = condition.kind {
            return if value { then(self) } else { otherwise(self) };
        }
        match (self.block(then).0, self.block(otherwise).0) {
            (then, otherwise) if !then.is_empty() => {
                self.push(Step::If(condition, then, otherwise))
            }
            (_, otherwise) if otherwise.is_empty() => {}
            (then, otherwise) => self.push(Step::If(condition.negated(), otherwise, then)),
        }
    }

    /// One of two values, each with the steps that lead to it.
    pub fn select(
        &mut self,
        hint: &str,
        condition: Expr,
        then: impl FnOnce(&mut Self) -> Expr,
        otherwise: impl FnOnce(&mut Self) -> Expr,
    ) -> Expr {
        if let Kind::Bool(value) = condition.kind {
            return if value { then(self) } else { otherwise(self) };
        }
        let (then, otherwise) = (self.block(then), self.block(otherwise));
        if then.0.is_empty() && otherwise.0.is_empty() {
            return condition.choose(then.1, otherwise.1);
        }
        let (id, local) = self.local(hint, then.1.ty.clone());
        self.push(Step::Let(id, None));
        let [then, otherwise] = [then, otherwise].map(|(mut steps, value)| {
            if redirect(&mut steps, &value, &local) {
                return steps;
            }
            let finish = |this: &mut Self| {
                this.body.steps = steps;
                this.push(Step::Set(local.clone(), value));
            };
            self.block(finish).0
        });
        self.push(Step::If(condition, then, otherwise));
        local
    }

    /// Runs `body` on each index below `count`.
    pub fn repeat(&mut self, count: Expr, body: impl FnOnce(&mut Self, &Expr)) {
        if count == Expr::size(0) {
            return;
        }
        let (id, index) = self.local(["i", "j", "k"][self.body.loops % 3], Ty::Size);
        self.body.loops += 1;
        let (steps, ()) = self.block(|this| body(this, &index));
        self.body.loops -= 1;
        if !steps.is_empty() {
            self.push(Step::Repeat(id, count, steps));
        }
    }

    /// [`repeat`](Self::repeat), with each index in the path of an error.
    pub fn elements(&mut self, count: Expr, body: impl FnOnce(&mut Self, &Expr)) {
        self.parts(|this| {
            this.repeat(count, |this, i| this.marked(Op::Element, i.clone(), |this| body(this, i)));
        });
    }

    /// An array or a list of `len` values from `element`.
    pub fn collect(
        &mut self,
        hint: &str,
        ty: Ty,
        len: Expr,
        element: impl FnOnce(&mut Self, &Expr) -> Expr,
    ) -> Expr {
        let items = self.variable(hint, Expr::new(ty, Kind::Blank, [len.clone()]));
        self.elements(len, |this, i| {
            let value = element(this, i);
            this.push(Step::Set(items.at(i), value));
        });
        items
    }

    pub fn refuse(&mut self, condition: Expr, kind: ErrorKind, message: &str) {
        self.when(condition, |this| this.push(Step::Fail(kind, message.to_owned(), None)));
    }

    /// [`refuse`](Self::refuse), with `number` in place of the `{}` in the message.
    pub fn refuse_number(
        &mut self,
        condition: Expr,
        kind: ErrorKind,
        message: String,
        number: &Expr,
    ) {
        self.when(condition, |this| this.push(Step::Fail(kind, message, Some(number.clone()))));
    }

    /// Under `strict`, refuses `what` when it is `found`.
    pub fn refuse_strictly(&mut self, found: Expr, what: &str) {
        let message = format!("strict decoding refuses {what}");
        self.refuse(strictly(found), ErrorKind::NonCanonical, &message);
    }
}

/// If `steps` end in a selection that gives `inner` its value, makes it set `outer` instead.
fn redirect(steps: &mut Vec<Step>, inner: &Expr, outer: &Expr) -> bool {
    fn retarget(steps: &mut [Step], inner: &Expr, outer: &Expr) {
        for step in steps {
            match step {
                Step::Set(target, _) if target == inner => *target = outer.clone(),
                Step::If(_, then, otherwise) => {
                    retarget(then, inner, outer);
                    retarget(otherwise, inner, outer);
                }
                _ => {}
            }
        }
    }
    let [.., Step::Let(id, None), Step::If(..)] = steps[..] else { return false };
    if inner.kind == Kind::Local(id) {
        steps.remove(steps.len() - 2);
        retarget(steps, inner, outer);
    }
    inner.kind == Kind::Local(id)
}

pub fn strictly(found: Expr) -> Expr {
    Expr::and([Expr::cursor(Ty::Bool, Op::IsStrict, []), found])
}
