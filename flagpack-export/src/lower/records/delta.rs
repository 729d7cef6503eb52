//! What a delta compares a field with, and when it sends the field.

use flagpack::ErrorKind::BadLength;
use flagpack::schema::Comparison::Ne;
use flagpack::schema::registry::{Field, Record, Role, Type};

use super::condition::Numbers;
use super::presence::{FieldValue, PresenceBit};
use crate::lower::state::Lower;
use crate::lower::values::context::{Context, Count};
use crate::lower::values::length::utf8;
use crate::plan::{Expr, Stmt};

/// What a field is compared with.
#[derive(Clone)]
pub enum DeltaBase {
    FullForm,
    Default,
    /// In a delta, its value in the baseline.
    Baseline(FieldValue),
}

impl DeltaBase {
    pub fn baseline(&self) -> Option<&FieldValue> {
        if let Self::Baseline(base) = self { Some(base) } else { None }
    }

    pub fn unit(&self, index: Option<&Expr>) -> Self {
        self.baseline().map_or_else(|| self.clone(), |base| Self::Baseline(base.unit(index)))
    }
}

/// The context of the value of `field`. It has the baseline of a field with no bit, if that uses
/// it.
pub fn field_context<'a>(field: &'a Field, numbers: &Numbers, against: &DeltaBase) -> Context<'a> {
    let factors: Vec<_> = field.count.iter().map(|index| numbers[index].clone()).collect();
    let context = Context::of(field, &factors);
    let uses_baseline = matches!(field.role, Role::Always | Role::When(_))
        && context.patch.uses_baseline(&field.ty);
    Context {
        base: against.baseline().filter(|_| uses_baseline).map(|base| base.value.clone()),
        ..context
    }
}

impl Lower<'_> {
    /// What each field of this case is compared with. `base` is `None` for the full form.
    pub fn against(&mut self, record: &Record, case: usize, base: Option<&Expr>) -> Vec<DeltaBase> {
        let Some(base) = base else { return vec![DeltaBase::FullForm; record.fields.len()] };
        let fields = record.fields.iter().zip(self.fields_of(record, case, base));
        let choose = |(field, base)| {
            if record.has_baseline(field) { DeltaBase::Baseline(base) } else { DeltaBase::Default }
        };
        fields.map(choose).collect()
    }

    /// Whether a delta sets the bit. With no `base` it does so when the full form would.
    pub fn delta_bit(
        &mut self,
        unit: PresenceBit<'_>,
        base: Option<&FieldValue>,
        new: &FieldValue,
    ) -> Expr {
        match base {
            Some(base) if !unit.wire.is_bool() => Expr::or([
                self.same_unit(unit, base, new).negated(),
                self.unit_has_transient(unit, new),
            ]),
            _ => self.is_present(unit, &new.value),
        }
    }

    /// The value as the receiver holds it: the default if `lossy` drops it, or if there is none.
    pub fn as_received(
        &mut self,
        hint: &str,
        unit: PresenceBit<'_>,
        value: Option<&FieldValue>,
    ) -> Expr {
        let absent = self.absent_value(unit);
        let absent = self.operand(absent);
        let Some(value) = value else { return absent };
        let chosen = self.is_dropped(unit, value).choose(absent, value.value.clone());
        self.bind(hint, chosen)
    }

    /// Sets `local` to the default itself if it rounds to that, as decoding the full form would.
    pub fn snap_to_default(&mut self, unit: PresenceBit<'_>, local: &FieldValue, condition: Expr) {
        let rounds = Expr::and([condition, self.rounds_to_default(unit, local)]);
        self.when(rounds, |this| {
            let absent = this.absent_value(unit);
            this.push(Stmt::Set { target: local.value.clone(), value: absent });
        });
    }

    /// Fails if a delta leaves a list as it was, although its `count` has changed.
    pub fn check_unchanged_count(
        &mut self,
        unit: PresenceBit<'_>,
        value: &FieldValue,
        context: &Context<'_>,
    ) {
        if let Some(count) = &context.count {
            let stale = Expr::and([
                self.is_sent(unit, value),
                self.differs_from_count(unit.wire, &value.value, count),
            ]);
            self.fail_if(stale, BadLength, "its count changed, but its length did not");
        }
    }

    /// Whether `value` holds a string or a list whose length is not `count`.
    fn differs_from_count(&mut self, wire: &Type, value: &Expr, count: &Count) -> Expr {
        let Count { negative, product } = count.clone();
        match wire {
            Type::Text(_) => Expr::or([negative, utf8(value).len().compare(Ne, product)]),
            Type::List(..) | Type::Map(..) => {
                Expr::or([negative, value.len().compare(Ne, product)])
            }
            Type::Option(inner) => Expr::and([
                value.is_some(),
                self.differs_from_count(inner, &self.unwrap(inner, value), count),
            ]),
            Type::Boxed(contents) => self.differs_from_count(contents, &value.contents(), count),
            Type::Whole(inner) | Type::Masked(inner, ..) => {
                self.differs_from_count(inner, value, count)
            }
            Type::Tuple(_, members) => {
                let members = members.iter().enumerate().map(|(i, member)| {
                    self.differs_from_count(&member.1, &self.member(value, 0, i), count)
                });
                Expr::or(members.collect::<Vec<_>>())
            }
            Type::Array(element, _) => self.any(
                "miscount",
                std::slice::from_ref(value),
                &[negative, product],
                &|this, x| {
                    this.differs_from_count(
                        element,
                        &x[0],
                        &Count { negative: x[1].clone(), product: x[2].clone() },
                    )
                },
            ),
            _ => Expr::bool(false),
        }
    }
}
