//! Writing the fields of a struct or a variant, in full or as a delta.

use flagpack::ErrorKind::OutOfRange;
use flagpack::schema::Op::Gt;
use flagpack::schema::{Field, Record, Role, Shape, Word};

use super::field::{Flagged, Held, has_baseline, is_nested, is_outside};
use super::word::{bit, holder, word_type};
use super::{Context, Lower};
use crate::plan::{Expr, Stmt, Track, Ty};

/// What a field is written or read against.
#[derive(Clone)]
pub enum Against {
    /// Nothing: this is the full form.
    Nothing,
    /// In a delta, its default.
    Default,
    Baseline(Held),
}

impl Against {
    pub fn baseline(&self) -> Option<&Held> {
        if let Self::Baseline(base) = self { Some(base) } else { None }
    }

    pub fn unit(&self, index: Option<&Expr>) -> Self {
        self.baseline().map_or_else(|| self.clone(), |base| Self::Baseline(base.unit(index)))
    }
}

impl Lower {
    /// What each field of this case is sent against.
    pub fn against(
        &mut self,
        record: &'static Record,
        case: usize,
        base: Option<&Expr>,
    ) -> Vec<Against> {
        let Some(base) = base else { return vec![Against::Nothing; record.fields.len()] };
        let fields = record.fields.iter().zip(self.fields_of(record, case, base));
        let choose = |(field, base)| {
            if has_baseline(record, field) { Against::Baseline(base) } else { Against::Default }
        };
        fields.map(choose).collect()
    }

    pub fn write_record(
        &mut self,
        record: &'static Record,
        case: usize,
        base: Option<&Expr>,
        value: &Expr,
    ) {
        let (fields, against) =
            (self.fields_of(record, case, value), self.against(record, case, base));
        let values: Vec<_> = fields.iter().map(|field| field.value.clone()).collect();
        let mut flags = Expr::bool(false);
        for i in 0..=record.fields.len() {
            if let Some(word) = record.word.as_ref().filter(|word| word.position == i) {
                flags = self.compute_word(record, word, &against, &fields);
                self.write_word(record, word, &flags);
            }
            let Some(field) = record.fields.get(i) else { break };
            let context = Self::context(field, &values);
            self.named(field.name, |this| {
                this.write_field(field, &flags, &against[i], &fields[i], context)
            });
        }
    }

    fn compute_word(
        &mut self,
        record: &'static Record,
        word: &Word,
        against: &[Against],
        fields: &[Held],
    ) -> Expr {
        let flags = self.variable("flags", Expr::mask(&Ty::Int(word_type(word)), word.always));
        for ((field, against), value) in record.fields.iter().zip(against).zip(fields) {
            match (&field.role, field.form.shape) {
                (Role::Always, _) => {}
                (Role::InWord, Shape::Derived(definition)) => {
                    let ty = self.declare(definition);
                    let tag = self.tag_of(ty, holder(field.bits.len() as u32), &value.value);
                    self.pack(field, &flags, tag);
                }
                (Role::InWord, _) => self.pack(field, &flags, value.value.clone()),
                _ => self.each_bit(field, false, &mut |this, index, number| {
                    let (against, value) = (against.unit(index), value.unit(index));
                    let wanted = match (&field.role, Flagged::of(field)) {
                        (Role::Narrow(narrow), _) => is_outside(&value.value, *narrow),
                        (_, unit) => this.delta_bit(
                            unit.expect("it has a presence bit"),
                            against.baseline(),
                            &value,
                        ),
                    };
                    this.when(wanted, |this| {
                        this.push(Stmt::SetBit { word: flags.clone(), index: number })
                    });
                }),
            }
        }
        flags
    }

    fn write_field(
        &mut self,
        field: &'static Field,
        flags: &Expr,
        against: &Against,
        value: &Held,
        context: Context,
    ) {
        match (&field.role, field.form.shape) {
            (Role::Always, _) => {
                let base =
                    against.baseline().filter(|_| is_nested(field)).map(|base| base.value.clone());
                self.write(field.form, &value.value, &Context { base, ..context });
            }
            (Role::InWord, Shape::Derived(definition)) => {
                let ty = self.declare(definition);
                let function = self.variant_writer(ty);
                self.push(Track::PointAtWord);
                self.push(Track::Enter);
                self.run(function, [value.value.clone()]);
                self.push(Track::Leave);
            }
            (Role::InWord, _) => self.check_packed(field.bits.len(), &value.value),
            _ => self.each_bit(field, true, &mut |this, index, number| {
                let (set, value) = (bit(flags, &number), value.unit(index));
                match (&field.role, Flagged::of(field)) {
                    (Role::Narrow(narrow), _) => this.branch(
                        set,
                        |this| this.write(field.units().0, &value.value, &context),
                        |this| this.put(value.value.clone(), *narrow, field.form.spec.big),
                    ),
                    (_, unit) => {
                        let unit = unit.expect("it has a presence bit");
                        this.write_flagged(unit, set, &against.unit(index), &value, &context);
                    }
                }
            }),
        }
    }

    fn check_packed(&mut self, bits: usize, value: &Expr) {
        if bits < 128 {
            self.when(value.clone().versus(Gt, i128::MAX >> (127 - bits)), |this| {
                let message = format!("{{}} does not fit in its {bits}-bit part of the flags");
                this.push(Track::PointAtWord);
                this.push(Stmt::Fail { kind: OutOfRange, message, number: Some(value.clone()) });
            });
        }
    }

    fn write_flagged(
        &mut self,
        unit: Flagged,
        set: Expr,
        against: &Against,
        value: &Held,
        context: &Context,
    ) {
        let is_full = matches!(against, Against::Nothing);
        // What the full form would refuse, a delta refuses too.
        let sent = if is_full { set.clone() } else { self.is_sent(unit, value) };
        let (faulty, kind, message) = self.fault(unit, &value.value, sent);
        self.refuse(faulty, kind, message);
        if is_full || unit.form.shape.is_bool() {
            return self.when(set, |this| this.write_present(unit.form, &value.value, context));
        }
        let send = |this: &mut Self| {
            let base = unit.nested.then(|| this.or_absent("old", unit, against.baseline()));
            let new = this.or_absent(context.hint, unit, Some(value));
            this.write(unit.form, &new, &Context { base, ..context.clone() });
        };
        self.branch(set, send, |this| this.refuse_stale(unit, value, context));
    }
}
