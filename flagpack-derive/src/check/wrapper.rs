//! Rules about a type that is written as another: `transparent`, and `via` on a type.

use super::{field, misplaced};
use crate::attr::TypeKeys;
use crate::errors::Errors;
use crate::model::{Data, Input};

const ABOUT_OWN_BYTES: &[&str] = &[
    "flags",
    "flags_after",
    "extend",
    "always",
    "magic",
    "tag",
    "other",
    "size",
    "size_after",
    "size_counts",
    "extensible",
];

pub fn wrapper(input: &Input<'_>, errors: &mut Errors) {
    let keys = input.keys();
    if keys.via.is_some() {
        via(input, keys, errors);
    } else {
        transparent(input, keys, errors);
    }
}

fn via(input: &Input<'_>, keys: &TypeKeys, errors: &mut Errors) {
    let problem =
        "has no meaning in a type that has `via`, which is written as that other type; remove it";
    misplaced(keys, &[ABOUT_OWN_BYTES, &["endian", "transparent"]].concat(), problem, errors);
    for record in input.records() {
        let of_variant = record.keys.given().filter(|_| record.variant.is_some());
        let of_fields = record.fields.iter().flat_map(|it| it.flag.given().chain(it.wire.given()));
        for (name, span) in of_variant.chain(of_fields) {
            errors.at(span, format!("`{name}` {problem}"));
        }
    }
}

fn transparent(input: &Input<'_>, keys: &TypeKeys, errors: &mut Errors) {
    let span = keys.transparent.as_ref().expect("a wrapper has one of the two keys").span;
    let Data::Struct(record) = &input.data else {
        return errors.at(span, "`transparent` is for a struct; remove it, or use `via`");
    };
    let problem = "has no meaning in a `transparent` struct, which is written as its field; remove \
                   one of them";
    misplaced(keys, ABOUT_OWN_BYTES, problem, errors);
    let count = record.wrapped_fields().count();
    if count != 1 && record.fields.iter().all(|field| !field.wire.broken) {
        let message = format!(
            "`transparent` needs exactly one field on the wire, and this struct has {count}; give \
             any other `#[wire(skip)]`, or remove `transparent`"
        );
        errors.at(span, message);
    }
    for field in &record.fields {
        if let Some((name, span)) = field.flag.given().next() {
            let message = format!(
                "a `transparent` struct has no word, so `{name}` has no meaning; put it on the \
                 fields that have this type"
            );
            errors.at(span, message);
        } else if let Some((name, span)) =
            field.wire.given().find(|(name, _)| ["align", "context"].contains(name))
        {
            let message = format!(
                "`{name}` is about a field's place in its type; put it on the fields that have \
                 this type, or remove `transparent`"
            );
            errors.at(span, message);
        } else {
            field::field(input, record, field, errors);
        }
    }
}
