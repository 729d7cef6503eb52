//! Three versions of one protocol read each other, in every direction.

use std::collections::BTreeMap;
use std::fmt::Debug;

use bytes::BytesMut;
use flagpack::ErrorKind::NonCanonical;
use flagpack::delta::{self, DecodeDelta, Receiver, Replica, Replicator, Sender};
use flagpack::{Codec, Options};
use flagpack_test_kit::versions::*;
use flagpack_test_kit::{Dice, Roll};
use tokio_util::codec::{Decoder, Encoder};

use crate::{both_ways, hex};

const SEEDS: u64 = 24;

/// One version of a type. What a value means is stated here, with no bytes involved.
trait Version: for<'de> DecodeDelta<'de> + Roll + Clone + Debug + PartialEq {
    type Newest;

    /// The same value, with the default in each field that came later.
    fn to_newest(&self) -> Self::Newest;

    /// The part of `newest` that this version knows.
    fn from_newest(newest: Self::Newest) -> Self;
}

/// What the reader `R` must make of `value`.
fn meaning<W: Version, R: Version<Newest = W::Newest>>(value: &W) -> R {
    R::from_newest(value.to_newest())
}

impl Version for PlayerV1 {
    type Newest = PlayerV3;

    fn to_newest(&self) -> PlayerV3 {
        let Self { id, x, name, gear: GearV1 { weapon } } = self.clone();
        PlayerV3 {
            id,
            x,
            name,
            gear: GearV3 { weapon, ..GearV3::default() },
            ..PlayerV3::default()
        }
    }

    fn from_newest(PlayerV3 { id, x, name, gear, .. }: PlayerV3) -> Self {
        Self { id, x, name, gear: GearV1 { weapon: gear.weapon } }
    }
}

impl Version for PlayerV2 {
    type Newest = PlayerV3;

    fn to_newest(&self) -> PlayerV3 {
        let Self { id, x, name, gear, is_hidden, target, team } = self.clone();
        let gear = GearV3 { weapon: gear.weapon, shield: gear.shield, runes: Vec::new() };
        PlayerV3 { id, x, name, gear, is_hidden, target, team, ..PlayerV3::default() }
    }

    fn from_newest(newest: PlayerV3) -> Self {
        let PlayerV3 { id, x, name, gear, is_hidden, target, team, .. } = newest;
        let gear = GearV2 { weapon: gear.weapon, shield: gear.shield };
        Self { id, x, name, gear, is_hidden, target, team }
    }
}

impl Version for MessageV1 {
    type Newest = MessageV3;

    fn to_newest(&self) -> MessageV3 {
        match self {
            Self::Ping => MessageV3::Ping,
            Self::Join(player) => MessageV3::Join(meaning(player)),
            Self::Unknown(tag) => MessageV3::Unknown(*tag),
        }
    }

    fn from_newest(newest: MessageV3) -> Self {
        match newest {
            MessageV3::Ping => Self::Ping,
            MessageV3::Join(player) => Self::Join(meaning(&player)),
            MessageV3::Chat(_) => Self::Unknown(2),
            MessageV3::Trade(_) => Self::Unknown(3),
            MessageV3::Unknown(tag) => Self::Unknown(tag),
        }
    }
}

impl Version for MessageV2 {
    type Newest = MessageV3;

    fn to_newest(&self) -> MessageV3 {
        match self {
            Self::Ping => MessageV3::Ping,
            Self::Join(player) => MessageV3::Join(meaning(player)),
            Self::Chat(text) => MessageV3::Chat(text.clone()),
            Self::Unknown(tag) => MessageV3::Unknown(*tag),
        }
    }

    fn from_newest(newest: MessageV3) -> Self {
        match newest {
            MessageV3::Ping => Self::Ping,
            MessageV3::Join(player) => Self::Join(meaning(&player)),
            MessageV3::Chat(text) => Self::Chat(text),
            MessageV3::Trade(_) => Self::Unknown(3),
            MessageV3::Unknown(tag) => Self::Unknown(tag),
        }
    }
}

macro_rules! newest {
    ($($ty:ty),*) => {$(
        impl Version for $ty {
            type Newest = Self;

            fn to_newest(&self) -> Self {
                self.clone()
            }

            fn from_newest(newest: Self) -> Self {
                newest
            }
        }
    )*};
}

newest!(PlayerV3, MessageV3, RoomV3);

/// `$room` as a `$target`, part by part.
macro_rules! convert_room {
    ($room:ident, $target:ident) => {
        $target {
            queue: $room.queue.iter().map(meaning).collect(),
            seats: meanings(&$room.seats),
            log: $room.log.iter().map(meaning).collect(),
            pinned: meanings(&$room.pinned),
            tick: $room.tick,
        }
    };
}

fn meanings<W: Version, R: Version<Newest = W::Newest>>(map: &BTreeMap<u8, W>) -> BTreeMap<u8, R> {
    map.iter().map(|(key, value)| (*key, meaning(value))).collect()
}

macro_rules! older_rooms {
    ($($ty:ty),*) => {$(
        impl Version for $ty {
            type Newest = RoomV3;

            fn to_newest(&self) -> RoomV3 {
                convert_room!(self, RoomV3)
            }

            fn from_newest(newest: RoomV3) -> Self {
                convert_room!(newest, Self)
            }
        }
    )*};
}

older_rooms!(RoomV1, RoomV2);

/// Runs `$check` on seeded values, with each of three versions as the writer and as the reader.
macro_rules! in_every_direction {
    ($check:ident: $v1:ty, $v2:ty, $v3:ty) => {
        for seed in 0..SEEDS {
            in_every_direction!($check, seed, $v1 => $v1, $v2, $v3);
            in_every_direction!($check, seed, $v2 => $v1, $v2, $v3);
            in_every_direction!($check, seed, $v3 => $v1, $v2, $v3);
        }
    };
    ($check:ident, $seed:ident, $writer:ty => $($reader:ty),*) => {
        $($check::<$writer, $reader>(&mut Dice::exact($seed));)*
    };
}

fn full_form<W: Version, R: Version<Newest = W::Newest>>(dice: &mut Dice) {
    let value: W = dice.value();
    let (bytes, expected) = (flagpack::to_vec(&value).unwrap(), meaning::<W, R>(&value));
    assert_eq!(flagpack::from_slice(&bytes).as_ref(), Ok(&expected));

    // `strict` refuses exactly the input of which something is skipped.
    let is_whole = flagpack::to_vec(&expected).unwrap() == bytes;
    let strict = Options::new().strict(true).from_slice::<R>(&bytes);
    assert_eq!(strict.err().map(|error| error.kind()), (!is_whole).then_some(NonCanonical));
}

/// Each side keeps a baseline of its own version.
fn deltas<W: Version, R: Version<Newest = W::Newest>>(dice: &mut Dice) {
    let (mut sent, mut received) = (W::default(), R::default());
    for _ in 0..6 {
        let new = if dice.percent(30) { dice.value() } else { dice.near(&sent) };
        received = delta::from_slice(&received, &delta::to_vec(&sent, &new).unwrap()).unwrap();
        assert_eq!(received, meaning(&new), "after {sent:?}");
        sent = new;
    }
}

fn sender<W: Version, R: Version<Newest = W::Newest>>(dice: &mut Dice) {
    let (mut sender, mut receiver) = (Sender::new(), Receiver::<R>::new());
    let mut state: W = dice.value();
    for _ in 0..6 {
        let mut packet = Vec::new();
        sender.send(&state, &mut packet).unwrap();
        let (sequence, received) = receiver.receive(&packet).unwrap();
        assert_eq!(*received, meaning(&state));
        if dice.percent(60) {
            sender.acknowledge(sequence);
        }
        state = dice.near(&state);
    }
}

/// Packets and acknowledgements are lost now and then.
fn replicator<W: Version, R: Version<Newest = W::Newest>>(dice: &mut Dice) {
    let (mut server, mut replica) = (Replicator::new(), Replica::<u8, R>::new());
    let mut world = BTreeMap::<u8, W>::new();
    for _ in 0..12 {
        let key = dice.pick(&[0, 1, 200]);
        match world.get(&key) {
            Some(_) if dice.percent(15) => world.remove(&key),
            Some(old) => world.insert(key, dice.near(old)),
            None => world.insert(key, dice.value()),
        };
        let mut packet = Vec::new();
        let visible = world.iter().map(|(key, value)| (*key, value, 1.0));
        server.send(visible, 4000, &mut packet).unwrap();
        if dice.percent(20) {
            continue;
        }
        replica.receive(&packet).unwrap();
        let shown = replica.iter().map(|(key, value)| (*key, value.clone()));
        assert_eq!(BTreeMap::from_iter(shown), meanings(&world));
        if dice.percent(70) {
            server.acknowledge(replica.ack());
        }
    }
}

/// The stream arrives a few bytes at a time.
fn codec<W: Version, R: Version<Newest = W::Newest>>(dice: &mut Dice) {
    let (values, mut stream): ([W; 3], _) = (dice.value(), BytesMut::new());
    for value in values.clone() {
        Codec::<W>::new().encode(value, &mut stream).unwrap();
    }
    let (mut reader, mut buffer, mut received) = (Codec::<R>::new(), BytesMut::new(), Vec::new());
    for piece in stream.chunks(dice.pick(&[1, 3, 50])) {
        buffer.extend_from_slice(piece);
        received.extend(std::iter::from_fn(|| reader.decode(&mut buffer).unwrap()));
    }
    assert_eq!(received, values.each_ref().map(meaning::<W, R>));
    assert!(buffer.is_empty());
}

#[test]
fn a_ninth_bit_and_a_first_flagged_field_leave_the_older_bytes_in_place() {
    let old = PlayerV1 { id: 7, gear: GearV1 { weapon: 5 }, ..PlayerV1::default() };
    both_ways(old.clone(), "06 04 0700  02 00 05");
    both_ways(old.to_newest(), "06 04 0700  02 00 05");

    let gear = GearV3 { weapon: 5, shield: 9, runes: Vec::new() };
    let bytes = "0b 8402 0700  04 01 05 0900  01 67";
    both_ways(PlayerV3 { id: 7, gear, guild: "g".into(), ..PlayerV3::default() }, bytes);
    assert_eq!(flagpack::from_slice(hex(bytes)), Ok(old));
}

#[test]
fn a_new_message_is_skipped_by_its_size() {
    both_ways(MessageV2::Chat("hi".into()), "05 02 01 02 6869");
    let stream = &mut hex("05 02 01 02 6869  01 00");
    assert_eq!(flagpack::take(stream), Ok(MessageV1::Unknown(2)));
    assert_eq!(flagpack::take(stream), Ok(MessageV1::Ping));
}

#[test]
fn versions_read_each_other_alone() {
    in_every_direction!(full_form: PlayerV1, PlayerV2, PlayerV3);
    in_every_direction!(full_form: MessageV1, MessageV2, MessageV3);
}

#[test]
fn versions_read_each_other_inside_lists_and_maps() {
    in_every_direction!(full_form: RoomV1, RoomV2, RoomV3);
}

#[test]
fn versions_read_each_others_deltas() {
    in_every_direction!(deltas: PlayerV1, PlayerV2, PlayerV3);
    in_every_direction!(deltas: MessageV1, MessageV2, MessageV3);
    in_every_direction!(deltas: RoomV1, RoomV2, RoomV3);
}

#[test]
fn a_receiver_follows_a_sender_of_any_version() {
    in_every_direction!(sender: RoomV1, RoomV2, RoomV3);
}

#[test]
fn a_replica_follows_a_replicator_of_any_version() {
    in_every_direction!(replicator: PlayerV1, PlayerV2, PlayerV3);
    in_every_direction!(replicator: MessageV1, MessageV2, MessageV3);
}

#[test]
fn a_codec_reads_a_stream_of_any_version() {
    in_every_direction!(codec: MessageV1, MessageV2, MessageV3);
}
