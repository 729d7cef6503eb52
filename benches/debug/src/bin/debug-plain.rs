//! The small entity by hand, with the standard library. Like flagpack, it rejects a short or long
//! packet, an unknown flag and a full buffer.

use flagpack_debug_benches::Entity;

const HEALTH: u8 = 1;
const ANIMATION: u8 = 1 << 1;
const HEADING: u8 = 1 << 2;
const TARGET: u8 = 1 << 3;
const GROUNDED: u8 = 1 << 4;
const KNOWN: u8 = HEALTH | ANIMATION | HEADING | TARGET | GROUNDED;

#[derive(Debug)]
enum Error {
    BufferFull,
    Truncated,
    UnknownFlag,
    TrailingBytes,
}

// Without optimisation, slicing and `try_into` cost several calls each. These helpers index and
// match patterns instead, which is the fastest of the ordinary ways that were timed.

struct Writer<'a> {
    out: &'a mut [u8],
    end: usize,
}

impl Writer<'_> {
    #[inline(always)]
    fn put<const N: usize>(&mut self, bytes: [u8; N]) -> Result<(), Error> {
        if self.end + N > self.out.len() {
            return Err(Error::BufferFull);
        }
        let mut i = 0;
        while i < N {
            self.out[self.end + i] = bytes[i];
            i += 1;
        }
        self.end += N;
        Ok(())
    }
}

#[inline(always)]
fn get_u8(rest: &mut &[u8]) -> Result<u8, Error> {
    let [a, ref after @ ..] = **rest else { return Err(Error::Truncated) };
    *rest = after;
    Ok(a)
}

#[inline(always)]
fn get_u16(rest: &mut &[u8]) -> Result<u16, Error> {
    let [a, b, ref after @ ..] = **rest else { return Err(Error::Truncated) };
    *rest = after;
    Ok(u16::from_le_bytes([a, b]))
}

#[inline(always)]
fn get_i16(rest: &mut &[u8]) -> Result<i16, Error> {
    let [a, b, ref after @ ..] = **rest else { return Err(Error::Truncated) };
    *rest = after;
    Ok(i16::from_le_bytes([a, b]))
}

#[inline(always)]
fn get_u32(rest: &mut &[u8]) -> Result<u32, Error> {
    let [a, b, c, d, ref after @ ..] = **rest else { return Err(Error::Truncated) };
    *rest = after;
    Ok(u32::from_le_bytes([a, b, c, d]))
}

#[inline(always)]
fn get_f32(rest: &mut &[u8]) -> Result<f32, Error> {
    let [a, b, c, d, ref after @ ..] = **rest else { return Err(Error::Truncated) };
    *rest = after;
    Ok(f32::from_le_bytes([a, b, c, d]))
}

fn encode(entity: &Entity, out: &mut [u8]) -> Result<usize, Error> {
    let flags = if entity.health != 0 { HEALTH } else { 0 }
        | if entity.animation != 0 { ANIMATION } else { 0 }
        | if entity.heading != 0 { HEADING } else { 0 }
        | if entity.target.is_some() { TARGET } else { 0 }
        | if entity.grounded { GROUNDED } else { 0 };
    let mut writer = Writer { out, end: 0 };
    writer.put([flags])?;
    writer.put(entity.id.to_le_bytes())?;
    if flags & HEALTH != 0 {
        writer.put(entity.health.to_le_bytes())?;
    }
    if flags & ANIMATION != 0 {
        writer.put([entity.animation])?;
    }
    writer.put(entity.x.to_le_bytes())?;
    writer.put(entity.y.to_le_bytes())?;
    if flags & HEADING != 0 {
        writer.put(entity.heading.to_le_bytes())?;
    }
    if let Some(target) = entity.target {
        writer.put(target.to_le_bytes())?;
    }
    Ok(writer.end)
}

fn decode(mut packet: &[u8]) -> Result<Entity, Error> {
    let rest = &mut packet;
    let flags = get_u8(rest)?;
    if flags & !KNOWN != 0 {
        return Err(Error::UnknownFlag);
    }
    let entity = Entity {
        id: get_u32(rest)?,
        health: if flags & HEALTH != 0 { get_u16(rest)? } else { 0 },
        animation: if flags & ANIMATION != 0 { get_u8(rest)? } else { 0 },
        x: get_f32(rest)?,
        y: get_f32(rest)?,
        heading: if flags & HEADING != 0 { get_i16(rest)? } else { 0 },
        target: if flags & TARGET != 0 { Some(get_u32(rest)?) } else { None },
        grounded: flags & GROUNDED != 0,
    };
    if rest.is_empty() { Ok(entity) } else { Err(Error::TrailingBytes) }
}

fn main() {
    flagpack_debug_benches::race(encode, decode);
}
