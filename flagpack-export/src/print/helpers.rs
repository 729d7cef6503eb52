//! Leaving out the helpers that a file does not use.

#[derive(Default)]
pub struct UsedHelpers(());

impl UsedHelpers {
    pub fn add(&self, _name: &str) {}

    /// Calls the helper that `path` ends in.
    pub fn call(&self, path: &str, args: impl IntoIterator<Item = super::Text>) -> super::Text {
        super::Text::call(path, args)
    }
}

/// A helper's lines, and the text whose presence calls for them. With none they are always kept.
struct Piece<'a> {
    lines: Vec<&'a str>,
    usage: Option<String>,
}

/// The parts of `helpers` that `code` needs, directly or through each other.
///
/// A part is a paragraph, up to any line that is indented less than its first. `usage` is given
/// the part's first line of code, and says what text uses it, if it may be left out.
pub fn needed(helpers: &str, code: &str, usage: impl Fn(&str) -> Option<String>) -> String {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut pieces: Vec<Piece<'_>> = Vec::new();
    for line in helpers.lines() {
        let last =
            pieces.last_mut().filter(|last| match last.lines.iter().find(|l| !l.is_empty()) {
                Some(first) => !line.is_empty() && indent(line) >= indent(first),
                None => true,
            });
        match last {
            Some(last) => last.lines.push(line),
            None => pieces.push(Piece { lines: vec![line], usage: None }),
        }
    }
    for piece in &mut pieces {
        piece.usage = piece.lines.iter().find(|line| is_code(line)).and_then(|line| usage(line));
    }
    let mut unread: Vec<_> = code.lines().collect();
    unread.extend(pieces.iter().filter(|piece| piece.usage.is_none()).flat_map(|p| &p.lines));
    while !unread.is_empty() {
        let text = unread.drain(..).filter(|line| is_code(line)).collect::<Vec<_>>().join("\n");
        for piece in &mut pieces {
            if piece.usage.take_if(|usage| mentions(&text, usage)).is_some() {
                unread.extend(&piece.lines);
            }
        }
    }
    let kept = pieces.iter().filter(|piece| piece.usage.is_none()).flat_map(|piece| &piece.lines);
    kept.flat_map(|line| [line, "\n"]).collect()
}

/// `name(`, for the first line of a function or a method.
pub fn function_declared(line: &str) -> Option<String> {
    let head = line.split_once('(')?.0.split('<').next()?;
    let name = head.rsplit(|c| !is_word(c)).next().filter(|_| !head.contains('='))?;
    (!name.is_empty()).then(|| format!("{name}("))
}

fn is_code(line: &str) -> bool {
    let line = line.trim_start();
    !line.is_empty() && !["//", "/*", "* ", "*/", "# ", "##"].iter().any(|c| line.starts_with(c))
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Whether `usage` is in `text`, other than as part of a longer word.
fn mentions(text: &str, usage: &str) -> bool {
    text.match_indices(usage).any(|(i, _)| {
        let joins_before = usage.starts_with(is_word) && text[..i].ends_with(is_word);
        let joins_after = usage.ends_with(is_word) && text[i + usage.len()..].starts_with(is_word);
        !joins_before && !joins_after
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_reached_is_kept() {
        let helpers = "class A {\n\n  a() { b(); }\n\n  b() {}\n\n  // Unused.\n  c() {}\n}\n";
        let kept = needed(helpers, "a(); // \n// c()\nabc();", function_declared);
        assert_eq!(kept, "class A {\n\n  a() { b(); }\n\n  b() {}\n}\n");
    }
}
