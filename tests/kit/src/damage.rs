//! Seeded damage to valid bytes.

use flagpack::Decode;

use crate::Dice;

/// `bytes` with a few changed, added or removed.
pub fn damaged(dice: &mut Dice, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..dice.pick(&[1, 1, 1, 2, 4]) {
        let reach = dice.pick(&[6, usize::MAX]).min(bytes.len());
        let at = dice.below(reach + 1);
        match dice.below(7) {
            _ if at == bytes.len() => bytes.push(dice.value()),
            0 => bytes.insert(at, dice.value()),
            1 => drop(bytes.remove(at)),
            2 => bytes[at] = dice.pick(&[0, 0, 1, 0x80, 0xff]),
            // If it was a varint, it is now a padded one.
            3 => drop(bytes.splice(at..=at, [bytes[at] | 0x80, 0])),
            4 => drop(bytes.splice(at..at, vec![dice.pick(&[0, 1]); dice.below(20)])),
            _ => bytes[at] ^= 1 << dice.below(8),
        }
    }
    // Bytes to spare let a bit that was set by the damage find a payload.
    bytes.extend(std::iter::repeat_n(dice.pick(&[0, 1]), dice.pick(&[0, 40])));
    bytes
}

/// A value of a type that has no generator, met by damaging the bytes of `value` again and again.
pub fn wander<T: for<'de> Decode<'de>>(dice: &mut Dice, mut value: T, tries: usize) -> T {
    for _ in 0..tries {
        let valid = flagpack::to_vec(&value).expect("it was checked");
        // Damage loses fields more easily than it finds them, so the walk seldom goes back.
        let lengths = if dice.percent(2) { 0..200 } else { valid.len()..200 };
        let fits = |next: &T| flagpack::encoded_len(next).is_ok_and(|n| lengths.contains(&n));
        let bytes = damaged(dice, &valid);
        value = flagpack::take(&mut &bytes[..]).ok().filter(fits).unwrap_or(value);
    }
    value
}
