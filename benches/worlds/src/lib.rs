//! The worlds, and the connection that they are sent over.

pub mod arena;
pub mod link;
pub mod quake;
#[path = "../../src/quake/update.rs"]
mod update;

use std::time::Duration;

use self::link::Cost;

/// What one client sees at one tick, in the order of the keys.
pub type View<T> = Vec<(u32, T)>;

const ROUNDS: usize = 20;

/// One way to send a world, and the clients that it is sent to.
pub type Run<'a, T> = (&'a [Vec<View<T>>], &'a dyn Fn(&[View<T>]) -> Cost);

/// For each run, the bytes of all its clients together, and the best time of each added up.
pub fn best<T, const N: usize>(runs: [Run<'_, T>; N]) -> [Cost; N] {
    let round = |(clients, run): Run<'_, T>| Vec::from_iter(clients.iter().map(|views| run(views)));
    // Each round goes over all runs and clients, so that a busy moment on the machine spoils none.
    let mut best = runs.map(round);
    for _ in 1..ROUNDS {
        for (best, cost) in best.iter_mut().flatten().zip(runs.into_iter().flat_map(round)) {
            best.time = best.time.min(cost.time);
        }
    }
    best.map(|costs| Cost {
        bytes: costs.iter().map(|it| it.bytes).sum(),
        time: costs.iter().map(|it| it.time).sum(),
    })
}

pub fn micros(time: Duration, ticks: usize) -> f64 {
    time.as_secs_f64() * 1e6 / ticks as f64
}
