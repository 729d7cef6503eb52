//! A declaration as source code.

use std::ptr;

use flagpack_test_kit::Dice;

use super::declaration::Declaration;
use super::field::Field;
use super::record::Record;
use super::types::Type;

/// The generic parameters of a declaration, each with the argument that it is used with.
#[derive(Default)]
struct Generics {
    types: Vec<(String, String)>,
    lengths: Vec<(String, String)>,
}

/// Returns the item, and the name and arguments that a field uses it by.
///
/// Some of the types and array lengths in its fields become generic parameters here.
pub fn item(it: &Declaration, dice: &mut Dice) -> (String, String) {
    let is_generic = !it.is_root && dice.percent(35);
    let mut generics = Generics::default();
    let mut field_type = |field: &Field| {
        // Only the compiler can see how deep these keys reach, and not in a generic field.
        let is_listed =
            ["Vec<", "Map<"].iter().any(|it| field.ty.spell(&mut |_| None).contains(it));
        let reaches = field.keys.has("via") || field.keys.has("with") && is_listed;
        if is_generic && !reaches && dice.percent(60) {
            generics.generalise(field, dice)
        } else {
            field.ty.spell(&mut |_| None)
        }
    };
    let mut attributes = it.keys.spell();
    let body = if it.is_enum {
        let mut variants = String::new();
        for (i, (record, tag)) in it.records.iter().zip(&it.tags).enumerate() {
            let fields = fields(record, "    ", &mut field_type);
            let tag = it.repr.map_or(String::new(), |_| format!(" = {tag}"));
            variants += &format!("    {}V{i}{fields}{tag},\n", record.keys.spell());
        }
        attributes.extend(it.repr.map(|repr| format!("#[repr({repr})] ")));
        format!(" {{\n{variants}}}")
    } else {
        attributes += &it.records[0].keys.spell();
        let fields = fields(&it.records[0], "", &mut field_type);
        if fields.ends_with('}') { fields } else { fields + ";" }
    };

    let lifetime = body.contains("'a").then(|| ("'a".to_owned(), "'a".to_owned()));
    let (parameters, arguments): (Vec<_>, Vec<_>) =
        lifetime.into_iter().chain(generics.types).chain(generics.lengths).unzip();
    let named = |list: Vec<String>| match &list.join(", ")[..] {
        "" => it.name.clone(),
        list => format!("{}<{list}>", it.name),
    };
    let (keyword, name) = (if it.is_enum { "enum" } else { "struct" }, named(parameters));
    let item = format!("#[derive(FlagPack, Clone, Debug)] {attributes}\n{keyword} {name}{body}\n");
    (item, named(arguments))
}

fn fields(record: &Record, indent: &str, field_type: &mut dyn FnMut(&Field) -> String) -> String {
    let mut lines = String::new();
    for (i, field) in record.fields.iter().enumerate() {
        let name = if record.prefix.is_empty() { String::new() } else { format!("f{i}: ") };
        // The field that holds an unknown tag cannot be generic.
        let holds_tag = i == 0 && record.keys.has("other");
        let ty = if holds_tag { field.ty.spell(&mut |_| None) } else { field_type(field) };
        lines += &format!("{indent}    {}{name}{ty},\n", field.keys.spell());
    }
    match record.prefix {
        _ if lines.is_empty() => lines,
        "" => format!("(\n{lines}{indent})"),
        _ => format!(" {{\n{lines}{indent}}}"),
    }
}

impl Generics {
    /// Spells the field's type with a parameter in place of some part of it.
    fn generalise(&mut self, field: &Field, dice: &mut Dice) -> String {
        if let (Type::Array(element, len), true) = (&field.ty, dice.percent(40)) {
            // Only an array of a known length has a `Default`, which `skip` needs.
            if !field.keys.has("skip") {
                let name = format!("N{}", self.lengths.len());
                self.lengths.push((format!("const {name}: usize"), len.to_string()));
                return format!("[{}; {name}]", element.spell(&mut |_| None));
            }
        }
        let has_constant = field.keys.has_any(&["present_if", "default"]);
        field.ty.spell(&mut |part| {
            let argument = part.spell(&mut |_| None);
            let is_spread = field.keys.has_any(&["bits", "mask"])
                && !field.is_in_word
                && ptr::eq(part, &field.ty);
            let is_fixed = has_constant || is_spread || argument.contains("Self");
            (!is_fixed && dice.percent(60)).then(|| {
                let name = format!("T{}", self.types.len());
                self.types.push((name.clone(), argument));
                name
            })
        })
    }
}
