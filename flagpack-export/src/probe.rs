//! Lets a test hand any value to generated code, and see what that code decoded.
//!
//! The probe form ignores every attribute. Integers, lengths and the indices of variants are
//! varints; floats, `bool`s and the tags of options are as on the wire; arrays have a length.

use std::collections::VecDeque;

use flagpack::Encode;
use flagpack::schema::{Body, Form, Token, View};

use crate::Export;

impl Export {
    /// Gives each added type `T` a second pair of functions, named as if for a type `ProbeT`, that
    /// encode and decode the probe form.
    pub fn with_probes(self) -> Self {
        Self { probes: true, ..self }
    }
}

/// The probe form of `value`.
pub fn to_vec<T: Encode>(value: &T) -> Vec<u8> {
    let mut pieces = VecDeque::new();
    flagpack::private::reflect(value, |token| {
        pieces.push_back(match token {
            Token::Bool(value) | Token::Option(value) => (value.into(), vec![value.into()]),
            Token::Signed(n) => (n, varint((n << 1 ^ n >> 127) as u128)),
            Token::Unsigned(n) => (n as i128, varint(n)),
            Token::F32(value) => (0, value.to_le_bytes().to_vec()),
            Token::F64(value) => (0, value.to_le_bytes().to_vec()),
            Token::Text(text) => (0, [&varint(text.len() as u128), text.as_bytes()].concat()),
            Token::Len(len) => (len as i128, varint(len as u128)),
            Token::Tag(tag) => (tag, vec![]),
            Token::Bytes(_) | Token::Heap(_) => return,
        });
    });
    let mut out = Vec::new();
    walk(Form::plain(flagpack::private::shape_of::<T>()), &mut pieces, &mut out);
    out
}

fn varint(mut value: u128) -> Vec<u8> {
    let mut bytes = Vec::new();
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
    bytes
}

/// Each piece is a token's number and its bytes.
fn walk(form: Form, pieces: &mut VecDeque<(i128, Vec<u8>)>, out: &mut Vec<u8>) {
    let mut next = |out: &mut Vec<u8>| {
        let (number, bytes) = pieces.pop_front().expect("a value has the shape of its type");
        out.extend(bytes);
        number
    };
    let parts = match form.view() {
        View::Option(inner) => vec![inner; next(out) as usize],
        View::Array(element, len) => {
            out.extend(varint(len as u128));
            vec![element; len]
        }
        View::Tuple(tuple) => tuple.members.iter().map(|member| form.with(member.1)).collect(),
        View::Boxed(edge) => vec![form.with(edge())],
        View::List(edge, _) if crate::lower::is_byte(form.element(edge())) => {
            for _ in 0..next(out) {
                out.push(next(&mut Vec::new()) as u8);
            }
            vec![]
        }
        View::List(edge, _) => vec![form.element(edge()); next(out) as usize],
        View::Derived(definition, _) => {
            let record = match &definition.body {
                Body::Struct(record) => record,
                Body::Enum(_, variants) => {
                    let tag = next(out);
                    let index = variants.iter().take_while(|variant| variant.tag != tag).count();
                    out.extend(varint(2 * index as u128));
                    &variants[index].record
                }
            };
            record.fields.iter().map(|field| field.form).collect()
        }
        _ => {
            next(out);
            vec![]
        }
    };
    parts.into_iter().for_each(|part| walk(part, pieces, out));
}
