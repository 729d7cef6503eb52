//! The worlds in Quake's entity updates.

use std::path::Path;

use delta_pack::DeltaPack;
use flagpack::FlagPack;

use crate::View;
use crate::update::Update;

/// The fields that change most have the low bits, which a varint word sends in its first byte.
#[derive(Clone, Debug, PartialEq, FlagPack, DeltaPack)]
#[flagpack(delta, flags = varint)]
pub struct Entity {
    #[flag(bit, relative)]
    x: i16,
    #[flag(bit, relative)]
    y: i16,
    #[flag(bit, relative)]
    z: i16,
    #[flag(bit)]
    no_lerp: bool,
    #[flag(bit)]
    frame: u8,
    #[flag(bit)]
    yaw: i8,
    #[flag(bit)]
    pitch: i8,
    #[flag(bit)]
    roll: i8,
    #[flag(bit)]
    model: u8,
    #[flag(bit)]
    colormap: u8,
    #[flag(bit)]
    skin: u8,
    #[flag(bit)]
    effects: u8,
}

/// A tick starts where the entity number stops rising. Absent values are 0.
pub fn views(file: &Path) -> Vec<View<Entity>> {
    let records = std::fs::read(file)
        .unwrap_or_else(|error| harness::fail(&format!("{}: {error}", file.display())));
    let mut rest = &records[..];
    let updates: Vec<Update> =
        std::iter::from_fn(|| (!rest.is_empty()).then(|| flagpack::take(&mut rest).unwrap()))
            .collect();
    let entry = |it: &Update| {
        let [x, y, z] = [it.x, it.y, it.z].map(Option::unwrap_or_default);
        let [yaw, pitch, roll] = [it.yaw, it.pitch, it.roll].map(Option::unwrap_or_default);
        let [frame, model, colormap, skin, effects] =
            [it.frame, it.model, it.colormap, it.skin, it.effects].map(Option::unwrap_or_default);
        (
            it.entity.into(),
            Entity {
                x,
                y,
                z,
                no_lerp: it.no_lerp,
                frame,
                yaw,
                pitch,
                roll,
                model,
                colormap,
                skin,
                effects,
            },
        )
    };
    updates
        .chunk_by(|a, b| a.entity < b.entity)
        .map(|tick| tick.iter().map(entry).collect())
        .collect()
}
