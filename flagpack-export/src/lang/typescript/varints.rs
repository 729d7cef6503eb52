//! Keeps `bigint`, which is slow, out of the varints of small integers.
//!
//! The plan reads every varint as 64 bits, checks its range and narrows it. A `number` does as well
//! for that: it rounds only above 2^53, and such a value fails the check either way.

use std::collections::HashSet;

use super::types::is_big;
use crate::plan::{Expr, Function, IntFormat, Kind, Operator, Read, Stmt};

/// The format of a read, if it is of a varint of up to 64 bits.
pub fn short_varint(expr: &Expr) -> Option<IntFormat> {
    let Kind::Read(Read::Int(format)) = expr.kind else { return None };
    (format.is_varint && format.int.bytes <= 8).then_some(format)
}

/// The locals that hold a varint, and are only compared with small literals or narrowed.
pub fn small_locals(function: &Function) -> HashSet<usize> {
    let mut small = HashSet::new();
    scan(&function.body, &mut small);
    small
}

fn scan(block: &[Stmt], small: &mut HashSet<usize>) {
    for stmt in block {
        if let Stmt::Let { local, value: Some(value) } = stmt {
            small.extend(short_varint(value).map(|_| *local));
        }
        // A rounded number in a message does no harm.
        if !matches!(stmt, Stmt::Fail { .. }) {
            stmt.exprs().into_iter().for_each(|expr| remove_wide_uses(expr, small));
        }
        stmt.blocks().into_iter().for_each(|inner| scan(inner, small));
    }
}

fn remove_wide_uses(expr: &Expr, small: &mut HashSet<usize>) {
    let is_narrow_use = if let Kind::Operator(Operator::Compare { right, .. }) = &expr.kind {
        matches!(right.kind, Kind::Int { magnitude, .. } if magnitude <= u32::MAX.into())
    } else {
        matches!(expr.kind, Kind::Cast(_)) && !is_big(&expr.ty)
    };
    if let Kind::Local(id) = expr.kind {
        small.remove(&id);
    }
    for operand in expr.operands() {
        if !(is_narrow_use && matches!(operand.kind, Kind::Local(_))) {
            remove_wide_uses(operand, small);
        }
    }
}
