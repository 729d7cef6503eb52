//! An engine's own vectors and quaternions, in place of structs for those of `glam`.

use super::Printer;

/// Whose vectors and quaternions a C# file uses for those of `glam`.
///
/// A type that the chosen library lacks, such as `U16Vec2`, is still declared in the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CSharpVectors {
    /// Structs that the file declares, so that it needs no library.
    #[default]
    Declared,
    /// `Vector2` to `Vector4`, `Quaternion`, `Vector2Int` and `Vector3Int`, from `UnityEngine`.
    Unity,
    /// `Vector2` to `Vector4`, `Quaternion`, and `Vector2I` to `Vector4I`, from `Godot`.
    Godot,
    /// `Vector2` to `Vector4` and `Quaternion`, from `System.Numerics`.
    Numerics,
}

impl CSharpVectors {
    /// The full name of the type that stands for this one of `glam`.
    fn type_for(self, glam: &str) -> Option<String> {
        let namespace = match self {
            Self::Declared => return None,
            Self::Unity => "UnityEngine",
            Self::Godot => "Godot",
            Self::Numerics => "System.Numerics",
        };
        let name = match (glam, self) {
            ("Vec2", _) => "Vector2",
            ("Vec3" | "Vec3A", _) => "Vector3",
            ("Vec4", _) => "Vector4",
            ("Quat", _) => "Quaternion",
            ("IVec2", Self::Unity) => "Vector2Int",
            ("IVec3", Self::Unity) => "Vector3Int",
            ("IVec2", Self::Godot) => "Vector2I",
            ("IVec3", Self::Godot) => "Vector3I",
            ("IVec4", Self::Godot) => "Vector4I",
            _ => return None,
        };
        Some(format!("global::{namespace}.{name}"))
    }
}

impl Printer<'_> {
    /// Gives each vector that the library has its name and members there.
    pub fn use_vectors(&mut self, vectors: CSharpVectors) {
        for (id, def) in self.plan.types.iter().enumerate() {
            let Some(name) = vectors.type_for(&def.name).filter(|_| def.definition.is_none())
            else {
                continue;
            };
            self.names.types[id] = name;
            self.lang.engine_types.insert(id);
            if vectors == CSharpVectors::Unity {
                self.names.members[id][0].iter_mut().for_each(|axis| axis.make_ascii_lowercase());
            }
        }
    }
}
