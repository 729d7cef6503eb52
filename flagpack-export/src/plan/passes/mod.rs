//! The passes between lowering and printing. They remove what a language does not need, and record
//! facts about what is left, so that no back end has to search the plan.

mod checks;
mod destinations;
mod facts;
mod unused;

pub use self::checks::NeedsCheck;
use super::Plan;

/// Makes a lowered plan ready to print.
pub fn finish(mut plan: Plan, needs_check: NeedsCheck<'_>) -> Plan {
    checks::remove_needless(&mut plan, needs_check);
    unused::remove(&mut plan);
    facts::record(&mut plan);
    plan.functions.iter_mut().for_each(destinations::record);
    plan
}
