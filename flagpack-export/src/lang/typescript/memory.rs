//! What V8 allocates for a value, which is what a decoder charges against `maxAlloc`.
//!
//! The sizes are Node's, where a pointer takes 8 bytes. Browsers compress pointers, and need less.

use flagpack::schema::Int;

use crate::plan::{Plan, Ty};

/// A property or an element. A small integer fits in it, and anything else is a pointer.
const SLOT: usize = 8;
/// An object without its properties.
const OBJECT: usize = 24;
/// An array object, and the header of the block that holds its elements.
const ARRAY: usize = 48;
/// A `Map` or a `Set`, and the smallest table.
const MAP: usize = 184;
/// The header of a string, and its padding.
const STRING: usize = 24;
/// A `Uint8Array` and its `ArrayBuffer`, without the bytes.
const BYTES: usize = 200;
/// A `bigint` without its digits.
const BIGINT: usize = 16;
/// A number that is not a small integer takes 16 more bytes in an object, and none in an array.
const DOUBLE: usize = 8;

pub fn footprint_in_v8(plan: &Plan, ty: &Ty) -> usize {
    match ty {
        Ty::Void | Ty::Option(_) => 0,
        Ty::Int(Int { bytes: bytes @ 5.., .. }) => SLOT + BIGINT + usize::from(*bytes),
        Ty::Int(Int { bytes: 4, signed: false }) | Ty::Float(_) => SLOT + DOUBLE,
        Ty::Bool | Ty::Int(_) | Ty::Size | Ty::Boxed(_) => SLOT,
        Ty::Text => SLOT + STRING,
        Ty::Bytes => SLOT + BYTES,
        Ty::Array(..) | Ty::List(_) => SLOT + ARRAY,
        Ty::Map(..) => SLOT + MAP,
        Ty::Named(id) if plan.types[*id].is_plain_enum() => SLOT,
        Ty::Named(id) if plan.types[*id].is_enum => SLOT + OBJECT + SLOT,
        Ty::Named(_) => SLOT + OBJECT,
    }
}
