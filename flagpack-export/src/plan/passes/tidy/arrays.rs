//! Makes an array whose elements are set one by one in a single step, at its final size.

use crate::plan::{Expr, Kind, Local, New, Stmt, Ty};

pub fn make_literals(block: &mut Vec<Stmt>, locals: &mut Vec<Local>) {
    for at in (0..block.len()).rev() {
        let Stmt::Let { local, value: Some(blank) } = &block[at] else { continue };
        let (Kind::New(New::Blank { .. }), &Ty::Array(_, len)) = (&blank.kind, &blank.ty) else {
            continue;
        };
        let array = *local;
        let sets: Vec<_> = (at..block.len()).filter(|&i| sets_element(&block[i], array)).collect();
        if let Some(&last) = sets.last().filter(|_| sets.len() == len) {
            let mut tail = block.split_off(at).into_iter().skip(1);
            let setup = tail.by_ref().take(last - at);
            make_literal(array, setup, block, locals);
            block.extend(tail);
        }
    }
}

fn sets_element(stmt: &Stmt, array: usize) -> bool {
    matches!(stmt, Stmt::Set { target: Expr { kind: Kind::Index { items, .. }, .. }, .. }
        if items.kind == Kind::Local(array))
}

/// Adds `setup` to `out` with each element in a local, and then the array of those.
fn make_literal(
    array: usize,
    setup: impl Iterator<Item = Stmt>,
    out: &mut Vec<Stmt>,
    locals: &mut Vec<Local>,
) {
    let mut items = Vec::new();
    for stmt in setup {
        let is_element = sets_element(&stmt, array);
        let value = match stmt {
            Stmt::Set { value, .. } if is_element => value,
            other => {
                out.push(other);
                continue;
            }
        };
        let hint = format!("{} {}", locals[array].hint, items.len());
        if let Kind::Local(id) = value.kind {
            locals[id].hint = hint;
            items.push(value);
        } else {
            items.push(Expr::new(value.ty.clone(), Kind::Local(locals.len())));
            let local = Local::new(&hint, value.ty.clone());
            out.push(Stmt::Let { local: locals.len(), value: Some(value) });
            locals.push(local);
        }
    }
    let literal = Expr::construct(locals[array].ty.clone(), New::Items(items));
    out.push(Stmt::Let { local: array, value: Some(literal) });
}
