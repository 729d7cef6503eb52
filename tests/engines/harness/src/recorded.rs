//! Records the calls on a Rust `Sender` and `Receiver` that an unreliable network joins.

use std::collections::BTreeMap;
use std::ops::Range;

use flagpack::delta::{Receiver, Rejected, Sender};
use flagpack_test_kit::{Dice, Roll, damaged};

use crate::port::Port;
use crate::vector::{Limits, Vector, Wire, answer, failure, hex, probed};

/// A type that a sender can carry, with seeded values.
pub trait Synced: Wire + Roll + Clone {}

impl<T: Wire + Roll + Clone> Synced for T {}

/// The settings of one connection, and what befalls it.
pub struct Run {
    ticks: usize,
    first_sequence: u32,
    sender_history: u8,
    receiver_history: u8,
    sender_depth: usize,
    /// The sender has their `context` too.
    receiver_limits: Limits,
    /// The ticks at which every packet is lost.
    outage: Range<usize>,
    /// The ticks at which every acknowledgement is lost.
    silence: Range<usize>,
    /// The tick at which the receiver is replaced by a new one.
    restart: Option<usize>,
}

const USUAL: Run = Run {
    ticks: 40,
    first_sequence: 0,
    sender_history: 64,
    receiver_history: 64,
    sender_depth: Limits::DEFAULT.max_depth,
    receiver_limits: Limits::DEFAULT,
    outage: 0..0,
    silence: 0..0,
    restart: None,
};

const fn keeping(history: u8) -> Run {
    Run { sender_history: history, receiver_history: history, ..USUAL }
}

/// Enough to test what a sender and a receiver do with one type's values.
pub const SHORT_RUNS: &[Run] = &[
    USUAL,
    Run {
        first_sequence: u32::MAX - 20,
        receiver_limits: Limits::STRICT,
        outage: 25..31,
        ..keeping(4)
    },
];

/// These also test the edges of sequence numbers, histories and limits, which no type changes.
pub const ALL_RUNS: &[Run] = &[
    USUAL,
    Run { ticks: 260, first_sequence: u32::MAX - 180, outage: 40..115, ..USUAL },
    Run { ticks: 200, outage: 20..160, ..USUAL },
    Run { ticks: 300, first_sequence: u32::MAX - 99, silence: 12..285, ..keeping(255) },
    Run { first_sequence: (1 << 31) - 20, receiver_limits: Limits::STRICT, ..keeping(3) },
    Run { first_sequence: u32::MAX, ..keeping(1) },
    keeping(0),
    Run { receiver_history: 2, ..keeping(8) },
    Run { restart: Some(15), ..keeping(8) },
    Run { sender_depth: 1, ..USUAL },
    Run { receiver_limits: Limits { max_depth: 1, ..Limits::DEFAULT }, ..USUAL },
    Run { receiver_limits: Limits { max_alloc: 0, ..Limits::DEFAULT }, ..USUAL },
];

/// The `context` under which a type that needs one is synced.
pub const CONTEXT: i64 = 3;

/// For such a type: with that `context`, and with none.
pub const CONTEXT_RUNS: &[Run] = &[
    Run { receiver_limits: Limits { context: Some(CONTEXT), ..Limits::STRICT }, ..USUAL },
    Run { ticks: 3, ..USUAL },
];

/// The bytes of a packet's sequence number, and of its whole header.
const SEQUENCE_LEN: usize = 4;
const HEADER_LEN: usize = 5;

/// A receiver tells a duplicate from a stale packet for 128 sequence numbers.
const REPLAYED: usize = 135;

pub fn record<T: Synced>(port: Port, runs: &[Run]) -> Vec<Vector> {
    let mut steps = Vec::new();
    for (seed, run) in (0..).zip(runs).filter(|_| port.holds(&T::default())) {
        let dice = &mut if seed % 2 == 0 { Dice::exact(seed) } else { Dice::rough(seed) };
        let mut pair = Pair::<T>::new(port, run, &mut steps);
        let packets = connect(&mut pair, dice);
        // A short run has too few packets to find the edge between duplicate and stale.
        let replayed = if packets.len() > REPLAYED { REPLAYED } else { 5 };
        for packet in packets.iter().rev().take(replayed) {
            pair.receive(packet);
        }
        if let Some(first) = packets.first() {
            leap(&mut pair, first);
        }
    }
    steps
}

/// Sends a state each tick, and returns the packets.
fn connect<T: Synced>(pair: &mut Pair<T>, dice: &mut Dice) -> Vec<Vec<u8>> {
    let run = pair.run;
    let (mut state, mut sent) = (T::default(), Vec::new());
    // What is on its way, by the tick at which it arrives.
    let mut packets = BTreeMap::<usize, Vec<Vec<u8>>>::new();
    let mut acknowledgements = BTreeMap::<usize, Vec<u32>>::new();
    for tick in 0..run.ticks {
        if run.restart == Some(tick) {
            pair.restart_receiver();
        }
        if let Some(packet) = pair.send(&state) {
            if dice.percent(15) {
                packets.entry(tick).or_default().push(damage(dice, &packet));
            }
            for delay in delays(dice).into_iter().filter(|_| !run.outage.contains(&tick)) {
                packets.entry(tick + delay).or_default().push(packet.clone());
            }
            sent.push(packet);
        }
        for packet in packets.remove(&tick).unwrap_or_default() {
            let Some(sequence) = pair.receive(&packet) else { continue };
            for delay in delays(dice).into_iter().filter(|_| !run.silence.contains(&tick)) {
                acknowledgements.entry(tick + delay).or_default().push(sequence);
            }
        }
        for sequence in acknowledgements.remove(&tick).unwrap_or_default() {
            pair.acknowledge(sequence);
        }
        if dice.percent(5) {
            let never_sent = run.first_sequence.wrapping_add(dice.pick(&[1 << 16, 1 << 31]));
            pair.acknowledge(never_sent);
        }
        if dice.percent(15) {
            pair.latest();
        }
        let next = match dice.below(20) {
            0 => T::default(),
            1..=3 => dice.value(),
            _ => dice.near(&state),
        };
        if pair.port.holds(&next) {
            state = next;
        }
    }
    sent
}

/// How many ticks each copy of a datagram takes. It may be lost, late or repeated.
fn delays(dice: &mut Dice) -> Vec<usize> {
    (0..dice.pick(&[0, 1, 1, 1, 1, 2])).map(|_| dice.pick(&[0, 0, 0, 1, 1, 2, 5])).collect()
}

/// It spares the sequence number, since one from the future would make the rest of the run stale.
fn damage(dice: &mut Dice, packet: &[u8]) -> Vec<u8> {
    match dice.below(4) {
        0 => packet[..dice.below(packet.len())].to_vec(),
        1 => {
            [&packet[..SEQUENCE_LEN], &[dice.pick(&[0, 1, 2, 255])], &packet[HEADER_LEN..]].concat()
        }
        _ => [&packet[..HEADER_LEN], &damaged(dice, &packet[HEADER_LEN..])].concat(),
    }
}

/// Renumbers `packet`, which needs no baseline, to lead the newest by the distances at which a
/// shift or a signed comparison goes wrong. After each, the packet that was newest comes again.
fn leap<T: Synced>(pair: &mut Pair<T>, packet: &[u8]) {
    let numbered = |sequence: u32| [&sequence.to_le_bytes(), &packet[SEQUENCE_LEN..]].concat();
    for lead in [31, 32, 33, 63, 64, 65, 127, 128, 256, 1 << 31, (1 << 31) - 1] {
        let Some((newest, _)) = pair.receiver.latest() else { return };
        pair.receive(&numbered(newest.wrapping_add(lead)));
        pair.receive(&numbered(newest));
    }
    pair.latest();
}

/// A sender and a receiver that write down each call, and what it gave.
struct Pair<'a, T> {
    port: Port,
    run: &'a Run,
    sender: Sender<T>,
    receiver: Receiver<T>,
    /// Whether the receiver has had a baseline whose changes the port confuses.
    had_confusing_base: bool,
    steps: &'a mut Vec<Vector>,
}

impl<'a, T: Synced> Pair<'a, T> {
    fn new(port: Port, run: &'a Run, steps: &'a mut Vec<Vector>) -> Self {
        let &Run { sender_history: history, first_sequence, sender_depth: max_depth, .. } = run;
        let limits = Limits { max_depth, context: run.receiver_limits.context, ..Limits::DEFAULT };
        let options = limits.options();
        let sender = Sender::new().history(history).starting_at(first_sequence).options(options);
        let (receiver, had_confusing_base) =
            (Receiver::new(), port.confuses_changes_to(&T::default()));
        let mut pair = Self { port, run, sender, receiver, had_confusing_base, steps };
        pair.note(OTHER, format!("sender\tnew\t{history}\t{first_sequence}\t{limits}"), "ok");
        pair.restart_receiver();
        pair
    }

    fn note(&mut self, group: &'static str, request: String, answer: impl Into<String>) {
        self.steps.push(Vector { group, request, answer: answer.into() });
    }

    fn restart_receiver(&mut self) {
        let &Run { receiver_history: history, receiver_limits: limits, .. } = self.run;
        self.receiver = Receiver::new().history(history).options(limits.options());
        self.note(OTHER, format!("receiver\tnew\t{history}\t{limits}"), "ok");
        self.latest();
    }

    /// Returns the packet, if `state` can be sent.
    fn send(&mut self, state: &T) -> Option<Vec<u8>> {
        let mut packet = Vec::new();
        let result = self.sender.send(state, &mut packet);
        let group = match packet.get(SEQUENCE_LEN..) {
            None => "sender: refused",
            Some([0, ..]) => "sender: against the default",
            Some([1, 0xff, b'F', b'U', b'L', b'L', ..]) => "sender: in the full form",
            Some(_) => "sender: against an acknowledged state",
        };
        let expected = answer(result.map(|sequence| format!("{sequence}\t{}", hex(&packet))));
        self.note(group, format!("sender\tsend\t{}", probed(state)), expected);
        (!packet.is_empty()).then_some(packet)
    }

    fn acknowledge(&mut self, sequence: u32) {
        self.sender.acknowledge(sequence);
        self.note(OTHER, format!("sender\tacknowledge\t{sequence}"), "ok");
    }

    /// Returns the packet's sequence number, if it is accepted. A packet is lost on the way if the
    /// port may rightly answer it otherwise than Rust does.
    fn receive(&mut self, packet: &[u8]) -> Option<u32> {
        let limits = self.run.receiver_limits;
        let [low, high] = self.port.alloc_margin(limits.max_alloc).map(|max_alloc| {
            let mut trial = self.receiver.clone().options(Limits { max_alloc, ..limits }.options());
            trial.receive(packet).map(|(_, state)| self.port.holds(state))
        });
        let may_fail_sooner =
            limits.strict && self.had_confusing_base && matches!(high, Err(Rejected::Invalid(_)));
        if low != high || high == Ok(false) || may_fail_sooner {
            return None;
        }
        let result = self.receiver.receive(packet);
        let (group, expected) = match &result {
            Ok((sequence, state)) => ("receiver: accepted", accepted(*sequence, *state)),
            Err(Rejected::Invalid(error)) => ("receiver: invalid", failure(error)),
            Err(Rejected::Duplicate) => ("receiver: duplicate", "rejected\tDuplicate".into()),
            Err(Rejected::Stale) => ("receiver: stale", "rejected\tStale".into()),
            Err(other) => ("receiver: unknown baseline", format!("rejected\t{other:?}")),
        };
        self.had_confusing_base |=
            result.as_ref().is_ok_and(|(_, state)| self.port.confuses_changes_to(*state));
        let sequence = result.ok().map(|(sequence, _)| sequence);
        self.note(group, format!("receiver\treceive\t{}", hex(packet)), expected);
        sequence
    }

    fn latest(&mut self) {
        let expected = self.receiver.latest().map(|(sequence, state)| accepted(sequence, state));
        self.note(OTHER, "receiver\tlatest".into(), expected.unwrap_or("none".into()));
    }
}

const OTHER: &str = "other steps of recorded runs";

fn accepted<T: Synced>(sequence: u32, state: &T) -> String {
    format!("ok\t{sequence}\t{}", probed(state))
}
