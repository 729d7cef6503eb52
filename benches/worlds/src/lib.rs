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

/// The bytes of all clients together, and the best time of each added up.
pub fn best<T>(clients: &[Vec<View<T>>], run: impl Fn(&[View<T>]) -> Cost) -> Cost {
    // Each round goes over all clients, so that a busy moment on the machine does not spoil one's every run.
    let mut costs: Vec<_> = clients.iter().map(|views| run(views)).collect();
    for _ in 1..ROUNDS {
        for (cost, views) in costs.iter_mut().zip(clients) {
            *cost = std::cmp::min_by_key(*cost, run(views), |it| it.time);
        }
    }
    costs.into_iter().fold(Cost::default(), |sum, it| Cost {
        bytes: sum.bytes + it.bytes,
        time: sum.time + it.time,
        gathering: sum.gathering + it.gathering,
    })
}

pub fn micros(time: Duration, ticks: usize) -> f64 {
    time.as_secs_f64() * 1e6 / ticks as f64
}
