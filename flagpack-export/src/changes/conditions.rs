//! `when` and `context`. A condition is settled from the values that the writer can give its
//! subjects.

use std::ops::RangeInclusive;

use super::crossing::Crossing;
use super::pairing::Paired;
use super::report::Effect;
use crate::print::join;
use crate::schema::{Field, Subject, Term, Test, Type, constant};

/// Ranges that hold all the values that a subject can have.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Numbers(Vec<RangeInclusive<i128>>);

/// What is known of `context` at some place. By default it is the caller's.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Context {
    /// The values of the reader's, if a field sets it.
    read: Option<Numbers>,
    /// Whether the writer's may be another number. The two callers are taken to agree.
    may_differ: bool,
}

impl Numbers {
    fn any() -> Self {
        Self(vec![i128::MIN..=i128::MAX])
    }

    /// Whether `term` comes out as `outcome` for all of them.
    fn all_give(&self, term: &Term, outcome: bool) -> bool {
        self.0.iter().all(|range| settle(term, range) == Some(outcome))
    }
}

/// What `term` comes to, if that is the same for all of `range`.
fn settle(term: &Term, range: &RangeInclusive<i128>) -> Option<bool> {
    let (constant, least, greatest) = (term.constant, *range.start(), *range.end());
    let holds = |number: i128| match term.test {
        Test::Eq => number == constant,
        Test::Ne => number != constant,
        Test::Lt => number < constant,
        Test::Le => number <= constant,
        Test::Gt => number > constant,
        Test::Ge => number >= constant,
        Test::AnyBit => number & constant != 0,
    };
    let is_settled = match term.test {
        _ if least == greatest => true,
        Test::Eq | Test::Ne => !range.contains(&constant),
        Test::Lt | Test::Le | Test::Gt | Test::Ge => holds(least) == holds(greatest),
        Test::AnyBit => least >= 0 && constant.trailing_zeros() >= 128 - greatest.leading_zeros(),
    };
    is_settled.then(|| holds(least))
}

pub fn condition_text(terms: &[Term]) -> String {
    if terms.is_empty() { "always".to_owned() } else { join(terms, " && ") }
}

/// The field that `field` takes its context from, unless it passes on the one around it.
fn context_source(field: &Field) -> Option<&String> {
    if let Some(Subject::Field(name)) = &field.context { Some(name) } else { None }
}

impl Crossing<'_> {
    /// The values of a field of the writer.
    fn written_numbers(&self, field: &Field) -> Numbers {
        match (&field.ty, self.writer.enum_of(&field.ty)) {
            (Type::Bool, _) => Numbers(vec![0..=1]),
            // The top half of a `u128` is in no range.
            (Type::Int(it), _) if it.own.0.bits < 128 && !it.range().is_empty() => {
                Numbers(vec![it.range()])
            }
            (_, Some(it)) => {
                let tags: Option<_> =
                    it.variants.iter().map(|it| it.tag.map(|tag| tag..=tag)).collect();
                tags.map_or_else(Numbers::any, Numbers)
            }
            _ => Numbers::any(),
        }
    }

    /// The values that the reader finds for its `subject`. `None` if they are up to the caller.
    fn read_numbers(
        &self,
        subject: &Subject,
        records: &Paired<'_>,
        context: &Context,
    ) -> Option<Numbers> {
        let Subject::Field(name) = subject else { return context.read.clone() };
        if let Some(written) = records.written_as(name) {
            return Some(self.written_numbers(written));
        }
        let absent = self.absent_value(&records.read.fields[records.read.position(name)?]);
        let number = absent.as_ref().and_then(constant::number);
        Some(number.map_or_else(Numbers::any, |number| Numbers(vec![number..=number])))
    }

    /// Whether the reader's condition fails for all that the writer sends, with no error. A
    /// context that no field sets may be unset, and testing it is then an error.
    pub fn never_holds(&self, terms: &[Term], records: &Paired<'_>, context: &Context) -> bool {
        let mut known = terms
            .iter()
            .map_while(|term| Some((term, self.read_numbers(&term.subject, records, context)?)));
        known.any(|(term, numbers)| numbers.all_give(term, false))
    }

    /// Whether both sides come to the same answer, for all that the writer sends.
    pub fn conditions_agree(
        &self,
        written: &[Term],
        read: &[Term],
        records: &Paired<'_>,
        context: &Context,
    ) -> bool {
        let as_written = |subject: &Subject| match subject {
            Subject::Field(name) => records
                .written
                .position(name)
                .map(|index| self.written_numbers(&records.written.fields[index])),
            Subject::Context => context.read.clone().filter(|_| !context.may_differ),
        };
        // A term that always holds makes no difference.
        let may_fail = |term: &Term, numbers: Option<Numbers>| {
            !numbers.is_some_and(|it| it.all_give(term, true))
        };
        let written: Vec<_> =
            written.iter().filter(|term| may_fail(term, as_written(&term.subject))).collect();
        let read: Vec<_> = read
            .iter()
            .filter(|term| may_fail(term, self.read_numbers(&term.subject, records, context)))
            .collect();
        let is_same = |(a, b): (&&Term, &&Term)| {
            (a.test, a.constant) == (b.test, b.constant)
                && records.is_same_subject(&a.subject, &b.subject)
                && !(a.subject == Subject::Context && context.may_differ)
        };
        written.len() == read.len() && written.iter().zip(&read).all(is_same)
    }

    /// The context inside a field that both sides have.
    pub fn context_inside(
        &self,
        (written, read): (&Field, &Field),
        records: &Paired<'_>,
        outer: &Context,
    ) -> Context {
        let may_differ = match (context_source(written), context_source(read)) {
            (None, None) => outer.may_differ,
            (Some(written), Some(read)) => !records.is_same_field(written, read),
            _ => true,
        };
        let subject = read.context.as_ref().unwrap_or(&Subject::Context);
        Context { read: self.read_numbers(subject, records, outer), may_differ }
    }

    /// The effect of the key `context` on the reader's field. It fails if its number is unset or
    /// too wide, unless the writer would have failed first.
    pub fn setting_context(
        &self,
        written: Option<&Field>,
        read: &Field,
        records: &Paired<'_>,
        outer: &Context,
    ) -> Effect {
        let Some(subject) = &read.context else { return Effect::None };
        let is_as_written = written.and_then(|it| it.context.as_ref()).is_some_and(|it| {
            records.is_same_subject(it, subject)
                && !(*subject == Subject::Context && outer.may_differ)
        });
        let fits = |range: &RangeInclusive<i128>| {
            [range.start(), range.end()].iter().all(|it| i64::try_from(**it).is_ok())
        };
        let is_sure =
            self.read_numbers(subject, records, outer).is_some_and(|it| it.0.iter().all(fits));
        Effect::Refused.when(!is_as_written && !is_sure)
    }
}
