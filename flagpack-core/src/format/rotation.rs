//! The arithmetic of `smallest_three`.
//!
//! It is done in integers, so that every language gets the same result and needs no square root of
//! a float. `docs/wire-format.md` has the steps.

/// What 1.0 is, as a fixed-point number. An `f32` holds each one up to this exactly.
const ONE: u64 = 1 << 24;

/// How far the square of the length may be from 1, as a fraction of it.
const TOLERANCE: u64 = ONE * ONE / 16;

/// The bytes that a quaternion takes, with `bits` bits for each of three components.
pub const fn rotation_bytes(bits: u8) -> u8 {
    (2 + 3 * bits).div_ceil(8)
}

/// The steps that stand for 1/√2, which is the most that any but the largest component can be.
const fn most(bits: u8) -> u64 {
    (1 << (bits - 1)) - 1
}

/// The number that stands for a quaternion, unless that is far from unit length.
#[inline]
pub(crate) fn pack<const BITS: u8>(parts: [f32; 4]) -> Option<u64> {
    if !parts.iter().all(|part| part.abs() <= 2.0) {
        return None;
    }
    let sizes = parts.map(|part| (f64::from(part.abs()) * ONE as f64 + 0.5) as u64);
    let norm: u64 = sizes.iter().map(|size| size * size).sum();
    if norm.abs_diff(ONE * ONE) > TOLERANCE {
        return None;
    }
    let largest = first_largest(&sizes);
    let half_root = (norm / 2).isqrt();
    let mut steps =
        sizes.map(|size| ((2 * size * most(BITS) + half_root) / (2 * half_root)).min(most(BITS)));
    steps[largest] = 0;
    // Rounding may have left another component the largest. What decodes would then encode
    // otherwise.
    loop {
        let rival = first_largest(&steps);
        let (rest, square) = (rest_squared(BITS, &steps), (steps[rival] * steps[rival]) as i64);
        if rest > square + steps[rival] as i64 || rest == square && largest < rival {
            break;
        }
        steps[rival] -= 1;
    }
    let others = (0..4).rev().filter(|&i| i != largest);
    let packed = others.fold(0, |packed, i| {
        let is_negative = (parts[i] < 0.0) != (parts[largest] < 0.0);
        let signed = if is_negative { steps[i].wrapping_neg() } else { steps[i] };
        packed << BITS | signed & ((1 << BITS) - 1)
    });
    Some(packed << 2 | largest as u64)
}

/// The quaternion that `packed` stands for, unless it has spare bits set or is longer than 1.
#[inline]
pub(crate) fn unpack<const BITS: u8>(packed: u64) -> Option<[f32; 4]> {
    let (largest, mut rest) = (packed as usize % 4, packed >> 2);
    let mut steps = [0i64; 4];
    for i in (0..4).filter(|&i| i != largest) {
        steps[i] = (rest as i64) << (64 - BITS) >> (64 - BITS);
        rest >>= BITS;
    }
    let mut squares = steps.map(|steps| (steps * steps) as u64);
    squares[largest] = u64::try_from(rest_squared(BITS, &steps.map(i64::unsigned_abs))).ok()?;
    let part = |i: usize| {
        let ratio = (u128::from(squares[i]) * u128::from(ONE * ONE))
            / u128::from(2 * most(BITS) * most(BITS));
        let size = (ratio as u64).isqrt() as f32 / ONE as f32;
        if steps[i] < 0 { -size } else { size }
    };
    (rest == 0).then(|| core::array::from_fn(part))
}

#[inline(always)]
fn first_largest(sizes: &[u64; 4]) -> usize {
    (1..4).fold(0, |best, i| if sizes[i] > sizes[best] { i } else { best })
}

/// The square of the component that is left out, in steps.
#[inline(always)]
fn rest_squared(bits: u8, steps: &[u64; 4]) -> i64 {
    (2 * most(bits) * most(bits)) as i64
        - steps.iter().map(|steps| (steps * steps) as i64).sum::<i64>()
}
