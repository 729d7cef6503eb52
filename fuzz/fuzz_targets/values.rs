//! Any bytes as a value: every decoder, `strict`, the budget, `explain`, and the tokio codec.

#![no_main]

use flagpack_fuzz::{Case, for_each_fuzzed_type};
use flagpack_test_kit::any_bytes::{Wire, check_context, check_stream, check_value};

fn whole<T: Wire>(Case { options, size, bytes }: Case<'_>) {
    check_value::<T>(options, size, bytes);
}

fn whole_and_streamed<T: Wire>(case @ Case { options, size, bytes }: Case<'_>) {
    whole::<T>(case);
    check_stream::<T>(options, usize::MAX, bytes, || 1);
    check_stream::<T>(options, size + 1, bytes, || 2 + size % 31);
}

fn under_the_callers_context(Case { options, size, bytes }: Case<'_>) {
    check_context(options, size as i64 - 2, bytes);
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut checks: Vec<fn(Case<'_>)> = Vec::new();
    macro_rules! add {
        // These two end in `len = rest`. `Frames` and `Envelope` hold them inside a length.
        (message, $ty:ty) => {
            checks.push(whole::<$ty>)
        };
        (handshake, $ty:ty) => {
            checks.push(whole::<$ty>)
        };
        ($name:ident, $ty:ty) => {
            checks.push(whole_and_streamed::<$ty>)
        };
    }
    for_each_fuzzed_type!(add, add);
    checks.push(under_the_callers_context);
    flagpack_fuzz::run(&checks, input);
});
