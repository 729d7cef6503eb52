//! A crate outside the workspace that derives on Bevy's own vectors.

use std::collections::HashMap;

use bevy_math::{IVec2, Quat, Vec3};
use flagpack::FlagPack;

#[derive(FlagPack, Debug, PartialEq)]
struct Transform {
    #[flag(bit)]
    #[wire(as = i16, scale = 0.125)]
    translation: Vec3,
    #[flag(bit)]
    #[wire(as = i8, scale = 0.5)]
    rotation: Quat,
    #[flag(bit, default = Vec3::ONE)]
    scale: Vec3,
}

fn main() -> Result<(), flagpack::Error> {
    let rotation = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);
    let transform =
        Transform { translation: Vec3::new(1.0, 0.0, -2.0), rotation, scale: Vec3::ONE };
    let bytes = flagpack::to_vec(&transform)?;
    assert_eq!(bytes, [3, 8, 0, 0, 0, 0xf0, 0xff, 0, 2, 0, 0]);
    assert_eq!(flagpack::from_slice(&bytes), Ok(transform));

    // A world of a real game's size, in a debug build.
    let cells = (0..100_000).map(|i| (IVec2::new(i % 300 - 150, i / 300), Vec3::splat(i as f32)));
    let world: HashMap<_, _> = cells.collect();
    assert_eq!(flagpack::from_slice(&flagpack::to_vec(&world)?), Ok(world));
    Ok(())
}
