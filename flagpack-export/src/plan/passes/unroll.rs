//! Unrolls short loops, so that their indices and bits are constants.

use std::collections::HashMap;
use std::mem::take;

use crate::plan::{Expr, Function, Kind, Local, Operator, ShortLoop, Stmt};

/// The most statements in a body that is unrolled, which also bounds what nested loops grow to.
const SMALL_BODY: usize = 12;

pub fn apply(function: &mut Function, unrolls: fn(ShortLoop) -> bool) {
    let role = function.role;
    let is_wanted = |rounds, statements| unrolls(ShortLoop { rounds, statements, role });
    unroll(&mut function.body, &mut function.locals, &is_wanted);
}

fn unroll(
    block: &mut Vec<Stmt>,
    locals: &mut Vec<Local>,
    is_wanted: &dyn Fn(usize, usize) -> bool,
) {
    for mut stmt in take(block) {
        stmt.blocks_mut().into_iter().for_each(|inner| unroll(inner, locals, is_wanted));
        match &stmt {
            Stmt::Repeat { index, count, body } if size(body) <= SMALL_BODY => {
                match count.as_size().filter(|&rounds| is_wanted(rounds, size(body))) {
                    Some(rounds) => {
                        block.extend((0..rounds).flat_map(|i| round(body, *index, i, locals)));
                    }
                    None => block.push(stmt),
                }
            }
            _ => block.push(stmt),
        }
    }
}

fn size(block: &[Stmt]) -> usize {
    let printed = block.iter().filter(|stmt| !matches!(stmt, Stmt::Track(_)));
    printed.map(|stmt| 1 + stmt.blocks().into_iter().map(size).sum::<usize>()).sum()
}

/// A copy of `body` with locals of its own, and `number` in place of the local `index`.
fn round(body: &[Stmt], index: usize, number: usize, locals: &mut Vec<Local>) -> Vec<Stmt> {
    let (mut body, mut copies) = (body.to_vec(), HashMap::new());
    Stmt::visit(&body, &mut |stmt| {
        if let Stmt::Let { local, .. } | Stmt::Repeat { index: local, .. } = *stmt {
            copies.insert(local, locals.len());
            locals.push(locals[local].clone());
        }
    });
    Stmt::renumber(&mut body, &|local| copies.get(&local).copied().unwrap_or(local));
    Stmt::rewrite_exprs(&mut body, &mut |expr| match &expr.kind {
        Kind::Local(id) if *id == index => *expr = Expr::size(number),
        Kind::Operator(Operator::Shift { mask, by }) if by.is_zero_scalar() => {
            *expr = (**mask).clone();
        }
        _ => {}
    });
    body
}
