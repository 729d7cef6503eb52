//! The functions of a derived type.

use flagpack::ErrorKind::BadTag;
use flagpack::schema::{Body, Definition, Form, Int, Record, Shape, View};

use super::Lower;
use super::builder::Signature;
use super::field::is_nested;
use super::types::records;
use super::write::carrier;
use crate::plan::{Expr, Kind, Op, Side, Step, Ty};

/// The integer that holds an enum's tag, and the helper that reads and writes it.
pub fn tag_type(tag: Form) -> (Int, Op) {
    let View::Int(int, repr) = tag.view() else { unreachable!("a tag is an integer") };
    (carrier(int, repr), Op::Int(repr, tag.spec.big))
}

/// The head of a function of the type `ty`, whose parameters are values of it with these names.
pub fn head<'a>(
    verb: &'a str,
    ty: usize,
    side: Side,
    names: &[&'a str],
    returns: Ty,
) -> Signature<'a> {
    let params = names.iter().map(|&name| (name, Ty::Named(ty))).collect();
    Signature { verb, subject: Some(ty), side, params, returns }
}

fn is_variant(value: &Expr, case: usize) -> Expr {
    Expr::new(Ty::Bool, Kind::Is(case), [value.clone()])
}

pub fn no_variant() -> Step {
    Step::Fail(BadTag, "the value is none of the variants".to_owned(), None)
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
        otherwise: Step,
        body: &mut dyn FnMut(&mut Self, usize),
    ) {
        if !self.plan.types[ty].is_enum {
            return body(self, 0);
        }
        let cases = 0..self.plan.types[ty].cases.len();
        let arms =
            cases.map(|case| (case as i128, self.block(|this| body(this, case)).0)).collect();
        self.push(Step::Switch(value.clone(), arms, vec![otherwise]));
    }

    fn record(&self, ty: usize, case: usize) -> &'static Record {
        records(self.definition(ty))[case]
    }

    /// Whether `value` is this case, which it is sure to be if there is only one.
    fn is_case(&self, ty: usize, value: &Expr, case: usize) -> Expr {
        if self.plan.types[ty].cases.len() == 1 {
            Expr::bool(true)
        } else {
            is_variant(value, case)
        }
    }

    fn magic(&mut self, op: Op, magic: &[u8]) {
        if !magic.is_empty() {
            self.op(Op::Mark, []);
            self.op(op, [Expr::leaf(Ty::Bytes, Kind::Bytes(magic.to_vec()))]);
        }
    }

    /// Moves on to a variant, and writes or checks its magic with `op`.
    fn begin_variant(&mut self, ty: usize, case: usize, op: Op) {
        let Body::Enum(_, variants) = self.definition(ty).body else { return };
        let variant = &variants[case];
        if !variant.magic.is_empty() || !variant.record.fields.is_empty() {
            self.op(Op::Variant, [Expr::leaf(Ty::Void, Kind::Label(variant.name))]);
            self.magic(op, variant.magic);
        }
    }

    fn write_case(&mut self, ty: usize, case: usize, base: Option<&Expr>, value: &Expr) {
        self.begin_variant(ty, case, Op::Bytes);
        self.write_record(self.record(ty, case), case, base, value);
    }

    fn read_case(&mut self, ty: usize, case: usize, base: Option<&Expr>) -> Expr {
        self.begin_variant(ty, case, Op::Magic);
        self.read_record(ty, self.record(ty, case), case, base)
    }

    /// Leaves the level, and returns `value`.
    fn finish(&mut self, value: Expr) {
        let value = if value.is_constructor() { value } else { self.bind("value", value) };
        self.op(Op::Leave, []);
        self.push(Step::Return(value));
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
        self.function(head(verb, ty, Side::Writer, names, Ty::Void), |this, params| {
            let (base, value) = (delta.then(|| &params[0]), &params[params.len() - 1]);
            this.op(Op::Enter, []);
            this.magic(Op::Bytes, this.definition(ty).magic);
            if let Body::Enum(tag, _) = this.definition(ty).body {
                let (int, op) = tag_type(tag);
                let tag = this.tag_of(ty, int, value);
                this.op(Op::Mark, []);
                this.op(op, [tag]);
                this.write_variant_against(ty, &this.delta_cases(ty, base), base, value);
            } else {
                this.write_case(ty, 0, base, value);
            }
            this.op(Op::Leave, []);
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
            head("write variant", ty, Side::Writer, &["value"], Ty::Void),
            |this, params| {
                this.cases(ty, &params[0], no_variant(), &mut |this, case| {
                    this.write_case(ty, case, None, &params[0])
                });
            },
        )
    }

    /// The discriminant of `value`, as an `int`.
    pub fn tag_of(&mut self, ty: usize, int: Int, value: &Expr) -> Expr {
        let tag = |tag| Step::Return(Expr::int(&Ty::Int(int), tag));
        let function = self.function(
            head("tag of", ty, Side::Pure, &["value"], Ty::Int(int)),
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
        self.function(head(verb, ty, Side::Reader, names, Ty::Named(ty)), |this, params| {
            let base = params.first();
            this.op(Op::Enter, []);
            this.magic(Op::Magic, this.definition(ty).magic);
            let Body::Enum(tag, variants) = this.definition(ty).body else {
                let value = this.read_case(ty, 0, base);
                return this.finish(value);
            };
            let (int, op) = tag_type(tag);
            this.op(Op::Mark, []);
            let tag = this.variable("tag", Expr::cursor(Ty::Int(int), op, []));
            for case in this.delta_cases(ty, base) {
                let sent = tag.clone().versus(flagpack::schema::Op::Eq, variants[case].tag);
                this.when(Expr::and([sent, this.is_case(ty, &params[0], case)]), |this| {
                    let value = this.read_case(ty, case, base);
                    this.finish(value);
                });
            }
            let function = this.variant_reader(ty, int);
            let value = this.call(function, [tag]);
            this.finish(value);
        })
    }

    /// `(reader, tag) -> value`: what follows an enum's tag.
    pub fn variant_reader(&mut self, ty: usize, tag: Int) -> usize {
        let mut head = head("read variant", ty, Side::Reader, &[], Ty::Named(ty));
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
                this.push(Step::Return(value));
            });
            (self.plan.types[ty].cases[case].tag, steps)
        });
        let unknown = Step::Fail(BadTag, "unknown tag {}".to_owned(), Some(tag.clone()));
        let switch = Step::Switch(tag.clone(), arms.collect(), vec![unknown]);
        self.push(switch);
    }

    /// `(reader, base) -> value`: a copy, as a round trip would leave it.
    pub fn carrier(&mut self, ty: usize) -> usize {
        self.function(head("copy", ty, Side::Reader, &["base"], Ty::Named(ty)), |this, params| {
            this.op(Op::Enter, []);
            if this.plan.types[ty].is_plain_enum() {
                return this.finish(params[0].clone());
            }
            this.cases(ty, &params[0], no_variant(), &mut |this, case| {
                let value = this.carry_record(this.record(ty, case), case, &params[0]);
                this.finish(value);
            });
        })
    }

    /// `(a, b) -> bool`: whether a round trip would leave both the same.
    pub fn comparer(&mut self, ty: usize) -> usize {
        self.function(head("same", ty, Side::Pure, &["a", "b"], Ty::Bool), |this, params| {
            this.cases(ty, &params[0], Step::Return(Expr::bool(false)), &mut |this, case| {
                let record = this.record(ty, case);
                let [a, b] = [0, 1].map(|side| this.fields_of(record, case, &params[side]));
                let mut terms = vec![this.is_case(ty, &params[1], case)];
                terms
                    .extend((0..a.len()).map(|i| this.same_field(&record.fields[i], &a[i], &b[i])));
                this.push(Step::Return(Expr::and(terms)));
            });
        })
    }

    /// Whether a `transient` field is present in `value`.
    pub fn holds_event(&mut self, ty: usize, value: &Expr) -> Expr {
        if !has_transients(self.definition(ty), &mut Vec::new()) {
            return Expr::bool(false);
        }
        let function = self.function(
            head("has event", ty, Side::Pure, &["value"], Ty::Bool),
            |this, params| {
                this.cases(ty, &params[0], Step::Return(Expr::bool(false)), &mut |this, case| {
                    let record = this.record(ty, case);
                    let fields = record.fields.iter().zip(this.fields_of(record, case, &params[0]));
                    let events: Vec<_> =
                        fields.map(|(field, value)| this.field_event(field, &value)).collect();
                    this.push(Step::Return(Expr::or(events)));
                });
            },
        );
        self.call(function, [value.clone()])
    }

    /// `(base, value) -> bool`: whether there is anything to send.
    pub fn changed(&mut self, ty: usize) -> usize {
        self.function(
            head("needs delta", ty, Side::Pure, &["base", "value"], Ty::Bool),
            |this, params| {
                let same = this.comparer(ty);
                let differs = this.call(same, params.to_vec()).negated();
                let changed = Expr::or([differs, this.holds_event(ty, &params[1])]);
                this.push(Step::Return(changed));
            },
        )
    }
}
