//! `when`, and the numbers that a field takes from the others of its record.

use std::collections::BTreeMap;

use flagpack::ErrorKind::{Conflict, Lost};
use flagpack::schema::Comparison::{Eq, Ne};
use flagpack::schema::registry::{Body, Field, Record, Role, Type};
use flagpack::schema::{Int, Subject, Term, Test};

use super::presence::PresenceBit;
use super::word::{bit, unsigned_for};
use crate::lower::state::Lower;
use crate::lower::values::adjust::clamped;
use crate::lower::values::coding::{low_bits, raw_type};
use crate::lower::values::context::Context;
use crate::plan::{Expr, Ty};

const NONE_WHEN_SENT: &str = "its `when` holds, so it cannot be `None`";

/// What each field that another names stands for, by its position: a `bool` or an integer.
pub type Numbers = BTreeMap<usize, Expr>;

/// Whether `term` holds for `number`.
fn passes(term: &Term, number: &Expr) -> Expr {
    let Ty::Int(int) = number.ty else {
        let [if_clear, if_set] = [0, 1].map(|value| Expr::bool(term.holds(value)));
        return Expr::or([
            Expr::and([number.clone(), if_set]),
            Expr::and([number.clone().negated(), if_clear]),
        ]);
    };
    match term.test {
        // A constant that the type cannot hold is on one side of all its values.
        Test::Compare(_) if !int.holds(term.constant) => Expr::bool(term.holds(0)),
        Test::Compare(op @ (Eq | Ne)) => {
            number.clone().compare(op, Expr::int(&number.ty, term.constant))
        }
        Test::Compare(op) => number.clone().versus(op, term.constant),
        Test::AnyBit => has_any_bit(number, int, term.constant),
    }
}

fn has_any_bit(number: &Expr, int: Int, mask: i128) -> Expr {
    let (unsigned, mut own) =
        (unsigned_for(int.bits()), mask as u128 & u128::MAX >> (128 - int.bits()));
    // In two's complement, each bit above the sign is a copy of it.
    if int.signed && mask >> int.bits() != 0 {
        own |= 1 << (int.bits() - 1);
    }
    let bits = if int.signed {
        low_bits(number.clone(), int.bits(), unsigned)
    } else {
        number.clone().cast(&Ty::Int(unsigned))
    };
    Expr::and([Expr::bool(own != 0), bit(&bits, &Expr::mask(&bits.ty, own))])
}

impl Lower<'_> {
    /// The numbers that `field` names. A field that is not yet among `values` is taken from
    /// `flags`.
    pub fn numbers_for(
        &mut self,
        record: &Record,
        field: &Field,
        values: &[Expr],
        flags: &Expr,
    ) -> Numbers {
        let subjects = field.condition.iter().map(|term| term.subject).chain(field.context);
        let named = subjects
            .filter_map(|it| if let Subject::Field(index) = it { Some(index) } else { None });
        let mut numbers = Numbers::new();
        for index in named.chain(field.count.iter().copied()) {
            numbers.entry(index).or_insert_with(|| match values.get(index) {
                Some(value) => self.as_number(&record.fields[index], value),
                None => self.peek_in_word(&record.fields[index], flags),
            });
        }
        numbers
    }

    fn as_number(&mut self, field: &Field, value: &Expr) -> Expr {
        match field.ty.layers().find(|layer| !matches!(layer, Type::Whole(_))) {
            Some(&Type::Int(integer)) => clamped(integer, value),
            Some(&Type::Derived(derived, _)) => {
                let int = match (&field.role, &self.registry[derived].body) {
                    (Role::Always, &Body::Enum(tag, _)) => raw_type(tag),
                    _ => unsigned_for(field.bits.len() as u32),
                };
                let ty = self.declare(derived);
                self.tag_of(ty, int, value)
            }
            _ => value.clone(),
        }
    }

    /// Whether the `when` of `field` holds.
    pub fn condition(&mut self, field: &Field, numbers: &Numbers) -> Expr {
        let (mut terms, mut context) = (Vec::new(), None);
        for term in &field.condition {
            let number = match term.subject {
                Subject::Field(index) => &numbers[&index],
                Subject::Context => {
                    context.get_or_insert_with(|| self.context_number(Expr::and(terms.clone())))
                }
            };
            terms.push(passes(term, number));
        }
        Expr::and(terms)
    }

    /// Writes a `when` field, whose condition `holds` or not.
    pub fn write_conditional(
        &mut self,
        unit: PresenceBit<'_>,
        holds: Expr,
        value: &Expr,
        context: &Context<'_>,
    ) {
        let is_option = matches!(unit.wire, Type::Option(_));
        let send = |this: &mut Self| {
            if is_option {
                this.fail_if(value.is_some().negated(), Conflict, NONE_WHEN_SENT);
            }
            if is_option && context.base.is_none() {
                this.write_present(unit.wire, value, context);
            } else {
                this.write(unit.wire, value, context);
            }
        };
        self.branch(holds, send, |this| {
            let is_lost = this.is_default(unit, value).negated();
            this.fail_if(is_lost, Lost, "its `when` does not hold, yet it is not the default");
        });
    }

    pub fn read_conditional(
        &mut self,
        unit: PresenceBit<'_>,
        holds: Expr,
        context: &Context<'_>,
    ) -> Expr {
        let sent = |this: &mut Self| match unit.wire {
            Type::Option(_) if context.base.is_none() => this.read_present(unit.wire, context),
            Type::Option(_) => {
                let value = this.read(unit.wire, context);
                let value = this.bind(context.hint, value);
                this.fail_if(value.is_some().negated(), Conflict, NONE_WHEN_SENT);
                value
            }
            _ => this.read(unit.wire, context),
        };
        self.select(context.hint, holds, sent, |this| this.charged_absent(unit))
    }
}
