//! Finds the locals that can be built in the place where they end up. In a language whose structs
//! are values, that saves a copy and its stack space.

use crate::plan::{Expr, Function, Kind, Local, New, Stmt, Ty};

pub fn record(function: &mut Function) {
    visit(&function.body, &mut function.locals);
}

/// Goes backwards, so that a record has its destination before its members look for theirs.
fn visit(block: &[Stmt], locals: &mut [Local]) {
    for (i, stmt) in block.iter().enumerate().rev() {
        let moved = match stmt {
            Stmt::Return(value) if !value.ty.is_scalar() => {
                Some((Expr::new(value.ty.clone(), Kind::Local(Local::RESULT)), value))
            }
            // Its old value is still needed while the new one is built.
            Stmt::Set { target: Expr { kind: Kind::Local(id), .. }, .. }
                if Stmt::mention(&block[..i], *id) =>
            {
                None
            }
            Stmt::Set { target, value } => Some((target.clone(), value)),
            Stmt::Let { local, value } => locals[*local].destination.clone().zip(value.as_ref()),
            _ => None,
        };
        match moved {
            Some((place, value)) => assign(place, value, &block[..i], locals),
            None => stmt.blocks().into_iter().for_each(|inner| visit(inner, locals)),
        }
    }
}

/// Given that `value` is moved to `place`, gives each local in it the matching part of `place`.
/// Only locals that the `earlier` statements of the same block declare are sure to end up there.
fn assign(place: Expr, value: &Expr, earlier: &[Stmt], locals: &mut [Local]) {
    let declares = |stmt: &Stmt, id| matches!(stmt, Stmt::Let { local, .. } if *local == id);
    match &value.kind {
        &Kind::Local(id) if earlier.iter().any(|stmt| declares(stmt, id)) => {
            locals[id].destination.get_or_insert(place);
        }
        Kind::New(New::Record { case, members }) => {
            for (index, member) in members.iter().enumerate() {
                let kind = Kind::Member { record: place.clone().into(), case: *case, index };
                assign(Expr::new(member.ty.clone(), kind), member, earlier, locals);
            }
        }
        Kind::New(New::Wrap(contents)) if matches!(value.ty, Ty::Option(_)) => {
            assign(place.contents(), contents, earlier, locals);
        }
        _ => {}
    }
}
