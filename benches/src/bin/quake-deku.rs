//! Entity updates in deku. The word is stored, not computed, which spares it that work.

use deku::prelude::*;
use flagpack_benches::data::Data;
use flagpack_benches::peers::Deku;
use flagpack_benches::quake::{Update, plain};
use flagpack_benches::race;

#[derive(Debug, PartialEq, DekuRead, DekuWrite)]
#[deku(endian = "little")]
struct StoredUpdate {
    low: u8,
    #[deku(skip, cond = "*low & 1 == 0")]
    high: u8,
    entity_low: u8,
    #[deku(skip, cond = "*high & 1 << 6 == 0")]
    entity_high: u8,
    #[deku(cond = "*high & 1 << 2 != 0")]
    model: Option<u8>,
    #[deku(cond = "*low & 1 << 6 != 0")]
    frame: Option<u8>,
    #[deku(cond = "*high & 1 << 3 != 0")]
    colormap: Option<u8>,
    #[deku(cond = "*high & 1 << 4 != 0")]
    skin: Option<u8>,
    #[deku(cond = "*high & 1 << 5 != 0")]
    effects: Option<u8>,
    #[deku(cond = "*low & 1 << 1 != 0")]
    x: Option<i16>,
    #[deku(cond = "*high & 1 != 0")]
    pitch: Option<i8>,
    #[deku(cond = "*low & 1 << 2 != 0")]
    y: Option<i16>,
    #[deku(cond = "*low & 1 << 4 != 0")]
    yaw: Option<i8>,
    #[deku(cond = "*low & 1 << 3 != 0")]
    z: Option<i16>,
    #[deku(cond = "*high & 1 << 1 != 0")]
    roll: Option<i8>,
}

impl From<&Update> for StoredUpdate {
    fn from(update: &Update) -> Self {
        let [low, high] = plain::flags(update).to_le_bytes();
        let [entity_low, entity_high] = update.entity.to_le_bytes();
        let Update { model, frame, colormap, skin, effects, x, pitch, y, yaw, z, roll, .. } =
            *update;
        Self {
            low,
            high,
            entity_low,
            entity_high,
            model,
            frame,
            colormap,
            skin,
            effects,
            x,
            pitch,
            y,
            yaw,
            z,
            roll,
        }
    }
}

fn main() {
    race::stream::<_, Deku<StoredUpdate>>(&Data::load().updates);
}
