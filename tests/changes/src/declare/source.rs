//! A protocol as Rust source.

use super::{Declaration, Field, Leaf, Protocol, Record, Slot, Wrapper};

/// `#[name(keys)]`, unless every key is empty.
fn attribute(name: &str, keys: &[&str]) -> String {
    let keys: Vec<_> = keys.iter().copied().filter(|key| !key.is_empty()).collect();
    if keys.is_empty() { String::new() } else { format!("#[{name}({})] ", keys.join(", ")) }
}

fn key_if(is_given: bool, key: impl Into<String>) -> String {
    if is_given { key.into() } else { String::new() }
}

/// The text for each item, one after another.
fn each<T>(items: impl IntoIterator<Item = T>, text: impl FnMut(T) -> String) -> String {
    items.into_iter().map(text).collect()
}

impl Protocol {
    /// The module of this version. It takes the types before the first edited one from `old`, which
    /// is the module and the protocol of the old version, so that they are compiled once.
    pub fn source(&self, old: Option<(&str, &Protocol)>) -> String {
        let (module, old_types) = old.map_or(("", &[][..]), |(module, old)| (module, &old.types));
        let kept = self.types.iter().zip(old_types).take_while(|(new, old)| new == old).count();
        let imports = each(&self.types[..kept], |it| format!("use {module}::{};\n", it.name));
        let items = each(kept..self.types.len(), |index| self.item(index));
        let impls = each(&self.types[kept..], |it| self.impls(it));
        let root = self.types.last().expect("it has a root");
        let program = if root.has_delta { "with_deltas" } else { "plain" };
        format!(
            "{imports}{items}\n{impls}pub fn program() -> Program {{ Program::{program}::<{}>() }}\n",
            root.name
        )
    }

    fn item(&self, index: usize) -> String {
        let it = &self.types[index];
        let order = key_if(
            it.fields().all(|field| self.can_be_key(field, index)),
            ", PartialEq, Eq, PartialOrd, Ord",
        );
        let tag = key_if(!it.tag.is_empty(), format!("tag = {}", it.tag));
        let keys = attribute("flagpack", &[&key_if(it.has_delta, "delta"), &tag, it.size]);
        let fields = |record: &Record| {
            each(&record.fields, |field| {
                format!("        {}\n", self.field(field, record, it.is_enum))
            })
        };
        let body = match &it.records[..] {
            [record] if !it.is_enum => {
                format!("{}\npub struct {} {{\n{}}}", record_keys(record), it.name, fields(record))
            }
            variants => {
                let variants = each(variants, |it| {
                    format!(
                        "    {}{} {{\n{}    }} = {},\n",
                        record_keys(it),
                        it.name,
                        fields(it),
                        it.tag
                    )
                });
                format!("#[repr(u8)]\npub enum {} {{\n{variants}}}", it.name)
            }
        };
        format!("\n#[derive(FlagPack, Clone{order})] {keys}{body}\n")
    }

    fn ty(&self, field: &Field) -> String {
        let leaf = match field.leaf {
            Leaf::Int(_) | Leaf::Float(_) => field.number().map_or("", |number| number.0),
            Leaf::Bool => "bool",
            Leaf::Text => "String",
            Leaf::Derived(index) => &self.types[index].name,
        };
        match field.wrapper {
            Wrapper::Bare => leaf.to_owned(),
            Wrapper::Boxed => format!("Box<{leaf}>"),
            Wrapper::Option | Wrapper::Sentinel => format!("Option<{leaf}>"),
            Wrapper::Array => format!("[{leaf}; 2]"),
            Wrapper::List | Wrapper::MaskedList => format!("Vec<{leaf}>"),
            Wrapper::Map | Wrapper::MaskedMap => format!("BTreeMap<u8, {leaf}>"),
            Wrapper::Set => format!("BTreeSet<{leaf}>"),
        }
    }

    fn field(&self, field: &Field, record: &Record, in_enum: bool) -> String {
        let name_of =
            |id: Option<usize>| id.and_then(|id| record.field(id)).map_or("context", |it| &it.name);
        let slot = match &field.slot {
            Slot::Always | Slot::Trailing => String::new(),
            Slot::Bit(bit) => format!("bit = {bit}"),
            Slot::Shared(bit) => format!("bit = {bit}, shared"),
            Slot::Narrow(bit) => format!("bit = {bit}, narrow = u8"),
            Slot::Bits(bits) => format!("bits = {bits:?}"),
            Slot::When(subject, test) => format!("when = \"{} {test}\"", name_of(*subject)),
        };
        let wire = [
            field.number().map_or("", |number| number.1),
            field.length,
            &key_if(field.slot == Slot::Trailing, "len = rest"),
            &key_if(field.wrapper == Wrapper::Sentinel, "none = 7"),
            &key_if(matches!(field.wrapper, Wrapper::MaskedList | Wrapper::MaskedMap), "mask = u8"),
            &key_if(field.is_aligned, "align = 4"),
            &key_if(field.context.is_some(), format!("context = {}", name_of(field.context))),
        ];
        let flag = attribute("flag", &[&slot, field.rule, field.extra]);
        format!(
            "{flag}{}{}{}: {},",
            attribute("wire", &wire),
            key_if(!in_enum, "pub "),
            field.name,
            self.ty(field)
        )
    }

    /// The impls of `Default` and `Sample`.
    fn impls(&self, it: &Declaration) -> String {
        let path = |record: &Record| {
            if it.is_enum { format!("Self::{}", record.name) } else { "Self".to_owned() }
        };
        let blank = |record: &Record| {
            let start =
                |field: &Field| if field.starts_at_one { "1" } else { "Default::default()" };
            format!(
                "{} {{ {} }}",
                path(record),
                each(&record.fields, |it| format!("{}: {}, ", it.name, start(it)))
            )
        };
        let names = |record: &Record| each(&record.fields, |it| format!("{}, ", it.name));
        let arms = |body: &dyn Fn(&Record) -> String| {
            each(&it.records, |it| format!("{} {{ {} }} => {},\n", path(it), names(it), body(it)))
        };
        // `changes_since` takes it that `other` is not sent with the tag of a new variant. No edit
        // gives a variant one of these.
        let change = |record: &Record| {
            let tag = record.fields.first().filter(|_| record.is_other);
            let tag = each(tag, |it| format!("*{} = dice.pick(&[6, 200]);", it.name));
            format!("{{ change_one(dice, &mut [{}]); {tag} }}", names(record))
        };
        let choices = each(it.records.iter().enumerate(), |(index, it)| {
            format!("{index} => {},\n", blank(it))
        });
        let switch = format!(
            "if dice.percent(25) {{ *self = match dice.below({}) {{\n{choices}_ => unreachable!() }}; }}\n",
            it.records.len()
        );
        format!(
            "impl Default for {name} {{ fn default() -> Self {{ {} }} }}\n\
             impl Sample for {name} {{\n\
             fn change(&mut self, dice: &mut Dice) {{\n{}match self {{\n{}}} }}\n\
             fn tree(&self) -> Tree {{ match self {{\n{}}} }} }}\n",
            blank(&it.records[0]),
            key_if(it.is_enum, switch),
            arms(&change),
            arms(&|record| self.tree(record)),
            name = it.name,
        )
    }

    fn tree(&self, record: &Record) -> String {
        let Record { id, is_other, fields, .. } = record;
        let tag = if *is_other { format!("*{}", fields[0].name) } else { record.tag.to_string() };
        let members = each(fields, |field| {
            let Field { id, name, .. } = field;
            format!(
                "Member {{ id: {id}, value: {name}.tree(), is_absent: {} }}, ",
                self.is_absent(field)
            )
        });
        format!(
            "Tree::Record {{ id: {id}, tag: {tag}, is_other: {is_other}, members: vec![{members}] }}"
        )
    }

    /// An expression for whether the field has the value that it has when it is not sent.
    fn is_absent(&self, field: &Field) -> String {
        let is_one = field.rule.contains("default = 1") || field.rule.contains("!= 1");
        let (name, ty) = (&field.name, self.ty(field));
        match (&field.slot, field.leaf, field.wrapper) {
            (Slot::Bits(_), Leaf::Derived(_), Wrapper::Bare) => {
                format!("matches!({name}.tree(), Tree::Record {{ tag: 0, .. }})")
            }
            (_, _, Wrapper::Bare) if is_one => format!("*{name} == 1"),
            (_, _, Wrapper::Array) if is_one => format!("*{name} == [1; 2]"),
            _ => format!("<{ty}>::default().tree().is_read_as(&{name}.tree())"),
        }
    }
}

fn record_keys(record: &Record) -> String {
    let bit_list =
        |key: &str, bit: Option<u8>| bit.map_or(String::new(), |bit| format!("{key} = [{bit}]"));
    let first = record.fields.first().map_or("", |field| &field.name);
    let keys = [
        &key_if(record.is_other, "other"),
        &key_if(record.is_extensible, "extensible"),
        &key_if(!record.magic.is_empty(), format!("magic = b{:?}", record.magic)),
        &key_if(!record.flags.is_empty(), format!("flags = {}", record.flags)),
        &key_if(record.has_word_after_first, format!("flags_after = {first}")),
        &bit_list("extend", record.extend),
        &bit_list("always", record.always),
        record.size,
    ];
    attribute("flagpack", &keys)
}
