//! What encoding and decoding take from the heap, seen by a counting allocator.

use std::fmt::{Debug, Write};

use allocation_counter::measure;
use bytes::Buf;
use flagpack::delta::{self, DecodeDelta, Receiver, Sender};
use flagpack::{Decode, ErrorKind, FlagPack, Options};
use flagpack_test_kit::{Dice, Entity, Roll, Tile, Unsigned64, Wide};

/// Every call that does not return a `Vec`, on good input and on bad.
fn never_allocates<T: for<'de> DecodeDelta<'de> + Roll + Clone>() {
    let (mut out, mut message) = ([0; 256], String::with_capacity(1000));
    for seed in 0..200 {
        let mut dice = Dice::rough(seed);
        let (base, new): (T, T) = (dice.value(), dice.value());
        let used = measure(|| {
            let len = delta::to_slice(&base, &new, &mut out).unwrap();
            assert!(delta::from_slice(&base, &out[..len]).is_ok());
            assert!(delta::from_slice(&base, &out[..len - 1]).is_err());
            assert!(
                delta::changed(&base, &new)
                    || delta::to_buf(&base, &new, &mut &mut out[..]).is_ok()
            );

            let len = flagpack::encoded_len(&new).unwrap();
            assert!(flagpack::to_slice(&new, &mut out[..len - 1]).is_err());
            assert!(flagpack::to_buf(&new, &mut &mut out[..len - 1]).is_err());
            flagpack::to_buf(&new, &mut &mut out[..]).unwrap();
            assert!(Options::new().strict(true).from_slice::<T>(&out[..len]).is_ok());
            assert!(flagpack::from_buf::<T>(&mut out[..1].chain(&out[1..len])).is_ok());

            out[dice.below(len)] ^= 0xff;
            message.clear();
            write!(message, "{}", flagpack::from_slice::<T>(&out).err().unwrap()).unwrap();
        });
        assert_eq!(used.count_total, 0, "seed {seed}");
    }
}

#[test]
fn a_map_is_charged_about_what_it_takes() {
    fn check<M: FromIterator<(u32, u64)> + for<'de> flagpack::Decode<'de>>(len: u32) {
        let bytes = flagpack::to_vec(&(0..len).map(|key| (key, 0)).collect::<M>()).unwrap();
        let decode = |budget| flagpack::Options::new().max_alloc(budget).from_slice::<M>(&bytes);
        let mut map = None;
        let kept =
            allocation_counter::measure(|| map = decode(usize::MAX).ok()).bytes_current as usize;
        assert!(decode(kept - 1).is_err(), "{len} entries take {kept} bytes");
        assert!(decode(3 * kept).is_ok(), "{len} entries take {kept} bytes");
    }
    for len in [1, 7, 100, 5000] {
        check::<std::collections::HashMap<_, _>>(len);
        check::<std::collections::BTreeMap<_, _>>(len);
    }
}

#[test]
fn types_with_no_strings_or_lists_never_allocate() {
    #[derive(FlagPack, Clone, Default)]
    #[flagpack(delta)]
    struct Mixed {
        #[flag(bit = 0)]
        hand_written: flagpack_test_kit::Bcd,
        #[flag(bit = 1, delta)]
        #[wire(len = u8)]
        framed: Option<Tile>,
    }

    impl Roll for Mixed {
        fn roll(&mut self, dice: &mut Dice) {
            dice.within(&mut self.hand_written.0, 0..=99);
            self.framed.roll(dice);
        }
    }

    never_allocates::<Tile>();
    never_allocates::<Entity>();
    never_allocates::<Unsigned64>();
    never_allocates::<Wide>();
    never_allocates::<Mixed>();
}

#[test]
fn borrowed_strings_never_allocate() {
    #[derive(FlagPack, Debug, PartialEq)]
    struct Borrowed<'a>(&'a str, #[wire(len = nul)] &'a [u8]);

    let used = measure(|| assert_eq!(flagpack::from_slice(b"\x01ab\0"), Ok(Borrowed("a", b"b"))));
    assert_eq!(used.count_total, 0);
}

/// The most bytes that are live at once while `bytes` are refused with `kind`.
#[track_caller]
fn peak<T: for<'de> Decode<'de> + Debug>(options: Options, bytes: &[u8], kind: ErrorKind) -> usize {
    let refuse =
        || assert_eq!(options.from_slice::<T>(bytes).err().map(|error| error.kind()), Some(kind));
    measure(refuse).bytes_max as usize
}

#[test]
fn a_count_is_checked_before_anything_is_reserved() {
    let million = [0xc0, 0x84, 0x3d, 0];
    assert_eq!(peak::<Vec<u32>>(Options::new(), &million, ErrorKind::Truncated), 0);
    assert_eq!(peak::<String>(Options::new(), &million, ErrorKind::Truncated), 0);
    assert_eq!(peak::<Vec<[u64; 32]>>(Options::new(), &million, ErrorKind::AllocLimit), 0);
}

const BUDGET: usize = 100_000;

/// A list of `T`s that take one byte each stays within the budget, but for one `T` in the making.
#[track_caller]
fn stays_within_the_budget<T: for<'de> Decode<'de> + Debug>() {
    let bytes = [&[0xe8, 0x07][..], &[0; 1000]].concat();
    let peak = peak::<Vec<T>>(Options::new().max_alloc(BUDGET), &bytes, ErrorKind::AllocLimit);
    assert!(peak <= BUDGET + 1024, "{peak} bytes");
}

/// Its default owns a kilobyte.
#[derive(FlagPack, Debug, Default)]
struct Heavy(Box<[[u8; 32]; 32]>);

#[test]
fn the_default_of_an_absent_field_counts_against_the_budget() {
    #[derive(FlagPack, Debug)]
    struct Absent(#[flag(bit = 0)] Heavy);
    #[derive(FlagPack, Debug)]
    struct Each(#[flag(bits = 0..1)] [Heavy; 1]);

    stays_within_the_budget::<Absent>();
    stays_within_the_budget::<Each>();
}

#[test]
fn a_list_of_unknown_length_grows_within_the_budget() {
    #[derive(FlagPack, Debug)]
    struct Rest(#[wire(len = rest)] Vec<Tile>);

    let options = Options::new().max_alloc(BUDGET);
    // This allocator counts the old and the new block of a reallocation together.
    assert!(peak::<Rest>(options, &vec![0; 1 << 20], ErrorKind::AllocLimit) <= 2 * BUDGET);
}

#[test]
fn state_sync_stops_allocating_once_its_history_is_full() {
    let (mut sender, mut receiver) = (Sender::<Tile>::new(), Receiver::<Tile>::new());
    let (mut dice, mut packet) = (Dice::exact(0), Vec::with_capacity(100));
    let mut run = |packets| {
        for _ in 0..packets {
            packet.clear();
            sender.send(&dice.value(), &mut packet).unwrap();
            receiver.receive(&packet).unwrap();
        }
    };
    run(100);
    assert_eq!(measure(|| run(1000)).count_total, 0);
}

#[test]
fn a_client_that_never_acknowledges_costs_bounded_memory() {
    use flagpack::delta::{Replica, Replicator};
    use flagpack_test_kit::worlds::Unit;

    let peak = |ticks: u32| {
        let run = || {
            let (mut server, mut replica) = (Replicator::new(), Replica::<u32, Unit>::new());
            for tick in 1..ticks {
                let (unit, mut packet) = (Unit { x: tick as i16, ..Unit::default() }, Vec::new());
                let visible = (tick * 40..tick * 40 + 40).chain([0]).map(|key| (key, &unit, 1.0));
                server.send(visible, 1200, &mut packet).unwrap();
                replica.receive(&packet).unwrap();
            }
        };
        allocation_counter::measure(run).bytes_max
    };
    let (early, late) = (peak(400), peak(800));
    assert!(late < early + early / 4, "{early} bytes, and then {late}");
}
