//! What a schema file must get right beyond its syntax. The comparison relies on all of it.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::{Body, Definition, Field, Record, Role, Schema, Subject, Type};

/// The error says what is wrong, and where.
type Checked = Result<(), String>;

fn require(holds: bool, place: &str, otherwise: &str) -> Checked {
    if holds { Ok(()) } else { Err(format!("{place} {otherwise}")) }
}

fn all_differ<T: Eq + Hash>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    items.into_iter().all(|item| seen.insert(item))
}

fn are_bits(bits: &[u8]) -> bool {
    bits.iter().all(|bit| *bit < 128) && all_differ(bits)
}

impl Schema {
    pub(super) fn validate(&self) -> Checked {
        require(
            all_differ(self.types.iter().map(|it| &it.name)),
            "it",
            "has two types of one name",
        )?;
        require(
            all_differ(self.roots.iter().map(|it| &it.name)),
            "it",
            "has two roots of one name",
        )?;
        for root in &self.roots {
            let place = format!("the root {}", root.name);
            require(self.find(&root.name).is_some(), &place, "is not among the types")?;
            root.replica.iter().try_for_each(|key| self.check_type(&place, key))?;
        }
        for definition in &self.types {
            if let Body::Enum(it) = &definition.body {
                let are_distinct = all_differ(it.variants.iter().map(|it| &it.name))
                    && all_differ(it.variants.iter().map(|it| it.tag));
                require(are_distinct, &definition.name, "has two variants of one name or tag")?;
            }
            definition
                .records()
                .iter()
                .try_for_each(|(place, record)| self.check_record(place, record))?;
        }
        self.check_no_endless_struct()
    }

    fn check_record(&self, place: &str, record: &Record) -> Checked {
        let names: HashSet<_> = record.fields.iter().map(|it| &it.name).collect();
        require(names.len() == record.fields.len(), place, "has two fields of one name")?;
        let mut positions = record
            .word
            .iter()
            .map(|it| it.position)
            .chain(record.size.iter().map(|it| it.position));
        require(
            positions.all(|it| it <= names.len()),
            place,
            "has its word or its size after a field that it lacks",
        )?;
        let is_sound =
            record.word.iter().all(|word| are_bits(&word.extend) && are_bits(&word.always));
        require(is_sound, place, "has a bit that is repeated, or above 127")?;
        for field in &record.fields {
            let place = format!("{place}.{}", field.name);
            let has_bits = !matches!(field.role, Role::Always | Role::When { .. } | Role::Tag);
            require(are_bits(&field.bits), &place, "has a bit that is repeated, or above 127")?;
            require(
                has_bits != field.bits.is_empty(),
                &place,
                "has bits that do not suit its role",
            )?;
            require(!has_bits || record.word.is_some(), &place, "has bits but no flags word")?;
            require(
                named_fields(field).all(|name| names.contains(name)),
                &place,
                "names a field that is not there",
            )?;
            self.check_type(&place, &field.ty)?;
        }
        Ok(())
    }

    fn check_type(&self, place: &str, ty: &Type) -> Checked {
        let is_finite = |text: &String| text.parse().is_ok_and(f64::is_finite);
        let is_float = |bits: &u8| [32, 64].contains(bits);
        match ty {
            Type::Named { name, .. } if self.find(name).is_none() => {
                Err(format!("{place} has the type {name}, which is not there"))
            }
            Type::Float { bits, .. } => {
                require(is_float(bits), place, "is a float of no known width")
            }
            Type::Scaled(it) => require(
                is_float(&it.bits) && it.offset.iter().chain([&it.scale]).all(is_finite),
                place,
                "has a width, a scale or an offset that no float has",
            ),
            _ => ty.parts().into_iter().try_for_each(|part| self.check_type(place, part)),
        }
    }

    /// Refuses a struct that always holds itself, and so has no value. It takes away each type
    /// whose parts are all gone, in a loop, since a chain of types may be deeper than the stack.
    fn check_no_endless_struct(&self) -> Checked {
        let mut parts_left = HashMap::<&str, usize>::new();
        let mut holders = HashMap::<&str, Vec<&str>>::new();
        for definition in &self.types {
            let parts = always_held(definition);
            parts_left.insert(&definition.name, parts.len());
            parts
                .into_iter()
                .for_each(|part| holders.entry(part).or_default().push(&definition.name));
        }
        let mut finite: Vec<_> =
            parts_left.iter().filter(|it| *it.1 == 0).map(|it| *it.0).collect();
        while let Some(name) = finite.pop() {
            for holder in holders.remove(name).unwrap_or_default() {
                let left = parts_left.entry(holder).and_modify(|left| *left -= 1).or_default();
                finite.extend((*left == 0).then_some(holder));
            }
        }
        self.types.iter().try_for_each(|it| {
            require(
                parts_left[&it.name[..]] == 0,
                &it.name,
                "holds a struct that always holds itself",
            )
        })
    }
}

/// The fields that the keys of `field` name.
fn named_fields(field: &Field) -> impl Iterator<Item = &String> {
    let terms = if let Role::When { terms, .. } = &field.role { &terms[..] } else { &[] };
    let subjects = terms.iter().map(|term| &term.subject).chain(&field.context);
    subjects
        .filter_map(|it| if let Subject::Field(name) = it { Some(name) } else { None })
        .chain(&field.count)
}

/// The derived types that are fields of a struct, and are always sent.
fn always_held(definition: &Definition) -> Vec<&str> {
    let Body::Struct(record) = &definition.body else { return Vec::new() };
    let held = record.fields.iter().filter_map(|field| match (&field.role, &field.ty) {
        (Role::Always, Type::Named { name, .. }) => Some(&name[..]),
        _ => None,
    });
    held.collect()
}
