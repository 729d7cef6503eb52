//! Constants, written much as Rust would write them.

use flagpack::schema::registry::{Record, Registry, Type, Value};

use super::hex;
use crate::print::{join, quoted};

/// Without its type, a constant has no names for its parts, and they are shown as a tuple.
pub fn print(registry: &Registry, ty: Option<&Type>, value: &Value) -> String {
    let contents = || {
        let parts = value.parts().iter();
        join(parts.map(|part| print(registry, ty.and_then(Type::contents), part)), ", ")
    };
    let members = |name: &str, members: Vec<(&str, &Type)>| {
        let parts = members.iter().zip(value.parts());
        let parts = parts.map(|(&(name, ty), part)| (name, print(registry, Some(ty), part)));
        match members.first() {
            None | Some(("0", _)) => format!("{name}({})", join(parts.map(|(_, it)| it), ", ")),
            _ => {
                let parts = join(parts.map(|(name, part)| format!("{name}: {part}")), ", ");
                format!("{name} {{ {parts} }}").trim_start().to_owned()
            }
        }
    };
    match (value, ty) {
        (Value::Untyped(tokens), _) => {
            let tokens: Vec<_> = tokens.iter().map(|token| token_alone(registry, token)).collect();
            if tokens.len() == 1 { tokens.concat() } else { format!("({})", tokens.join(", ")) }
        }
        (
            _,
            Some(
                Type::Boxed(inner)
                | Type::Sentinel(inner, _)
                | Type::Trailing(inner)
                | Type::MaskedMap(inner, _)
                | Type::Whole(inner)
                | Type::Rotation(inner, ..)
                | Type::Masked(inner, ..),
            ),
        ) => print(registry, Some(inner), value),
        (Value::Bool(value), _) => value.to_string(),
        (Value::Signed(number), _) => number.to_string(),
        (Value::Unsigned(number), _) => number.to_string(),
        (Value::F32(bits), _) => format!("{:?}", f32::from_bits(*bits)),
        (Value::F64(bits), _) => format!("{:?}", f64::from_bits(*bits)),
        (Value::Text(text), _) => quoted(text),
        (Value::Bytes(bytes), _) => format!("bytes {}", hex(bytes)),
        (Value::Option(None), _) => "None".to_owned(),
        (Value::Option(Some(_)), _) => format!("Some({})", contents()),
        (Value::Parts(_), Some(Type::Tuple(_, tuple))) => {
            members("", tuple.iter().map(|(name, ty)| (*name, ty)).collect())
        }
        (Value::Parts(_), Some(Type::Derived(id, _))) => {
            members("", fields(registry[*id].record(0)))
        }
        (Value::Parts(parts), Some(Type::Array(element, len @ 2..)))
            if parts.iter().all(|part| *part == parts[0]) =>
        {
            format!("[{}; {len}]", print(registry, Some(element), &parts[0]))
        }
        (Value::Parts(_) | Value::List(_), _) => format!("[{}]", contents()),
        (Value::Variant(tag, _), _) => {
            let Some(Type::Derived(id, _)) = ty else { return format!("tag {tag}") };
            match registry[*id].variant_with(*tag) {
                Some(variant) if variant.record.fields.is_empty() => variant.name.to_owned(),
                Some(variant) => members(variant.name, fields(&variant.record)),
                None => format!("tag {tag}"),
            }
        }
    }
}

/// A token of an untyped constant. The contents of an option or a list are the tokens after it.
fn token_alone(registry: &Registry, token: &Value) -> String {
    match token {
        Value::Option(Some(_)) => "Some".to_owned(),
        Value::List(elements) => format!("length {}", elements.len()),
        _ => print(registry, None, token),
    }
}

fn fields(record: &Record) -> Vec<(&str, &Type)> {
    record.fields.iter().map(|field| (field.name, &field.ty)).collect()
}
