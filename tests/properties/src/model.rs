//! The wire format, written as plainly as possible and with nothing from flagpack.

/// A value, as a round trip would leave it.
pub enum Node {
    /// Bytes that a delta sends as they are.
    Raw(Vec<u8>),
    /// An `Option`, and the default of what it holds.
    Maybe(Option<Box<Node>>, fn() -> Node),
    /// A list behind its count, and the default of an element.
    List(Width, Vec<Node>, fn() -> Node),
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
        }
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
        self.full() != base.full() || self.has_event()
    }

    fn has_event(&self) -> bool {
        match self {
            Self::Raw(_) | Self::Maybe(None, _) => false,
            Self::Maybe(Some(node), _) | Self::Framed(_, node) => node.has_event(),
            Self::List(_, nodes, _) | Self::Array(nodes) => nodes.iter().any(Self::has_event),
            Self::Record(_, fields) => fields.iter().any(|field| match field {
                Field::Always(node) => node.has_event(),
                Field::Flagged(Flagged { key: Key::Transient, present, .. }) => *present,
                Field::Flagged(flagged) => flagged.node.has_event(),
                _ => false,
            }),
        }
    }

    fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Maybe(Some(node), _) | Self::Framed(_, node) => vec![node],
            Self::List(_, nodes, _) | Self::Array(nodes) => nodes.iter().collect(),
            _ => Vec::new(),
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
            Self::Array(_) => parts(|| unreachable!()),
            Self::Framed(width, _) => width.before(parts(|| unreachable!())),
            Self::Record(head, fields) => match base {
                Some(Self::Record(old_head, old)) if old_head == head => {
                    record(head, fields, Some(old))
                }
                _ => record(head, fields, None),
            },
        }
    }
}

fn record(head: &[u8], fields: &[Field], base: Option<&[Field]>) -> Vec<u8> {
    let old = |i: usize| match &base?[i] {
        Field::Always(node) | Field::Flagged(Flagged { node, .. }) => Some(node),
        _ => None,
    };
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
    let mut out = head.to_vec();
    for (i, field) in fields.iter().enumerate() {
        match field {
            Field::Word(width, extend) => out.extend(word(bits, *width, extend)),
            Field::Always(node) => out.extend(node.write(old(i))),
            Field::Flagged(Flagged { bit, node, key, .. })
                if bits[*bit] != (*key == Key::Inverted) =>
            {
                // In the full form the bit stands for the first byte of an `Option`.
                let implied = base.is_none() && matches!(node, Node::Maybe(..));
                out.extend(&node.write(old(i))[implied.into()..]);
            }
            _ => {}
        }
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
