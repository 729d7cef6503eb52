//! The arithmetic of `extend`: a flags word whose last bytes are optional.

/// Sets the bit in `extend` for each optional byte that is not zero, in a word of `bytes` bytes.
/// It goes from the last byte to the first, since a bit that it sets can make an earlier byte
/// needed.
#[inline(always)]
pub(crate) const fn announce(mut word: u128, bytes: usize, extend: &[u8]) -> u128 {
    let mut i = extend.len();
    while i > 0 {
        i -= 1;
        let needed = (word >> (8 * (bytes - extend.len() + i))) as u8 != 0;
        word |= (needed as u128) << extend[i];
    }
    word
}
