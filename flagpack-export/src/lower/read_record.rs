//! Reading the fields of a struct or a variant, in full or as a delta.

use flagpack::ErrorKind::NonCanonical;
use flagpack::schema::{Field, Record, Repr, Role, Shape};

use super::builder::strictly;
use super::field::{Flagged, Held, group, is_nested, is_outside};
use super::word::{bit, holder};
use super::write_record::Against;
use super::{Context, Lower};
use crate::plan::{Expr, Kind, Stmt, Track, Ty};

const WRONG_BIT: &str = "a bit unsuited to the value";

impl Lower {
    /// Reads this case of the type `ty`, and returns its constructor.
    pub fn read_record(
        &mut self,
        ty: usize,
        record: &'static Record,
        case: usize,
        base: Option<&Expr>,
    ) -> Expr {
        let against = self.against(record, case, base);
        let (mut flags, mut values) = (Expr::bool(false), Vec::new());
        for i in 0..=record.fields.len() {
            if let Some(word) = record.word.as_ref().filter(|word| word.position == i) {
                flags = self.read_word(record, word);
            }
            let Some((field, against)) = record.fields.get(i).zip(against.get(i)) else { break };
            let context = Self::context(field, &values);
            values.push(self.named(field.name, |this| {
                let value = this.read_field(field, &flags, against, context);
                this.own(field.name, value)
            }));
        }
        for (i, field) in record.fields.iter().enumerate() {
            if group(record, field).first() == Some(&i) {
                self.finish_group(record, field, &flags, &against, &values);
            }
        }
        Expr::record(Ty::Named(ty), case, values)
    }

    /// The value in a local, which may be assigned to.
    pub fn own(&mut self, hint: &str, value: Expr) -> Expr {
        if let Kind::Local(_) = value.kind { value } else { self.variable(hint, value) }
    }

    fn read_field(
        &mut self,
        field: &'static Field,
        flags: &Expr,
        against: &Against,
        context: Context,
    ) -> Expr {
        let ty = self.ty(field.form);
        match (&field.role, field.form.shape) {
            (Role::Always, _) => {
                let base =
                    against.baseline().filter(|_| is_nested(field)).map(|base| base.value.clone());
                self.read(field.form, &Context { base, ..context })
            }
            (Role::InWord, Shape::Derived(definition)) => {
                let (id, int) = (self.declare(definition), holder(field.bits.len() as u32));
                let (function, tag) =
                    (self.variant_reader(id, int), self.unpack(field, flags, &Ty::Int(int)));
                self.push(Track::PointAtWord);
                self.push(Track::Enter);
                let call = self.call(function, [tag]);
                let value = self.variable(field.name, call);
                self.push(Track::Leave);
                value
            }
            (Role::InWord, _) => self.unpack(field, flags, &ty),
            _ if !field.each => self.read_unit(
                field,
                bit(flags, &Expr::size(field.bits[0].into())),
                against,
                &context,
            ),
            _ => {
                let blank = Expr::blank(ty, Expr::size(field.bits.len()));
                let (items, context) =
                    (self.variable(field.name, blank), Context { hint: "item", ..context });
                self.each_bit(field, true, &mut |this, index, number| {
                    let value =
                        this.read_unit(field, bit(flags, &number), &against.unit(index), &context);
                    this.push(Stmt::Set {
                        target: items.at(index.expect("each element has a bit")),
                        value,
                    });
                });
                items
            }
        }
    }

    /// Reads what one bit stands for.
    fn read_unit(
        &mut self,
        field: &'static Field,
        set: Expr,
        against: &Against,
        context: &Context,
    ) -> Expr {
        let (form, hint) = (field.units().0, context.hint);
        if let Role::Narrow(narrow) = field.role {
            let mut small = form;
            small.spec.repr = Some(Repr::Fixed(narrow));
            let wide = |this: &mut Self| {
                let value = this.read(form, context);
                let value = this.bind("wide", value);
                this.refuse_strictly(
                    is_outside(&value, narrow).negated(),
                    "a needlessly wide integer",
                );
                value
            };
            return self.select(hint, set, wide, |this| this.read(small, context));
        }
        let unit = Flagged::of(field).expect("it has a presence bit");
        if !matches!(against, Against::Nothing) && !form.shape.is_bool() {
            return self.read_change(unit, set, against.baseline(), context);
        }
        let absent = |this: &mut Self| this.charged_absent(unit);
        let value = self.select(hint, set.clone(), |this| this.read_present(form, context), absent);
        if unit.presence.shared || form.shape.is_switch() {
            return value;
        }
        let value = self.own(hint, value);
        let wrong = self.is_present(unit, &value).differs(set);
        self.refuse_strictly(wrong, WRONG_BIT);
        value
    }

    fn read_change(
        &mut self,
        unit: Flagged,
        set: Expr,
        base: Option<&Held>,
        context: &Context,
    ) -> Expr {
        let changed = |this: &mut Self| {
            let base = unit.nested.then(|| this.or_absent("old", unit, base));
            this.read(unit.form, &Context { base, ..context.clone() })
        };
        let unchanged = |this: &mut Self| match base {
            Some(base) => {
                this.refuse_stale(unit, base, context);
                this.carry_flagged(unit, base, context.hint)
            }
            None => this.charged_absent(unit),
        };
        let value = self.select(context.hint, set.clone(), changed, unchanged);
        let new = Held::alone(self.own(context.hint, value));
        if !unit.presence.shared {
            self.snap_to_default(unit, &new, set.clone());
            let wrong = self.delta_bit(unit, base, &new).differs(set);
            let found = Expr::or([wrong, self.is_canonical(unit, &new).negated()]);
            self.refuse_strictly(found, WRONG_BIT);
        }
        new.value
    }

    /// Makes a local that the full form would not send the default itself, as that form does.
    fn snap_to_default(&mut self, unit: Flagged, local: &Held, condition: Expr) {
        let rounds = Expr::and([condition, self.rounds_to_default(unit, local)]);
        self.when(rounds, |this| {
            let absent = this.absent(unit);
            this.push(Stmt::Set { target: local.value.clone(), value: absent });
        });
    }

    /// Under `strict`, refuses the shared bit of `first` unless its fields call for it.
    fn finish_group(
        &mut self,
        record: &'static Record,
        first: &Field,
        flags: &Expr,
        against: &[Against],
        values: &[Expr],
    ) {
        let (set, values) =
            (bit(flags, &Expr::size(first.bits[0].into())), self.hold(record, values));
        let (mut asked, mut faults) = (Vec::new(), Vec::new());
        for i in group(record, first) {
            let unit = Flagged::of(&record.fields[i]).expect("a shared bit is a presence bit");
            asked.push(self.delta_bit(unit, against[i].baseline(), &values[i]));
            faults.push(if let Against::Nothing = against[i] {
                self.fault(unit, &values[i].value, set.clone()).0
            } else {
                self.snap_to_default(unit, &values[i], Expr::bool(true));
                self.is_canonical(unit, &values[i]).negated()
            });
        }
        faults.insert(0, Expr::or(asked).differs(set));
        self.when(strictly(Expr::or(faults)), |this| {
            let message = "strict decoding refuses a shared bit that its values do not call for";
            this.push(Track::Field(first.name));
            this.push(Track::PointAtWord);
            this.push(Stmt::Fail { kind: NonCanonical, message: message.to_owned(), number: None });
        });
    }
}
