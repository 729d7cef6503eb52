//! A layout as the series of numbers that is hashed, in the grammar of `docs/inspecting.md`.
//!
//! Changing what a released declaration gives here would change its fingerprint.

use alloc::vec::Vec;

use crate::schema::registry::{
    Body, Definition, Field, Integer, Length, Predicate, Record, Role, Type, TypeId, Value,
};
use crate::schema::{Domain, Len, OwnSize, Repr, Subject, Test, Token};

/// The series for one type. The numbers of the derived types that it mentions are not known until
/// all have been compared, so each is a 0 until [`Self::filled_in`].
#[derive(Default)]
pub(super) struct Numbers {
    pub(super) series: Vec<u128>,
    /// Each derived type that it mentions, with the place of its number in `series`.
    pub(super) mentions: Vec<(TypeId, usize)>,
}

/// Appends numbers of any integer type, `bool` or fieldless enum.
macro_rules! put {
    ($numbers:expr, $($number:expr),+) => {
        $numbers.series.extend([$($number as u128),+])
    };
}

impl Numbers {
    pub(super) fn of_type(ty: &Type) -> Self {
        let mut numbers = Self::default();
        numbers.ty(ty);
        numbers
    }

    pub(super) fn of_definition(definition: &Definition) -> Self {
        let mut numbers = Self::default();
        numbers.definition(definition);
        numbers
    }

    /// The series, with the number of each type that it mentions.
    pub(super) fn filled_in(&self, number_of: impl Fn(TypeId) -> usize) -> Vec<u128> {
        let mut series = self.series.clone();
        self.mentions.iter().for_each(|&(id, place)| series[place] = number_of(id) as u128);
        series
    }

    fn list<T>(&mut self, items: &[T], mut each: impl FnMut(&mut Self, &T)) {
        put!(self, items.len());
        items.iter().for_each(|item| each(self, item));
    }

    fn option<T>(&mut self, item: &Option<T>, each: impl FnMut(&mut Self, &T)) {
        self.list(item.as_slice(), each);
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.list(bytes, |this, &byte| put!(this, byte));
    }

    fn limit(&mut self, max: Option<usize>) {
        self.option(&max, |this, &max| put!(this, max));
    }

    fn repr(&mut self, repr: Repr, big: bool) {
        match repr {
            Repr::Fixed(int) => put!(self, int.bytes, int.signed, big && int.bytes > 1),
            Repr::Varint => put!(self, 0, 0, 0),
            Repr::Uvarint => put!(self, 0, 1, 0),
            Repr::Escape(escapes) => {
                put!(self, 0, 2, big && repr.has_byte_order());
                let escapes: Vec<_> = escapes.iter().collect();
                self.list(&escapes, |this, (marker, int)| put!(this, *marker, int.bytes));
            }
        }
    }

    fn length(&mut self, length: &Length) {
        match length.len {
            Len::Prefix(repr) => {
                put!(self, 0);
                self.repr(repr, length.big);
            }
            Len::Nul => put!(self, 1),
            Len::Rest => put!(self, 2),
            Len::Count => put!(self, 3),
            Len::Padded(bytes) => put!(self, 4, bytes),
            Len::Until(terminator) => {
                put!(self, 5);
                self.bytes(terminator.bytes());
            }
        }
        self.limit(length.max);
    }

    /// Goes before the number that it limits.
    fn domain(&mut self, domain: Domain) {
        match domain {
            Domain::Any => {}
            Domain::NonZero => put!(self, 13, 0),
            Domain::Char => put!(self, 13, 1),
            Domain::AtMost(most) => put!(self, 13, 2, most),
            Domain::Seconds => put!(self, 13, 3),
        }
    }

    fn ty(&mut self, ty: &Type) {
        match ty {
            Type::Bool => put!(self, 0),
            Type::Int(Integer { int, repr, big, domain, offset, clamp, span }) => {
                self.domain(*domain);
                let loses_sign = int.signed && !span.signed && *repr == Repr::Fixed(*int);
                if *offset != 0 || *clamp || loses_sign {
                    put!(self, 14, *offset, *clamp);
                }
                put!(self, 1, int.bytes, int.signed);
                self.repr(*repr, *big);
            }
            Type::Float(bytes, big) => put!(self, 2, *bytes, *big),
            Type::Scaled(bytes, scale, steps) => {
                self.domain(steps.domain);
                if scale.offset != 0.0 || scale.clamp {
                    put!(self, 14, scale.offset.to_bits(), scale.clamp);
                }
                put!(self, 3, *bytes, scale.step.to_bits(), scale.trunc, scale.wrap);
                self.repr(steps.repr, steps.big);
            }
            Type::Text(length) => {
                put!(self, 4);
                self.length(length);
            }
            Type::Option(contents) => {
                put!(self, 5);
                self.ty(contents);
            }
            Type::Array(element, len) => {
                put!(self, 6, *len);
                self.ty(element);
            }
            Type::Tuple(_, members) => {
                put!(self, 7);
                self.list(members, |this, (_, member)| this.ty(member));
            }
            Type::Boxed(contents) | Type::Whole(contents) => self.ty(contents),
            Type::Map(entry, length, kind) => {
                put!(self, 11, *kind);
                self.length(length);
                self.ty(entry);
            }
            Type::Rotation(_, bits, big) => put!(self, 15, *bits, *big),
            Type::Masked(container, word, presence) => {
                put!(self, 16, presence.lossy);
                self.repr(word.repr, word.big);
                self.ty(container);
                self.constant(&presence.default);
                self.option(&presence.predicate, Self::predicate);
            }
            Type::Trailing(contents) => {
                put!(self, 18);
                self.ty(contents);
            }
            Type::MaskedMap(map, word) => {
                put!(self, 19);
                self.repr(word.repr, word.big);
                self.ty(map);
            }
            Type::Sentinel(number, none) => {
                put!(self, 12, *none);
                self.ty(number);
            }
            Type::List(element, length) => {
                put!(self, 8);
                self.length(length);
                self.ty(element);
            }
            Type::Derived(id, frame) => {
                put!(self, 9, 0);
                self.mentions.push((*id, self.series.len() - 1));
                self.option(frame, Self::length);
            }
            Type::HandWritten(max_len, frame) => {
                put!(self, 10);
                self.limit(*max_len);
                self.option(frame, Self::length);
            }
        }
    }

    fn definition(&mut self, definition: &Definition) {
        self.own_size(definition.size);
        put!(self, definition.delta);
        self.bytes(&definition.magic);
        match &definition.body {
            Body::Struct(record) => {
                put!(self, 0);
                self.record(record);
            }
            Body::Enum(tag, variants) => {
                put!(self, 1 + u8::from(variants.iter().any(|it| it.is_other)));
                self.ty(&Type::Int(*tag));
                let (mut variants, other): (Vec<_>, Vec<_>) =
                    variants.iter().partition(|it| !it.is_other);
                variants.sort_by_key(|variant| variant.tag);
                self.list(&variants, |this, variant| {
                    put!(this, variant.tag);
                    this.bytes(&variant.magic);
                    this.record(&variant.record);
                });
                for variant in other {
                    self.bytes(&variant.magic);
                    self.record(&variant.record);
                }
            }
        }
    }

    fn own_size(&mut self, size: Option<OwnSize>) {
        if let Some(OwnSize { repr, big, counts_all, position }) = size {
            put!(self, 20, counts_all, position);
            self.repr(repr, big);
        }
    }

    fn subject(&mut self, subject: Subject) {
        put!(self, if let Subject::Field(index) = subject { index + 1 } else { 0 });
    }

    fn record(&mut self, record: &Record) {
        self.own_size(record.size);
        if record.word.as_ref().is_some_and(|word| word.extensible) {
            put!(self, 21);
        }
        self.option(&record.word, |this, word| {
            this.repr(word.integer.repr, word.integer.big);
            put!(this, word.position, word.always);
            this.bytes(&word.extend);
        });
        self.list(&record.fields, Self::field);
    }

    fn field(&mut self, field: &Field) {
        if field.relative {
            put!(self, 17);
        }
        if field.align > 1 {
            put!(self, 22, field.align);
        }
        if let Some(subject) = field.context {
            put!(self, 23);
            self.subject(subject);
        }
        self.ty(&field.ty);
        let mut factors = field.count.clone();
        factors.sort_unstable();
        self.list(&factors, |this, &factor| put!(this, factor));
        self.bytes(&field.bits);
        put!(self, field.inverted, field.each, field.transient);
        match &field.role {
            Role::Always => put!(self, 0),
            Role::Presence(presence) if field.unit().is_bool_or_option() => {
                put!(self, 1, presence.shared);
            }
            Role::Presence(presence) => {
                put!(self, 2, presence.shared, presence.lossy);
                self.constant(&presence.default);
                self.option(&presence.predicate, Self::predicate);
            }
            Role::Narrow(small) => {
                put!(self, 3);
                self.repr(Repr::Fixed(*small), field.unit().is_big_endian_int());
            }
            Role::InWord => put!(self, 4),
            Role::When(presence) => {
                put!(self, 5);
                self.list(&field.condition, |this, term| {
                    this.subject(term.subject);
                    put!(
                        this,
                        if let Test::Compare(op) = term.test { op as u8 } else { 6 },
                        term.constant
                    );
                });
                self.constant(&presence.default);
            }
            Role::Tag => put!(self, 6),
        }
        self.option(&field.nested_delta, |this, baselines| this.list(baselines, Self::constant));
    }

    fn predicate(&mut self, predicate: &Predicate) {
        self.list(&predicate.path, |this, step| match step.index {
            Some(index) => put!(this, 0, index),
            None => {
                put!(this, 1);
                this.bytes(step.name.as_bytes());
            }
        });
        put!(self, predicate.op);
        self.constant(&predicate.constant);
    }

    fn constant(&mut self, value: &Value) {
        value.flatten(&mut |token| match token {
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
            Token::Heap(_) | Token::More(_) => {}
        });
        put!(self, 0);
    }
}
