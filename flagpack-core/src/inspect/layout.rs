//! A type's layout as text.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use super::canonical::Canonical;
use super::text;
use crate::codec::{Encode, shape_of};
use crate::schema::registry::wording::{self, Style, join, with_keys};
use crate::schema::registry::{
    Body, Claim, Field, Owner, Record, Registry, Type, TypeId, Value, Word,
};
use crate::schema::{OwnSize, Size, Token};

/// Describes how `T` is written: its smallest and largest size, its fields in wire order, and what
/// each bit of its flags word means, free bits included. Each type within it follows, once.
///
/// The text depends only on the declarations, so a test can compare it with a committed snapshot
/// and show a change to the format as a diff.
///
/// ```
/// # use flagpack::FlagPack;
/// #[derive(FlagPack)]
/// struct Tile {
///     #[flag(bits = 0..=3)] blocked: u8,
///     #[flag(bit = 4, present_if = "> 0")] graphic: i16,
///     #[flag(bit = 5)] #[wire(len = u8, max = 40)] sign: Option<String>,
/// }
///
/// assert_eq!(flagpack::layout::<Tile>(), "\
/// struct Tile: 1 to 44 bytes
///   field    bytes    bits  type
///   (flags)  1              u8
///   blocked  0        0-3   u8
///   graphic  0 to 2   4     i16
///   sign     0 to 41  5     Option<string (len u8, max 40)>
///
///   bit  field    meaning
///   0-3  blocked  holds its value
///   4    graphic  set if > 0, else it is 0
///   5    sign     set if Some
///   6-7  (free)
/// ");
/// ```
///
/// Numbers are little-endian unless it says otherwise. Types that share a name are told apart as
/// `Name` and `Name#2`.
///
/// Sizes are those that the encoder writes for the full form, and follow boxes, lists, prefixes and
/// `max`. No value lies outside them. They are worked out field by field, so where one field limits
/// another, no value may reach them. A largest size of 4 GiB or more counts as none.
#[must_use]
pub fn layout<T: Encode>() -> String {
    Printer::new(&Registry::new([shape_of::<T>()])).print()
}

struct Printer<'a> {
    registry: &'a Registry,
    /// The types that get a section, in order.
    listed: Vec<TypeId>,
    /// The name of each type, by its [`TypeId`].
    names: Vec<String>,
}

impl Style for Printer<'_> {
    fn registry(&self) -> &Registry {
        self.registry
    }

    fn type_name(&self, id: TypeId) -> String {
        self.names[id.0].clone()
    }

    fn constant(&self, _: Option<&Type>, value: &Value) -> String {
        constant(value)
    }

    fn code(&self, text: &str) -> String {
        text.into()
    }
}

impl<'a> Printer<'a> {
    fn new(registry: &'a Registry) -> Self {
        let canonical = Canonical::new(registry);
        let mut listed = Vec::new();
        let mut names = vec![String::new(); registry.definitions.len()];
        // Types with the same full name and the same layout share one section.
        let mut sections = BTreeMap::new();
        let mut namesakes = BTreeMap::new();
        for id in canonical.order() {
            let (name, full_name) = (registry[id].name, registry[id].full_name);
            let section = sections.entry((full_name, canonical.layout_number(id)));
            names[id.0].clone_from(section.or_insert_with(|| {
                listed.push(id);
                match *namesakes.entry(name).and_modify(|count| *count += 1).or_insert(1) {
                    1 => name.into(),
                    count => format!("{name}#{count}"),
                }
            }));
        }
        Self { registry, listed, names }
    }

    fn print(&self) -> String {
        let root = &self.registry.roots[0];
        let mut sections = Vec::new();
        if !matches!(root, Type::Derived(..)) {
            sections.push(heading(&wording::ty(self, root, ""), self.registry.sizes().of(root)));
        }
        self.listed.iter().for_each(|&id| self.definition(id, &mut sections));
        sections.join("\n")
    }

    fn definition(&self, id: TypeId, sections: &mut Vec<String>) {
        let (definition, name) = (&self.registry[id], &self.names[id.0]);
        let sizes = self.registry.sizes();
        let delta = if definition.delta { " (delta)" } else { "" };
        match &definition.body {
            Body::Struct(record) => {
                let heading = heading(&format!("struct {name}{delta}"), sizes.derived(id));
                sections.push(heading + &self.record(&definition.magic, record));
            }
            Body::Enum(tag, variants) => {
                let tag_row = other_row("(tag)", sizes.tag(id), &wording::tag_or_word(*tag));
                let table = field_table(
                    magic_row(&definition.magic)
                        .into_iter()
                        .chain(definition.size.map(size_row))
                        .chain([tag_row]),
                );
                sections.push(heading(&format!("enum {name}{delta}"), sizes.derived(id)) + &table);
                for variant in variants {
                    let tag =
                        if variant.is_other { "any other".into() } else { variant.tag.to_string() };
                    let title = format!("variant {name}::{} = {tag}", variant.name);
                    let record = self.record(&variant.magic, &variant.record);
                    sections.push(heading(&title, sizes.variant(id, variant)) + &record);
                }
            }
        }
    }

    fn record(&self, magic: &[u8], record: &Record) -> String {
        let mut rows = Vec::new();
        for field in &record.fields {
            rows.push([
                field.name.into(),
                wording::size(self.registry.sizes().field(record, field)),
                field.bits.to_string(),
                with_keys(
                    &wording::ty(self, &field.ty, &wording::count(record, field)),
                    wording::placement(self, record, field).into_iter().map(Some),
                ),
                delta_keys(field),
            ]);
        }
        let mut bits = String::new();
        if let Some(word) = &record.word {
            let row = other_row("(flags)", word.size, &wording::tag_or_word(word.integer));
            rows.insert(word.position, row);
            bits = format!("\n{}", self.bit_table(record, word));
        }
        if let Some(size) = record.size {
            let is_after_word =
                record.word.as_ref().is_some_and(|word| word.position < size.position);
            rows.insert(size.position + usize::from(is_after_word), size_row(size));
        }
        rows.extend(
            record.skips_rest.then(|| other_row("(rest)", Size::ZERO, "a reader skips any more")),
        );
        field_table(magic_row(magic).into_iter().chain(rows)) + &bits
    }

    fn bit_table(&self, record: &Record, word: &Word) -> String {
        let mut rows = vec![["bit", "field", "meaning"].map(String::from)];
        for Claim { bits, owner } in &word.claims {
            let (label, meaning) = match (*owner, wording::spare_bit(*owner).unwrap_or_default()) {
                (Owner::Field(index, element), _) => {
                    let field = &record.fields[index];
                    let element = element.map(|i| format!("[{i}]")).unwrap_or_default();
                    (format!("{}{element}", field.name), wording::bit_meaning(self, field))
                }
                (Owner::Always | Owner::Skipped, (label, meaning)) => (label.into(), meaning),
                (Owner::Extend(_), (label, meaning)) => (label.into(), format!("set if {meaning}")),
                (Owner::Free, (label, _)) => (label.into(), String::new()),
            };
            rows.push([bits.to_string(), label, meaning]);
        }
        text::table("  ", &rows)
    }
}

fn heading(title: &str, size: Size) -> String {
    let size = wording::size(size);
    format!("{title}: {size} {}\n", if size == "1" { "byte" } else { "bytes" })
}

/// A row of the field table for something that is not a field.
fn other_row(label: &str, size: Size, ty: &str) -> [String; 5] {
    [label, &wording::size(size), "", ty, ""].map(String::from)
}

fn size_row(size: OwnSize) -> [String; 5] {
    other_row("(size)", Size::of_prefix(Some(size.repr)), &wording::own_size(size))
}

fn magic_row(magic: &[u8]) -> Option<[String; 5]> {
    let size = Size::exactly(magic.len());
    (!magic.is_empty()).then(|| other_row("(magic)", size, &text::magic(magic)))
}

/// The table of what is written, in order, if anything is.
fn field_table(rows: impl IntoIterator<Item = [String; 5]>) -> String {
    let mut rows: Vec<_> = rows.into_iter().collect();
    if rows.is_empty() {
        return String::new();
    }
    let last = if rows.iter().all(|row| row[4].is_empty()) { "" } else { "in a delta" };
    rows.insert(0, ["field", "bytes", "bits", "type", last].map(String::from));
    text::table("  ", &rows)
}

/// The keys of a field that matter only in a delta.
fn delta_keys(field: &Field) -> String {
    let nested = field.nested_delta.as_ref().map(|baselines| {
        with_keys("delta", baselines.iter().map(|it| Some(format!("new from {}", constant(it)))))
    });
    let relative = field.relative.then(|| "relative".into());
    join([field.transient.then(|| "transient".into()), relative, nested].iter().flatten(), ", ")
}

/// A constant as its parts in wire order, with long repeats counted.
fn constant(value: &Value) -> String {
    let mut parts = Vec::new();
    value.flatten(&mut |token| match token {
        Token::Len(0) => parts.push("[]".into()),
        Token::Text(text) => parts.push(format!("{text:?}")),
        Token::Bytes(bytes) => parts.extend(bytes.iter().map(|byte| format!("{byte:#04x}"))),
        token => parts.push(text::token(token)),
    });
    let repeats = parts.chunk_by(|a, b| a == b).map(|same| match same.len() {
        ..=4 => same.join(", "),
        len => format!("{} {len} times", same[0]),
    });
    if parts.len() == 1 { join(repeats, "") } else { format!("({})", join(repeats, ", ")) }
}
