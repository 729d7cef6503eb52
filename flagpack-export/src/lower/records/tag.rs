//! The tag of an enum, and the `other` variant, which holds its own.

use flagpack::ErrorKind::{BadTag, OutOfRange};
use flagpack::schema::Comparison::{Eq, Ge, Gt, Le, Lt};
use flagpack::schema::registry::{Field, Type};
use flagpack::schema::{Int, Span};

use crate::lower::builder::signature;
use crate::lower::state::Lower;
use crate::lower::values::coding::low_bits;
use crate::lower::values::int::is_outside;
use crate::plan::{Arm, Expr, FunctionRole, Stmt, Switch, Ty};

fn integer_in(field: &Field) -> &Type {
    field.ty.layers().last().expect("a type is its own first layer")
}

impl Lower<'_> {
    /// The index of the `other` variant, if `ty` has one.
    pub fn other_case(&self, ty: usize) -> Option<usize> {
        self.definition(ty).variants().iter().position(|variant| variant.is_other)
    }

    /// The tag of `value`, as an `int`. That of the `other` variant is cut to fit.
    pub fn tag_of(&mut self, ty: usize, int: Int, value: &Expr) -> Expr {
        let tag = |tag| Stmt::Return(Expr::int(&Ty::Int(int), tag));
        let function = self.function(
            signature("tag of", ty, FunctionRole::Pure, &["value"], Ty::Int(int)),
            |this, params| {
                this.cases(ty, &params[0], tag(0), &mut |this, case| {
                    if Some(case) != this.other_case(ty) {
                        return this.push(tag(this.plan.types[ty].cases[case].tag));
                    }
                    let held = this.member(&params[0], case, 0);
                    let fits = is_outside(&held, int).is(false);
                    this.push(Stmt::Return(if fits {
                        held.cast(&Ty::Int(int))
                    } else {
                        low_bits(held, int.bits(), int)
                    }));
                });
            },
        );
        self.call(function, [value.clone()])
    }

    /// Refuses an `other` variant whose tag is outside `span`.
    pub fn check_other_tag(&mut self, ty: usize, span: Span, value: &Expr) {
        let Some(case) = self.other_case(ty) else { return };
        let tag = self.member(value, case, 0);
        let is_outside =
            Expr::or([tag.clone().versus(Lt, span.min()), tag.clone().versus(Gt, span.max())]);
        self.fail_if(
            Expr::and([self.is_case(ty, value, case), is_outside]),
            OutOfRange,
            "the tag that it holds does not fit",
        );
    }

    /// Refuses the `tag` in the `field` of the `other` variant, if it would be read as another
    /// variant.
    pub fn check_tag_is_free(&mut self, ty: usize, field: &Field, tag: &Expr) {
        let (Ty::Int(int), tag) = (&tag.ty, self.in_domain(integer_in(field), tag.clone())) else {
            unreachable!("a tag is an integer")
        };
        let known =
            self.definition(ty).variants().iter().filter(|it| !it.is_other && int.holds(it.tag));
        let mut known: Vec<_> = known.map(|variant| variant.tag).collect();
        known.sort_unstable();
        let is = |op, number| tag.clone().versus(op, number);
        let is_in_run = |run: &[i128]| match *run {
            [first, .., last] => Expr::and([is(Ge, first), is(Le, last)]),
            _ => is(Eq, run[0]),
        };
        let is_known = Expr::or(known.chunk_by(|low, high| low + 1 == *high).map(is_in_run));
        self.fail_with_number_if(is_known, BadTag, "another variant has the tag {}".into(), &tag);
    }

    /// The value of the field that holds the tag of the `other` variant.
    pub fn read_other_tag(&mut self, field: &Field) -> Expr {
        let tag = self.body.other_tag.clone().expect("only the `other` variant holds its tag");
        let tag = self.held(tag);
        self.number_from(integer_in(field), tag)
    }

    /// Returns what `variant` makes of the case that has this tag.
    pub fn switch_on_tag(
        &mut self,
        ty: usize,
        tag: &Expr,
        variant: &mut dyn FnMut(&mut Self, usize) -> Expr,
    ) {
        let other = self.other_case(ty);
        self.body.other_tag = Some(tag.clone());
        let mut arms = Vec::new();
        let mut otherwise = vec![Stmt::fail(BadTag, "unknown tag {}", Some(tag.clone()))];
        for case in 0..self.plan.types[ty].cases.len() {
            let (steps, ()) = self.block(|this| {
                let value = variant(this, case);
                this.push(Stmt::Return(value));
            });
            if other == Some(case) {
                otherwise = steps;
            } else {
                arms.push(Arm::new(self.plan.types[ty].cases[case].tag, steps));
            }
        }
        self.push(Stmt::Switch(Switch { value: tag.clone(), arms, otherwise }));
    }
}
