//! The delta of a map or a set: the entries that were removed, changed or added.
//!
//! A port goes over the entries several times and keeps no lists of them, since C has no memory to
//! keep them in.

mod read;
mod write;

use flagpack::schema::Comparison::{Eq, Ge, Gt, Lt};
use flagpack::schema::Repr;

use super::context::Context;
use super::map::Map;
use crate::lower::builder::Signature;
use crate::lower::state::Lower;
use crate::plan::{Expr, FunctionRole, IntFormat, Stmt, Ty};

/// The `naming` that says that the changed entries have a bit each.
const BY_BITS: i128 = 1;

fn varint() -> IntFormat {
    IntFormat::length(Repr::Varint, false)
}

/// How `changed` entries among `len` are named: 0 for none, by bits, or by one gap fewer than this.
fn naming(changed: &Expr, len: &Expr) -> Expr {
    let is_dense = changed.clone().compare(Gt, len.clone().divided_up(8));
    let some = is_dense.choose(Expr::size(BY_BITS as usize), changed.clone().plus(Expr::size(1)));
    changed.clone().versus(Eq, 0).choose(Expr::size(0), some)
}

impl Lower<'_> {
    /// The position of the key of `item` among the sorted `items`, or their length.
    fn find(&mut self, map: &Map<'_>, items: &Expr, item: &Expr) -> Expr {
        let verb = &format!("find in {}", self.describe(&items.ty));
        let params = vec![("items", items.ty.clone()), ("wanted", item.ty.clone())];
        let head =
            Signature { verb, subject: None, role: FunctionRole::Pure, params, returns: Ty::Size };
        let function = self.helper(head, |this, params| {
            let (items, function) = (&params[0], this.item_order(map));
            let (low, high) =
                (this.variable("low", Expr::size(0)), this.variable("high", items.len()));
            this.repeat(items.len(), |this, _| {
                this.when(low.clone().compare(Ge, high.clone()), |this| this.push(Stmt::Break));
                let middle = this.variable(
                    "middle",
                    low.clone().plus(high.clone().minus(low.clone()).divided(2)),
                );
                let order = this.call(function, [items.at(&middle), params[1].clone()]);
                let order = this.variable("order", order);
                this.when(order.clone().versus(Eq, 0), |this| {
                    this.push(Stmt::Return(middle.clone()))
                });
                this.branch(
                    order.versus(Lt, 0),
                    |this| this.assign(&low, middle.clone().plus(Expr::size(1))),
                    |this| this.assign(&high, middle.clone()),
                );
            });
            this.push(Stmt::Return(items.len()));
        });
        self.call(function, [items.clone(), item.clone()])
    }

    /// Whether a delta sends a value of the map.
    pub fn is_changed(&mut self, map: &Map<'_>, old: &Expr, new: &Expr) -> Expr {
        let wire = map.value.expect("a set has no values");
        Expr::or([self.same(wire, old, new).negated(), self.value_has_transient(wire, new)])
    }

    /// The context of a changed value, which is a delta if it has a delta form.
    pub fn value_context<'a>(
        &self,
        map: &Map<'_>,
        old: &Expr,
        context: &Context<'a>,
    ) -> Context<'a> {
        let is_nested = map.value.is_some_and(|wire| self.registry.has_delta_form(wire));
        Context { hint: "item", base: is_nested.then(|| old.clone()), ..context.clone() }
    }
}
