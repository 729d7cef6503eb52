//! Numbers and strings.

use std::fmt::Write;

use crate::plan::{Ty, float_value};
use crate::print::Text;

/// A string literal. Escapes are octal, since a hexadecimal one would absorb a following digit.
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

/// An integer literal, given its `digits`. One too large for an `int` also states its type.
pub fn integer(digits: Text, magnitude: u128, ty: &Ty) -> Text {
    let Ty::Int(int) = ty else { return digits };
    let bits = int.bits().next_power_of_two();
    match int.signed {
        _ if magnitude <= i32::MAX as u128 => digits,
        true if magnitude >> (bits - 1) != 0 => Text::atom(format!("INT{bits}_MIN")),
        true => Text::call(format!("INT{bits}_C"), [digits]),
        false => Text::call(format!("UINT{bits}_C"), [digits]),
    }
}

/// The literal for the float with these bits, if it is finite.
pub fn finite(bits: u64, ty: &Ty) -> Option<Text> {
    let value = float_value(bits, ty);
    let literal =
        if *ty == Ty::Float(4) { format!("{:?}f", value as f32) } else { format!("{value:?}") };
    value.is_finite().then(|| Text::atom(literal))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_string_has_no_trigraph_and_no_escape_that_runs_on() {
        assert_eq!(string(b"a???/\x001\"\n\xff").to_string(), r#""a?\?\?/\0001\"\n\377""#);
    }
}
