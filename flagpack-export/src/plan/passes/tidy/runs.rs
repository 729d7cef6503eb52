//! One bounds check for a run of fixed-width reads.
//!
//! If it finds too few bytes, the reads' own checks run, so the error is still that of the first
//! field that is cut short.

use std::mem::take;

use flagpack::schema::Comparison::Lt;

use crate::plan::{Expr, Read, Require, Stmt, Ty};

/// A shorter run would not repay its longer code.
const SHORTEST_RUN: usize = 3;

pub fn merge_checks(block: &mut Vec<Stmt>) {
    let stmts = take(block);
    let mut rest = &stmts[..];
    while let [first, others @ ..] = rest {
        let reads: Vec<_> = rest.chunks(2).map_while(checked_read).collect();
        if reads.len() < SHORTEST_RUN {
            block.push(first.clone());
            rest = others;
            continue;
        }
        let (run, after) = rest.split_at(2 * reads.len());
        let checks = run.iter().step_by(2).cloned().zip(&reads);
        let mut one_by_one: Vec<_> =
            checks.flat_map(|(check, &read)| [check, Stmt::Do(read.clone())]).collect();
        one_by_one.pop();
        let total = Expr::size(reads.iter().filter_map(|read| read.width()).sum());
        block
            .push(Stmt::when(Expr::read(Ty::Size, Read::Remaining).compare(Lt, total), one_by_one));
        block.extend(run.iter().skip(1).step_by(2).cloned());
        rest = after;
    }
}

/// The read in a pair of statements that are a bounds check and the read that it is for.
fn checked_read(pair: &[Stmt]) -> Option<&Expr> {
    let [Stmt::Require(Require::Input { len }, _), stmt] = pair else { return None };
    stmt.cursor_expr().filter(|read| {
        read.site.is_none() && read.is_fixed_number() && read.width() == len.as_size()
    })
}
