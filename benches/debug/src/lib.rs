//! A small entity, and the loops that time it in the dev profile.

use std::fmt::Debug;

use flagpack::FlagPack;
use harness::{Score, keep, time};

#[derive(Clone, Debug, PartialEq, FlagPack)]
#[flagpack(flags = u8)]
pub struct Entity {
    pub id: u32,
    #[flag(bit = 0, present_if = "!= 0")]
    pub health: u16,
    #[flag(bit = 1, present_if = "!= 0")]
    pub animation: u8,
    pub x: f32,
    pub y: f32,
    #[flag(bit = 2, present_if = "!= 0")]
    pub heading: i16,
    #[flag(bit = 3)]
    pub target: Option<u32>,
    #[flag(bit = 4)]
    pub grounded: bool,
}

const ENTITIES: u16 = 1024;

/// The low bits of `n` choose the fields that are present, so each one is in half of the entities.
fn entity(n: u16) -> Entity {
    let has = |bit: u32| n & 1 << bit != 0;
    Entity {
        id: n.into(),
        health: if has(0) { n } else { 0 },
        animation: if has(1) { 3 } else { 0 },
        x: f32::from(n) * 0.5,
        y: 100.0 - f32::from(n),
        heading: if has(2) { -90 } else { 0 },
        target: has(3).then_some(7),
        grounded: has(4),
    }
}

/// Checks and times a codec of one entity a packet, and prints its score.
pub fn race<E: Debug>(
    encode: fn(&Entity, &mut [u8]) -> Result<usize, E>,
    decode: fn(&[u8]) -> Result<Entity, E>,
) {
    let entities: Vec<_> = (0..ENTITIES).map(entity).collect();
    let out = &mut [0; 64][..];
    let packets = entities.iter().map(|entity| {
        let len = encode(entity, out).unwrap();
        assert_eq!(decode(&out[..len]).unwrap(), *entity);
        out[..len].to_vec()
    });
    let packets: Vec<_> = packets.collect();
    let slices: Vec<_> = packets.iter().map(Vec::as_slice).collect();

    // Slice patterns make no calls. An unoptimised iterator would add the same time to every
    // contender, and pull the ratios towards 1.
    let encode = time(entities.len(), &mut || {
        let mut rest = &entities[..];
        while let [entity, after @ ..] = rest {
            keep(&encode(entity, out));
            rest = after;
        }
    });
    let decode = time(entities.len(), &mut || {
        let mut rest = &slices[..];
        while let [packet, after @ ..] = rest {
            keep(&decode(packet));
            rest = after;
        }
    });
    Score::new(&packets.concat(), entities.len(), Some(encode), Some(decode)).print();
}
