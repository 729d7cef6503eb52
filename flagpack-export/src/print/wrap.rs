//! Breaking a long line of code where every language allows it.

use super::Blocks;

/// What a line may be broken after, the loosest first.
const SEPARATORS: [&[&str]; 4] = [&[", "], &[" ? ", " : "], &[" || ", " or "], &[" && ", " and "]];

/// The pieces of `line` that fit in `room` where they can, each with its levels of indentation,
/// which are `step` wide.
pub fn wrap(line: &str, room: usize, step: usize, blocks: Blocks) -> Vec<(usize, String)> {
    let mut wrapper = Wrapper { room, step, blocks, lines: Vec::new() };
    wrapper.add(line, 0, false);
    wrapper.lines
}

struct Wrapper {
    room: usize,
    step: usize,
    blocks: Blocks,
    lines: Vec<(usize, String)>,
}

impl Wrapper {
    fn add(&mut self, line: &str, depth: usize, bracketed: bool) {
        if line.chars().count() + depth * self.step <= self.room {
            return self.lines.push((depth, line.to_owned()));
        }
        let (outside, groups) = scan(line);
        if let Some(parts) = SEPARATORS.iter().find_map(|any| split(line, &outside, any)) {
            for (i, part) in parts.iter().enumerate() {
                self.add(part, depth + usize::from(i > 0 && !bracketed), bracketed);
                if !bracketed && self.blocks == Blocks::Indented && i + 1 < parts.len() {
                    self.lines.last_mut().expect("a line was added").1 += " \\";
                }
            }
            return;
        }
        match groups.into_iter().max_by_key(|(open, close)| close - open) {
            Some((open, close)) if close - open > 1 => {
                self.lines.push((depth, line[..=open].to_owned()));
                self.add(line[open + 1..close].trim(), depth + 1, true);
                self.lines.push((depth, line[close..].to_owned()));
            }
            _ => self.lines.push((depth, line.to_owned())),
        }
    }
}

/// The positions outside every bracket and string, and those of each outermost pair of brackets.
fn scan(line: &str) -> (Vec<usize>, Vec<(usize, usize)>) {
    let (mut outside, mut groups, mut open) = (Vec::new(), Vec::new(), Vec::new());
    let (mut quote, mut chars) = (None, line.char_indices());
    while let Some((i, c)) = chars.next() {
        match (quote, c) {
            (Some(_), '\\') => _ = chars.next(),
            (Some(end), _) => quote = quote.filter(|_| c != end),
            (None, '"' | '`' | '\'') => quote = Some(c),
            (None, '(' | '[' | '{') => open.push(i),
            (None, ')' | ']' | '}') => {
                groups.extend(open.pop().filter(|_| open.is_empty()).map(|start| (start, i)));
            }
            (None, _) => outside.extend(open.is_empty().then_some(i)),
        }
    }
    (outside, groups)
}

/// The parts of `line` that each end in one of the `separators`, if there are several.
fn split<'a>(line: &'a str, outside: &[usize], separators: &[&str]) -> Option<Vec<&'a str>> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for &i in outside {
        if let Some(separator) = separators.iter().find(|text| line[i..].starts_with(**text)) {
            parts.push(line[start..i + separator.len()].trim());
            start = i + separator.len();
        }
    }
    parts.push(&line[start..]);
    (parts.len() > 1).then_some(parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(line: &str, blocks: Blocks) -> String {
        let lines = wrap(line, 20, 2, blocks).into_iter();
        lines.map(|(depth, text)| "  ".repeat(depth) + &text + "\n").collect()
    }

    #[test]
    fn a_string_is_never_broken() {
        let line = r#"call("a, \" (b && c", second);"#;
        let broken = "call(\n  \"a, \\\" (b && c\",\n  second\n);\n";
        assert_eq!(shown(line, Blocks::SameLine), broken);
    }

    #[test]
    fn a_break_outside_brackets_is_escaped_where_lines_matter() {
        let line = "return first and (second or third)";
        assert_eq!(shown(line, Blocks::Indented), "return first and \\\n  (second or third)\n");
    }
}
