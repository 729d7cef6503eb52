//! What limits a number besides its width: its domain, and the value that `none` takes from it.

use flagpack::ErrorKind::OutOfRange;
use flagpack::schema::Comparison::{Eq, Ge, Gt, Le, Lt, Ne};
use flagpack::schema::Domain;
use flagpack::schema::registry::{Integer, Type, Value};

use super::adjust::clamped;
use super::coding::raw_type;
use super::context::Context;
use crate::lower::state::Lower;
use crate::plan::{Builtin, Expr, Kind, New, Ty};

const MEANS_NONE: &str = "it is the value that stands for `None`";

/// The values of an integer that its domain lacks, and the error for one.
fn outside_domain(value: &Expr, domain: Domain) -> (Expr, String) {
    let is = |op, number| value.clone().versus(op, number);
    match domain {
        Domain::Any | Domain::Seconds => (Expr::bool(false), String::new()),
        Domain::NonZero => (is(Eq, 0), "it cannot be {}".into()),
        Domain::Char => {
            let is_surrogate = Expr::and([is(Ge, 0xd800), is(Le, 0xdfff)]);
            (Expr::or([is_surrogate, is(Gt, char::MAX as i128)]), "{} is not a character".into())
        }
        Domain::AtMost(most) => (is(Gt, most.into()), format!("{{}} is over the most, {most}")),
    }
}

impl Lower<'_> {
    /// Refuses a number that the Rust type cannot hold although its port's type can, and returns
    /// it.
    pub fn in_domain(&mut self, wire: &Type, value: Expr) -> Expr {
        let (Type::Int(integer) | Type::Scaled(_, _, integer)) = *wire else { return value };
        if integer.domain == Domain::Any {
            return value;
        }
        let value = self.bind("number", value);
        if integer.domain == Domain::Seconds {
            let seconds = self.rounded(wire, &value);
            let [zero, limit] = [0.0, Domain::SECONDS_LIMIT]
                .map(|it: f64| Expr::new(Ty::Float(8), Kind::Float(it.to_bits())));
            let is_outside =
                Expr::or([seconds.clone().compare(Lt, zero), seconds.compare(Ge, limit)]);
            self.fail_if(is_outside, OutOfRange, "the time is negative, or too long");
        }
        let (is_outside, message) = outside_domain(&value, integer.domain);
        self.fail_with_number_if(is_outside, OutOfRange, message, &value);
        value
    }

    /// Whether a scaled float can be written, and the steps that it would be.
    pub fn steps_of(&mut self, wire: &Type, value: &Expr) -> (Expr, Expr) {
        let &Type::Scaled(bytes, range, steps) = wire else {
            unreachable!("{wire:?} has no scale")
        };
        let (scale, value) = (self.scaling(bytes, range, steps), Box::new(value.clone()));
        let can_scale = Expr::builtin(Ty::Bool, Builtin::CanScale { value: value.clone(), scale });
        (can_scale, Expr::builtin(Ty::Int(range.range), Builtin::ToSteps { value, scale }))
    }

    /// The steps of a scaled float, which is refused if it cannot be written.
    pub fn checked_steps(&mut self, wire: &Type, value: &Expr) -> Expr {
        let value = self.in_domain(wire, value.clone());
        let (can_scale, steps) = self.steps_of(wire, &value);
        self.fail_if(
            can_scale.negated(),
            OutOfRange,
            "the scaled value is not finite, or does not fit",
        );
        steps
    }

    /// The number that was read as `raw`, which for a scaled float is its steps.
    pub fn number_from(&mut self, wire: &Type, raw: Expr) -> Expr {
        let value = match *wire {
            Type::Int(integer) => self.unadjusted(integer, raw),
            Type::Scaled(bytes, scale, integer) => {
                let from_steps = Builtin::FromSteps {
                    steps: raw.clone().into(),
                    scale: self.scaling(bytes, scale, integer),
                };
                let value = self.variable("number", Expr::builtin(Ty::Float(bytes), from_steps));
                // As `Scale::is_never_written` in the runtime.
                let is_huge = Expr::or([
                    raw.clone().versus(Gt, (1 << 52) - 1),
                    raw.clone().versus(Lt, 1 - (1 << 52)),
                ]);
                let (can_scale, again) = self.steps_of(wire, &value);
                let found = Expr::and([
                    Expr::bool(!scale.moves_values()),
                    Expr::or([Expr::bool(bytes == 4), is_huge]),
                    Expr::or([can_scale.negated(), again.compare(Ne, raw)]),
                ]);
                self.fail_if_strict(found, "a number of steps that the float cannot hold exactly");
                value
            }
            _ => raw,
        };
        self.in_domain(wire, value)
    }

    fn none_as_float(&mut self, number: &Type, none: i128) -> Expr {
        let value = match number {
            Type::Float(4, _) => Value::F32((none as f32).to_bits()),
            _ => Value::F64((none as f64).to_bits()),
        };
        self.literal(number, &value)
    }

    /// Reads a number as the wire has it, and says whether it is `none`.
    fn read_raw(&mut self, number: &Type, none: i128, context: &Context<'_>) -> (Expr, Expr) {
        if let Some(integer) = integer_of(number) {
            let raw = self.read_integer(integer);
            let raw = self.variable("raw", raw);
            return (raw.clone(), raw.versus(Eq, none));
        }
        let (raw, none) = (self.read(number, context), self.none_as_float(number, none));
        let raw = self.variable("raw", raw);
        (raw.clone(), self.same(number, &raw, &none))
    }

    /// Reads an option of the type `ty` that has no 0 or 1 byte.
    pub fn read_or_none(
        &mut self,
        ty: &Ty,
        number: &Type,
        none: i128,
        context: &Context<'_>,
    ) -> Expr {
        let (raw, is_none) = self.read_raw(number, none, context);
        let some = |this: &mut Self| Self::some(ty, this.number_from(number, raw));
        self.select(context.hint, is_none.negated(), some, |_| {
            Expr::construct(ty.clone(), New::None)
        })
    }

    /// Reads the contents of such an option, where a bit has said that it is `Some`.
    pub fn read_not_none(&mut self, number: &Type, none: i128, context: &Context<'_>) -> Expr {
        let (raw, is_none) = self.read_raw(number, none, context);
        self.fail_if(is_none, OutOfRange, MEANS_NONE);
        self.number_from(number, raw)
    }

    pub fn write_none(&mut self, number: &Type, none: i128, context: &Context<'_>) {
        let Some(integer) = integer_of(number) else {
            let none = self.none_as_float(number, none);
            return self.write(number, &none, context);
        };
        self.write_integer(integer, Expr::int(&Ty::Int(raw_type(integer)), none));
    }

    pub fn write_not_none(
        &mut self,
        number: &Type,
        none: i128,
        value: &Expr,
        context: &Context<'_>,
    ) {
        let is_none = match number {
            &Type::Int(integer) if integer.int.holds(none + integer.offset) => {
                clamped(integer, value).versus(Eq, none + integer.offset)
            }
            Type::Int(_) => Expr::bool(false),
            Type::Scaled(..) => {
                let (can_scale, steps) = self.steps_of(number, value);
                Expr::and([can_scale, steps.versus(Eq, none)])
            }
            _ => {
                let none = self.none_as_float(number, none);
                self.same(number, value, &none)
            }
        };
        self.fail_if(is_none, OutOfRange, MEANS_NONE);
        self.write(number, value, context);
    }
}

/// The integer that a number is written as. A float with no `scale` has none.
pub fn integer_of(number: &Type) -> Option<Integer> {
    match *number {
        Type::Int(integer) | Type::Scaled(_, _, integer) => Some(integer),
        _ => None,
    }
}
