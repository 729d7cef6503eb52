//! Source text, a line at a time.

use super::comment::Comment;
use super::wrap::{unmarked, width, wrap};

/// The columns that a line should fit in.
const WIDTH: usize = 100;

/// How a language marks a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blocks {
    /// Braces, with the first at the end of the head.
    SameLine,
    /// Braces, each on a line of its own.
    OwnLine,
    /// A colon and indentation. Such a language has no semicolons, and has words for logic.
    Indented,
}

/// How a language's text is laid out.
#[derive(Clone, Copy)]
pub struct Style {
    /// One level of indentation.
    pub indent: &'static str,
    pub blocks: Blocks,
    /// The form of a doc comment.
    pub comment: Comment,
}

/// Lines of source, indented and wrapped.
pub struct Code {
    style: Style,
    text: String,
    depth: usize,
    /// Whether nothing has been written in the current block.
    block_is_empty: bool,
    wants_blank: bool,
}

impl Code {
    pub fn new(style: Style) -> Self {
        Self { style, text: String::new(), depth: 0, block_is_empty: true, wants_blank: false }
    }

    /// Adds a line of code, which is broken if it is long, at the marks that `Text` put in it.
    pub fn line(&mut self, line: impl AsRef<str>) {
        if self.style.blocks == Blocks::Indented {
            // There a line break is syntax, so the back end places its own.
            return self.verbatim(line);
        }
        for (depth, part) in wrap(line.as_ref(), self.columns(), self.indent_width()) {
            self.verbatim(self.style.indent.repeat(depth) + &part);
        }
    }

    /// Whether [`line`](Self::line) would leave this unbroken.
    pub fn fits(&self, line: &str) -> bool {
        width(line) <= self.columns()
    }

    fn columns(&self) -> usize {
        WIDTH.saturating_sub(self.depth * self.indent_width())
    }

    fn indent_width(&self) -> usize {
        self.style.indent.replace('\t', "    ").len()
    }

    /// [`line`](Self::line), with a semicolon if the language has them.
    pub fn statement(&mut self, statement: impl AsRef<str>) {
        let end = if self.style.blocks == Blocks::Indented { "" } else { ";" };
        self.line(format!("{}{end}", statement.as_ref()));
    }

    /// Adds any number of lines, indented but otherwise as they are.
    pub fn verbatim(&mut self, lines: impl AsRef<str>) {
        for line in unmarked(lines.as_ref()).lines() {
            if std::mem::take(&mut self.wants_blank) {
                self.text.push('\n');
            }
            if !line.is_empty() {
                self.text += &self.style.indent.repeat(self.depth);
            }
            self.text.extend([line, "\n"]);
            self.block_is_empty = false;
        }
    }

    /// Leaves one blank line, unless it would start or end a block.
    pub fn blank(&mut self) {
        self.wants_blank = !self.block_is_empty;
    }

    /// Adds a doc comment, if there is any text.
    pub fn docs(&mut self, docs: &[&str]) {
        self.verbatim(self.style.comment.around(docs));
    }

    pub fn indent(&mut self) {
        (self.depth, self.block_is_empty) = (self.depth + 1, true);
    }

    pub fn dedent(&mut self) {
        (self.depth, self.block_is_empty, self.wants_blank) = (self.depth - 1, false, false);
    }

    /// Starts a block.
    pub fn open(&mut self, head: impl AsRef<str>) {
        let head = head.as_ref();
        match self.style.blocks {
            Blocks::SameLine => self.line(format!("{head} {{")),
            Blocks::Indented => self.line(format!("{head}:")),
            Blocks::OwnLine => {
                self.line(head);
                self.verbatim("{");
            }
        }
        self.indent();
    }

    /// Ends a block and starts the next, as `else` does.
    pub fn reopen(&mut self, head: impl AsRef<str>) {
        if self.style.blocks == Blocks::SameLine {
            self.dedent();
            self.open(format!("}} {}", head.as_ref()));
        } else {
            self.close();
            self.open(head);
        }
    }

    /// Ends a block.
    pub fn close(&mut self) {
        self.close_with("");
    }

    /// Ends a block, with `tail` after its brace.
    pub fn close_with(&mut self, tail: &str) {
        let has_braces = self.style.blocks != Blocks::Indented;
        if self.block_is_empty && !has_braces {
            self.verbatim("pass");
        }
        self.dedent();
        if has_braces {
            self.verbatim(format!("}}{tail}"));
        }
    }

    /// Returns the text so far, and starts again with none.
    pub fn take(&mut self) -> String {
        (self.block_is_empty, self.wants_blank) = (true, false);
        std::mem::take(&mut self.text)
    }
}
