//! Drops the functions, constants and scales that folding left unused.

use std::mem::take;

use crate::plan::{Expr, Kind, Plan, Step};

/// The items in use, in the order of their first use, which becomes their new index.
#[derive(Default)]
struct Used(Vec<usize>);

impl Used {
    fn renumber(&mut self, id: &mut usize) {
        *id = self.0.iter().position(|old| old == id).unwrap_or_else(|| {
            self.0.push(*id);
            self.0.len() - 1
        });
    }

    fn keep<T>(&self, items: &mut Vec<T>) {
        let mut old: Vec<_> = take(items).into_iter().map(Some).collect();
        *items = self.0.iter().filter_map(|&id| old[id].take()).collect();
    }
}

pub fn prune(plan: &mut Plan) {
    let [mut functions, mut constants, mut scales]: [Used; 3] = Default::default();
    let mut done = 0;
    for root in &mut plan.roots {
        let delta = root.delta.iter_mut().flat_map(|d| [&mut d.write, &mut d.read, &mut d.changed]);
        for id in [&mut root.write, &mut root.read].into_iter().chain(delta).chain(&mut root.admit)
        {
            functions.renumber(id);
        }
        while let Some(&id) = functions.0.get(done) {
            done += 1;
            visit_steps(&mut plan.functions[id].body, &mut |kind| match kind {
                Kind::Call(id) => functions.renumber(id),
                Kind::Constant(id) => constants.renumber(id),
                Kind::Scale(id) => scales.renumber(id),
                _ => {}
            });
        }
    }
    functions.keep(&mut plan.functions);
    constants.keep(&mut plan.constants);
    scales.keep(&mut plan.scales);
}

fn visit_steps(steps: &mut [Step], visit: &mut dyn FnMut(&mut Kind)) {
    for step in steps {
        let (exprs, blocks): (Vec<&mut Expr>, Vec<&mut Vec<Step>>) = match step {
            Step::Let(_, value) | Step::Fail(_, _, value) => (value.iter_mut().collect(), vec![]),
            Step::Set(a, b) | Step::Push(a, b) | Step::SetBit(a, b) => (vec![a, b], vec![]),
            Step::SetBits { value: a, .. } | Step::Do(a) | Step::Return(a) => (vec![a], vec![]),
            Step::If(a, then, otherwise) => (vec![a], vec![then, otherwise]),
            Step::Repeat(_, a, body) | Step::While(a, body) => (vec![a], vec![body]),
            Step::Switch(a, arms, otherwise) => {
                (vec![a], arms.iter_mut().map(|(_, arm)| arm).chain([otherwise]).collect())
            }
            Step::Break | Step::Bail => continue,
        };
        exprs.into_iter().for_each(|expr| visit_expr(expr, visit));
        blocks.into_iter().for_each(|block| visit_steps(block, visit));
    }
}

fn visit_expr(expr: &mut Expr, visit: &mut dyn FnMut(&mut Kind)) {
    visit(&mut expr.kind);
    expr.args.iter_mut().for_each(|arg| visit_expr(arg, visit));
}
