//! Statements, apart from those that read, write or check.

use flagpack::schema::Comparison;

use super::check::LONG_ARRAY;
use super::types::is_array;
use super::{Printer, Use};
use crate::plan::{Expr, Kind, Operator, Stmt, Switch, Ty, Usage};
use crate::print::{Case, Text};

/// Where a value goes.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// A local that this declares.
    New(usize),
    Existing(&'a Expr),
    /// A new variable that is not in the plan, with the basis of its name.
    Temporary(&'static str),
    Nowhere,
}

impl Target<'_> {
    pub fn local(self) -> Option<usize> {
        match self {
            Self::New(id) | Self::Existing(&Expr { kind: Kind::Local(id), .. }) => Some(id),
            Self::Existing(_) | Self::Temporary(_) | Self::Nowhere => None,
        }
    }
}

impl Printer<'_> {
    pub fn stmt(&mut self, stmt: &Stmt) {
        match stmt {
            Stmt::Let { local, value } => self.declare_local(*local, value.as_ref()),
            Stmt::Set { target, value } => self.assign(Target::Existing(target), value),
            Stmt::Push { list, item } => self.append(list, self.expr(item)),
            Stmt::Insert { map, key, value } => {
                let value = value.as_ref().map_or(Text::atom("true"), |it| self.expr(it));
                self.code.line(format!("{} = {value}", self.element(map, key)));
            }
            Stmt::Sort { list, order } => self.sort(list, *order),
            Stmt::SetBits { word, low, value } => self.code.line(self.set_bits(word, *low, value)),
            Stmt::Do(call @ Expr { site: Some(site), .. }) if !self.is_reading() => {
                self.pass_on_error(self.expr(call), site);
            }
            Stmt::Do(value) => self.assign(Target::Nowhere, value),
            Stmt::Require(require, site) => self.require(require, site),
            Stmt::Write(write, site) => self.write(write, site.as_ref()),
            Stmt::Validate(value, site) => self.validate(value, site),
            Stmt::Break => self.code.line("break"),
            Stmt::Return(value) => {
                if self.lang.flow.advances[self.lang.function] && self.is_reading() {
                    self.code.line(format!("{}._at = {}", self.var("reader"), self.var("at")));
                }
                self.code.line(format!("return {}", self.expr(value)));
            }
            Stmt::Fail { kind, message, number, site } => {
                self.fail(*kind, message, number.as_ref(), site);
            }
            Stmt::If { condition, then, otherwise } => {
                self.branch("if", condition, then, otherwise)
            }
            Stmt::Repeat { index, count, body } => self.repeat(*index, count, body),
            Stmt::While { condition, body, .. } => self.while_loop(condition, body),
            Stmt::Switch(switch) if self.is_object(&switch.value.ty) => {
                self.switch_on_class(switch)
            }
            Stmt::Switch(switch) => self.switch(switch),
            Stmt::Track(_) => unreachable!("sites have replaced it"),
        }
    }

    pub fn usage(&self, local: usize) -> Usage {
        self.function().locals[local].usage
    }

    fn declare_local(&mut self, id: usize, value: Option<&Expr>) {
        let ty = &self.function().locals[id].ty;
        let Some(value) = value else {
            let (declared, initialiser) = (self.ty(ty), self.required_initialiser(ty));
            return self.code.line(format!("var {}: {declared}{initialiser}", self.locals[id]));
        };
        // The plan saves positions and indices for some writes that cannot fail here.
        let is_for_errors =
            value.kind == Kind::Position || self.function().locals[id].usage.is_only_for_sites;
        if is_for_errors && !self.is_used(Use::Local(self.lang.function, id)) {
            return;
        }
        if is_array(ty) && !self.is_typed(value) {
            self.lang.untyped.push(id);
        }
        self.assign(Target::New(id), value);
    }

    fn assign(&mut self, target: Target<'_>, value: &Expr) {
        let is_element = matches!(target, Target::Existing(Expr { kind: Kind::Index { .. }, .. }));
        if let Kind::BeginPrefix { width } = value.kind {
            self.begin_prefix(target, width, value.site.as_deref());
        } else if is_element && value.is_constructor() {
            self.store(target, self.expr(value));
        } else {
            self.read_into(target, value);
        }
    }

    pub fn store(&mut self, target: Target<'_>, value: Text) {
        let line = match target {
            Target::New(id) => {
                let ty = &self.function().locals[id].ty;
                let is_untyped = self.lang.untyped.contains(&id);
                let ty = if is_untyped { self.outer_ty(ty) } else { self.ty(ty) };
                format!("var {}: {ty} = {value}", self.locals[id])
            }
            // The elements of a new array are set in order, so each is appended.
            Target::Existing(Expr { kind: Kind::Index { items, .. }, .. }) => {
                return self.append(items, value);
            }
            Target::Existing(place) => format!("{} = {value}", self.expr(place)),
            Target::Temporary(_) | Target::Nowhere => value.into(),
        };
        self.code.line(line);
    }

    /// Like `store`, and lets `check` see the value in a variable.
    pub fn store_checked(
        &mut self,
        target: Target<'_>,
        ty: &Ty,
        value: Text,
        check: impl FnOnce(&mut Self, Text),
    ) {
        if let Some(id) = target.local() {
            self.store(target, value);
            return check(self, self.local(id));
        }
        let hint = match target {
            Target::Temporary(hint) => hint,
            Target::New(_) | Target::Existing(_) => "found",
            Target::Nowhere => "_skipped",
        };
        let variable = self.temporary(hint, ty, value);
        check(self, variable.clone());
        if let Target::Existing(_) = target {
            self.store(target, variable);
        }
    }

    fn sort(&mut self, list: &Expr, order: usize) {
        let (items, element) = (self.expr(list), list.ty.inner());
        if let Ty::Int(_) = element {
            return self.code.line(items.then(".sort()"));
        }
        let order = Text::atom(&self.names.functions[order]);
        self.code.line(self.helpers.call("_Values.sort_by", [items, order]));
    }

    fn append(&mut self, array: &Expr, item: Text) {
        self.code.line(self.expr(array).method("append", [item]));
    }

    fn branch(&mut self, keyword: &str, condition: &Expr, then: &[Stmt], otherwise: &[Stmt]) {
        // Any number but 0 counts as true.
        let test = if let Kind::Operator(Operator::HasBit { word, mask }) = &condition.kind {
            self.binary(word, "&", mask)
        } else {
            self.expr(condition)
        };
        self.block(format!("{keyword} {test}"), then);
        match otherwise {
            [] => {}
            [Stmt::If { condition, then, otherwise }] => {
                self.branch("elif", condition, then, otherwise);
            }
            _ => self.block("else", otherwise),
        }
    }

    fn repeat(&mut self, index: usize, count: &Expr, body: &[Stmt]) {
        let head = format!("for {}: int in {}", self.locals[index], self.expr(count));
        let is_needed = self.any_outside(body).or_else(|| self.any_round_acts(index, count, body));
        let Some(is_needed) = is_needed else { return self.block(head, body) };
        self.code.open(format!("if {is_needed}"));
        self.block(head, body);
        self.code.close();
    }

    /// If a loop's `body` is a single `if`, a test of all the rounds at once, where there is one.
    fn any_round_acts(&self, index: usize, count: &Expr, body: &[Stmt]) -> Option<Text> {
        let [Stmt::If { condition, otherwise, .. }] = body else { return None };
        let rounds = count.as_size().filter(|&it| it >= LONG_ARRAY && otherwise.is_empty())?;
        let is_index = |expr: &Expr| expr.kind == Kind::Local(index);
        if let Kind::Operator(Operator::HasBit { word, mask }) = &condition.kind {
            let Kind::Operator(Operator::Shift { mask, by }) = &mask.kind else { return None };
            let run = Text::mask((1 << rounds.min(63)) - 1);
            let all = self.expr(mask).binary("*", run);
            return (is_index(by) && rounds < 64).then(|| self.expr(word).binary("&", all));
        }
        // The array, if `expr` is its element for this round.
        let array = |expr: &Expr| {
            let Kind::Index { items, index } = &expr.kind else { return None };
            let is_whole = matches!(
                (&items.kind, &items.ty),
                (Kind::Local(_), &Ty::Array(_, len)) if len == rounds
            );
            (is_index(index) && is_whole).then(|| self.expr(items))
        };
        let Kind::Operator(Operator::Compare { left, op: Comparison::Ne, right }) = &condition.kind
        else {
            return Some(array(condition)?.method("has", ["true"]));
        };
        Some(match (array(left)?, array(right)) {
            _ if matches!(left.ty, Ty::Float(_)) => return None,
            (left, Some(right)) => left.binary("!=", right),
            (_, None) if !matches!(right.kind, Kind::Constant(_) | Kind::Int { .. }) => {
                return None;
            }
            (left, None) => {
                left.method("count", [self.expr(right)]).binary("<", Text::number(rounds))
            }
        })
    }

    fn switch(&mut self, Switch { value, arms, otherwise }: &Switch) {
        self.code.open(format!("match {}", self.expr(value)));
        for alike in arms.chunk_by(|a, b| a.body == b.body) {
            let labels = alike.iter().map(|arm| match value.ty.named() {
                Some(id) => self.variant(id, arm.key as usize),
                None => arm.key.to_string(),
            });
            self.block(Text::commas(labels), &alike[0].body);
        }
        self.block("_", otherwise);
        self.code.close();
    }

    fn switch_on_class(&mut self, Switch { value, arms, otherwise }: &Switch) {
        let (subject, id) = (self.expr(value), value.ty.id());
        for (i, arm) in arms.iter().enumerate() {
            let case = arm.key as usize;
            let class = self.lang.classes[id][case].clone();
            self.code.open(format!("{} {subject} is {class}", if i == 0 { "if" } else { "elif" }));
            let outer = self.scope.clone();
            if arm.uses_members {
                let name = self.scope.claim(Case::Snake, self.plan.types[id].cases[case].name);
                self.code.line(format!("var {name}: {class} = {subject}"));
                self.lang.downcast = Some((value.clone(), name));
            }
            self.stmts(&arm.body);
            (self.scope, self.lang.downcast) = (outer, None);
            self.code.close();
        }
        self.block("else", otherwise);
    }
}
