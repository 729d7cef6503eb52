//! Breaking long lines where gdformat would, so that a project's format check passes the file.
//!
//! It reads only what this back end prints: one statement to a line, with a space on each side of
//! every binary operator.

const COLUMNS: usize = 100;
const TAB: usize = 4;

/// The binary operators, from the loosest to the tightest. `not` stands for the prefix.
const OPERATORS: [&[&str]; 13] = [
    &["as"],
    &["if", "else"],
    &["or"],
    &["and"],
    &["not"],
    &["==", "!=", "<", "<=", ">", ">="],
    &["|"],
    &["^"],
    &["&"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
    &["is"],
];

/// Lines, each with its depth of indentation.
type Lines = Vec<(usize, String)>;

pub fn break_long_lines(source: &str) -> String {
    let mut text = String::new();
    for line in source.lines() {
        let code = line.trim_start_matches('\t');
        for (depth, part) in statement(line.len() - code.len(), code) {
            text.extend(["\t".repeat(depth), part, "\n".to_owned()]);
        }
    }
    text
}

fn fits(depth: usize, line: &str) -> bool {
    depth * TAB + line.chars().count() <= COLUMNS
}

/// Each character that is outside all strings and brackets, and the outermost brackets themselves.
fn outline(code: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut in_string, mut is_escaped) = (0, false, false);
    code.char_indices().filter(move |&(_, c)| {
        let was_outside = depth == 0 && !in_string;
        match c {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' => is_escaped = true,
            '"' => in_string = !in_string,
            '(' | '[' if !in_string => depth += 1,
            ')' | ']' if !in_string => depth -= 1,
            _ => {}
        }
        was_outside || depth == 0 && !in_string
    })
}

/// The parts of `code` between each `separator` that is outside all strings and brackets.
fn split(code: &str, separator: char) -> Vec<&str> {
    let ends = outline(code).filter(|&(_, c)| c == separator).map(|(at, _)| at);
    let mut start = 0;
    let part = |end| code[std::mem::replace(&mut start, end + 1)..end].trim();
    ends.chain([code.len()]).map(part).collect()
}

/// What comes before the last pair of brackets, what is in them, and what comes after them.
fn around_last_brackets(code: &str) -> Option<(&str, &str, &str)> {
    let last = |wanted: &str| outline(code).filter(|&(_, c)| wanted.contains(c)).last();
    let (open, close) = (last("([")?.0, last(")]")?.0);
    Some((&code[..=open], &code[open + 1..close], &code[close..]))
}

fn statement(depth: usize, code: &str) -> Lines {
    let unbroken = || vec![(depth, code.to_owned())];
    if fits(depth, code) || outline(code).any(|(_, c)| c == '#') {
        return unbroken();
    }
    let after = |word| {
        let (head, rest) = code.split_at(code.find(word).map_or(0, |at| at + str::len(word)));
        let value = rest.trim_end_matches(':');
        expression(depth, head, value, &rest[value.len()..])
    };
    match split(code, ' ')[..] {
        ["func", ..] | ["static", "func", ..] => {
            let (head, returns) = code.split_at(code.rfind(" -> ").unwrap_or(code.len()));
            expression(depth, "", head, returns)
        }
        ["if" | "elif" | "while" | "match" | "return", ..] => after(" "),
        ["for", ..] => after(" in "),
        // The patterns of a `match`.
        _ if code.ends_with(':') => unbroken(),
        _ => assignment(depth, code, ""),
    }
}

/// An expression, which may be the value of a variable or the default of a parameter.
fn assignment(depth: usize, code: &str, suffix: &str) -> Lines {
    let words = split(code, ' ');
    match words.iter().position(|word| ["=", "+=", "-=", "|="].contains(word)) {
        Some(at) => {
            let head = words[..=at].join(" ") + " ";
            expression(depth, &head, &code[head.len()..], suffix)
        }
        None => expression(depth, "", code, suffix),
    }
}

/// `code`, with `prefix` before its first line and `suffix` after its last.
fn expression(depth: usize, prefix: &str, code: &str, suffix: &str) -> Lines {
    let whole = format!("{prefix}{code}{suffix}");
    if fits(depth, &whole) {
        return vec![(depth, whole)];
    }
    let words = split(code, ' ');
    for operators in OPERATORS {
        if operators != ["not"] && words.iter().any(|word| operators.contains(word)) {
            let links = words.chunk_by(|_, next| !operators.contains(next)).map(|it| it.join(" "));
            return chain(depth, prefix, code, suffix, links.collect());
        } else if let (["not"], Some(operand)) = (operators, code.strip_prefix("not ")) {
            return expression(depth, &format!("{prefix}not "), operand, suffix);
        }
    }
    if code.starts_with(['~', '-']) {
        return expression(depth, &format!("{prefix}{}", &code[..1]), &code[1..], suffix);
    }
    let lines = match around_last_brackets(code) {
        Some((open, inside, close @ (")" | "]"))) if !inside.is_empty() => {
            let (before, after) = (format!("{prefix}{open}"), format!("{close}{suffix}"));
            let is_list = if close == ")" { open != "(" } else { open == "[" };
            (if is_list { list } else { expression })(depth, &before, inside, &after)
        }
        _ => vec![(depth, whole)],
    };
    let members = split(code, '.');
    let is_settled = lines.iter().all(|(depth, it)| fits(*depth, it));
    if is_settled || members.len() == 1 || code.starts_with(|c: char| c.is_ascii_digit()) {
        return lines;
    }
    let links = members[1..].iter().map(|member| format!(". {member}"));
    chain(depth, prefix, code, suffix, [members[0].to_owned()].into_iter().chain(links).collect())
}

/// Operands in parentheses. Each of `links` but the first starts with its operator.
fn chain(depth: usize, prefix: &str, code: &str, suffix: &str, links: Vec<String>) -> Lines {
    let is_enclosed = prefix.ends_with(['(', '[']) && suffix.starts_with([')', ']']);
    let (open, close) = if is_enclosed { ("", "") } else { ("(", ")") };
    let parts = links.iter().enumerate().flat_map(|(i, link)| {
        let operand = link.find(' ').filter(|_| i > 0).map_or(0, |space| space + 1);
        expression(depth + 1, &link[..operand], &link[operand..], "")
    });
    enclose(depth, format!("{prefix}{open}"), code, format!("{close}{suffix}"), parts)
}

fn list(depth: usize, prefix: &str, code: &str, suffix: &str) -> Lines {
    let items = split(code, ',');
    let parts = items.iter().enumerate().flat_map(|(i, item)| {
        assignment(depth + 1, item, if i + 1 < items.len() { "," } else { "" })
    });
    enclose(depth, prefix.to_owned(), code, suffix.to_owned(), parts)
}

/// `code` between a first and a last line: on one line if it fits, and otherwise as `parts`.
fn enclose(
    depth: usize,
    first: String,
    code: &str,
    last: String,
    parts: impl Iterator<Item = (usize, String)>,
) -> Lines {
    let middle = match fits(depth + 1, code) {
        true => vec![(depth + 1, code.to_owned())],
        false => parts.collect(),
    };
    [vec![(depth, first)], middle, vec![(depth, last)]].concat()
}

#[cfg(test)]
mod tests {
    use super::break_long_lines;

    /// Breaks `line` with each `@` as a long name. The expected text is gdformat's.
    fn broken(line: &str) -> String {
        let name = "n".repeat(45);
        break_long_lines(&line.replace('@', &name)).replace(&name, "@")
    }

    #[test]
    fn the_loosest_operator_breaks_first() {
        assert_eq!(
            broken("if @ and (@ or @ or not @):"),
            "if (\n\t@\n\tand (\n\t\t@\n\t\tor @\n\t\tor not @\n\t)\n):\n"
        );
    }

    #[test]
    fn a_string_or_a_comment_is_never_broken() {
        assert_eq!(broken(r#"f("@, \" or (", @, 1)"#), "f(\n\t\"@, \\\" or (\",\n\t@,\n\t1\n)\n");
        assert_eq!(broken("## :) @, @ or @"), "## :) @, @ or @\n");
    }
}
