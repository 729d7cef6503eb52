//! Which functions need the parts of a cursor that few do.

use crate::plan::{Expr, Kind, Plan, Read, Require, Stmt, Write};

/// Each list has an entry for each function.
#[derive(Default)]
pub struct Flow {
    /// It is a reader that may move the position, so it must hand that back.
    pub advances: Vec<bool>,
    /// It is a writer that may write after a field with `len = rest`, which is an error.
    pub may_overrun: Vec<bool>,
    /// It takes an `_Ending`, for itself or for a function that it calls.
    pub takes_ending: Vec<bool>,
    /// It looks at the caller's `context`. Only a root's own function does.
    pub takes_context: Vec<bool>,
}

impl Flow {
    pub fn of(plan: &Plan) -> Self {
        let containing = |test: &dyn Fn(&Stmt) -> bool| -> Vec<bool> {
            plan.functions.iter().map(|it| it.body.iter().any(|stmt| stmt.any(test))).collect()
        };
        let mut advances = containing(&consumes);
        for root in &plan.roots {
            advances[root.read] = true;
            root.delta.iter().for_each(|delta| advances[delta.read] = true);
        }
        let ends = with_callers(plan, containing(&is_end));
        let may_overrun = Overruns::find(plan, &ends);
        let either = ends.iter().zip(&may_overrun).map(|(ends, overruns)| ends | overruns);
        let takes_ending = with_callers(plan, either.collect());
        Self {
            advances: with_callers(plan, advances),
            may_overrun,
            takes_ending,
            takes_context: containing(&tests_context),
        }
    }
}

fn is_end(stmt: &Stmt) -> bool {
    matches!(stmt, Stmt::Write(Write::End, _))
}

fn tests_context(stmt: &Stmt) -> bool {
    stmt.exprs().iter().any(|expr| expr.any(&|part| part.kind == Kind::Read(Read::HasContext)))
}

fn consumes(stmt: &Stmt) -> bool {
    matches!(stmt, Stmt::Require(Require::Magic(_), _))
        || stmt.exprs().iter().any(|expr| expr.any(&|part| part.width() != Some(0)))
}

/// Marks each function that calls a marked one, directly or not.
fn with_callers(plan: &Plan, mut marked: Vec<bool>) -> Vec<bool> {
    let mut callers = vec![Vec::new(); marked.len()];
    for (id, function) in plan.functions.iter().enumerate() {
        function.callees.iter().for_each(|&callee| callers[callee].push(id));
    }
    let mut pending: Vec<_> = (0..marked.len()).filter(|&id| marked[id]).collect();
    while let Some(id) = pending.pop() {
        let unmarked = |&&caller: &&usize| !std::mem::replace(&mut marked[caller], true);
        pending.extend(callers[id].iter().filter(unmarked));
    }
    marked
}

/// The search for writes that may come after the end of the output.
struct Overruns<'a> {
    plan: &'a Plan,
    /// The functions that may end the output.
    ends: &'a [bool],
    /// The functions that may be called after the end.
    called_late: Vec<bool>,
    found: Vec<bool>,
}

impl<'a> Overruns<'a> {
    fn find(plan: &'a Plan, ends: &'a [bool]) -> Vec<bool> {
        let none = vec![false; ends.len()];
        let mut search = Self { plan, ends, called_late: none.clone(), found: none };
        for id in (0..ends.len()).filter(|&id| ends[id]) {
            search.walk(id, &plan.functions[id].body, false);
        }
        search.found
    }

    /// Follows a block of the function `id`. Returns whether the output may have ended after it.
    fn walk(&mut self, id: usize, block: &[Stmt], mut ended: bool) -> bool {
        for stmt in block {
            let begins_prefix = |expr: &&Expr| matches!(expr.kind, Kind::BeginPrefix { .. });
            let writes = matches!(stmt, Stmt::Write(..)) || stmt.exprs().iter().any(begins_prefix);
            self.found[id] |= ended && writes && !is_end(stmt);
            if let &Stmt::Do(Expr { kind: Kind::Call { function, .. }, .. }) = stmt {
                if ended && !std::mem::replace(&mut self.called_late[function], true) {
                    self.walk(function, &self.plan.functions[function].body, true);
                }
                ended |= self.ends[function];
            }
            let before = ended;
            for inner in stmt.blocks() {
                ended |= self.walk(id, inner, before);
                if ended && !before && matches!(stmt, Stmt::Repeat { .. } | Stmt::While { .. }) {
                    self.walk(id, inner, true);
                }
            }
            ended |= is_end(stmt);
        }
        ended
    }
}
