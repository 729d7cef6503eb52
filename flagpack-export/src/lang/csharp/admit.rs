//! The plan checks every part of a user's value. In C# only a reference can be wrong, so the other
//! checks are left out, and a struct has none at all.

use super::Printer;
use crate::plan::{Expr, Function, Kind, Op, Root, Step, Ty};

/// Whether the function checks a value.
pub fn is_admitter(function: &Function) -> bool {
    function.mentions(&|expr| expr.kind == Kind::Cursor(Op::Admit))
}

fn op(step: &Step) -> Option<Op> {
    if let Step::Do(Expr { kind: Kind::Cursor(op), .. }) = step { Some(*op) } else { None }
}

/// Drops the marks at the end of `steps`, which nothing follows that could fail.
fn drop_marks(steps: &mut Vec<Step>, marks: &[Op]) {
    while steps.last().and_then(op).is_some_and(|last| marks.contains(&last)) {
        steps.pop();
    }
}

impl Printer<'_> {
    /// The function that checks a value of the root, if there is anything to check.
    pub fn admitter(&self, root: &Root) -> Option<usize> {
        root.admit.filter(|_| self.is_reference(&Ty::Named(root.ty)))
    }

    /// The steps of an admitter that can fail in C#, with the marks that lead to them.
    pub fn needed_checks(&self, steps: &[Step]) -> Vec<Step> {
        let mut kept = Vec::new();
        for step in steps {
            if matches!(op(step), Some(Op::Field | Op::Close | Op::Leave)) {
                drop_marks(&mut kept, &[Op::Field]);
            }
            if op(step) == Some(Op::Close) && kept.last().and_then(op) == Some(Op::Open) {
                kept.pop();
            } else {
                kept.extend(self.needed_check(step));
            }
        }
        drop_marks(&mut kept, &[Op::Field, Op::Element, Op::Variant]);
        kept
    }

    fn needed_check(&self, step: &Step) -> Option<Step> {
        let block = |steps| Some(self.needed_checks(steps)).filter(|steps| !steps.is_empty());
        Some(match step {
            Step::Bail => return None,
            Step::Do(Expr { kind: Kind::Call(_) | Kind::Cursor(Op::Admit), args, .. })
                if !self.is_reference(&args[0].ty) =>
            {
                return None;
            }
            Step::If(test, then, _) => Step::If(test.clone(), block(then)?, Vec::new()),
            Step::Repeat(index, count, body) => Step::Repeat(*index, count.clone(), block(body)?),
            Step::Switch(value, arms, otherwise) => {
                let arms = arms.iter().map(|(case, steps)| (*case, self.needed_checks(steps)));
                Step::Switch(value.clone(), arms.collect(), otherwise.clone())
            }
            _ => step.clone(),
        })
    }
}
