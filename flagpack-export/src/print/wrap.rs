//! Breaking long lines.
//!
//! [`Text`](super::Text) records the structure of an expression as it is built, by adding marks to
//! its code: where a bracketed group starts and ends, and where a line may break. The marks are
//! control characters, which names, literals and comments never contain, so they survive `format!`.
//! This module reads only the marks, and knows nothing of any language's syntax.

/// Goes just inside an opening bracket.
pub const GROUP_START: char = '\u{1}';
/// Goes just inside a closing bracket.
pub const GROUP_END: char = '\u{2}';

// Where a line may break.
pub const AFTER_COMMA: char = '\u{3}';
pub const IN_CONDITIONAL: char = '\u{4}';
pub const AFTER_OR: char = '\u{5}';
pub const AFTER_AND: char = '\u{6}';

/// The breaks in order of preference, which is from the loosest operator to the tightest.
const BREAKS: [char; 4] = [AFTER_COMMA, IN_CONDITIONAL, AFTER_OR, AFTER_AND];

fn is_mark(c: char) -> bool {
    (GROUP_START..=AFTER_AND).contains(&c)
}

pub fn unmarked(code: &str) -> String {
    code.replace(is_mark, "")
}

/// The columns that `code` takes on one line.
pub fn width(code: &str) -> usize {
    code.chars().filter(|&c| !is_mark(c)).count()
}

/// Breaks `line` into lines of at most `columns`, where it can. Each comes with its levels of
/// indentation, which are `indent_width` columns wide.
pub fn wrap(line: &str, columns: usize, indent_width: usize) -> Vec<(usize, String)> {
    let mut wrapper = Wrapper { columns, indent_width, lines: Vec::new() };
    wrapper.add(line, 0, false);
    wrapper.lines
}

struct Wrapper {
    columns: usize,
    indent_width: usize,
    lines: Vec<(usize, String)>,
}

impl Wrapper {
    /// Splits at the best kind of break outside any group. With none, opens the widest group.
    fn add(&mut self, line: &str, depth: usize, in_group: bool) {
        if width(line) + depth * self.indent_width <= self.columns {
            return self.push(depth, line);
        }
        let Outline { breaks, groups } = Outline::of(line);
        if let Some(best) = BREAKS.iter().find(|best| breaks.iter().any(|(_, mark)| mark == *best))
        {
            let ends = breaks.iter().filter(|(_, mark)| mark == best).map(|&(at, _)| at);
            let mut start = 0;
            for end in ends.chain([line.len()]) {
                self.add(
                    line[start..end].trim(),
                    depth + usize::from(start > 0 && !in_group),
                    in_group,
                );
                start = end + 1;
            }
            return;
        }
        match groups.into_iter().max_by_key(|&(start, end)| width(&line[start..end])) {
            Some((start, end)) if start < end => {
                self.push(depth, line[..start - 1].trim_end());
                self.add(&line[start..end], depth + 1, true);
                self.push(depth, line[end + 1..].trim_start());
            }
            _ => self.push(depth, line),
        }
    }

    fn push(&mut self, depth: usize, line: &str) {
        self.lines.push((depth, unmarked(line)));
    }
}

/// The outermost level of a line's structure.
#[derive(Default)]
struct Outline {
    /// The position and the mark of each break.
    breaks: Vec<(usize, char)>,
    /// Where the contents of each group start and end.
    groups: Vec<(usize, usize)>,
}

impl Outline {
    fn of(line: &str) -> Self {
        let (mut outline, mut open) = (Self::default(), Vec::new());
        for (at, mark) in line.char_indices().filter(|&(_, c)| is_mark(c)) {
            match mark {
                GROUP_START => open.push(at + 1),
                GROUP_END => {
                    let start = open.pop().filter(|_| open.is_empty());
                    outline.groups.extend(start.map(|start| (start, at)));
                }
                _ => outline.breaks.extend(open.is_empty().then_some((at, mark))),
            }
        }
        outline
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::print::Text;

    fn shown(line: &str) -> String {
        let lines = wrap(line, 20, 2).into_iter();
        lines.map(|(depth, text)| "  ".repeat(depth) + &text + "\n").collect()
    }

    #[test]
    fn a_string_is_never_broken() {
        let call = Text::call("call", [Text::string("a, \u{3}(b && c"), Text::atom("second")]);
        let broken = "call(\n  \"a, \\u0003(b && c\",\n  second\n);\n";
        assert_eq!(shown(&format!("{call};")), broken);
    }
}
