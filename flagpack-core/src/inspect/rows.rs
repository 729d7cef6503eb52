//! The rows of `explain`, and how they are printed.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::text;
use crate::error::PathStep;
use crate::schema::registry::{Bits, Claim, Owner, Word, wording};
use crate::schema::{Body, Definition, Field, KeyedShape, Outermost, Record, Role, Shape, Variant};

const BYTES_A_LINE: usize = 8;
const LINES_A_ROW: usize = 4;

pub(super) enum Row {
    /// Bytes of the input, and what they are.
    Bytes { span: Range<usize>, field: String, value: String },
    /// Bits of the word above.
    Bits { bits: String, field: String, value: String },
    /// Elements of a list that are left out.
    Elements { start: usize, field: String, value: String },
    /// The middle of a table that is too long.
    Gap(Range<usize>),
}

pub(super) fn table(rows: &[Row], input: &[u8]) -> String {
    let width = input.len().to_string().len().max("offset".len());
    let line = |offset: Option<usize>, bytes: &str, field: &str, value: &str| {
        let offset = offset.map_or(String::new(), |offset| format!("{offset:>width$}"));
        [offset, bytes.into(), field.into(), value.into()]
    };
    let mut lines = vec![["offset", "bytes", "field", "value"].map(String::from)];
    for row in rows {
        match row {
            Row::Bytes { span, field, value } => {
                let mut chunks = input[span.clone()].chunks(BYTES_A_LINE).map(text::hex);
                let first = chunks.next().unwrap_or_default();
                lines.push(line(Some(span.start), &first, field, value));
                lines.extend(chunks.take(LINES_A_ROW - 1).map(|hex| line(None, &hex, "", "")));
                let more = span.len().saturating_sub(BYTES_A_LINE * LINES_A_ROW);
                if more > 0 {
                    lines.push(line(None, &format!("... {more} more"), "", ""));
                }
            }
            Row::Bits { bits, field, value } => lines.push(line(None, bits, field, value)),
            Row::Elements { start, field, value } => {
                lines.push(line(Some(*start), "...", field, value));
            }
            Row::Gap(span) => {
                let value = text::count(span.len(), "more byte");
                lines.push(line(Some(span.start), "...", "(not shown)", &value));
            }
        }
    }
    text::table("", &lines)
}

/// A word that took `len` bytes, its highest bit first.
pub(super) fn binary(word: u128, len: usize) -> String {
    let len = len.clamp(16 - word.leading_zeros() as usize / 8, 16);
    let bytes = word.to_le_bytes().into_iter().take(len).rev();
    format!("0b{}", wording::join(bytes.map(|byte| format!("{byte:08b}")), "_"))
}

/// The variants of an enum, and none for any other type.
pub(super) fn variants(shape: &Shape) -> &'static [Variant] {
    match shape.bare() {
        Shape::Derived(Definition { body: Body::Enum(_, variants), .. }) => variants(),
        _ => &[],
    }
}

pub(super) fn tag(variants: &[Variant], tag: i128) -> String {
    match Variant::with_tag(variants, tag) {
        Some(variant) => format!("{} (tag {tag})", variant.name),
        None => format!("tag {tag}"),
    }
}

/// The rows beneath a word: each set bit, and each clear one that says more than "absent".
///
/// There is no `record` when a hand-written codec calls a derived `decode` itself.
pub(super) fn bits(
    record: Option<&Record>,
    word: u128,
    path: impl Fn(&[PathStep]) -> String,
) -> Vec<Row> {
    let row = |bits: &Bits, field: String, value: String| {
        let bits = match bits[..] {
            [bit] if word >> bit & 1 == 0 => format!("bit {bit} clear"),
            [bit] => format!("bit {bit}"),
            _ => format!("bits {bits}"),
        };
        Row::Bits { bits, field, value }
    };
    let Some((record, flags)) = record.zip(record.and_then(Word::of)) else { return Vec::new() };
    let mut rows = Vec::new();
    for Claim { bits, owner } in flags.claims {
        if let Owner::Field(index, element) = owner {
            let field = &record.fields[index];
            if let Some(value) = field_state(field, &bits, word) {
                let steps = [Some(PathStep::Name(&field.name)), element.map(PathStep::Index)];
                let steps: Vec<_> = steps.into_iter().flatten().collect();
                rows.push(row(&bits, path(&steps), value));
            }
        } else if let Some((label, meaning)) = wording::spare_bit(owner) {
            let set = bits.iter().filter(|&bit| word >> bit & 1 == 1);
            rows.extend(set.map(|&bit| row(&Bits(vec![bit]), label.into(), meaning.clone())));
        }
    }
    rows
}

/// What `bits` of `word` say about a field or its element, if that is worth a row.
fn field_state(field: &Field, bits: &Bits, word: u128) -> Option<String> {
    let value = bits.value_in(if field.inverted { !word } else { word });
    let variants = variants(field.slot.unit().shape);
    match field.slot.role {
        Role::InWord if variants.is_empty() => Some(number(field.slot.keyed, value)),
        Role::InWord => Some(tag(variants, value as i128)),
        _ if value == 0 && !field.inverted => None,
        _ => Some(wording::bit_state(field, value != 0)),
    }
}

/// The number that lives in these `bits` of a word.
fn number(keyed: KeyedShape, bits: u128) -> String {
    let keys = keyed.resolved().keys;
    match keyed.outermost() {
        Outermost::Scaled(_, scale, _) => {
            format!("{:?}", scale.value(scale.span.wrap(bits as i128)))
        }
        Outermost::Int(int, _) if int.signed || keys.offset.is_some() => {
            (keys.span(int).wrap(bits as i128) + keys.whole_offset()).to_string()
        }
        _ => bits.to_string(),
    }
}
