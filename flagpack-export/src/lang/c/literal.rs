//! Numbers and strings.

use std::fmt::Write;

use crate::plan::{Expr, Kind, Ty};
use crate::print::Text;

/// A string literal. An octal escape, unlike a hexadecimal one, cannot run on into a digit.
pub fn string(bytes: &[u8]) -> Text {
    let mut literal = String::from('"');
    for &byte in bytes {
        match byte {
            b'"' | b'\\' | b'\n' | b'\r' | b'\t' => _ = write!(literal, "{}", byte.escape_ascii()),
            // Two in a row could start a trigraph.
            b'?' if literal.ends_with('?') => literal.push_str("\\?"),
            b' '..=b'~' => literal.push(byte.into()),
            _ => _ = write!(literal, "\\{byte:03o}"),
        }
    }
    Text::atom(literal + "\"")
}

/// A [`Kind::Int`] or a [`Kind::Mask`], given its digits. One that an `int` cannot hold says its
/// type.
pub fn integer(number: &Expr, digits: Text) -> Text {
    let (Kind::Int(_, magnitude) | Kind::Mask(magnitude)) = number.kind else {
        unreachable!("{number:?} is not an integer")
    };
    match number.ty {
        Ty::Int(int) if magnitude > i32::MAX as u128 => {
            let bits = int.bits().next_power_of_two();
            match int.signed {
                true if magnitude >> (bits - 1) != 0 => Text::atom(format!("INT{bits}_MIN")),
                true => Text::call(format!("INT{bits}_C"), [digits]),
                false => Text::call(format!("UINT{bits}_C"), [digits]),
            }
        }
        _ => digits,
    }
}

/// A [`Kind::Float`], if it is finite.
pub fn finite(number: &Expr) -> Option<Text> {
    let value = number.float();
    value.is_finite().then(|| match number.ty {
        Ty::Float(4) => Text::atom(format!("{:?}f", value as f32)),
        _ => Text::atom(format!("{value:?}")),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_string_has_no_trigraph_and_no_escape_that_runs_on() {
        assert_eq!(string(b"a???/\x001\"\n\xff").to_string(), r#""a?\?\?/\0001\"\n\377""#);
    }
}
