//! The passes between lowering and printing. They remove what a language does not need, and record
//! facts about what is left, so that no back end has to search the plan.

mod calls;
mod checks;
mod destinations;
mod facts;
mod flatten;
mod sites;
#[cfg(test)]
mod tests;
mod tidy;
mod unroll;
mod unused;

use self::calls::CallGraph;
pub use self::checks::NeedsCheck;
use super::{Dialect, Plan, Stmt, Write};

/// Makes a lowered plan ready to print.
pub fn finish(mut plan: Plan, dialect: Dialect, needs_check: NeedsCheck<'_>) -> Plan {
    checks::remove_needless(&mut plan, needs_check);
    unused::remove(&mut plan);
    reshape(&mut plan, dialect);
    unused::remove(&mut plan);
    facts::record(&mut plan);
    plan.functions.iter_mut().for_each(destinations::record);
    plan
}

fn reshape(plan: &mut Plan, dialect: Dialect) {
    let calls = CallGraph::of(plan);
    let roles: Vec<_> = plan.functions.iter().map(|function| function.role).collect();
    for (id, function) in plan.functions.iter_mut().enumerate() {
        function.is_recursive = calls.is_recursive(id);
        let is_end = |stmt: &Stmt| matches!(stmt, Stmt::Write(Write::End, _));
        plan.ends_output |= function.body.iter().any(|stmt| stmt.any(&is_end));
        unroll::apply(function, dialect.unrolls);
        flatten::apply(function, &roles, dialect);
    }
    sites::derive(plan, &calls, dialect);
    plan.functions.iter_mut().for_each(|function| tidy::apply(function, dialect));
}
