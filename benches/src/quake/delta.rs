//! Each update against the same entity's previous one, with absent values read as 0 and the
//! entity number left out.

use std::collections::HashMap;
use std::hint::black_box;

use delta_pack::DeltaPack;
use flagpack::{FlagPack, delta};

use super::Update;
use crate::race::{Race, keep};

#[derive(Clone, Debug, PartialEq, FlagPack, DeltaPack)]
#[flagpack(delta, flags = u16, extend = [0])]
pub struct State {
    #[flag(bit = 9)]
    model: u8,
    #[flag(bit = 6)]
    frame: u8,
    #[flag(bit = 10)]
    colormap: u8,
    #[flag(bit = 11)]
    skin: u8,
    #[flag(bit = 12)]
    effects: u8,
    #[flag(bit = 1)]
    x: i16,
    #[flag(bit = 7)]
    pitch: i8,
    #[flag(bit = 2)]
    y: i16,
    #[flag(bit = 4)]
    yaw: i8,
    #[flag(bit = 3)]
    z: i16,
    #[flag(bit = 8)]
    roll: i8,
    #[flag(bit = 5)]
    no_lerp: bool,
}

/// The baseline and the new state of each update.
pub fn pairs(updates: &[Update]) -> Vec<(State, State)> {
    let mut latest = HashMap::new();
    let pair = |update: &Update| {
        let new = State {
            model: update.model.unwrap_or(0),
            frame: update.frame.unwrap_or(0),
            colormap: update.colormap.unwrap_or(0),
            skin: update.skin.unwrap_or(0),
            effects: update.effects.unwrap_or(0),
            x: update.x.unwrap_or(0),
            pitch: update.pitch.unwrap_or(0),
            y: update.y.unwrap_or(0),
            yaw: update.yaw.unwrap_or(0),
            z: update.z.unwrap_or(0),
            roll: update.roll.unwrap_or(0),
            no_lerp: update.no_lerp,
        };
        (latest.insert(update.entity, new.clone()).unwrap_or_default(), new)
    };
    updates.iter().map(pair).collect()
}

pub fn flagpack(race: &mut Race, pairs: &[(State, State)]) {
    let packets = check(
        race,
        "flagpack",
        pairs,
        |base, new| delta::to_vec(base, new).unwrap(),
        |base, packet| delta::from_slice(base, packet).unwrap(),
    );
    let mut out = [0; 64];
    race.time_encode(pairs.len(), || {
        for (base, new) in pairs {
            let len = delta::to_slice(base, new, &mut out).unwrap();
            black_box(&out[..len]);
        }
    });
    race.time_decode(pairs.len(), || {
        for ((base, _), packet) in pairs.iter().zip(packets.iter()) {
            keep(&delta::from_slice(base, packet).unwrap());
        }
    });
}

/// delta-pack reuses a buffer of its own, and has no way to encode but into a new `Vec`.
pub fn delta_pack(race: &mut Race, pairs: &[(State, State)]) {
    let packets = check(race, "delta-pack", pairs, State::encode_diff, State::decode_diff);
    race.time_encode(pairs.len(), || {
        for (base, new) in pairs {
            keep(&State::encode_diff(base, new));
        }
    });
    race.time_decode(pairs.len(), || {
        for ((base, _), packet) in pairs.iter().zip(packets.iter()) {
            keep(&State::decode_diff(base, packet));
        }
    });
}

/// Packets back to back, so that reading them misses no cache.
struct Packets {
    bytes: Vec<u8>,
    lens: Vec<usize>,
}

impl Packets {
    fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.lens.iter().scan(&self.bytes[..], |rest, &len| rest.split_off(..len))
    }
}

fn check(
    race: &mut Race,
    name: &'static str,
    pairs: &[(State, State)],
    encode: fn(&State, &State) -> Vec<u8>,
    decode: fn(&State, &[u8]) -> State,
) -> Packets {
    let mut packets = Packets { bytes: Vec::new(), lens: Vec::new() };
    for (base, new) in pairs {
        let packet = encode(base, new);
        assert_eq!(decode(base, &packet), *new, "{name}");
        packets.lens.push(packet.len());
        packets.bytes.extend(packet);
    }
    race.enter(name, &packets.bytes, false, pairs.len());
    packets
}
