//! Rules about the keys of one field.

use std::cmp::Ordering;

use proc_macro2::Span;

use super::names;
use crate::attr::{Constant, Key, Len, Syntax};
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
        &[
            "present_if",
            "default",
            "lossy",
            "transient",
            "delta",
            "scale",
            "none",
            "with",
            "relative",
            "offset",
            "clamp",
            "mask",
            "smallest_three",
        ],
        "a `narrow` field is a plain integer that is always sent",
    ),
    (
        "with",
        &["as", "scale", "none", "via", "delta", "relative", "offset", "clamp", "smallest_three"],
        "the codec alone decides how the value is written",
    ),
    (
        "smallest_three",
        &["as", "scale", "offset", "clamp", "none", "via", "delta", "relative"],
        "it alone decides how the quaternion is written",
    ),
    ("clamp", &["wrap"], "a value that is out of range gets one or the other"),
    ("relative", &["delta", "none"], "a difference is between two numbers"),
    ("mask", &["bits", "none"], "the mask has the bit of each element"),
    ("count", &["len", "until"], "keep the one that says where the length comes from"),
    ("len", &["until"], "keep the one that says where the list ends"),
    ("mask", &["until"], "a `mask` comes before the elements, so it needs a prefix or a `count`"),
    (
        "when",
        &["bit", "bits", "shared", "inverted", "narrow", "transient"],
        "the condition takes the place of a bit",
    ),
];

/// A key, the key that it needs, and why.
const NEEDS: &[(&str, &str, &str)] = &[
    ("lossy", "present_if", "without one no value is lost"),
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
        numbers_have_range(field, errors);
        length_suits_elements(field, errors);
    }
    bits_fit_array(field, errors);
    wrap_has_width(field, errors);
    delta_is_derived(input, field, errors);
    names::field(record, field, errors);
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

/// `scale` and `clamp` need to know what the wire holds, and only a float has a fraction.
fn numbers_have_range(field: &Field<'_>, errors: &mut Errors) {
    let wire = &field.wire;
    let has_range = wire.repr.is_some() || field.flag.bits.is_some();
    if let Some(key) = wire.scale.as_ref().filter(|_| !has_range) {
        errors.at(key.span, "`scale` needs `as`; say how the steps are written, as in `as = i16`");
    }
    if let Some(key) =
        wire.clamp.as_ref().filter(|_| !has_range && wire.offset.is_none() && wire.scale.is_none())
    {
        errors.at(key.span, "`clamp` needs `as`, `bits` or `offset`; without one every value fits");
    }
    let is_fraction = |key: &&Key<Constant>| key.value.number.is_some_and(|it| it.fract() != 0.0);
    if let Some(key) = wire.offset.as_ref().filter(is_fraction).filter(|_| wire.scale.is_none()) {
        errors.at(key.value_span, "an `offset` with a fraction needs a `scale`");
    }
}

fn length_suits_elements(field: &Field<'_>, errors: &mut Errors) {
    let wire = &field.wire;
    let changes_bytes = wire.given().find(|(name, _)| ["as", "offset", "clamp"].contains(name));
    if let (Some(Len::Padded(_)), Some((name, span))) = (field.len(), changes_bytes) {
        errors.at(span, format!("a `len` that is a number is for plain bytes; remove `{name}`"));
    }
    match wire.len.as_ref().map(|key| (&key.value, key.value_span)) {
        Some((Len::Nul | Len::Rest | Len::Padded(_), span)) if wire.mask.is_some() => {
            errors
                .at(span, "a `mask` comes before the elements, so it needs a prefix or a `count`");
        }
        Some((Len::Nul, span)) if wire.offset.is_some() || wire.clamp.is_some() => {
            errors.at(
                span,
                "under `offset` or `clamp` another number could end the list; use a prefix",
            );
        }
        _ => {}
    }
}

/// Most keys of `#[flag]` describe a bit, so the field must have one, or a `mask` of them.
fn has_bit(field: &Field<'_>, errors: &mut Errors) {
    let needs_bit = |name: &str| match name {
        "delta" | "relative" | "when" => false,
        "default" if field.flag.when.is_some() => false,
        "present_if" | "default" | "lossy" => field.wire.mask.is_none(),
        _ => true,
    };
    if let (Some((name, span)), []) =
        (field.flag.given().find(|(name, _)| needs_bit(name)), field.bits())
    {
        let advice = match field.flag.when {
            Some(_) => "the `when` alone says whether this field is sent, so remove it",
            None => "add `bit = N`, or `bits` for an array",
        };
        errors.at(span, format!("`{name}` needs a bit; {advice}"));
    }
}

/// An array needs one bit for each element. `expand::asserts` checks that for any array, but only
/// once the errors here are mended, so a length that is spelled out is checked now.
fn bits_fit_array(field: &Field<'_>, errors: &mut Errors) {
    let (Some(key), Some(len)) = (&field.flag.bits, spelling::length(field.ty)) else { return };
    let count = key.value.len();
    if count != len {
        let message = format!(
            "`bits` names {count}, but the array's length is {len}; give it one bit for each \
             element"
        );
        errors.at(key.value_span, message);
    }
}

fn is_varint(field: &Field<'_>) -> bool {
    field.wire.repr.as_ref().is_some_and(|key| key.value.is_varint())
}

/// `wrap` is modulo the width of `as`, and a varint has none.
fn wrap_has_width(field: &Field<'_>, errors: &mut Errors) {
    if let Some(wrap) = field.wire.wrap.as_ref().filter(|_| is_varint(field)) {
        let message = "a varint has no width to `wrap` at; use a fixed width, as in `as = u8`";
        errors.at(wrap.span, message);
    }
}

/// An `endian` that changes no byte would mislead whoever reads the declaration.
fn endian_has_width(field: &Field<'_>, errors: &mut Errors) {
    let has_width =
        field.has_ordered_prefix() || field.flag.narrow.is_some() || field.wire.mask.is_some();
    if let Some(key) = field.wire.big.as_ref().filter(|_| is_varint(field) && !has_width) {
        let message = "a varint always has its low bits first; remove `endian`, or use a fixed \
                       width, as in `as = u32`";
        errors.at(key.span, message);
    }
}

/// Without `#[flagpack(delta)]`, these keys would be ignored in silence.
fn delta_is_derived(input: &Input<'_>, field: &Field<'_>, errors: &mut Errors) {
    for (name, span) in field
        .flag
        .given()
        .filter(|(name, _)| !input.delta && ["transient", "delta", "relative"].contains(name))
    {
        let message =
            format!("`{name}` has a meaning only in a delta; add `#[flagpack(delta)]` to the type");
        errors.at(span, message);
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
