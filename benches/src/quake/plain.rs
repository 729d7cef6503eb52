//! Entity updates by hand, as most people would write them with `bytes`.

use bytes::{Buf, BufMut};

use super::Update;
use crate::contender::{Contender, Plain};
use crate::unwrapped;

#[inline(always)]
pub fn flags(update: &Update) -> u16 {
    let flags = 1 << 7
        | u16::from(update.entity > 255) << 14
        | u16::from(update.model.is_some()) << 10
        | u16::from(update.frame.is_some()) << 6
        | u16::from(update.colormap.is_some()) << 11
        | u16::from(update.skin.is_some()) << 12
        | u16::from(update.effects.is_some()) << 13
        | u16::from(update.x.is_some()) << 1
        | u16::from(update.pitch.is_some()) << 8
        | u16::from(update.y.is_some()) << 2
        | u16::from(update.yaw.is_some()) << 4
        | u16::from(update.z.is_some()) << 3
        | u16::from(update.roll.is_some()) << 9
        | u16::from(update.no_lerp) << 5;
    flags | u16::from(flags > 255)
}

#[inline(always)]
fn put(update: &Update, buf: &mut impl BufMut) {
    let flags = flags(update);
    buf.put_u8(flags as u8);
    if flags & 1 != 0 {
        buf.put_u8((flags >> 8) as u8);
    }
    if flags & 1 << 14 != 0 {
        buf.put_u16_le(update.entity);
    } else {
        buf.put_u8(update.entity as u8);
    }
    if let Some(model) = update.model {
        buf.put_u8(model);
    }
    if let Some(frame) = update.frame {
        buf.put_u8(frame);
    }
    if let Some(colormap) = update.colormap {
        buf.put_u8(colormap);
    }
    if let Some(skin) = update.skin {
        buf.put_u8(skin);
    }
    if let Some(effects) = update.effects {
        buf.put_u8(effects);
    }
    if let Some(x) = update.x {
        buf.put_i16_le(x);
    }
    if let Some(pitch) = update.pitch {
        buf.put_i8(pitch);
    }
    if let Some(y) = update.y {
        buf.put_i16_le(y);
    }
    if let Some(yaw) = update.yaw {
        buf.put_i8(yaw);
    }
    if let Some(z) = update.z {
        buf.put_i16_le(z);
    }
    if let Some(roll) = update.roll {
        buf.put_i8(roll);
    }
}

#[inline(always)]
fn get(buf: &mut impl Buf) -> Option<Update> {
    let mut flags = u16::from(buf.try_get_u8().ok()?);
    if flags & 1 != 0 {
        flags |= u16::from(buf.try_get_u8().ok()?) << 8;
    }
    if flags & 0x8080 != 0x80 {
        return None;
    }
    let has = |bit: u32| flags & 1 << bit != 0;
    Some(Update {
        entity: if has(14) { buf.try_get_u16_le().ok()? } else { buf.try_get_u8().ok()?.into() },
        model: if has(10) { Some(buf.try_get_u8().ok()?) } else { None },
        frame: if has(6) { Some(buf.try_get_u8().ok()?) } else { None },
        colormap: if has(11) { Some(buf.try_get_u8().ok()?) } else { None },
        skin: if has(12) { Some(buf.try_get_u8().ok()?) } else { None },
        effects: if has(13) { Some(buf.try_get_u8().ok()?) } else { None },
        x: if has(1) { Some(buf.try_get_i16_le().ok()?) } else { None },
        pitch: if has(8) { Some(buf.try_get_i8().ok()?) } else { None },
        y: if has(2) { Some(buf.try_get_i16_le().ok()?) } else { None },
        yaw: if has(4) { Some(buf.try_get_i8().ok()?) } else { None },
        z: if has(3) { Some(buf.try_get_i16_le().ok()?) } else { None },
        roll: if has(9) { Some(buf.try_get_i8().ok()?) } else { None },
        no_lerp: has(5),
    })
}

impl Contender<Update> for Plain {
    type Item = Update;

    fn item(update: &Update) -> Update {
        *update
    }

    #[inline(always)]
    fn encode(&mut self, update: &Update, mut out: &mut [u8]) -> usize {
        let room = out.len();
        put(update, &mut out);
        room - out.len()
    }

    #[inline(always)]
    fn decode(&mut self, rest: &mut &[u8], _: usize, keep: impl FnOnce(&Update)) {
        keep(unwrapped!(get(rest)));
    }
}
