//! Doc comments, escaped so that their text cannot end the comment or affect the compiler.

/// The form of a doc comment.
#[derive(Clone, Copy)]
pub enum Comment {
    /// `/** text */`
    Block,
    /// `/// <summary>text</summary>`
    Xml,
    /// `## text`
    Hashes,
}

/// Escapes for text that would end or nest a block comment, or form a trigraph or a directive.
const IN_BLOCK: [(&str, &str); 4] =
    [("*/", "*\\/"), ("/*", "/\\*"), ("??/", "?\\?/"), ("@ts-", "\\@ts-")];

const IN_XML: [(&str, &str); 3] = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;")];

impl Comment {
    /// The comment that holds `docs`, or nothing if they are blank.
    pub fn around(self, docs: &[&str]) -> String {
        let (open, each, close, escapes): (_, _, _, &[_]) = match self {
            Self::Block => ("/**", " * ", " */", &IN_BLOCK),
            Self::Xml => ("/// <summary>", "/// ", "/// </summary>", &IN_XML),
            Self::Hashes => ("", "## ", "", &[]),
        };
        let escape = |line| escapes.iter().fold(line, |line: String, (a, b)| line.replace(a, b));
        let lines: Vec<_> = doc_lines(docs).into_iter().map(escape).collect();
        match (self, &lines[..]) {
            (_, []) => String::new(),
            (Self::Block, [line]) => format!("/** {line} */"),
            (Self::Xml, [line]) => format!("/// <summary>{line}</summary>"),
            _ => {
                let body = lines.iter().map(|line| format!("{each}{line}").trim_end().to_owned());
                let all = [open.to_owned()].into_iter().chain(body).chain([close.to_owned()]);
                all.collect::<Vec<_>>().join("\n").trim_matches('\n').to_owned()
            }
        }
    }
}

/// Whether a character is invisible, or changes the direction of the text around it.
pub fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || matches!(c, '\u{61c}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// The lines of `docs`, without their common indentation or any hidden character.
pub fn doc_lines(docs: &[&str]) -> Vec<String> {
    let text = docs.join("\n").replace("\r\n", "\n");
    let lines = text.split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']);
    let lines: Vec<_> =
        lines.map(|line| line.replace(is_hidden, " ").trim_end().to_owned()).collect();
    let filled = || lines.iter().filter(|line| !line.is_empty());
    let indent = filled().map(|line| line.len() - line.trim_start_matches(' ').len()).min();
    let lines = lines.iter().map(|line| line.get(indent.unwrap_or(0)..).unwrap_or(""));
    lines.collect::<Vec<_>>().join("\n").trim_matches('\n').lines().map(str::to_owned).collect()
}
