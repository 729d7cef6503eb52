//! Seeded values of strings and lists, whether they own or borrow their contents.

use bytes::Bytes;
use flagpack_test_kit::Dice;

/// A string or a list.
pub trait Sequence {
    /// Cuts or pads it to `len` bytes or elements.
    fn fit(&mut self, len: usize);
}

impl<T: Default> Sequence for Vec<T> {
    fn fit(&mut self, len: usize) {
        self.resize_with(len, T::default);
    }
}

impl Sequence for String {
    fn fit(&mut self, len: usize) {
        while self.len() > len {
            self.pop();
        }
        self.push_str(&"x".repeat(len - self.len()));
    }
}

impl Sequence for &str {
    fn fit(&mut self, len: usize) {
        let mut text = self.to_string();
        text.fit(len);
        *self = text.leak();
    }
}

impl Sequence for &[u8] {
    fn fit(&mut self, len: usize) {
        let mut bytes = self.to_vec();
        bytes.fit(len);
        *self = bytes.leak();
    }
}

impl Sequence for Bytes {
    fn fit(&mut self, len: usize) {
        let mut bytes = self.to_vec();
        bytes.fit(len);
        *self = bytes.into();
    }
}

/// Rolls a `String` or a `&str`, short enough for any length prefix.
pub fn roll_text<T: AsRef<str> + From<&'static str>>(dice: &mut Dice, part: &mut T) {
    let mut text = part.as_ref().to_owned();
    dice.text(&mut text, u8::MAX.into());
    *part = T::from(text.leak());
}

/// Rolls a `Bytes` or a `&[u8]`, with no byte below `least`.
pub fn roll_bytes<T: From<&'static [u8]>>(dice: &mut Dice, part: &mut T, least: u8) {
    dice.set(part, |dice| {
        let len = dice.pick(&[0, 0, 1, 2, 5, 20]);
        let bytes: Vec<u8> = (0..len).map(|_| dice.value::<u8>().max(least)).collect();
        T::from(bytes.leak())
    });
}
