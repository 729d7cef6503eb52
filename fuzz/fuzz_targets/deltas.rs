//! A baseline, then any bytes: as a delta, as a second value, and as packets for a `Receiver`.

#![no_main]

use flagpack_fuzz::{Case, for_all_types};
use flagpack_test_kit::any_bytes::{
    Wire, check_delta, check_receiver, delta_arrives, take_writable,
};

fn check<T: Wire>(case @ Case { options, size, bytes }: Case<'_>) {
    let pieces = case.pieces();
    let value = |index| pieces.get(index).and_then(|&piece| take_writable::<T>(&mut { piece }));
    let base = value(0).unwrap_or_default();
    check_delta(options, size, &base, pieces.get(1).unwrap_or(&bytes));
    if let Some(new) = value(1) {
        delta_arrives(&base, &new);
    }
    check_receiver::<T>(options, &pieces);
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    flagpack_fuzz::run(&for_all_types!(check as fn(Case<'_>)), input);
});
