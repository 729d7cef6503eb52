//! Reading and writing a unit: the field, or element of a field, that one bit stands for.

use flagpack::ErrorKind::NonCanonical;
use flagpack::schema::Int;
use flagpack::schema::registry::{Field, Integer, Record, Role, Type};

use super::delta::DeltaBase;
use super::presence::{FieldValue, PresenceBit};
use super::word::bit;
use crate::lower::builder::under_strict;
use crate::lower::state::Lower;
use crate::lower::values::context::Context;
use crate::lower::values::int::is_outside;
use crate::plan::{Expr, Stmt, Track};

const WRONG_BIT: &str = "a bit unsuited to the value";

impl Lower<'_> {
    /// Whether the bit of `value` is to be set.
    pub fn unit_bit(&mut self, field: &Field, against: &DeltaBase, value: &FieldValue) -> Expr {
        match field.role {
            Role::Narrow(small) => is_outside(&value.value, small),
            _ => self.delta_bit(presence_bit(field), against.baseline(), value),
        }
    }

    /// Writes `value`, whose bit is `set`.
    pub fn write_unit(
        &mut self,
        field: &Field,
        set: Expr,
        against: &DeltaBase,
        value: &FieldValue,
        context: &Context<'_>,
    ) {
        match field.role {
            Role::Narrow(small) => self.branch(
                set,
                |this| this.write(field.unit(), &value.value, context),
                |this| {
                    let value = this.in_domain(field.unit(), value.value.clone());
                    this.write_fixed(value, small, field.unit().is_big_endian_int())
                },
            ),
            _ => self.write_flagged(presence_bit(field), set, against, value, context),
        }
    }

    /// Reads the value whose bit is `set`.
    pub fn read_unit(
        &mut self,
        field: &Field,
        set: Expr,
        against: &DeltaBase,
        context: &Context<'_>,
    ) -> Expr {
        match (&field.role, field.unit()) {
            (&Role::Narrow(small), &Type::Int(integer)) => {
                self.read_narrow(integer, small, set, context)
            }
            _ => self.read_flagged(presence_bit(field), set, against, context),
        }
    }

    fn read_narrow(
        &mut self,
        integer: Integer,
        small: Int,
        set: Expr,
        context: &Context<'_>,
    ) -> Expr {
        let wide = |this: &mut Self| {
            let value = this.read(&Type::Int(integer), context);
            let value = this.bind("wide", value);
            this.fail_if_strict(is_outside(&value, small).negated(), "a needlessly wide integer");
            value
        };
        let narrow = |this: &mut Self| this.read(&Type::Int(integer.written_as(small)), context);
        self.select(context.hint, set, wide, narrow)
    }

    pub fn write_flagged(
        &mut self,
        unit: PresenceBit<'_>,
        set: Expr,
        against: &DeltaBase,
        value: &FieldValue,
        context: &Context<'_>,
    ) {
        let is_full = matches!(against, DeltaBase::FullForm);
        // What the full form would refuse, a delta refuses too.
        let sent = if is_full { set.clone() } else { self.is_sent(unit, value) };
        let (faulty, kind, message) = self.encode_error(unit, &value.value, sent);
        self.fail_if(faulty, kind, message);
        if is_full || unit.wire.is_bool() {
            return self.when(set, |this| this.write_present(unit.wire, &value.value, context));
        }
        let send = |this: &mut Self| {
            let base = unit
                .patch
                .uses_baseline(unit.wire)
                .then(|| this.as_received("old", unit, against.baseline()));
            let new = this.as_received(context.hint, unit, Some(value));
            this.write(unit.wire, &new, &Context { base, ..context.clone() });
        };
        self.branch(set, send, |this| this.check_unchanged_count(unit, value, context));
    }

    pub fn read_flagged(
        &mut self,
        unit: PresenceBit<'_>,
        set: Expr,
        against: &DeltaBase,
        context: &Context<'_>,
    ) -> Expr {
        let (wire, hint) = (unit.wire, context.hint);
        if !matches!(against, DeltaBase::FullForm) && !wire.is_bool() {
            return self.read_change(unit, set, against.baseline(), context);
        }
        let present = |this: &mut Self| this.read_present(wire, context);
        let absent = |this: &mut Self| this.charged_absent(unit);
        if unit.presence.shared || wire.is_bool_or_option() {
            return self.select(hint, set, present, absent);
        }
        let checks_clear = self.may_be_present_by_default(unit);
        self.select_and_check(hint, set, present, absent, checks_clear, &|this, value, set| {
            let wrong = wrong_bit(wire, this.is_present(unit, value), set);
            this.fail_if_strict(wrong, WRONG_BIT);
        })
    }

    /// [`select`](Self::select) by the bit `set`, and then `check` the value and the bit. Unless
    /// `checks_clear`, a clear bit is known to pass, and costs nothing.
    fn select_and_check(
        &mut self,
        hint: &str,
        set: Expr,
        if_set: impl FnOnce(&mut Self) -> Expr,
        if_clear: impl FnOnce(&mut Self) -> Expr,
        checks_clear: bool,
        check: &dyn Fn(&mut Self, &Expr, Expr),
    ) -> Expr {
        let checked = |this: &mut Self, value, set| {
            let value = this.assignable(hint, value);
            check(this, &value, set);
            value
        };
        if checks_clear {
            let value = self.select(hint, set.clone(), if_set, if_clear);
            return checked(self, value, set);
        }
        let if_set = |this: &mut Self| {
            let value = if_set(this);
            checked(this, value, Expr::bool(true))
        };
        self.select(hint, set, if_set, if_clear)
    }

    fn read_change(
        &mut self,
        unit: PresenceBit<'_>,
        set: Expr,
        base: Option<&FieldValue>,
        context: &Context<'_>,
    ) -> Expr {
        let hint = context.hint;
        let changed = |this: &mut Self| {
            let base =
                unit.patch.uses_baseline(unit.wire).then(|| this.as_received("old", unit, base));
            this.read(unit.wire, &Context { base, ..context.clone() })
        };
        let unchanged = |this: &mut Self| match base {
            Some(base) => {
                this.check_unchanged_count(unit, base, context);
                this.copy_flagged(unit, base, hint)
            }
            None => this.charged_absent(unit),
        };
        if unit.presence.shared {
            return self.select(hint, set, changed, unchanged);
        }
        let checks_clear = unit.presence.predicate.is_some() || !is_copied_exactly(unit.wire);
        self.select_and_check(hint, set, changed, unchanged, checks_clear, &|this, value, set| {
            let new = FieldValue::unshared(value.clone());
            this.snap_to_default(unit, &new, set.clone());
            let wrong = wrong_bit(unit.wire, this.delta_bit(unit, base, &new), set);
            let found = Expr::or([wrong, this.is_canonical(unit, &new).negated()]);
            this.fail_if_strict(found, WRONG_BIT);
        })
    }

    /// Under `strict`, refuses the shared bit of `first` unless its fields call for it.
    pub fn check_shared_bit(
        &mut self,
        record: &Record,
        first: &Field,
        flags: &Expr,
        against: &[DeltaBase],
        values: &[Expr],
    ) {
        let mask = self.named_bit(first.name, first.bits[0], flags);
        let (set, values) = (bit(flags, &mask), self.with_shared_bits(record, values));
        let (mut asked, mut faults) = (Vec::new(), Vec::new());
        for i in record.sharing_bit_of(first) {
            let unit = PresenceBit::of(&record.fields[i]).expect("a shared bit is a presence bit");
            asked.push(self.delta_bit(unit, against[i].baseline(), &values[i]));
            faults.push(if let DeltaBase::FullForm = against[i] {
                self.encode_error(unit, &values[i].value, set.clone()).0
            } else {
                self.snap_to_default(unit, &values[i], Expr::bool(true));
                self.is_canonical(unit, &values[i]).negated()
            });
        }
        faults.insert(0, Expr::or(asked).differs(set));
        self.when(under_strict(Expr::or(faults)), |this| {
            let message = "strict decoding refuses a shared bit that its values do not call for";
            this.push(Track::Field(first.name));
            this.push(Track::PointAtWord);
            this.push(Stmt::fail(NonCanonical, message, None));
        });
    }
}

/// Whether `strict` refuses the bit `set`, when the decoded value gives `expected`.
pub fn wrong_bit(wire: &Type, expected: Expr, set: Expr) -> Expr {
    if may_lose_steps(wire, true) {
        Expr::and([expected, set.negated()])
    } else {
        expected.differs(set)
    }
}

/// Whether two values that are written differently may decode as the same float. As in the runtime,
/// a float counts as an `f32` unless `is_direct`: only arrays and options lead to it.
fn may_lose_steps(wire: &Type, is_direct: bool) -> bool {
    match wire {
        Type::Scaled(8, scale, _) if is_direct => scale.is_finer_than(f64::MANTISSA_DIGITS),
        Type::Scaled(_, scale, _) => scale.is_finer_than(f32::MANTISSA_DIGITS),
        Type::Array(inner, _)
        | Type::Option(inner)
        | Type::Sentinel(inner, _)
        | Type::Masked(inner, ..)
        | Type::Trailing(inner)
        | Type::MaskedMap(inner, _)
        | Type::Whole(inner) => may_lose_steps(inner, is_direct),
        Type::Boxed(inner) | Type::List(inner, _) | Type::Map(inner, ..) => {
            may_lose_steps(inner, false)
        }
        Type::Tuple(_, members) => members.iter().any(|member| may_lose_steps(&member.1, false)),
        _ => false,
    }
}

/// Whether a delta is sure to see no change between a value and its copy.
fn is_copied_exactly(wire: &Type) -> bool {
    match wire {
        Type::Bool | Type::Int(_) | Type::Float(..) | Type::Text(_) => true,
        Type::Scaled(_, scale, _) => {
            !scale.trunc && scale.offset == 0.0 && scale.span.bits < f32::MANTISSA_DIGITS
        }
        Type::Array(inner, _)
        | Type::Option(inner)
        | Type::Sentinel(inner, _)
        | Type::Whole(inner) => is_copied_exactly(inner),
        _ => false,
    }
}

fn presence_bit(field: &Field) -> PresenceBit<'_> {
    PresenceBit::of(field).expect("any other single bit is a presence bit")
}
