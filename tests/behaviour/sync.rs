//! `Sender` and `Receiver`.

use std::fmt::Debug;
use std::rc::Rc;

use flagpack::ErrorKind::{AllocLimit, OutOfRange, Truncated};
use flagpack::Options;
use flagpack::delta::{DecodeDelta, Receiver, Rejected, Sender};

use crate::{fails, hex, packets};

packets! {
    #[derive(Default)]
    #[flagpack(delta)]
    struct Ship { #[flag(bit = 0)] x: u8, #[flag(bit = 1)] #[wire(as = u8)] y: u16 }
}

fn send(sender: &mut Sender<Ship>, x: u8, y: u16) -> Vec<u8> {
    let mut packet = Vec::new();
    sender.send(&Ship { x, y }, &mut packet).unwrap();
    packet
}

#[test]
fn a_packet_is_a_delta_against_the_newest_acknowledged_state() {
    let mut sender = Sender::new().starting_at(u32::MAX);
    assert_eq!(send(&mut sender, 1, 2), hex("ffffffff 00  03 01 02"));
    assert_eq!(send(&mut sender, 1, 3), hex("00000000 00  03 01 03"));
    sender.acknowledge(u32::MAX);
    assert_eq!(send(&mut sender, 1, 3), hex("01000000 02  02 03"));
    // An older acknowledgement, and one for a packet not yet sent, are ignored.
    for sequence in [0, u32::MAX, 2, 900] {
        sender.acknowledge(sequence);
    }
    assert_eq!(send(&mut sender, 1, 3), hex("02000000 02  00"));
}

#[test]
fn the_default_is_the_baseline_once_the_history_has_moved_on() {
    for states in [1, 64, 255] {
        let (mut sender, mut receiver) =
            (Sender::new().history(states), Receiver::new().history(states));
        for sequence in 0..300 {
            let packet = send(&mut sender, 1, 2);
            assert_eq!(u32::from(packet[4]), if sequence <= states.into() { sequence } else { 0 });
            assert_eq!(receiver.receive(&packet), Ok((sequence, &Ship { x: 1, y: 2 })));
            sender.acknowledge(0);
        }
    }
}

#[test]
fn stale_duplicate_and_unknown_baseline_are_told_apart() {
    let mut receiver = Receiver::<Ship>::new();
    let mut receive = |packet| receiver.receive(hex(packet)).map(|(sequence, _)| sequence);
    assert_eq!(receive("feffffff 01 00"), Err(Rejected::UnknownBaseline));
    assert_eq!(receive("feffffff 00 00"), Ok(u32::MAX - 1));
    assert_eq!(receive("01000000 03 00"), Ok(1));
    assert_eq!(receive("01000000 03 00"), Err(Rejected::Duplicate));
    assert_eq!(receive("feffffff 00 00"), Err(Rejected::Duplicate));
    assert_eq!(receive("00000000 02 00"), Err(Rejected::Stale));
    assert_eq!(receive("01000080 00 00"), Err(Rejected::Stale));
    assert_eq!(receive("02000000 02 00"), Err(Rejected::UnknownBaseline));
}

#[test]
fn a_bad_packet_changes_nothing() {
    let mut receiver = Receiver::<Ship>::new();
    receiver.receive(hex("00000000 00  03 01 02")).unwrap();
    receiver.receive(hex("01000000 00  03 05 06")).unwrap();
    let before = format!("{receiver:?}");
    for packet in ["", "09000000", "09000000 08", "09000000 08 04", "09000000 08 00 00"] {
        assert!(matches!(receiver.receive(hex(packet)), Err(Rejected::Invalid(_))), "{packet}");
    }
    let Err(Rejected::Invalid(error)) = receiver.receive(hex("09000000 08  03 07")) else {
        panic!()
    };
    fails::<()>(Err(error), Truncated, "Ship.y at byte 7");
    assert_eq!(format!("{receiver:?}"), before);
    assert_eq!(receiver.latest(), Some((1, &Ship { x: 5, y: 6 })));
    assert_eq!(receiver.receive(hex("02000000 02  01 09")), Ok((2, &Ship { x: 9, y: 2 })));
}

#[test]
fn a_failed_send_changes_nothing() {
    let (mut sender, mut out) = (Sender::new(), vec![0xaa]);
    fails(sender.send(&Ship { x: 1, y: 256 }, &mut out), OutOfRange, "Ship.y at byte 7");
    assert_eq!(sender.send(&Ship { x: 1, y: 0 }, &mut out), Ok(0));
    assert_eq!(out, hex("aa 00000000 00 01 01"));
}

packets! {
    /// `Default` gives 0, where an absent `target` is -1, which no payload can hold.
    #[derive(Default)]
    #[flagpack(delta)]
    struct Aim { #[flag(bit = 0, default = -1)] #[wire(as = u8)] target: i32 }
}

/// Sends each state and acknowledges it. It must give the packet beside it, and arrive as it is.
#[track_caller]
fn exchange<T>(steps: &[(T, &str)])
where
    T: DecodeDelta<'static> + Clone + Debug + Default + PartialEq,
{
    let mut sender = Sender::new();
    let mut receiver = Receiver::new().options(Options::new().strict(true));
    for (state, expected) in steps {
        let mut packet = Vec::new();
        let sequence = sender.send(state, &mut packet).unwrap();
        assert_eq!(packet, hex(expected));
        assert_eq!(receiver.receive(hex(expected)), Ok((sequence, state)));
        sender.acknowledge(sequence);
    }
}

#[test]
fn a_state_that_no_delta_can_express_is_sent_in_full() {
    exchange(&[
        (Aim { target: 5 }, "00000000 00  01 05"),
        (Aim { target: -1 }, "02000000 01 ff46554c4cfe00fd  00"),
        (Aim { target: -1 }, "03000000 01  00"),
        (Aim { target: 6 }, "04000000 01  01 06"),
    ]);
    // A new element is compared with its `Default`, whatever the baseline is.
    exchange(&[
        (vec![Aim { target: -1 }], "01000000 01 ff46554c4cfe00fd  01 00"),
        (vec![Aim { target: -1 }], "02000000 01  01 00"),
        (vec![Aim { target: -1 }; 2], "04000000 01 ff46554c4cfe00fd  02 00 00"),
    ]);
}

#[test]
fn a_delta_against_the_default_is_preferred_to_the_full_form() {
    packets! {
        #[derive(Default)]
        #[flagpack(delta)]
        struct P { n: u8, #[flag(bit = 0)] #[wire(count = "n")] list: Vec<u8> }
    }
    exchange(&[
        (P { n: 1, list: vec![7] }, "00000000 00  01 01 07"),
        (P { n: 1, list: vec![] }, "01000000 00  00 01"),
        (P { n: 2, list: vec![] }, "02000000 01  00 02"),
    ]);
}

#[test]
fn a_delta_that_starts_with_the_marker_is_never_sent_against_a_baseline() {
    packets! {
        #[derive(Default)]
        #[flagpack(delta)]
        struct P([u8; 8]);
    }
    let state = P(hex("ff46554c4cfe00fd").try_into().unwrap());
    exchange(&[
        (state.clone(), "00000000 00 ff46554c4cfe00fd"),
        (state, "01000000 00 ff46554c4cfe00fd"),
    ]);
}

#[test]
fn a_state_that_cannot_be_sent_is_blamed_on_what_the_full_form_refuses() {
    let (mut sender, mut out) = (Sender::new(), Vec::new());
    let result = sender.send(&[Aim { target: -1 }, Aim { target: 256 }], &mut out);
    assert!(
        result.unwrap_err().to_string().ends_with("[1].target at byte 15: 256 does not fit in u8")
    );
    assert_eq!(sender.send(&[Aim { target: 0 }, Aim { target: 1 }], &mut out), Ok(0));
    assert_eq!(out, hex("00000000 00  00 01 01"));
}

packets! {
    #[flagpack(delta)]
    struct Chunk(#[flag(bit = 0)] [u8; 4096]);

    #[derive(Default)]
    #[flagpack(delta)]
    struct Terrain { #[flag(bit = 0)] chunks: Vec<Chunk>, #[flag(bit = 1)] tick: u8 }
}

#[test]
fn the_history_of_a_receiver_stays_within_max_alloc() {
    // 16,000 empty chunks, which take 62.5 MiB; then packets that change nothing.
    let first = [hex("00000000 00  01 807d"), &[0; 16_000]].concat();
    let mut receiver = Receiver::<Terrain>::new();
    let held = allocation_counter::measure(|| {
        receiver.receive(&first).unwrap();
        for sequence in 1..3 {
            // Each would still find the first state, if that were kept.
            let result =
                receiver.receive(&[sequence, 0, 0, 0, sequence, 0]).map(|(number, _)| number);
            assert_eq!(result, if sequence == 1 { Ok(1) } else { Err(Rejected::UnknownBaseline) });
        }
    });
    assert!(held.bytes_current <= 64 << 20, "{held:?}");
    assert_eq!(receiver.latest().unwrap().1.chunks.len(), 16_000);
}

#[test]
fn a_pair_keeps_up_when_the_receiver_drops_baselines() {
    const DELAY: usize = 5;
    // Room for one state of 600 KiB, and for three.
    for max_alloc in [1 << 20, 2 << 20] {
        let mut receiver = Receiver::<Terrain>::new().options(Options::new().max_alloc(max_alloc));
        let mut sender = Sender::new().history(8);
        let mut state = Terrain { chunks: vec![Chunk([0; 4096]); 150], tick: 0 };
        let mut accepted: Vec<Option<u32>> = Vec::new();
        for tick in 0..30usize {
            // Acknowledgements come late, and for a while not at all.
            if let (DELAY..12 | 18.., Some(&Some(sequence))) =
                (tick, accepted.get(tick.wrapping_sub(DELAY)))
            {
                sender.acknowledge(sequence);
            }
            let mut packet = Vec::new();
            state.tick = tick as u8;
            sender.send(&state, &mut packet).unwrap();
            accepted.push(match receiver.receive(&packet) {
                Ok((sequence, seen)) => {
                    assert!(*seen == state);
                    Some(sequence)
                }
                Err(rejected) => {
                    assert_eq!(rejected, Rejected::UnknownBaseline);
                    None
                }
            });
        }
        assert!(accepted.contains(&None));
        assert!(accepted.windows(9).all(|ticks| ticks.iter().any(Option::is_some)), "{accepted:?}");
    }
}

#[test]
fn a_low_max_alloc_does_not_cost_small_states_their_history() {
    let mut receiver = Receiver::<Ship>::new().options(Options::new().max_alloc(0));
    for sequence in 0..=64 {
        assert!(receiver.receive(&[sequence, 0, 0, 0, sequence, 0]).is_ok());
    }
}

#[test]
fn the_receiver_applies_its_options() {
    let mut receiver = Receiver::<Vec<Ship>>::new().options(Options::new().max_alloc(4));
    let rejected = receiver.receive(hex("00000000 00  02 00 00")).unwrap_err();
    assert!(matches!(rejected, Rejected::Invalid(error) if error.kind() == AllocLimit));
}

/// Counts the values that are alive on this thread.
#[derive(Clone, Debug, PartialEq)]
struct Alive(Rc<()>);

thread_local!(static ALIVE: Rc<()> = Rc::new(()));

impl Default for Alive {
    fn default() -> Self {
        Self(ALIVE.with(Rc::clone))
    }
}

packets! {
    #[derive(Default)]
    #[flagpack(delta)]
    struct State {
        #[flag(bits = 0..3)] counters: [u8; 3],
        #[flag(bit = 3)] target: Option<u16>,
        #[flag(bit = 4, transient)] shot: u8,
        #[wire(skip)] alive: Alive,
    }
}

/// The state of a tick. Its parts change at different rates, so a wrong baseline would show.
fn state_at(tick: u32) -> State {
    State {
        counters: [2, 7, 90].map(|period| (tick / period % 5) as u8),
        target: (tick % 31 > 9).then_some((tick / 13) as u16),
        shot: u8::from(tick % 11 < 2),
        alive: Alive::default(),
    }
}

/// Loses 30% of what it carries, delays the rest unevenly, and repeats some.
struct Link<T> {
    random: u64,
    in_flight: Vec<(u32, T)>,
}

impl<T: Clone> Link<T> {
    fn below(&mut self, end: u32) -> u32 {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.random >> 33) as u32 % end
    }

    /// Takes `items` at `tick`, and returns those that arrive then.
    fn carry(&mut self, tick: u32, items: Vec<T>) -> Vec<T> {
        for item in items {
            for _ in 0..[0, 0, 0, 1, 1, 1, 1, 1, 1, 2][self.below(10) as usize] {
                let longest = if self.below(100) == 0 { 400 } else { 6 };
                let due = tick + self.below(longest);
                self.in_flight.push((due, item.clone()));
            }
        }
        let (arrived, later) =
            self.in_flight.drain(..).partition::<Vec<_>, _>(|item| item.0 == tick);
        self.in_flight = later;
        arrived.into_iter().map(|(_, item)| item).collect()
    }
}

#[test]
fn every_state_that_survives_a_bad_network_is_the_one_that_was_sent() {
    const FIRST: u32 = u32::MAX - 100_000;
    let (mut sender, mut receiver) = (Sender::new().starting_at(FIRST), Receiver::<State>::new());
    let mut down = Link { random: 1, in_flight: Vec::new() };
    let mut up = Link { random: 2, in_flight: Vec::new() };
    let (mut accepted, mut against_default, mut stale, mut duplicates) = (Vec::new(), 0, 0, 0);
    for tick in 0..200_000 {
        let (mut packet, mut acknowledgements) = (Vec::new(), Vec::new());
        assert_eq!(sender.send(&state_at(tick), &mut packet), Ok(FIRST.wrapping_add(tick)));
        against_default += usize::from(packet[4] == 0);
        for packet in down.carry(tick, vec![packet]) {
            match receiver.receive(&packet) {
                Ok((sequence, state)) => {
                    accepted.push(sequence.wrapping_sub(FIRST));
                    assert_eq!(*state, state_at(sequence.wrapping_sub(FIRST)));
                    acknowledgements.push(sequence);
                }
                Err(Rejected::Stale) => stale += 1,
                Err(Rejected::Duplicate) => duplicates += 1,
                Err(other) => panic!("{other} at tick {tick}"),
            }
        }
        // Now and then the way back fails for longer than the history lasts.
        acknowledgements.retain(|_| tick % 5000 > 200);
        up.carry(tick, acknowledgements)
            .into_iter()
            .for_each(|sequence| sender.acknowledge(sequence));
        assert!(ALIVE.with(Rc::strong_count) <= 1 + 2 * 64);
    }
    assert!(accepted.is_sorted_by(|a, b| a < b) && accepted.len() > 80_000);
    assert!((4000..8000).contains(&against_default) && stale > 10_000 && duplicates > 1000);
}
