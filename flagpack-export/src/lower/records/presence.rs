//! Conditions on a field with a presence bit: whether it is present, sent, dropped or invalid.

use flagpack::ErrorKind;
use flagpack::schema::registry::{Field, Presence, Record, Role, Type};

use crate::lower::state::Lower;
use crate::lower::values::context::Patch;
use crate::plan::{Expr, New, Ty};

/// The value of a field.
#[derive(Clone)]
pub struct FieldValue {
    pub value: Expr,
    /// Whether it shares a bit that is set. It is then sent even if it is absent.
    pub shared_bit: Expr,
}

impl FieldValue {
    pub fn unshared(value: Expr) -> Self {
        Self { value, shared_bit: Expr::bool(false) }
    }

    /// The element that one bit of the field stands for, or the whole value.
    pub fn unit(&self, index: Option<&Expr>) -> Self {
        index.map_or_else(|| self.clone(), |index| Self::unshared(self.value.at(index)))
    }
}

/// What one presence bit stands for: a field, or an element of it.
#[derive(Clone, Copy)]
pub struct PresenceBit<'a> {
    pub wire: &'a Type,
    pub presence: &'a Presence,
    pub patch: Patch,
}

impl<'a> PresenceBit<'a> {
    pub fn of(field: &'a Field) -> Option<Self> {
        Some(Self { wire: field.unit(), presence: field.presence()?, patch: Patch::of(field) })
    }

    /// The same for a field with `when`, which has no bit but is absent in the same way.
    pub fn of_condition(field: &'a Field) -> Option<Self> {
        let Role::When(presence) = &field.role else { return None };
        Some(Self { wire: &field.ty, presence, patch: Patch::of(field) })
    }
}

/// Whether it is a vector with a bit for each component.
pub fn is_split_vector(field: &Field) -> bool {
    field.each && matches!(field.ty, Type::Tuple(..))
}

impl Lower<'_> {
    /// Each of a record's `values` with the state of its shared bit.
    pub fn with_shared_bits(&mut self, record: &Record, values: &[Expr]) -> Vec<FieldValue> {
        let fields = record.fields.iter().zip(values).map(|(field, value)| {
            let present = record.sharing_bit_of(field).into_iter().filter_map(|i| {
                PresenceBit::of(&record.fields[i]).map(|other| self.is_present(other, &values[i]))
            });
            FieldValue { value: value.clone(), shared_bit: Expr::or(present.collect::<Vec<_>>()) }
        });
        fields.collect()
    }

    /// The fields of this case of `value`.
    pub fn fields_of(&mut self, record: &Record, case: usize, value: &Expr) -> Vec<FieldValue> {
        let values: Vec<_> = record
            .fields
            .iter()
            .enumerate()
            .map(|(i, field)| self.as_units(field, self.member(value, case, i)))
            .collect();
        self.with_shared_bits(record, &values)
    }

    /// A vector with a bit for each component goes as an array of them, with constant indices.
    fn as_units(&self, field: &Field, value: Expr) -> Expr {
        if !is_split_vector(field) {
            return value;
        }
        let items: Vec<_> = (0..field.bits.len()).map(|i| self.member(&value, 0, i)).collect();
        Expr::construct(Ty::Array(items[0].ty.clone().into(), items.len()), New::Items(items))
    }

    /// The value when the bit is clear.
    pub fn absent_value(&mut self, unit: PresenceBit<'_>) -> Expr {
        self.repeated(unit.wire, &unit.presence.default)
    }

    pub fn charged_absent(&mut self, unit: PresenceBit<'_>) -> Expr {
        let absent = self.absent_value(unit);
        self.charged(absent)
    }

    pub fn is_default(&mut self, unit: PresenceBit<'_>, value: &Expr) -> Expr {
        let differs = self.any_innermost("set", unit.wire, value, &|this, wire, leaf| {
            let default = this.literal(wire, &unit.presence.default);
            this.same(wire, leaf, &default).negated()
        });
        differs.negated()
    }

    /// Whether the value itself calls for its bit.
    pub fn is_present(&mut self, unit: PresenceBit<'_>, value: &Expr) -> Expr {
        match &unit.presence.predicate {
            Some(predicate) => self.passes_predicate(predicate, &predicate.path, unit.wire, value),
            None => self.is_default(unit, value).negated(),
        }
    }

    /// Whether the default calls for its bit. It is true unless that is known not to be so.
    pub fn may_be_present_by_default(&mut self, unit: PresenceBit<'_>) -> bool {
        let element = PresenceBit { wire: unit.wire.innermost(), ..unit };
        let default = self.absent_value(element);
        !self.is_present(element, &default).is(false)
    }

    /// Whether the full form sends it.
    pub fn is_sent(&mut self, unit: PresenceBit<'_>, value: &FieldValue) -> Expr {
        Expr::or([value.shared_bit.clone(), self.is_present(unit, &value.value)])
    }

    /// Whether `lossy` turns it into the default.
    pub fn is_dropped(&mut self, unit: PresenceBit<'_>, value: &FieldValue) -> Expr {
        Expr::and([Expr::bool(unit.presence.lossy), self.is_sent(unit, value).negated()])
    }

    /// Whether it is left out because it would be written as the default is. With `scale`, the two
    /// may still differ a little.
    pub fn rounds_to_default(&mut self, unit: PresenceBit<'_>, value: &FieldValue) -> Expr {
        let rounded = match unit.wire.innermost() {
            Type::Int(integer) => integer.clamp,
            Type::Bool | Type::Option(_) | Type::Float(..) | Type::Text(_) => false,
            list @ (Type::List(..) | Type::Map(..) | Type::MaskedMap(..)) => {
                !self.literal(list, &unit.presence.default).operands().is_empty()
            }
            _ => true,
        };
        let unsent = self.is_sent(unit, value).negated();
        Expr::and([Expr::bool(rounded), unsent, self.is_default(unit, &value.value)])
    }

    /// The condition under which a value cannot be encoded with its bit as `bit`, and the error.
    pub fn encode_error(
        &mut self,
        unit: PresenceBit<'_>,
        value: &Expr,
        bit: Expr,
    ) -> (Expr, ErrorKind, &'static str) {
        if unit.presence.predicate.is_some() && !unit.presence.lossy {
            let differs = self.is_default(unit, value).negated();
            // Under `!= C` with the default `C`, whatever differs is sent.
            let can_lose = Expr::bool(differs != self.is_present(unit, value));
            let lost = Expr::and([can_lose, bit.negated(), differs]);
            let message = "it fails `present_if`, yet is not the default";
            return (lost, ErrorKind::Lost, message);
        }
        let tied = Expr::bool(unit.presence.shared && unit.wire.is_bool_or_option());
        let conflict = Expr::and([tied, bit, self.is_present(unit, value).negated()]);
        (conflict, ErrorKind::Conflict, "it is absent, but a field that shares its bit is present")
    }

    /// Whether the encoder would send this value as it is.
    pub fn is_canonical(&mut self, unit: PresenceBit<'_>, value: &FieldValue) -> Expr {
        let sent = self.is_sent(unit, value);
        let sound = self.encode_error(unit, &value.value, sent.clone()).0.negated();
        let is_default = self.is_default(unit, &value.value);
        if sent == is_default.clone().negated() {
            return sound;
        }
        Expr::and([sound, Expr::or([sent, is_default])])
    }

    /// Whether a round trip would leave both the same.
    pub fn same_unit(&mut self, unit: PresenceBit<'_>, a: &FieldValue, b: &FieldValue) -> Expr {
        let (dropped, other) = (self.is_dropped(unit, a), self.is_dropped(unit, b));
        let same = Expr::or([dropped.clone(), self.same(unit.wire, &a.value, &b.value)]);
        Expr::and([dropped.differs(other).negated(), same])
    }

    pub fn same_field(&mut self, field: &Field, a: &FieldValue, b: &FieldValue) -> Expr {
        match PresenceBit::of(field).filter(|unit| unit.presence.lossy) {
            None => self.same(&field.ty, &a.value, &b.value),
            Some(unit) if !field.each => self.same_unit(unit, a, b),
            Some(unit) => self.any_unit_differs(unit, &a.value, &b.value).negated(),
        }
    }

    /// Whether a round trip would tell apart any two elements of these lists, which have a bit
    /// each.
    pub fn any_unit_differs(&mut self, unit: PresenceBit<'_>, a: &Expr, b: &Expr) -> Expr {
        self.any("differs", &[a.clone(), b.clone()], &[], &|this, pair| {
            let [a, b] = [0, 1].map(|side| FieldValue::unshared(pair[side].clone()));
            this.same_unit(unit, &a, &b).negated()
        })
    }
}
