//! Gives each operation that can fail a statement of its own, where the language needs that to
//! test for the failure.
//!
//! Lowering never puts such an operation in a branch of a conditional expression, so it can always
//! go just before its statement.

use std::mem::{replace, take};

use crate::plan::{Dialect, Expr, Function, FunctionRole, Kind, Local, New, Stmt, Ty};

pub fn apply(function: &mut Function, roles: &[FunctionRole], dialect: Dialect) {
    Flattener { locals: &mut function.locals, roles, dialect }.block(&mut function.body);
}

struct Flattener<'a> {
    locals: &'a mut Vec<Local>,
    /// The role of each of the plan's functions.
    roles: &'a [FunctionRole],
    dialect: Dialect,
}

impl Flattener<'_> {
    fn block(&mut self, block: &mut Vec<Stmt>) {
        for mut stmt in take(block) {
            stmt.blocks_mut().into_iter().for_each(|inner| self.block(inner));
            match &mut stmt {
                Stmt::Let { value: Some(value), .. }
                | Stmt::Set { value, .. }
                | Stmt::Do(value) => match &value.kind {
                    Kind::Cast(read) if self.dialect.plain_read_width(read).is_some() => {}
                    _ => self.operands(value, block),
                },
                other => other.exprs_mut().into_iter().for_each(|expr| self.hoist(expr, block)),
            }
            block.push(stmt);
        }
    }

    fn operands(&mut self, expr: &mut Expr, before: &mut Vec<Stmt>) {
        let fills_box = matches!(&expr.kind, Kind::New(New::Wrap(contents))
            if matches!((&expr.ty, &contents.kind), (Ty::Boxed(_), Kind::Call { .. })));
        // A local would put the contents on the stack, which they may be boxed to stay off.
        if !(fills_box && self.dialect.allocation_can_fail) {
            expr.operands_mut().into_iter().for_each(|operand| self.hoist(operand, before));
        }
    }

    /// Moves the operations in `expr` to new locals at the end of `before`.
    fn hoist(&mut self, expr: &mut Expr, before: &mut Vec<Stmt>) {
        self.operands(expr, before);
        let hint = match &expr.kind {
            &Kind::Call { function, .. } if self.roles[function].can_fail() => "part",
            Kind::Read(read) if read.can_fail() && !self.dialect.nests_reads => match expr.ty {
                Ty::Bool => "is set",
                _ => "part",
            },
            _ => return,
        };
        let local = self.locals.len();
        self.locals.push(Local::new(hint, expr.ty.clone()));
        let value = replace(expr, Expr::new(expr.ty.clone(), Kind::Local(local)));
        before.push(Stmt::Let { local, value: Some(value) });
    }
}
