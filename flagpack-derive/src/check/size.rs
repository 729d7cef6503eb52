//! Rules about the keys that let a type change: `size`, `extensible` and `other`.

use super::misplaced;
use crate::attr::TypeKeys;
use crate::errors::Errors;
use crate::model::{Enum, Record, Size};

/// `outer` is the enum, if the record is a variant.
pub fn record(record: &Record<'_>, outer: Option<&Enum<'_>>, errors: &mut Errors) {
    let enum_size = outer.and_then(|data| Size::of_enum(&data.keys));
    if enum_size.is_some() {
        let problem = "would be a second size, since the enum has one; remove one of them";
        misplaced(&record.keys, &["size", "size_after", "size_counts"], problem, errors);
    } else {
        keys(&record.keys, record.size, errors);
        position(record, errors);
    }
    if enum_size.or(record.size).is_some_and(|size| !size.repr.is_fixed()) {
        for key in record.fields.iter().filter_map(|field| field.wire.align.as_ref()) {
            let message = "the padding and the length of the type's size would depend on each \
                           other; give it a fixed width, as in `size = u16`";
            errors.at(key.span, message);
        }
    }
    if record.is_extensible {
        unknown_comes_last(record, errors);
    }
}

pub fn enumeration(data: &Enum<'_>, errors: &mut Errors) {
    keys(&data.keys, Size::of_enum(&data.keys), errors);
    if let Some(key) = &data.keys.size_after {
        if key.value != "tag" {
            let message = "the size of an enum can follow only its tag; write `size_after = tag`, \
                           or move the size to a variant";
            errors.at(key.value_span, message);
        }
        for variant in &data.variants {
            let problem = "cannot go with `size_after = tag`, since both would follow the tag; \
                           remove one of them";
            misplaced(&variant.keys, &["magic"], problem, errors);
        }
    }
    let others = data.variants.iter().filter(|variant| variant.keys.other.is_some());
    for (index, variant) in others.enumerate() {
        if index == 0 {
            other(variant, errors);
        } else {
            misplaced(&variant.keys, &["other"], "is on an earlier variant too; keep one", errors);
        }
    }
}

fn keys(keys: &TypeKeys, size: Option<Size>, errors: &mut Errors) {
    match size {
        _ if keys.broken => {}
        None => misplaced(
            keys,
            &["size_after", "size_counts"],
            "needs `size`; add one, as in `size = u16`",
            errors,
        ),
        Some(size) if size.counts_all && !size.repr.is_fixed() => {
            let problem =
                "would count the size's own bytes, so it needs a fixed width, as in `size = u32`";
            misplaced(keys, &["size_counts"], problem, errors);
        }
        Some(_) => {}
    }
}

fn position(record: &Record<'_>, errors: &mut Errors) {
    if let Some(key) =
        record.keys.size_after.as_ref().filter(|key| record.field(&key.value).is_none())
    {
        let advice = if key.value == "tag" && record.variant.is_some() {
            "put `size_after = tag` on the enum"
        } else {
            "name the one that the size follows"
        };
        errors.at(key.value_span, format!("there is no field `{}`; {advice}", key.value));
    }
}

/// A later version adds fields on higher bits, and an old reader skips whatever follows the fields
/// that it knows. So wire order must be the order of the bits.
fn unknown_comes_last(record: &Record<'_>, errors: &mut Errors) {
    let mut highest: Option<(u8, &str)> = None;
    let first_flagged = record.sent().find(|field| !field.bits().is_empty());
    for field in record.sent().filter(|field| !field.flag.broken) {
        let name = &field.name;
        if let Some(flagged) =
            first_flagged.filter(|it| it.id < field.id && field.bits().is_empty())
        {
            let message = format!(
                "in an `extensible` type the fields with no bit come first, so that a new field is \
                 always last; move `{name}` before `{}`, or give it a bit",
                flagged.name
            );
            errors.at(field.ty_span, message);
        }
        for bit in field.bits() {
            match highest {
                Some((number, owner)) if bit.number < number => {
                    let advice = if owner == name {
                        "list the lowest first".into()
                    } else {
                        format!("move `{name}` before `{owner}`")
                    };
                    let message = format!(
                        "in an `extensible` type the bits rise, so that a new field is always \
                         last, but bit {} comes after bit {number}; {advice}",
                        bit.number
                    );
                    errors.at(bit.span, message);
                    break;
                }
                _ => highest = Some((bit.number, name)),
            }
        }
    }
}

fn other(variant: &Record<'_>, errors: &mut Errors) {
    let Some(tag) = variant.fields.first() else {
        let problem = "needs a first field to hold the tag, as in `Unknown(u8)`";
        return misplaced(&variant.keys, &["other"], problem, errors);
    };
    for (name, span) in tag.flag.given().chain(tag.wire.given()) {
        let message = format!(
            "this field holds the tag, which the enum writes, so `{name}` has no meaning; remove it"
        );
        errors.at(span, message);
    }
    let in_delta = variant.fields[1..].iter().flat_map(|field| field.flag.given());
    for (name, span) in in_delta.filter(|(name, _)| ["delta", "relative"].contains(name)) {
        errors.at(
            span,
            format!(
                "an `other` variant is always sent in full, so `{name}` has no meaning; remove it"
            ),
        );
    }
}
