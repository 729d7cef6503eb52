//! What must hold for any input at all. The fuzz targets include this module too.

use std::fmt::Debug;
use std::io;

use bytes::{Buf, BytesMut};
use flagpack::delta::{DecodeDelta, EncodeDelta};
use flagpack::{Codec, Decode, Error, ErrorKind, Options, delta};
use tokio_util::codec::Decoder;

pub trait Wire: for<'de> Decode<'de> + for<'de> DecodeDelta<'de> + EncodeDelta + Debug {}

impl<T: for<'de> Decode<'de> + for<'de> DecodeDelta<'de> + EncodeDelta + Debug> Wire for T {}

/// Compares by `Debug`, under which NaN equals itself and the two zeros differ.
#[track_caller]
pub fn assert_same<T: Debug>(left: &T, right: &T) {
    assert_eq!(format!("{left:?}"), format!("{right:?}"));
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
pub fn decoders_agree<T: Wire>(options: Options, bytes: &[u8]) {
    let (mut rest, mut trickle) = (bytes, Trickle(bytes));
    let taken = options.take::<T>(&mut rest);
    assert_same(&taken, &options.from_buf(&mut trickle));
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

/// What `strict` accepts encodes back to the same bytes, and it refuses nothing that does.
pub fn strict_is_canonical<T: Wire>(options: Options, bytes: &[u8]) {
    let take = |options: Options| {
        let mut rest = bytes;
        options.take::<T>(&mut rest).map(|value| (value, bytes.len() - rest.len()))
    };
    compare_with_strict(bytes, options, take, flagpack::to_vec);
}

/// The same, for `bytes` as a delta against `base`.
pub fn strict_delta_is_canonical<T: Wire>(options: Options, base: &T, bytes: &[u8]) {
    let take = |options: Options| {
        let mut rest = bytes;
        options.delta_take(base, &mut rest).map(|value| (value, bytes.len() - rest.len()))
    };
    compare_with_strict(bytes, options, take, |new| delta::to_vec(base, new));
}

fn compare_with_strict<T: Debug>(
    bytes: &[u8],
    options: Options,
    take: impl Fn(Options) -> Result<(T, usize), Error>,
    encode: impl Fn(&T) -> Result<Vec<u8>, Error>,
) {
    match (take(options), take(options.strict(true))) {
        (Ok((value, len)), Err(error)) => {
            assert_eq!(error.kind(), ErrorKind::NonCanonical, "{error}");
            assert_ne!(encode(&value).as_deref(), Ok(&bytes[..len]), "{error}");
        }
        (lenient, Ok(strict)) => {
            assert_eq!(encode(&strict.0).as_deref(), Ok(&bytes[..strict.1]), "{strict:?}");
            assert_same(&lenient, &Ok(strict));
        }
        (Err(lenient), Err(strict)) => {
            assert!(strict == lenient || strict.kind() == ErrorKind::NonCanonical, "{strict}");
        }
    }
}

/// A stream that arrives in pieces of `piece()` bytes gives what `take` gives: each value as soon
/// as its last byte is there, and then the same error.
pub fn stream_agrees<T: Wire>(options: Options, bytes: &[u8], mut piece: impl FnMut() -> usize) {
    let mut codec = Codec::<T>::new().options(options).max_frame(usize::MAX);
    let (mut buffer, mut arrived, mut rest) = (BytesMut::new(), 0, bytes);
    let cause = |error: io::Error| error.downcast::<Error>().unwrap();
    while !rest.is_empty() {
        let expected = options.take::<T>(&mut rest);
        let found = loop {
            if let Some(found) = codec.decode(&mut buffer).transpose() {
                break found;
            }
            assert!(
                expected.is_err() || arrived < bytes.len() - rest.len(),
                "a value is held back"
            );
            if arrived == bytes.len() {
                break codec.decode_eof(&mut buffer).transpose().unwrap();
            }
            let end = bytes.len().min(arrived + piece());
            buffer.extend_from_slice(&bytes[arrived..end]);
            arrived = end;
        };
        assert_same(&found.map_err(cause), &expected);
        if expected.is_err() {
            return;
        }
    }
    assert!(buffer.is_empty());
}
