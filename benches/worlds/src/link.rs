//! One connection, which loses 5% each way and whose acknowledgements are three ticks late.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use flagpack::delta::{Ack, DecodeDelta, Replica, Replicator};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::View;

const LAG: usize = 3;

/// As in the packets of `Sender`.
const HEADER_LEN: usize = 5;

/// What sending took.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub bytes: usize,
    pub time: Duration,
}

/// For each tick, whether its packet arrives, and whether the acknowledgement then does.
fn fates(ticks: usize) -> Vec<[bool; 2]> {
    let rng = &mut SmallRng::seed_from_u64(2);
    (0..ticks).map(|_| [(); 2].map(|()| rng.random_bool(0.95))).collect()
}

/// Sends each state as a delta against the last acknowledged one. Only `encode` is timed:
/// building each state with `gather`, keeping it and dropping it are free.
pub fn snapshots<T, S>(
    views: &[View<T>],
    gather: impl Fn(&View<T>) -> S,
    encode: impl Fn(&S, &S) -> Vec<u8>,
) -> Cost {
    let (fates, mut base, mut cost) = (fates(views.len()), gather(&Vec::new()), Cost::default());
    let mut in_flight = VecDeque::new();
    for (tick, view) in views.iter().enumerate() {
        if let Some(earlier) = tick.checked_sub(LAG) {
            let state = in_flight.pop_front().unwrap();
            if fates[earlier] == [true; 2] {
                base = state;
            }
        }
        let state = gather(view);
        let start = Instant::now();
        cost.bytes += HEADER_LEN + encode(&base, &state).len();
        cost.time += start.elapsed();
        in_flight.push_back(state);
    }
    cost
}

/// Sends the views with no limit on a packet, and returns the replicator as it ends.
pub fn replicate<T>(views: &[View<T>]) -> (Cost, Replicator<u32, T>)
where
    T: for<'de> DecodeDelta<'de> + Clone + PartialEq,
{
    let (fates, mut replica) = (fates(views.len()), Replica::<u32, T>::new());
    let mut acks = Vec::new();
    send(views, &mut acks, |tick, packet, acks| {
        if fates[tick][0] {
            replica.receive(packet).unwrap();
            assert!(replica.iter().eq(views[tick].iter().map(|(key, value)| (key, value))));
        }
        acks.push((fates[tick] == [true; 2]).then(|| replica.ack()));
    });
    // The timed run is given the same acknowledgements, and has no replica in its way.
    send(views, &mut acks, |_, _, _| {})
}

fn send<T: for<'de> DecodeDelta<'de> + Clone>(
    views: &[View<T>],
    acks: &mut Vec<Option<Ack>>,
    mut deliver: impl FnMut(usize, &[u8], &mut Vec<Option<Ack>>),
) -> (Cost, Replicator<u32, T>) {
    let (mut server, mut packet, mut cost) = (Replicator::new(), Vec::new(), Cost::default());
    for (tick, view) in views.iter().enumerate() {
        let visible = view.iter().map(|(key, value)| (*key, value, 1.0));
        packet.clear();
        let start = Instant::now();
        if let Some(ack) = tick.checked_sub(LAG).and_then(|earlier| acks[earlier]) {
            server.acknowledge(ack);
        }
        server.send(visible, usize::MAX, &mut packet).unwrap();
        cost = Cost { bytes: cost.bytes + packet.len(), time: cost.time + start.elapsed() };
        deliver(tick, &packet, acks);
    }
    (cost, server)
}
