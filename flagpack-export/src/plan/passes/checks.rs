//! Removes the validation that a language's own types make needless.
//!
//! Lowering validates every part of a user's value. In C#, for one, only a reference can be wrong.

use std::mem::take;

use crate::plan::{Expr, FunctionRole, Kind, Plan, Stmt, Track, Ty};

/// Whether this part of a user's value could hold something that the Rust type cannot.
pub type NeedsCheck<'a> = &'a dyn Fn(&Expr) -> bool;

pub fn remove_needless(plan: &mut Plan, needs_check: NeedsCheck<'_>) {
    for id in 0..plan.roots.len() {
        let value = Expr::new(Ty::Named(plan.roots[id].ty), Kind::Local(0));
        if !needs_check(&value) {
            plan.roots[id].validate = None;
        }
    }
    for id in 0..plan.functions.len() {
        if plan.functions[id].role == FunctionRole::Validate {
            let mut body = take(&mut plan.functions[id].body);
            filter(&mut body, needs_check);
            plan.functions[id].body = body;
        }
    }
}

/// Keeps the checks that can fail, and the path tracking that leads to them.
fn filter(block: &mut Vec<Stmt>, needs_check: NeedsCheck<'_>) {
    for mut stmt in take(block) {
        stmt.blocks_mut().into_iter().for_each(|inner| filter(inner, needs_check));
        if let Stmt::Track(Track::Field(_) | Track::Close | Track::Leave) = stmt {
            while pop_track(block, |last| matches!(last, Track::Field(_))) {}
        }
        let is_kept = match &stmt {
            Stmt::Validate(value, _) => needs_check(value),
            Stmt::Do(Expr { kind: Kind::Call { args, .. }, .. }) => args.iter().any(needs_check),
            Stmt::Track(Track::Close) => !pop_track(block, |last| *last == Track::Open),
            Stmt::If { .. } | Stmt::Repeat { .. } => stmt.blocks().iter().any(|b| !b.is_empty()),
            _ => true,
        };
        block.extend(is_kept.then_some(stmt));
    }
    let is_name =
        |last: &Track| matches!(last, Track::Field(_) | Track::Element(_) | Track::Variant(_));
    while pop_track(block, is_name) {}
}

/// Removes the last statement if it is path tracking that passes `test`, and says whether it did.
fn pop_track(block: &mut Vec<Stmt>, test: impl Fn(&Track) -> bool) -> bool {
    matches!(block.last(), Some(Stmt::Track(last)) if test(last)) && block.pop().is_some()
}
