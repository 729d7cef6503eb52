//! Markdown, as GitHub reads it: a reference page for the protocol.
//!
//! It holds no code, so it reads the registry and is not lowered. Its sizes, types and
//! meanings come from the same functions as those of `flagpack::layout`.

mod constant;
mod diagram;
mod field;
mod text;

use std::collections::{BTreeMap, HashSet};

use flagpack::schema::registry::wording::{self, Style};
use flagpack::schema::registry::{Body, Integer, Record, Registry, Type, TypeId, Value};
use flagpack::schema::{Int, OwnSize, Size};

use self::text::{Table, code, escaped, paragraphs};
use crate::plan::{Plan, TypeDef};
use crate::{print, type_name};

const RULES: &str = include_str!("rules.md");
const DELTA_RULES: &str = include_str!("deltas.md");

/// The columns of a table of what is written. Those left empty are not shown.
const COLUMNS: [&str; 7] = ["Field", "Type", "Bytes", "Bits", "Meaning", "In a delta", "Notes"];

struct Page<'a> {
    registry: &'a Registry,
    /// The name of each type, by its [`TypeId`].
    names: Vec<String>,
    /// Headings, paragraphs, tables and diagrams.
    blocks: Vec<String>,
}

pub fn print(title: &str, registry: &Registry) -> String {
    let order = registry.reading_order();
    let mut page = Page { registry, names: names(registry, &order), blocks: Vec::new() };
    page.blocks.push(format!("# {}", escaped(title)));
    page.blocks.extend(paragraphs(&[&print::banner(title)]));

    let mut contents = Table::new(["Type", "Bytes", "Summary"]);
    for &id in &order {
        let summary = paragraphs(registry[id].docs).into_iter().next().unwrap_or_default();
        let size = wording::size(registry.sizes().derived(id));
        contents.row([page.link(&page.names[id.0], id), size, summary]);
    }
    page.blocks.extend(contents.finish());
    order.iter().for_each(|&id| page.section(id));
    page.blocks.push(RULES.trim_end().to_owned());
    if registry.definitions.iter().any(|definition| definition.delta) {
        page.blocks.push(DELTA_RULES.trim_end().to_owned());
    }
    page.blocks.join("\n\n") + "\n"
}

/// The name of each type, by its [`TypeId`]. The ports' own rule tells namesakes apart, and as
/// there, the added types choose first.
fn names(registry: &Registry, order: &[TypeId]) -> Vec<String> {
    let mut seen = HashSet::new();
    let added = registry.roots.iter().flat_map(Type::mentions);
    let ids: Vec<_> = added.chain(order.iter().copied()).filter(|id| seen.insert(*id)).collect();
    let types = ids.iter().map(|&id| {
        let (name, modules) = type_name::split(registry[id].full_name);
        TypeDef { name, modules, ..TypeDef::default() }
    });
    let names = print::type_names(&Plan { types: types.collect(), ..Plan::default() });
    let by_id: BTreeMap<_, _> = ids.into_iter().zip(names).collect();
    by_id.into_values().collect()
}

/// A row for something that is not a field.
fn row(name: &str, ty: &str, size: Size, meaning: String) -> [String; 7] {
    let none = String::new;
    [format!("*{name}*"), code(ty), wording::size(size), none(), meaning, none(), none()]
}

fn magic_row(magic: &[u8]) -> Option<[String; 7]> {
    let (ty, size) = (format!("[u8; {}]", magic.len()), Size::exactly(magic.len()));
    (!magic.is_empty()).then(|| row("magic", &ty, size, format!("always {}", code(&hex(magic)))))
}

/// `skips_rest` if a reader skips what is left of the size after the last field.
fn size_row(size: OwnSize, skips_rest: bool) -> [String; 7] {
    let text = wording::own_size(size);
    let (ty, counted) = text.rsplit_once(", ").expect("it says what is counted");
    let skipped =
        if skips_rest { "; any that are left after the last field are skipped" } else { "" };
    row(
        "size",
        ty,
        Size::of_int(Int { bytes: 8, signed: false }, size.repr),
        format!("{counted}{skipped}"),
    )
}

fn hex(bytes: &[u8]) -> String {
    print::join(bytes.iter().map(|byte| format!("{byte:02x}")), " ")
}

impl Style for Page<'_> {
    fn registry(&self) -> &Registry {
        self.registry
    }

    fn type_name(&self, id: TypeId) -> String {
        self.names[id.0].clone()
    }

    fn constant(&self, ty: Option<&Type>, value: &Value) -> String {
        constant::print(self.registry, ty, value)
    }

    fn code(&self, text: &str) -> String {
        code(text)
    }
}

impl Page<'_> {
    /// `text`, as a link to the section of the type `id`.
    fn link(&self, text: &str, id: TypeId) -> String {
        format!("[{text}](#{})", self.names[id.0].to_lowercase())
    }

    fn section(&mut self, id: TypeId) {
        let definition = &self.registry[id];
        self.blocks.push(format!("## {}", self.names[id.0]));
        self.blocks.extend(paragraphs(definition.docs));
        let size = wording::size(self.registry.sizes().derived(id));
        let delta = if definition.delta { " It can also be sent as a delta." } else { "" };
        self.blocks.push(format!("Size in bytes: {size}.{delta}"));
        match &definition.body {
            Body::Struct(record) => self.record(&definition.magic, record, definition.delta),
            Body::Enum(tag, variants) => {
                self.tags(id, *tag);
                for variant in variants {
                    let Record { fields, word, size, .. } = &variant.record;
                    if !variant.magic.is_empty()
                        || !fields.is_empty()
                        || word.is_some()
                        || size.is_some()
                    {
                        let name = format!("{}.{}", self.names[id.0], escaped(variant.name));
                        let tag = if variant.is_other {
                            "any other tag".to_owned()
                        } else {
                            format!("tag {}", variant.tag)
                        };
                        self.blocks.push(format!("### {name}: {tag}"));
                        self.record(&variant.magic, &variant.record, definition.delta);
                    }
                }
            }
        }
    }

    fn tags(&mut self, id: TypeId, tag: Integer) {
        let (definition, size) = (&self.registry[id], self.registry.sizes().tag(id));
        let mut head = Table::new(COLUMNS);
        head.rows(magic_row(&definition.magic));
        head.rows(definition.size.map(|size| size_row(size, false)));
        let meaning = "the variant that follows".to_owned();
        head.row(row("tag", &wording::tag_or_word(tag), size, meaning));
        let mut tags = Table::new(["Tag", "Variant", "Notes"]);
        for variant in definition.variants() {
            let notes = paragraphs(variant.docs).join("<br>");
            let tag =
                if variant.is_other { "any other".to_owned() } else { variant.tag.to_string() };
            tags.row([tag, code(variant.name), notes]);
        }
        self.blocks.extend(head.finish().into_iter().chain(tags.finish()));
    }

    fn record(&mut self, magic: &[u8], record: &Record, has_delta: bool) {
        let mut rows: Vec<_> =
            record.fields.iter().map(|field| self.field_row(record, field, has_delta)).collect();
        if let Some(word) = &record.word {
            let meaning = if word.extensible {
                "a reader skips the bits above those of these fields"
            } else {
                ""
            };
            let flags =
                row("flags", &wording::tag_or_word(word.integer), word.size, meaning.to_owned());
            rows.insert(word.position, flags);
            self.blocks.push(format!("```text\n{}```", diagram::draw(record, word)));
        }
        if let Some(size) = record.size {
            let follows_word =
                record.word.as_ref().is_some_and(|word| word.position < size.position);
            rows.insert(
                size.position + usize::from(follows_word),
                size_row(size, record.skips_rest),
            );
        }
        let mut table = Table::new(COLUMNS);
        table.rows(magic_row(magic).into_iter().chain(rows));
        self.blocks.extend(table.finish());
        if record.skips_rest && record.size.is_none() {
            self.blocks
                .push("Any bytes that are then left in the enum's size are skipped.".to_owned());
        }
        for field in &record.fields {
            let baselines =
                field.new_baselines().map(|(ty, it)| code(&self.constant(Some(ty), it)));
            let baselines = print::join(baselines, ", and what is new in that has ");
            if !baselines.is_empty() {
                let name = code(field.name);
                self.blocks.push(format!(
                    "In a delta, what is new in {name} has the baseline {baselines}."
                ));
            }
        }
    }
}
