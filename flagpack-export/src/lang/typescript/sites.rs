//! How an error gets its path and offset.
//!
//! A helper that can fail takes its site as its last arguments, and looks at them only when it
//! throws. A call of another function sits in a `try`, which is free until something is thrown, and
//! whose `catch` puts the caller's steps in front of the path.

use super::Printer;
use crate::plan::{Expr, Kind, Offset, Site, Stmt};
use crate::print::Text;

impl Printer<'_> {
    /// Calls a method of the cursor with `args`, and then the site if there is one.
    pub fn method_at(
        &self,
        name: &str,
        args: impl IntoIterator<Item = Text>,
        site: Option<&Site>,
    ) -> Text {
        self.method(name, args.into_iter().chain(site.into_iter().flat_map(|it| self.site(it))))
    }

    /// The arguments that make a `Site` of the helpers.
    fn site(&self, site: &Site) -> Vec<Text> {
        let (path, indices) = site.path();
        let start = (site.offset != Offset::default()).then(|| self.expr(&site.start()));
        if path.is_empty() && start.is_none() {
            return Vec::new();
        }
        [Text::string(&path)].into_iter().chain(self.exprs(indices)).chain(start).collect()
    }

    /// Prints `stmt`, which makes a call at `site`, in a `try`.
    pub fn catching(&mut self, stmt: &Stmt, site: &Site) {
        let mut stmt = stmt.clone();
        stmt.exprs_mut().into_iter().for_each(|expr| make_relative(expr, site));
        if let Stmt::Let { local, value: Some(value) } = stmt {
            self.stmt(&Stmt::Let { local, value: None });
            stmt = Stmt::Set { target: Expr::new(value.ty.clone(), Kind::Local(local)), value };
        }
        self.code.open("try");
        self.stmt(&stmt);
        self.code.reopen("catch (error)");
        let error = self.method_at("within", [Text::atom("error")], Some(site));
        self.code.statement(format!("throw {error}"));
        self.code.close();
    }
}

/// The site of a call in `stmt` whose errors need steps added to their path.
pub fn call_site(stmt: &Stmt) -> Option<&Site> {
    fn find(expr: &Expr) -> Option<&Site> {
        let is_call = matches!(expr.kind, Kind::Call { .. });
        let own = expr.site.as_deref().filter(|site| is_call && !site.steps.is_empty());
        own.or_else(|| expr.operands().into_iter().find_map(find))
    }
    stmt.exprs().into_iter().find_map(find)
}

/// Takes the steps that the `catch` will add off each site in `expr`.
fn make_relative(expr: &mut Expr, caught: &Site) {
    if let Some(site) = &mut expr.site {
        assert_eq!(site.steps, caught.steps, "one statement reads one value");
        site.steps.clear();
    }
    expr.operands_mut().into_iter().for_each(|operand| make_relative(operand, caught));
}
