//! Refusing a declaration that the target language cannot represent.

use flagpack::schema::registry::{
    Field, Integer, Length, Presence, Record, Registry, Role, Type, Value,
};
use flagpack::schema::{Domain, Int, Len, Repr, Shape};

use super::records::word::unsigned_for;
use super::state::Lower;
use super::values::adjust::writable;
use super::values::int::int_format;
use crate::Error;
use crate::plan::Key;

/// The key of the replica of the type `name`, from each that `Export::replica` was given for it.
pub fn replica_key(
    name: &str,
    shapes: impl Iterator<Item = &'static Shape>,
) -> Result<Option<Key>, Error> {
    let mut found = None;
    for key in Registry::new(shapes).roots {
        let Type::Int(Integer {
            int: int @ Int { bytes: ..=8, .. },
            domain: domain @ (Domain::Any | Domain::NonZero),
            ..
        }) = key
        else {
            return Err(Error::new(
                name,
                "the key of its replica must be an integer of up to 64 bits",
            ));
        };
        let key = Key {
            int,
            lowest: (domain == Domain::NonZero).into(),
            highest: u64::MAX >> (64 - int.bits()),
        };
        if found.replace(key).is_some_and(|earlier| earlier != key) {
            return Err(Error::new(name, "it has replicas with two types of key"));
        }
    }
    Ok(found)
}

impl Lower<'_> {
    /// Records the first reason why the export fails.
    fn reject(&mut self, reason: impl Into<String>) {
        self.error.get_or_insert_with(|| Error::new(&self.place, reason));
    }

    /// Refuses an integer that the target cannot hold, given its `bits` on the wire.
    pub fn check_int(&mut self, int: Int, bits: u32) {
        if !(self.target.holds)(int, bits.min(int.bits() - u32::from(int.signed))) {
            self.reject(format!("{int} is too wide for {}", self.target.name));
        }
    }

    /// Refuses a flags word that is too wide, and blames the field with the highest bit.
    pub fn check_word(&mut self, record: &Record) {
        let Some(word) = &record.word else { return };
        let (bits, name) =
            (unsigned_for(int_format(word.integer).int.bits()).bits(), self.target.name);
        if bits > self.target.word_bits {
            let top = record.fields.iter().max_by_key(|field| field.bits.iter().max());
            self.place = format!("{}.{}", self.place, top.map_or("", |field| field.name));
            self.reject(format!("its flags word of {bits} bits is too wide for {name}"));
        }
    }

    pub fn check_field(&mut self, field: &Field) {
        match (&field.role, field.unit()) {
            (Role::InWord, Type::Int(integer)) => {
                self.check_overlap(*integer);
                self.check_int(integer.int, field.bits.len() as u32)
            }
            _ => field.ty.visit(&mut |part| self.check_type(part)),
        }
        if let Role::Presence(presence) | Role::When(presence) = &field.role {
            self.check_presence(field.unit(), presence);
        }
        self.check_constants(field.nested_delta.iter().flatten());
    }

    /// Refuses a default that fails its `via`, and so has no form in a port.
    pub fn check_constants<'a>(&mut self, constants: impl IntoIterator<Item = &'a Value>) {
        if constants.into_iter().any(|value| matches!(value, Value::Untyped(_))) {
            self.reject("its default does not convert to the type that is written");
        }
    }

    fn check_presence(&mut self, unit: &Type, presence: &Presence) {
        let predicate = presence.predicate.as_ref();
        if predicate.is_some_and(|it| self.registry.tested_type(unit, it).is_none()) {
            self.reject("its `present_if` tests something that is not on the wire");
        }
        self.check_constants(
            predicate.map(|it| &it.constant).into_iter().chain([&presence.default]),
        );
    }

    fn check_overlap(&mut self, integer: Integer) {
        let [least, most] = writable(integer);
        if least > integer.int.max() || most < integer.int.min() {
            self.reject("its `offset` leaves no value that can be written");
        }
    }

    fn holds_float(&self, wire: &Type) -> bool {
        self.registry.any_within(wire, |it| {
            matches!(it, Type::Float(..) | Type::Scaled(..) | Type::Rotation(..))
        })
    }

    fn check_type(&mut self, wire: &Type) {
        const HAND_WRITTEN: &str =
            "it has a hand-written codec, from `with` or its own impl, which exists only in Rust";
        if let Type::Int(integer) = *wire {
            self.check_overlap(integer);
        }
        match *wire {
            Type::Masked(ref container, _, ref presence) => {
                let element = container.contents().expect("it is an array or a list");
                self.check_presence(element, presence);
            }
            Type::Int(Integer { int, repr: Repr::Fixed(fixed), .. }) => {
                self.check_int(int, fixed.bits() - u32::from(fixed.signed))
            }
            Type::Int(Integer { int, .. }) | Type::Scaled(_, _, Integer { int, .. }) => {
                self.check_int(int, u32::MAX)
            }
            Type::Map(ref entry, _, kind) if self.holds_float(entry.key(kind)) => {
                self.reject("a float cannot be part of a key")
            }
            Type::List(ref element, Length { len: Len::Padded(_), .. }) if !element.is_byte() => {
                self.reject("a `len` that is a number is for a string, or a list of plain bytes")
            }
            Type::HandWritten(..) => self.reject(HAND_WRITTEN),
            _ => {}
        }
    }
}
