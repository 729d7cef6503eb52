//! Removes the locals that nothing uses, and the branches and loops that are left empty.

use super::is_pure;
use crate::plan::{Function, Kind, Site, Stmt};

pub fn remove(function: &mut Function) {
    while sweep_once(function) {}
}

/// Returns whether it removed anything, which may have been the last use of another local.
fn sweep_once(function: &mut Function) -> bool {
    let mut is_used = vec![false; function.locals.len()];
    Stmt::visit_exprs(&function.body, &mut |expr| {
        if let Kind::Local(id) = expr.kind {
            is_used[id] = true;
        }
    });
    Stmt::visit(&function.body, &mut |stmt| {
        stmt.sites().into_iter().flat_map(Site::locals).for_each(|id| is_used[id] = true);
    });
    sweep(&mut function.body, &is_used)
}

fn sweep(block: &mut Vec<Stmt>, is_used: &[bool]) -> bool {
    let (len, mut has_shrunk) = (block.len(), false);
    for inner in block.iter_mut().flat_map(Stmt::blocks_mut) {
        has_shrunk |= sweep(inner, is_used);
    }
    block.retain(|stmt| {
        let is_idle = match stmt {
            Stmt::Let { local, .. } => !is_used[*local],
            Stmt::If { .. } | Stmt::Repeat { .. } => stmt.blocks().iter().all(|it| it.is_empty()),
            _ => false,
        };
        !is_idle || !stmt.exprs().into_iter().all(is_pure)
    });
    has_shrunk || block.len() < len
}
