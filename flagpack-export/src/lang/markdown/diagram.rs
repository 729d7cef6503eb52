//! The picture of a flags word: a row of boxes for each byte, in wire order.

use std::fmt::Write;

use flagpack::schema::{Field, Record, Repr, Word};

use super::field::ranges;
use crate::print::join;

/// The columns inside the box of one bit.
const CELL: usize = 10;
/// The columns before the boxes.
const MARGIN: usize = 8;

pub fn draw(record: &Record, word: &Word) -> String {
    let rows: Vec<Vec<Option<u8>>> = match word.form.spec.repr {
        Some(Repr::Fixed(int)) => {
            let place = |i| if word.form.spec.big { int.bytes - 1 - i } else { i };
            let byte = |i| (0..8).rev().map(|bit| Some(8 * place(i) + bit)).collect();
            (0..int.bytes).map(byte).collect()
        }
        // The top bit of each byte of a varint is no bit of the word.
        _ => {
            let low_bits = |i: u8| (0..7).rev().map(move |bit| Some(7 * i + bit));
            let len = (128 - word.claimed.leading_zeros()).div_ceil(7) as u8;
            (0..len).map(|i| [None].into_iter().chain(low_bits(i)).collect()).collect()
        }
    };
    let rows = rows.iter().enumerate().map(|(i, bits)| row(i, bits, &boxes(record, word, bits)));
    join(rows, "\n")
}

/// The label of each box, and how many bits wide it is.
fn boxes(record: &Record, word: &Word, bits: &[Option<u8>]) -> Vec<(String, usize)> {
    let place = |field: &Field, bit: u8| field.bits.iter().position(|&own| own == bit);
    let owners = |bit| record.fields.iter().filter_map(move |f| Some((f, place(f, bit)?)));
    let is_joined = |high: &Option<u8>, low: &Option<u8>| {
        let (Some(high), Some(low)) = (*high, *low) else { return false };
        owners(low).any(|(field, i)| !field.each && place(field, high) == Some(i + 1))
    };
    let label = |bit: u8, width: usize| {
        let names = owners(bit).map(|(field, i)| {
            let name = format!("{}{}", if field.inverted { "!" } else { "" }, field.name);
            let part: Vec<_> = (i..i + width).map(|i| i as u8).collect();
            match width {
                _ if field.each => format!("{name}[{i}]"),
                _ if width == field.bits.len() => name,
                1 => format!("{name} bit {i}"),
                _ => format!("{name} bits {}", ranges(&part)),
            }
        });
        let announced = word.extend.iter().position(|&own| own == bit);
        match (join(names, ", "), announced, word.form.spec.repr) {
            (_, Some(i), Some(Repr::Fixed(int))) => {
                format!("(byte {} follows)", usize::from(int.bytes) - word.extend.len() + i)
            }
            (names, ..) if !names.is_empty() => names,
            _ => (word.always.checked_shr(bit.into()).unwrap_or(0) & 1).to_string(),
        }
    };
    let boxes = bits.chunk_by(is_joined).map(|run| {
        let lowest = run[run.len() - 1];
        (lowest.map_or("(more)".to_owned(), |bit| label(bit, run.len())), run.len())
    });
    boxes.collect()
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
