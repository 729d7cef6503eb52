//! Any bytes as a value: every decoder, `strict`, the budget and `explain`.

#![no_main]

use flagpack_fuzz::{Case, Target};
use flagpack_test_kit::any_bytes::{Wire, check_value};

struct Values;

impl Target for Values {
    fn check<T: Wire>(Case { options, size, bytes }: Case<'_>) {
        check_value::<T>(options, size, bytes);
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| flagpack_fuzz::run::<Values>(input));
