//! Rewrites which values are in variables. Reading a member of an object is a search by its name,
//! and each variable that is only passed on to another costs an assignment.

use crate::plan::{Expr, Kind, Local, New, Plan, Stmt, Ty, TypeDef};

pub fn rearrange(plan: &mut Plan) {
    for function in &mut plan.functions {
        let mut pass =
            Pass { types: &plan.types, params: function.params, locals: &mut function.locals };
        pass.block(&mut function.body);
    }
}

struct Pass<'a> {
    types: &'a [TypeDef],
    params: usize,
    locals: &'a mut Vec<Local>,
}

impl Pass<'_> {
    fn block(&mut self, block: &mut Vec<Stmt>) {
        let mut i = 0;
        while i < block.len() {
            if let Some(member) = self.array_member_in_loop(&block[i]) {
                let local = self.hold(&member);
                replace(&mut block[i..], &member.kind, local);
                block.insert(i, Stmt::Let { local, value: Some(member) });
            }
            block[i].blocks_mut().into_iter().for_each(|inner| self.block(inner));
            i += 1;
        }
        self.build_in_place(block);
    }

    /// An array that `stmt` takes from a struct parameter in each round, if it is a loop.
    fn array_member_in_loop(&self, stmt: &Stmt) -> Option<Expr> {
        fn first(block: &[Stmt], test: &dyn Fn(&Expr) -> bool) -> Option<Expr> {
            let mut found = None;
            for expr in block.iter().flat_map(Stmt::exprs) {
                expr.visit(&mut |part| {
                    found = found.take().or_else(|| test(part).then(|| part.clone()))
                });
            }
            found.or_else(|| block.iter().flat_map(Stmt::blocks).find_map(|it| first(it, test)))
        }
        let Stmt::Repeat { body, .. } = stmt else { return None };
        first(body, &|expr| {
            let Kind::Member { record, .. } = &expr.kind else { return false };
            matches!(expr.ty, Ty::Array(..) | Ty::List(_))
                && matches!(record.kind, Kind::Local(id) if id < self.params)
                && !self.types[record.ty.id()].is_enum
        })
    }

    /// A new local for a member of a parameter, named as in `base_lights`.
    fn hold(&mut self, member: &Expr) -> usize {
        let Kind::Member { record, index, .. } = &member.kind else {
            unreachable!("it is a member")
        };
        let Kind::Local(param) = record.kind else { unreachable!("it is a parameter") };
        let name = self.types[record.ty.id()].cases[0].members[*index].name;
        let hint = match &self.locals[param].hint[..] {
            "value" => name.to_owned(),
            owner => format!("{owner} {name}"),
        };
        self.locals.push(Local::new(&hint, member.ty.clone()));
        self.locals.len() - 1
    }

    /// If `block` builds a value in a local and ends by assigning that to another, builds it there.
    fn build_in_place(&self, block: &mut Vec<Stmt>) -> Option<()> {
        let (Stmt::Set { target, value }, before) = block.split_last()? else { return None };
        let source =
            if let Kind::New(New::Wrap(contents)) = &value.kind { contents } else { value };
        let (&Kind::Local(to), &Kind::Local(from)) = (&target.kind, &source.kind) else {
            return None;
        };
        let start =
            before.iter().position(|it| matches!(it, Stmt::Let { local, .. } if *local == from))?;
        let Stmt::Let { value: Some(first), .. } = &before[start] else { return None };
        // An option is a `Variant`, so nothing may need the type of what is put in it.
        let is_unchecked_int = matches!(first.ty, Ty::Int(_)) && first.site.is_none();
        let can_hold = source.ty == target.ty || is_unchecked_int && start + 1 == before.len();
        let is_target = |expr: &Expr| expr.kind == target.kind;
        let uses_target = |stmt: &Stmt| stmt.exprs().iter().any(|expr| expr.any(&is_target));
        // The sites of errors mention a saved position, and the length of a list that is growing.
        let usage = self.locals[from].usage;
        let is_plain =
            first.kind != Kind::Position && !usage.is_appended_to && !usage.is_bit_pattern;
        if can_hold && is_plain && !before.iter().any(|stmt| stmt.any(&uses_target)) {
            block[start] = Stmt::Set { target: target.clone(), value: first.clone() };
            block.pop();
            replace(block, &Kind::Local(from), to);
        }
        Some(())
    }
}

/// Puts `local` in place of each `old` in `block`.
fn replace(block: &mut [Stmt], old: &Kind, local: usize) {
    fn replace_in(expr: &mut Expr, old: &Kind, local: usize) {
        if expr.kind == *old {
            expr.kind = Kind::Local(local);
        }
        expr.operands_mut().into_iter().for_each(|operand| replace_in(operand, old, local));
    }
    for stmt in block {
        stmt.exprs_mut().into_iter().for_each(|expr| replace_in(expr, old, local));
        stmt.blocks_mut().into_iter().for_each(|inner| replace(inner, old, local));
    }
}
