//! Declarations that are large in number or in depth. That they compile is most of the test.

use std::collections::BTreeSet;

use flagpack::{FlagPack, delta, from_slice, max_len, to_vec};
use flagpack_export::{Export, Lang};

const FIRST: u16 = 1000;

include!(concat!(env!("OUT_DIR"), "/protocols.rs"));

#[test]
fn an_enum_can_have_thousands_of_variants() {
    assert_eq!(to_vec(&Item::Item1999).unwrap(), 1999u16.to_le_bytes());
    assert_eq!(from_slice(&129u16.to_le_bytes()), Ok(Item::Item129));
    assert!(from_slice::<Item>(&2000u16.to_le_bytes()).is_err());
}

#[test]
fn discriminants_count_up_from_a_constant() {
    assert_eq!(to_vec(&Counted::After299).unwrap(), 1300u16.to_le_bytes());
    assert_eq!(from_slice(&1000u16.to_le_bytes()), Ok(Counted::First));
}

#[test]
fn structs_can_nest_to_the_depth_limit() {
    let bytes: Vec<u8> = (0..100).collect();
    assert_eq!(max_len::<Nest0>(), Some(100));
    assert_eq!(to_vec(&from_slice::<Nest0>(&bytes).unwrap()), Ok(bytes));
}

#[test]
fn deltas_can_nest_to_the_depth_limit() {
    let bytes = [1; 101];
    let (base, new) = (Step0::default(), from_slice::<Step0>(&bytes).unwrap());
    assert_eq!(delta::to_vec(&base, &new).unwrap(), bytes);
    assert_eq!(delta::from_slice(&base, &bytes), Ok(new));
}

#[test]
fn a_type_is_sized_once_however_often_it_is_mentioned() {
    assert_eq!(max_len::<Fork0>(), Some(31));
    assert_eq!(to_vec(&from_slice::<Fork0>(&[1; 31]).unwrap()).unwrap(), [1; 31]);

    assert_eq!(max_len::<Message>(), Some(49));
    assert_eq!(to_vec(&from_slice::<Message>(&[59; 49]).unwrap()).unwrap(), [59; 49]);
    assert_ne!(flagpack::fingerprint::<Message>(), flagpack::fingerprint::<Fork0>());
}

#[test]
fn a_key_is_checked_and_exported_once_however_often_it_is_mentioned() {
    #[derive(FlagPack)]
    struct Index(BTreeSet<Fork0>);

    let index = from_slice::<Index>(&[1; 32]).unwrap();
    assert_eq!(to_vec(&index).unwrap(), [1; 32]);
    let export = Export::new("Forks").add::<Index>();
    for lang in [Lang::C, Lang::CSharp, Lang::GdScript, Lang::TypeScript, Lang::Markdown] {
        assert!(export.generate(lang).unwrap().contains("Fork30"));
    }
    assert!(export.changes_since(&export.generate(Lang::Json).unwrap()).unwrap().reads_old());
}

#[test]
fn as_reaches_a_usize_in_any_container() {
    #[derive(FlagPack, Debug, PartialEq)]
    struct Indices {
        #[wire(as = u16)]
        list: Vec<usize>,
        #[wire(as = u8)]
        nested: Vec<Option<[isize; 1]>>,
        #[wire(as = u8)]
        boxed: Box<(usize, usize)>,
    }
    let value = Indices { list: vec![258], nested: vec![Some([3])], boxed: Box::new((4, 5)) };
    let bytes = [1, 2, 1, 1, 1, 3, 4, 5];
    assert_eq!(to_vec(&value).unwrap(), bytes);
    let mut codec = flagpack::Codec::<Indices>::new();
    assert_eq!(
        tokio_util::codec::Decoder::decode(&mut codec, &mut bytes[..].into()).unwrap(),
        Some(value)
    );
}
