//! What the tokio codec remembers between the pieces of one frame.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;

use crate::io::scan::Progress;

/// What is known of a frame that has not all arrived.
#[derive(Default)]
pub(super) struct PartialFrame {
    pub(super) progress: Progress<'static>,
    /// The scan cannot get any further with fewer bytes than this. It is 0 between frames.
    pub(super) wanted: usize,
    /// How many bytes were in the buffer at the last call.
    seen: usize,
    /// The first and the last of those.
    edges: [Vec<u8>; 2],
}

/// How many bytes at each end of a partial frame are compared, to notice a buffer that was cleared.
/// Comparing them all at each piece would take quadratic time.
const EDGE: usize = 256;

fn edges(bytes: &[u8]) -> [&[u8]; 2] {
    let len = bytes.len().min(EDGE);
    [&bytes[..len], &bytes[bytes.len() - len..]]
}

impl PartialFrame {
    pub(super) fn forget(&mut self) {
        self.progress.clear();
        (self.wanted, self.seen) = (0, 0);
    }

    pub(super) fn remember(&mut self, bytes: &[u8]) {
        self.seen = bytes.len();
        for (copy, edge) in self.edges.iter_mut().zip(edges(bytes)) {
            edge.clone_into(copy);
        }
    }

    /// Whether `bytes` are the frame of the last call, and perhaps more.
    pub(super) fn is_continued_by(&self, bytes: &[u8]) -> bool {
        self.wanted > 0 && bytes.get(..self.seen).is_some_and(|seen| self.edges == edges(seen))
    }
}
