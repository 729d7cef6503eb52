//! Any bytes as a value: every decoder, `strict`, the budget and `explain`.

#![no_main]

use flagpack_fuzz::any_bytes::{Wire, check_value};
use flagpack_fuzz::{Case, Target};

struct Values;

impl Target for Values {
    fn check<T: Wire>(Case { options, size, bytes }: Case<'_>) {
        check_value::<T>(options, size, bytes);
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| flagpack_fuzz::run::<Values>(input));
