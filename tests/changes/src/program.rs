//! One version of a protocol, with its root type erased.

use flagpack::delta::{DecodeDelta, EncodeDelta, Receiver, Sender};
use flagpack::{Decode, Encode};
use flagpack_export::Export;

use crate::{Dice, Sample, Tree};

/// How many changes are tried in each walk through the values of a type.
const STEPS: usize = 600;

type Messages = Vec<Vec<u8>>;

/// A way for values to travel.
#[derive(Clone, Copy)]
pub(crate) struct Channel {
    pub write: fn(&mut Dice) -> Messages,
    pub read: fn(&Messages) -> Vec<Result<Tree, String>>,
}

pub struct Program {
    pub(crate) export: Export,
    /// The full form, and then the packets of a `Sender` if the root has deltas.
    pub(crate) channels: Vec<Channel>,
}

impl Program {
    pub fn plain<T: Sample + Default + Clone + Encode + for<'de> Decode<'de>>() -> Self {
        let channel = Channel {
            write: |dice| walk::<T>(dice).into_iter().map(|(_, bytes)| bytes).collect(),
            read: |messages| {
                let read = |bytes: &Vec<u8>| {
                    flagpack::from_slice::<T>(bytes).map_err(|error| error.to_string())
                };
                messages.iter().map(|bytes| Ok(read(bytes)?.tree())).collect()
            },
        };
        Self { export: Export::new("Game").add::<T>(), channels: vec![channel] }
    }

    pub fn with_deltas<T>() -> Self
    where
        T: Sample
            + Default
            + Clone
            + Encode
            + EncodeDelta
            + for<'de> Decode<'de>
            + for<'de> DecodeDelta<'de>,
    {
        let mut channels = Self::plain::<T>().channels;
        channels.push(Channel { write: send::<T>, read: receive::<T> });
        Self { export: Export::new("Game").state::<T>(), channels }
    }
}

/// Values that encode, each near the one before, with their bytes. The encoder is the only judge
/// of what can be encoded.
fn walk<T: Sample + Default + Clone + Encode>(dice: &mut Dice) -> Vec<(T, Vec<u8>)> {
    let mut values: Vec<(T, _)> = Vec::new();
    for step in 0..STEPS {
        let last = values.last().filter(|_| step % 100 != 0);
        let mut value = last.map_or_else(T::default, |last| last.0.clone());
        (0..dice.pick(&[1, 1, 2, 4, 8])).for_each(|_| value.change(dice));
        values.extend(flagpack::to_vec(&value).map(|bytes| (value, bytes)));
    }
    values
}

/// Most packets are acknowledged at once. The first few are not, so they start from the `Default`.
fn send<T: Sample + Default + Clone + Encode + EncodeDelta>(dice: &mut Dice) -> Messages {
    let (mut sender, mut packets) = (Sender::<T>::new(), Vec::new());
    for (value, _) in walk::<T>(dice) {
        let mut packet = Vec::new();
        let sequence = sender.send(&value, &mut packet).expect("its full form encodes");
        if packets.len() > 20 && dice.percent(80) {
            sender.acknowledge(sequence);
        }
        packets.push(packet);
    }
    packets
}

fn receive<T>(packets: &Messages) -> Vec<Result<Tree, String>>
where
    T: Sample + Default + Clone + for<'de> Decode<'de> + for<'de> DecodeDelta<'de>,
{
    let mut receiver = Receiver::<T>::new();
    let read = |packet: &Vec<u8>| {
        receiver.receive(packet).map_err(|error| error.to_string())?;
        Ok(receiver.latest().expect("it has just received one").1.tree())
    };
    packets.iter().map(read).collect()
}
