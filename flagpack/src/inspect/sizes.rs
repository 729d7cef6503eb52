//! Sizes that follow boxes and lists.
//!
//! [`Form::size`] is a `const fn`, so it can neither call an [`Edge`](crate::schema::Edge) nor
//! solve a recursive type. This walk does both, and leaves numbers, words and arithmetic to it.

use alloc::vec;
use alloc::vec::Vec;

use super::types::Types;
use crate::schema::{
    Body, Definition, Field, Form, Len, Record, Repr, Role, Shape, Size, Variant, View, Word,
};
use crate::varint;

/// Where a recursive type starts: each round lowers the minimum, and may find a maximum.
const UNSOLVED: Size = Size { min: usize::MAX, max: None, open: false };

pub(super) struct Sizes<'a> {
    types: &'a Types,
    /// For each type, its size on its own and its size with its tag in a word.
    solved: Vec<[Size; 2]>,
}

impl<'a> Sizes<'a> {
    pub(super) fn of(types: &'a Types) -> Self {
        let mut sizes = Self { types, solved: vec![[UNSOLVED; 2]; types.entries.len()] };
        let mut changed = true;
        while core::mem::take(&mut changed) {
            for (i, entry) in types.entries.iter().enumerate().rev() {
                let size = [true, false].map(|tagged| sizes.solve(entry.definition, tagged));
                changed |= core::mem::replace(&mut sizes.solved[i], size) != size;
            }
        }
        sizes
    }

    pub(super) fn definition(&self, definition: &Definition) -> Size {
        self.solved[self.types.index(definition)][0]
    }

    fn solve(&self, definition: &Definition, tagged: bool) -> Size {
        let body = match &definition.body {
            Body::Struct(record) => self.record(record),
            Body::Enum(tag, variants) => {
                let tag = tagged.then_some(*tag);
                let sizes = variants.iter().map(|variant| self.variant(variant, tag));
                sizes.reduce(Size::or).unwrap_or(Size::ZERO)
            }
        };
        Size::exactly(definition.magic.len()).then(body)
    }

    /// With its tag, if that is written as `tag`.
    pub(super) fn variant(&self, variant: &Variant, tag: Option<Form>) -> Size {
        let tag = tag.map_or(Size::ZERO, |tag| self::tag(tag, variant));
        tag.then(Size::exactly(variant.magic.len())).then(self.record(&variant.record))
    }

    fn record(&self, record: &Record) -> Size {
        let word = record.word.as_ref().map_or(Size::ZERO, Word::size);
        record.fields.iter().fold(word, |size, field| size.then(self.field(field, record)))
    }

    /// The bytes outside the word.
    pub(super) fn field(&self, field: &Field, record: &Record) -> Size {
        let count = field.count.iter().try_fold(1usize, |product, &factor| {
            let View::Int(int, repr) = record.fields[factor].form.view() else { return None };
            let largest = usize::try_from(int.max()).ok();
            product.checked_mul(least(largest, capacity(repr))?)
        });
        let (unit, units) = field.units();
        let size = match (&field.role, unit.shape) {
            (Role::Always, _) => self.form(unit, count),
            (Role::Presence(_), Shape::Bool) | (Role::Narrow(_), _) => return field.size(),
            (Role::Presence(_), Shape::Option(inner)) => {
                self.form(unit.with(inner), count).or(Size::ZERO)
            }
            (Role::Presence(_), _) => self.form(unit, count).or(Size::ZERO),
            (Role::InWord, Shape::Derived(inner)) => self.solved[self.types.index(inner)][1],
            (Role::InWord, _) => Size::ZERO,
        };
        size.times(units)
    }

    /// `count` is the most that the field's `count` can come to.
    pub(super) fn form(&self, form: Form, count: Option<usize>) -> Size {
        let max = form.spec.max;
        match form.view() {
            View::Bool | View::Int(..) | View::Float(_) | View::Scaled(..) => form.size(),
            View::Option(inner) => Size::exactly(1).then(self.form(inner, count).or(Size::ZERO)),
            View::Array(element, len) => self.form(element, count).times(len),
            View::Tuple(tuple) => {
                let members = tuple.members.iter().map(|member| form.with(member.1));
                members.fold(Size::ZERO, |size, member| size.then(self.form(member, count)))
            }
            View::Boxed(edge) => self.form(form.with(edge()), count),
            View::Text(len) => list(Size::exactly(1), len, max, count),
            View::List(edge, len) => list(self.form(form.element(edge()), None), len, max, count),
            View::Derived(definition, prefix) => framed(self.definition(definition), prefix, max),
            View::Opaque(most, prefix) => framed(Size { max: most, ..Size::ZERO }, prefix, max),
        }
    }
}

/// The tag of `variant`, written as `form`.
pub(super) fn tag(form: Form, variant: &Variant) -> Size {
    let View::Int(int, repr) = form.view() else { return form.size() };
    width(repr, if int.signed { varint::zigzag(variant.tag) } else { variant.tag as u128 })
}

/// The lower of two limits.
fn least(a: Option<usize>, b: Option<usize>) -> Option<usize> {
    a.into_iter().chain(b).min()
}

/// The largest length that `repr` can state.
fn capacity(repr: Repr) -> Option<usize> {
    match repr {
        Repr::Fixed(int) => usize::try_from(int.max()).ok(),
        Repr::Varint => None,
    }
}

fn width(repr: Repr, value: u128) -> Size {
    Size::exactly(match repr {
        Repr::Fixed(int) => int.bytes.into(),
        Repr::Varint => varint::len(value),
    })
}

/// The prefix of a length between `min` and `max`.
fn prefix(repr: Repr, min: usize, max: Option<usize>) -> Size {
    let max = max.map_or(u64::MAX.into(), |max| max as u128);
    width(repr, min as u128).or(width(repr, max))
}

fn list(element: Size, len: Len, max: Option<usize>, count: Option<usize>) -> Size {
    let (head, most) = match len {
        Len::Prefix(repr) => {
            let most = least(max, capacity(repr));
            (prefix(repr, 0, most), most)
        }
        Len::Nul => (Size::exactly(element.min), max),
        Len::Rest => (Size::ZERO, max),
        Len::Count => (Size::ZERO, least(max, count)),
    };
    head.then(most.map_or(Size::UNKNOWN, |most| element.times(most).or(Size::ZERO)))
}

fn framed(inner: Size, repr: Option<Repr>, max: Option<usize>) -> Size {
    let Some(repr) = repr else { return inner };
    let max = least(inner.max, least(max, capacity(repr)));
    prefix(repr, inner.min, max).then(Size { max, ..inner })
}
