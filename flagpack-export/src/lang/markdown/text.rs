//! Escaping text so that Markdown shows it as it is, and tables.

use crate::print::{doc_lines, is_hidden, join};

/// `text`, on one line and with nothing that Markdown would act on inside a line.
pub fn escaped(text: &str) -> String {
    let mut out = String::new();
    for c in text.replace(is_hidden, " ").chars() {
        if "\\`*_[]<>&|~#$".contains(c) {
            out.push('\\');
        }
        out.push(c);
    }
    out
}

/// `text` as code, unless that could end the span or a table's cell.
pub fn code(text: &str) -> String {
    if text.is_empty() || text.contains(['`', '|']) { escaped(text) } else { format!("`{text}`") }
}

/// The paragraphs of a doc comment, each on one line. Only its code spans are still markup.
pub fn paragraphs(docs: &[&str]) -> Vec<String> {
    let lines = doc_lines(docs);
    let is_item = |line: &str| ["- ", "* "].iter().any(|mark| line.trim_start().starts_with(mark));
    let runs = lines.chunk_by(|a, b| !a.is_empty() && !b.is_empty() && !is_item(b));
    let texts = runs.map(|run| join(run.iter().map(|line| line.trim()), " "));
    texts.filter(|text| !text.is_empty()).map(|text| paragraph(&text)).collect()
}

fn paragraph(text: &str) -> String {
    let pieces: Vec<_> = text.split('`').collect();
    let mut out = String::new();
    if pieces.len() % 2 == 0 || text.contains("``") {
        out = escaped(text);
    } else {
        for (i, piece) in pieces.into_iter().enumerate() {
            out += &if i % 2 == 0 { escaped(piece) } else { code(piece) };
        }
    }
    // It must not start a list or a rule.
    let mut out = out.trim().to_owned();
    let digits = out.len() - out.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    if out[digits..].starts_with(['-', '+', '.', ')']) {
        out.insert(digits, '\\');
    }
    out
}

/// A heading for each column, and rows of cells that are already Markdown.
pub struct Table<const N: usize>(Vec<[String; N]>);

impl<const N: usize> Table<N> {
    pub fn new(headings: [&str; N]) -> Self {
        Self(vec![headings.map(str::to_owned)])
    }

    pub fn row(&mut self, cells: [String; N]) {
        self.0.push(cells);
    }

    pub fn rows(&mut self, rows: impl IntoIterator<Item = [String; N]>) {
        self.0.extend(rows);
    }

    /// The table without its empty columns, if it has any others.
    pub fn finish(self) -> Option<String> {
        let is_used = |&column: &usize| self.0[1..].iter().any(|row| !row[column].is_empty());
        let columns: Vec<_> = (0..N).filter(is_used).collect();
        let line =
            |row: &[String; N]| format!("| {} |", join(columns.iter().map(|&i| &row[i]), " | "));
        let mut lines: Vec<_> = self.0.iter().map(line).collect();
        lines.insert(1, "|---".repeat(columns.len()) + "|");
        (!columns.is_empty()).then(|| lines.join("\n"))
    }
}
