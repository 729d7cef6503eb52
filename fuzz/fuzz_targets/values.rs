//! Any bytes as a value: every decoder, `strict`, the budget, `explain`, and the tokio codec.

#![no_main]

use std::any::TypeId;

use flagpack_fuzz::{Case, for_all_types};
use flagpack_test_kit::Message;
use flagpack_test_kit::any_bytes::{Wire, check_context, check_stream, check_value};
use flagpack_test_kit::protocols::Handshake;

fn check<T: Wire + 'static>(Case { options, size, bytes }: Case<'_>) {
    check_value::<T>(options, size, bytes);
    // These end in `len = rest`. `Frames` and `Envelope` hold them inside a length.
    if ![TypeId::of::<Message>(), TypeId::of::<Handshake>()].contains(&TypeId::of::<T>()) {
        check_stream::<T>(options, usize::MAX, bytes, || 1);
        check_stream::<T>(options, size + 1, bytes, || 2 + size % 31);
    }
}

fn under_the_callers_context(Case { options, size, bytes }: Case<'_>) {
    check_context(options, size as i64 - 2, bytes);
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut checks = for_all_types!(check as fn(Case<'_>));
    checks.push(under_the_callers_context);
    flagpack_fuzz::run(&checks, input);
});
