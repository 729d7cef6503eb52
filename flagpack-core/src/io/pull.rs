//! Decoding from `std::io::Read`, which is asked only for bytes that are known to belong to the
//! value.

use std::io::{self, Read};
use std::vec::Vec;

use super::{Feed, Limits, Options, ReadTask, Reader, TracedInput};
use crate::error::Cause;

struct Pull<'a> {
    source: &'a mut dyn Read,
    /// The bytes from the offset `start` on.
    bytes: Vec<u8>,
    start: usize,
    /// How many of `bytes` the decoder has used.
    used: usize,
    /// The most bytes that may wait in `bytes`.
    limit: usize,
    stopped: Option<Stop>,
}

/// Why the input gives no more, other than its end.
enum Stop {
    Failed(io::Error),
    OverLimit { needs: usize },
}

impl Feed<'static> for Pull<'_> {
    fn chunk(&mut self, _: usize) -> &[u8] {
        &self.bytes[self.used..]
    }

    fn advance(&mut self, len: usize) {
        self.used += len;
    }

    fn fetch(&mut self, wanted: usize) -> Option<usize> {
        if self.used > self.bytes.len() / 2 {
            self.bytes.drain(..self.used);
            (self.start, self.used) = (self.start + self.used, 0);
        }
        // One byte past the limit is enough to show that the input is too long.
        let allowed = self.used.saturating_add(self.limit).saturating_add(1);
        let missing = (wanted - self.start).min(allowed).saturating_sub(self.bytes.len());
        if self.stopped.is_none() {
            let read = Read::take(&mut self.source, missing as u64).read_to_end(&mut self.bytes);
            let needs = self.bytes.len() - self.used;
            self.stopped = match read {
                Err(error) => Some(Stop::Failed(error)),
                Ok(_) if needs > self.limit => Some(Stop::OverLimit { needs }),
                Ok(_) => None,
            };
        }
        Some(self.start + self.bytes.len())
    }
}

/// The bytes that wait to be decoded may be as many as the value can hold, and this many more.
const SPARE_BYTES: usize = 1 << 15;

pub(crate) fn read<K: ReadTask<'static>>(
    task: K,
    options: &Options,
    source: &mut dyn Read,
) -> io::Result<K::Value> {
    let limit = options.max_alloc.saturating_add(size_of::<K::Value>() + SPARE_BYTES);
    let mut pull = Pull { source, bytes: Vec::new(), start: 0, used: 0, limit, stopped: None };
    let result =
        Reader::<TracedInput<'_, '_, false>>::traced(&mut pull, 0, Limits::new(options), K::ROOT)
            .run(&task);
    match pull.stopped {
        None => Ok(result?),
        Some(Stop::Failed(error)) => Err(error),
        Some(Stop::OverLimit { needs }) => {
            let cause = Cause::Budget { needs: needs as u64, left: limit };
            let mut error =
                result.err().unwrap_or_else(|| crate::error::Error::new(K::ROOT, 0, cause));
            error.cause = cause;
            Err(error.into())
        }
    }
}
