//! The parameters through which a caller tells a function what its errors depend on.

use super::super::calls::CallGraph;
use crate::plan::{Function, FunctionRole, Local, Plan, Stmt, Track, Ty};

/// What the callers of one function have to know.
#[derive(Clone, Copy)]
pub struct Callee {
    pub role: FunctionRole,
    /// Whether it enters levels of nesting, and checks them.
    pub checks_depth: bool,
    /// Whether its own value is a level, which it enters first of all.
    pub is_level: bool,
    /// The parameter for where the value starts, if the caller reads the first of it.
    pub start: Option<usize>,
    /// The parameter for the levels of nesting that are left.
    pub depth: Option<usize>,
}

/// Adds the parameters to each function that needs them.
pub fn add(plan: &mut Plan, calls: &CallGraph) -> Vec<Callee> {
    let checks_depth: Vec<_> = plan.functions.iter().map(checks_depth).collect();
    let mut wants_depth = checks_depth.clone();
    for root in &plan.roots {
        let delta = root.delta.iter().flat_map(|delta| [delta.write, delta.read]);
        for id in [root.write, root.read].into_iter().chain(delta).chain(root.validate) {
            wants_depth[id] = true;
        }
    }
    let takes_depth = calls.reaches(|id| wants_depth[id]);
    let functions = plan.functions.iter_mut().enumerate();
    let callees = functions.map(|(id, function)| Callee {
        role: function.role,
        checks_depth: checks_depth[id],
        is_level: function.body.first() == Some(&Stmt::Track(Track::Enter)),
        start: continues_a_value(function).then(|| add_size(function, "start")),
        depth: takes_depth[id].then(|| add_size(function, "depth")),
    });
    callees.collect()
}

/// A checker only has to stop a cyclic value, because the writer enforces the real limit.
fn checks_depth(function: &Function) -> bool {
    (function.role != FunctionRole::Validate || function.is_recursive)
        && function.body.iter().any(|stmt| stmt.any(&|it| *it == Stmt::Track(Track::Enter)))
}

/// Whether it reads on without saying that anything starts, as after an enum's tag.
fn continues_a_value(function: &Function) -> bool {
    function.role == FunctionRole::Read && !matches!(function.body.first(), Some(Stmt::Track(_)))
}

/// Adds a last parameter, and returns its index.
fn add_size(function: &mut Function, hint: &str) -> usize {
    let id = function.params;
    Stmt::renumber(&mut function.body, &|local| local + usize::from(local >= id));
    function.locals.insert(id, Local::new(hint, Ty::Size));
    function.params += 1;
    id
}
