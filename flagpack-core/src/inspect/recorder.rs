//! Turns the events of a decode into rows, and decides which to leave out.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::Range;

use super::rows::{self, Row};
use super::text;
use crate::error::{ErrorPath, Mark, Name, PathStep};
use crate::io::{Event, Feed};
use crate::schema::{Body, Record, Shape, Token, Variant};

/// A list is cut once it has shown both this many elements and [`LIST_ROWS`] rows.
const LIST_ELEMENTS: usize = 8;
const LIST_ROWS: usize = 32;
/// After this many rows, only the [`LAST_EVENTS`] of the decode get any.
const MAX_ROWS: usize = 1000;
const LAST_EVENTS: u64 = 200;

/// How a decode ends. Events are known by their number, which is the same in every run.
pub(super) struct Ending {
    last_event: u64,
    /// The events that start each failing part and the part before it, in order.
    suspects: Vec<u64>,
}

impl Ending {
    pub(super) const UNKNOWN: Self = Self { last_event: u64::MAX, suspects: Vec::new() };
}

/// A value with parts that is being read.
#[derive(Default)]
struct OpenValue {
    shape: Option<&'static Shape>,
    variant: Option<Name>,
    step: Option<PathStep>,
    /// The offset of the current part.
    start: usize,
    /// The events that started the part before the current one, and the current one.
    parts: [u64; 2],
    first_row: usize,
    /// Whether it lies within an element that is left out.
    hidden: bool,
    /// The index and the offset from which its own elements are being left out.
    cut: Option<(usize, usize)>,
}

impl OpenValue {
    fn variants(&self) -> &'static [Variant] {
        self.shape.map_or(&[], rows::variants)
    }

    fn record(&self) -> Option<&'static Record> {
        let Shape::Derived(definition) = self.shape? else { return None };
        if let Body::Struct(record) = &definition.body {
            return Some(record);
        }
        let name = *self.variant?;
        self.variants().iter().find(|variant| variant.name == name).map(|variant| &variant.record)
    }
}

pub(super) struct Recorder<'de> {
    root: Name,
    bytes: &'de [u8],
    expected: Ending,
    found: Ending,
    unwinding: bool,
    frame: OpenValue,
    outer: Vec<OpenValue>,
    /// The bytes before this offset are accounted for.
    done: usize,
    rows: Vec<Row>,
}

impl<'de> Feed<'de> for Recorder<'de> {
    fn lendable(&self) -> Option<&'de [u8]> {
        Some(self.bytes)
    }

    fn chunk(&mut self, position: usize) -> &[u8] {
        self.bytes.get(position..).unwrap_or_default()
    }

    fn note(&mut self, position: usize, event: Event<'_>) {
        self.found.last_event += 1;
        let failed = matches!(event, Event::Close(true));
        if failed && !self.unwinding {
            let frames = self.outer.iter().chain([&self.frame]);
            let parts = frames.flat_map(|frame| frame.parts).filter(|&event| event != 0);
            self.found.suspects = parts.collect();
        }
        self.unwinding = failed;
        match event {
            Event::Open => self.open(position),
            Event::Close(failed) => self.close(position, failed),
            Event::Mark(mark) => self.mark(position, mark),
            Event::Type(shape) => self.frame.shape = Some(shape),
            Event::Magic => {
                self.row(position, |_, bytes| format!("magic {}", text::magic(bytes)));
            }
            Event::Word(word) => self.word(position, word),
            Event::Length(len) => self.row(position, |_, _| format!("length {len}")),
            Event::Size(size) => self.row(position, |_, _| format!("size {size}")),
            Event::Padding => self.row(position, |_, _| "padding".into()),
            Event::Skipped => self
                .row(position, |_, bytes| format!("{}, skipped", text::count(bytes.len(), "byte"))),
            Event::Rotation(parts) => self.row(position, |_, _| format!("{parts:?}")),
            Event::Mask(word) => self.row(position, |_, _| format!("mask {word:#b}")),
            Event::Entries { removed, added } => {
                self.row(position, |_, _| format!("{removed} removed, {added} added"))
            }
            Event::Terminator => self.terminator(position),
            // These live in the word, and were shown beneath it.
            Event::Value(Token::Bool(_) | Token::Unsigned(_) | Token::Tag(_))
                if position == self.done => {}
            Event::Value(Token::Tag(tag)) => {
                self.row(position, |frame, _| rows::tag(frame.variants(), tag));
            }
            Event::Value(token) => self.row(position, |_, _| text::token(token)),
        }
    }
}

impl<'de> Recorder<'de> {
    pub(super) fn new(root: Name, bytes: &'de [u8], expected: Ending) -> Self {
        Self {
            root,
            bytes,
            expected,
            found: Ending { last_event: 0, suspects: Vec::new() },
            unwinding: false,
            frame: OpenValue::default(),
            outer: Vec::new(),
            done: 0,
            rows: Vec::new(),
        }
    }

    pub(super) fn ending(self) -> Ending {
        self.found
    }

    /// The table of a decode that stopped at `position`.
    pub(super) fn table(mut self, position: usize, failed: bool) -> String {
        self.flush(position, failed);
        let rest = position..self.bytes.len();
        if !rest.is_empty() {
            let value = text::count(rest.len(), "byte");
            self.rows.push(Row::Bytes { span: rest, field: "(not read)".into(), value });
        }
        rows::table(&self.rows, self.bytes)
    }

    fn open(&mut self, position: usize) {
        self.flush(position, false);
        let inner = OpenValue {
            hidden: self.is_hidden(),
            first_row: self.rows.len(),
            ..OpenValue::default()
        };
        self.outer.push(core::mem::replace(&mut self.frame, inner));
    }

    fn close(&mut self, position: usize, failed: bool) {
        self.flush(position, failed);
        if let Some(PathStep::Index(last)) = self.frame.step {
            self.end_cut(last + 1, position);
        }
        self.frame = self.outer.pop().unwrap_or_default();
    }

    fn mark(&mut self, position: usize, mark: Mark) {
        self.flush(position, false);
        (self.frame.step, self.frame.start) = (None, position);
        match mark {
            Mark::Part(step) => {
                self.frame.parts = [self.frame.parts[1], self.found.last_event];
                if let PathStep::Index(index) = step {
                    self.element(index, position);
                }
                self.frame.step = Some(step);
            }
            Mark::Variant(name) => self.frame.variant = Some(name),
            Mark::Word | Mark::Header => {}
        }
    }

    fn element(&mut self, index: usize, position: usize) {
        let rows = self.rows.len().saturating_sub(self.frame.first_row);
        if self.expected.suspects.binary_search(&self.found.last_event).is_ok() {
            self.end_cut(index, position);
        } else if index >= LIST_ELEMENTS && rows >= LIST_ROWS {
            self.frame.cut.get_or_insert((index, position));
        }
    }

    /// Sums up the elements that were left out before `index`, which starts at `position`.
    fn end_cut(&mut self, index: usize, position: usize) {
        let Some((first, start)) = self.frame.cut.take() else { return };
        self.frame.step = None;
        if start < position && self.admits(start..position) {
            let field = format!("{}[{first}..{index}]", self.path(&[]));
            let value = text::count(index - first, "more element");
            self.rows.push(Row::Elements { start, field, value });
        }
    }

    /// The terminator was read as an element, and only now turns out not to be one.
    fn terminator(&mut self, position: usize) {
        self.done = self.frame.start;
        if matches!(self.rows.last(), Some(Row::Bytes { span, .. }) if span.start == self.done) {
            self.rows.pop();
        }
        if let Some(PathStep::Index(index)) = self.frame.step.take() {
            self.end_cut(index, self.done);
        }
        self.row(position, |_, _| "end of the list".into());
    }

    fn word(&mut self, position: usize, word: u128) {
        let span = self.advance(position);
        if self.admits(span.clone()) {
            let value = format!("flags {}", rows::binary(word, span.len()));
            self.rows.push(Row::Bytes { span, field: self.path(&[]), value });
            let bits = rows::bits(self.frame.record(), word, |steps| self.path(steps));
            self.rows.extend(bits);
        }
    }

    /// Accounts for bytes that no event describes: a hand-written codec's, or a refused value's.
    fn flush(&mut self, position: usize, failed: bool) {
        if self.done < position {
            self.row(position, |_, bytes| match failed {
                true => "(stopped here)".into(),
                false => format!("{}, read by hand-written code", text::count(bytes.len(), "byte")),
            });
        }
    }

    /// Adds a row for the bytes up to `position`.
    fn row(&mut self, position: usize, value: impl FnOnce(&OpenValue, &[u8]) -> String) {
        let span = self.advance(position);
        if self.admits(span.clone()) {
            let value = value(&self.frame, &self.bytes[span.clone()]);
            self.rows.push(Row::Bytes { span, field: self.path(&[]), value });
        }
    }

    fn advance(&mut self, position: usize) -> Range<usize> {
        core::mem::replace(&mut self.done, position)..position
    }

    fn is_hidden(&self) -> bool {
        self.frame.hidden || self.frame.cut.is_some()
    }

    /// Whether `span` gets a row. If only the size of the table forbids it, it joins the gap.
    fn admits(&mut self, span: Range<usize>) -> bool {
        if self.is_hidden() {
            return false;
        }
        let events_left = self.expected.last_event.saturating_sub(self.found.last_event);
        if self.rows.len() < MAX_ROWS || events_left < LAST_EVENTS + self.outer.len() as u64 {
            return true;
        }
        match self.rows.last_mut() {
            Some(Row::Gap(gap)) => gap.end = span.end,
            _ => self.rows.push(Row::Gap(span)),
        }
        false
    }

    /// The path of the current part and then `inner`, as an error would print it.
    fn path(&self, inner: &[PathStep]) -> String {
        let frames = self.outer.iter().chain([&self.frame]);
        let steps =
            frames.flat_map(|frame| [frame.variant.map(PathStep::Name), frame.step]).flatten();
        let mut path = ErrorPath::new(self.root);
        steps.chain(inner.iter().copied()).rev().for_each(|step| path.push(step));
        path.to_string()
    }
}
