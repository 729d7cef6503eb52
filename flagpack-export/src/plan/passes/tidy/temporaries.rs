//! Removes the locals that only carry a value to another place.

use super::can_nest;
use crate::plan::{Dialect, Expr, Kind, New, Stmt};

pub fn inline(block: &mut Vec<Stmt>, dialect: Dialect) {
    for at in (1..block.len()).rev() {
        inline_into_next(block, at - 1, dialect);
    }
    assign_directly(block);
}

/// Turns `let t = a; x = t` into `x = a`.
fn inline_into_next(block: &mut Vec<Stmt>, at: usize, dialect: Dialect) {
    let [Stmt::Let { local, value: Some(value) }, next, later @ ..] = &mut block[at..] else {
        return;
    };
    let is_assignment = matches!(next, Stmt::Set { .. } | Stmt::Let { .. });
    let (Stmt::Set { value: used, .. } | Stmt::Let { value: Some(used), .. } | Stmt::Return(used)) =
        next
    else {
        return;
    };
    let is_whole = is_assignment && used.kind == Kind::Local(*local);
    let used = unwrapped(used);
    let fits = match value.is_constructor() {
        true => dialect.nests_reads && !matches!(value.kind, Kind::New(New::Blank { .. })),
        false => is_whole || can_nest(value, dialect),
    };
    if used.kind == Kind::Local(*local) && fits && !Stmt::mention(later, *local) {
        *used = value.clone();
        block.remove(at);
    }
}

/// What is inside any options and boxes that `value` makes.
fn unwrapped(value: &mut Expr) -> &mut Expr {
    match value {
        Expr { kind: Kind::New(New::Wrap(contents)), .. } => unwrapped(contents),
        _ => value,
    }
}

/// Turns a block that is `let t = a; check(t); x = t` into `x = a; check(x)`.
fn assign_directly(block: &mut Vec<Stmt>) {
    let [earlier @ .., Stmt::Set { target, value }] = &mut block[..] else { return };
    let (&Kind::Local(outer), &Kind::Local(inner)) = (&target.kind, &value.kind) else { return };
    if Stmt::mention(earlier, outer) {
        return;
    }
    let declaration = earlier.iter_mut().find_map(|stmt| match stmt {
        Stmt::Let { local, value: Some(value) } if *local == inner && !value.is_constructor() => {
            let value = value.clone();
            Some((stmt, value))
        }
        _ => None,
    });
    if let Some((stmt, value)) = declaration {
        *stmt = Stmt::Set { target: target.clone(), value };
        block.pop();
        Stmt::renumber(block, &|local| if local == inner { outer } else { local });
    }
}
