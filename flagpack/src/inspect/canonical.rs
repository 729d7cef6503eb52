//! A layout as a series of numbers, in the grammar of `docs/inspecting.md`.
//! A change here changes every user's fingerprints.

use alloc::vec::Vec;

use super::describe::fresh_defaults;
use crate::schema::{
    Body, Definition, Field, Form, Len, Predicate, Record, Reflect, Repr, Role, Shape, Token, View,
};

#[derive(Default)]
pub(super) struct Numbers(Vec<Item>);

enum Item {
    Number(u128),
    Mention(&'static Definition),
}

/// Appends numbers of any integer type, `bool` or fieldless enum.
macro_rules! put {
    ($numbers:expr, $($number:expr),+) => {
        $numbers.0.extend([$(Item::Number($number as u128)),+])
    };
}

impl Numbers {
    pub(super) fn of_form(form: Form) -> Self {
        let mut numbers = Self::default();
        numbers.form(form);
        numbers
    }

    pub(super) fn of_definition(definition: &Definition) -> Self {
        let mut numbers = Self::default();
        numbers.definition(definition);
        numbers
    }

    pub(super) fn mentions(&self) -> impl Iterator<Item = &'static Definition> {
        self.0.iter().filter_map(|item| match item {
            Item::Mention(definition) => Some(*definition),
            Item::Number(_) => None,
        })
    }

    pub(super) fn resolve(&self, number_of: impl Fn(&Definition) -> usize) -> Vec<u128> {
        let resolve = |item: &Item| match *item {
            Item::Number(number) => number,
            Item::Mention(definition) => number_of(definition) as u128,
        };
        self.0.iter().map(resolve).collect()
    }

    fn list<T>(&mut self, items: &[T], mut each: impl FnMut(&mut Self, &T)) {
        put!(self, items.len());
        items.iter().for_each(|item| each(self, item));
    }

    fn option<T>(&mut self, item: Option<T>, each: impl FnMut(&mut Self, &T)) {
        self.list(item.as_slice(), each);
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.list(bytes, |this, &byte| put!(this, byte));
    }

    fn limit(&mut self, max: Option<usize>) {
        self.option(max, |this, &max| put!(this, max));
    }

    fn repr(&mut self, repr: Repr, form: Form) {
        match repr {
            Repr::Fixed(int) => put!(self, int.bytes, int.signed, form.spec.big && int.bytes > 1),
            Repr::Varint => put!(self, 0, 0, 0),
        }
    }

    fn len(&mut self, len: Len, form: Form) {
        match len {
            Len::Prefix(repr) => {
                put!(self, 0);
                self.repr(repr, form);
            }
            Len::Nul => put!(self, 1),
            Len::Rest => put!(self, 2),
            Len::Count => put!(self, 3),
        }
        self.limit(form.spec.max);
    }

    fn frame(&mut self, prefix: Option<Repr>, form: Form) {
        self.option(prefix, |this, &repr| this.len(Len::Prefix(repr), form));
    }

    fn form(&mut self, form: Form) {
        match form.view() {
            View::Bool => put!(self, 0),
            View::Int(int, repr) => {
                put!(self, 1, int.bytes, int.signed);
                self.repr(repr, form);
            }
            View::Float(bytes) => put!(self, 2, bytes, form.spec.big),
            View::Scaled(bytes, scale, repr) => {
                put!(self, 3, bytes, scale.step.to_bits(), scale.trunc, scale.wrap);
                self.repr(repr, form);
            }
            View::Text(len) => {
                put!(self, 4);
                self.len(len, form);
            }
            View::Option(inner) => {
                put!(self, 5);
                self.form(inner);
            }
            View::Array(element, len) => {
                put!(self, 6, len);
                self.form(element);
            }
            View::Tuple(tuple) => {
                put!(self, 7);
                self.list(tuple.members, |this, (_, shape)| this.form(form.with(shape)));
            }
            View::Boxed(edge) => self.form(form.with(edge())),
            View::List(edge, len) => {
                put!(self, 8);
                self.len(len, form);
                self.form(form.element(edge()));
            }
            View::Derived(definition, prefix) => {
                put!(self, 9);
                self.0.push(Item::Mention(definition));
                self.frame(prefix, form);
            }
            View::Opaque(max, prefix) => {
                put!(self, 10);
                self.limit(max);
                self.frame(prefix, form);
            }
        }
    }

    fn definition(&mut self, definition: &Definition) {
        put!(self, definition.delta);
        self.bytes(definition.magic);
        match &definition.body {
            Body::Struct(record) => {
                put!(self, 0);
                self.record(record);
            }
            Body::Enum(tag, variants) => {
                put!(self, 1);
                self.form(*tag);
                let mut variants: Vec<_> = variants.iter().collect();
                variants.sort_by_key(|variant| variant.tag);
                self.list(&variants, |this, variant| {
                    put!(this, variant.tag);
                    this.bytes(variant.magic);
                    this.record(&variant.record);
                });
            }
        }
    }

    fn record(&mut self, record: &Record) {
        self.option(record.word.as_ref(), |this, word| {
            this.repr(word.form.spec.repr.unwrap_or(Repr::Varint), word.form);
            put!(this, word.position, word.always);
            this.bytes(word.extend);
        });
        self.list(record.fields, Self::field);
    }

    fn field(&mut self, field: &Field) {
        self.form(field.form);
        let mut factors = field.count.to_vec();
        factors.sort_unstable();
        self.list(&factors, |this, &factor| put!(this, factor));
        self.bytes(field.bits);
        put!(self, field.inverted, field.each, field.transient);
        match &field.role {
            Role::Always => put!(self, 0),
            Role::Presence(presence) if field.units().0.shape.is_switch() => {
                put!(self, 1, presence.shared);
            }
            Role::Presence(presence) => {
                put!(self, 2, presence.shared, presence.lossy);
                self.constant(presence.default);
                self.option(presence.predicate, |this, test| this.predicate(test, field));
            }
            Role::Narrow(int) => {
                put!(self, 3);
                self.repr(Repr::Fixed(*int), field.form);
            }
            Role::InWord => put!(self, 4),
        }
        self.option(fresh_defaults(field), |this, defaults| {
            this.list(defaults, |this, &default| this.constant(default));
        });
    }

    fn predicate(&mut self, predicate: &Predicate, field: &Field) {
        let mut shape = Some(field.form.shape);
        self.list(predicate.path, |this, name| {
            let member = shape.and_then(|shape| member(shape, name));
            shape = member.map(|(_, shape)| shape);
            match member {
                Some((index, _)) => put!(this, 0, index),
                None => {
                    put!(this, 1);
                    this.bytes(name.as_bytes());
                }
            }
        });
        put!(self, predicate.op);
        self.constant(predicate.constant);
    }

    fn constant(&mut self, reflect: Reflect) {
        reflect(&mut |token| match token {
            Token::Bool(value) | Token::Option(value) => put!(self, 1, value),
            Token::Signed(value) | Token::Tag(value) => put!(self, 1, value),
            Token::Unsigned(value) => put!(self, 1, value),
            Token::F32(value) => put!(self, 1, value.to_bits()),
            Token::F64(value) => put!(self, 1, value.to_bits()),
            Token::Len(len) => put!(self, 1, len),
            Token::Text(text) => {
                put!(self, 1, text.len());
                text.bytes().for_each(|byte| put!(self, 1, byte));
            }
            Token::Bytes(bytes) => bytes.iter().for_each(|&byte| put!(self, 1, byte)),
            Token::Heap(_) => {}
        });
        put!(self, 0);
    }
}

/// The position and the shape of the member `name`, if it is on the wire.
fn member(shape: &'static Shape, name: &str) -> Option<(usize, &'static Shape)> {
    match shape.leaf() {
        Shape::Boxed(edge) => member(edge(), name),
        Shape::Tuple(tuple) => {
            let index = tuple.members.iter().position(|member| member.0 == name)?;
            Some((index, tuple.members[index].1))
        }
        Shape::Derived(Definition { body: Body::Struct(record), .. }) => {
            let index = record.fields.iter().position(|field| field.name == name)?;
            Some((index, record.fields[index].form.shape))
        }
        _ => None,
    }
}
