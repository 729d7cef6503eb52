//! What Godot allocates for a value, which is what `max_alloc` is charged.
//!
//! The figures are from `OS.get_static_memory_usage()` in the editor's build, and
//! `tests/engines/gdscript/memory.gd` compares them with it.

use std::collections::HashMap;

use super::types::native;
use crate::plan::{Plan, Ty};

/// A `Variant`, which is how an array holds an element and an object a member.
const SLOT: usize = 24;

/// An instance of a class, and what it takes for each member besides that member's slot.
const OBJECT: usize = 560;
const MEMBER_TABLE: usize = 280;
const MEMBER: usize = 32;

/// The bytes that a value takes apart from its members, elements and contents.
pub fn footprint(plan: &Plan, ty: &Ty) -> usize {
    match ty {
        Ty::Void | Ty::Option(_) => 0,
        Ty::Bool | Ty::Int(_) | Ty::Size | Ty::Float(_) | Ty::Boxed(_) => SLOT,
        Ty::Text => SLOT + 36,
        Ty::Bytes => SLOT + 64,
        Ty::Array(..) | Ty::List(_) => SLOT + 96,
        Ty::Map(..) => SLOT + 512,
        // It fits in one slot, which its members more than pay for.
        Ty::Named(id) if native(&plan.types[*id]).is_some() => 0,
        Ty::Named(id) if plan.types[*id].is_plain_enum() => SLOT,
        Ty::Named(id) => {
            let members = plan.types[*id].cases.iter().map(|case| case.members.len());
            match members.max().unwrap_or(0) {
                0 => SLOT + OBJECT,
                members => SLOT + OBJECT + MEMBER_TABLE + MEMBER * members,
            }
        }
    }
}

/// The bytes that a value takes apart from the contents of its strings, lists and boxes.
pub fn fixed_size(plan: &Plan, ty: &Ty, known: &mut HashMap<Ty, usize>) -> usize {
    if let Some(&bytes) = known.get(ty) {
        return bytes;
    }
    let mut size = |ty| fixed_size(plan, ty, known);
    let parts = if let Ty::Option(inner) = ty {
        size(inner)
    } else if let Ty::Array(element, len) = ty {
        size(element).saturating_mul(*len)
    } else {
        let cases = ty.named().map_or(&[][..], |id| &plan.types[id].cases);
        let cases = cases.iter().map(|case| {
            case.members.iter().map(|member| size(&member.ty)).fold(0, usize::saturating_add)
        });
        cases.max().unwrap_or(0)
    };
    let bytes = parts.saturating_add(footprint(plan, ty)).min(i32::MAX as usize);
    known.insert(ty.clone(), bytes);
    bytes
}
