//! Records what each function calls and how it uses its locals, and which variants constants use.

use std::collections::HashSet;

use crate::plan::{
    Expr, Function, FunctionRole, Kind, Local, New, Plan, Require, Site, Stmt, Ty, Usage,
};

pub fn record(plan: &mut Plan) {
    let roles: Vec<_> = plan.functions.iter().map(|function| function.role).collect();
    for Function { body, locals, callees, uses_cursor, .. } in &mut plan.functions {
        Recorder { roles: &roles, locals, callees, called: HashSet::new() }.block(body);
        let needs_cursor = |expr: &Expr| expr.uses_cursor() || expr.site.is_some();
        let uses =
            |stmt: &Stmt| stmt.uses_cursor() || stmt.exprs().iter().any(|it| it.any(&needs_cursor));
        *uses_cursor = body.iter().any(|stmt| stmt.any(&uses));
    }
    let defaults = plan.roots.iter().flat_map(|root| &root.state).map(|state| &state.default);
    for constant in plan.constants.iter().map(|constant| &constant.value).chain(defaults) {
        constant.visit(&mut |part| {
            if let Kind::New(New::Record { case, .. }) = part.kind {
                plan.types[part.ty.id()].cases[case].is_in_constant = true;
            }
        });
    }
}

struct Recorder<'a> {
    /// The role of each of the plan's functions.
    roles: &'a [FunctionRole],
    locals: &'a mut [Local],
    callees: &'a mut Vec<usize>,
    /// The same functions as `callees`, which keeps their order.
    called: HashSet<usize>,
}

impl Recorder<'_> {
    fn block(&mut self, block: &mut [Stmt]) {
        for stmt in block {
            self.stmt(stmt);
            stmt.blocks_mut().into_iter().for_each(|inner| self.block(inner));
        }
    }

    fn stmt(&mut self, stmt: &mut Stmt) {
        for id in stmt.sites().into_iter().flat_map(Site::locals) {
            let usage = &mut self.locals[id].usage;
            usage.is_only_for_sites |= !usage.is_used;
            usage.is_used = true;
        }
        match stmt {
            Stmt::Validate(Expr { kind: Kind::Local(_), .. }, _) => return,
            Stmt::Set { target, .. } | Stmt::SetBits { word: target, .. } => {
                self.note(target, |it| it.is_assigned = true)
            }
            Stmt::Push { list, .. } => self.note(list, |it| it.is_appended_to = true),
            Stmt::Require(Require::Word { word, .. }, _) => {
                self.note(word, |it| it.is_bit_pattern = true);
            }
            Stmt::Sort { order, .. } => self.call(*order),
            Stmt::Switch(switch) => {
                for arm in &mut switch.arms {
                    arm.uses_members = uses_members(&arm.body, &switch.value);
                }
            }
            _ => {}
        }
        stmt.exprs().into_iter().for_each(|expr| expr.visit(&mut |part| self.expr(part)));
    }

    fn expr(&mut self, expr: &Expr) {
        self.note(expr, |it| (it.is_used, it.is_only_for_sites) = (true, false));
        let Kind::Call { function, args } = &expr.kind else { return };
        self.call(*function);
        // The only unsigned integer that a reading function takes is the tag of the variant to
        // read.
        if self.roles[*function] == FunctionRole::Read {
            let tags = args.iter().filter(|arg| matches!(arg.ty, Ty::Int(_)));
            tags.for_each(|tag| self.note(tag, |it| it.is_bit_pattern = true));
        }
    }

    fn call(&mut self, function: usize) {
        if self.called.insert(function) {
            self.callees.push(function);
        }
    }

    /// Updates the usage of `expr`, if it is a local.
    fn note(&mut self, expr: &Expr, update: impl FnOnce(&mut Usage)) {
        if let Kind::Local(id) = expr.kind {
            update(&mut self.locals[id].usage);
        }
    }
}

fn uses_members(block: &[Stmt], value: &Expr) -> bool {
    let is_member = |e: &Expr| matches!(&e.kind, Kind::Member { record, .. } if **record == *value);
    block.iter().any(|stmt| stmt.any(&|stmt| stmt.exprs().iter().any(|e| e.any(&is_member))))
}
