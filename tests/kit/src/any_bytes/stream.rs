//! Any bytes as a stream.

use std::io;

use bytes::BytesMut;
use flagpack::{Codec, Error, ErrorKind, Options};
use tokio_util::codec::Decoder;

use super::{Owned, assert_same_in_pieces};

/// A stream that arrives in pieces of `piece()` bytes gives what `take` gives: each value as soon
/// as its last byte is there, and then the same error, or one for a frame over `max_frame`.
pub fn check_stream<T: Owned>(
    options: Options,
    max_frame: usize,
    bytes: &[u8],
    mut piece: impl FnMut() -> usize,
) {
    let mut codec = Codec::<T>::new().options(options).max_frame(max_frame);
    let (mut buffer, mut arrived, mut taken) = (BytesMut::new(), 0, 0);
    while taken < bytes.len() {
        let frame = &bytes[taken..][..max_frame.min(bytes.len() - taken)];
        let mut rest = frame;
        let expected = options.take::<T>(&mut rest);
        taken += frame.len() - rest.len();
        let found = loop {
            if let Some(found) = codec.decode(&mut buffer).transpose() {
                break found;
            }
            assert!(expected.is_err() || arrived < taken, "a value is held back");
            if arrived == bytes.len() {
                break codec.decode_eof(&mut buffer).transpose().unwrap();
            }
            let end = bytes.len().min(arrived + piece());
            buffer.extend_from_slice(&bytes[arrived..end]);
            arrived = end;
        };
        let found = found.map_err(|error: io::Error| error.downcast::<Error>().unwrap());
        match (&found, &expected) {
            (Err(found), Err(expected)) if found.kind() == ErrorKind::BadFrame => {
                assert!(expected.is_incomplete() && max_frame < usize::MAX, "{found}; {expected}");
            }
            _ => assert_same_in_pieces(&found, &expected),
        }
        if expected.is_err() {
            return;
        }
    }
    assert!(buffer.is_empty());
}
