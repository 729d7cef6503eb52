//! The picture of a flags word: a row of boxes for each byte, in wire order.

use std::fmt::Write;

use flagpack::schema::Repr;
use flagpack::schema::registry::{Bits, Claim, Owner, Record, Word};

use crate::print::join;

/// The columns inside the box of one bit.
const CELL: usize = 10;
/// The columns before the boxes.
const MARGIN: usize = 8;

pub fn draw(record: &Record, word: &Word) -> String {
    let rows: Vec<Vec<Option<u8>>> = match word.integer.repr {
        Repr::Fixed(int) => {
            let place = |i| if word.integer.big { int.bytes - 1 - i } else { i };
            let byte = |i| (0..8).rev().map(|bit| Some(8 * place(i) + bit)).collect();
            (0..int.bytes).map(byte).collect()
        }
        // The top bit of each byte of a varint says that more follow, and has no number.
        Repr::Varint | Repr::Uvarint | Repr::Escape(_) => {
            let low_bits = |i: u8| (0..7).rev().map(move |bit| Some(7 * i + bit));
            let len = (128 - word.claimed.leading_zeros()).div_ceil(7).max(1) as u8;
            (0..len).map(|i| [None].into_iter().chain(low_bits(i)).collect()).collect()
        }
    };
    let rows = rows.iter().enumerate().map(|(i, bits)| row(i, bits, &boxes(record, word, bits)));
    join(rows, "\n")
}

/// The boxes for one byte's `bits`, highest first: the label of each, and how many bits it covers.
fn boxes(record: &Record, word: &Word, bits: &[Option<u8>]) -> Vec<(String, usize)> {
    let field_claims = word.claims.iter().filter(|claim| matches!(claim.owner, Owner::Field(..)));
    let runs: Vec<_> = field_claims.flat_map(|claim| claim.bits.runs()).map(Bits::from).collect();
    let in_one_run = |high: &Option<u8>, low: &Option<u8>| {
        high.zip(*low)
            .is_some_and(|(a, b)| runs.iter().any(|run| run.contains(&a) && run.contains(&b)))
    };
    let boxes = bits.chunk_by(in_one_run).map(|part| {
        let Some(lowest) = part[part.len() - 1] else { return ("(more)".to_owned(), 1) };
        let labels =
            word.claims.iter().filter_map(|claim| label(record, claim, lowest, part.len()));
        // The last byte of the widest varint has places past the end of the word.
        let labels = Some(join(labels, ", ")).filter(|labels| !labels.is_empty());
        (labels.unwrap_or_else(|| "0".to_owned()), part.len())
    });
    boxes.collect()
}

/// What `claim` calls the `width` bits from `lowest` up, if they are its bits.
fn label(record: &Record, claim: &Claim, lowest: u8, width: usize) -> Option<String> {
    let in_value = claim.bits.iter().position(|&bit| bit == lowest)?;
    Some(match claim.owner {
        Owner::Field(index, element) => {
            let field = &record.fields[index];
            let name = format!("{}{}", if field.inverted { "!" } else { "" }, field.name);
            let part = Bits((in_value..in_value + width).map(|bit| bit as u8).collect());
            match (element, width) {
                (Some(element), _) => format!("{name}[{element}]"),
                _ if width == field.bits.len() => name,
                (_, 1) => format!("{name} bit {part}"),
                _ => format!("{name} bits {part}"),
            }
        }
        Owner::Extend(byte) => format!("(byte {byte} follows)"),
        Owner::Always => "1".to_owned(),
        Owner::Free => "0".to_owned(),
        Owner::Skipped => "(skipped)".to_owned(),
    })
}

fn row(byte: usize, bits: &[Option<u8>], boxes: &[(String, usize)]) -> String {
    let (mut numbers, mut rule) = (" ".repeat(MARGIN), " ".repeat(MARGIN));
    for bit in bits {
        let _ = write!(numbers, " {:^CELL$}", bit.map_or(String::new(), |bit| bit.to_string()));
        let _ = write!(rule, "+{:-<CELL$}", "");
    }
    let widths = || boxes.iter().map(|(_, bits)| bits * (CELL + 1) - 1);
    let labels: Vec<_> = boxes.iter().zip(widths()).map(|(it, width)| wrap(&it.0, width)).collect();
    let mut text = format!("{}\n{rule}+\n", numbers.trim_end());
    for i in 0..labels.iter().map(Vec::len).max().unwrap_or(0) {
        let _ =
            write!(text, "{:MARGIN$}", if i == 0 { format!("byte {byte}") } else { String::new() });
        for (lines, width) in labels.iter().zip(widths()) {
            let _ = write!(text, "|{:^width$}", lines.get(i).map_or("", |line| line.trim()));
        }
        text += "|\n";
    }
    format!("{text}{rule}+\n")
}

/// Lines of up to `width` characters, broken between words or before an index where that will do.
fn wrap(label: &str, width: usize) -> Vec<String> {
    let chars: Vec<_> = label.chars().collect();
    let words = chars.chunk_by(|a, b| !matches!((a, b), ('_' | ' ', _) | (_, '[')));
    let mut lines: Vec<String> = Vec::new();
    for piece in words.flat_map(|word| word.chunks(width)).map(String::from_iter) {
        match lines.last_mut() {
            Some(line) if line.chars().chain(piece.trim_end().chars()).count() <= width => {
                *line += &piece;
            }
            _ => lines.push(piece),
        }
    }
    lines
}
