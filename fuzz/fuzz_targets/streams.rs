//! Any bytes as a stream for the tokio codec, in pieces of several sizes.

#![no_main]

use flagpack_fuzz::{Case, Target};
use flagpack_test_kit::any_bytes::{Wire, check_stream};

struct Streams;

impl Target for Streams {
    fn check<T: Wire>(Case { options, size, bytes }: Case<'_>) {
        check_stream::<T>(options, usize::MAX, bytes, || 1);
        check_stream::<T>(options, size + 1, bytes, || 2 + size % 31);
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| flagpack_fuzz::run_streamed::<Streams>(input));
