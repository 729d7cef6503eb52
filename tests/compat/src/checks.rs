//! What is recorded about a type. Each check encodes to the recorded bytes, and then decodes those
//! recorded bytes, whole.

use std::fmt::{Debug, Display};

use flagpack::Decode;
use flagpack::delta::{self, DecodeDelta, Receiver, Sender};

use crate::record::Record;
use crate::sample::{Sample, samples};

/// The `layout` text, the fingerprint and each sample's bytes.
pub fn values<T: Decode<'static> + Sample + Debug>(record: &mut Record, name: &str) {
    record.text(&format!("{name} layout"), &flagpack::layout::<T>());
    record.text(&format!("{name} fingerprint"), &format!("{:016x}", flagpack::fingerprint::<T>()));
    for (index, value) in samples::<T>().iter().enumerate() {
        let key = format!("{name} value {index}");
        let bytes = record.bytes(&key, flagpack::to_vec(value));
        decoded(record, &key, value, flagpack::from_slice::<T>(bytes));
    }
}

/// As [`values`], and the delta from each sample to the next, and from one to itself.
pub fn deltas<T: DecodeDelta<'static> + Sample + Debug>(record: &mut Record, name: &str) {
    values::<T>(record, name);
    let samples = samples::<T>();
    let to_next = (0..samples.len()).map(|from| (from, (from + 1) % samples.len()));
    for (from, to) in to_next.chain([(1, 1)]) {
        let (key, base, new) = (format!("{name} delta {from}-{to}"), &samples[from], &samples[to]);
        let bytes = record.bytes(&key, delta::to_vec(base, new));
        decoded(record, &key, new, delta::from_slice(base, bytes));
    }
}

/// As [`deltas`], and the samples as a `Sender`'s packets. The sequence number wraps around, and
/// acknowledgements stop for long enough that the baseline leaves the history.
pub fn packets<T>(record: &mut Record, name: &str)
where
    T: DecodeDelta<'static> + Sample + Debug + Clone + Default,
{
    deltas::<T>(record, name);
    let mut sender = Sender::new().history(3).starting_at(u32::MAX - 2);
    let mut receiver = Receiver::<T>::new().history(3);
    for (index, state) in samples::<T>().iter().enumerate() {
        let (key, mut packet) = (format!("{name} packet {index}"), Vec::new());
        let sent = sender.send(state, &mut packet);
        let received = receiver.receive(record.bytes(&key, sent.map(|_| packet)));
        if let (Ok((sequence, _)), 0 | 1 | 3 | 9) = (&received, index) {
            sender.acknowledge(*sequence);
        }
        decoded(record, &key, state, received.map(|(_, state)| state));
    }
}

/// Records `same` if `result` is the value that was sent, and otherwise the value that it is, as
/// under `scale`, `lossy` and `skip`. `Debug` text is compared, so that NaN equals itself.
fn decoded(
    record: &mut Record,
    key: &str,
    sent: &dyn Debug,
    result: Result<impl Debug, impl Display>,
) {
    let text = match result {
        Ok(value) => format!("{value:?}"),
        Err(error) => format!("error: {error}"),
    };
    let text = if text == format!("{sent:?}") { "same" } else { &text };
    let recorded = record.text(&format!("{key} decodes"), text);
    assert!(!recorded.starts_with("error"), "{key}: {recorded}");
}
