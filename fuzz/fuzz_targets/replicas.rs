//! Any bytes as packets for a `Replica`.

#![no_main]

use flagpack_fuzz::{Case, for_all_replicas};
use flagpack_test_kit::any_bytes::{Owned, Wire, check_replica};

fn check<K: Owned + Ord + Clone, T: Wire>(case: Case<'_>) {
    check_replica::<K, T>(case.options, &case.pieces());
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| flagpack_fuzz::run(&for_all_replicas!(check), input));
