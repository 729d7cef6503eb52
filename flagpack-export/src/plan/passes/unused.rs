//! Removes the functions, constants and scales that no root reaches.

use std::collections::HashMap;
use std::mem::take;

use crate::plan::{Builtin, Expr, Kind, Plan, Read, Stmt, Write};

/// The items in use, in the order of their first use, which becomes their new index.
#[derive(Default)]
struct Used {
    old_ids: Vec<usize>,
    new_ids: HashMap<usize, usize>,
}

impl Used {
    fn renumber(&mut self, id: &mut usize) {
        *id = *self.new_ids.entry(*id).or_insert_with(|| {
            self.old_ids.push(*id);
            self.old_ids.len() - 1
        });
    }

    fn keep<T>(&self, items: &mut Vec<T>) {
        let mut old: Vec<_> = take(items).into_iter().map(Some).collect();
        *items = self.old_ids.iter().filter_map(|&id| old[id].take()).collect();
    }
}

pub fn remove(plan: &mut Plan) {
    let [mut functions, mut constants, mut scales]: [Used; 3] = Default::default();
    let mut done = 0;
    for root in &mut plan.roots {
        let delta = root.delta.iter_mut().flat_map(|d| [&mut d.write, &mut d.read, &mut d.changed]);
        for id in
            [&mut root.write, &mut root.read].into_iter().chain(delta).chain(&mut root.validate)
        {
            functions.renumber(id);
        }
        while let Some(&id) = functions.old_ids.get(done) {
            done += 1;
            visit_block(&mut plan.functions[id].body, &mut |reference| match reference {
                Reference::Function(id) => functions.renumber(id),
                Reference::Constant(id) => constants.renumber(id),
                Reference::Scale(id) => scales.renumber(id),
            });
        }
    }
    functions.keep(&mut plan.functions);
    constants.keep(&mut plan.constants);
    scales.keep(&mut plan.scales);
}

/// An index into one of the plan's lists.
enum Reference<'a> {
    Function(&'a mut usize),
    Constant(&'a mut usize),
    Scale(&'a mut usize),
}

fn visit_block(block: &mut [Stmt], visit: &mut dyn FnMut(Reference<'_>)) {
    for stmt in block {
        stmt.exprs_mut().into_iter().for_each(|expr| visit_expr(expr, visit));
        match stmt {
            Stmt::Write(Write::Scaled { scale, .. }, _) => visit(Reference::Scale(scale)),
            Stmt::Sort { order, .. } => visit(Reference::Function(order)),
            _ => {}
        }
        stmt.blocks_mut().into_iter().for_each(|inner| visit_block(inner, visit));
    }
}

fn visit_expr(expr: &mut Expr, visit: &mut dyn FnMut(Reference<'_>)) {
    match &mut expr.kind {
        Kind::Call { function, .. } => visit(Reference::Function(function)),
        Kind::Constant(id) => visit(Reference::Constant(id)),
        Kind::Read(Read::Scaled { scale })
        | Kind::Builtin(
            Builtin::SameScaled { scale, .. }
            | Builtin::Quantize { scale, .. }
            | Builtin::CanScale { scale, .. }
            | Builtin::ToSteps { scale, .. }
            | Builtin::FromSteps { scale, .. },
        ) => {
            visit(Reference::Scale(scale));
        }
        _ => {}
    }
    expr.operands_mut().into_iter().for_each(|operand| visit_expr(operand, visit));
}
