//! Any bytes as a value in its full form.

use bytes::Buf;
use flagpack::{ErrorKind, Options};

use super::{
    Owned, Wire, assert_same, assert_same_in_pieces, explains, has_fine_steps, stays_within,
    strict_is_canonical,
};

/// Every check of `bytes` as a value. `budget` is a `max_alloc` to try them under as well.
pub fn check_value<T: Wire>(options: Options, budget: usize, bytes: &[u8]) {
    decoders_agree::<T>(options, bytes);
    assert_same(&flagpack::from_slice::<T>(bytes), &Options::new().from_slice(bytes));
    strict_is_canonical(bytes, options, |options, rest| options.take::<T>(rest), flagpack::to_vec);
    stays_within(budget, 0, |options| options.take::<T>(&mut &*bytes));
    stays_within(budget, 0, |options| options.from_buf::<T>(&mut Trickle(bytes)));
    explains(&options.explain::<T>(bytes), &options.from_slice::<T>(bytes));
    if let Some(value) = take_writable::<T>(&mut &*bytes) {
        settles(&value);
    }
}

/// The next value, unless it cannot be written, as only `strict` rules out. A predicate may lose
/// it, or its shortest form may look like the end of an `until`.
pub fn take_writable<T: Wire>(rest: &mut &[u8]) -> Option<T> {
    let start = *rest;
    let value = flagpack::take(rest).ok()?;
    let written = flagpack::encoded_len(&value).inspect_err(|error| {
        let is_expected = matches!(error.kind(), ErrorKind::Lost | ErrorKind::BadLength);
        let is_canonical = Options::new().strict(true).take::<T>(&mut { start }).is_ok();
        assert!(is_expected && !is_canonical, "{error}");
    });
    written.ok().map(|_| value)
}

/// `value` encodes to a form that `strict` accepts, and a second round trip changes nothing.
fn settles<T: Wire>(value: &T) {
    let bytes = flagpack::to_vec(value).unwrap();
    assert_eq!(flagpack::encoded_len(value), Ok(bytes.len()));
    assert!(flagpack::max_len::<T>().is_none_or(|max| bytes.len() <= max));
    let back = Options::new().strict(true).from_slice::<T>(&bytes);
    let again = flagpack::to_vec(&back.unwrap()).unwrap();
    assert!(again == bytes || has_fine_steps::<T>(), "{value:?} is {bytes:?}, and then {again:?}");
}

/// A `Buf` that shows one byte at a time, which keeps a decoder off its fast path.
struct Trickle<'a>(&'a [u8]);

impl Buf for Trickle<'_> {
    fn remaining(&self) -> usize {
        self.0.len()
    }

    fn chunk(&self) -> &[u8] {
        &self.0[..self.0.len().min(1)]
    }

    fn advance(&mut self, len: usize) {
        self.0 = &self.0[len..];
    }
}

/// Every way to decode gives the same value or the same error.
pub fn decoders_agree<T: Owned>(options: Options, bytes: &[u8]) {
    let (mut rest, mut trickle) = (bytes, Trickle(bytes));
    let taken = options.take::<T>(&mut rest);
    assert_same_in_pieces(&options.from_buf(&mut trickle), &taken);
    match &taken {
        Ok(_) => assert_eq!(trickle.0, rest),
        Err(error) => assert!(rest == bytes && error.offset() <= bytes.len(), "{error}"),
    }
    let whole = options.from_slice::<T>(bytes);
    if taken.is_ok() && !rest.is_empty() {
        let error = whole.unwrap_err();
        assert_eq!(
            (error.kind(), error.offset()),
            (ErrorKind::TrailingBytes, bytes.len() - rest.len())
        );
    } else {
        assert_same(&taken, &whole);
    }
}
