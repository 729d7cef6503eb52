//! Properties of the full form.

use bytes::{Buf, BufMut};
use flagpack::{Error, ErrorKind, Options};
use flagpack_test_kit::Dice;
use flagpack_test_kit::any_bytes::{assert_same, check_value};

use crate::Subject;

pub fn encoded<T: Subject>(dice: &mut Dice) -> Vec<u8> {
    flagpack::to_vec(&dice.value::<T>()).unwrap()
}

/// `bytes` with a few faults, or now and then noise.
pub fn damaged(dice: &mut Dice, bytes: &[u8]) -> Vec<u8> {
    if dice.percent(5) {
        return (0..dice.below(60)).map(|_| dice.value()).collect();
    }
    let mut bytes = bytes.to_vec();
    for _ in 0..dice.pick(&[1, 1, 1, 2, 4]) {
        let reach = dice.pick(&[6, usize::MAX]).min(bytes.len());
        let at = dice.below(reach + 1);
        match dice.below(5) {
            _ if at == bytes.len() => bytes.push(dice.value()),
            0 => bytes.insert(at, dice.value()),
            1 => drop(bytes.remove(at)),
            2 => bytes[at] = dice.pick(&[0, 0, 1, 0x80, 0xff]),
            _ => bytes[at] ^= 1 << dice.below(8),
        }
    }
    // Bytes to spare let a bit that was set by the damage find a payload.
    bytes.extend(std::iter::repeat_n(dice.pick(&[0, 1]), dice.pick(&[0, 24])));
    bytes
}

/// Strict or not, and now and then with a limit low enough to be met.
pub fn limits(dice: &mut Dice) -> Options {
    let options = Options::new().strict(dice.percent(30));
    match dice.below(8) {
        0 => options.max_alloc(dice.below(400)),
        1 => options.max_depth(dice.below(5)),
        _ => options,
    }
}

pub fn round_trip<T: Subject>(dice: &mut Dice) {
    let value: T = dice.value();
    let bytes = flagpack::to_vec(&value).unwrap();
    assert_same(&flagpack::from_slice(&bytes).unwrap(), &value);
}

pub fn bytes_match_the_model<T: Subject>(dice: &mut Dice) {
    let value: T = dice.value();
    let expected = value.node().full();
    assert_eq!(flagpack::to_vec(&value).unwrap(), expected, "{value:?}");
    let back: T = Options::new().strict(true).from_slice(&expected).unwrap();
    assert_eq!(back.node().full(), expected, "{back:?}");
}

pub fn encoders_agree<T: Subject>(dice: &mut Dice) {
    let value: T = dice.value();
    let bytes = flagpack::to_vec(&value).unwrap();
    assert_eq!(flagpack::encoded_len(&value), Ok(bytes.len()));
    assert!(flagpack::max_len::<T>().is_none_or(|max| bytes.len() <= max));
    check_outputs(dice, &bytes, &|out| flagpack::to_slice(&value, out), &|buf| {
        flagpack::to_buf(&value, buf)
    });
}

type ToSlice<'a> = &'a dyn Fn(&mut [u8]) -> Result<usize, Error>;
type ToBuf<'a> = &'a dyn Fn(&mut dyn BufMut) -> Result<(), Error>;

/// Both write `bytes` and no more where there is room, and give the same error where there is not.
pub fn check_outputs(dice: &mut Dice, bytes: &[u8], to_slice: ToSlice, to_buf: ToBuf) {
    const BLANK: u8 = 0xa5;
    for room in [bytes.len(), bytes.len() + 200, bytes.len() - 1, dice.below(bytes.len())] {
        let (mut slice, mut halves) = (vec![BLANK; room], vec![BLANK; room]);
        let (first, second) = halves.split_at_mut(dice.below(room + 1));
        let (written, put) = (to_slice(&mut slice), to_buf(&mut first.chain_mut(second)));
        if room < bytes.len() {
            let error = written.unwrap_err();
            assert!(error.kind() == ErrorKind::BufferFull && error.offset() <= room, "{error}");
            assert_eq!((put, halves), (Err(error), vec![BLANK; room]));
        } else {
            let expected = [bytes, &vec![BLANK; room - bytes.len()]].concat();
            assert_eq!((written, put), (Ok(bytes.len()), Ok(())));
            assert_eq!((&slice, &halves), (&expected, &expected));
        }
    }
}

pub fn every_truncation_is_an_error<T: Subject>(dice: &mut Dice) {
    let value: T = dice.value();
    let bytes = flagpack::to_vec(&value).unwrap();
    for len in 0..bytes.len() - value.rest_len() {
        let error = flagpack::from_slice::<T>(&bytes[..len]).unwrap_err();
        assert!(error.is_incomplete() && error.offset() <= len, "{error} in {len} bytes");
    }
}

pub fn from_buf_agrees_at_every_split<T: Subject>(dice: &mut Dice) {
    let bytes = encoded::<T>(dice);
    for at in 0..=bytes.len() {
        let mut chain = bytes[..at].chain(&bytes[at..]);
        let value: T = flagpack::from_buf(&mut chain).unwrap();
        assert_eq!((flagpack::to_vec(&value).as_ref(), chain.remaining()), (Ok(&bytes), 0));
    }
}

pub fn damaged_values_are_handled<T: Subject>(dice: &mut Dice) {
    let valid = encoded::<T>(dice);
    for _ in 0..4 {
        check_value::<T>(limits(dice), dice.below(400), &damaged(dice, &valid));
    }
}

pub fn what_is_too_deep_to_decode_does_not_encode<T: Subject>(dice: &mut Dice) {
    let (value, options) = (dice.value::<T>(), Options::new().max_depth(dice.below(5)));
    let decoded = options.from_slice::<T>(&flagpack::to_vec(&value).unwrap());
    match (options.to_vec(&value).err(), decoded.err()) {
        // An encoder that fails inside such a size never learns its width, and counts one byte.
        (Some(writing), Some(reading)) if T::HAS_VARYING_SIZE => {
            assert_eq!(
                (writing.kind(), writing.path().to_string()),
                (reading.kind(), reading.path().to_string())
            );
            assert!(writing.offset() <= reading.offset());
        }
        (writing, reading) => assert_eq!(writing, reading),
    }
}
