//! The laws of the full form.

use flagpack::{Decode, Encode, ErrorKind, Options};
use flagpack_test_kit::any_bytes::{
    Owned, assert_same, check_stream, decoders_agree, explains, strict_is_canonical,
};
use flagpack_test_kit::damaged;

use super::{Case, Context, DAMAGED, Sample};

/// Trying every split takes quadratic time, so a longer input only goes a byte at a time.
const LONGEST_SPLIT: usize = 400;

/// How many values are streamed.
const STREAMED: usize = 4;

/// The round trip, `strict`, the encoders, and the functions that inspect.
pub fn values<T: Decode<'static> + Sample>(case: &Case) {
    assert!(!flagpack::layout::<T>().is_empty());
    assert_eq!(flagpack::fingerprint::<T>(), flagpack::fingerprint::<T>());
    for (i, (mut dice, is_exact)) in case.dice().enumerate() {
        let value: T = if i == 0 { T::default() } else { dice.value() };
        let _context = Context("value", &value);
        let Some(bytes) = case.written(flagpack::to_vec(&value)) else { continue };
        encoders_agree(&value, bytes);

        let back: T = Options::new().strict(true).from_slice(bytes).unwrap();
        assert_eq!(flagpack::to_vec(&back).as_deref(), Ok(bytes));
        if is_exact {
            assert_same(&back, &value);
        }
        any_input::<T>(case, bytes);
        for _ in 0..DAMAGED {
            any_input::<T>(case, damaged(&mut dice, bytes).leak());
        }
    }
}

fn encoders_agree<T: Encode>(value: &T, bytes: &[u8]) {
    assert_eq!(flagpack::encoded_len(value), Ok(bytes.len()));
    assert!(flagpack::max_len::<T>().is_none_or(|max| bytes.len() <= max));

    let mut out = vec![0; bytes.len()];
    assert_eq!(flagpack::to_slice(value, &mut out), Ok(bytes.len()));
    assert_eq!(out, bytes);
    if let Some((_, short)) = out.split_last_mut() {
        assert_eq!(flagpack::to_slice(value, short).unwrap_err().kind(), ErrorKind::BufferFull);
    }

    let mut buf = vec![0xaa];
    flagpack::to_buf(value, &mut buf).unwrap();
    assert_eq!(buf, [&[0xaa], bytes].concat());
}

fn any_input<T: Decode<'static> + Sample>(case: &Case, bytes: &'static [u8]) {
    let (_context, options) = (Context("bytes", &bytes), Options::new());
    if !case.has_fine_steps {
        let take = |options: Options, rest: &mut _| options.take::<T>(rest);
        strict_is_canonical(bytes, options, take, flagpack::to_vec);
    }
    explains(&options.explain::<T>(bytes), &options.from_slice::<T>(bytes));
}

/// `from_buf` gives what `from_slice` gives.
pub fn buffers<T: Owned + Sample>(case: &Case) {
    for (mut dice, _) in case.dice() {
        let Some(valid) = case.written(flagpack::to_vec(&dice.value::<T>())) else { continue };
        for bytes in [valid, &damaged(&mut dice, valid), &damaged(&mut dice, valid)] {
            let _context = Context("bytes", &bytes);
            decoders_agree::<T>(Options::new().strict(dice.percent(30)), bytes);
        }
    }
}

/// `Codec` gives what a slice gives, wherever the input is split.
pub fn streams<T: Owned + Sample>(case: &Case) {
    for (mut dice, _) in case.dice().take(STREAMED) {
        let Some(valid) = case.written(flagpack::to_vec(&dice.value::<T>())) else { continue };
        for bytes in [&valid.repeat(2), &damaged(&mut dice, valid), &damaged(&mut dice, valid)] {
            let options = Options::new().strict(dice.percent(30));
            let _context = Context("stream", &(options, bytes));
            // The first piece has `first` bytes, and each later one has `later`.
            let splits = (1..bytes.len()).filter(|_| bytes.len() <= LONGEST_SPLIT);
            for (first, later) in splits.map(|split| (split, bytes.len())).chain([(1, 1)]) {
                let _context = Context("first and later pieces", &(first, later));
                let mut next = first;
                check_stream::<T>(options, usize::MAX, bytes, || {
                    std::mem::replace(&mut next, later)
                });
            }
        }
    }
}
