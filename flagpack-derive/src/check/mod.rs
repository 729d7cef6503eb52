//! The errors that syntax alone shows, one function a rule.
//!
//! Questions about types are put to the compiler instead, in `expand::asserts`.

mod field;
mod word;

use crate::attr::TypeKeys;
use crate::errors::Errors;
use crate::model::{Body, Enum, Input};

pub fn input(input: &Input<'_>, errors: &mut Errors) {
    if let Some(span) = input.packed {
        let message = "the fields of a `packed` struct cannot be borrowed; remove it, since the \
                       wire has no padding either way";
        errors.at(span, message);
    }
    match &input.body {
        Body::Struct(record) => {
            misplaced(&record.keys, &["tag"], "is for an enum; remove it", errors)
        }
        Body::Enum(data) => enumeration(input, data, errors),
    }
    for record in input.records() {
        word::record(record, errors);
        for field in &record.fields {
            field::field(input, record, field, errors);
        }
    }
}

fn enumeration(input: &Input<'_>, data: &Enum<'_>, errors: &mut Errors) {
    misplaced(
        &data.keys,
        &["flags_after", "extend", "always"],
        "is about one word; move it to a variant",
        errors,
    );
    for variant in &data.variants {
        misplaced(
            &variant.keys,
            &["delta", "crate"],
            "is about the whole type; move it to the enum",
            errors,
        );
        misplaced(
            &variant.keys,
            &["tag"],
            "goes on the enum; a variant's tag is its discriminant, as in `Ping = 3`",
            errors,
        );
    }
    if data.variants.is_empty() {
        errors.at(input.ident.span(), "an enum with no variants has no wire form; add one");
    } else if data.variants.iter().all(|variant| word::is_wordless(variant)) {
        misplaced(
            &data.keys,
            &["flags"],
            "has no word to describe, since no field has a bit; remove it",
            errors,
        );
    }
    if let (None, Some(repr), false) = (data.tag(), &data.repr, data.keys.broken) {
        errors.at(
            repr.span(),
            format!("a tag cannot be written as `{repr}`; add `#[flagpack(tag = u32)]` or another"),
        );
    }
}

fn misplaced(keys: &TypeKeys, names: &[&str], problem: &str, errors: &mut Errors) {
    for (name, span) in keys.given().filter(|(name, _)| names.contains(name)) {
        errors.at(span, format!("`{name}` {problem}"));
    }
}
