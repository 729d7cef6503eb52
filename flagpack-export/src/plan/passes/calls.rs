//! Questions about which functions call which.

use std::collections::HashSet;

use crate::plan::{Kind, Plan, Stmt};

/// The functions that each of the plan's functions calls.
pub struct CallGraph(Vec<Vec<usize>>);

impl CallGraph {
    pub fn of(plan: &Plan) -> Self {
        let callees = |body: &[Stmt]| {
            let mut callees = Vec::new();
            Stmt::visit_exprs(body, &mut |expr| {
                if let Kind::Call { function, .. } = expr.kind {
                    callees.push(function);
                }
            });
            Stmt::visit(body, &mut |stmt| {
                if let Stmt::Sort { order, .. } = *stmt {
                    callees.push(order);
                }
            });
            callees
        };
        Self(plan.functions.iter().map(|function| callees(&function.body)).collect())
    }

    pub fn is_recursive(&self, id: usize) -> bool {
        let (mut pending, mut seen) = (vec![id], HashSet::new());
        while let Some(caller) = pending.pop() {
            pending.extend(self.0[caller].iter().filter(|&&callee| seen.insert(callee)));
        }
        seen.contains(&id)
    }

    /// For each function, whether `test` holds for it or for any that it reaches.
    pub fn reaches(&self, test: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut found: Vec<_> = (0..self.0.len()).map(test).collect();
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            // Callees mostly come after their callers, so going backwards takes few rounds.
            for (id, callees) in self.0.iter().enumerate().rev() {
                if !found[id] && callees.iter().any(|&callee| found[callee]) {
                    (found[id], has_grown) = (true, true);
                }
            }
        }
        found
    }
}
