//! The value of `until`.

/// The bytes that end a list: from one to [`Self::MAX_LEN`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terminator {
    bytes: [u8; Self::MAX_LEN],
    len: u8,
}

impl Terminator {
    /// As many as fit in a constant argument.
    pub const MAX_LEN: usize = 16;

    /// The first `len` bytes of a little-endian number.
    pub(super) const fn new(bytes: u128, len: u8) -> Self {
        Self { bytes: bytes.to_le_bytes(), len }
    }

    /// The bytes.
    #[inline(always)]
    pub const fn bytes(&self) -> &[u8] {
        self.bytes.split_at(self.len as usize).0
    }
}
