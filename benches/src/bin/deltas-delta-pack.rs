//! Entity deltas in delta-pack.

use delta_pack::DeltaPack;
use flagpack_benches::data::Data;
use flagpack_benches::delta::{self, DeltaContender, State};

#[derive(Clone, Debug, PartialEq, DeltaPack)]
struct PeerState {
    model: u8,
    frame: u8,
    colormap: u8,
    skin: u8,
    effects: u8,
    x: i16,
    pitch: i8,
    y: i16,
    yaw: i8,
    z: i16,
    roll: i8,
    no_lerp: bool,
}

impl From<State> for PeerState {
    fn from(state: State) -> Self {
        let State { model, frame, colormap, skin, effects, x, pitch, y, yaw, z, roll, no_lerp } =
            state;
        Self { model, frame, colormap, skin, effects, x, pitch, y, yaw, z, roll, no_lerp }
    }
}

impl DeltaContender for PeerState {
    /// delta-pack reuses a buffer of its own, and has no way to encode but into a new `Vec`.
    #[inline(always)]
    fn encode(base: &Self, new: &Self, _: &mut [u8], keep: impl FnOnce(&[u8])) {
        keep(&Self::encode_diff(base, new));
    }

    #[inline(always)]
    fn decode(base: &Self, packet: &[u8], keep: impl FnOnce(&Self)) {
        keep(&Self::decode_diff(base, packet));
    }
}

fn main() {
    let pairs = delta::pairs(&Data::load().updates).into_iter();
    delta::race::<PeerState>(
        &pairs.map(|(base, new)| (base.into(), new.into())).collect::<Vec<_>>(),
    );
}
