//! The vectors and quaternions of each version of `glam`.

use super::rotation::Quaternion;
use super::vector::{Components, Vector};

/// Implements these types of the crate `$glam`, by their numbers of components.
macro_rules! vectors {
    ($glam:ident, $($len:literal: [$($name:ident: $component:ty),*];)*) => {$($(
        impl Vector<$len> for ::$glam::$name {
            type Component = $component;
            const NAME: &'static str = stringify!($name);

            #[inline(always)]
            fn components(&self) -> [$component; $len] {
                self.to_array()
            }

            #[inline(always)]
            fn from_components(components: [$component; $len]) -> Self {
                Self::from_array(components)
            }
        }

        wire_form!(::$glam::$name => Components<$len>);
    )*)*};
}

/// Implements one version. In 0.27 there are no vectors of bytes.
macro_rules! version {
    ($glam:ident) => {
        version!($glam without bytes);
        vectors! {
            $glam,
            2: [I8Vec2: i8, U8Vec2: u8];
            3: [I8Vec3: i8, U8Vec3: u8];
            4: [I8Vec4: i8, U8Vec4: u8];
        }
    };
    ($glam:ident without bytes) => {
        impl Quaternion for ::$glam::Quat {
            #[inline(always)]
            fn parts(&self) -> [f32; 4] {
                self.to_array()
            }

            #[inline(always)]
            fn from_parts(parts: [f32; 4]) -> Self {
                Self::from_array(parts)
            }
        }

        vectors! {
            $glam,
            2: [
                Vec2: f32, DVec2: f64, I16Vec2: i16, U16Vec2: u16,
                IVec2: i32, UVec2: u32, I64Vec2: i64, U64Vec2: u64
            ];
            3: [
                Vec3: f32, Vec3A: f32, DVec3: f64, I16Vec3: i16, U16Vec3: u16,
                IVec3: i32, UVec3: u32, I64Vec3: i64, U64Vec3: u64
            ];
            4: [
                Vec4: f32, DVec4: f64, I16Vec4: i16, U16Vec4: u16, IVec4: i32, UVec4: u32,
                I64Vec4: i64, U64Vec4: u64, Quat: f32, DQuat: f64
            ];
        }
    };
}

#[cfg(feature = "glam")]
version!(glam);
#[cfg(feature = "glam033")]
version!(glam033);
#[cfg(feature = "glam032")]
version!(glam032);
#[cfg(feature = "glam027")]
version!(glam027 without bytes);
