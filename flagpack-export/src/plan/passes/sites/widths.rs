//! How far each operation moves the position. `None` means that it is known only at run time.

use flagpack::schema::Repr;

use super::super::calls::CallGraph;
use crate::plan::{Expr, Kind, Plan, Read, Require, Stmt, Write};

pub struct Widths {
    /// The width of each of the plan's scales.
    scales: Vec<Option<usize>>,
    /// Whether each of the plan's functions can move the position.
    moves: Vec<bool>,
}

impl Widths {
    pub fn of(plan: &Plan, calls: &CallGraph) -> Self {
        let scales = plan.scales.iter().map(|scaling| match scaling.repr {
            Repr::Fixed(int) => Some(int.bytes.into()),
            _ => None,
        });
        let mut widths =
            Self { scales: scales.collect(), moves: vec![false; plan.functions.len()] };
        widths.moves = calls.reaches(|id| widths.block(&plan.functions[id].body) != Some(0));
        widths
    }

    /// With its operands.
    pub fn expr(&self, expr: &Expr) -> Option<usize> {
        let own = match expr.kind {
            Kind::Read(Read::Scaled { scale }) => self.scales[scale],
            Kind::Call { function, .. } if self.moves[function] => None,
            _ => expr.width(),
        };
        expr.operands().into_iter().map(|operand| self.expr(operand)).chain([own]).sum()
    }

    /// With its expressions, and without its blocks.
    pub fn stmt(&self, stmt: &Stmt) -> Option<usize> {
        let own = match stmt {
            Stmt::Require(Require::Magic(bytes), _) => literal_len(bytes),
            Stmt::Write(write, _) => match write {
                Write::Bool(_) => Some(1),
                Write::Int { format, .. } | Write::Length { format, .. } => {
                    format.width().map(usize::from)
                }
                Write::Float { format, .. } => Some(format.bytes.into()),
                Write::Scaled { scale, .. } => self.scales[*scale],
                Write::Bytes(bytes) => literal_len(bytes),
                Write::EndPrefix { .. } => None,
                Write::WidenPrefix { bytes, .. } => Some((*bytes).into()),
                Write::FillPrefix { .. } | Write::End => Some(0),
            },
            _ => Some(0),
        };
        stmt.exprs().into_iter().map(|expr| self.expr(expr)).chain([own]).sum()
    }

    /// A branch or a loop counts as unknown, unless nothing in it moves the position.
    pub fn block(&self, block: &[Stmt]) -> Option<usize> {
        let is_still = |stmt: &Stmt| stmt.blocks().iter().all(|inner| self.block(inner) == Some(0));
        block.iter().map(|stmt| self.stmt(stmt).filter(|_| is_still(stmt))).sum()
    }
}

fn literal_len(bytes: &Expr) -> Option<usize> {
    if let Kind::Bytes(bytes) = &bytes.kind { Some(bytes.len()) } else { None }
}
