//! Shortens `let x; if c { x = a } else { x = b }`, which is how lowering reads a flagged field.

use std::mem::take;

use super::{can_nest, is_pure};
use crate::plan::{Dialect, Expr, Kind, New, Stmt};

pub fn shorten(block: &mut Vec<Stmt>, dialect: Dialect) {
    for stmt in take(block) {
        let shorter = match (block.last(), &stmt) {
            (Some(&Stmt::Let { local, value: None }), Stmt::If { condition, then, otherwise }) => {
                let choice = Choice { local, condition, then, otherwise };
                choice.as_conditional(dialect).or_else(|| choice.as_overwrite(dialect))
            }
            _ => None,
        };
        match shorter {
            Some(stmts) => {
                block.pop();
                block.extend(stmts);
            }
            None => block.push(stmt),
        }
    }
}

/// An `If` that gives `local` its value.
struct Choice<'a> {
    local: usize,
    condition: &'a Expr,
    then: &'a [Stmt],
    otherwise: &'a [Stmt],
}

impl Choice<'_> {
    /// The value that `block` starts by assigning to the local, and the statements after that.
    fn assigned<'b>(&self, block: &'b [Stmt]) -> Option<(&'b Expr, &'b [Stmt])> {
        let [Stmt::Set { target, value }, rest @ ..] = block else { return None };
        (target.kind == Kind::Local(self.local)).then_some((value, rest))
    }

    /// `let x = c ? a : b`, and then any check of `a`.
    fn as_conditional(&self, dialect: Dialect) -> Option<Vec<Stmt>> {
        let ((then, after), (otherwise, [])) =
            (self.assigned(self.then)?, self.assigned(self.otherwise)?)
        else {
            return None;
        };
        if !dialect.nests_reads || !can_nest(then, dialect) || !can_nest(otherwise, dialect) {
            return None;
        }
        // One statement has one path for its errors.
        let mut paths = Vec::new();
        for side in [then, otherwise] {
            side.visit(&mut |part| paths.extend(part.site.as_ref().map(|site| site.steps.clone())));
        }
        if paths.iter().any(|path| *path != paths[0]) {
            return None;
        }
        let check = match after {
            [] => None,
            [Stmt::If { condition, then, otherwise }]
                if otherwise.is_empty() && is_pure(self.condition) =>
            {
                Some(Stmt::when(self.guarded(condition), then.clone()))
            }
            _ => return None,
        };
        let value = self.condition.clone().choose(then.clone(), otherwise.clone());
        let declaration = Stmt::Let { local: self.local, value: Some(value) };
        Some([declaration].into_iter().chain(check).collect())
    }

    /// Both conditions. A test of `strict` stays first, because it is nearly always false.
    fn guarded(&self, inner: &Expr) -> Expr {
        let strict = inner.operands().first().copied().filter(|first| **first == Expr::is_strict());
        let strict = strict.filter(|_| inner.is_conjunction());
        Expr::and(strict.into_iter().chain([self.condition, inner]).cloned())
    }

    /// `let x = b; if c { x = a }`, if `b` costs next to nothing.
    fn as_overwrite(&self, dialect: Dialect) -> Option<Vec<Stmt>> {
        let (otherwise, []) = self.assigned(self.otherwise)? else { return None };
        let is_free = match otherwise.kind {
            // With an arena, an option is a struct that holds its contents.
            Kind::New(New::None) => !dialect.allocation_can_fail,
            _ => otherwise.ty.is_scalar() && is_plain(otherwise),
        };
        let declaration = Stmt::Let { local: self.local, value: Some(otherwise.clone()) };
        is_free.then(|| vec![declaration, Stmt::when(self.condition.clone(), self.then.to_vec())])
    }
}

/// Whether it is a literal, or a part of a local that is there whatever the condition says.
fn is_plain(value: &Expr) -> bool {
    match &value.kind {
        Kind::Bool(_) | Kind::Int { .. } | Kind::Float(_) | Kind::Local(_) => true,
        Kind::Member { record: whole, .. } | Kind::Index { items: whole, .. } => is_plain(whole),
        _ => false,
    }
}
