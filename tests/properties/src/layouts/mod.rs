//! The layout of each test type, stated a second time in the terms of the model.

mod nested;
mod payloads;
mod protocols;
mod words;

use crate::model::Width::{self, Little, Varint};
use crate::model::{Field, Flagged, Key, Node};

pub trait Layout {
    /// Whether it holds a `size` whose own width depends on its value.
    const HAS_VARYING_SIZE: bool = false;

    fn node(&self) -> Node;

    /// How many of its last bytes belong to a `len = rest`.
    fn rest_len(&self) -> usize {
        0
    }
}

const BYTE: Width = Little(1);

impl From<Vec<u8>> for Node {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Raw(bytes)
    }
}

/// A record from groups of fields.
fn record<const N: usize>(head: &[u8], groups: [Vec<Field>; N]) -> Node {
    Node::Record(head.to_vec(), groups.into_iter().flatten().collect())
}

fn word(width: Width) -> Vec<Field> {
    vec![Field::Word(width, &[])]
}

fn always(node: impl Into<Node>) -> Vec<Field> {
    vec![Field::Always(node.into())]
}

/// `value` in the word, low bit first.
fn bits(bits: impl IntoIterator<Item = usize>, value: impl Into<u128>) -> Vec<Field> {
    let value = value.into();
    bits.into_iter().enumerate().map(|(i, bit)| Field::Bit(bit, (value >> i) & 1 == 1)).collect()
}

/// A field that is sent when `present`, and is otherwise its default.
fn when(bit: usize, present: bool, node: impl Into<Node>, default: impl Into<Node>) -> Vec<Field> {
    let node = if present { node.into() } else { default.into() };
    vec![Field::Flagged(Flagged { bit, present, node, key: Key::Plain })]
}

/// A field that is sent when it differs from its default.
fn unless(bit: usize, node: impl Into<Node>, default: impl Into<Node>) -> Vec<Field> {
    let (node, default) = (node.into(), default.into());
    when(bit, node.full() != default.full(), node, default)
}

/// A field whose default is written as zeros, as that of a number, a string or a list is.
fn nonzero(bit: usize, node: impl Into<Node>) -> Vec<Field> {
    let node = node.into();
    let present = node.full().iter().any(|&byte| byte != 0);
    vec![Field::Flagged(Flagged { bit, present, node, key: Key::Plain })]
}

fn option(bit: usize, bytes: Option<Vec<u8>>) -> Vec<Field> {
    nonzero(bit, Node::Maybe(bytes.map(|bytes| Box::new(bytes.into())), || Vec::new().into()))
}

/// The bit is set when `value` does not fit in `narrow`, which is what `fits` says.
fn narrow(
    bit: usize,
    value: impl Into<i128>,
    fits: bool,
    [narrow, wide]: [Width; 2],
) -> Vec<Field> {
    vec![
        Field::Bit(bit, !fits),
        Field::Always(if fits { narrow } else { wide }.of(value.into()).into()),
    ]
}

fn with(key: Key, mut fields: Vec<Field>) -> Vec<Field> {
    for field in &mut fields {
        match field {
            Field::Flagged(flagged) => flagged.key = key,
            Field::Bit(_, value) if key == Key::Inverted => *value = !*value,
            _ => {}
        }
    }
    fields
}

/// The fields of an array with one bit for each element.
fn each<T>(bits: &[usize], items: &[T], field: impl Fn(usize, &T) -> Vec<Field>) -> Vec<Field> {
    bits.iter().zip(items).flat_map(|(&bit, item)| field(bit, item)).collect()
}

fn all<T: TryInto<i128> + Copy>(width: Width, numbers: &[T]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| width.of(number)).collect()
}

fn list<T>(prefix: Width, items: &[T], item: impl Fn(&T) -> Vec<u8>) -> Vec<u8> {
    [prefix.of(items.len()), items.iter().flat_map(item).collect()].concat()
}

fn text(text: &str) -> Vec<u8> {
    Varint.before(text)
}
