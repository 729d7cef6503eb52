//! Constants in the schema file. Each is plain JSON, and is read alongside its type.

use flagpack::schema::registry::{Registry, Type, Value};
pub use serde_json::Value as Constant;
use serde_json::json;

/// `value`, whose type is `ty` if that is on the wire.
pub(super) fn describe(registry: &Registry, ty: Option<&Type>, value: &Value) -> Constant {
    let parts = |types: &mut dyn Iterator<Item = &Type>| -> Vec<Constant> {
        value.parts().iter().map(|part| describe(registry, types.next(), part)).collect()
    };
    let contents = || parts(&mut ty.and_then(Type::contents).into_iter().cycle());
    match (value, ty) {
        (Value::Untyped(_), _) => json!({ "untyped": parts(&mut [].into_iter()) }),
        (
            _,
            Some(
                Type::Boxed(inner)
                | Type::Whole(inner)
                | Type::Sentinel(inner, _)
                | Type::Trailing(inner)
                | Type::Rotation(inner, ..)
                | Type::Masked(inner, ..)
                | Type::MaskedMap(inner, _),
            ),
        ) => describe(registry, Some(inner), value),
        (Value::Bool(value), _) => json!(value),
        (Value::Signed(number), _) => integer(*number),
        (Value::Unsigned(number), _) => i128::try_from(*number)
            .map_or_else(|_| json!({ "integer": number.to_string() }), integer),
        (Value::F32(bits), _) => float(&format!("{:?}", f32::from_bits(*bits)), (*bits).into()),
        (Value::F64(bits), _) => float(&format!("{:?}", f64::from_bits(*bits)), *bits),
        (Value::Text(text), _) => json!(text),
        (Value::Bytes(bytes), _) => json!({ "bytes": hex(bytes) }),
        (Value::Parts(all), Some(Type::Array(element, 1..)))
            if all.iter().all(|it| *it == all[0]) =>
        {
            each(describe(registry, Some(element), &all[0]))
        }
        (Value::Parts(_), Some(Type::Tuple(_, members))) => {
            parts(&mut members.iter().map(|it| &it.1)).into()
        }
        (Value::Parts(_), Some(Type::Derived(id, _))) => {
            parts(&mut registry[*id].fields().map(|it| &it.ty)).into()
        }
        (Value::Variant(tag, _), Some(Type::Derived(id, _))) => {
            let fields =
                registry[*id].variant_with(*tag).into_iter().flat_map(|it| &it.record.fields);
            variant(*tag, parts(&mut fields.map(|it| &it.ty)))
        }
        (Value::Variant(tag, _), _) => variant(*tag, Vec::new()),
        (Value::Option(_) | Value::List(_) | Value::Parts(_), _) => contents().into(),
    }
}

/// A JSON number if it fits in 64 bits, since serde_json would round a wider one.
pub fn integer(number: i128) -> Constant {
    match (i64::try_from(number), u64::try_from(number)) {
        (Ok(number), _) => number.into(),
        (_, Ok(number)) => number.into(),
        _ => json!({ "integer": number.to_string() }),
    }
}

/// `text` is the shortest that reads back the same. Only `bits` tell two NaNs apart.
pub fn float(text: &str, bits: u64) -> Constant {
    json!({ "float": if text == "NaN" { format!("NaN {bits:#x}") } else { text.to_owned() } })
}

/// An array whose elements are all `element`.
pub fn each(element: Constant) -> Constant {
    json!({ "each": element })
}

/// The keys are in alphabetical order, which is kept whatever the features of serde_json.
pub fn variant(tag: i128, fields: Vec<Constant>) -> Constant {
    json!({ "parts": fields, "tag": integer(tag) })
}

/// What an integer, a `bool` or an enum stands for in a condition.
pub fn number(constant: &Constant) -> Option<i128> {
    let it = constant.get("tag").unwrap_or(constant);
    it.as_i64().map(i128::from).or(it.as_u64().map(i128::from)).or(it.as_bool().map(i128::from))
}

pub(super) fn hex(bytes: &[u8]) -> String {
    crate::print::join(bytes.iter().map(|byte| format!("{byte:02x}")), " ")
}
