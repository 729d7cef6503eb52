//! Going through everything in a block, for the passes.

use super::{Expr, Kind, Site, Stmt};

impl Stmt {
    /// Calls `visit` on each statement of `block`, at any depth.
    pub(super) fn visit(block: &[Self], visit: &mut dyn FnMut(&Self)) {
        for stmt in block {
            visit(stmt);
            stmt.blocks().into_iter().for_each(|inner| Self::visit(inner, visit));
        }
    }

    pub(super) fn visit_mut(block: &mut [Self], visit: &mut dyn FnMut(&mut Self)) {
        for stmt in block {
            visit(stmt);
            stmt.blocks_mut().into_iter().for_each(|inner| Self::visit_mut(inner, visit));
        }
    }

    /// Calls `visit` on each expression in `block`, at any depth, apart from those in sites.
    pub(super) fn visit_exprs(block: &[Self], visit: &mut dyn FnMut(&Expr)) {
        Self::visit(block, &mut |stmt| stmt.exprs().into_iter().for_each(|expr| expr.visit(visit)));
    }

    /// Like `visit_exprs`, but operands come first.
    pub(super) fn rewrite_exprs(block: &mut [Self], change: &mut dyn FnMut(&mut Expr)) {
        Self::visit_mut(block, &mut |stmt| {
            stmt.exprs_mut().into_iter().for_each(|expr| expr.rewrite(change));
        });
    }

    /// Whether any statement of `block`, or any of their sites, uses `local`.
    pub(super) fn mention(block: &[Self], local: usize) -> bool {
        let is_local = |expr: &Expr| expr.kind == Kind::Local(local);
        let has_local = |stmt: &Self| {
            stmt.exprs().iter().any(|expr| expr.any(&is_local))
                || stmt.sites().iter().any(|site| site.locals().contains(&local))
        };
        block.iter().any(|stmt| stmt.any(&has_local))
    }

    /// Gives each local in `block` a new index. Sites are left as they are.
    pub(super) fn renumber(block: &mut [Self], new_index: &dyn Fn(usize) -> usize) {
        Self::visit_mut(block, &mut |stmt| {
            if let Self::Let { local, .. }
            | Self::Repeat { index: local, .. }
            | Self::While { list: Some(local), .. } = stmt
            {
                *local = new_index(*local);
            }
        });
        Self::rewrite_exprs(block, &mut |expr| {
            if let Kind::Local(local) = &mut expr.kind {
                *local = new_index(*local);
            }
        });
    }

    /// Its own site and those of its expressions, without those in its blocks.
    pub(super) fn sites(&self) -> Vec<&Site> {
        let mut sites = match self {
            Self::Require(_, site) | Self::Validate(_, site) | Self::Fail { site, .. } => {
                vec![site]
            }
            Self::Write(_, site) => Vec::from_iter(site),
            _ => Vec::new(),
        };
        let mut pending = self.exprs();
        while let Some(expr) = pending.pop() {
            sites.extend(expr.site.as_deref());
            pending.extend(expr.operands());
        }
        sites
    }
}
