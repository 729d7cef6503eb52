//! A type's layout as text.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::bits::{self, Owner};
use super::sizes::{self, Sizes};
use super::types::{Entry, Types};
use super::{describe, text};
use crate::schema::{Body, Definition, Form, Record, Repr, Shape, Size, Word};
use crate::wire::Encode;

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
    let root = Form::plain(T::SHAPE);
    let types = Types::of(root);
    Printer::new(&types).all(root)
}

struct Printer<'a> {
    types: &'a Types,
    sizes: Sizes<'a>,
    /// One entry for each type that is printed.
    listed: Vec<&'a Entry>,
}

fn is_same(a: &Entry, b: &Entry) -> bool {
    a.class == b.class && (a.definition.id)() == (b.definition.id)()
}

fn heading(title: &str, size: Size) -> String {
    let size = describe::size(size);
    format!("{title}: {size} {}\n", if size == "1" { "byte" } else { "bytes" })
}

fn row<const N: usize>(cells: [&str; N]) -> [String; N] {
    cells.map(String::from)
}

fn magic_row(magic: &[u8]) -> Option<[String; 5]> {
    let size = describe::size(Size::exactly(magic.len()));
    (!magic.is_empty()).then(|| row(["(magic)", &size, "", &text::magic(magic), ""]))
}

/// The table of what is written, in order, if anything is.
fn field_table(rows: impl IntoIterator<Item = [String; 5]>) -> String {
    let mut rows: Vec<_> = rows.into_iter().collect();
    if rows.is_empty() {
        return String::new();
    }
    let last = if rows.iter().all(|row| row[4].is_empty()) { "" } else { "in a delta" };
    rows.insert(0, row(["field", "bytes", "bits", "type", last]));
    text::table("  ", &rows)
}

fn bit_table(record: &Record, word: &Word) -> String {
    let mut rows = vec![row(["bit", "field", "meaning"])];
    for claim in bits::claims(record, word) {
        let (field, meaning) = match claim.owner {
            Owner::Field(field, None) => (field.name.into(), describe::meaning(field)),
            Owner::Field(field, Some(i)) => {
                (format!("{}[{i}]", field.name), describe::meaning(field))
            }
            Owner::Always => ("(always)".into(), "always set".into()),
            Owner::Extend(byte) => {
                ("(extend)".into(), format!("set if byte {byte} of the flags is sent"))
            }
            Owner::Free => ("(free)".into(), String::new()),
        };
        rows.push([bits::numbers(&claim.bits), field, meaning]);
    }
    text::table("  ", &rows)
}

impl<'a> Printer<'a> {
    fn new(types: &'a Types) -> Self {
        let mut listed: Vec<&Entry> = Vec::new();
        for entry in &types.entries {
            if !listed.iter().any(|other| is_same(entry, other)) {
                listed.push(entry);
            }
        }
        Self { types, sizes: Sizes::of(types), listed }
    }

    fn all(&self, root: Form) -> String {
        let mut sections = Vec::new();
        if !matches!(root.shape, Shape::Derived(_)) {
            sections.push(heading(&self.form(root, ""), self.sizes.form(root, None)));
        }
        self.listed.iter().for_each(|entry| self.definition(entry.definition, &mut sections));
        sections.join("\n")
    }

    fn name(&self, definition: &Definition) -> String {
        let entry = &self.types.entries[self.types.index(definition)];
        let earlier = self.listed.iter().take_while(|other| !is_same(entry, other));
        match earlier.filter(|other| other.definition.name == definition.name).count() {
            0 => definition.name.into(),
            namesakes => format!("{}#{}", definition.name, namesakes + 1),
        }
    }

    fn form(&self, form: Form, count: &str) -> String {
        describe::form(form, count, &|definition| self.name(definition))
    }

    fn definition(&self, definition: &Definition, sections: &mut Vec<String>) {
        let (name, size) = (self.name(definition), self.sizes.definition(definition));
        let delta = if definition.delta { " (delta)" } else { "" };
        match &definition.body {
            Body::Struct(record) => {
                let heading = heading(&format!("struct {name}{delta}"), size);
                sections.push(heading + &self.record(definition.magic, record));
            }
            Body::Enum(tag, variants) => {
                let wire = match (tag.spec.repr.unwrap_or(Repr::Varint), tag.shape) {
                    (Repr::Varint, Shape::Int(int)) if int.signed => "signed varint".into(),
                    (repr, _) => describe::repr(repr, *tag),
                };
                let tags = variants.iter().map(|variant| sizes::tag(*tag, variant));
                let tag_size = describe::size(tags.reduce(Size::or).unwrap_or(Size::ZERO));
                let tag_row = row(["(tag)", &tag_size, "", &wire, ""]);
                let table = field_table(magic_row(definition.magic).into_iter().chain([tag_row]));
                sections.push(heading(&format!("enum {name}{delta}"), size) + &table);
                for variant in *variants {
                    let title = format!("variant {name}::{} = {}", variant.name, variant.tag);
                    let size = Size::exactly(definition.magic.len())
                        .then(self.sizes.variant(variant, Some(*tag)));
                    let record = self.record(variant.magic, &variant.record);
                    sections.push(heading(&title, size) + &record);
                }
            }
        }
    }

    fn record(&self, magic: &[u8], record: &Record) -> String {
        let mut rows = Vec::new();
        for field in record.fields {
            let count = text::join(field.count.iter().map(|&i| record.fields[i].name), " * ");
            rows.push([
                field.name.into(),
                describe::size(self.sizes.field(field, record)),
                bits::numbers(field.bits),
                self.form(field.form, &count),
                describe::in_delta(field),
            ]);
        }
        let mut bits = String::new();
        if let Some(word) = &record.word {
            let wire = describe::repr(word.form.spec.repr.unwrap_or(Repr::Varint), word.form);
            let size = describe::size(word.size());
            rows.insert(word.position, row(["(flags)", &size, "", &wire, ""]));
            bits = format!("\n{}", bit_table(record, word));
        }
        field_table(magic_row(magic).into_iter().chain(rows)) + &bits
    }
}
