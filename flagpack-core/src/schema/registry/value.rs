//! Constants, such as defaults, as trees.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::iter::{Peekable, repeat_n};
use core::time::Duration;

use crate::schema::{Body, KeyedShape, Outermost, Shape, Token, Variant};

/// A constant. It is read alongside its [`Type`](super::Type), which has the names of its parts.
/// A `Box` is the same as its contents.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// A `bool`.
    Bool(bool),
    /// A signed integer.
    Signed(i128),
    /// An unsigned integer.
    Unsigned(u128),
    /// The bits of an `f32`, so that a NaN equals itself.
    F32(u32),
    /// The bits of an `f64`.
    F64(u64),
    /// A string.
    Text(String),
    /// An `Option`.
    Option(Option<Box<Value>>),
    /// The elements of a list, or the entries of a map.
    List(Vec<Value>),
    /// The elements of an array, or the members of a tuple or a struct.
    Parts(Vec<Value>),
    /// An enum's tag as it is on the wire, and the fields of the variant that takes it.
    Variant(i128, Vec<Value>),
    /// What a hand-written codec writes.
    Bytes(Vec<u8>),
    /// The tokens of a constant that could not be matched to a type, each as a value with nothing
    /// in it. That happens when a `present_if` tests a member that is not on the wire, and when
    /// two hand-written codecs are neighbours, since nothing shows where the first one ends.
    Untyped(Vec<Value>),
}

/// Stands for contents that have not been parsed. It has no tokens.
const BLANK: Value = Value::Parts(Vec::new());

type Tokens<'a> = Peekable<core::slice::Iter<'a, Value>>;

impl Value {
    /// The value that `reflect` describes, whose type is `keyed` if that is known.
    pub fn new(keyed: Option<KeyedShape>, reflect: impl FnOnce(&mut dyn FnMut(Token<'_>))) -> Self {
        let mut owned = Vec::new();
        reflect(&mut |token| owned.extend(Self::from_token(token)));
        let mut tokens = owned.iter().peekable();
        match keyed.and_then(|keyed| parse(keyed, &mut tokens)) {
            Some(value) if tokens.peek().is_none() => value,
            _ => Self::Untyped(owned),
        }
    }

    pub(super) fn from_token(token: Token<'_>) -> Option<Self> {
        Some(match token {
            Token::Bool(value) => Self::Bool(value),
            Token::Signed(value) => Self::Signed(value),
            Token::Unsigned(value) => Self::Unsigned(value),
            Token::F32(value) => Self::F32(value.to_bits()),
            Token::F64(value) => Self::F64(value.to_bits()),
            Token::Text(text) => Self::Text(text.into()),
            Token::Option(is_some) => Self::Option(is_some.then(|| BLANK.into())),
            Token::Len(len) => Self::List(vec![BLANK; len]),
            Token::Tag(tag) => Self::Variant(tag, Vec::new()),
            Token::Bytes(bytes) => Self::Bytes(bytes.into()),
            Token::Heap(_) | Token::More(_) => return None,
        })
    }

    /// The values directly inside this one.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Option(Some(contents)) => core::slice::from_ref(contents),
            Self::List(parts)
            | Self::Parts(parts)
            | Self::Variant(_, parts)
            | Self::Untyped(parts) => parts,
            _ => &[],
        }
    }

    /// Calls `visit` on each of its tokens, in wire order.
    pub fn flatten(&self, visit: &mut dyn FnMut(Token<'_>)) {
        match self {
            Self::Bool(value) => visit(Token::Bool(*value)),
            Self::Signed(value) => visit(Token::Signed(*value)),
            Self::Unsigned(value) => visit(Token::Unsigned(*value)),
            Self::F32(bits) => visit(Token::F32(f32::from_bits(*bits))),
            Self::F64(bits) => visit(Token::F64(f64::from_bits(*bits))),
            Self::Text(text) => visit(Token::Text(text)),
            Self::Option(contents) => visit(Token::Option(contents.is_some())),
            Self::List(elements) => visit(Token::Len(elements.len())),
            Self::Variant(tag, _) => visit(Token::Tag(*tag)),
            Self::Bytes(bytes) => visit(Token::Bytes(bytes)),
            Self::Parts(_) | Self::Untyped(_) => {}
        }
        self.parts().iter().for_each(|part| part.flatten(visit));
    }
}

/// Takes one value of the type `keyed` from the front of `tokens`, if they fit that type.
fn parse(keyed: KeyedShape, tokens: &mut Tokens<'_>) -> Option<Value> {
    Some(match keyed.outermost() {
        Outermost::Scaled(_, scale, _) if matches!(keyed.shape.bare(), Shape::Seconds(_)) => {
            let (&Value::Unsigned(secs), &Value::Unsigned(nanos)) =
                (tokens.next()?, tokens.next()?)
            else {
                return None;
            };
            let steps = scale.steps_in(Duration::new(secs as u64, nanos as u32));
            Value::F64((steps as f64 * scale.step + scale.offset).to_bits())
        }
        Outermost::Union(union) => {
            let Value::Variant(tag, _) = *tokens.next()? else { return None };
            let (_, _, shape) =
                union.variants.iter().find(|variant| i128::from(variant.1) == tag)?;
            Value::Variant(tag, vec![parse(keyed.element(shape), tokens)?])
        }
        Outermost::Bool
        | Outermost::Int(..)
        | Outermost::Float(_)
        | Outermost::Scaled(..)
        | Outermost::Text(_) => tokens.next()?.clone(),
        Outermost::Option(inner) | Outermost::Trailing(inner) => match tokens.next()? {
            Value::Option(None) => Value::Option(None),
            Value::Option(Some(_)) => Value::Option(Some(parse(inner, tokens)?.into())),
            _ => return None,
        },
        Outermost::Array(element, len) => Value::Parts(parse_all(repeat_n(element, len), tokens)?),
        Outermost::Tuple(tuple) => {
            Value::Parts(parse_all(tuple.members.iter().map(|(_, it)| keyed.with(it)), tokens)?)
        }
        Outermost::Rotation(shape, _) => parse(KeyedShape::plain(shape), tokens)?,
        Outermost::Masked(masked) => parse(keyed.with(masked.shape), tokens)?,
        Outermost::MaskedMap(map, _) => parse(map, tokens)?,
        Outermost::Boxed(edge) => parse(keyed.with(edge()), tokens)?,
        Outermost::List(edge, _) | Outermost::Map(edge, ..) => {
            let Value::List(blanks) = tokens.next()? else { return None };
            Value::List(parse_all(repeat_n(keyed.element(edge()), blanks.len()), tokens)?)
        }
        Outermost::Derived(definition, _) => match &definition.body {
            Body::Struct(record) => {
                Value::Parts(parse_all(record.fields.iter().map(|field| field.slot.keyed), tokens)?)
            }
            Body::Enum(_, variants) => {
                let Value::Variant(tag, _) = *tokens.next()? else { return None };
                let fields = Variant::with_tag(variants(), tag)?.record.fields;
                Value::Variant(tag, parse_all(fields.iter().map(|field| field.slot.keyed), tokens)?)
            }
        },
        Outermost::Opaque(..) => {
            // A codec gives a token for each write. With none, a neighbour may have taken them.
            let mut written = Vec::new();
            while let Some(Value::Bytes(bytes)) = tokens.peek() {
                written.extend(bytes);
                tokens.next();
            }
            (!written.is_empty()).then_some(Value::Bytes(written))?
        }
    })
}

fn parse_all(
    shapes: impl Iterator<Item = KeyedShape>,
    tokens: &mut Tokens<'_>,
) -> Option<Vec<Value>> {
    shapes.map(|keyed| parse(keyed, tokens)).collect()
}
