//! Times a pass over all the values of a workload.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// How long one program runs in one direction, in one round.
const TURN: Duration = Duration::from_millis(50);

/// Repeats `pass` for a turn, and returns its best time in nanoseconds for each of `values`.
///
/// Other work on the machine only ever adds time, so the best pass is the one reported.
pub fn time(values: usize, pass: &mut dyn FnMut()) -> f64 {
    let (turn, mut best) = (Instant::now(), Duration::MAX);
    while turn.elapsed() < TURN {
        let start = Instant::now();
        pass();
        best = best.min(start.elapsed());
    }
    best.as_secs_f64() * 1e9 / values as f64
}

/// Makes the compiler build all of `item`.
#[inline(always)]
pub fn keep<T>(item: &T) {
    black_box(item);
}
