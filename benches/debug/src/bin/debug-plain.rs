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

// Without optimisation, slicing and `try_into` cost several calls each. These helpers check the
// length once and then index, which is the faster of the ordinary ways.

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

struct Reader<'a> {
    packet: &'a [u8],
    end: usize,
}

impl Reader<'_> {
    #[inline(always)]
    fn get<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        if self.end + N > self.packet.len() {
            return Err(Error::Truncated);
        }
        let (mut bytes, mut i) = ([0; N], 0);
        while i < N {
            bytes[i] = self.packet[self.end + i];
            i += 1;
        }
        self.end += N;
        Ok(bytes)
    }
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

fn decode(packet: &[u8]) -> Result<Entity, Error> {
    let mut reader = Reader { packet, end: 0 };
    let [flags] = reader.get()?;
    if flags & !KNOWN != 0 {
        return Err(Error::UnknownFlag);
    }
    let entity = Entity {
        id: u32::from_le_bytes(reader.get()?),
        health: if flags & HEALTH != 0 { u16::from_le_bytes(reader.get()?) } else { 0 },
        animation: if flags & ANIMATION != 0 { u8::from_le_bytes(reader.get()?) } else { 0 },
        x: f32::from_le_bytes(reader.get()?),
        y: f32::from_le_bytes(reader.get()?),
        heading: if flags & HEADING != 0 { i16::from_le_bytes(reader.get()?) } else { 0 },
        target: if flags & TARGET != 0 { Some(u32::from_le_bytes(reader.get()?)) } else { None },
        grounded: flags & GROUNDED != 0,
    };
    if reader.end == packet.len() { Ok(entity) } else { Err(Error::TrailingBytes) }
}

fn main() {
    flagpack_debug_benches::race(encode, decode);
}
