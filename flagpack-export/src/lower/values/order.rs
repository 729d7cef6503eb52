//! The order of a map's keys: part by part, numbers by value and strings by their UTF-8.
//!
//! An *order* is an `i32` that is below, at or above zero as the first value sorts with the second.

use flagpack::schema::Comparison::{Ge, Gt, Lt, Ne};
use flagpack::schema::Int;
use flagpack::schema::registry::{Body, Type};

use super::coding::raw_type;
use super::map::Map;
use crate::lower::builder::{Signature, signature};
use crate::lower::state::Lower;
use crate::plan::{Builtin, Expr, FunctionRole, Operator, Stmt, Ty};

const ORDER: Ty = Ty::Int(Int { bytes: 4, signed: true });

fn order(sign: i128) -> Expr {
    Expr::int(&ORDER, sign)
}

fn order_by(is_below: Expr, is_above: Expr) -> Expr {
    is_below.choose(order(-1), is_above.choose(order(1), order(0)))
}

fn order_numbers(a: &Expr, b: &Expr) -> Expr {
    order_by(a.clone().compare(Lt, b.clone()), a.clone().compare(Gt, b.clone()))
}

fn order_flags(a: &Expr, b: &Expr) -> Expr {
    let is_only = |set: &Expr, clear: &Expr| Expr::and([set.clone(), clear.clone().negated()]);
    order_by(is_only(b, a), is_only(a, b))
}

impl Lower<'_> {
    /// A function of two values of the type `ty`, which `body` ends.
    pub fn pair_function(
        &mut self,
        verb: &str,
        ty: &Ty,
        returns: Ty,
        body: impl FnOnce(&mut Self, &Expr, &Expr) -> Expr,
    ) -> usize {
        let verb = &format!("{verb} {}", self.describe(ty));
        let params = vec![("a", ty.clone()), ("b", ty.clone())];
        let head = Signature { verb, subject: None, role: FunctionRole::Pure, params, returns };
        self.helper(head, |this, pair| {
            let result = body(this, &pair[0], &pair[1]);
            this.push(Stmt::Return(result));
        })
    }

    /// The function that gives the order of two items of `map`.
    pub fn item_order(&mut self, map: &Map<'_>) -> usize {
        let function = self.pair_function("order", map.items_ty().inner(), ORDER, |this, a, b| {
            this.order_in_place(map.key, &this.key_of(map, a), &this.key_of(map, b))
        });
        self.key_orders.insert(map.ty.clone(), function);
        function
    }

    /// Whether each of `items` has a key above that of the one before.
    pub fn is_rising(&mut self, map: &Map<'_>, items: &Expr) -> Expr {
        let verb = &format!("is rising {}", self.describe(&items.ty));
        let (role, params) = (FunctionRole::Pure, vec![("items", items.ty.clone())]);
        let head = Signature { verb, subject: None, role, params, returns: Ty::Bool };
        let function = self.helper(head, |this, params| {
            let (items, function) = (&params[0], this.item_order(map));
            this.repeat(items.len(), |this, i| {
                let (left, right) = (i.clone().into(), Expr::size(1).into());
                let before =
                    items.at(&Expr::operator(Ty::Size, Operator::Subtract { left, right }));
                let falls = this.call(function, [before, items.at(i)]).versus(Ge, 0);
                this.when(Expr::and([i.clone().versus(Gt, 0), falls]), |this| {
                    this.push(Stmt::Return(Expr::bool(false)))
                });
            });
            this.push(Stmt::Return(Expr::bool(true)));
        });
        self.call(function, [items.clone()])
    }

    /// Returns the order of a part from the function, unless the two are level.
    fn decide_by(&mut self, wire: &Type, a: &Expr, b: &Expr) {
        let order = self.order_in_place(wire, a, b);
        let order = self.bind("order", order);
        self.when(order.clone().versus(Ne, 0), |this| this.push(Stmt::Return(order)));
    }

    /// The order of two values. The statements that it adds return it, if an early part decides.
    fn order_in_place(&mut self, wire: &Type, a: &Expr, b: &Expr) -> Expr {
        let (left, right) = (a.clone().into(), b.clone().into());
        match wire {
            Type::Bool => order_flags(a, b),
            Type::Int(_) => order_numbers(a, b),
            Type::Text(_) => Expr::builtin(ORDER, Builtin::OrderText { left, right }),
            Type::List(..) if a.ty == Ty::Bytes => {
                Expr::builtin(ORDER, Builtin::OrderBytes { left, right })
            }
            Type::Option(inner) => {
                self.when(Expr::and([a.is_some(), b.is_some()]), |this| {
                    this.decide_by(inner, &this.unwrap(inner, a), &this.unwrap(inner, b))
                });
                order_flags(&a.is_some(), &b.is_some())
            }
            Type::Tuple(_, members) => {
                for (i, (_, member)) in members.iter().enumerate() {
                    self.decide_by(member, &self.member(a, 0, i), &self.member(b, 0, i));
                }
                order(0)
            }
            Type::Array(element, _) | Type::List(element, _) => {
                self.order_lists(a, b, |this, i| this.decide_by(element, &a.at(i), &b.at(i)))
            }
            Type::Map(..) => {
                let map = &self.map(wire);
                let (first, second) =
                    (self.sorted_items("a", map, a), self.sorted_items("b", map, b));
                self.order_lists(&first, &second, |this, i| {
                    let (x, y) = (first.at(i), second.at(i));
                    this.decide_by(map.key, &this.key_of(map, &x), &this.key_of(map, &y));
                    if let Some(value) = map.value {
                        this.decide_by(
                            value,
                            &this.value_of(map, a, &x),
                            &this.value_of(map, b, &y),
                        );
                    }
                })
            }
            Type::Boxed(contents) => self.order_in_place(contents, &a.contents(), &b.contents()),
            Type::Sentinel(inner, _)
            | Type::Whole(inner)
            | Type::Masked(inner, ..)
            | Type::MaskedMap(inner, _)
            | Type::Trailing(inner) => self.order_in_place(inner, a, b),
            Type::Derived(derived, _) => {
                let ty = self.declare(*derived);
                let function = self.orderer(ty);
                self.call(function, [a.clone(), b.clone()])
            }
            Type::Float(..) | Type::Scaled(..) | Type::Rotation(..) | Type::HandWritten(..) => {
                unreachable!("`declare` refuses it in a key")
            }
        }
    }

    /// A list sorts before any longer one that starts with it.
    fn order_lists(
        &mut self,
        a: &Expr,
        b: &Expr,
        decide_at: impl FnOnce(&mut Self, &Expr),
    ) -> Expr {
        self.repeat(a.len(), |this, i| {
            let is_in_both =
                Expr::or([Expr::bool(a.len() == b.len()), i.clone().compare(Lt, b.len())]);
            this.when(is_in_both, |this| decide_at(this, i));
        });
        order_numbers(&a.len(), &b.len())
    }

    /// `(a, b) -> order`, for a derived type. An enum sorts by its tag, and then by its fields.
    fn orderer(&mut self, ty: usize) -> usize {
        self.function(
            signature("order", ty, FunctionRole::Pure, &["a", "b"], ORDER),
            |this, pair| {
                let (a, b) = (&pair[0], &pair[1]);
                if this.plan.types[ty].has_members {
                    this.cases(ty, a, Stmt::Return(order(0)), &mut |this, case| {
                        this.when(this.is_case(ty, b, case), |this| {
                            for (i, field) in this.record(ty, case).fields.iter().enumerate() {
                                this.decide_by(
                                    &field.ty,
                                    &this.member(a, case, i),
                                    &this.member(b, case, i),
                                );
                            }
                        });
                    });
                }
                let Body::Enum(tag, _) = this.definition(ty).body else {
                    return this.push(Stmt::Return(order(0)));
                };
                let [first, second] = [("a tag", a), ("b tag", b)].map(|(hint, value)| {
                    let tag = this.tag_of(ty, raw_type(tag), value);
                    this.variable(hint, tag)
                });
                this.push(Stmt::Return(order_numbers(&first, &second)));
            },
        )
    }
}
