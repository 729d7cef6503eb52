//! Every public function, method and trait impl. The bytes are worked out from the wire format.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;

use bytes::{Buf, BufMut, BytesMut};
use flagpack::delta::{self, DecodeDelta, EncodeDelta, Receiver, Rejected, Sender};
use flagpack::{Codec, Decode, Encode, Error, ErrorKind, Fail, FlagPack, Options, Plain, Value};
use flagpack_export::{Export, Lang};
use tokio_util::codec::{Decoder, Encoder};

use super::codecs::Bcd;
use super::flag_keys::Tree;

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
struct Ship {
    #[flag(bit = 0)]
    fuel: u8,
    #[flag(bit = 1)]
    x: i16,
}

const BASE: Ship = Ship { fuel: 9, x: 0 };
const SHIP: Ship = Ship { fuel: 9, x: 258 };
const BYTES: [u8; 4] = [0b11, 9, 2, 1];
const DELTA: [u8; 3] = [0b10, 2, 1];
const OPTIONS: Options = Options::new().strict(true).max_alloc(1024).max_depth(8);

#[test]
fn functions_that_encode() -> Result<(), Error> {
    assert_eq!(flagpack::to_vec::<Ship>(&SHIP)?, BYTES);
    assert_eq!(flagpack::encoded_len::<Ship>(&SHIP)?, 4);

    let mut out = [0; flagpack::max_len::<Ship>().unwrap()];
    assert_eq!((flagpack::to_slice::<Ship>(&SHIP, &mut out)?, out), (4, BYTES));

    let mut buffer = BytesMut::new();
    flagpack::to_buf::<Ship>(&SHIP, &mut buffer)?;
    flagpack::to_buf(&SHIP, &mut buffer as &mut dyn BufMut)?;
    assert_eq!(buffer, [BYTES, BYTES].concat());
    Ok(())
}

#[test]
fn functions_that_decode() -> Result<(), Error> {
    assert_eq!(flagpack::from_slice::<Ship>(&BYTES)?, SHIP);

    let mut rest = &[0b11, 9, 2, 1, 7][..];
    assert_eq!((flagpack::take::<Ship>(&mut rest)?, rest), (SHIP, &[7][..]));

    assert_eq!(flagpack::from_buf::<Ship>(&mut BYTES[..3].chain(&BYTES[3..]))?, SHIP);
    assert_eq!(flagpack::from_buf::<Ship>(&mut &BYTES[..] as &mut dyn Buf)?, SHIP);
    Ok(())
}

#[test]
fn functions_of_deltas() -> Result<(), Error> {
    assert!(delta::changed::<Ship>(&BASE, &SHIP) && !delta::changed(&SHIP, &SHIP));
    assert_eq!(delta::to_vec::<Ship>(&BASE, &SHIP)?, DELTA);

    let mut out = [0; 3];
    assert_eq!((delta::to_slice::<Ship>(&BASE, &SHIP, &mut out)?, out), (3, DELTA));

    let mut buffer = Vec::new();
    delta::to_buf::<Ship>(&BASE, &SHIP, &mut buffer as &mut dyn BufMut)?;
    assert_eq!(buffer, DELTA);

    assert_eq!(delta::from_slice::<Ship>(&BASE, &DELTA)?, SHIP);
    assert_eq!(delta::take::<Ship>(&BASE, &mut &DELTA[..])?, SHIP);
    Ok(())
}

#[test]
fn methods_of_options() -> Result<(), Error> {
    assert_eq!(Options::default(), Options::new());
    assert_eq!(Options::new(), Options::new().strict(false).max_alloc(64 << 20).max_depth(100));

    assert_eq!(OPTIONS.to_vec::<Ship>(&SHIP)?, BYTES);
    assert_eq!(OPTIONS.to_slice::<Ship>(&SHIP, &mut [0; 9])?, 4);
    assert_eq!(OPTIONS.from_slice::<Ship>(&BYTES)?, SHIP);
    assert_eq!(OPTIONS.take::<Ship>(&mut &BYTES[..])?, SHIP);
    assert_eq!(OPTIONS.from_buf::<Ship>(&mut &BYTES[..])?, SHIP);
    assert_eq!(OPTIONS.delta_to_vec::<Ship>(&BASE, &SHIP)?, DELTA);
    assert_eq!(OPTIONS.delta_from_slice::<Ship>(&BASE, &DELTA)?, SHIP);
    assert_eq!(Options::delta_take::<Ship>(&OPTIONS, &BASE, &mut &DELTA[..])?, SHIP);
    Ok(())
}

#[test]
fn functions_that_inspect() {
    let tables: [String; 4] = [
        flagpack::explain::<Ship>(&BYTES),
        OPTIONS.explain::<Ship>(&BYTES),
        delta::explain::<Ship>(&BASE, &DELTA),
        OPTIONS.delta_explain::<Ship>(&BASE, &DELTA),
    ];
    for table in tables {
        assert!(table.contains("Ship.x") && table.contains("258"), "{table}");
    }
    let (layout, fingerprint): (String, u64) =
        (flagpack::layout::<Ship>(), flagpack::fingerprint::<Ship>());
    assert!(layout.contains("fuel"), "{layout}");
    assert_ne!(fingerprint, flagpack::fingerprint::<Tree>());
}

#[test]
fn methods_of_errors() {
    let error: Error = flagpack::from_slice::<Ship>(&BYTES[..3]).unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::Truncated, 2));
    assert!(error.is_incomplete());
    assert!(error.to_string().starts_with("Ship.x at byte 2: "), "{error}");

    let converted = io::Error::from(error.clone());
    assert_eq!(converted.kind(), io::ErrorKind::UnexpectedEof);
    assert_eq!(converted.downcast::<Error>().unwrap(), error);
}

#[test]
fn each_kind_of_error() {
    #[derive(FlagPack, Debug)]
    #[flagpack(magic = b"M", always = [7])]
    struct Picky {
        #[flag(bit = 0, present_if = "> 0")]
        #[wire(as = i8)]
        positive: i16,
        #[flag(bit = 1, shared)]
        target: Option<u8>,
        #[flag(bit = 1, shared)]
        damage: u8,
        #[wire(max = 1)]
        name: String,
    }
    #[derive(FlagPack, Debug)]
    enum One {
        Only,
    }

    let read = |options: Options, bytes: &[u8]| options.from_slice::<Picky>(bytes).unwrap_err();
    let write = |positive, damage| {
        flagpack::to_vec(&Picky { positive, target: None, damage, name: String::new() })
    };
    for (error, kind) in [
        (read(OPTIONS, b"M"), ErrorKind::Truncated),
        (read(OPTIONS, b"M\x80\0\0"), ErrorKind::TrailingBytes),
        (flagpack::to_slice(&SHIP, &mut [0; 3]).unwrap_err(), ErrorKind::BufferFull),
        (read(OPTIONS, b"M\x84\0"), ErrorKind::UnclaimedBit),
        (read(OPTIONS, b"M\0\0"), ErrorKind::MissingBit),
        (read(OPTIONS, b"N\x80\0"), ErrorKind::BadMagic),
        (flagpack::from_slice::<One>(&[1]).unwrap_err(), ErrorKind::BadTag),
        (flagpack::from_slice::<bool>(&[2]).unwrap_err(), ErrorKind::BadBool),
        (read(OPTIONS, b"M\x80\x01\xff"), ErrorKind::BadUtf8),
        (write(128, 0).unwrap_err(), ErrorKind::OutOfRange),
        (read(OPTIONS, b"M\x80\x02ab"), ErrorKind::BadLength),
        (write(-1, 0).unwrap_err(), ErrorKind::Lost),
        (write(0, 1).unwrap_err(), ErrorKind::Conflict),
        (read(OPTIONS, b"M\x81\0\0"), ErrorKind::NonCanonical),
        (read(OPTIONS.max_alloc(0), b"M\x80\x01a"), ErrorKind::AllocLimit),
        (read(OPTIONS.max_depth(0), b"M\x80\0"), ErrorKind::DepthLimit),
        (flagpack::from_slice::<Bcd>(&[0xaa]).unwrap_err(), ErrorKind::Invalid),
    ] {
        assert_eq!(error.kind(), kind, "{error}");
    }
}

#[test]
fn sender_and_receiver() -> Result<(), Box<dyn std::error::Error>> {
    let mut sender = Sender::<Ship>::new().history(8u8).starting_at(5u32).options(OPTIONS);
    let mut receiver = Receiver::<Ship>::new().history(8u8).options(OPTIONS);
    let [mut first, mut lost, mut last] = [const { Vec::new() }; 3];
    assert_eq!(receiver.latest(), None);

    assert_eq!(sender.send(&BASE, &mut first)?, 5);
    assert_eq!(receiver.receive(&first)?, (5, &BASE));
    let () = sender.acknowledge(5);
    sender.send(&BASE, &mut lost)?;
    sender.send(&SHIP, &mut last)?;
    assert_eq!(last, [7, 0, 0, 0, 2, 0b10, 2, 1]);
    assert_eq!(receiver.receive(&last)?, (7, &SHIP));
    assert_eq!(receiver.latest(), Some((7, &SHIP)));

    assert_eq!(receiver.receive(&last), Err(Rejected::Duplicate));
    assert_eq!(receiver.receive(&lost), Err(Rejected::Stale));
    assert_eq!(Receiver::<Ship>::default().receive(&last), Err(Rejected::UnknownBaseline));
    assert!(
        matches!(receiver.receive(&[]), Err(Rejected::Invalid(error)) if error.is_incomplete())
    );
    Ok(())
}

#[test]
fn the_tokio_codec() -> io::Result<()> {
    let mut codec = Codec::<Ship>::new().max_frame(4).options(OPTIONS);
    let mut buffer = BytesMut::new();
    codec.encode(SHIP, &mut buffer)?;
    codec.encode(0b11u8, &mut buffer)?;
    assert_eq!(buffer, [0b11, 9, 2, 1, 0b11][..]);

    assert_eq!(codec.decode(&mut buffer)?, Some(SHIP));
    assert_eq!(codec.decode(&mut buffer)?, None);
    assert_eq!(codec.decode_eof(&mut buffer).unwrap_err().kind(), io::ErrorKind::UnexpectedEof);

    let error = Codec::<Ship>::default().max_frame(3).encode(SHIP, &mut buffer).unwrap_err();
    assert_eq!(error.downcast::<Error>().unwrap().kind(), ErrorKind::BadFrame);
    Ok(())
}

#[test]
fn the_exporter() -> Result<(), flagpack_export::Error> {
    let export: Export = Export::new(String::from("Game")).add::<Ship>();
    for (lang, name) in [
        (Lang::C, "game_encode_ship"),
        (Lang::CSharp, "Ship"),
        (Lang::TypeScript, "encodeShip"),
        (Lang::GdScript, "Ship"),
        (Lang::Markdown, "Ship"),
    ] {
        let source: String = export.generate(lang)?;
        assert!(source.contains(name), "{lang:?}");
    }
    assert!(Export::new("Game").add::<Bcd>().generate(Lang::C).is_err());
    Ok(())
}

/// Generic code has only the bounds that were documented, so no function may come to need more.
mod generic {
    use super::*;

    fn write<T: Encode>(value: &T) -> Vec<u8> {
        let mut bytes = Vec::new();
        flagpack::to_buf(value, &mut bytes).unwrap();
        assert_eq!(flagpack::encoded_len(value), Ok(bytes.len()));
        assert!(flagpack::max_len::<T>().is_none_or(|max| bytes.len() <= max));
        assert!(!flagpack::layout::<T>().is_empty());
        assert_eq!(flagpack::fingerprint::<T>(), flagpack::fingerprint::<T>());
        assert!(Export::new("Any").add::<T>().generate(Lang::Markdown).is_ok());
        bytes
    }

    fn read_borrowed<'de, T: Decode<'de>>(bytes: &'de [u8]) -> T {
        assert!(!flagpack::explain::<T>(bytes).contains("error"));
        let value = flagpack::from_slice(bytes).unwrap();
        // `Decode` implies `Encode`.
        assert_eq!(flagpack::to_vec::<T>(&value).unwrap(), bytes);
        value
    }

    fn read_owned<T>(bytes: Vec<u8>) -> T
    where
        T: for<'de> Decode<'de>,
    {
        assert!(Codec::<T>::new().decode(&mut BytesMut::from(&bytes[..])).unwrap().is_some());
        // Containers of it need no further bound.
        assert!(flagpack::from_slice::<(Vec<T>, Option<Box<[T; 2]>>)>(&[0, 0]).is_ok());
        flagpack::from_buf(&mut &bytes[..]).unwrap()
    }

    fn write_delta<T: EncodeDelta>(base: &T, new: &T) -> Vec<u8> {
        // `EncodeDelta` implies `Encode`.
        assert!(delta::changed(base, new) && flagpack::to_vec(new).is_ok());
        delta::to_vec(base, new).unwrap()
    }

    fn read_delta<'de, T: DecodeDelta<'de>>(base: &T, bytes: &'de [u8]) -> T {
        let new = delta::from_slice(base, bytes).unwrap();
        // `DecodeDelta` implies `EncodeDelta` and `Decode`.
        assert_eq!(write_delta(base, &new), bytes);
        assert!(flagpack::from_slice::<T>(bytes).is_ok());
        new
    }

    fn send<T: EncodeDelta + Clone + Default>(state: &T) -> Vec<u8> {
        let mut packet = Vec::new();
        Sender::default().send(state, &mut packet).unwrap();
        packet
    }

    fn receives<T: for<'de> DecodeDelta<'de> + Default>(packet: Vec<u8>) -> bool {
        Receiver::<T>::new().receive(&packet).is_ok()
    }

    #[derive(FlagPack, Debug, PartialEq)]
    struct Envelope<'a, T, const N: usize>
    where
        T: Copy,
    {
        #[flag(bit = 0)]
        items: Option<[T; N]>,
        to: &'a str,
    }

    #[test]
    fn the_documented_bounds_are_enough() {
        assert_eq!(read_owned::<Ship>(write(&SHIP)), SHIP);
        let envelope = Envelope { items: Some([1u8, 2]), to: "a" };
        assert_eq!(read_borrowed::<Envelope<'_, u8, 2>>(b"\x01\x01\x02\x01a"), envelope);
        assert_eq!(read_delta(&BASE, &write_delta(&BASE, &SHIP)), SHIP);
        assert!(receives::<Ship>(send(&SHIP)));
    }
}

/// The traits that the public types implement. It only has to compile.
const _: () = {
    const fn debug<T: Debug + Send + Sync>() {}
    const fn cloned<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
    const fn built<T: Clone + Debug + Default + Send + Sync + Unpin + 'static>() {}
    const fn copied<T: Copy + Debug + Eq + Send + Sync + 'static>() {}
    const fn hashed<T: Copy + Debug + Eq + Hash + Send + Sync + 'static>() {}
    const fn error<T: std::error::Error + Display + Clone + Eq + Send + Sync + 'static>() {}
    const fn delta_form<T: for<'de> DecodeDelta<'de>>() {}

    debug::<(Fail, Plain, Value)>();
    cloned::<Export>();
    built::<(Options, Sender<Ship>, Receiver<Ship>, Codec<Ship>)>();
    copied::<Options>();
    hashed::<(ErrorKind, Lang)>();
    error::<Error>();
    error::<Rejected>();
    error::<flagpack_export::Error>();
    delta_form::<Vec<Option<Box<[Ship; 2]>>>>();
};
