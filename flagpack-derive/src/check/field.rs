//! Rules about the keys of one field.

use std::cmp::Ordering;

use proc_macro2::Span;

use crate::attr::{Constant, Syntax, Width};
use crate::errors::Errors;
use crate::model::{Field, Input, Record};
use crate::spelling;

/// A key, the keys that it cannot go with, and why.
const EXCLUDES: &[(&str, &[&str], &str)] = &[
    ("bit", &["bits"], "keep the one that fits the field"),
    (
        "shared",
        &["bits", "narrow", "inverted"],
        "a shared bit is one bit, set when its fields are sent",
    ),
    (
        "narrow",
        &["present_if", "default", "lossy", "transient", "delta", "scale", "none", "with"],
        "a `narrow` field is a plain integer that is always sent",
    ),
    (
        "with",
        &["as", "scale", "none", "via", "delta"],
        "the codec alone decides how the value is written",
    ),
    ("count", &["len"], "keep the one that says where the length comes from"),
];

/// A key, the key that it needs, and why.
const NEEDS: &[(&str, &str, &str)] = &[
    ("lossy", "present_if", "without one no value is lost"),
    ("scale", "as", "say how the steps are written, as in `as = i16`"),
    ("round", "scale", "there is nothing to round without one"),
    ("wrap", "scale", "an integer that does not fit is an error"),
];

pub fn field(input: &Input<'_>, record: &Record<'_>, field: &Field<'_>, errors: &mut Errors) {
    let given: Vec<_> = field.flag.given().chain(field.wire.given()).collect();
    if field.wire.skip.is_some() {
        for (name, span) in given.iter().filter(|(name, _)| *name != "skip") {
            let message = format!(
                "a field with `skip` is not on the wire, so `{name}` has no meaning; remove one \
                 of them"
            );
            errors.at(*span, message);
        }
        return;
    }
    let before = errors.count();
    exclusions(&given, errors);
    // After an error above, these would only report its consequences.
    if !field.flag.broken && !field.wire.broken && errors.count() == before {
        requirements(&given, errors);
        has_bit(field, errors);
        default_is_absent(field, errors);
        endian_has_width(field, errors);
    }
    bits_fit_array(field, errors);
    wrap_has_width(field, errors);
    delta_is_derived(input, field, errors);
    factors(record, field, errors);
}

fn exclusions(given: &[(&str, Span)], errors: &mut Errors) {
    for (key, others, why) in
        EXCLUDES.iter().filter(|(key, ..)| given.iter().any(|(name, _)| name == key))
    {
        for (name, span) in given.iter().filter(|(name, _)| others.contains(name)) {
            errors.at(*span, format!("`{name}` cannot go with `{key}`; {why}"));
        }
    }
}

fn requirements(given: &[(&str, Span)], errors: &mut Errors) {
    for (name, span) in given {
        for (_, needed, why) in NEEDS.iter().filter(|(key, ..)| key == name) {
            if !given.iter().any(|(name, _)| name == needed) {
                errors.at(*span, format!("`{name}` needs `{needed}`; {why}"));
            }
        }
    }
}

/// Each key of `#[flag]` but `delta` describes a bit, so the field must have one.
fn has_bit(field: &Field<'_>, errors: &mut Errors) {
    if let (Some((name, span)), []) =
        (field.flag.given().find(|(name, _)| *name != "delta"), field.bits())
    {
        errors.at(span, format!("`{name}` needs a bit; add `bit = N`, or `bits` for an array"));
    }
}

/// An array needs one bit for each element. `expand::asserts` checks that for any array, but only
/// once the errors here are mended, so a length that is spelled out is checked now.
fn bits_fit_array(field: &Field<'_>, errors: &mut Errors) {
    let (Some(key), Some(len)) = (&field.flag.bits, spelling::length(field.ty)) else { return };
    let count = key.value.len();
    if count != len {
        let message = format!(
            "`bits` names {count}, but the array's length is {len}; give it one bit for each element"
        );
        errors.at(key.value_span, message);
    }
}

/// `wrap` is modulo the width of `as`, and a varint has none.
fn wrap_has_width(field: &Field<'_>, errors: &mut Errors) {
    if let (Some(wrap), Some(Width::VARINT)) =
        (&field.wire.wrap, field.wire.repr.as_ref().map(|key| key.value))
    {
        let message = "a varint has no width to `wrap` at; use a fixed width, as in `as = u8`";
        errors.at(wrap.span, message);
    }
}

/// An `endian` that changes no byte would mislead whoever reads the declaration.
fn endian_has_width(field: &Field<'_>, errors: &mut Errors) {
    let is_varint = field.wire.repr.as_ref().is_some_and(|key| key.value == Width::VARINT);
    let has_width = field.fixed_prefix().is_some() || field.flag.narrow.is_some();
    if let Some(key) = field.wire.big.as_ref().filter(|_| is_varint && !has_width) {
        let message = "a varint always has its low bits first; remove `endian`, or use a fixed \
                       width, as in `as = u32`";
        errors.at(key.span, message);
    }
}

/// Without `#[flagpack(delta)]`, these keys would be ignored in silence.
fn delta_is_derived(input: &Input<'_>, field: &Field<'_>, errors: &mut Errors) {
    for (name, span) in
        field.flag.given().filter(|(name, _)| !input.delta && ["transient", "delta"].contains(name))
    {
        let message =
            format!("`{name}` has a meaning only in a delta; add `#[flagpack(delta)]` to the type");
        errors.at(span, message);
    }
}

/// A decoder needs each factor of a `count` before it reads the list, in a delta too.
fn factors(record: &Record<'_>, field: &Field<'_>, errors: &mut Errors) {
    let Some(count) = &field.wire.count else { return };
    for name in &count.value {
        let problem = match record.field(name) {
            None => "is not a field; name an earlier integer",
            Some(factor) if factor.id >= field.id => "is not read yet; move it before the list",
            Some(factor) if factor.wire.skip.is_some() => "is not on the wire; remove its `skip`",
            Some(factor) if !factor.bits().is_empty() => {
                "has a bit; a factor must be a plain integer that is always sent"
            }
            Some(_) => continue,
        };
        errors.at(count.value_span, format!("`{name}` {problem}"));
    }
}

/// An absent field decodes as its default, so the default must not count as present.
fn default_is_absent(field: &Field<'_>, errors: &mut Errors) {
    let Some(key) = field.flag.present_if.as_ref().filter(|key| key.value.path.is_empty()) else {
        return;
    };
    let (op, constant) = (key.value.op, &key.value.constant);
    let zero = Constant {
        tokens: quote::quote!(0),
        span: key.value_span,
        syntax: Syntax::Whole { negative: false, magnitude: 0 },
        number: Some(0.0),
    };
    let default = field.default().unwrap_or(&zero);
    if order(default, constant, op.is_equality()).is_some_and(|ordering| op.holds(ordering)) {
        let named = if field.default().is_none() { "the default, 0," } else { "this default" };
        let message = format!(
            "{named} satisfies `present_if`, so an absent value would decode as a present one; \
             give a `default` that fails it"
        );
        errors.at(default.span, message);
    }
}

/// How two constants compare, where their spelling shows it. Equality tells `-0.0` from `0.0`.
fn order(a: &Constant, b: &Constant, by_bits: bool) -> Option<Ordering> {
    match (a.syntax, b.syntax, a.number.zip(b.number)) {
        (
            Syntax::Whole { negative, magnitude },
            Syntax::Whole { negative: b_negative, magnitude: b_magnitude },
            _,
        ) if negative == b_negative => {
            Some(if negative { b_magnitude.cmp(&magnitude) } else { magnitude.cmp(&b_magnitude) })
        }
        (.., Some((a, b))) if by_bits => Some(a.total_cmp(&b)),
        (.., Some((a, b))) => a.partial_cmp(&b),
        _ if a.tokens.to_string() == b.tokens.to_string() => Some(Ordering::Equal),
        (Syntax::Text, Syntax::Text, _) if by_bits => Some(Ordering::Less),
        _ => None,
    }
}
