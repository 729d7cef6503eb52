//! Writes the declarations that are too long to keep in a file.

use std::path::Path;
use std::{env, fs};

const DERIVE: &str = "#[derive(flagpack::FlagPack, Debug, PartialEq)]";

fn repeat(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn protocols() -> String {
    let items = repeat(2000, |i| format!("Item{i},\n"));
    let mut source = format!("{DERIVE} #[flagpack(tag = u16)] enum Item {{ {items} }}\n");

    let counted = repeat(300, |i| format!("After{i},\n"));
    source += &format!("{DERIVE} #[repr(u16)] enum Counted {{ First = FIRST, {counted} }}\n");

    // Outermost first, so that rustc has evaluated none of the inner ones when it meets them.
    source += &repeat(99, |i| format!("{DERIVE} struct Nest{i}(u8, Nest{});\n", i + 1));
    source += &format!("{DERIVE} struct Nest99(u8);\n");

    let delta = format!("{DERIVE} #[derive(Default)] #[flagpack(delta)]");
    source +=
        &repeat(99, |i| format!("{delta} struct Step{i}(#[flag(bit, delta)] Step{});\n", i + 1));
    source += &format!("{delta} struct Step99(#[flag(bit)] u8);\n");

    // There are 2³⁰ paths to the last, so nothing may follow each of them.
    let key = format!("{DERIVE} #[derive(Eq, PartialOrd, Ord)]");
    source += &repeat(30, |i| format!("{key} enum Fork{i} {{ A(Fork{0}), B(Fork{0}) }}\n", i + 1));
    source += &format!("{key} struct Fork30(u8);\n");

    let kinds = repeat(250, |i| format!("Kind{i}(u8),\n"));
    let slots = repeat(12, |_| "Kind, ".into());
    source += &format!("{DERIVE} enum Kind {{ {kinds} }}\n{DERIVE} struct Bag({slots});\n");
    source += &repeat(60, |i| format!("{DERIVE} struct Message{i}(Bag, Bag);\n"));
    let messages = repeat(60, |i| format!("M{i}(Message{i}),\n"));
    source + &format!("{DERIVE} enum Message {{ {messages} }}\n")
}

/// A recursive enum with `variants` variants that have fields, and as many that have none.
fn packet(name: &str, variants: usize) -> String {
    let variants = repeat(variants, |i| {
        format!(
            "Bare{i}, Full{i} {{ #[flag(bit = 0)] a: u32, #[flag(bit = 1)] b: Option<String>, \
             #[flag(bit = 2)] c: [i16; 3] }},\n"
        )
    });
    format!(
        "{DERIVE} #[flagpack(delta)] enum {name} {{ Batch(#[flag(bit = 0)] Vec<Self>), Probe(Probe), {variants} }}\n"
    )
}

fn main() {
    let out = env::var_os("OUT_DIR").expect("cargo sets it");
    let write =
        |name, source| fs::write(Path::new(&out).join(name), source).expect("it is writable");
    write("protocols.rs", protocols());
    write("packets.rs", packet("Few", 1) + &packet("Many", 80));
}
