//! What sinks and sources have in common: failing, and saying where.
//!
//! A codec first runs on a cursor that records nothing, where a failure is the empty [`Fail`].
//! Only if that fails does the same generic code run again, on a cursor that keeps a [`Trail`].

use crate::cause::Cause;
use crate::error::Error;
use crate::path::{Name, Step};

/// The sign that encoding or decoding failed. The sink or the source holds the details.
///
/// Pass on the one that a call returns, or make one with [`Sink::invalid`](crate::Sink::invalid)
/// or [`Source::invalid`](crate::Source::invalid).
#[derive(Debug)]
pub struct Fail(pub(crate) ());

/// A place in the input or the output. Only this crate's sinks and sources implement it.
pub trait Cursor: Sized {
    /// Whether this cursor keeps a trail.
    const TRACED: bool = false;

    /// The trail, if `TRACED`.
    #[inline(always)]
    fn trail(&mut self) -> Option<&mut Trail> {
        None
    }

    /// Grows by one with each byte. It starts at zero if `TRACED`.
    fn position(&self) -> usize;

    /// How many more levels may be entered.
    fn levels(&mut self) -> &mut usize;

    /// Records why the current value fails.
    #[inline(always)]
    fn fail(&mut self, _cause: Cause) -> Fail {
        Fail(())
    }

    /// Says that the current value starts in the flags word.
    #[inline(always)]
    fn point_at_word(&mut self) {
        if let Some(trail) = self.trail() {
            trail.frame.start = trail.frame.word;
        }
    }

    /// Records why a value in the current flags word fails.
    #[inline(always)]
    fn fail_in_word(&mut self, cause: Cause) -> Fail {
        self.point_at_word();
        self.fail(cause)
    }

    /// Moves on within the current frame.
    #[inline(always)]
    fn mark(&mut self, _mark: Mark) {}

    /// Starts the frame of a value with parts, and returns the one around it.
    #[inline(always)]
    fn open(&mut self) -> Option<Frame> {
        None
    }

    /// Returns to the frame `outer`.
    #[inline(always)]
    fn close(&mut self, _outer: Option<Frame>, _failed: bool) {}
}

/// A place within a value that has parts.
#[derive(Clone, Copy, Debug)]
pub enum Mark {
    /// A field or an element starts.
    Part(Step),
    /// The fields of this variant start.
    Variant(Name),
    /// The flags word starts.
    Word,
    /// Something starts that belongs to the value as a whole, such as a tag.
    Whole,
}

/// How far a cursor is within one value.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    variant: Option<Name>,
    step: Option<Step>,
    start: usize,
    word: usize,
}

/// Builds an [`Error`]: the cause when it happens, and the path as the frames close.
pub struct Trail {
    root: Name,
    max_depth: usize,
    frame: Frame,
    error: Option<Error>,
}

impl Trail {
    pub(crate) fn new(root: Name, max_depth: usize) -> Self {
        Self { root, max_depth, frame: Frame::default(), error: None }
    }

    pub(crate) fn fail(&mut self, cause: Cause) -> Fail {
        self.error = Some(Error::new(self.root, self.frame.start, cause));
        Fail(())
    }

    pub(crate) fn mark(&mut self, mark: Mark, position: usize) {
        self.frame.start = position;
        self.frame.step = None;
        match mark {
            Mark::Part(step) => self.frame.step = Some(step),
            Mark::Variant(name) => self.frame.variant = Some(name),
            Mark::Word => self.frame.word = position,
            Mark::Whole => {}
        }
    }

    pub(crate) fn open(&mut self) -> Option<Frame> {
        let inner = Frame { variant: None, step: None, ..self.frame };
        Some(core::mem::replace(&mut self.frame, inner))
    }

    pub(crate) fn close(&mut self, outer: Option<Frame>, failed: bool) {
        let inner = core::mem::replace(&mut self.frame, outer.unwrap_or_default());
        if let (true, Some(error)) = (failed, &mut self.error) {
            let steps = [inner.step, inner.variant.map(Step::Name)];
            steps.into_iter().flatten().for_each(|step| error.path.push(step));
        }
    }

    /// The error of the run that failed.
    pub(crate) fn take_error(&mut self) -> Error {
        let unexplained = Cause::Invalid("a codec failed without giving a reason");
        self.error.take().unwrap_or_else(|| Error::new(self.root, 0, unexplained))
    }
}

/// Runs `body` on a value that has parts.
#[inline(always)]
pub(crate) fn parts<S: Cursor, T>(
    cursor: &mut S,
    body: impl FnOnce(&mut S) -> Result<T, Fail>,
) -> Result<T, Fail> {
    if !S::TRACED {
        return body(cursor);
    }
    let outer = cursor.open();
    let result = body(cursor);
    cursor.close(outer, result.is_err());
    result
}

/// Runs `body` on the field `name`. With a trail it is a call, which all fields of one type and
/// keys share, so that the second run adds little to a program.
#[inline(always)]
pub(crate) fn in_field<S: Cursor, T>(
    name: Name,
    cursor: &mut S,
    body: impl FnOnce(&mut S) -> T,
) -> T {
    #[inline(never)]
    fn traced<S: Cursor, T>(name: Name, cursor: &mut S, body: impl FnOnce(&mut S) -> T) -> T {
        field(cursor, name);
        body(cursor)
    }

    if const { S::TRACED } { traced(name, cursor, body) } else { body(cursor) }
}

/// Enters a level of nesting. [`ascend`] leaves it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn descend<S: Cursor>(cursor: &mut S) -> Result<Option<Frame>, Fail> {
    if *cursor.levels() == 0 {
        let max = cursor.trail().map_or(0, |trail| trail.max_depth);
        return Err(cursor.fail(Cause::Depth(max)));
    }
    *cursor.levels() -= 1;
    Ok(cursor.open())
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn ascend<S: Cursor>(cursor: &mut S, outer: Option<Frame>, failed: bool) {
    cursor.close(outer, failed);
    *cursor.levels() += 1;
}

/// Moves on to element `index`.
#[inline(always)]
pub(crate) fn element<S: Cursor>(cursor: &mut S, index: usize) {
    if S::TRACED {
        cursor.mark(Mark::Part(Step::Index(index)));
    }
}

/// Moves on to the field `name`.
#[inline(always)]
pub(crate) fn field<S: Cursor>(cursor: &mut S, name: Name) {
    if S::TRACED {
        cursor.mark(Mark::Part(Step::Name(name)));
    }
}
