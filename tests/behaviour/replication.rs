//! `Replicator` and `Replica`.

use std::collections::BTreeMap;

use flagpack::ErrorKind::{AllocLimit, BadLength, BufferFull};
use flagpack::FlagPack;
use flagpack::delta::{Ack, Event, Rejected, Replica, Replicator};
use flagpack_test_kit::{Dice, damaged};

use crate::hex;

/// No two values of one key have the same `stamp`, which rises with time.
#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
struct Thing {
    #[flag(bit, relative)]
    stamp: u32,
    #[flag(bit)]
    #[wire(max = 300)]
    cargo: Vec<u8>,
}

fn thing(stamp: u32, cargo: usize) -> Thing {
    Thing { stamp, cargo: vec![stamp as u8; cargo] }
}

type World = BTreeMap<i32, Thing>;

fn send(server: &mut Replicator<i32, Thing>, world: &World, budget: usize) -> Vec<u8> {
    let mut packet = Vec::new();
    let visible =
        world.iter().rev().map(|(key, thing)| (*key, thing, 0.1 + key.rem_euclid(5) as f32));
    assert_eq!(server.send(visible, budget, &mut packet).unwrap().failed().len(), 0);
    assert!(packet.len() <= budget);
    packet
}

fn shown(replica: &Replica<i32, Thing>) -> World {
    replica.iter().map(|(key, thing)| (*key, thing.clone())).collect()
}

/// Delivers each message late, twice or never.
struct Link<T>(Vec<(u32, T)>);

impl<T: Clone> Link<T> {
    fn carry(&mut self, message: T, tick: u32, dice: &mut Dice) -> Vec<T> {
        for _ in 0..dice.pick(&[0, 1, 1, 1, 1, 2]) {
            self.0.push((tick + dice.pick(&[0, 1, 1, 2, 3, 5, 45]), message.clone()));
        }
        let (due, later) = std::mem::take(&mut self.0).into_iter().partition(|it| it.0 <= tick);
        self.0 = later;
        Vec::into_iter(due).map(|(_, message)| message).collect()
    }
}

fn simulate(seed: u64) {
    const LAST_CHANGE: u32 = 700;
    let (dice, budget) = (&mut Dice::exact(seed), [60, 200, 1200][seed as usize % 3]);
    let (mut server, mut replica) =
        (Replicator::new().starting_at((1 << 24) - 300), Replica::new());
    let (mut packets, mut acks) = (Link(Vec::new()), Link(Vec::new()));
    let (mut world, mut history, mut mirror, mut newest) =
        (World::new(), Vec::new(), World::new(), BTreeMap::new());
    for tick in 0..LAST_CHANGE + 120 {
        for _ in 0..if tick < LAST_CHANGE { 3 } else { 0 } {
            let key = dice.below(24) as i32 * 50 - 300;
            _ = if dice.percent(20) {
                world.remove(&key)
            } else {
                world.insert(key, thing(tick + 1, dice.pick(&[0, 0, 9])))
            };
        }
        history.push(world.clone());
        let (is_outage, is_silence) = ((100..260).contains(&tick), (400..570).contains(&tick));
        for (sent_at, packet) in
            packets.carry((tick, send(&mut server, &world, budget)), tick, dice)
        {
            let (mut trial, before) = (replica.clone(), replica.ack());
            if trial.receive(&damaged(dice, &packet)).is_err() {
                assert_eq!((shown(&trial), trial.ack()), (mirror.clone(), before));
            }
            let events = match replica.receive(if is_outage { &[] } else { &packet }) {
                Ok(events) => events,
                Err(Rejected::Duplicate | Rejected::Stale) => continue,
                Err(_) if is_outage => continue,
                Err(other) => panic!("seed {seed}, tick {tick}: {other}"),
            };
            for event in events {
                let (Event::Added(key) | Event::Changed(key) | Event::Removed(key)) = event;
                assert_eq!(replica.get(&key), history[sent_at as usize].get(&key), "seed {seed}");
                assert!(newest.insert(key, sent_at) < Some(sent_at));
                let old = match replica.get(&key) {
                    Some(thing) => mirror.insert(key, thing.clone()),
                    None => mirror.remove(&key),
                };
                assert_eq!(old.is_none(), event == Event::Added(key));
            }
            assert_eq!(shown(&replica), mirror);
        }
        acks.carry(replica.ack(), tick, dice)
            .into_iter()
            .filter(|_| !is_silence)
            .for_each(|ack| server.acknowledge(ack));
        let bogus = damaged(dice, &flagpack::to_vec(&replica.ack()).unwrap());
        flagpack::from_slice::<Ack>(&bogus)
            .into_iter()
            .filter(|ack| *ack != replica.ack())
            .for_each(|ack| server.acknowledge(ack));
    }
    assert_eq!(mirror, world, "seed {seed}");
    assert_eq!(send(&mut server, &world, budget).len(), 5, "seed {seed}");
}

#[test]
fn the_two_sides_agree_over_a_bad_network() {
    (0..6).for_each(simulate);
}

/// A replica keeps 128 older values of an entity, so a later acknowledgement gives no baseline.
#[test]
fn no_delay_of_the_acknowledgements_gets_a_packet_rejected() {
    for lag in [1, 127, 128, 129, 130, 300] {
        let (mut server, mut replica, mut acks) = (Replicator::new(), Replica::new(), Vec::new());
        let mut world: World = (0..4).map(|key| (key, thing(1, 0))).collect();
        for tick in 0..3 * lag + 10 {
            world.insert(0, thing(tick + 2, 0));
            replica.receive(&send(&mut server, &world, 99)).unwrap();
            assert_eq!(shown(&replica), world, "lag {lag}, tick {tick}");
            acks.push(replica.ack());
            if let Some(earlier) = tick.checked_sub(lag) {
                server.acknowledge(acks[earlier as usize]);
            }
        }
    }
}

#[test]
fn an_earlier_removal_does_not_confirm_one_that_was_lost() {
    let (mut server, mut replica) = (Replicator::new(), Replica::<i32, Thing>::new());
    let (with, without) = (World::from([(1, thing(1, 0))]), World::new());
    for world in [&with, &without] {
        replica.receive(&send(&mut server, world, 99)).unwrap();
    }
    let first_removal = replica.ack();
    replica.receive(&send(&mut server, &with, 99)).unwrap();
    send(&mut server, &without, 99);
    server.acknowledge(first_removal);
    // This packet has no room for the removal, and its acknowledgement says that the last was lost.
    let mut empty = Vec::new();
    server.send([], 5, &mut empty).unwrap();
    replica.receive(&empty).unwrap();
    server.acknowledge(replica.ack());
    assert!(replica.receive(&send(&mut server, &without, 99)).unwrap().eq([Event::Removed(1)]));
}

#[test]
fn a_late_acknowledgement_for_a_forgotten_entity_confirms_no_other() {
    let (mut server, mut replica) = (Replicator::new(), Replica::<i32, Thing>::new());
    let (old, new) = (World::from([(1, thing(1, 0))]), World::from([(2, thing(2, 0))]));
    let mut acks = Vec::new();
    for world in [&old, &World::new(), &World::new()] {
        replica.receive(&send(&mut server, world, 99)).unwrap();
        acks.push(replica.ack());
    }
    server.acknowledge(acks[1]);
    replica.receive(&send(&mut server, &new, 99)).unwrap();
    server.acknowledge(acks[2]);
    assert!(
        replica.receive(&send(&mut server, &World::new(), 99)).unwrap().eq([Event::Removed(2)])
    );
}

#[test]
fn a_packet_has_the_specified_bytes() {
    let (mut server, mut replica) = (Replicator::new(), Replica::<i32, Thing>::new());
    let first = send(&mut server, &World::from([(1, thing(5, 0)), (50, thing(0, 0))]), 99);
    assert_eq!(first, hex("000000 00 02  57 01 05000000  a9 0d 00"));
    assert!(replica.receive(&first).unwrap().eq([Event::Added(1), Event::Added(50)]));
    server.acknowledge(replica.ack());
    assert_eq!(
        send(&mut server, &World::from([(1, thing(6, 0))]), 99),
        hex("010000 01 02  02 01 02  fe 0d 00")
    );
}

#[test]
fn a_large_join_completes_and_then_costs_five_bytes() {
    let (mut server, mut replica) = (Replicator::new(), Replica::new());
    let mut world: World = (0..2000).map(|key| (key, thing(1, 4))).collect();
    for _ in 0..20 {
        replica.receive(&send(&mut server, &world, 1200)).unwrap();
        server.acknowledge(replica.ack());
    }
    assert_eq!(shown(&replica), world);
    assert_eq!(send(&mut server, &world, 1200).len(), 5);
    world.get_mut(&1999).unwrap().stamp = 2;
    assert_eq!(send(&mut server, &world, 1200).len(), 2 + 8);
}

#[test]
fn a_low_priority_does_not_starve() {
    let (mut server, mut replica, mut updates) =
        (Replicator::new(), Replica::<u8, Thing>::new(), [0; 2]);
    for tick in 1..=210 {
        let (value, mut packet) = (thing(tick, 20), Vec::new());
        assert_eq!(
            server
                .send([(0u8, &value, 20.0), (1, &value, 1.0)], 40, &mut packet)
                .unwrap()
                .deferred(),
            1
        );
        replica.receive(&packet).unwrap();
        server.acknowledge(replica.ack());
        updates[usize::from(replica.get(&1) == Some(&value))] += 1;
    }
    assert_eq!(updates, [200, 10]);
}

#[test]
fn an_entity_that_cannot_be_sent_blocks_no_other() {
    let (mut server, mut replica, mut packet) =
        (Replicator::new(), Replica::<String, Thing>::new(), Vec::new());
    let things = [("invalid", thing(1, 301)), ("large", thing(1, 200)), ("small", thing(1, 1))];
    let sent = server
        .send(things.iter().map(|(key, it)| (key.to_string(), it, 1.0)), 100, &mut packet)
        .unwrap();
    let failed: Vec<_> = sent.failed().map(|(key, error)| (&key[..], error.kind())).collect();
    assert_eq!(failed, [("invalid", BadLength), ("large", BufferFull)]);
    assert!(replica.receive(&packet).unwrap().eq([Event::Added("small".into())]));
}

#[test]
fn a_replica_has_a_limit_on_its_entities() {
    let packet = send(&mut Replicator::new(), &(0..3).map(|key| (key, thing(1, 0))).collect(), 99);
    let mut replica = Replica::<i32, Thing>::new().max_entities(2);
    assert!(
        matches!(replica.receive(&packet), Err(Rejected::Invalid(error)) if error.kind() == AllocLimit)
    );
    assert!(replica.is_empty());
}
