//! Turning the compiler's name for a type into words for a name in any language.

use std::fmt::Write;

/// The name and the modules in a full Rust name. `a::Pair<u8, b::Exit>` is `Pair u8 Exit` in `a`.
pub fn split(full_name: &str) -> (String, Vec<String>) {
    let generic = full_name.split_once('<').filter(|_| full_name.ends_with('>'));
    let (head, arguments) = generic.unwrap_or((full_name, ""));
    let mut modules: Vec<_> = head.split("::").map(str::to_owned).collect();
    let mut name = modules.pop().unwrap_or_default();
    let paths = arguments.split(|c: char| !c.is_alphanumeric() && !"_:'".contains(c));
    for path in paths.filter(|path| !path.is_empty() && !path.starts_with('\'')) {
        let _ = write!(name, " {}", path.rsplit("::").next().unwrap_or(path));
    }
    (name, modules)
}
