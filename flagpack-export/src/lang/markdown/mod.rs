//! Markdown, as GitHub reads it: a reference page for the protocol.

mod constant;
mod diagram;
mod field;
mod text;

use flagpack::schema::{Body, Definition, Form, Record, Size, Variant};

use self::field::{bytes, number};
use self::text::{Table, code, escaped, paragraphs};
use crate::Error;
use crate::lower::Target;
use crate::plan::{Case, Plan, TypeDef};
use crate::print::{self, type_names};

pub const TARGET: Target =
    Target { name: "Markdown", holds: |_, _| true, word_bits: 128, loosely_typed: false };

const RULES: &str = include_str!("rules.md");
const DELTA_RULES: &str = include_str!("deltas.md");

/// The columns of a table of what is written. Those left empty are not shown.
const COLUMNS: [&str; 7] = ["Field", "Type", "Bytes", "Bits", "Meaning", "In a delta", "Notes"];

struct Page<'a> {
    plan: &'a Plan,
    /// The name of each of the plan's types.
    names: Vec<String>,
    /// Headings, paragraphs, tables and diagrams.
    blocks: Vec<String>,
}

pub fn print(plan: &Plan) -> Result<String, Error> {
    let mut page = Page { plan, names: type_names(plan), blocks: Vec::new() };
    page.blocks.push(format!("# {}", escaped(&plan.name)));
    page.blocks.extend(paragraphs(&[&print::banner(&plan.name)]));
    let derived = || plan.types.iter().enumerate().filter_map(|(i, ty)| Some((i, ty.definition?)));

    let mut contents = Table::new(["Type", "Bytes", "Summary"]);
    for (id, definition) in derived() {
        let summary = paragraphs(definition.docs).into_iter().next().unwrap_or_default();
        contents.row([page.link(id), bytes(plan.types[id].size), summary]);
    }
    page.blocks.extend(contents.finish());
    derived().for_each(|(id, definition)| page.section(id, definition));
    page.blocks.push(RULES.trim_end().to_owned());
    if derived().any(|(_, definition)| definition.delta) {
        page.blocks.push(DELTA_RULES.trim_end().to_owned());
    }
    Ok(page.blocks.join("\n\n") + "\n")
}

/// A row for something that is not a field.
fn row(name: &str, ty: String, size: Size, meaning: String) -> [String; 7] {
    let none = String::new;
    [format!("*{name}*"), ty, bytes(size), none(), meaning, none(), none()]
}

fn magic_row(magic: &[u8]) -> Option<[String; 7]> {
    let hex = print::join(magic.iter().map(|byte| format!("{byte:02x}")), " ");
    let (size, meaning) = (Size::exactly(magic.len()), format!("always {}", code(&hex)));
    (!magic.is_empty()).then(|| row("magic", "bytes".to_owned(), size, meaning))
}

impl Page<'_> {
    fn link(&self, ty: usize) -> String {
        format!("[{}](#{})", self.names[ty], self.names[ty].to_lowercase())
    }

    fn section(&mut self, id: usize, definition: &Definition) {
        let def = &self.plan.types[id];
        self.blocks.push(format!("## {}", self.names[id]));
        self.blocks.extend(paragraphs(def.docs));
        let delta = if definition.delta { " It can also be sent as a delta." } else { "" };
        self.blocks.push(format!("Size in bytes: {}.{delta}", bytes(def.size)));
        match &definition.body {
            Body::Struct(record) => {
                self.record(definition, definition.magic, record, &def.cases[0]);
            }
            Body::Enum(tag, variants) => {
                self.tags(definition, *tag, variants);
                self.variants(&self.names[id].clone(), definition, variants, def);
            }
        }
    }

    fn tags(&mut self, definition: &Definition, tag: Form, variants: &[Variant]) {
        let mut head = Table::new(COLUMNS);
        head.rows(magic_row(definition.magic));
        head.row(row("tag", number(tag), tag.size(), "the variant that follows".to_owned()));
        let mut tags = Table::new(["Tag", "Variant", "Notes"]);
        for variant in variants {
            let notes = paragraphs(variant.docs).join("<br>");
            tags.row([variant.tag.to_string(), code(variant.name), notes]);
        }
        self.blocks.extend(head.finish().into_iter().chain(tags.finish()));
    }

    fn variants(&mut self, name: &str, definition: &Definition, all: &[Variant], def: &TypeDef) {
        for (variant, case) in all.iter().zip(&def.cases) {
            if !variant.magic.is_empty() || !case.members.is_empty() {
                self.blocks.push(format!("### {name}.{}: tag {}", escaped(case.name), case.tag));
                self.record(definition, variant.magic, &variant.record, case);
            }
        }
    }

    fn record(&mut self, definition: &Definition, magic: &[u8], record: &Record, case: &Case) {
        let fields = record.fields.iter().zip(&case.members);
        let mut rows: Vec<_> = fields
            .map(|(field, member)| self.field_row(record, field, member, definition.delta))
            .collect();
        if let Some(word) = &record.word {
            let flags = row("flags", number(word.form), word.size(), String::new());
            rows.insert(word.position, flags);
            self.blocks.push(format!("```text\n{}```", diagram::draw(record, word)));
        }
        let mut table = Table::new(COLUMNS);
        table.rows(magic_row(magic).into_iter().chain(rows));
        self.blocks.extend(table.finish());
        for member in case.members.iter().filter(|member| !member.fresh.is_empty()) {
            let values = member.fresh.iter().map(|value| code(&self.constant(value)));
            self.blocks.push(format!(
                "In a delta, what is new in {} has the baseline {}.",
                code(member.name),
                print::join(values, ", and what is new in that has ")
            ));
        }
    }
}
