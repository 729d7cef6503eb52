//! The functions of a derived type. Each is written the first time that something calls it.

use flagpack::ErrorKind::BadTag;
use flagpack::schema::Comparison::Eq;
use flagpack::schema::Int;
use flagpack::schema::registry::Body;

use crate::lower::builder::{no_variant, signature};
use crate::lower::state::Lower;
use crate::lower::values::int::{int_format, read_int};
use crate::plan::{Arm, Expr, FunctionRole, Kind, Require, Stmt, Switch, Track, Ty, Write};

impl Lower<'_> {
    /// Whether `value` is this case, which it is sure to be if there is only one.
    pub fn is_case(&self, ty: usize, value: &Expr, case: usize) -> Expr {
        if self.plan.types[ty].cases.len() == 1 { Expr::bool(true) } else { value.is_variant(case) }
    }

    fn magic(&mut self, op: fn(Expr) -> Stmt, magic: &[u8]) {
        if !magic.is_empty() {
            self.push(Track::Mark);
            self.push(op(Expr::new(Ty::Bytes, Kind::Bytes(magic.to_vec()))));
        }
    }

    /// Adds the variant to the path of an error, and writes or checks its magic with `op`.
    fn begin_variant(&mut self, ty: usize, case: usize, op: fn(Expr) -> Stmt) {
        let Some(variant) = self.definition(ty).variants().get(case) else { return };
        if !variant.magic.is_empty() || !variant.record.fields.is_empty() {
            self.push(Track::Variant(variant.name));
            self.magic(op, &variant.magic);
        }
    }

    fn write_case(&mut self, ty: usize, case: usize, base: Option<&Expr>, value: &Expr) {
        self.begin_variant(ty, case, |magic| Write::Bytes(magic).into());
        self.write_record(self.record(ty, case), case, base, value);
    }

    fn read_case(&mut self, ty: usize, case: usize, base: Option<&Expr>) -> Expr {
        self.begin_variant(ty, case, |magic| Require::Magic(magic).into());
        self.read_record(ty, self.record(ty, case), case, base)
    }

    /// Leaves the level of nesting, and returns `value`.
    fn finish(&mut self, value: Expr) {
        let value = if value.is_constructor() { value } else { self.bind("value", value) };
        self.push(Track::Leave);
        self.push(Stmt::Return(value));
    }

    /// The cases of an enum that a delta does not send as the full form does.
    fn delta_cases(&self, ty: usize, base: Option<&Expr>) -> Vec<usize> {
        let cases = self.plan.types[ty].cases.iter().enumerate();
        cases
            .filter(|(_, case)| base.is_some() && !case.members.is_empty())
            .map(|(i, _)| i)
            .collect()
    }

    pub fn writer(&mut self, ty: usize, delta: bool) -> usize {
        let (verb, names) =
            if delta { ("write delta", &["base", "value"][..]) } else { ("write", &["value"][..]) };
        self.function(signature(verb, ty, FunctionRole::Write, names, Ty::Void), |this, params| {
            let (base, value) = (delta.then(|| &params[0]), &params[params.len() - 1]);
            this.push(Track::Enter);
            this.magic(|magic| Write::Bytes(magic).into(), &this.definition(ty).magic);
            if let Body::Enum(tag, _) = this.definition(ty).body {
                let format = int_format(tag);
                let tag = this.tag_of(ty, format.int, value);
                this.push(Track::Mark);
                this.push(Write::Int { value: tag, format });
                this.write_variant_against(ty, base, value);
            } else {
                this.write_case(ty, 0, base, value);
            }
            this.push(Track::Leave);
        })
    }

    /// Writes a delta if both are the same variant, and otherwise the variant in full.
    fn write_variant_against(&mut self, ty: usize, base: Option<&Expr>, value: &Expr) {
        let in_full = |this: &mut Self| {
            let function = this.variant_writer(ty);
            this.run(function, [value.clone()]);
        };
        let Some(old) = base.filter(|_| self.plan.types[ty].has_members) else {
            return in_full(self);
        };
        self.cases(ty, value, no_variant(), &mut |this, case| {
            if this.plan.types[ty].cases[case].members.is_empty() {
                return in_full(this);
            }
            let as_delta = |this: &mut Self| this.write_case(ty, case, base, value);
            this.branch(this.is_case(ty, old, case), as_delta, in_full);
        });
    }

    /// `(writer, value)`: what follows an enum's tag.
    pub fn variant_writer(&mut self, ty: usize) -> usize {
        self.function(
            signature("write variant", ty, FunctionRole::Write, &["value"], Ty::Void),
            |this, params| {
                this.cases(ty, &params[0], no_variant(), &mut |this, case| {
                    this.write_case(ty, case, None, &params[0])
                });
            },
        )
    }

    /// The discriminant of `value`, as an `int`.
    pub fn tag_of(&mut self, ty: usize, int: Int, value: &Expr) -> Expr {
        let tag = |tag| Stmt::Return(Expr::int(&Ty::Int(int), tag));
        let function = self.function(
            signature("tag of", ty, FunctionRole::Pure, &["value"], Ty::Int(int)),
            |this, params| {
                this.cases(ty, &params[0], tag(0), &mut |this, case| {
                    this.push(tag(this.plan.types[ty].cases[case].tag))
                });
            },
        );
        self.call(function, [value.clone()])
    }

    pub fn reader(&mut self, ty: usize, delta: bool) -> usize {
        let (verb, names) = if delta { ("read delta", &["base"][..]) } else { ("read", &[][..]) };
        self.function(
            signature(verb, ty, FunctionRole::Read, names, Ty::Named(ty)),
            |this, params| {
                let base = params.first();
                this.push(Track::Enter);
                this.magic(|magic| Require::Magic(magic).into(), &this.definition(ty).magic);
                let Body::Enum(tag, ref variants) = this.definition(ty).body else {
                    let value = this.read_case(ty, 0, base);
                    return this.finish(value);
                };
                let format = int_format(tag);
                this.push(Track::Mark);
                let tag = this.variable("tag", read_int(format));
                for case in this.delta_cases(ty, base) {
                    let sent = tag.clone().versus(Eq, variants[case].tag);
                    this.when(Expr::and([sent, this.is_case(ty, &params[0], case)]), |this| {
                        let value = this.read_case(ty, case, base);
                        this.finish(value);
                    });
                }
                let function = this.variant_reader(ty, format.int);
                let value = this.call(function, [tag]);
                this.finish(value);
            },
        )
    }

    /// `(reader, tag) -> value`: what follows an enum's tag.
    pub fn variant_reader(&mut self, ty: usize, tag: Int) -> usize {
        let mut head = signature("read variant", ty, FunctionRole::Read, &[], Ty::Named(ty));
        head.params.push(("tag", Ty::Int(tag)));
        self.function(head, |this, params| {
            this.switch_on_tag(ty, &params[0], &mut |this, case| this.read_case(ty, case, None));
        })
    }

    /// Returns what `variant` makes of the case that has this tag.
    pub fn switch_on_tag(
        &mut self,
        ty: usize,
        tag: &Expr,
        variant: &mut dyn FnMut(&mut Self, usize) -> Expr,
    ) {
        let arms = (0..self.plan.types[ty].cases.len()).map(|case| {
            let (steps, ()) = self.block(|this| {
                let value = variant(this, case);
                this.push(Stmt::Return(value));
            });
            Arm::new(self.plan.types[ty].cases[case].tag, steps)
        });
        let unknown = Stmt::fail(BadTag, "unknown tag {}", Some(tag.clone()));
        let switch = Stmt::Switch(Switch {
            value: tag.clone(),
            arms: arms.collect(),
            otherwise: vec![unknown],
        });
        self.push(switch);
    }

    /// `(reader, base) -> value`: a copy, as a round trip would leave it.
    pub fn copier(&mut self, ty: usize) -> usize {
        self.function(
            signature("copy", ty, FunctionRole::Read, &["base"], Ty::Named(ty)),
            |this, params| {
                this.push(Track::Enter);
                if this.plan.types[ty].is_plain_enum() {
                    return this.finish(params[0].clone());
                }
                this.cases(ty, &params[0], no_variant(), &mut |this, case| {
                    let value = this.copy_record(this.record(ty, case), case, &params[0]);
                    this.finish(value);
                });
            },
        )
    }

    /// `(a, b) -> bool`: whether a round trip would leave both the same.
    pub fn comparer(&mut self, ty: usize) -> usize {
        self.function(
            signature("same", ty, FunctionRole::Pure, &["a", "b"], Ty::Bool),
            |this, params| {
                this.cases(ty, &params[0], Stmt::Return(Expr::bool(false)), &mut |this, case| {
                    let record = this.record(ty, case);
                    let [a, b] = [0, 1].map(|side| this.fields_of(record, case, &params[side]));
                    let mut terms = vec![this.is_case(ty, &params[1], case)];
                    terms.extend(
                        (0..a.len()).map(|i| this.same_field(&record.fields[i], &a[i], &b[i])),
                    );
                    this.push(Stmt::Return(Expr::and(terms)));
                });
            },
        )
    }

    /// `(base, value) -> bool`: whether there is anything to send.
    pub fn changed(&mut self, ty: usize) -> usize {
        self.function(
            signature("needs delta", ty, FunctionRole::Pure, &["base", "value"], Ty::Bool),
            |this, params| {
                let same = this.comparer(ty);
                let differs = this.call(same, params.to_vec()).negated();
                let changed = Expr::or([differs, this.derived_has_transient(ty, &params[1])]);
                this.push(Stmt::Return(changed));
            },
        )
    }
}
