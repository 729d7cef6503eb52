//! What a writer and a reader have in common: an offset, a depth limit, and a way to fail.

use super::Options;
use crate::error::{Cause, Mark, Name, PathStep, Scope, Trail};

/// The sign that encoding or decoding failed. The sink or the source holds the details.
///
/// Pass on the one that a call returns, or make one with [`Sink::invalid`](crate::Sink::invalid)
/// or [`Source::invalid`](crate::Source::invalid).
#[derive(Debug)]
pub struct Fail(pub(crate) ());

/// What a value takes from the values around it.
#[derive(Clone, Copy)]
pub struct Inherited {
    /// How many more levels of nesting may be entered.
    pub(crate) levels_left: usize,
    /// The value of `context`, if it was set.
    pub(crate) context: Option<i64>,
}

impl Inherited {
    /// That of the outermost value, under the default options.
    pub(crate) const DEFAULT: Self = Options::new().inherited();
}

/// A place in the input or the output.
///
/// It is not a supertrait of `Sink` or `Source`, and has no public path, so a hand-written codec
/// cannot call it. On a cursor that is not traced, all but the depth check compiles to nothing.
pub trait Cursor: Sized {
    /// Whether this is the second run, which keeps a [`Trail`].
    const TRACED: bool;

    /// How many bytes come before this place, from the start of the outermost value.
    fn offset(&self) -> usize;

    /// How many more levels of nesting may be entered.
    fn levels_left(&mut self) -> &mut usize;

    /// The value of `context`, if it was set.
    fn context(&mut self) -> &mut Option<i64>;

    /// What another cursor needs in order to go on from here.
    #[inline(always)]
    fn inherited(&mut self) -> Inherited {
        Inherited { levels_left: *self.levels_left(), context: *self.context() }
    }

    /// The trail, if the cursor is traced.
    fn trail(&mut self) -> Option<&mut Trail>;

    /// Tells a traced cursor that `mark` starts here.
    fn trace_mark(&mut self, mark: Mark);

    /// Tells a traced cursor that a value with parts starts. Returns the scope around it.
    fn trace_open(&mut self) -> Scope;

    /// Tells a traced cursor that the value ends.
    fn trace_close(&mut self, outer: Scope, failed: bool);

    /// Records why the current part fails.
    #[inline(always)]
    fn fail(&mut self, cause: Cause) -> Fail {
        if const { Self::TRACED } {
            if let Some(trail) = self.trail() {
                trail.fail(cause);
            }
        }
        Fail(())
    }

    /// Says that the current part lives in the flags word, so that an error has the word's offset.
    #[inline(always)]
    fn point_at_word(&mut self) {
        if const { Self::TRACED } {
            if let Some(trail) = self.trail() {
                trail.point_at_word();
            }
        }
    }

    /// Records why a value that lives in the flags word fails.
    #[inline(always)]
    fn fail_in_word(&mut self, cause: Cause) -> Fail {
        self.point_at_word();
        self.fail(cause)
    }

    /// Says that `mark` starts here.
    #[inline(always)]
    fn mark(&mut self, mark: Mark) {
        if const { Self::TRACED } {
            self.trace_mark(mark);
        }
    }

    /// Says that the field `name` starts here.
    #[inline(always)]
    fn start_field(&mut self, name: Name) {
        if const { Self::TRACED } {
            self.trace_mark(Mark::Part(PathStep::Name(name)));
        }
    }

    /// Says that element `index` starts here.
    #[inline(always)]
    fn start_element(&mut self, index: usize) {
        if const { Self::TRACED } {
            self.trace_mark(Mark::Part(PathStep::Index(index)));
        }
    }

    /// Runs `body` on a value that has parts, such as an array or a tuple.
    #[inline(always)]
    fn with_parts<T>(
        &mut self,
        body: impl FnOnce(&mut Self) -> Result<T, Fail>,
    ) -> Result<T, Fail> {
        if const { !Self::TRACED } {
            return body(self);
        }
        let outer = self.trace_open();
        let result = body(self);
        self.trace_close(outer, result.is_err());
        result
    }

    /// Enters a derived or hand-written type, unless that would pass `max_depth`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enter_level(&mut self) -> Result<Option<Scope>, Fail> {
        let levels_left = self.levels_left();
        if *levels_left == 0 {
            let max_depth = self.trail().map_or(0, |trail| trail.max_depth);
            return Err(self.fail(Cause::Depth(max_depth)));
        }
        *levels_left -= 1;
        Ok(if const { Self::TRACED } { Some(self.trace_open()) } else { None })
    }

    /// Undoes [`enter_level`](Self::enter_level), which returned `outer`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn leave_level(&mut self, outer: Option<Scope>, failed: bool) {
        if const { Self::TRACED } {
            self.trace_close(outer.unwrap_or_default(), failed);
        }
        *self.levels_left() += 1;
    }
}
