//! On any input, `explain` agrees with the decoder and accounts for each byte once, in order.

use flagpack::delta::{self, DecodeDelta};
use flagpack::{Decode, Error, Options};
use flagpack_test_kit::{Dice, Roll};

/// Checks the table of `input`, which the decoder took with this `error`.
#[track_caller]
fn check(table: &str, input: &[u8], error: Option<Error>) {
    let rows = match error {
        Some(error) => table.strip_suffix(&format!("error: {error}\n")),
        None => Some(table),
    };
    let mut lines = rows.unwrap_or_else(|| panic!("not the decoder's error:\n{table}")).lines();
    let header = lines.next().unwrap();
    let [bytes, field] = ["bytes", "field"].map(|title| header.find(title).unwrap());
    // It is `None` after elements that are left out, until a row gives an offset again.
    let mut position = Some(0);
    for line in lines {
        assert!(!line.starts_with("error"), "the decoder had no error:\n{table}");
        if let Ok(offset) = line[..bytes].trim().parse::<usize>() {
            assert_eq!(*position.get_or_insert(offset), offset, "{table}");
        }
        match line[bytes..field.min(line.len())].split_whitespace().collect::<Vec<_>>()[..] {
            ["bit" | "bits", ..] => {}
            ["..."] => position = None,
            ["...", more, "more"] => *position.as_mut().unwrap() += more.parse::<usize>().unwrap(),
            ref hex => {
                for byte in hex {
                    let position = position.as_mut().unwrap();
                    assert_eq!(*byte, format!("{:02x}", input[*position]), "{table}");
                    *position += 1;
                }
            }
        }
    }
    assert_eq!(position.unwrap_or(input.len()), input.len(), "{table}");
}

/// `bytes` cut at each length, with a byte more, and with some bytes changed.
fn damaged(bytes: &[u8], dice: &mut Dice) -> Vec<Vec<u8>> {
    let mut all: Vec<_> = (0..=bytes.len()).map(|len| bytes[..len].to_vec()).collect();
    all.push([bytes, &[0]].concat());
    for _ in 0..12 {
        let mut changed = bytes.to_vec();
        let noise = dice.bits() as u8;
        changed[dice.below(bytes.len())] ^= dice.pick(&[1, 0x80, 0xff, noise]);
        all.push(changed);
    }
    all
}

/// Runs `case` on seeds in turn. It returns how many inputs it tried, so large types get fewer.
fn seeded(mut case: impl FnMut(&mut Dice, Options) -> usize) {
    let (mut seed, mut inputs) = (0, 0);
    while seed < 4 || inputs < 1000 {
        inputs += case(&mut Dice::exact(seed), Options::new().strict(seed % 2 == 1));
        seed += 1;
    }
}

fn full<T: Roll + for<'de> Decode<'de>>(dice: &mut Dice, options: Options) -> usize {
    let bytes = flagpack::to_vec(&dice.value::<T>()).unwrap();
    let inputs = damaged(&bytes, dice);
    for input in &inputs {
        check(&options.explain::<T>(input), input, options.from_slice::<T>(input).err());
    }
    let table = options.explain::<T>(&bytes);
    let has_codec = flagpack::layout::<T>().contains("hand-written");
    assert_eq!(table.contains("hand-written"), has_codec, "{table}");
    inputs.len()
}

fn deltas<T: Roll + Clone + for<'de> DecodeDelta<'de>>(dice: &mut Dice, options: Options) -> usize {
    let base: T = dice.value();
    let bytes = delta::to_vec(&base, &dice.near(&base)).unwrap();
    let inputs = damaged(&bytes, dice);
    for input in &inputs {
        let error = options.delta_from_slice(&base, input).err();
        check(&options.delta_explain(&base, input), input, error);
    }
    inputs.len()
}

macro_rules! traces {
    ($name:ident, $ty:ty) => {
        #[test]
        fn $name() {
            seeded(full::<$ty>);
            seeded(deltas::<$ty>);
        }
    };
}

flagpack_test_kit::for_each_type!(traces);
