//! Packets from a Rust `Replicator` over a bad network, and what a Rust `Replica` makes of each.
//!
//! In `replica-packets.txt`, the name of a type asks for a new replica of it. For each packet after
//! that a port prints a line, to match `replica-expected.txt`.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use flagpack::Options;
use flagpack::delta::{Event, Rejected, Replica, Replicator};
use flagpack_export::{Export, Lang};
use flagpack_test_kit::versions::{PlayerV1, PlayerV2, PlayerV3};
use flagpack_test_kit::worlds::Unit;
use flagpack_test_kit::{Dice, damaged};

use crate::Outcome;
use crate::contexts::Journal;
use crate::port::Port;
use crate::recorded::{CONTEXT, Synced};
use crate::vector::hex;

const MAX_ENTITIES: usize = 12;

const OPTIONS: Options = Options::new().context(CONTEXT);
const KEYS: [i64; 14] = [0, -1, 1, 2, 3, 42, 43, -44, 200, 201, -70_000, 1 << 40, -(1 << 60), 9];

/// The receipt, the sums of the keys that were added, changed and removed, the acknowledgement,
/// and each entity that is shown.
fn answer<T: Synced>(replica: &mut Replica<i64, T>, packet: &[u8]) -> Outcome<String> {
    let mut sums = [0; 3];
    let receipt = match replica.receive(packet) {
        Ok(events) => {
            for event in events {
                let (kind, key) = match event {
                    Event::Added(key) => (0, key),
                    Event::Changed(key) => (1, key),
                    Event::Removed(key) => (2, key),
                };
                sums[kind] += key % 1000 + 1000;
            }
            0
        }
        Err(Rejected::Duplicate) => 1,
        Err(Rejected::Stale) => 2,
        Err(Rejected::UnknownBaseline) => 3,
        Err(_) => 4,
    };
    let ack = hex(&flagpack::to_vec(&replica.ack())?);
    let mut line = format!("{receipt} {} {} {} {ack}", sums[0], sums[1], sums[2]);
    for (key, unit) in replica.iter() {
        write!(line, " {key}={}", hex(&OPTIONS.to_vec(unit)?))?;
    }
    Ok(line)
}

pub fn write(dir: &Path, port: Port) -> Outcome {
    let export = Export::new("Army").replica::<i64, Unit>().replica::<i64, Journal>();
    let export =
        export.replica::<i64, PlayerV1>().replica::<i64, PlayerV2>().replica::<i64, PlayerV3>();
    let source = export.generate(port.lang)?;
    fs::write(dir.join(port.file.replace("game", "army").replace("Game", "Army")), source)?;

    let runs = [
        record::<Unit, Unit>(port, 700)?,
        record::<Journal, Journal>(port, 40)?,
        record::<PlayerV1, PlayerV2>(port, 40)?,
        record::<PlayerV1, PlayerV3>(port, 40)?,
        record::<PlayerV2, PlayerV1>(port, 40)?,
        record::<PlayerV2, PlayerV3>(port, 40)?,
        record::<PlayerV3, PlayerV1>(port, 40)?,
        record::<PlayerV3, PlayerV2>(port, 40)?,
    ];
    let (packets, expected): (String, String) = runs.into_iter().unzip();
    fs::write(dir.join("replica-packets.txt"), packets)?;
    Ok(fs::write(dir.join("replica-expected.txt"), expected)?)
}

/// The packets of a world of `Sent`, and the answers of a replica of `Shown`.
fn record<Sent: Synced, Shown: Synced>(port: Port, ticks: usize) -> Outcome<(String, String)> {
    let (dice, mut world) = (&mut Dice::exact(3), BTreeMap::<i64, Sent>::new());
    let mut server = Replicator::new().starting_at((1 << 24) - 50).options(OPTIONS);
    let mut replica = Replica::<i64, Shown>::new().max_entities(MAX_ENTITIES).options(OPTIONS);
    let (mut packets, mut expected, mut sent) = (String::new(), String::new(), Vec::new());
    writeln!(packets, "{}", flagpack::private::shape_of::<Shown>().name())?;
    for tick in 0..ticks {
        let key = dice.pick(&KEYS);
        match world.get(&key) {
            Some(_) if dice.percent(25) => world.remove(&key),
            old => world.insert(key, dice.near(old.unwrap_or(&Sent::default()))),
        };
        let mut packet = Vec::new();
        server.send(
            world.iter().map(|(key, unit)| (*key, unit, 1.0)),
            dice.pick(&[40, 1200]),
            &mut packet,
        )?;
        let mut arrivals = vec![damaged(dice, &packet), damaged(dice, &packet)];
        // One that is damaged and yet accepted would leave a world that no server has.
        arrivals.retain(|bad| match replica.clone().receive(bad) {
            // GDScript may stop sooner, at a zero in a string.
            Err(Rejected::UnknownBaseline) => port.lang != Lang::GdScript,
            result => result.is_err() && !bad.is_empty(),
        });
        let ageless = [&packet[..3], &[0], &packet[4..]].concat();
        arrivals.extend(replica.clone().receive(&ageless).is_err().then_some(ageless));
        sent.push(packet.clone());
        arrivals.extend((dice.percent(80) && !(200..250).contains(&tick)).then_some(packet));
        arrivals.extend(
            dice.percent(20)
                .then(|| sent[tick - dice.below(tick + 1).min(dice.pick(&[2, 60]))].clone()),
        );
        for packet in arrivals {
            writeln!(packets, "{}", hex(&packet))?;
            writeln!(expected, "{}", answer(&mut replica, &packet)?)?;
        }
        if dice.percent(40) && !(400..560).contains(&tick) {
            server.acknowledge(replica.ack());
        }
    }
    Ok((packets, expected))
}
