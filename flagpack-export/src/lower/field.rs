//! What can be told about a field from its value: whether it is present, changed or faulty.

use flagpack::ErrorKind;
use flagpack::schema::{Field, Form, Op as Comparison, Patch, Presence, Record, Role, Shape, View};

use super::{Context, Lower};
use crate::plan::{Expr, Ty};

/// A field's value, and whether it shares a bit that is set, which sends it present or not.
#[derive(Clone)]
pub struct Held {
    pub value: Expr,
    pub held: Expr,
}

impl Held {
    pub fn alone(value: Expr) -> Self {
        Self { value, held: Expr::bool(false) }
    }

    /// The element that one bit of the field stands for, or the whole value.
    pub fn unit(&self, index: Option<&Expr>) -> Self {
        index.map_or_else(|| self.clone(), |index| Self::alone(self.value.at(index)))
    }
}

/// What one presence bit stands for: a field, or an element of it.
#[derive(Clone, Copy)]
pub struct Flagged {
    pub form: Form,
    pub presence: &'static Presence,
    pub nested: bool,
}

impl Flagged {
    pub fn of(field: &'static Field) -> Option<Self> {
        let Role::Presence(presence) = &field.role else { return None };
        Some(Self { form: field.units().0, presence, nested: is_nested(field) })
    }
}

pub fn is_nested(field: &Field) -> bool {
    matches!(field.patch, Patch::Nested(_))
}

/// The indices of the fields that share the bit of `field`, itself included, if it is `shared`.
pub fn group(record: &Record, field: &Field) -> Vec<usize> {
    let shares = |other: &Field| {
        matches!(other.role, Role::Presence(Presence { shared: true, .. }))
            && other.bits == field.bits
    };
    (0..record.fields.len()).filter(|&i| shares(&record.fields[i])).collect()
}

/// Whether a delta compares the field with the baseline, and not with its default.
pub fn has_baseline(record: &Record, field: &Field) -> bool {
    !field.transient && !group(record, field).iter().any(|&i| record.fields[i].form.shape.is_bool())
}

impl Lower {
    /// Each of a record's `values` with the state of its shared bit.
    pub fn hold(&mut self, record: &'static Record, values: &[Expr]) -> Vec<Held> {
        let fields = record.fields.iter().zip(values).map(|(field, value)| {
            let present = group(record, field).into_iter().filter_map(|i| {
                Flagged::of(&record.fields[i]).map(|other| self.is_present(other, &values[i]))
            });
            Held { value: value.clone(), held: Expr::or(present.collect::<Vec<_>>()) }
        });
        fields.collect()
    }

    /// The fields of this case of `value`.
    pub fn fields_of(&mut self, record: &'static Record, case: usize, value: &Expr) -> Vec<Held> {
        let values: Vec<_> =
            (0..record.fields.len()).map(|i| self.member(value, case, i)).collect();
        self.hold(record, &values)
    }

    /// What reaches the value of `field`, which comes after the `earlier` values.
    pub fn context(field: &'static Field, earlier: &[Expr]) -> Context {
        let fresh = if let Patch::Nested(fresh) = field.patch { fresh } else { None };
        let count = super::length::Count::new(field.count.iter().map(|&i| earlier[i].clone()));
        Context { hint: field.name, count, base: None, fresh }
    }

    pub fn absent(&mut self, unit: Flagged) -> Expr {
        self.repeated(unit.form, unit.presence.default)
    }

    pub fn is_default(&mut self, unit: Flagged, value: &Expr) -> Expr {
        let differs = self.any_leaf("set", unit.form, value, &|this, form, leaf| {
            let default = this.literal(form, unit.presence.default);
            this.same(form, leaf, &default).negated()
        });
        differs.negated()
    }

    pub fn is_present(&mut self, unit: Flagged, value: &Expr) -> Expr {
        match &unit.presence.predicate {
            Some(predicate) => self.holds(predicate, predicate.path, unit.form, value),
            None => self.is_default(unit, value).negated(),
        }
    }

    /// Whether the full form sends it.
    pub fn is_sent(&mut self, unit: Flagged, value: &Held) -> Expr {
        Expr::or([value.held.clone(), self.is_present(unit, &value.value)])
    }

    /// Whether `lossy` turns it into the default.
    pub fn is_dropped(&mut self, unit: Flagged, value: &Held) -> Expr {
        Expr::and([Expr::bool(unit.presence.lossy), self.is_sent(unit, value).negated()])
    }

    /// Whether it is left out because it is written as the default is, which it may not quite equal.
    pub fn rounds_to_default(&mut self, unit: Flagged, value: &Held) -> Expr {
        let rounded = match unit.form.shape.leaf() {
            Shape::Bool | Shape::Option(_) | Shape::Int(_) | Shape::Text => false,
            Shape::Float(_) => unit.form.spec.scale.is_some(),
            leaf @ Shape::List(_) => {
                !self.literal(unit.form.with(leaf), unit.presence.default).operands().is_empty()
            }
            _ => true,
        };
        let unsent = self.is_sent(unit, value).negated();
        Expr::and([Expr::bool(rounded), unsent, self.is_default(unit, &value.value)])
    }

    /// When the value would not survive being sent under `bit`, and the error for that.
    pub fn fault(
        &mut self,
        unit: Flagged,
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
        let tied = Expr::bool(unit.presence.shared && unit.form.shape.is_switch());
        let conflict = Expr::and([tied, bit, self.is_present(unit, value).negated()]);
        (conflict, ErrorKind::Conflict, "it is absent, but a field that shares its bit is present")
    }

    /// Whether the encoder would send this value as it is.
    pub fn is_canonical(&mut self, unit: Flagged, value: &Held) -> Expr {
        let sent = self.is_sent(unit, value);
        let sound = self.fault(unit, &value.value, sent.clone()).0.negated();
        Expr::and([sound, Expr::or([sent, self.is_default(unit, &value.value)])])
    }

    /// Whether a round trip would leave both the same.
    fn same_unit(&mut self, unit: Flagged, a: &Held, b: &Held) -> Expr {
        let (dropped, other) = (self.is_dropped(unit, a), self.is_dropped(unit, b));
        let same = Expr::or([dropped.clone(), self.same(unit.form, &a.value, &b.value)]);
        Expr::and([dropped.differs(other).negated(), same])
    }

    pub fn same_field(&mut self, field: &'static Field, a: &Held, b: &Held) -> Expr {
        match Flagged::of(field).filter(|unit| unit.presence.lossy) {
            None => self.same(field.form, &a.value, &b.value),
            Some(unit) if !field.each => self.same_unit(unit, a, b),
            Some(unit) => {
                let differs =
                    self.any("differs", &[a.value.clone(), b.value.clone()], &[], &|this, x| {
                        this.same_unit(unit, &Held::alone(x[0].clone()), &Held::alone(x[1].clone()))
                            .negated()
                    });
                differs.negated()
            }
        }
    }

    /// The bit of a delta against `base`, or against the default.
    pub fn delta_bit(&mut self, unit: Flagged, base: Option<&Held>, new: &Held) -> Expr {
        match base {
            Some(base) if !unit.form.shape.is_bool() => {
                Expr::or([self.same_unit(unit, base, new).negated(), self.unit_event(unit, new)])
            }
            _ => self.is_present(unit, &new.value),
        }
    }

    /// What stands for `value` in a delta: the default if it is dropped or there is none.
    pub fn or_absent(&mut self, hint: &str, unit: Flagged, value: Option<&Held>) -> Expr {
        let absent = self.absent(unit);
        let absent = self.operand(absent);
        let Some(value) = value else { return absent };
        let chosen = self.is_dropped(unit, value).choose(absent, value.value.clone());
        self.bind(hint, chosen)
    }

    fn unit_event(&mut self, unit: Flagged, value: &Held) -> Expr {
        if !unit.nested {
            return Expr::bool(false);
        }
        Expr::and([self.has_event(unit.form, &value.value), self.is_dropped(unit, value).negated()])
    }

    /// Whether the field is `transient` and present, or holds one that is.
    pub fn field_event(&mut self, field: &'static Field, value: &Held) -> Expr {
        let test = |this: &mut Self, value: &Held| match Flagged::of(field) {
            Some(unit) if field.transient => this.is_present(unit, &value.value),
            Some(unit) => this.unit_event(unit, value),
            None if is_nested(field) => this.has_event(field.units().0, &value.value),
            None => Expr::bool(false),
        };
        if !field.each {
            return test(self, value);
        }
        let lists = std::slice::from_ref(&value.value);
        self.any("event", lists, &[], &|this, x| test(this, &Held::alone(x[0].clone())))
    }

    /// Whether a `transient` field is present inside a value that is sent as a nested delta.
    pub fn has_event(&mut self, form: Form, value: &Expr) -> Expr {
        let any = |this: &mut Self, element| {
            this.any("event", std::slice::from_ref(value), &[], &|this, x| {
                this.has_event(element, &x[0])
            })
        };
        match form.view() {
            View::Option(inner) => {
                Expr::and([value.is_some(), self.has_event(inner, &self.unwrap(inner, value))])
            }
            View::Array(element, _) => any(self, element),
            View::List(edge, _) => any(self, form.element(edge())),
            View::Boxed(edge) => self.has_event(form.with(edge()), &value.contents()),
            View::Derived(definition, _) => {
                let ty = self.declare(definition);
                self.holds_event(ty, value)
            }
            _ => Expr::bool(false),
        }
    }
}

/// Whether an integer is outside `range`.
pub fn is_outside(value: &Expr, range: flagpack::schema::Int) -> Expr {
    let is_widest = Ty::Int(range) == Ty::unsigned(16);
    let above = if is_widest {
        Expr::bool(false)
    } else {
        value.clone().versus(Comparison::Gt, range.max())
    };
    Expr::or([value.clone().versus(Comparison::Lt, range.min()), above])
}
