//! The words for sizes, types, keys and bits, shared by `layout`, `explain` and the Markdown page.
//!
//! Users commit the text of `layout` as a snapshot, so the wording of a released key cannot change.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::definition::{Field, Presence, Record};
use super::types::{Integer, Length, Type, TypeId};
use super::value::Value;
use super::{Owner, Registry};
use crate::schema::{
    self, Domain, Len, MapKind, OwnSize, Repr, Role, Size, Span, Subject, Term, Test,
};

/// The choices in which one kind of document differs from another.
pub trait Style {
    /// The registry that is being described.
    fn registry(&self) -> &Registry;

    /// The name of a derived type.
    fn type_name(&self, id: TypeId) -> String;

    /// A constant, whose type is `ty` if that is on the wire.
    fn constant(&self, ty: Option<&Type>, value: &Value) -> String;

    /// Marks a constant or a comparison as code.
    fn code(&self, text: &str) -> String;
}

/// `items`, with `separator` between them.
pub fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// `what (first, second)`, or only `what` if there are no keys.
pub fn with_keys(what: &str, keys: impl IntoIterator<Item = Option<String>>) -> String {
    match join(keys.into_iter().flatten(), ", ") {
        keys if keys.is_empty() => what.into(),
        keys => format!("{what} ({keys})"),
    }
}

/// `2`, `0 to 16` or `1 or more`. A bound of 4 GiB or more is left out, so that the text is the
/// same on a 32-bit platform.
pub fn size(size: Size) -> String {
    match size.max.filter(|&max| u32::try_from(max).is_ok()) {
        Some(max) if max == size.min => max.to_string(),
        Some(max) => format!("{} to {max}", size.min),
        None => format!("{} or more", size.min),
    }
}

fn repr(repr: Repr, big: bool) -> String {
    match repr {
        _ if big && repr.has_byte_order() => format!("{} big-endian", self::repr(repr, false)),
        Repr::Fixed(int) => int.to_string(),
        Repr::Varint => "varint".into(),
        Repr::Uvarint => "uvarint".into(),
        Repr::Escape(escapes) => escapes.to_string(),
    }
}

fn domain(domain: Domain) -> Option<String> {
    match domain {
        Domain::Any => None,
        Domain::NonZero => Some("not zero".into()),
        Domain::Char => Some("a character".into()),
        Domain::AtMost(most) => Some(format!("at most {most}")),
        Domain::Seconds => Some("seconds".into()),
    }
}

/// How a tag or a flags word is written.
pub fn tag_or_word(integer: Integer) -> String {
    match integer.repr {
        Repr::Varint if integer.int.signed => "signed varint".into(),
        Repr::Uvarint if integer.int.signed => format!("{} as uvarint", integer.int),
        _ => repr(integer.repr, integer.big),
    }
}

/// How a `size` is written, and what it counts.
pub fn own_size(size: OwnSize) -> String {
    let counts = if size.counts_all { "the whole type" } else { "what follows" };
    format!("{}, the bytes of {counts}", repr(size.repr, size.big))
}

/// The name of a subject, as it is declared.
pub fn subject(record: &Record, subject: Subject) -> &'static str {
    match subject {
        Subject::Context => "context",
        Subject::Field(index) => record.fields[index].name,
    }
}

/// The condition of a `when` field, such as `qos > 0 && context & 0x10`.
pub fn when(record: &Record, field: &Field) -> String {
    let term = |term: &Term| {
        let (name, Term { test, constant, .. }) = (subject(record, term.subject), term);
        match test {
            Test::AnyBit if *constant >= 0 => format!("{name} & {constant:#x}"),
            _ => format!("{name} {test} {constant}"),
        }
    };
    join(field.condition.iter().map(term), " && ")
}

/// The keys of a field that depend on what is around it: `when`, `context`, `align`, and holding a
/// tag.
pub fn placement(style: &dyn Style, record: &Record, field: &Field) -> Vec<String> {
    let role = match &field.role {
        Role::When(presence) => {
            let when = format!("when {}", style.code(&when(record, field)));
            let default =
                style.code(&style.constant(Some(field.ty.innermost()), &presence.default));
            Some(if matches!(field.ty, Type::Option(_)) {
                when
            } else {
                format!("{when}, else {default}")
            })
        }
        Role::Tag => Some("holds the tag".into()),
        _ => None,
    };
    let context = field.context.map(|it| format!("context {}", style.code(subject(record, it))));
    let align = (field.align > 1).then(|| format!("align {}", field.align));
    [role, context, align].into_iter().flatten().collect()
}

/// The `count` of a field as it was declared, such as `width * height`.
pub fn count(record: &Record, field: &Field) -> String {
    join(field.count.iter().map(|&factor| record.fields[factor].name), " * ")
}

/// A type and its keys, such as `[u16] (len u8, max 40)`. `count` comes from [`count`].
pub fn ty(style: &dyn Style, this: &Type, count: &str) -> String {
    let inner = |inner| ty(style, inner, count);
    let with_length = |what: &str, length: Option<Length>| {
        let Some(Length { len, big, max }) = length else { return what.into() };
        let len = match len {
            Len::Prefix(prefix) => format!("len {}", repr(prefix, big)),
            Len::Nul => "len nul".into(),
            Len::Rest => "len rest".into(),
            Len::Count => format!("count {count}"),
            Len::Padded(bytes) => format!("len {bytes}"),
            Len::Until(terminator) => format!("until \"{}\"", terminator.bytes().escape_ascii()),
        };
        with_keys(what, [Some(len), max.map(|max| format!("max {max}"))])
    };
    match this {
        Type::Bool => "bool".into(),
        Type::Int(it) if it.domain != Domain::Any || it.offset != 0 || it.clamp => with_keys(
            &ty(style, &Type::Int(Integer::new(it.int, it.repr, it.big)), count),
            [
                (it.offset != 0).then(|| format!("offset {}", it.offset)),
                it.clamp.then(|| "clamp".into()),
                domain(it.domain),
            ],
        ),
        Type::Int(it) if it.repr == Repr::Fixed(it.int) => repr(it.repr, it.big),
        Type::Int(it) => format!("{} as {}", it.int, repr(it.repr, it.big)),
        Type::Float(bytes, true) => format!("f{} big-endian", bytes * 8),
        Type::Float(bytes, false) => format!("f{}", bytes * 8),
        Type::Scaled(bytes, scale, steps) => with_keys(
            &match scale.span {
                span if span == Span::of(scale.range) => {
                    format!("f{} as {}", bytes * 8, repr(steps.repr, steps.big))
                }
                span => format!(
                    "f{} as {}{}",
                    bytes * 8,
                    if span.signed { 'i' } else { 'u' },
                    span.bits
                ),
            },
            [
                Some(format!("scale {:?}", scale.step)),
                scale.trunc.then(|| "trunc".into()),
                scale.wrap.then(|| "wrap".into()),
                (scale.offset != 0.0).then(|| format!("offset {:?}", scale.offset)),
                scale.clamp.then(|| "clamp".into()),
                domain(steps.domain),
            ],
        ),
        Type::Text(length) => with_length("string", Some(*length)),
        Type::Option(contents) => format!("Option<{}>", inner(contents)),
        Type::Array(element, len) => format!("[{}; {len}]", inner(element)),
        Type::Tuple(name, members) => {
            let members = members.iter().map(|(_, member)| inner(member));
            format!("{}({})", name.unwrap_or(""), join(members, ", "))
        }
        Type::Boxed(contents) | Type::Whole(contents) => inner(contents),
        Type::Rotation(_, bits, big) => with_keys(
            "quaternion",
            [Some(format!("smallest three {bits}")), big.then(|| "big-endian".into())],
        ),
        Type::Masked(container, word, presence) => {
            let element = container.contents().expect("it is an array or a list");
            let rule = format!("set if {}", condition(style, element, presence)).replace('`', "");
            let keys = [
                Some(format!("mask {}", tag_or_word(*word))),
                Some(rule),
                presence.lossy.then(|| "lossy".into()),
            ];
            with_keys(&inner(container), keys)
        }
        Type::MaskedMap(map, word) => format!("{} (mask {})", inner(map), tag_or_word(*word)),
        Type::Trailing(contents) => format!("{}, if any byte remains", inner(contents)),
        Type::Sentinel(number, none) => format!("{}, none {none}", inner(number)),
        Type::Map(entry, length, kind) => {
            let entry = match (kind, &**entry) {
                (MapKind::Map, Type::Tuple(_, pair)) => {
                    format!("{}: {}", inner(&pair[0].1), inner(&pair[1].1))
                }
                _ => inner(entry),
            };
            with_length(&format!("{{{entry}}}"), Some(*length))
        }
        Type::List(element, length) => with_length(&format!("[{}]", inner(element)), Some(*length)),
        Type::Derived(id, frame) => with_length(&style.type_name(*id), *frame),
        Type::HandWritten(_, frame) => with_length("hand-written", *frame),
    }
}

/// What a field's bit means, or its bits together. It is empty for a field with none.
pub fn bit_meaning(style: &dyn Style, field: &Field) -> String {
    let set = if field.inverted { "clear" } else { "set" };
    match (&field.role, field.unit()) {
        (Role::Always | Role::When(_) | Role::Tag, _) => String::new(),
        (Role::InWord, Type::Derived(..) | Type::HandWritten(..)) => "holds its tag".into(),
        (Role::InWord, _) => "holds its value".into(),
        (Role::Narrow(small), unit) => {
            format!(
                "{set} if it does not fit in {}",
                repr(Repr::Fixed(*small), unit.is_big_endian_int())
            )
        }
        (Role::Presence(presence), unit) => with_keys(
            &format!("{set} if {}", condition(style, unit, presence)),
            [presence.lossy.then(|| "lossy".into()), presence.shared.then(|| "shared".into())],
        ),
    }
}

/// When a value of the type `unit` is present, and what it is otherwise.
fn condition(style: &dyn Style, unit: &Type, presence: &Presence) -> String {
    let (any, otherwise) = match unit {
        Type::Bool => return "true".into(),
        Type::Option(_) => return "Some".into(),
        Type::Array(..) => ("any is ", "all are"),
        _ => ("", "it is"),
    };
    let default = style.code(&style.constant(Some(unit.innermost()), &presence.default));
    let Some(predicate) = &presence.predicate else { return format!("{any}not {default}") };
    let member: String = predicate.path.iter().flat_map(|step| [".", step.name]).collect();
    let tested = style.registry().tested_type(unit, predicate);
    let constant = style.constant(tested, &predicate.constant);
    let test = format!("{member} {} {constant}", predicate.op.symbol());
    format!("{any}{}, else {otherwise} {default}", style.code(test.trim_start()))
}

/// What the bit of a field says about one message. `is_set` has `inverted` undone.
///
/// It takes a static field because `explain` meets types only as the decoder reads them.
pub(crate) fn bit_state(field: &schema::Field, is_set: bool) -> String {
    match (&field.slot.role, is_set) {
        _ if field.slot.unit().shape.is_bool() => is_set.to_string(),
        (Role::Narrow(small), false) => format!("sent as {small}"),
        (Role::Narrow(_), true) => "sent at full width".into(),
        (_, false) => "not sent".into(),
        (_, true) => "sent".into(),
    }
}

/// The label for bits that belong to no field, and what it says when they are set.
pub(crate) fn spare_bit(owner: Owner) -> Option<(&'static str, String)> {
    match owner {
        Owner::Field(..) => None,
        Owner::Always => Some(("(always)", "always set".into())),
        Owner::Extend(byte) => Some(("(extend)", format!("byte {byte} of the flags is sent"))),
        Owner::Free => Some(("(free)", "no field claims it".into())),
        Owner::Skipped => Some(("(free)", "a reader skips it".into())),
    }
}
