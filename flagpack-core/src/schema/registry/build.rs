//! From static shapes to the registry's types and definitions.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::bits::{Bits, Word};
use super::classes::{group_equal, split_by_mentions};
use super::definition::{
    Bitflags, Body, Definition, Field, PathStep, Predicate, Presence, Record, Variant,
};
use super::types::{Integer, Length, Type, TypeId};
use super::value::Value;
use crate::schema::{
    self, ContentDefault, Domain, Int, KeyedShape, Keys, Len, MapKind, Outermost, Patch, Repr,
    Shape, Term,
};

/// The type of each root, and the definitions that their [`TypeId`]s refer to.
pub(super) fn resolve(
    roots: impl IntoIterator<Item = &'static Shape>,
) -> (Vec<Type>, Vec<Definition>) {
    let mut resolver = Resolver::default();
    let mut roots: Vec<_> =
        roots.into_iter().map(|root| resolver.ty(KeyedShape::plain(root))).collect();
    let mut definitions = Vec::new();
    while let Some(next) = resolver.found.get(definitions.len()).cloned() {
        definitions.push(match next {
            Found::Derived(definition) => resolver.definition(definition),
            Found::Union(union, keyed) => resolver.union(union, *keyed),
        });
    }
    let definitions = merge_copies(&mut roots, definitions);
    (roots, definitions)
}

/// Gives a number to each static definition as it is first mentioned.
///
/// It goes by address, because a name does not identify a type: two blocks of one function can
/// each declare a `Packet`, and the compiler gives both the same full name.
#[derive(Default)]
struct Resolver {
    found: Vec<Found>,
    ids: BTreeMap<*const schema::Definition, TypeId>,
}

/// What becomes a definition. A union gets one at each mention, since the field's keys enter it.
#[derive(Clone)]
enum Found {
    Derived(&'static schema::Definition),
    Union(&'static schema::Union, Box<KeyedShape>),
}

impl Resolver {
    fn id(&mut self, definition: &'static schema::Definition) -> TypeId {
        *self.ids.entry(definition).or_insert_with(|| {
            self.found.push(Found::Derived(definition));
            TypeId(self.found.len() - 1)
        })
    }

    fn ty(&mut self, keyed: KeyedShape) -> Type {
        match self.bare_type(keyed.resolved()) {
            array @ Type::Array(..) if !keyed.shape.is_array() => Type::Whole(array.into()),
            ty => ty,
        }
    }

    fn bare_type(&mut self, keyed: KeyedShape) -> Type {
        let Keys { big, max, domain, none, .. } = keyed.keys;
        let length = |len| Length { len, big, max };
        let frame = |prefix: Option<Repr>| prefix.map(Len::Prefix).map(length);
        let mut inner = |keyed| Box::new(self.ty(keyed));
        match keyed.outermost() {
            Outermost::Bool => Type::Bool,
            Outermost::Int(int, repr) => {
                let (offset, clamp, span) =
                    (keyed.keys.whole_offset(), keyed.keys.clamp, keyed.keys.span(int));
                Type::Int(Integer { int, repr, big, domain, offset, clamp, span })
            }
            Outermost::Float(bytes) => Type::Float(bytes, big),
            Outermost::Scaled(bytes, scale, repr) => {
                let domain =
                    if let Shape::Seconds(_) = keyed.shape { Domain::Seconds } else { domain };
                Type::Scaled(
                    bytes,
                    scale,
                    Integer { domain, span: scale.span, ..Integer::new(scale.range, repr, big) },
                )
            }
            Outermost::Text(len) => Type::Text(length(len)),
            Outermost::Option(contents) => match none.filter(|_| contents.shape.may_be_number()) {
                Some(none) => Type::Option(Type::Sentinel(inner(contents), none).into()),
                None => Type::Option(inner(contents)),
            },
            Outermost::Trailing(contents) => Type::Option(Type::Trailing(inner(contents)).into()),
            Outermost::MaskedMap(map, bytes) => {
                let word = Int { bytes, signed: false };
                Type::MaskedMap(inner(map), Integer::new(word, Repr::Fixed(word), big))
            }
            Outermost::Array(element, len) => Type::Array(inner(element), len),
            Outermost::Tuple(tuple) => {
                let members = tuple.members.iter();
                let members = members.map(|&(name, shape)| (name, self.ty(keyed.with(shape))));
                Type::Tuple(tuple.name, members.collect())
            }
            Outermost::Boxed(edge) => Type::Boxed(inner(keyed.with(edge()))),
            Outermost::List(edge, len) => match inner(keyed.element(edge())) {
                byte if byte.is_byte() && matches!(edge(), Shape::Alias(_)) => {
                    Type::List(Type::Whole(byte).into(), length(len))
                }
                element => Type::List(element, length(len)),
            },
            Outermost::Map(edge, len, kind) => {
                Type::Map(inner(keyed.element(edge())), length(len), kind)
            }
            Outermost::Rotation(shape, bits) => {
                Type::Rotation(inner(KeyedShape::plain(shape)), bits, big)
            }
            Outermost::Masked(masked) => {
                let (schema::Role::Presence(rule), container) =
                    (&masked.role, keyed.with(masked.shape))
                else {
                    unreachable!("an element of a mask has a presence bit")
                };
                let word = Int { bytes: masked.word_bytes, signed: false };
                let presence = presence(rule, element_of(container));
                let mut container = inner(container);
                if let Type::List(element, _) = &mut *container {
                    if element.is_byte() {
                        *element = Type::Whole(element.clone()).into();
                    }
                }
                Type::Masked(container, Integer::new(word, Repr::Fixed(word), big), presence.into())
            }
            Outermost::Union(union) => {
                self.found.push(Found::Union(union, keyed.into()));
                Type::Derived(TypeId(self.found.len() - 1), None)
            }
            Outermost::Derived(definition, prefix) => {
                Type::Derived(self.id(definition), frame(prefix))
            }
            Outermost::Opaque(max_len, prefix) => Type::HandWritten(max_len, frame(prefix)),
        }
    }

    fn definition(&mut self, definition: &schema::Definition) -> Definition {
        let body = match &definition.body {
            schema::Body::Struct(record) => Body::Struct(self.record(record)),
            schema::Body::Enum(tag, variants) => {
                let Type::Int(tag) = self.ty(**tag) else { unreachable!("a tag is an integer") };
                Body::Enum(tag, variants().iter().map(|variant| self.variant(variant)).collect())
            }
        };
        Definition {
            name: definition.name,
            full_name: (definition.id)(),
            docs: definition.docs,
            delta: definition.delta,
            magic: definition.magic.into(),
            size: definition.size,
            body,
        }
    }

    /// The enum that is written as `union` is.
    fn union(&mut self, union: &schema::Union, keyed: KeyedShape) -> Definition {
        const BYTE: Int = Int { bytes: 1, signed: false };
        const TAG: Int = Int { bytes: 8, signed: false };
        let variants = union.variants.iter().map(|&(name, tag, shape)| {
            let fields = vec![self.plain_field("0", keyed.element(shape))];
            let record = Record { word: None, fields, size: None, skips_rest: false };
            Variant { name, docs: &[], tag: tag.into(), is_other: false, magic: Vec::new(), record }
        });
        Definition {
            name: union.name,
            full_name: (union.id)(),
            docs: &[],
            delta: false,
            magic: Vec::new(),
            size: None,
            body: Body::Enum(Integer::new(TAG, Repr::Fixed(BYTE), false), variants.collect()),
        }
    }

    fn variant(&mut self, variant: &schema::Variant) -> Variant {
        Variant {
            name: variant.name,
            docs: variant.docs,
            tag: variant.tag,
            is_other: variant.is_other,
            magic: variant.magic.into(),
            record: self.record(&variant.record),
        }
    }

    fn record(&mut self, record: &schema::Record) -> Record {
        let fields = record.fields.iter().map(|field| self.field(field)).collect();
        Record { word: Word::of(record), fields, size: record.size, skips_rest: record.skips_rest }
    }

    /// A field that is always sent, and has no keys but those in `keyed`.
    fn plain_field(&mut self, name: &'static str, keyed: KeyedShape) -> Field {
        Field {
            name,
            docs: &[],
            ty: self.ty(keyed),
            count: Vec::new(),
            bits: Bits(Vec::new()),
            inverted: false,
            each: false,
            role: schema::Role::Always,
            transient: false,
            relative: false,
            nested_delta: None,
            bitflags: bitflags(keyed.shape),
            condition: Vec::new(),
            context: None,
            align: 1,
        }
    }

    fn field(&mut self, field: &schema::Field) -> Field {
        Field {
            docs: field.docs,
            count: field.count.into(),
            bits: Bits(field.bits.into()),
            inverted: field.inverted,
            each: field.slot.each,
            role: field.slot.role.map(|it| presence(it, field.slot.unit())),
            transient: field.transient,
            relative: matches!(field.patch, Patch::Relative),
            nested_delta: match field.patch {
                Patch::Whole | Patch::Relative => None,
                Patch::Nested(fresh) => Some(new_baselines(fresh, field.slot.keyed)),
            },
            condition: field
                .condition
                .iter()
                .map(|term| Term {
                    subject: term.subject,
                    test: term.test,
                    constant: (term.constant)(),
                })
                .collect(),
            context: field.context,
            align: field.align,
            ..self.plain_field(field.name, field.slot.keyed)
        }
    }
}

/// The `bitflags!` types in `shape`. It does not enter derived types, whose fields have their own.
fn bitflags(shape: &Shape) -> Vec<Bitflags> {
    match *shape.bare() {
        Shape::Int(int, Some(names)) => {
            let mut flags = Vec::new();
            (names.flags)(&mut |name, token| {
                flags.extend(Value::from_token(token).map(|value| (name, value)))
            });
            vec![Bitflags { full_name: (names.id)(), int, flags }]
        }
        Shape::Option(inner, _) | Shape::Array(inner, _) | Shape::MaskedMap(inner, _) => {
            bitflags(inner)
        }
        Shape::Masked(masked) => bitflags(masked.shape),
        Shape::Boxed(edge) | Shape::List(edge) | Shape::Map(edge, _) => bitflags(edge()),
        Shape::Tuple(ref tuple) => {
            let mut sets = Vec::new();
            for set in tuple.members.iter().flat_map(|(_, member)| bitflags(member)) {
                if !sets.contains(&set) {
                    sets.push(set);
                }
            }
            sets
        }
        _ => Vec::new(),
    }
}

fn presence(presence: &schema::Presence, field: KeyedShape) -> Presence {
    Presence {
        default: Value::new(Some(field.leaf()), presence.default),
        predicate: presence.predicate.map(|it| predicate(&it, field)),
        lossy: presence.lossy,
        shared: presence.shared,
    }
}

fn predicate(predicate: &schema::Predicate, field: KeyedShape) -> Predicate {
    let mut tested = Some(field);
    let path = predicate.path.iter().map(|&name| {
        let member = tested.and_then(|keyed| unboxed(keyed).part(name));
        tested = member.map(|member| member.keyed);
        PathStep { name, index: member.map(|member| member.index) }
    });
    Predicate {
        path: path.collect(),
        op: predicate.op,
        constant: Value::new(tested.map(KeyedShape::leaf), predicate.constant),
        rounds_to_scale: predicate.keys.scale.is_some() || predicate.keys.clamp,
    }
}

/// What lies inside any arrays and boxes. A path passes through a box as Rust's `.` does.
fn unboxed(keyed: KeyedShape) -> KeyedShape {
    match keyed.shape.leaf() {
        Shape::Boxed(edge) => unboxed(keyed.with(edge())),
        _ => keyed,
    }
}

/// An element of this array or list.
fn element_of(container: KeyedShape) -> KeyedShape {
    match container.outermost() {
        Outermost::List(edge, _) => container.element(edge()),
        _ => container.with(container.shape.element()),
    }
}

/// The contents of the outermost `Option` or list.
fn growing_contents(keyed: KeyedShape) -> Option<KeyedShape> {
    match keyed.outermost() {
        Outermost::Array(inner, _) | Outermost::MaskedMap(inner, _) => growing_contents(inner),
        Outermost::Boxed(edge) => growing_contents(keyed.with(edge())),
        Outermost::Masked(masked) => growing_contents(element_of(keyed.with(masked.shape))),
        Outermost::Map(edge, _, MapKind::Map) => match edge() {
            Shape::Tuple(entry) => growing_contents(keyed.element(entry.members[1].1)),
            _ => None,
        },
        Outermost::Option(inner) => Some(inner),
        Outermost::List(edge, _) => Some(keyed.element(edge())),
        _ => None,
    }
}

fn new_baselines(first: Option<&ContentDefault>, field: KeyedShape) -> Vec<Value> {
    let mut contents = Some(field);
    let baselines = core::iter::successors(first, |link| link.inner).map(|link| {
        contents = contents.and_then(growing_contents);
        Value::new(contents, link.default)
    });
    baselines.collect()
}

/// Keeps one of each definition, and renumbers what mentions them.
///
/// The compiler may copy a constant, so one type can be found at several addresses. Two
/// definitions are copies if they are equal in everything, and so are the types that they mention.
fn merge_copies(roots: &mut [Type], definitions: Vec<Definition>) -> Vec<Definition> {
    let mut namesakes: BTreeMap<&str, Vec<Definition>> = BTreeMap::new();
    let alike = group_equal(definitions.iter().map(|definition| {
        let mut without_ids = definition.clone();
        without_ids.renumber(&|_| TypeId(0));
        let known = namesakes.entry(definition.full_name).or_default();
        let position = known.iter().position(|other| *other == without_ids).unwrap_or_else(|| {
            known.push(without_ids);
            known.len() - 1
        });
        (definition.full_name, position)
    }));
    let mentions = |it: &Definition| it.mentions().into_iter().map(|id| id.0).collect();
    let classes = split_by_mentions(alike, &definitions.iter().map(mentions).collect::<Vec<_>>());

    let new_id = |id: TypeId| TypeId(classes[id.0]);
    roots.iter_mut().for_each(|root| root.renumber(&new_id));
    let mut merged = Vec::new();
    for (mut definition, &class) in definitions.into_iter().zip(&classes) {
        if class == merged.len() {
            definition.renumber(&new_id);
            merged.push(definition);
        }
    }
    merged
}
