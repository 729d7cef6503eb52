//! Functions and statements.

use super::Printer;
use super::types::is_array;
use crate::plan::{Expr, Kind, Op, Side, Step, Ty};
use crate::print::{Case, Text, join, quoted};

/// Whether `test` holds for any part of any expression in `steps`.
fn mention(steps: &[Step], test: &dyn Fn(&Expr) -> bool) -> bool {
    steps.iter().any(|step| step.any(&|step| step.exprs().iter().any(|expr| expr.any(test))))
}

/// The steps without each check of a member whose declared type already makes it sure.
fn without_sure_checks(steps: &[Step]) -> Vec<Step> {
    let is_sure = |step: &Step| match step {
        Step::Do(Expr { kind: Kind::Cursor(Op::Admit), args, .. }) => {
            matches!(args[0].kind, Kind::Member(..))
                && matches!(args[0].ty, Ty::Bool | Ty::Float(8) | Ty::Bytes)
        }
        _ => false,
    };
    // The step before such a check names its field.
    let kept = (0..steps.len()).filter(|&i| !steps[i..].iter().take(2).any(is_sure));
    kept.map(|i| steps[i].clone()).collect()
}

impl Printer<'_> {
    pub fn define(&mut self, id: usize) {
        let function = self.begin(id);
        self.lang.checks = function.mentions(&|expr| expr.kind == Kind::Cursor(Op::Admit));
        self.lang.untyped = (0..function.params).collect();
        let cursor = (function.side != Side::Pure)
            .then(|| format!("{}: _{}", self.receiver(), Case::Pascal.apply(self.receiver())));
        // An underscore tells the compiler that a parameter is meant to go unused.
        let params = (0..function.params).map(|i| match self.lang.checks {
            true => "given: Variant".to_owned(),
            false => {
                let unused = if function.uses(i) { "" } else { "_" };
                format!("{unused}{}: {}", self.locals[i], self.outer_ty(&function.locals[i].ty))
            }
        });
        let params = join(cursor.into_iter().chain(params), ", ");
        let (name, returns) = (&self.names.functions[id], self.ty(&function.returns));
        let head = format!("static func {name}({params}) -> {returns}");
        self.gap();
        self.block(head, &without_sure_checks(&function.body));
    }

    pub fn step(&mut self, step: &Step) {
        match step {
            Step::Let(id, value) => self.declaration(*id, value.as_ref()),
            Step::Set(Expr { kind: Kind::Index, args, .. }, item) => self.append(&args[0], item),
            Step::Push(list, item) => self.append(list, item),
            Step::Set(local, value) => {
                self.code.line(format!("{} = {}", self.expr(local), self.declared(value)));
            }
            Step::Do(Expr { kind: Kind::Cursor(Op::Admit), args, .. })
                if args[0].kind == Kind::Local(0) =>
            {
                self.admit_given(&args[0]);
            }
            Step::Repeat(index, count, body) => {
                let head = format!("for {}: int in {}", self.locals[*index], self.expr(count));
                self.block(head, body);
            }
            Step::Switch(value, arms, otherwise) if self.is_object(&value.ty) => {
                self.switch_on_class(value, arms, otherwise);
            }
            Step::Switch(value, arms, otherwise) => self.switch(value, arms, otherwise),
            Step::Fail(kind, message, number) => {
                let reason = match number {
                    // A tag keeps its bit 63 as the sign.
                    Some(n) if n.ty == Ty::unsigned(8) => {
                        let format = quoted(&message.replace("{}", "%s"));
                        format!("{format} % String.num_uint64({})", self.expr(n))
                    }
                    Some(n) => {
                        let format = quoted(&message.replace("{}", "%d"));
                        format!("{format} % {}", self.expr(n).then(""))
                    }
                    None => quoted(message),
                };
                let kind = Case::Upper.apply(&format!("{kind:?}"));
                let cursor = self.receiver();
                self.code.line(format!("{cursor}.fail(FlagpackError.Kind.{kind}, {reason})"));
                self.give_up();
            }
            Step::Bail => {
                self.code.open(format!("if {}.error", self.receiver()));
                self.give_up();
                self.code.close();
            }
            _ => self.common_step(step),
        }
    }

    fn give_up(&mut self) {
        match &self.function().returns {
            Ty::Void => self.code.line("return"),
            ty => self.code.line(format!("return {}", self.placeholder(ty))),
        }
    }

    /// The elements of a new array are set in order, so each is appended.
    fn append(&mut self, array: &Expr, item: &Expr) {
        self.code.line(format!("{}.append({})", self.expr(array), self.expr(item)));
    }

    fn declaration(&mut self, id: usize, value: Option<&Expr>) {
        let ty = &self.function().locals[id].ty;
        let is_untyped = is_array(ty) && value.is_some_and(|value| !self.is_typed(value));
        self.lang.untyped.extend(is_untyped.then_some(id));
        let declared = if is_untyped { self.outer_ty(ty) } else { self.ty(ty) };
        let value = match value {
            Some(read) if self.is_word_or_tag(id, read) => format!(" = {}", self.integer(read)),
            Some(value) => format!(" = {}", self.declared(value)),
            None => self.required_initialiser(ty),
        };
        self.code.line(format!("var {}: {declared}{value}", self.locals[id]));
    }

    /// Whether the local is read as a flags word or a tag, in which bit 63 is a bit like any other.
    fn is_word_or_tag(&self, id: usize, value: &Expr) -> bool {
        let takes_bits = |expr: &Expr| match expr.kind {
            Kind::Call(function) => self.plan.functions[function].side == Side::Reader,
            _ => expr.kind == Kind::Cursor(Op::CheckWord),
        };
        matches!(value.kind, Kind::Cursor(Op::Int(..)))
            && self.function().mentions(&|expr| {
                takes_bits(expr) && expr.args.first().is_some_and(|arg| arg.kind == Kind::Local(id))
            })
    }

    /// Checks the type of the parameter `given`, and only then names it with that type.
    fn admit_given(&mut self, value: &Expr) {
        let check = self.admit(Text::atom("given"), &value.ty);
        self.code.open(format!("if not {check}"));
        self.give_up();
        self.code.close();
        if mention(&without_sure_checks(&self.function().body[1..]), &|expr| expr == value) {
            self.code.line(format!("var {}: {} = given", self.expr(value), self.ty(&value.ty)));
        }
    }

    fn switch(&mut self, value: &Expr, arms: &[(i128, Vec<Step>)], otherwise: &[Step]) {
        self.code.open(format!("match {}", self.expr(value)));
        for alike in arms.chunk_by(|a, b| a.1 == b.1) {
            let labels = alike.iter().map(|(key, _)| match value.ty {
                Ty::Named(id) => self.variant(id, *key as usize),
                _ => key.to_string(),
            });
            self.block(join(labels, ", "), &alike[0].1);
        }
        self.block("_", otherwise);
        self.code.close();
    }

    fn switch_on_class(&mut self, value: &Expr, arms: &[(i128, Vec<Step>)], otherwise: &[Step]) {
        let (Kind::Local(local), id) = (&value.kind, value.ty.id()) else {
            unreachable!("an enum in a switch is a parameter")
        };
        let subject = self.expr(value);
        for (i, (case, steps)) in arms.iter().enumerate() {
            let (class, steps) =
                (self.lang.classes[id][*case as usize].clone(), without_sure_checks(steps));
            self.code.open(format!("{} {subject} is {class}", if i == 0 { "if" } else { "elif" }));
            let outer = self.scope.clone();
            if mention(&steps, &|e| matches!(e.kind, Kind::Member(..)) && e.args[0] == *value) {
                let variant = self.plan.types[id].cases[*case as usize].name;
                let name = self.scope.claim(Case::Snake, variant);
                self.code.line(format!("var {name}: {class} = {subject}"));
                self.lang.narrowed = Some((*local, name));
            }
            self.steps(&steps);
            (self.scope, self.lang.narrowed) = (outer, None);
            self.code.close();
        }
        self.block("else", otherwise);
    }
}
