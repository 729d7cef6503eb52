//! The sizes of a registry's types.
//!
//! The arithmetic is all in [`Size`], where the compile-time sizes use it too. This file adds what
//! a `const fn` cannot do: it remembers each derived type's size, and follows boxes and lists.

use alloc::vec;
use alloc::vec::Vec;

use super::Registry;
use super::definition::{Body, Definition, Field, Record, Role, Variant};
use super::types::{Integer, Length, Type, TypeId};
use crate::format::{lower_limit, rotation_bytes};

use crate::schema::{Len, OwnSize, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Precision {
    /// Uses all that the declarations say.
    Tight,
    /// Gives what [`KeyedShape::size`](crate::schema::KeyedShape::size) gives. It knows nothing of
    /// what is in a box, a string or a list, nor of the values that a tag or a length takes.
    Const,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct DerivedSize {
    whole: Size,
    /// For an enum whose tag is kept in another type's flags word.
    without_tag: Size,
}

/// Works out the size of each definition. `order` has inner types first, so without recursion one
/// round finds every size and a second confirms them.
///
/// A recursive type starts with the highest possible bounds, and each round lowers them.
pub(super) fn solve(
    registry: &Registry,
    order: &[TypeId],
    precision: Precision,
) -> Vec<DerivedSize> {
    let highest = Size { min: usize::MAX, ..Size::UNKNOWN };
    let mut known =
        vec![DerivedSize { whole: highest, without_tag: highest }; registry.definitions.len()];
    let mut changed = true;
    while core::mem::take(&mut changed) {
        for &id in order {
            let size = Sizes::new(registry, &known, precision).work_out(&registry[id]);
            changed |= core::mem::replace(&mut known[id.0], size) != size;
        }
    }
    known
}

/// Tells how many bytes the parts of a [`Registry`] take in the full form.
#[derive(Clone, Copy)]
pub struct Sizes<'a> {
    registry: &'a Registry,
    known: &'a [DerivedSize],
    precision: Precision,
}

impl<'a> Sizes<'a> {
    pub(super) fn new(
        registry: &'a Registry,
        known: &'a [DerivedSize],
        precision: Precision,
    ) -> Self {
        Self { registry, known, precision }
    }

    /// A derived type.
    pub fn derived(self, id: TypeId) -> Size {
        self.known[id.0].whole
    }

    /// Any type.
    pub fn of(self, ty: &Type) -> Size {
        self.counted(ty, None)
    }

    /// The tag of the enum `id`.
    pub fn tag(self, id: TypeId) -> Size {
        let definition = &self.registry[id];
        any_of(definition.variants().iter().map(|variant| self.tag_of(definition, variant)))
    }

    /// A value of the enum `id` that is this variant, with the enum's magic and tag.
    pub fn variant(self, id: TypeId, variant: &Variant) -> Size {
        let definition = &self.registry[id];
        Size::exactly(definition.magic.len()).then(self.after_magic(definition, variant))
    }

    /// The bytes that a field of `record` takes outside the flags word.
    pub fn field(self, record: &Record, field: &Field) -> Size {
        let count = largest_count(record, field);
        let payload = match (&field.role, field.unit()) {
            (Role::InWord, Type::Derived(id, _)) => self.known[id.0].without_tag,
            (Role::InWord, _) => Size::ZERO,
            (Role::Presence(_), unit) | (Role::When(_), unit @ Type::Option(_)) => {
                self.flagged(unit, count)
            }
            (_, unit) => self.counted(unit, count),
        };
        field
            .role
            .size(payload)
            .times(if field.each { field.bits.len() } else { 1 })
            .aligned(field.align)
    }

    /// The bytes that a value takes under a set bit.
    fn flagged(self, ty: &Type, count: Option<usize>) -> Size {
        match ty {
            Type::Bool => Size::ZERO,
            Type::Option(contents) => self.counted(contents, count),
            _ => self.counted(ty, count),
        }
    }

    fn work_out(self, definition: &Definition) -> DerivedSize {
        let magic = Size::exactly(definition.magic.len());
        let (whole, without_tag) = match &definition.body {
            Body::Struct(record) => (self.record(record), Size::ZERO),
            Body::Enum(_, variants) => (
                any_of(variants.iter().map(|it| self.after_magic(definition, it))),
                any_of(variants.iter().map(|variant| self.after_tag(variant))),
            ),
        };
        DerivedSize { whole: magic.then(whole), without_tag: magic.then(without_tag) }
    }

    fn tag_of(self, definition: &Definition, variant: &Variant) -> Size {
        let Body::Enum(Integer { int, repr, .. }, _) = definition.body else { return Size::ZERO };
        match self.precision {
            Precision::Tight if !variant.is_other => Size::of_tag(int, repr, variant.tag),
            _ => Size::of_int(int, repr),
        }
    }

    fn after_magic(self, definition: &Definition, variant: &Variant) -> Size {
        self.sized(definition.size, self.tag_of(definition, variant).then(self.after_tag(variant)))
    }

    /// A type that takes `contents`, and its `size` if it has one.
    fn sized(self, size: Option<OwnSize>, contents: Size) -> Size {
        match size {
            // The fields before the size are not counted in it, so they must not lengthen it.
            Some(size) if size.position > 0 => contents.framed(Some(size.repr)),
            _ => self.framed(
                contents,
                size.map(|size| Length { len: Len::Prefix(size.repr), big: size.big, max: None }),
            ),
        }
    }

    fn after_tag(self, variant: &Variant) -> Size {
        Size::exactly(variant.magic.len()).then(self.record(&variant.record))
    }

    fn record(self, record: &Record) -> Size {
        let word = record.word.as_ref().map_or(Size::ZERO, |word| word.size);
        self.sized(
            record.size,
            record.fields.iter().fold(word, |size, field| size.then(self.field(record, field))),
        )
    }

    /// The size of `ty` in a field whose `count` comes to at most `count`.
    fn counted(self, ty: &Type, count: Option<usize>) -> Size {
        let is_const = self.precision == Precision::Const;
        let list = |element: Size, length: &Length| {
            let count = count.filter(|_| length.len == Len::Count);
            Size::of_list(element, length.len, lower_limit(length.max, count))
        };
        match ty {
            Type::Bool => Size::BOOL,
            Type::Int(number) | Type::Scaled(_, _, number) => Size::of_int(number.int, number.repr),
            Type::Float(bytes, _) => Size::exactly((*bytes).into()),
            Type::Option(inner) if matches!(**inner, Type::Sentinel(..) | Type::Trailing(_)) => {
                self.of(inner)
            }
            Type::Trailing(contents) => Size::of_trailing(self.of(contents)),
            Type::Option(contents) => Size::of_option(self.counted(contents, count)),
            Type::Sentinel(number, none) => match **number {
                Type::Int(it) | Type::Scaled(_, _, it) => {
                    self.of(number).or(Size::of_tag(it.int, it.repr, *none))
                }
                _ => self.of(number),
            },
            Type::Rotation(_, bits, _) => Size::exactly(rotation_bytes(*bits).into()),
            Type::Masked(container, word, _) => match &**container {
                Type::Array(element, len) => {
                    Size::of_masked(self.flagged(element, None), *len, word.int.bytes)
                }
                Type::List(_, length) => Size::of_any_list(length.len),
                _ => unreachable!("only an array or a list has a mask"),
            },
            Type::MaskedMap(map, _) => match &**map {
                Type::Map(_, length, _) => Size::of_any_list(length.len),
                _ => unreachable!("it is a map or a set"),
            },
            Type::Whole(contents) => self.counted(contents, count),
            Type::Array(element, len) => self.counted(element, count).times(*len),
            Type::Tuple(_, members) => {
                members.iter().fold(Size::ZERO, |size, (_, it)| size.then(self.counted(it, count)))
            }
            Type::Boxed(_) if is_const => Size::UNKNOWN,
            Type::Boxed(contents) => self.counted(contents, count),
            Type::Text(length) | Type::List(_, length) | Type::Map(_, length, _) if is_const => {
                Size::of_any_list(length.len)
            }
            Type::Text(length) => list(Size::exactly(1), length),
            Type::List(element, length) | Type::Map(element, length, _) => {
                list(self.of(element), length)
            }
            Type::Derived(id, frame) => self.framed(self.derived(*id), *frame),
            Type::HandWritten(max_len, frame) => self.framed(Size::up_to(*max_len), *frame),
        }
    }

    fn framed(self, contents: Size, frame: Option<Length>) -> Size {
        let Some(Length { len: Len::Prefix(prefix), max, .. }) = frame else { return contents };
        match self.precision {
            Precision::Tight => contents.framed_within(prefix, max),
            Precision::Const => contents.framed(Some(prefix)),
        }
    }
}

fn any_of(sizes: impl Iterator<Item = Size>) -> Size {
    sizes.reduce(Size::or).unwrap_or(Size::ZERO)
}

/// The largest product that the factors of the field's `count` can have.
fn largest_count(record: &Record, field: &Field) -> Option<usize> {
    field.count.iter().try_fold(1usize, |product, &factor| {
        let Type::Int(Integer { int, span, offset: 0, .. }) = record.fields[factor].ty else {
            return None;
        };
        product.checked_mul(usize::try_from(int.max().min(span.max())).ok()?)
    })
}
