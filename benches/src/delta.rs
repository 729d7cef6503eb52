//! Each update against the same entity's previous one, with absent values read as 0 and the
//! entity number left out.

use std::collections::HashMap;
use std::fmt::Debug;

use flagpack::FlagPack;
use harness::{Score, keep, time};

use crate::quake::Update;
use crate::race::{Packets, check};
use crate::unwrapped;

#[derive(Clone, Debug, Default, PartialEq, FlagPack)]
#[flagpack(delta, flags = u16, extend = [0])]
pub struct State {
    #[flag(bit = 9)]
    pub model: u8,
    #[flag(bit = 6)]
    pub frame: u8,
    #[flag(bit = 10)]
    pub colormap: u8,
    #[flag(bit = 11)]
    pub skin: u8,
    #[flag(bit = 12)]
    pub effects: u8,
    #[flag(bit = 1)]
    pub x: i16,
    #[flag(bit = 7)]
    pub pitch: i8,
    #[flag(bit = 2)]
    pub y: i16,
    #[flag(bit = 4)]
    pub yaw: i8,
    #[flag(bit = 3)]
    pub z: i16,
    #[flag(bit = 8)]
    pub roll: i8,
    #[flag(bit = 5)]
    pub no_lerp: bool,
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

/// One way to write a state as a delta. Both methods are `#[inline(always)]`.
pub trait DeltaContender: PartialEq + Debug {
    /// The packet goes to `keep`, from wherever it was built: `out`, or a buffer of its own.
    fn encode(base: &Self, new: &Self, out: &mut [u8], keep: impl FnOnce(&[u8]));

    fn decode(base: &Self, packet: &[u8], keep: impl FnOnce(&Self));
}

/// Checks and times a contender, and prints its score. As in [`crate::race`], the check runs the
/// same loops that are timed.
pub fn race<S: DeltaContender>(pairs: &[(S, S)]) {
    #[inline(never)]
    fn encode_all<S: DeltaContender>(pairs: &[(S, S)], mut packets: Option<&mut Packets>) {
        let mut out = [0; 64];
        for (base, new) in pairs {
            S::encode(base, new, &mut out, |packet| {
                keep(&packet);
                if let Some(packets) = &mut packets {
                    packets.push(packet);
                }
            });
        }
    }

    #[inline(never)]
    fn decode_all<S: DeltaContender>(pairs: &[(S, S)], packets: &Packets, compare: bool) {
        for ((base, new), packet) in pairs.iter().zip(packets.iter()) {
            S::decode(base, packet, |state| check(state, compare.then_some(new)));
        }
    }

    let mut packets = Packets::default();
    encode_all(pairs, Some(&mut packets));
    decode_all(pairs, &packets, true);
    let encode = time(pairs.len(), &mut || encode_all(pairs, None));
    let decode = time(pairs.len(), &mut || decode_all(pairs, &packets, false));
    Score::new(&packets.bytes, pairs.len(), Some(encode), Some(decode)).print();
}

impl DeltaContender for State {
    #[inline(always)]
    fn encode(base: &Self, new: &Self, out: &mut [u8], keep: impl FnOnce(&[u8])) {
        let len = flagpack::delta::to_slice(base, new, out).unwrap();
        keep(&out[..len]);
    }

    #[inline(always)]
    fn decode(base: &Self, packet: &[u8], keep: impl FnOnce(&Self)) {
        keep(unwrapped!(flagpack::delta::from_slice(base, packet)));
    }
}
