//! The wire format, written as plainly as possible and with nothing from flagpack.

use std::collections::{BTreeMap, BTreeSet};

/// A value, as a round trip would leave it.
pub enum Node {
    /// Bytes that a delta sends as they are.
    Raw(Vec<u8>),
    /// An `Option`, and the default of what it holds.
    Maybe(Option<Box<Node>>, fn() -> Node),
    /// A list behind its count, and the default of an element.
    List(Width, Vec<Node>, fn() -> Node),
    /// A list before its terminator, and the default of an element.
    Until(&'static [u8], Vec<Node>, fn() -> Node),
    /// A map with `mask`: its length, the width of a word, and its entries.
    Masked(Width, Width, BTreeMap<usize, Node>),
    Array(Vec<Node>),
    /// A value behind its length in bytes.
    Framed(Width, Box<Node>),
    /// A struct or a variant: its magic and tag, then its fields.
    Record(Vec<u8>, Vec<Field>),
}

pub enum Field {
    /// The place of the word, its width, and its `extend` bits.
    Word(Width, &'static [usize]),
    /// A bit that holds a value.
    Bit(usize, bool),
    Always(Node),
    Flagged(Flagged),
    /// Whether its condition holds, and its value.
    When(bool, Node),
    /// The place and the width of a size, and whether it counts from the first byte.
    Size(Width, bool),
    /// A tag that comes after a size.
    Tag(Vec<u8>),
    /// Padding up to a multiple of the first number, if any of the next so many fields is sent.
    Align(usize, usize),
}

pub struct Flagged {
    pub bit: usize,
    pub present: bool,
    pub node: Node,
    pub key: Key,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Plain,
    Inverted,
    Transient,
    /// It shares its bit with a `bool`, so a delta compares it with its default.
    BesideBool,
}

/// How an integer is written. The numbers count bytes.
#[derive(Clone, Copy)]
pub enum Width {
    Little(usize),
    Big(usize),
    Varint,
    Zigzag,
    /// A varint of this many bytes of two's complement.
    Uvarint(usize),
    /// Each marker, and the integer that follows it.
    Escape(&'static [(u8, Width)]),
}

impl Width {
    pub fn of(self, value: impl TryInto<i128>) -> Vec<u8> {
        let value: i128 = value.try_into().ok().unwrap();
        let bits: Vec<bool> = (0..128).map(|bit| (value >> bit) & 1 == 1).collect();
        self.write(&bits)
    }

    /// Writes 128 bits, of which the first is the least significant.
    fn write(self, bits: &[bool]) -> Vec<u8> {
        let byte = |bits: &[bool]| bits.iter().rev().fold(0, |byte, &bit| byte * 2 + u8::from(bit));
        match self {
            Self::Little(len) => bits.chunks(8).take(len).map(byte).collect(),
            Self::Big(len) => bits.chunks(8).take(len).rev().map(byte).collect(),
            Self::Varint => {
                let last = bits.iter().rposition(|&bit| bit).unwrap_or(0) / 7;
                let groups = bits.chunks(7).take(last + 1).enumerate();
                groups.map(|(i, group)| byte(group) + if i < last { 128 } else { 0 }).collect()
            }
            Self::Zigzag => {
                let mut folded = vec![bits[127]];
                folded.extend(bits[..127].iter().map(|&bit| bit != bits[127]));
                Self::Varint.write(&folded)
            }
            Self::Uvarint(len) => Self::Varint.write(&bits[..len * 8]),
            Self::Escape(escapes) => {
                let fits = |len: usize| !bits[len * 8..].contains(&true);
                if fits(1) && byte(&bits[..8]) < escapes[0].0 {
                    return vec![byte(&bits[..8])];
                }
                let (marker, width) = escapes.iter().find(|(_, width)| fits(width.len())).unwrap();
                [vec![*marker], width.write(bits)].concat()
            }
        }
    }

    /// The bytes of a fixed width.
    fn len(self) -> usize {
        self.of(0).len()
    }

    /// `bytes` behind their length.
    pub fn before(self, bytes: impl AsRef<[u8]>) -> Vec<u8> {
        [&self.of(bytes.as_ref().len()), bytes.as_ref()].concat()
    }
}

impl Node {
    pub fn full(&self) -> Vec<u8> {
        self.write(None)
    }

    pub fn delta(&self, base: &Self) -> Vec<u8> {
        self.write(Some(base))
    }

    pub fn changed(&self, base: &Self) -> bool {
        self.leaves() != base.leaves() || self.has_event()
    }

    /// What two values are compared by. Unlike their bytes, it does not depend on a `context`.
    fn leaves(&self) -> Vec<Vec<u8>> {
        let own = match self {
            Self::Raw(bytes) => bytes.clone(),
            Self::Masked(_, _, entries) => {
                entries.keys().flat_map(|key| key.to_le_bytes()).collect()
            }
            Self::Record(head, fields) => {
                let bits = fields.iter().map(|field| matches!(field, Field::Bit(_, true)).into());
                variant(head, fields).into_iter().chain(bits).collect()
            }
            _ => self.parts().len().to_le_bytes().to_vec(),
        };
        [own].into_iter().chain(self.parts().into_iter().flat_map(Self::leaves)).collect()
    }

    fn has_event(&self) -> bool {
        let Self::Record(_, fields) = self else {
            return self.parts().into_iter().any(Self::has_event);
        };
        fields.iter().any(|field| match field {
            Field::Flagged(Flagged { key: Key::Transient, present, .. }) => *present,
            _ => field.node().is_some_and(Self::has_event),
        })
    }

    fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Raw(_) | Self::Maybe(None, _) => Vec::new(),
            Self::Maybe(Some(node), _) | Self::Framed(_, node) => vec![node],
            Self::List(_, nodes, _) | Self::Until(_, nodes, _) | Self::Array(nodes) => {
                nodes.iter().collect()
            }
            Self::Masked(_, _, entries) => entries.values().collect(),
            Self::Record(_, fields) => fields.iter().filter_map(Field::node).collect(),
        }
    }

    fn write(&self, base: Option<&Self>) -> Vec<u8> {
        let parts = |default: fn() -> Self| -> Vec<u8> {
            let part = |(i, part): (usize, &Self)| match base {
                Some(base) => match base.parts().get(i) {
                    Some(old) => part.delta(old),
                    None => part.delta(&default()),
                },
                None => part.full(),
            };
            self.parts().into_iter().enumerate().flat_map(part).collect()
        };
        match self {
            Self::Raw(bytes) => bytes.clone(),
            Self::Maybe(node, default) => [vec![node.is_some().into()], parts(*default)].concat(),
            Self::List(width, nodes, default) => [width.of(nodes.len()), parts(*default)].concat(),
            Self::Until(end, nodes, default) => match base {
                Some(_) => [Width::Varint.of(nodes.len()), parts(*default)].concat(),
                None => [&parts(*default), *end].concat(),
            },
            Self::Masked(prefix, word, entries) => match base {
                Some(Self::Masked(_, _, old)) => masked(*prefix, *word, entries, old),
                _ => masked(*prefix, *word, entries, &BTreeMap::new()),
            },
            Self::Array(_) => parts(|| unreachable!()),
            Self::Framed(width, _) => width.before(parts(|| unreachable!())),
            Self::Record(head, fields) => match base {
                Some(Self::Record(old_head, old))
                    if variant(old_head, old) == variant(head, fields) =>
                {
                    record(head, fields, Some(old))
                }
                _ => record(head, fields, None),
            },
        }
    }
}

impl Field {
    fn node(&self) -> Option<&Node> {
        match self {
            Self::Always(node) | Self::When(_, node) | Self::Flagged(Flagged { node, .. }) => {
                Some(node)
            }
            _ => None,
        }
    }

    /// Whether it has a payload, under a word of these bits.
    fn is_sent(&self, bits: &[bool]) -> bool {
        match self {
            Self::Always(_) => true,
            Self::When(holds, _) => *holds,
            Self::Flagged(Flagged { bit, key, .. }) => bits[*bit] != (*key == Key::Inverted),
            _ => false,
        }
    }
}

/// The bytes that tell one variant from another.
fn variant(head: &[u8], fields: &[Field]) -> Vec<u8> {
    let tag = fields
        .iter()
        .find_map(|field| if let Field::Tag(tag) = field { Some(&tag[..]) } else { None });
    [head, tag.unwrap_or_default()].concat()
}

/// The full form of a masked map is its delta against an empty one.
fn masked(
    prefix: Width,
    word: Width,
    new: &BTreeMap<usize, Node>,
    old: &BTreeMap<usize, Node>,
) -> Vec<u8> {
    let (mut named, mut payloads) = (Vec::new(), Vec::new());
    for key in BTreeSet::from_iter(new.keys().chain(old.keys())) {
        payloads.extend(match (old.get(key), new.get(key)) {
            (None, Some(new)) => new.full(),
            (Some(old), Some(new)) if new.changed(old) => [vec![1], new.delta(old)].concat(),
            (Some(_), None) => vec![0],
            _ => continue,
        });
        named.push(*key);
    }
    let per_word = word.len() * 8;
    let words = named.last().map_or(0, |highest| highest / per_word + 1);
    let mask: Vec<bool> = (0..words * per_word).map(|key| named.contains(&key)).collect();
    [prefix.of(words), mask.chunks(per_word).flat_map(|bits| word.write(bits)).collect(), payloads]
        .concat()
}

fn record(head: &[u8], fields: &[Field], base: Option<&[Field]>) -> Vec<u8> {
    let old = |i: usize| base?[i].node();
    let mut bits = [false; 128];
    for (i, field) in fields.iter().enumerate() {
        match field {
            Field::Bit(bit, value) => bits[*bit] |= value,
            Field::Flagged(Flagged { bit, present, node, key }) => {
                let sent = match (key, old(i)) {
                    (Key::Plain | Key::Inverted, Some(old)) => node.changed(old),
                    _ => *present,
                };
                bits[*bit] |= sent != (*key == Key::Inverted);
            }
            _ => {}
        }
    }
    let (mut out, mut size) = (head.to_vec(), None);
    for (i, field) in fields.iter().enumerate() {
        match field {
            Field::Word(width, extend) => out.extend(word(bits, *width, extend)),
            Field::Tag(tag) => out.extend(tag),
            Field::Size(width, counts_all) => {
                size = Some((out.len()..out.len() + width.len(), width, counts_all));
                out.extend(width.of(0));
            }
            Field::Align(multiple, count)
                if fields[i + 1..][..*count].iter().any(|field| field.is_sent(&bits)) =>
            {
                out.resize(out.len().next_multiple_of(*multiple), 0);
            }
            Field::Always(node) => out.extend(node.write(old(i))),
            Field::When(_, node) | Field::Flagged(Flagged { node, .. }) if field.is_sent(&bits) => {
                // In the full form the bit or the condition stands for the first byte of an `Option`.
                let implied = base.is_none() && matches!(node, Node::Maybe(..));
                out.extend(&node.write(old(i))[implied.into()..]);
            }
            _ => {}
        }
    }
    if let Some((place, width, counts_all)) = size {
        let counted = out.len() - if *counts_all { 0 } else { place.end };
        out.splice(place, width.of(counted));
    }
    out
}

fn word(mut bits: [bool; 128], width: Width, extend: &[usize]) -> Vec<u8> {
    let Width::Little(len) = width else { return width.write(&bits) };
    let mut sent = vec![true; len];
    for (byte, &announcer) in (0..len).rev().zip(extend.iter().rev()) {
        sent[byte] = bits[byte * 8..][..8].contains(&true);
        bits[announcer] = sent[byte];
    }
    width
        .write(&bits)
        .into_iter()
        .zip(sent)
        .filter(|(_, sent)| *sent)
        .map(|(byte, _)| byte)
        .collect()
}
