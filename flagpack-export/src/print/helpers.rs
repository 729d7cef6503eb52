//! Including only the helpers that a generated file uses.
//!
//! Helpers are real source files, so that each language's tools can check them. Comments in them,
//! which are left out of the output, declare the optional parts and what those call:
//!
//! ```text
//! // @helper text: need, fail
//! // @needs fail
//! ```
//!
//! The first says that the declaration below it is the helper `text`, which needs `need` and
//! `fail`. Declarations with the same name are included together. Code with no `@helper` is always
//! included, and lists the helpers that it calls with `@needs`.
//!
//! `@if name` leaves out the next line of code, with its comments, unless `name` is used.
//! `@if name: text` leaves out only that text of the next line. No helper needs to have that name.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::Text;

/// The names of the helpers that the code printed so far uses.
#[derive(Default)]
pub struct UsedHelpers(RefCell<BTreeSet<String>>);

impl UsedHelpers {
    pub fn add(&self, name: &str) {
        self.0.borrow_mut().insert(name.to_owned());
    }

    /// Calls the helper that `path` ends in, such as `reader.text`, and records its use.
    pub fn call(&self, path: &str, args: impl IntoIterator<Item = Text>) -> Text {
        self.add(path.rsplit_once('.').map_or(path, |(_, name)| name));
        Text::call(path, args)
    }

    /// `source` without the helpers that are neither used nor needed by one that is.
    pub fn select(&self, source: &str) -> String {
        let (sections, used) = (sections(source), self.0.borrow());
        let always = sections.iter().filter(|section| section.name.is_none());
        let mut pending: Vec<_> = always.flat_map(|section| section.needs.clone()).collect();
        pending.extend(used.iter().map(String::as_str).filter(|name| !is_option(source, name)));
        let mut included = BTreeSet::new();
        while let Some(name) = pending.pop() {
            if included.insert(name) {
                let mut named = sections.iter().filter(|it| it.name == Some(name)).peekable();
                assert!(named.peek().is_some(), "no helper is named `{name}`");
                pending.extend(named.flat_map(|section| &section.needs));
            }
        }
        let kept = sections.iter().filter(|it| it.name.is_none_or(|name| included.contains(name)));
        without_options(kept.flat_map(|section| section.lines.iter().copied()), &used)
    }
}

/// The name and any text of an `@if`.
fn option(line: &str) -> Option<(&str, Option<&str>)> {
    let rest = directive(line, "@if ")?;
    Some(rest.split_once(": ").map_or((rest, None), |(name, text)| (name, Some(text))))
}

fn is_option(source: &str, name: &str) -> bool {
    source.lines().filter_map(option).any(|(found, _)| found == name)
}

/// Joins `lines`, without what is under an `@if` whose name is not `used`.
fn without_options<'a>(
    mut lines: impl Iterator<Item = &'a str>,
    used: &BTreeSet<String>,
) -> String {
    let mut source = String::new();
    while let Some(line) = lines.next() {
        match option(line) {
            None => source.extend([line, "\n"]),
            Some((name, _)) if used.contains(name) => {}
            Some((_, None)) => _ = lines.find(|line| !is_comment(line)),
            Some((_, Some(text))) => {
                let parts = lines.next().and_then(|line| line.rsplit_once(text));
                let (before, after) = parts.expect("the next line has the text");
                source.extend([before, after, "\n"]);
            }
        }
    }
    source
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['/', '*', '#'])
}

/// One helper, or a stretch of code that is always included.
#[derive(Default)]
struct Section<'a> {
    name: Option<&'a str>,
    needs: Vec<&'a str>,
    /// The indentation of its `@helper` comment.
    indent: usize,
    /// Its lines, starting with the blank ones before it.
    lines: Vec<&'a str>,
}

/// Splits a source file. A helper ends where the block around it does, or at a blank line that is
/// not inside its own body.
fn sections(source: &str) -> Vec<Section<'_>> {
    let (mut done, mut current, mut blanks) = (Vec::new(), Section::default(), Vec::new());
    for line in source.lines() {
        if line.is_empty() {
            blanks.push(line);
            continue;
        }
        let indent = line.len() - line.trim_start().len();
        let has_ended = indent < current.indent || indent == current.indent && !blanks.is_empty();
        if let Some(declaration) = directive(line, "@helper ") {
            let (name, needs) = declaration.split_once(": ").unwrap_or((declaration, ""));
            let next = Section { name: Some(name), needs: list(needs), indent, lines: Vec::new() };
            done.push(std::mem::replace(&mut current, next));
            current.lines.append(&mut blanks);
            continue;
        } else if current.name.is_some() && has_ended {
            done.push(std::mem::take(&mut current));
        }
        current.lines.append(&mut blanks);
        match directive(line, "@needs ") {
            Some(needs) => current.needs.extend(list(needs)),
            None => current.lines.push(line),
        }
    }
    done.push(current);
    done
}

/// What follows `keyword`, if the line is a comment that starts with it.
fn directive<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    line.trim_start().trim_start_matches(['/', '#']).strip_prefix(' ')?.strip_prefix(keyword)
}

fn list(names: &str) -> Vec<&str> {
    names.split_terminator(", ").collect()
}

/// Fails if a part of `source` calls a helper that it does not declare, or declares one that does
/// not exist. In code, the name of each helper starts with `prefix`.
#[cfg(test)]
pub fn assert_needs_are_declared(source: &str, prefix: &str) {
    let sections = sections(source);
    let names: BTreeSet<_> = sections.iter().filter_map(|section| section.name).collect();
    for Section { name, needs, lines, .. } in &sections {
        assert!(needs.iter().all(|need| names.contains(need)), "{name:?} needs {needs:?}");
        // What an option calls is up to the code that uses the option.
        let is_optional = |at: usize| at > 0 && option(lines[at - 1]).is_some();
        let code = (0..lines.len())
            .filter(|&at| !is_optional(at))
            .map(|at| lines[at])
            .filter(|line| !is_comment(line));
        for before_bracket in code.flat_map(|line| line.rsplit('(').skip(1)) {
            let word = before_bracket.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next();
            if let Some(called) = word.and_then(|word| names.get(word.strip_prefix(prefix)?)) {
                let is_declared = *name == Some(*called) || needs.contains(called);
                assert!(is_declared, "{name:?} calls `{called}`, and does not declare it");
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = "\
class A {
  // @needs d
  init() { d(); }

  // @helper a: b
  a() {
    b();

    b();
  }

  // @helper b
  b() {}

  // @helper d
  d() {}

  // @helper c
  // Unused.
  c() {}
}
";

    fn selected(name: &str) -> String {
        let used = UsedHelpers::default();
        used.call(name, []);
        used.select(SOURCE)
    }

    #[test]
    fn only_what_is_used_or_needed_is_kept() {
        let (start, end) = ("class A {\n  init() { d(); }\n\n", "  b() {}\n\n  d() {}\n}\n");
        assert_eq!(selected("x.b"), [start, end].concat());
        assert_eq!(selected("a"), [start, "  a() {\n    b();\n\n    b();\n  }\n\n", end].concat());
    }

    #[test]
    fn an_option_is_kept_only_if_it_is_used() {
        let source = "// @if wide\n// Its height.\nint y;\n// @if wide: , y\nmove(x, y);\n";
        let used = UsedHelpers::default();
        assert_eq!(used.select(source), "move(x);\n");
        used.add("wide");
        assert_eq!(used.select(source), "// Its height.\nint y;\nmove(x, y);\n");
    }

    #[test]
    #[should_panic = "no helper is named `e`"]
    fn an_unknown_helper_is_caught() {
        selected("e");
    }

    #[test]
    #[should_panic = "calls `b`"]
    fn an_undeclared_need_is_caught() {
        assert_needs_are_declared(&SOURCE.replace("a: b", "a"), "");
    }
}
