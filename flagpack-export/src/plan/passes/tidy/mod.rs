//! Makes a function shorter and faster, without changing what it does or how it fails.

mod arrays;
mod choices;
mod dead;
mod runs;
mod temporaries;

use crate::plan::{Dialect, Expr, Function, Kind, Local, Stmt};

pub fn apply(function: &mut Function, dialect: Dialect) {
    dead::remove(function);
    tidy(&mut function.body, &mut function.locals, dialect);
}

fn tidy(block: &mut Vec<Stmt>, locals: &mut Vec<Local>, dialect: Dialect) {
    for inner in block.iter_mut().flat_map(Stmt::blocks_mut) {
        tidy(inner, locals, dialect);
    }
    choices::shorten(block, dialect);
    if dialect.nests_reads {
        arrays::make_literals(block, locals);
    }
    temporaries::inline(block, dialect);
    if dialect.merges_checks {
        runs::merge_checks(block);
    }
}

/// Whether evaluating it cannot fail, and changes nothing.
fn is_pure(expr: &Expr) -> bool {
    !expr.any(&|part| part.site.is_some() || part.changes_cursor())
}

/// Whether the language lets it be part of a larger expression.
fn can_nest(expr: &Expr, dialect: Dialect) -> bool {
    !expr.any(&|part| match part.kind {
        Kind::Call { .. } => part.site.is_some() && !dialect.nests_calls,
        _ => (part.site.is_some() || part.changes_cursor()) && !dialect.nests_reads,
    })
}
