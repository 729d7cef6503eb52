//! Lets a test hand any value to generated code, and see what that code decoded.
//!
//! The probe form ignores every attribute. Integers, lengths and the indices of variants are
//! varints; floats, `bool`s and the tags of options are as on the wire; arrays have a length.

use std::cell::RefCell;
use std::collections::HashMap;

use flagpack::Encode;
use flagpack::private::{reflect, shape_of};
use flagpack::schema::registry::{Registry, Type, Value};
use flagpack::schema::{KeyedShape, Shape};

use crate::Export;
use crate::lower::case_of;

impl Export {
    /// Gives each added type `T` a second pair of functions, named as if for a type `ProbeT`, that
    /// encode and decode the probe form.
    pub fn with_probes(self) -> Self {
        Self { probes: true, ..self }
    }
}

thread_local! {
    /// Building a registry takes far longer than writing a value, and tests write many of each
    /// type.
    static REGISTRIES: RefCell<HashMap<*const Shape, Registry>> = RefCell::default();
}

/// The probe form of `value`.
pub fn to_vec<T: Encode>(value: &T) -> Vec<u8> {
    let shape = shape_of::<T>();
    let value = Value::new(Some(KeyedShape::plain(shape)), |visit| reflect(value, visit));
    let mut out = Vec::new();
    REGISTRIES.with_borrow_mut(|registries| {
        let registry = registries.entry(shape).or_insert_with(|| Registry::new([shape]));
        write(registry, &registry.roots[0], &value, &mut out);
    });
    out
}

fn varint(mut value: u128, out: &mut Vec<u8>) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

fn signed_varint(value: i128, out: &mut Vec<u8>) {
    varint((value << 1 ^ value >> 127) as u128, out);
}

fn write(registry: &Registry, ty: &Type, value: &Value, out: &mut Vec<u8>) {
    let parts = value.parts();
    let mut variant = 0;
    match (ty, value) {
        (
            Type::Boxed(contents)
            | Type::Sentinel(contents, _)
            | Type::Whole(contents)
            | Type::Rotation(contents, ..)
            | Type::Masked(contents, ..)
            | Type::MaskedMap(contents, _)
            | Type::Trailing(contents),
            _,
        ) => {
            return write(registry, contents, value, out);
        }
        (_, Value::Bool(value)) => out.push((*value).into()),
        (_, Value::Signed(number)) => signed_varint(*number, out),
        (_, Value::Unsigned(number)) => varint(*number, out),
        (_, Value::F32(bits)) => out.extend(bits.to_le_bytes()),
        (_, Value::F64(bits)) => out.extend(bits.to_le_bytes()),
        (_, Value::Text(text)) => {
            varint(text.len() as u128, out);
            out.extend(text.bytes());
        }
        (_, Value::Option(contents)) => out.push(contents.is_some().into()),
        (Type::Array(..) | Type::List(..) | Type::Map(..), _) => varint(parts.len() as u128, out),
        (Type::Derived(id, _), Value::Variant(..)) => {
            variant = case_of(&registry[*id], value);
            signed_varint(variant as i128, out);
        }
        (_, Value::Parts(_)) => {}
        _ => unreachable!("a type with a hand-written codec has no probe form"),
    }
    for (i, part) in parts.iter().enumerate() {
        match (ty, part) {
            (Type::List(element, _), Value::Unsigned(byte)) if element.is_byte() => {
                out.push(*byte as u8)
            }
            (Type::Derived(id, _), _) => {
                write(registry, &registry[*id].record(variant).fields[i].ty, part, out)
            }
            (Type::Tuple(_, members), _) => write(registry, &members[i].1, part, out),
            _ => write(registry, ty.contents().expect("it has parts"), part, out),
        }
    }
}
