//! Building functions a statement at a time.

use std::mem::{replace, take};

use flagpack::ErrorKind;
use flagpack::ErrorKind::BadTag;

use super::state::{Draft, Lower};
use crate::plan::{Arm, Expr, Function, FunctionRole, Kind, Local, New, Stmt, Switch, Track, Ty};

/// What a function is called, takes and returns.
pub struct Signature<'a> {
    pub verb: &'a str,
    pub subject: Option<usize>,
    pub role: FunctionRole,
    pub params: Vec<(&'a str, Ty)>,
    pub returns: Ty,
}

/// The signature of a function of the type `ty`, with a value of it for each of `names`.
pub fn signature<'a>(
    verb: &'a str,
    ty: usize,
    role: FunctionRole,
    names: &[&'a str],
    returns: Ty,
) -> Signature<'a> {
    let params = names.iter().map(|&name| (name, Ty::Named(ty))).collect();
    Signature { verb, subject: Some(ty), role, params, returns }
}

/// The signature of a function that belongs to no type.
pub fn untyped<'a>(
    verb: &'a str,
    role: FunctionRole,
    params: Vec<(&'a str, Ty)>,
    returns: Ty,
) -> Signature<'a> {
    Signature { verb, subject: None, role, params, returns }
}

pub fn no_variant() -> Stmt {
    Stmt::fail(BadTag, "the value is none of the variants", None)
}

impl Lower<'_> {
    /// The function with this signature. `body` writes it, unless it exists or is being written.
    pub fn function(
        &mut self,
        signature: Signature<'_>,
        body: impl FnOnce(&mut Self, &[Expr]),
    ) -> usize {
        let key = format!(
            "{} {:?} {:?} {:?}",
            signature.verb, signature.subject, signature.params, signature.returns
        );
        if let Some(&id) = self.function_ids.get(&key) {
            return id;
        }
        self.function_ids.insert(key, self.plan.functions.len());
        self.define(signature, body)
    }

    /// A function that does not call itself. One with the same body is used again.
    pub fn helper(
        &mut self,
        signature: Signature<'_>,
        body: impl FnOnce(&mut Self, &[Expr]),
    ) -> usize {
        let id = self.define(signature, body);
        let new = &self.plan.functions[id];
        *self.helper_ids.entry(format!("{:?} {:?}", new.locals, new.body)).or_insert(id)
    }

    fn define(&mut self, signature: Signature<'_>, body: impl FnOnce(&mut Self, &[Expr])) -> usize {
        let id = self.plan.functions.len();
        self.plan.functions.push(Function {
            verb: signature.verb.to_owned(),
            subject: signature.subject,
            role: signature.role,
            params: signature.params.len(),
            locals: Vec::new(),
            returns: signature.returns,
            body: Vec::new(),
            callees: Vec::new(),
            uses_cursor: false,
            is_recursive: false,
        });
        let outer = take(&mut self.body);
        let params: Vec<_> =
            signature.params.into_iter().map(|(hint, ty)| self.local(hint, ty).1).collect();
        body(self, &params);
        let Draft { locals, steps, .. } = replace(&mut self.body, outer);
        (self.plan.functions[id].locals, self.plan.functions[id].body) = (locals, steps);
        id
    }

    pub fn call(&mut self, function: usize, args: impl IntoIterator<Item = Expr>) -> Expr {
        let args: Vec<_> = args.into_iter().map(|arg| self.operand(arg)).collect();
        Expr::new(self.plan.functions[function].returns.clone(), Kind::Call { function, args })
    }

    pub fn local(&mut self, hint: &str, ty: Ty) -> (usize, Expr) {
        let id = self.body.locals.len();
        self.body.locals.push(Local::new(hint, ty.clone()));
        (id, Expr::new(ty, Kind::Local(id)))
    }

    pub fn push(&mut self, step: impl Into<Stmt>) {
        self.body.steps.push(step.into());
    }

    /// Whether it is a read or a call that can fail.
    fn can_fail(&self, expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Call { function, .. } => self.plan.functions[*function].role.can_fail(),
            Kind::Read(read) => read.can_fail(),
            _ => false,
        }
    }

    pub fn run(&mut self, function: usize, args: impl IntoIterator<Item = Expr>) {
        let call = self.call(function, args);
        self.push(Stmt::Do(call));
    }

    /// Runs `body` with `mark` in the path of an error. The mark is left out if `body` cannot fail.
    pub fn marked<T>(&mut self, mark: Track, body: impl FnOnce(&mut Self) -> T) -> T {
        let at = self.body.steps.len();
        self.push(mark);
        let result = body(self);
        let rest = &self.body.steps[at + 1..];
        let needs_mark = |step: &Stmt| {
            let uses_cursor = |expr: &Expr| match expr.kind {
                Kind::Call { function, .. } => self.plan.functions[function].role.can_fail(),
                _ if expr.uses_cursor() => true,
                // In some languages these allocate, which can fail.
                _ => matches!(expr.ty, Ty::List(_) | Ty::Boxed(_) | Ty::Text | Ty::Bytes),
            };
            step.uses_cursor() || step.exprs().iter().any(|expr| expr.any(&uses_cursor))
        };
        if !rest.iter().any(|step| step.any(&needs_mark)) {
            self.body.steps.remove(at);
        }
        result
    }

    /// Runs `body` with the field `name` in the path of an error.
    pub fn in_field<T>(&mut self, name: &'static str, body: impl FnOnce(&mut Self) -> T) -> T {
        self.marked(Track::Field(name), body)
    }

    /// Runs `body` one step deeper in the path of an error, unless it marks no field or element.
    pub fn in_subpath<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let (steps, result) = self.block(body);
        let marks = |step: &Stmt| matches!(step, Stmt::Track(Track::Field(_) | Track::Element(_)));
        let framed = steps.iter().any(|step| step.any(&marks));
        if framed {
            self.push(Track::Open);
        }
        self.body.steps.extend(steps);
        if framed {
            self.push(Track::Close);
        }
        result
    }

    /// A new local with this value.
    pub fn variable(&mut self, hint: &str, value: Expr) -> Expr {
        let (id, local) = self.local(hint, value.ty.clone());
        self.push(Stmt::Let { local: id, value: Some(value) });
        local
    }

    /// A new local for a number of which only the bits matter, so that any language can hold it.
    pub fn bit_pattern(&mut self, hint: &str, value: Expr) -> Expr {
        let local = self.variable(hint, value);
        self.body.locals.last_mut().expect("it was just added").usage.is_bit_pattern = true;
        local
    }

    pub fn assign(&mut self, target: &Expr, value: Expr) {
        self.push(Stmt::Set { target: target.clone(), value });
    }

    pub fn count_up(&mut self, counter: &Expr) {
        self.assign(counter, counter.clone().plus(Expr::size(1)));
    }

    /// The value, in a local unless it is cheap and safe to evaluate more than once.
    pub fn bind(&mut self, hint: &str, value: Expr) -> Expr {
        let is_place = !value.any(&|part| match part.kind {
            Kind::Member { .. } | Kind::Index { .. } | Kind::Contents(_) | Kind::Len(_) => false,
            Kind::Call { .. } => true,
            _ => !part.operands().is_empty() || part.uses_cursor() || part.is_constructor(),
        });
        if is_place { value } else { self.variable(hint, value) }
    }

    /// The value in a local, so that it can be assigned to.
    pub fn assignable(&mut self, hint: &str, value: Expr) -> Expr {
        if let Kind::Local(_) = value.kind { value } else { self.variable(hint, value) }
    }

    pub fn block<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> (Vec<Stmt>, T) {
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
                self.push(Stmt::If { condition, then, otherwise })
            }
            (_, otherwise) if otherwise.is_empty() => {}
            (then, otherwise) => self.push(Stmt::If {
                condition: condition.negated(),
                then: otherwise,
                otherwise: then,
            }),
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
        let is_simple = |(steps, value): &(Vec<Stmt>, Expr)| {
            steps.is_empty() && !value.any(&|part| self.can_fail(part))
        };
        if is_simple(&then) && is_simple(&otherwise) {
            return condition.choose(then.1, otherwise.1);
        }
        let (id, local) = self.local(hint, then.1.ty.clone());
        self.push(Stmt::Let { local: id, value: None });
        let [then, otherwise] = [then, otherwise].map(|(mut steps, value)| {
            if redirect(&mut steps, &value, &local) {
                return steps;
            }
            steps.push(Stmt::Set { target: local.clone(), value });
            steps
        });
        self.push(Stmt::If { condition, then, otherwise });
        local
    }

    /// Runs `body` on the case that the parameter `value` has.
    pub fn cases(
        &mut self,
        ty: usize,
        value: &Expr,
        otherwise: Stmt,
        body: &mut dyn FnMut(&mut Self, usize),
    ) {
        if !self.plan.types[ty].is_enum {
            return body(self, 0);
        }
        let cases = 0..self.plan.types[ty].cases.len();
        let arms = cases
            .map(|case| Arm::new(case as i128, self.block(|this| body(this, case)).0))
            .collect();
        self.push(Stmt::Switch(Switch { value: value.clone(), arms, otherwise: vec![otherwise] }));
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
            self.push(Stmt::Repeat { index: id, count, body: steps });
        }
    }

    /// Runs `body` while `condition` holds. It may append to `list`, a local that starts empty.
    pub fn repeat_while(
        &mut self,
        condition: Expr,
        list: Option<&Expr>,
        body: impl FnOnce(&mut Self),
    ) {
        let list = list.map(|list| match list.kind {
            Kind::Local(id) => id,
            _ => unreachable!("a list that grows is a local"),
        });
        let (body, ()) = self.block(body);
        self.push(Stmt::While { condition, list, body });
    }

    /// [`repeat`](Self::repeat), with each index in the path of an error.
    pub fn elements(&mut self, count: Expr, body: impl FnOnce(&mut Self, &Expr)) {
        self.in_subpath(|this| {
            this.repeat(count, |this, i| {
                this.marked(Track::Element(i.clone()), |this| body(this, i))
            });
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
        if matches!(ty, Ty::Array(_, 0)) {
            return Expr::construct(ty, New::Items(Vec::new()));
        }
        let items = self.variable(hint, Expr::blank(ty, len.clone()));
        self.elements(len, |this, i| {
            let value = element(this, i);
            this.push(Stmt::Set { target: items.at(i), value });
        });
        items
    }

    /// Adds a failure under `condition`.
    pub fn fail_if(&mut self, condition: Expr, kind: ErrorKind, message: &str) {
        self.when(condition, |this| this.push(Stmt::fail(kind, message, None)));
    }

    /// [`fail_if`](Self::fail_if), with `number` in place of the `{}` in the message.
    pub fn fail_with_number_if(
        &mut self,
        condition: Expr,
        kind: ErrorKind,
        message: String,
        number: &Expr,
    ) {
        self.when(condition, |this| this.push(Stmt::fail(kind, message, Some(number.clone()))));
    }

    /// Adds a failure that only `strict` decoding has. `what` names what was `found`.
    pub fn fail_if_strict(&mut self, found: Expr, what: &str) {
        self.refuse_if(under_strict(found), what);
    }

    /// [`fail_if_strict`](Self::fail_if_strict), where `strict` is known to be on.
    pub fn refuse_if(&mut self, found: Expr, what: &str) {
        let message = format!("strict decoding refuses {what}");
        self.fail_if(found, ErrorKind::NonCanonical, &message);
    }
}

/// If `steps` end in a selection that gives `inner` its value, makes it set `outer` instead.
fn redirect(steps: &mut Vec<Stmt>, inner: &Expr, outer: &Expr) -> bool {
    fn retarget(steps: &mut [Stmt], inner: &Expr, outer: &Expr) {
        for step in steps {
            match step {
                Stmt::Set { target, .. } if target == inner => *target = outer.clone(),
                Stmt::If { then, otherwise, .. } => {
                    retarget(then, inner, outer);
                    retarget(otherwise, inner, outer);
                }
                _ => {}
            }
        }
    }
    let [.., Stmt::Let { local: id, value: None }, Stmt::If { .. }] = steps[..] else {
        return false;
    };
    if inner.kind == Kind::Local(id) {
        steps.remove(steps.len() - 2);
        retarget(steps, inner, outer);
    }
    inner.kind == Kind::Local(id)
}

pub fn under_strict(found: Expr) -> Expr {
    Expr::and([Expr::is_strict(), found])
}
