//! A baseline, then any bytes: as a delta, as a second value, and as packets for a `Receiver`.

#![no_main]

use flagpack_fuzz::{Case, Target};
use flagpack_test_kit::any_bytes::{
    Wire, check_delta, check_receiver, delta_arrives, take_writable,
};

struct Deltas;

impl Target for Deltas {
    fn check<T: Wire>(Case { options, size, bytes }: Case<'_>) {
        let pieces = pieces(bytes);
        let value = |index| pieces.get(index).and_then(|&piece| take_writable::<T>(&mut { piece }));
        let base = value(0).unwrap_or_default();
        check_delta(options, size, &base, pieces.get(1).unwrap_or(&bytes));
        if let Some(new) = value(1) {
            delta_arrives(&base, &new);
        }
        check_receiver::<T>(options, &pieces);
    }
}

/// Cuts `bytes` at each `e7 7e`. Unlike a length, a separator survives a mutation beside it.
fn pieces(mut bytes: &[u8]) -> Vec<&[u8]> {
    let mut pieces = Vec::new();
    while let Some(at) = bytes.windows(2).position(|pair| pair == [0xe7, 0x7e]) {
        pieces.push(&bytes[..at]);
        bytes = &bytes[at + 2..];
    }
    pieces.push(bytes);
    pieces
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| flagpack_fuzz::run::<Deltas>(input));
