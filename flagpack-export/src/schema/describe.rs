//! From the registry to the schema file.

use std::collections::HashMap;
use std::slice;

use flagpack::schema::registry::{self, Registry, TypeId, Value};
use flagpack::schema::{self as shape, Comparison, Int, Len, OwnSize, Repr, Span};

use super::constant::{self, hex};
use super::json::{FORMAT, VERSION};
use super::{
    Body, Coding, Constant, Definition, Domain, End, Enum, Field, Integer, Length, Predicate,
    Presence, Record, Role, Root, Scaled, Schema, Size, Subject, Term, Test, Type, Variant, Width,
    Word,
};
use crate::{Error, Export, type_name};

impl Schema {
    /// The schema of `export`, whose roots are all derived types.
    pub fn of(export: &Export) -> Result<Self, Error> {
        let keys = export.roots.iter().filter_map(|root| root.key);
        let registry = Registry::new(export.roots.iter().map(|root| root.shape).chain(keys));
        let describer = Describer { names: names(&registry), registry: &registry };
        let ids = (0..registry.definitions.len()).map(TypeId);
        let mut types: Vec<_> = ids.map(|id| describer.definition(id)).collect();
        types.sort_by(|a, b| a.name.cmp(&b.name));
        let (name, roots) = (export.name.clone(), describer.roots(export)?);
        Ok(Self { format: FORMAT.to_owned(), version: VERSION, name, roots, types })
    }
}

/// The name of each type, by its [`TypeId`]. Only namesakes have their modules, so that moving a
/// type changes nothing. Those that still clash are numbered.
fn names(registry: &Registry) -> Vec<String> {
    let split: Vec<_> =
        registry.definitions.iter().map(|it| type_name::split(it.full_name)).collect();
    let mut namesakes = HashMap::<&str, usize>::new();
    split.iter().for_each(|(name, _)| *namesakes.entry(name).or_default() += 1);
    let mut taken = HashMap::<String, usize>::new();
    let unique = |(name, modules): &(String, Vec<String>)| {
        let below_crate = modules.iter().skip(1).filter(|_| namesakes[&name[..]] > 1);
        let name = crate::print::join(below_crate.chain([name]), "::");
        match *taken.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => name,
            count => format!("{name}#{count}"),
        }
    };
    split.iter().map(unique).collect()
}

struct Describer<'a> {
    registry: &'a Registry,
    names: Vec<String>,
}

/// The baselines of a field's nested delta that are still to be placed, from the outside in.
type Baselines<'a> = slice::Iter<'a, Value>;

impl Describer<'_> {
    /// One for each type, however many times it was added.
    fn roots(&self, export: &Export) -> Result<Vec<Root>, Error> {
        let (types, keys) = self.registry.roots.split_at(export.roots.len());
        let (mut roots, mut keys) = (Vec::<Root>::new(), keys.iter());
        for (added, ty) in export.roots.iter().zip(types) {
            let name = &self.names[ty.mentions()[0].0];
            let index = roots.iter().position(|root| root.name == *name).unwrap_or_else(|| {
                roots.push(Root { name: name.clone(), state: None, replica: None });
                roots.len() - 1
            });
            let root = &mut roots[index];
            if let Some(default) = &added.default {
                root.state = Some(self.constant(ty, default));
            }
            if let Some(key) = added.key.and_then(|_| keys.next()).map(|key| self.replica_key(key))
            {
                if root.replica.as_ref().is_some_and(|earlier| *earlier != key) {
                    return Err(Error::new(name, "it has replicas with two types of key"));
                }
                root.replica = Some(key);
            }
        }
        Ok(roots)
    }

    /// An integer key is sent as a code, which depends on its sign but not on its width.
    fn replica_key(&self, key: &registry::Type) -> Type {
        match *key {
            registry::Type::Int(it) if it.int.bytes <= 8 => {
                Type::Int(integer(registry::Integer { repr: Repr::Varint, offset: 0, ..it }))
            }
            _ => self.plain(key),
        }
    }

    fn definition(&self, id: TypeId) -> Definition {
        let it = &self.registry[id];
        let body = match &it.body {
            registry::Body::Struct(record) => Body::Struct(self.record(record)),
            registry::Body::Enum(tag, variants) => Body::Enum(Enum {
                size: it.size.map(size),
                tag: integer(*tag),
                variants: variants.iter().map(|variant| self.variant(variant)).collect(),
            }),
        };
        Definition {
            name: self.names[id.0].clone(),
            delta: it.delta,
            magic: magic(&it.magic),
            body,
        }
    }

    fn variant(&self, it: &registry::Variant) -> Variant {
        let (tag, record) = ((!it.is_other).then_some(it.tag), self.record(&it.record));
        Variant { name: it.name.to_owned(), tag, magic: magic(&it.magic), record }
    }

    fn record(&self, record: &registry::Record) -> Record {
        let word = record.word.as_ref().map(|word| Word {
            coding: integer(word.integer).coding(),
            position: word.position,
            extend: word.extend.clone(),
            always: (0..128).filter(|bit| word.always >> bit & 1 == 1).collect(),
            extensible: word.extensible,
        });
        let fields = record.fields.iter().map(|field| self.field(record, field)).collect();
        Record { size: record.size.map(size), skips_rest: record.skips_rest, word, fields }
    }

    fn field(&self, record: &registry::Record, field: &registry::Field) -> Field {
        let name_of = |index: usize| record.fields[index].name.to_owned();
        let subject = |subject| match subject {
            shape::Subject::Context => Subject::Context,
            shape::Subject::Field(index) => Subject::Field(name_of(index)),
        };
        let term = |it: &shape::Term| Term {
            subject: subject(it.subject),
            test: test(it.test),
            constant: it.constant,
        };
        let unit = field.unit();
        let mut ty =
            self.ty(&field.ty, &mut field.nested_delta.as_deref().unwrap_or_default().iter());
        let role = match &field.role {
            registry::Role::Always => Role::Always,
            registry::Role::Tag => Role::Tag,
            registry::Role::Presence(presence) => self.presence(unit, presence),
            registry::Role::Narrow(small) => {
                Role::Narrow(coding(Repr::Fixed(*small), *small, unit.is_big_endian_int()))
            }
            registry::Role::InWord => {
                move_to_word(&mut ty, &field.ty, field.bits.len() as u32);
                Role::InWord
            }
            registry::Role::When(presence) => Role::When {
                terms: field.condition.iter().map(term).collect(),
                default: (!matches!(unit, registry::Type::Option(_)))
                    .then(|| self.default(unit, presence)),
            },
        };
        let flags = |set: &registry::Bitflags| {
            let named = set.flags.iter();
            named
                .map(|(name, value)| {
                    ((*name).to_owned(), constant::describe(self.registry, None, value))
                })
                .collect()
        };
        Field {
            name: field.name.to_owned(),
            bits: field.bits.to_vec(),
            ty,
            role,
            each: field.each,
            inverted: field.inverted,
            count: field.count.iter().copied().map(name_of).collect(),
            context: field.context.map(subject),
            align: (field.align > 1).then_some(field.align as u64),
            transient: field.transient,
            relative: field.relative,
            delta: field.is_nested(),
            bitflags: field.bitflags.iter().map(flags).collect(),
        }
    }

    fn presence(&self, unit: &registry::Type, presence: &registry::Presence) -> Role {
        let predicate = |it: &registry::Predicate| Predicate {
            path: it.path.iter().map(|step| step.name.to_owned()).collect(),
            test: test(shape::Test::Compare(it.op)),
            constant: constant::describe(
                self.registry,
                self.registry.tested_type(unit, it),
                &it.constant,
            ),
        };
        match unit {
            registry::Type::Bool => Role::IsTrue,
            registry::Type::Option(_) => Role::IsSome,
            _ => Role::IsPresent(Presence {
                default: self.default(unit, presence),
                present_if: presence.predicate.as_ref().map(predicate),
                lossy: presence.lossy,
            }),
        }
    }

    /// The default of the whole of `unit`. For an array, the registry has that of one element.
    fn default(&self, unit: &registry::Type, presence: &registry::Presence) -> Constant {
        match unit {
            registry::Type::Array(element, _) => constant::each(self.default(element, presence)),
            _ => self.constant(unit, &presence.default),
        }
    }

    fn constant(&self, ty: &registry::Type, value: &Value) -> Constant {
        constant::describe(self.registry, Some(ty), value)
    }

    /// A type that no nested delta enters.
    fn plain(&self, ty: &registry::Type) -> Type {
        self.ty(ty, &mut [].iter())
    }

    fn ty(&self, ty: &registry::Type, baselines: &mut Baselines<'_>) -> Type {
        use registry::Type as Wire;
        match ty {
            Wire::Bool => Type::Bool,
            Wire::Int(it) => Type::Int(integer(*it)),
            Wire::Float(bytes, big) => Type::Float { bits: bytes * 8, big: *big },
            Wire::Scaled(bytes, scale, steps) => Type::Scaled(Scaled {
                bits: bytes * 8,
                scale: format!("{:?}", scale.step),
                offset: (scale.offset != 0.0).then(|| format!("{:?}", scale.offset)),
                trunc: scale.trunc,
                wrap: scale.wrap,
                steps: Integer { clamp: scale.clamp, ..integer(*steps) },
            }),
            Wire::Rotation(_, bits, big) => Type::Quaternion { bits: *bits, big: *big },
            Wire::Text(it) => Type::Text(length(*it)),
            Wire::Boxed(inner)
            | Wire::Whole(inner)
            | Wire::Sentinel(inner, _)
            | Wire::Trailing(inner) => self.ty(inner, baselines),
            Wire::Option(inner) => Type::Option {
                baseline: baselines.next().map(|it| self.constant(inner, it)),
                none: if let Wire::Sentinel(_, none) = **inner { Some(none) } else { None },
                trailing: matches!(**inner, Wire::Trailing(_)),
                of: self.ty(inner, baselines).into(),
            },
            Wire::Array(element, len) => {
                Type::Array { of: self.ty(element, baselines).into(), len: *len as u64 }
            }
            Wire::Tuple(name, members) => Type::Tuple {
                name: name.map(str::to_owned),
                members: members.iter().map(|(_, member)| self.plain(member)).collect(),
            },
            Wire::List(element, it) => Type::List {
                baseline: baselines.next().map(|it| self.constant(element, it)),
                of: self.ty(element, baselines).into(),
                length: length(*it),
            },
            Wire::Map(entry, it, kind) => Type::Map {
                key: self.plain(entry.key(*kind)).into(),
                value: entry.value(*kind).map(|value| self.ty(value, baselines).into()),
                length: length(*it),
            },
            Wire::Masked(container, word, presence) => {
                let element = container.contents().expect("it is an array or a list");
                let of = match **container {
                    // Its new elements start from their default, and not from a baseline.
                    Wire::List(_, it) => Type::List {
                        of: self.ty(element, baselines).into(),
                        length: length(it),
                        baseline: None,
                    },
                    _ => self.ty(container, baselines),
                };
                Type::Masked {
                    of: of.into(),
                    word: integer(*word).coding(),
                    role: self.presence(element, presence).into(),
                }
            }
            Wire::MaskedMap(map, word) => Type::Masked {
                of: self.ty(map, baselines).into(),
                word: integer(*word).coding(),
                role: Box::default(),
            },
            Wire::Derived(id, frame) => {
                Type::Named { name: self.names[id.0].clone(), frame: frame.map(length) }
            }
            Wire::HandWritten(max_len, frame) => Type::HandWritten {
                max_len: max_len.map(|len| len as u64),
                frame: frame.map(length),
            },
        }
    }
}

/// Gives a number that lives in the word the width that it has there.
fn move_to_word(ty: &mut Type, wire: &registry::Type, bits: u32) {
    let signed = wire.layers().any(|layer| match layer {
        registry::Type::Int(it) | registry::Type::Scaled(_, _, it) => {
            it.int.signed && it.span.signed
        }
        _ => false,
    });
    if let Type::Int(number) | Type::Scaled(Scaled { steps: number, .. }) = ty {
        number.written_as = Some(Coding::InWord(Width(Span { bits, signed })));
    }
}

fn magic(bytes: &[u8]) -> Option<String> {
    (!bytes.is_empty()).then(|| hex(bytes))
}

/// The integer that a size or a length is.
const COUNT: Int = Int { bytes: 8, signed: false };

fn size(it: OwnSize) -> Size {
    Size {
        coding: coding(it.repr, COUNT, it.big),
        counts_all: it.counts_all,
        position: it.position,
    }
}

fn length(it: registry::Length) -> Length {
    let end = match it.len {
        Len::Prefix(repr) => End::Prefix(coding(repr, COUNT, it.big)),
        Len::Nul => End::Nul,
        Len::Rest => End::Rest,
        Len::Count => End::Count,
        Len::Padded(bytes) => End::Padded(bytes as u64),
        Len::Until(terminator) => End::Until(hex(terminator.bytes())),
    };
    Length { end, max: it.max.map(|max| max as u64) }
}

fn width(int: Int) -> Width {
    Width(Span::of(int))
}

fn coding(repr: Repr, own: Int, big: bool) -> Coding {
    let big = big && repr.has_byte_order();
    match repr {
        Repr::Fixed(int) => Coding::Fixed { width: width(int), big },
        Repr::Varint => Coding::Varint { signed: own.signed },
        Repr::Uvarint => Coding::Uvarint(width(own)),
        Repr::Escape(escapes) => Coding::Escape {
            markers: escapes.iter().map(|(byte, int)| (byte, width(int))).collect(),
            big,
        },
    }
}

fn integer(it: registry::Integer) -> Integer {
    let (own, coding) = (width(it.int), coding(it.repr, it.int, it.big));
    let only = match it.domain {
        shape::Domain::Any => None,
        shape::Domain::NonZero => Some(Domain::NonZero),
        shape::Domain::Char => Some(Domain::Char),
        shape::Domain::AtMost(most) => Some(Domain::AtMost(most)),
        shape::Domain::Seconds => Some(Domain::Seconds),
    };
    let written_as = (coding != Coding::Fixed { width: own, big: false }).then_some(coding);
    Integer { own, written_as, offset: it.offset, clamp: it.clamp, only }
}

fn test(test: shape::Test) -> Test {
    match test {
        shape::Test::Compare(Comparison::Eq) => Test::Eq,
        shape::Test::Compare(Comparison::Ne) => Test::Ne,
        shape::Test::Compare(Comparison::Lt) => Test::Lt,
        shape::Test::Compare(Comparison::Le) => Test::Le,
        shape::Test::Compare(Comparison::Gt) => Test::Gt,
        shape::Test::Compare(Comparison::Ge) => Test::Ge,
        shape::Test::AnyBit => Test::AnyBit,
    }
}
