//! The vectors that come from seeded values of a type.

use flagpack::{ErrorKind, delta};
use flagpack_export::probe;
use flagpack_test_kit::{Dice, Roll, damaged, wander};

use crate::Outcome;
use crate::port::Port;
use crate::vector::{Limits, Vector, Vectors, Wire};

/// Counts from large to impossible, as fixed-width integers and as varints.
const HUGE: [&[u8]; 6] = [
    b"\xff",
    b"\xff\xff\xff\xff",
    b"\xff\xff\xff\xff\x07",
    b"\x80\x80\x80\x80\x10",
    b"\x80\x80\x80\x80\x80\x80\x80\x80\x80\x01",
    b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01",
];

/// More bytes than any seeded value takes, so that a full buffer cannot hide another fault.
const AMPLE_ROOM: usize = 1 << 17;

/// Each position in a short value, and some in a long one. Trying all would take quadratic time.
fn positions(len: usize) -> impl Iterator<Item = usize> {
    const WHOLE: usize = 200;
    (0..len).step_by(if len <= WHOLE { 1 } else { len / 20 })
}

pub fn seeds() -> Outcome<u64> {
    Ok(std::env::var("FLAGPACK_VALUES").map_or(Ok(100), |text| text.parse())?)
}

/// For a type that has a generator. `spoil` makes a value that must not encode.
pub fn rolled<T: Wire + Roll + Clone>(
    port: Port,
    holds_bytes: bool,
    spoil: Option<fn(&mut T, &mut Dice)>,
) -> Outcome<Vec<Vector>> {
    let mut vectors = Vectors::new::<T>(port, holds_bytes);
    for seed in 0..seeds()? {
        let dice = &mut if seed % 2 == 0 { Dice::exact(seed) } else { Dice::rough(seed) };
        let value: T = if seed == 0 { T::default() } else { dice.value() };
        let new = if dice.percent(25) { dice.value() } else { dice.near(&value) };
        exchange(&mut vectors, dice, &value, &new);
        let Some(spoil) = spoil else { continue };
        for _ in 0..2 {
            let mut spoilt = new.clone();
            spoil(&mut spoilt, dice);
            // More large values would only slow the drivers down.
            if seed >= 10 && probe::to_vec(&spoilt).len() > 50_000 {
                continue;
            }
            vectors.under("values that must not encode").encode(Limits::DEFAULT, None, &spoilt);
            vectors.encode(Limits::DEFAULT, Some(&value), &spoilt);
            vectors.encode_into(dice.pick(&[None, Some(&value)]), &spoilt, 3, AMPLE_ROOM);
        }
    }
    Ok(vectors.all)
}

/// For any type: its values are met by damaging the bytes of earlier ones.
pub fn walked<T: Wire + Default>(port: Port) -> Outcome<Vec<Vector>> {
    let (mut vectors, dice) = (Vectors::new::<T>(port, false), &mut Dice::exact(1));
    for _ in 0..seeds()?.div_ceil(3) {
        let value = wander(dice, T::default(), 400);
        let (copy, tries) = (flagpack::from_slice(&flagpack::to_vec(&value)?)?, dice.below(60));
        let new = wander(dice, copy, tries);
        exchange(&mut vectors, dice, &value, &new);
    }
    Ok(vectors.all)
}

/// Sends `value`, and then `new` as a delta.
pub fn exchange<T: Wire>(vectors: &mut Vectors, dice: &mut Dice, value: &T, new: &T) {
    send(vectors, dice, None, value);
    send(vectors, dice, Some(value), new);
    vectors.under("deltas").changed(value, new);
    vectors.changed(value, value);
}

/// Sends `value` whole, cut short, damaged and under low limits.
fn send<T: Wire>(vectors: &mut Vectors, dice: &mut Dice, base: Option<&T>, value: &T) {
    vectors.under(if base.is_some() { "deltas" } else { "seeded values, encoded" });
    let Some(bytes) = vectors.encode(Limits::DEFAULT, base, value) else { return };
    vectors.under(if base.is_some() { "deltas" } else { "seeded values, decoded" });
    vectors.decode(Limits::DEFAULT, base, &bytes);
    vectors.decode(Limits::STRICT, base, &bytes);
    let longer = [&bytes[..], &[0, 1]].concat();
    vectors.decode(Limits::DEFAULT, base, &longer);
    vectors.take(Limits::DEFAULT, base, &longer);

    use_buffers(vectors, dice, base, value, &bytes);

    let is_cut = base.is_none() || dice.percent(20);
    for len in positions(bytes.len()).filter(|_| is_cut) {
        vectors.under("truncations").decode(Limits::DEFAULT, base, &bytes[..len]);
    }

    if dice.percent(5) {
        flip_bits(vectors, base, &bytes);
    }

    vectors.under("limits");
    // Rust shares a baseline's `Bytes` for nothing, where a port pays for a copy.
    if base.is_none() || !vectors.holds_bytes {
        let limits = [0, 0, 3, 12, 60, 400, 20_000, 200_000];
        let max_alloc = dice.pick(if vectors.holds_maps { &limits[..1] } else { &limits });
        vectors.decode(Limits { max_alloc, ..Limits::DEFAULT }, base, &bytes);
    }
    let shallow = Limits { max_depth: dice.below(5), ..Limits::DEFAULT };
    vectors.decode(shallow, base, &bytes);
    vectors.encode(shallow, base, value);

    for _ in 0..3 {
        let at = dice.below(bytes.len() + 1);
        let huge = [&bytes[..at], dice.pick(&HUGE), bytes.get(at + 1..).unwrap_or(&[])].concat();
        vectors.under("oversized counts").decode(Limits::DEFAULT, base, &huge);
    }
    for _ in 0..5 {
        receive(vectors.under("damaged bytes"), base, &damaged(dice, &bytes));
    }
}

/// Writes `value`, which encodes as `bytes`, into the middle of a buffer, and reads it from there.
fn use_buffers<T: Wire>(
    vectors: &mut Vectors,
    dice: &mut Dice,
    base: Option<&T>,
    value: &T,
    bytes: &[u8],
) {
    let (offset, len) = (dice.pick(&[0, 1, 3, 8, 300]), bytes.len());
    let mut rooms = vec![len, len + 1 + dice.below(40), len.saturating_sub(1), dice.below(len + 1)];
    if dice.percent(3) {
        rooms.extend(positions(len));
    }
    for room in rooms {
        vectors.under("the caller's buffer").encode_into(base, value, offset, room);
    }

    let cut = &bytes[..dice.below(len + 1)];
    for rest in [bytes, &[bytes, &[0, 1]].concat(), cut, &damaged(dice, bytes)] {
        let buffer = [&vec![0xa5; offset], rest].concat();
        vectors.under("taken at an offset").take_at(base, &buffer, offset);
    }
}

/// Reads any bytes in both modes, and writes again what they gave.
fn receive<T: Wire>(vectors: &mut Vectors, base: Option<&T>, bytes: &[u8]) {
    let value = vectors.take(Limits::DEFAULT, base, bytes);
    vectors.take(Limits::STRICT, base, bytes);
    if let Some(value) = value {
        vectors.encode(Limits::DEFAULT, base, &value);
    }
}

/// Flips each bit in turn, and keeps the cases that a flags word refuses.
fn flip_bits<T: Wire>(vectors: &mut Vectors, base: Option<&T>, bytes: &[u8]) {
    for bit in positions(bytes.len()).flat_map(|byte| 8 * byte..8 * byte + 8) {
        let mut bytes = bytes.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let result = base
            .map_or_else(|| flagpack::from_slice(&bytes), |base| delta::from_slice(base, &bytes));
        let kind = result.err().map(|error| error.kind());
        if matches!(kind, Some(ErrorKind::UnclaimedBit | ErrorKind::MissingBit)) {
            vectors.under("unclaimed and missing bits").decode(Limits::DEFAULT, base, &bytes);
        }
    }
}
