//! The errors that syntax alone shows, one function a rule.
//!
//! Questions about types are put to the compiler instead, in `expand::asserts`.

mod field;
mod names;
mod size;
mod word;
mod wrapper;

use crate::attr::TypeKeys;
use crate::errors::Errors;
use crate::model::{Data, Enum, Input};

pub fn input(input: &Input<'_>, errors: &mut Errors) {
    if let Some(span) = input.packed {
        let message = "the fields of a `packed` struct cannot be borrowed; remove it, since the \
                       wire has no padding either way";
        errors.at(span, message);
    }
    if input.is_wrapper() {
        return wrapper::wrapper(input, errors);
    }
    match &input.data {
        Data::Struct(record) => {
            misplaced(&record.keys, &["tag"], "is for an enum; remove it", errors);
            misplaced(&record.keys, &["other"], "is for a variant of an enum; remove it", errors);
            size::record(record, None, errors);
        }
        Data::Enum(data) => enumeration(input, data, errors),
    }
    for record in input.records() {
        word::record(record, errors);
        for field in &record.fields {
            field::field(input, record, field, errors);
        }
    }
}

fn enumeration(input: &Input<'_>, data: &Enum<'_>, errors: &mut Errors) {
    let problem = "is about one word; move it to a variant";
    misplaced(&data.keys, &["flags_after", "extend", "always"], problem, errors);
    misplaced(&data.keys, &["other"], "goes on the variant that takes the unknown tags", errors);
    size::enumeration(data, errors);
    for variant in &data.variants {
        size::record(variant, Some(data), errors);
        let problem = "is about the whole type; move it to the enum";
        misplaced(&variant.keys, &["delta", "crate", "transparent", "via"], problem, errors);
        let problem = "goes on the enum; a variant's tag is its discriminant, as in `Ping = 3`";
        misplaced(&variant.keys, &["tag"], problem, errors);
    }
    if data.variants.is_empty() {
        errors.at(input.ident.span(), "an enum with no variants has no wire form; add one");
    } else if data.variants.iter().all(word::is_wordless) {
        misplaced(&data.keys, &["flags"], word::NO_WORD, errors);
    }
    if let (None, Some(repr), false) = (data.tag(), &data.repr, data.keys.broken) {
        let message =
            format!("a tag cannot be written as `{repr}`; add `#[flagpack(tag = u32)]` or another");
        errors.at(repr.span(), message);
    }
}

fn misplaced(keys: &TypeKeys, names: &[&str], problem: &str, errors: &mut Errors) {
    for (name, span) in keys.given().filter(|(name, _)| names.contains(name)) {
        errors.at(span, format!("`{name}` {problem}"));
    }
}
