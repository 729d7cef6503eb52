//! Every sort of hand-written codec, and every method of `Sink` and `Source`.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::net::Ipv4Addr;

use flagpack::{Decode, Encode, ErrorKind, Fail, FlagPack, Options, Plain, Sink, Source, Value};

use super::flag_keys::Spot;
use crate::sample::{choices, sampled};

/// A plain impl: two decimal digits in a byte.
#[derive(Clone, Debug, Default, PartialEq, PartialOrd)]
pub struct Bcd(u8);

impl Encode for Bcd {
    type Kind = Value;
    const MAX_LEN: Option<usize> = Some(1);

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        if self.0 > 99 {
            return Err(sink.invalid("over 99"));
        }
        sink.put(&[self.0 / 10 * 16 + self.0 % 10])
    }
}

impl<'de> Decode<'de> for Bcd {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        let [byte] = source.array()?;
        match (byte / 16, byte % 16) {
            (tens @ 0..=9, ones @ 0..=9) => Ok(Self(tens * 10 + ones)),
            _ => Err(source.invalid("not decimal")),
        }
    }
}

pub enum Mine {}

/// A foreign type.
impl Encode<Mine> for Ipv4Addr {
    type Kind = Value;

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        sink.put(&self.octets())
    }
}

impl<'de> Decode<'de, Mine> for Ipv4Addr {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        source.array::<4>().map(Self::from)
    }
}

/// A built-in type, through the built-in codec of the same type: its halves are swapped.
impl Encode<Mine> for u32 {
    type Kind = Value;
    const MAX_LEN: Option<usize> = flagpack::max_len::<u32>();

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        <u32 as Encode<Plain>>::encode(&self.rotate_left(16), sink)
    }
}

impl<'de> Decode<'de, Mine> for u32 {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        Ok(<u32 as Decode<'de>>::decode(source)?.rotate_left(16))
    }
}

impl Encode<Mine> for bool {
    type Kind = Value;

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        sink.put(if *self { b"Y" } else { b"N" })
    }
}

impl<'de> Decode<'de, Mine> for bool {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        Ok(source.array()? == *b"Y")
    }
}

/// A whole list: a 1 before each element, and a 0 after the last.
impl<T: Encode> Encode<Mine> for Vec<T> {
    type Kind = Value;

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        for element in self {
            sink.put(&[1])?;
            element.encode(sink)?;
        }
        sink.put(&[0])
    }
}

impl<'de, T: Decode<'de>> Decode<'de, Mine> for Vec<T> {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        let mut list = Vec::new();
        while source.array()? == [1] {
            source.charge(size_of::<T>())?;
            list.push(T::decode(source)?);
        }
        Ok(list)
    }
}

/// A whole map: a count in one byte, then the entries in the order of their keys.
impl<K: Encode + Ord, V: Encode> Encode<Mine> for HashMap<K, V> {
    type Kind = Value;

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        u8::try_from(self.len()).map_err(|_| sink.invalid("too many entries"))?.encode(sink)?;
        for (key, value) in BTreeMap::from_iter(self) {
            key.encode(sink)?;
            value.encode(sink)?;
        }
        Ok(())
    }
}

impl<'de, K: Decode<'de> + Ord + Hash, V: Decode<'de>> Decode<'de, Mine> for HashMap<K, V> {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        let count = u8::decode(source)?;
        source.charge(usize::from(count) * size_of::<(K, V)>())?;
        (0..count).map(|_| Ok((K::decode(source)?, V::decode(source)?))).collect()
    }
}

/// A whole map whose values use the same codec.
impl<V: Encode<Mine>> Encode<Mine> for BTreeMap<u8, V> {
    type Kind = Value;

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        sink.put(&[self.len() as u8])?;
        self.iter().try_for_each(|(key, value)| sink.put(&[*key]).and_then(|()| value.encode(sink)))
    }
}

impl<'de, V: Decode<'de, Mine>> Decode<'de, Mine> for BTreeMap<u8, V> {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        (0..u8::decode(source)?).map(|_| Ok((u8::decode(source)?, V::decode(source)?))).collect()
    }
}

/// A tuple, backwards.
impl<A: Encode, B: Encode> Encode<Mine> for (A, B) {
    type Kind = Value;

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        self.1.encode(sink)?;
        self.0.encode(sink)
    }
}

impl<'de, A: Decode<'de>, B: Decode<'de>> Decode<'de, Mine> for (A, B) {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        let second = B::decode(source)?;
        Ok((A::decode(source)?, second))
    }
}

/// A second codec for a derived type, which keeps only one field.
pub enum OnlyX {}

#[derive(FlagPack, Clone, Debug, Default)]
pub struct Point {
    x: u8,
    y: u8,
}

impl Encode<OnlyX> for Point {
    type Kind = Value;

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        Encode::encode(&self.x, sink)
    }
}

impl<'de> Decode<'de, OnlyX> for Point {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        Ok(Self { x: Decode::decode(source)?, y: 0 })
    }
}

/// A codec with a parameter: a string padded with zeros to `N` bytes.
pub struct Padded<const N: usize>;

impl<const N: usize> Encode<Padded<N>> for String {
    type Kind = Value;
    const MAX_LEN: Option<usize> = Some(N);

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        let padding = [0; N];
        let padding = padding.get(self.len()..).ok_or_else(|| sink.invalid("too long"))?;
        sink.put(self.as_bytes())?;
        sink.put(padding)
    }
}

impl<'de, const N: usize> Decode<'de, Padded<N>> for String {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        let mut bytes = [0; N];
        source.fill(&mut bytes)?;
        let (text, padding) = bytes.split_at(bytes.iter().position(|&b| b == 0).unwrap_or(N));
        if source.is_strict() && padding.iter().any(|&byte| byte != 0) {
            return Err(source.invalid("dirty padding"));
        }
        source.charge(text.len())?;
        String::from_utf8(text.to_vec()).map_err(|_| source.invalid("not UTF-8"))
    }
}

/// A generic plain impl that calls another type's codec, derived or built in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bracketed<T>(T);

impl<T: Encode> Encode for Bracketed<T> {
    type Kind = Value;
    const MAX_LEN: Option<usize> = match flagpack::max_len::<T>() {
        Some(len) => Some(len + 2),
        None => None,
    };

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        b'['.encode(sink)?;
        T::encode(&self.0, sink)?;
        b']'.encode(sink)
    }
}

impl<'de, T: Decode<'de>> Decode<'de> for Bracketed<T> {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        match <(u8, T, u8)>::decode(source)? {
            (b'[', inner, b']') => Ok(Self(inner)),
            _ => Err(source.invalid("no brackets")),
        }
    }
}

/// A wrapper that works with any codec.
#[derive(Clone, Debug, Default)]
pub struct Through<T>(T);

impl<T: Encode<C>, C> Encode<C> for Through<T> {
    type Kind = Value;
    const MAX_LEN: Option<usize> = T::MAX_LEN;

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        self.0.encode(sink)
    }
}

impl<'de, T: Decode<'de, C>, C> Decode<'de, C> for Through<T> {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        T::decode(source).map(Self)
    }
}

/// It borrows all the input that is left.
#[derive(Debug, PartialEq)]
struct Remainder<'a>(&'a [u8]);

impl Encode for Remainder<'_> {
    type Kind = Value;

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        sink.put(self.0)?;
        sink.end();
        Ok(())
    }
}

impl<'de: 'a, 'a> Decode<'de> for Remainder<'a> {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        let len = source.rest()?;
        source.lend(len).map(Self)
    }
}

/// A type that is only ever written.
struct WriteOnly;

impl Encode for WriteOnly {
    type Kind = Value;

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        put_twice(sink, b"w")?;
        "ab".encode(sink)?;
        (&[1u16, 2][..]).encode(sink)?;
        Some([3u8; 2]).encode(sink)
    }
}

fn put_twice(sink: &mut impl Sink, bytes: &[u8]) -> Result<(), Fail> {
    sink.put(bytes)?;
    sink.put(bytes)
}

choices! { p;
    Bcd = [Bcd(0), Bcd(42), Bcd(99)];
}

const HOME: Ipv4Addr = Ipv4Addr::LOCALHOST;

sampled! { p;
    #[flagpack(delta)]
    struct Custom {
        plain: Bcd = [p.any()],
        #[flag(bit = 0)] flagged: Bcd = [p.any()],
        #[flag(bit = 1, default = Bcd(42))] with_default: Bcd = [p.any()],
        #[flag(bit = 2)] list: Vec<Bcd> = [vec![], vec![p.any(), p.any()]],
        #[flag(bit = 3)] #[wire(len = u8)] prefixed: Bracketed<Spot> = [Bracketed(p.any())],
        #[flag(bit = 4)] #[wire(with = Mine)] address: Option<Ipv4Addr> = [None, Some(HOME)],
        #[flag(bit = 5)] #[wire(with = Mine)] swapped: u32 = [0, 0x0102_0304],
        #[flag(bit = 6, present_if = "> 5", lossy)] #[wire(with = Mine)] compared: u32 = [0, 5, 6],
        #[flag(bits = 7..=8)] #[wire(with = Mine)] each: [u32; 2] = [[0; 2], [0, 1]],
        #[wire(with = Mine)] boxed: Box<Option<u32>> = [Box::new(None), Box::new(Some(1))],
        #[wire(with = Mine)] letter: bool = [false, true],
        #[flag(bit = 9)] #[wire(with = Mine)] whole_list: Vec<Spot> = [p.any()],
        // At most one entry, since the `Debug` text of a larger `HashMap` has no fixed order.
        #[flag(bit = 10)] #[wire(with = Mine)]
        hash_map: HashMap<String, u16> = [HashMap::new(), HashMap::from([("k".into(), 513)])],
        #[flag(bit = 11)] #[wire(with = Mine)]
        tree_map: BTreeMap<u8, u32> = [BTreeMap::new(), BTreeMap::from([(2, 1), (1, 2)])],
        #[wire(with = Mine)] backwards: (u8, i16) = [(0, 0), (1, -2)],
        #[flag(bit = 12)] #[wire(with = OnlyX)]
        point: Point = [Point { x: 0, y: 1 }, Point { x: 3, y: 0 }],
        #[flag(bit = 13)] #[wire(with = Padded<4>)]
        name: String = ["".into(), "id".into(), "four".into()],
        #[flag(bit = 14)] #[wire(with = Mine)] through: Through<u32> = [Through(0), Through(1)],
    }
}

#[derive(FlagPack, Debug, PartialEq)]
struct Name(#[wire(with = Padded<4>)] String);

#[test]
fn a_codec_refuses_with_its_own_reason() {
    for (error, reason) in [
        (flagpack::to_vec(&Bcd(100)).unwrap_err(), "over 99"),
        (flagpack::from_slice::<Bcd>(&[0x0a]).unwrap_err(), "not decimal"),
        (flagpack::to_vec(&Name("longer".into())).unwrap_err(), "too long"),
    ] {
        assert_eq!(error.kind(), ErrorKind::Invalid);
        assert!(error.to_string().ends_with(reason), "{error}");
    }
}

#[test]
fn a_codec_sees_strict_and_the_budget() {
    let dirty = b"id\0x";
    assert_eq!(flagpack::from_slice(dirty), Ok(Name("id".into())));
    let kind = |options: Options| options.from_slice::<Name>(dirty).unwrap_err().kind();
    assert_eq!(kind(Options::new().strict(true)), ErrorKind::Invalid);
    assert_eq!(kind(Options::new().max_alloc(1)), ErrorKind::AllocLimit);
    assert!(flagpack::from_slice::<Name>(b"id").unwrap_err().is_incomplete());
}

#[test]
fn a_codec_borrows_the_rest_of_the_input_or_of_its_prefix() {
    #[derive(FlagPack, Debug, PartialEq)]
    struct Framed<'a>(#[wire(len = u8)] Remainder<'a>, Remainder<'a>);

    let value = Framed(Remainder(b"ab"), Remainder(b"c"));
    assert_eq!(flagpack::to_vec(&value).unwrap(), b"\x02abc");
    assert_eq!(flagpack::from_slice(b"\x02abc"), Ok(value));
    assert_eq!(flagpack::to_vec(&(Remainder(b"a"), 1u8)).unwrap_err().kind(), ErrorKind::BadLength);
}

#[test]
fn a_map_codec_is_chosen_over_any_built_in_one() {
    #[derive(FlagPack, Debug, PartialEq)]
    struct Scores(#[wire(with = Mine)] HashMap<u8, u16>, #[wire(with = Mine)] Vec<u8>);

    let (value, bytes) = (Scores([(9, 1), (3, 2)].into(), vec![7]), [2, 3, 2, 0, 9, 1, 0, 1, 7, 0]);
    assert_eq!(flagpack::to_vec(&value).unwrap(), bytes);
    assert_eq!(flagpack::from_slice(&bytes), Ok(value));
}

#[test]
fn a_type_may_have_no_decoder() {
    assert_eq!(flagpack::to_vec(&WriteOnly).unwrap(), b"ww\x02ab\x02\x01\0\x02\0\x01\x03\x03");
}

#[test]
fn max_len_comes_from_the_codec() {
    assert_eq!(<Bcd as Encode>::MAX_LEN, Some(1));
    assert_eq!(flagpack::max_len::<Name>(), Some(4));
    assert_eq!(flagpack::max_len::<Bracketed<[Bcd; 3]>>(), Some(5));
    assert_eq!(flagpack::max_len::<Bracketed<String>>(), None);
    assert_eq!(flagpack::max_len::<WriteOnly>(), None);
}
