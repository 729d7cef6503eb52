//! The functions of a derived type.

use flagpack::ErrorKind::BadTag;
use flagpack::schema::{Body, Definition, Form, Int, Record, Shape, View};

use super::Lower;
use super::builder::Signature;
use super::field::is_nested;
use super::read::read_int;
use super::types::records;
use crate::plan::{
    Arm, Expr, FunctionRole, IntFormat, Kind, Require, Stmt, Switch, Track, Ty, Write,
};

/// How an enum's tag is encoded.
pub fn tag_type(tag: Form) -> IntFormat {
    let View::Int(int, repr) = tag.view() else { unreachable!("a tag is an integer") };
    IntFormat::new(int, repr, tag.spec.big)
}

/// The head of a function of the type `ty`, whose parameters are values of it with these names.
pub fn head<'a>(
    verb: &'a str,
    ty: usize,
    role: FunctionRole,
    names: &[&'a str],
    returns: Ty,
) -> Signature<'a> {
    let params = names.iter().map(|&name| (name, Ty::Named(ty))).collect();
    Signature { verb, subject: Some(ty), role, params, returns }
}

pub fn no_variant() -> Stmt {
    Stmt::Fail {
        kind: BadTag,
        message: "the value is none of the variants".to_owned(),
        number: None,
    }
}

/// Whether a `transient` field can be reached through nested deltas.
fn has_transients(definition: &'static Definition, seen: &mut Vec<&'static str>) -> bool {
    if seen.contains(&(definition.id)()) {
        return false;
    }
    seen.push((definition.id)());
    records(definition).iter().flat_map(|record| record.fields).any(|field| {
        let mut shape = field.form.shape;
        while is_nested(field) && !field.transient {
            shape = match shape {
                Shape::Option(inner) | Shape::Array(inner, _) => inner,
                Shape::Boxed(edge) | Shape::List(edge) => edge(),
                Shape::Derived(inner) => return has_transients(inner, seen),
                _ => break,
            };
        }
        field.transient
    })
}

impl Lower {
    /// Runs `body` on the case that the parameter `value` has.
    pub fn cases(
        &mut self,
        ty: usize,
        value: &Expr,
        otherwise: Stmt,
        body: &mut dyn FnMut(&mut Self, usize),
    ) {
        if !self.plan.types[ty].is_enum {
            return body(self, 0);
        }
        let cases = 0..self.plan.types[ty].cases.len();
        let arms = cases
            .map(|case| Arm::new(case as i128, self.block(|this| body(this, case)).0))
            .collect();
        self.push(Stmt::Switch(Switch { value: value.clone(), arms, otherwise: vec![otherwise] }));
    }

    fn record(&self, ty: usize, case: usize) -> &'static Record {
        records(self.definition(ty))[case]
    }

    /// Whether `value` is this case, which it is sure to be if there is only one.
    fn is_case(&self, ty: usize, value: &Expr, case: usize) -> Expr {
        if self.plan.types[ty].cases.len() == 1 { Expr::bool(true) } else { value.is_variant(case) }
    }

    fn magic(&mut self, op: fn(Expr) -> Stmt, magic: &[u8]) {
        if !magic.is_empty() {
            self.push(Track::Mark);
            self.push(op(Expr::new(Ty::Bytes, Kind::Bytes(magic.to_vec()))));
        }
    }

    /// Moves on to a variant, and writes or checks its magic with `op`.
    fn begin_variant(&mut self, ty: usize, case: usize, op: fn(Expr) -> Stmt) {
        let Body::Enum(_, variants) = self.definition(ty).body else { return };
        let variant = &variants[case];
        if !variant.magic.is_empty() || !variant.record.fields.is_empty() {
            self.push(Track::Variant(variant.name));
            self.magic(op, variant.magic);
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

    /// Leaves the level, and returns `value`.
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
        self.function(head(verb, ty, FunctionRole::Write, names, Ty::Void), |this, params| {
            let (base, value) = (delta.then(|| &params[0]), &params[params.len() - 1]);
            this.push(Track::Enter);
            this.magic(|magic| Write::Bytes(magic).into(), this.definition(ty).magic);
            if let Body::Enum(tag, _) = this.definition(ty).body {
                let format = tag_type(tag);
                let tag = this.tag_of(ty, format.int, value);
                this.push(Track::Mark);
                this.push(Write::Int { value: tag, format });
                this.write_variant_against(ty, &this.delta_cases(ty, base), base, value);
            } else {
                this.write_case(ty, 0, base, value);
            }
            this.push(Track::Leave);
        })
    }

    /// Writes a delta if both are the same one of `cases`, and otherwise the variant in full.
    fn write_variant_against(
        &mut self,
        ty: usize,
        cases: &[usize],
        base: Option<&Expr>,
        value: &Expr,
    ) {
        let ([case, rest @ ..], Some(old)) = (cases, base) else {
            let function = self.variant_writer(ty);
            return self.run(function, [value.clone()]);
        };
        self.branch(
            Expr::and([self.is_case(ty, value, *case), self.is_case(ty, old, *case)]),
            |this| this.write_case(ty, *case, base, value),
            |this| this.write_variant_against(ty, rest, base, value),
        );
    }

    /// `(writer, value)`: what follows an enum's tag.
    pub fn variant_writer(&mut self, ty: usize) -> usize {
        self.function(
            head("write variant", ty, FunctionRole::Write, &["value"], Ty::Void),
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
            head("tag of", ty, FunctionRole::Pure, &["value"], Ty::Int(int)),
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
        self.function(head(verb, ty, FunctionRole::Read, names, Ty::Named(ty)), |this, params| {
            let base = params.first();
            this.push(Track::Enter);
            this.magic(|magic| Require::Magic(magic).into(), this.definition(ty).magic);
            let Body::Enum(tag, variants) = this.definition(ty).body else {
                let value = this.read_case(ty, 0, base);
                return this.finish(value);
            };
            let format = tag_type(tag);
            this.push(Track::Mark);
            let tag = this.variable("tag", read_int(format));
            for case in this.delta_cases(ty, base) {
                let sent = tag.clone().versus(flagpack::schema::Op::Eq, variants[case].tag);
                this.when(Expr::and([sent, this.is_case(ty, &params[0], case)]), |this| {
                    let value = this.read_case(ty, case, base);
                    this.finish(value);
                });
            }
            let function = this.variant_reader(ty, format.int);
            let value = this.call(function, [tag]);
            this.finish(value);
        })
    }

    /// `(reader, tag) -> value`: what follows an enum's tag.
    pub fn variant_reader(&mut self, ty: usize, tag: Int) -> usize {
        let mut head = head("read variant", ty, FunctionRole::Read, &[], Ty::Named(ty));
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
        let unknown = Stmt::Fail {
            kind: BadTag,
            message: "unknown tag {}".to_owned(),
            number: Some(tag.clone()),
        };
        let switch = Stmt::Switch(Switch {
            value: tag.clone(),
            arms: arms.collect(),
            otherwise: vec![unknown],
        });
        self.push(switch);
    }

    /// `(reader, base) -> value`: a copy, as a round trip would leave it.
    pub fn carrier(&mut self, ty: usize) -> usize {
        self.function(
            head("copy", ty, FunctionRole::Read, &["base"], Ty::Named(ty)),
            |this, params| {
                this.push(Track::Enter);
                if this.plan.types[ty].is_plain_enum() {
                    return this.finish(params[0].clone());
                }
                this.cases(ty, &params[0], no_variant(), &mut |this, case| {
                    let value = this.carry_record(this.record(ty, case), case, &params[0]);
                    this.finish(value);
                });
            },
        )
    }

    /// `(a, b) -> bool`: whether a round trip would leave both the same.
    pub fn comparer(&mut self, ty: usize) -> usize {
        self.function(
            head("same", ty, FunctionRole::Pure, &["a", "b"], Ty::Bool),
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

    /// Whether a `transient` field is present in `value`.
    pub fn holds_event(&mut self, ty: usize, value: &Expr) -> Expr {
        if !has_transients(self.definition(ty), &mut Vec::new()) {
            return Expr::bool(false);
        }
        let function = self.function(
            head("has event", ty, FunctionRole::Pure, &["value"], Ty::Bool),
            |this, params| {
                this.cases(ty, &params[0], Stmt::Return(Expr::bool(false)), &mut |this, case| {
                    let record = this.record(ty, case);
                    let fields = record.fields.iter().zip(this.fields_of(record, case, &params[0]));
                    let events: Vec<_> =
                        fields.map(|(field, value)| this.field_event(field, &value)).collect();
                    this.push(Stmt::Return(Expr::or(events)));
                });
            },
        );
        self.call(function, [value.clone()])
    }

    /// `(base, value) -> bool`: whether there is anything to send.
    pub fn changed(&mut self, ty: usize) -> usize {
        self.function(
            head("needs delta", ty, FunctionRole::Pure, &["base", "value"], Ty::Bool),
            |this, params| {
                let same = this.comparer(ty);
                let differs = this.call(same, params.to_vec()).negated();
                let changed = Expr::or([differs, this.holds_event(ty, &params[1])]);
                this.push(Stmt::Return(changed));
            },
        )
    }
}
