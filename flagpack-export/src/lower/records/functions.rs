//! The functions of a derived type. Each is written the first time that something calls it.

use flagpack::schema::Comparison::Eq;
use flagpack::schema::registry::{Body, Variant};

use crate::lower::builder::{Signature, no_variant, signature};
use crate::lower::state::Lower;
use crate::lower::values::coding::raw_type;
use crate::plan::{Expr, FunctionRole, Kind, Require, Stmt, Track, Ty, Write};

/// Whether the path of an error has this variant. One that is all in its tag is left out.
pub fn is_in_path(Variant { magic, record, .. }: &Variant) -> bool {
    !magic.is_empty() || !record.fields.is_empty() || record.size.is_some() || record.word.is_some()
}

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
        if let Some(variant) = self.definition(ty).variants().get(case).filter(|it| is_in_path(it))
        {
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
        let value = self.read_record(ty, self.record(ty, case), case, base);
        self.check_variant_fills_size(ty, case);
        value
    }

    /// Leaves the level of nesting and any size before `outer_end`, and returns `value`.
    fn finish(&mut self, value: Expr, outer_end: Option<Expr>) {
        let value = if value.is_constructor() { value } else { self.bind("value", value) };
        self.leave_size(outer_end);
        self.push(Track::Leave);
        self.push(Stmt::Return(value));
    }

    /// The cases of an enum that a delta does not send as the full form does.
    fn delta_cases(&self, ty: usize, base: Option<&Expr>) -> Vec<usize> {
        let cases = self.plan.types[ty].cases.iter().enumerate();
        cases
            .filter(|&(i, case)| {
                base.is_some() && !case.members.is_empty() && Some(i) != self.other_case(ty)
            })
            .map(|(i, _)| i)
            .collect()
    }

    pub fn writer(&mut self, ty: usize, delta: bool) -> usize {
        let (verb, names) =
            if delta { ("write delta", &["base", "value"][..]) } else { ("write", &["value"][..]) };
        self.codec(signature(verb, ty, FunctionRole::Write, names, Ty::Void), |this, params| {
            let (base, value) = (delta.then(|| &params[0]), &params[params.len() - 1]);
            this.push(Track::Enter);
            this.note_first_byte(ty);
            this.magic(|magic| Write::Bytes(magic).into(), &this.definition(ty).magic);
            if let Body::Enum(tag, _) = this.definition(ty).body {
                let size =
                    this.definition(ty).size.map(|size| this.begin_size(size, Track::MarkWord));
                let number = this.tag_of(ty, raw_type(tag), value);
                this.push(Track::Mark);
                this.check_other_tag(ty, tag.span, value);
                this.write_integer(tag, number);
                this.write_variant_against(ty, base, value);
                this.end_size(size, Some(value));
            } else {
                this.write_case(ty, 0, base, value);
            }
            this.push(Track::Leave);
        })
    }

    /// Writes a delta if both are the same variant, and otherwise the variant in full.
    fn write_variant_against(&mut self, ty: usize, base: Option<&Expr>, value: &Expr) {
        let in_full = |this: &mut Self| this.write_variant(ty, value, this.body.first_byte.clone());
        let Some(old) = base.filter(|_| self.plan.types[ty].has_members) else {
            return in_full(self);
        };
        self.cases(ty, value, no_variant(), &mut |this, case| {
            if !this.delta_cases(ty, base).contains(&case) {
                return in_full(this);
            }
            let as_delta = |this: &mut Self| this.write_case(ty, case, base, value);
            this.branch(this.is_case(ty, old, case), as_delta, in_full);
        });
    }

    /// A function for what follows an enum's tag. It takes `head`'s own parameter, and then the
    /// position of the enum's first byte if it needs that.
    fn variant_codec(
        &mut self,
        mut head: Signature<'_>,
        ty: usize,
        body: impl FnOnce(&mut Self, &Expr),
    ) -> usize {
        head.params.extend(self.records_need_first_byte(ty).then_some(("first", Ty::Size)));
        self.codec(head, |this, params| {
            this.body.first_byte = params.get(1).cloned();
            body(this, &params[0])
        })
    }

    /// Writes what follows the tag of `value`, an enum that starts at `first_byte`.
    pub fn write_variant(&mut self, ty: usize, value: &Expr, first_byte: Option<Expr>) {
        let head = signature("write variant", ty, FunctionRole::Write, &["value"], Ty::Void);
        let function = self.variant_codec(head, ty, |this, value| {
            this.cases(ty, value, no_variant(), &mut |this, case| {
                this.write_case(ty, case, None, value)
            });
        });
        let first_byte = first_byte.filter(|_| self.records_need_first_byte(ty));
        self.run_codec(function, ty, [value.clone()].into_iter().chain(first_byte));
    }

    pub fn reader(&mut self, ty: usize, delta: bool) -> usize {
        let (verb, names) = if delta { ("read delta", &["base"][..]) } else { ("read", &[][..]) };
        self.codec(signature(verb, ty, FunctionRole::Read, names, Ty::Named(ty)), |this, params| {
            let base = params.first();
            this.push(Track::Enter);
            this.note_first_byte(ty);
            this.magic(|magic| Require::Magic(magic).into(), &this.definition(ty).magic);
            let Body::Enum(tag, ref variants) = this.definition(ty).body else {
                let value = this.read_case(ty, 0, base);
                return this.finish(value, None);
            };
            let outer_end = this.definition(ty).size.map(|size| this.enter_size(size));
            this.push(Track::Mark);
            let tag = this.read_integer(tag);
            let tag = this.variable("tag", tag);
            for case in this.delta_cases(ty, base) {
                let sent = tag.clone().versus(Eq, variants[case].tag);
                this.when(Expr::and([sent, this.is_case(ty, &params[0], case)]), |this| {
                    let value = this.read_case(ty, case, base);
                    this.finish(value, outer_end.clone());
                });
            }
            let value = this.read_variant(ty, tag, this.body.first_byte.clone());
            this.finish(value, outer_end);
        })
    }

    /// Reads what follows the `tag` of an enum that starts at `first_byte`.
    pub fn read_variant(&mut self, ty: usize, tag: Expr, first_byte: Option<Expr>) -> Expr {
        let mut head = signature("read variant", ty, FunctionRole::Read, &[], Ty::Named(ty));
        head.params.push(("tag", tag.ty.clone()));
        let function = self.variant_codec(head, ty, |this, tag| {
            this.switch_on_tag(ty, tag, &mut |this, case| this.read_case(ty, case, None));
        });
        let first_byte = first_byte.filter(|_| self.records_need_first_byte(ty));
        self.call_codec(function, ty, [tag].into_iter().chain(first_byte))
    }

    /// `(reader, base) -> value`: a copy, as a round trip would leave it.
    pub fn copier(&mut self, ty: usize) -> usize {
        self.function(
            signature("copy", ty, FunctionRole::Read, &["base"], Ty::Named(ty)),
            |this, params| {
                this.push(Track::Enter);
                if this.plan.types[ty].is_plain_enum() {
                    return this.finish(params[0].clone(), None);
                }
                this.cases(ty, &params[0], no_variant(), &mut |this, case| {
                    let value = this.copy_record(this.record(ty, case), case, &params[0]);
                    this.finish(value, None);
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
