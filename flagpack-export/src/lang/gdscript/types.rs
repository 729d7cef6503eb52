//! The GDScript type of each type of the plan, and what the compiler knows of an expression.

use super::Printer;
use crate::plan::{Builtin, Expr, Kind, New, Ty, TypeDef};

/// For a `glam` type that Godot has too, its name there.
pub fn native(def: &TypeDef) -> Option<&'static str> {
    Some(match &def.name[..] {
        _ if def.definition.is_some() => return None,
        "Vec2" => "Vector2",
        "Vec3" | "Vec3A" => "Vector3",
        "Vec4" => "Vector4",
        "IVec2" => "Vector2i",
        "IVec3" => "Vector3i",
        "IVec4" => "Vector4i",
        "Quat" => "Quaternion",
        _ => return None,
    })
}

/// The type inside any boxes. GDScript needs no box, since its classes are references.
pub fn unboxed(ty: &Ty) -> &Ty {
    if let Ty::Boxed(inner) = ty { unboxed(inner) } else { ty }
}

pub fn is_array(ty: &Ty) -> bool {
    matches!(unboxed(ty), Ty::Array(..) | Ty::List(_))
}

impl Printer<'_> {
    /// Whether it is a class, and so can be null.
    pub fn is_object(&self, ty: &Ty) -> bool {
        let Ty::Named(id) = unboxed(ty) else { return false };
        let def = &self.plan.types[*id];
        !def.is_plain_enum() && native(def).is_none()
    }

    pub fn ty(&self, ty: &Ty) -> String {
        match ty {
            Ty::Void => "void".to_owned(),
            Ty::Bool => "bool".to_owned(),
            Ty::Int(_) | Ty::Size => "int".to_owned(),
            Ty::Float(_) => "float".to_owned(),
            Ty::Text => "String".to_owned(),
            Ty::Bytes => "PackedByteArray".to_owned(),
            Ty::Option(inner) if !self.is_object(inner) => "Variant".to_owned(),
            Ty::Option(inner) | Ty::Boxed(inner) => self.ty(inner),
            Ty::Array(element, _) | Ty::List(element) => match &self.outer_ty(element)[..] {
                "Variant" => "Array".to_owned(),
                element => format!("Array[{element}]"),
            },
            Ty::Map(..) => "Dictionary".to_owned(),
            Ty::Named(id) => self.names.types[*id].clone(),
        }
    }

    /// The type without its element type, since GDScript has no nested typed arrays.
    pub fn outer_ty(&self, ty: &Ty) -> String {
        if is_array(ty) { "Array".to_owned() } else { self.ty(ty) }
    }

    /// Whether an array is sure to have its element type.
    pub fn is_typed(&self, array: &Expr) -> bool {
        if let Kind::Local(id) = array.kind {
            !self.lang.untyped.contains(&id)
        } else if let Kind::Choose { then, otherwise, .. } = &array.kind {
            self.is_typed(then) && self.is_typed(otherwise)
        } else if let Kind::Contents(inner) | Kind::New(New::Wrap(inner)) = &array.kind {
            !self.is_dynamic(array) && self.is_typed(inner)
        } else {
            let is_listed = matches!(array.kind, Kind::Builtin(Builtin::Listed(_)));
            !is_listed && !matches!(array.kind, Kind::Index { .. })
        }
    }

    /// Whether the compiler sees the expression only as a `Variant`.
    fn is_dynamic(&self, expr: &Expr) -> bool {
        if let Kind::Contents(container) = &expr.kind {
            return matches!(&container.ty, Ty::Option(inner) if !self.is_object(inner))
                || self.is_dynamic(container);
        }
        matches!(
            &expr.kind,
            Kind::Index { items, .. } if matches!(items.ty, Ty::Map(..)) || !self.is_typed(items)
        )
    }

    /// Whether the compiler sees only a `Variant`, though the value has a more exact type.
    pub fn needs_cast(&self, expr: &Expr) -> bool {
        self.is_dynamic(expr) && self.outer_ty(&expr.ty) != "Variant"
    }

    /// The Rust type for a trailing comment, if it says more than the GDScript one.
    pub fn remark(&self, ty: &Ty) -> Option<String> {
        let remark = self.rust_ty(ty);
        (remark != self.ty(ty) && remark != "f64").then_some(remark)
    }

    fn rust_ty(&self, ty: &Ty) -> String {
        match ty {
            Ty::Int(int) => int.to_string(),
            Ty::Float(bytes) => format!("f{}", bytes * 8),
            Ty::Option(inner) => format!("{} or null", self.rust_ty(inner)),
            Ty::Array(element, len) => format!("[{}; {len}]", self.rust_ty(element)),
            Ty::List(element) => format!("Array[{}]", self.rust_ty(element)),
            Ty::Map(key, value) if **value == Ty::Void => format!("{} to true", self.rust_ty(key)),
            Ty::Map(key, value) => format!("{} to {}", self.rust_ty(key), self.rust_ty(value)),
            Ty::Boxed(inner) => self.rust_ty(inner),
            Ty::Void | Ty::Bool | Ty::Size | Ty::Text | Ty::Bytes | Ty::Named(_) => self.ty(ty),
        }
    }
}
