//! Keeps whole worlds in sync with a map's delta, with `Replicator`, and with delta-pack's map.

use std::collections::BTreeMap;

use delta_pack::{DeltaPack, IndexMap};
use flagpack::FlagPack;
use worlds::{View, arena, best, link, micros, quake};

/// Prints a row for each contender. delta-pack's derive takes no generic type, so this is a macro.
macro_rules! race {
    ($name:expr, $entity:ty, $clients:expr) => {{
        #[derive(FlagPack)]
        #[flagpack(delta)]
        struct World(#[flag(delta)] BTreeMap<Id, $entity>);

        type Entity = $entity;

        #[derive(Clone, Debug, DeltaPack)]
        struct PeerWorld {
            entities: IndexMap<u32, Entity>,
        }

        let clients: &[Vec<View<Entity>>] = $clients;
        let peer = |views: &[View<Entity>]| {
            let gather =
                |view: &View<Entity>| PeerWorld { entities: view.iter().cloned().collect() };
            link::snapshots(views, gather, PeerWorld::encode_diff)
        };
        let map = |views: &[View<Entity>]| {
            let gather = |view: &View<Entity>| {
                World(view.iter().map(|(key, it)| (Id(*key), it.clone())).collect())
            };
            link::snapshots(views, gather, |base, new| flagpack::delta::to_vec(base, new).unwrap())
        };
        let replicator = |views: &[View<Entity>]| link::replicate(views).0;
        let [peer, map, replicator] =
            best([(clients, &peer), (clients, &map), (clients, &replicator)]);
        let ticks = clients[0].len();
        for (contender, cost) in
            [("delta-pack", peer), ("map delta", map), ("`Replicator`", replicator)]
        {
            let (bytes, time) =
                (cost.bytes as f64 / (ticks * clients.len()) as f64, micros(cost.time, ticks));
            let ratios = (cost.bytes as f64 / peer.bytes as f64, time / micros(peer.time, ticks));
            println!(
                "| {} | {contender} | {bytes:.1} | {:.2} | {time:.1} | {:.2} |",
                $name, ratios.0, ratios.1
            );
        }
    }};
}

#[derive(FlagPack, PartialEq, Eq, PartialOrd, Ord)]
#[flagpack(transparent)]
struct Id(#[wire(as = varint)] u32);

fn main() {
    println!(
        "| World | Sent by | Bytes a tick | Ratio | µs a tick | Ratio |\n|---|---|--:|--:|--:|--:|"
    );
    race!("arena", arena::Entity, &arena::views(1, 50, 300));
    for name in ["entities-a", "entities-b"] {
        match harness::corpus() {
            Some(corpus) => race!(
                name,
                quake::Entity,
                &[quake::views(&corpus.join(format!("quake/{name}.bin")))]
            ),
            None => println!("| {name} | left out, since FLAGPACK_CORPUS is not set |"),
        }
    }
}
