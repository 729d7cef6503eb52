//! Rules about the flags word as a whole.

use std::collections::BTreeMap;

use super::misplaced;
use crate::attr::{Bit, Width};
use crate::errors::Errors;
use crate::model::{Field, Record};

pub const NO_WORD: &str = "has no word to describe, since no field has a bit; remove it";

pub fn record(record: &Record<'_>, errors: &mut Errors) {
    if is_wordless(record) {
        let keys = ["flags", "flags_after", "extend", "always"];
        return misplaced(&record.keys, &keys, NO_WORD, errors);
    }
    numbers_are_stable(record, errors);
    each_bit_once(record, errors);
    bits_within_word(record, errors);
    shared_groups(record, errors);
    position(record, errors);
    extension(record, errors);
}

/// Whether no field has a bit, or seems to have been meant to.
pub fn is_wordless(record: &Record<'_>) -> bool {
    let is_unflagged = |field: &Field<'_>| {
        let needs_no_bit =
            field.flag.when.is_some() || field.flag.given().all(|(name, _)| name == "delta");
        needs_no_bit && !field.flag.broken
    };
    !record.is_extensible && record.fields.iter().all(is_unflagged)
}

/// A `bit` with no number would move when a field before it is configured out, and two builds of
/// one program would then disagree.
fn numbers_are_stable(record: &Record<'_>, errors: &mut Errors) {
    let implied = record.fields.iter().flat_map(|field| field.bits()).filter(|bit| bit.is_implied);
    let implied: Vec<_> = implied.collect();
    if implied.is_empty() {
        return;
    }
    let after_cfg = record.implied_bits_after_cfg();
    if let Some(bit) = implied.get(implied.len().saturating_sub(after_cfg)) {
        let message = "a field before this one has `cfg`, so this bit could differ between builds; \
                       give it a number, as in `bit = 5`";
        errors.at(bit.span, message);
    }
}

/// One use of a bit.
struct Claim {
    bit: Bit,
    owner: String,
    shared: bool,
    /// Whether it is a `bit`, which `shared` could go with.
    single: bool,
}

fn claims(record: &Record<'_>) -> Vec<Claim> {
    let keys = [("`extend`", record.extend()), ("`always`", record.always())];
    let keys = keys.into_iter().map(|(owner, bits)| (owner.to_owned(), bits, false, false));
    let fields = record.fields.iter().map(|field| {
        let (shared, single) = (field.flag.shared.is_some(), field.flag.bit.is_some());
        (format!("`{}`", field.name), field.bits(), shared, single)
    });
    let claims = keys.chain(fields).flat_map(|(owner, bits, shared, single)| {
        bits.iter().map(move |&bit| Claim { bit, owner: owner.clone(), shared, single })
    });
    claims.collect()
}

/// Two fields on one bit would overwrite each other, unless both say `shared`.
fn each_bit_once(record: &Record<'_>, errors: &mut Errors) {
    let (claims, mut first, mut reported) = (claims(record), BTreeMap::new(), Vec::new());
    for claim in &claims {
        let number = claim.bit.number;
        let Some(earlier) = first.get(&number).copied() else {
            first.insert(number, claim);
            continue;
        };
        // Two ranges that overlap are one mistake.
        if earlier.shared && claim.shared || reported.contains(&(&earlier.owner, &claim.owner)) {
            continue;
        }
        reported.push((&earlier.owner, &claim.owner));
        if earlier.owner == claim.owner {
            errors.at(claim.bit.span, format!("bit {number} is listed twice; remove one"));
            continue;
        }
        let advice = if earlier.single && claim.single {
            "choose a free bit, or mark each field that uses it `shared`"
        } else {
            "choose a free bit"
        };
        let message = format!("bit {number} is already used by {}; {advice}", earlier.owner);
        errors.at(claim.bit.span, message);
        let message = format!("bit {number} is first used here, and again by {}", claim.owner);
        errors.at(earlier.bit.span, message);
    }
}

/// A bit past the stated width would be cut off when the word is written.
fn bits_within_word(record: &Record<'_>, errors: &mut Errors) {
    let Some(width) = record.flags.map(Width::word_bits) else { return };
    let mut outside = claims(record);
    outside.retain(|claim| u32::from(claim.bit.number) >= width);
    outside.dedup_by(|a, b| a.owner == b.owner);
    for Claim { bit, .. } in outside {
        let (number, last) = (bit.number, width - 1);
        let message = format!(
            "bit {number} is outside a `u{width}` word; use a bit from 0 to {last}, or widen \
             `flags`"
        );
        errors.at(bit.span, message);
    }
}

/// A lone `shared` is likely a wrong bit number. And in a delta one bit means either "present" or
/// "changed", so its fields must agree on `transient`.
fn shared_groups(record: &Record<'_>, errors: &mut Errors) {
    let claims = claims(record);
    for group in record.groups() {
        let (first, number) = (group[0], group[0].bits()[0].number);
        let is_alone = claims.iter().filter(|claim| claim.bit.number == number).count() == 1;
        if let (Some(shared), true) =
            (&first.flag.shared, is_alone && record.fields.iter().all(|field| !field.flag.broken))
        {
            errors.at(shared.span, format!("no other field uses bit {number}; remove `shared`"));
        }
        let transient = group.iter().find_map(|field| field.flag.transient.as_ref());
        if let (Some(transient), Some(other)) =
            (transient, group.iter().find(|field| field.flag.transient.is_none()))
        {
            let message = format!("`{}` shares this bit, so mark it `transient` too", other.name);
            errors.at(transient.span, message);
        }
    }
}

/// A decoder cannot use a bit before it has read the word.
fn position(record: &Record<'_>, errors: &mut Errors) {
    let Some(key) = &record.keys.flags_after else { return };
    let Some(last) = record.field(&key.value) else {
        let message =
            format!("there is no field `{}`; name the one that the word follows", key.value);
        return errors.at(key.value_span, message);
    };
    for field in record.fields.iter().filter(|field| field.id <= last.id) {
        if let Some(bit) = field.bits().first() {
            let (name, last) = (&field.name, &last.name);
            let message = format!(
                "`{name}` comes before the word, which follows `{last}`, so it cannot have a bit; \
                 name an earlier field in `flags_after`, or move this one"
            );
            errors.at(bit.span, message);
        }
    }
}

/// A decoder must have read the bit that announces a byte before it comes to that byte.
fn extension(record: &Record<'_>, errors: &mut Errors) {
    let Some(key) = record.keys.extend.as_ref().filter(|_| !record.keys.broken) else { return };
    let bytes = record.flags.map_or(0, |width| usize::from(width.bytes));
    if bytes == 0 || record.big {
        let message = "`extend` needs a fixed, little-endian word; give `flags = u16` or wider, \
                       without `endian = big`";
        return errors.at(key.span, message);
    }
    let Some(fixed @ 1..) = bytes.checked_sub(key.value.len()) else {
        let message =
            "the first byte of the word is always sent; list fewer bits, or widen `flags`";
        return errors.at(key.value_span, message);
    };
    for (byte, bit) in (fixed..).zip(&key.value) {
        if usize::from(bit.number / 8) >= byte {
            let (number, limit) = (bit.number, byte * 8);
            let message = format!(
                "bit {number} announces byte {byte}, so it must be in an earlier byte; use a bit \
                 below {limit}"
            );
            errors.at(bit.span, message);
        }
    }
}
