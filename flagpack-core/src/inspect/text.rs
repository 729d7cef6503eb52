//! The pieces of text that `explain` and `layout` share.

use alloc::format;
use alloc::string::{String, ToString};

use crate::schema::Token;
use crate::schema::registry::wording::join;

/// The characters of a string that are shown.
const CHARACTERS: usize = 64;

/// Lines of aligned columns.
pub(super) fn table<const N: usize>(indent: &str, rows: &[[String; N]]) -> String {
    let widths: [usize; N] = core::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    let mut text = String::new();
    for row in rows {
        text += indent;
        for (cell, width) in row.iter().zip(widths) {
            text += cell;
            text.extend(core::iter::repeat_n(' ', width + 2 - cell.chars().count()));
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

/// `1 byte`, `2 bytes`.
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(super) fn hex(bytes: &[u8]) -> String {
    join(bytes.iter().map(|byte| format!("{byte:02x}")), " ")
}

pub(super) fn magic(bytes: &[u8]) -> String {
    format!("\"{}\"", bytes.escape_ascii())
}

/// A value on one line, with no control characters.
pub(super) fn token(token: Token<'_>) -> String {
    match token {
        Token::Bool(value) => value.to_string(),
        Token::Signed(value) => value.to_string(),
        Token::Unsigned(value) => value.to_string(),
        Token::F32(value) => format!("{value:?}"),
        Token::F64(value) => format!("{value:?}"),
        Token::Text(text) => match text.char_indices().nth(CHARACTERS) {
            Some((cut, _)) => {
                format!("{:?} ... {}", &text[..cut], count(text.len() - cut, "more byte"))
            }
            None => format!("{text:?}"),
        },
        Token::Option(is_some) => if is_some { "Some" } else { "None" }.into(),
        Token::Len(len) => format!("length {len}"),
        Token::Tag(tag) => format!("tag {tag}"),
        Token::Bytes(bytes) => count(bytes.len(), "byte"),
        Token::Heap(_) | Token::More(_) => String::new(),
    }
}
