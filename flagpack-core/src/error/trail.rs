//! Follows a codec through a value, so that a failure can be given its path and offset.

use super::{Cause, Error, Name, PathStep};

/// Something that starts inside a value that has parts.
#[derive(Clone, Copy, Debug)]
pub enum Mark {
    /// A field or an element.
    Part(PathStep),
    /// The fields of this variant.
    Variant(Name),
    /// The flags word.
    Word,
    /// Bytes that belong to no field, such as a magic or a tag.
    Header,
}

/// Where the codec is inside one value that has parts.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    variant: Option<Name>,
    part: Option<PathStep>,
    /// The offset of the latest [`Mark`], which an error reports.
    start: usize,
    /// The offset of the flags word.
    word: usize,
}

/// Builds an [`Error`]: the cause when it happens, and then the path as each scope closes.
///
/// It holds only the innermost scope. The others wait on the call stack, so nothing is allocated.
pub struct Trail {
    root: Name,
    pub(crate) max_depth: usize,
    scope: Scope,
    error: Option<Error>,
    /// Whether the latest thing to happen was a failure. A hand-written codec may recover from one.
    pub(crate) is_failing: bool,
}

impl Trail {
    /// A trail through a value of the type named `root`.
    pub(crate) fn new(root: Name, max_depth: usize) -> Self {
        Self { root, max_depth, scope: Scope::default(), error: None, is_failing: false }
    }

    /// Records why the current part fails.
    #[inline(never)]
    pub(crate) fn fail(&mut self, cause: Cause) {
        self.error = Some(Error::new(self.root, self.scope.start, cause));
        self.is_failing = true;
    }

    /// Adds the key of a map's entry to the failure that was just recorded.
    #[cfg(feature = "alloc")]
    pub(crate) fn name_key(&mut self, text: &str) {
        if let Some(error) = &mut self.error {
            error.path.set_key(text);
        }
    }

    pub(crate) fn mark(&mut self, mark: Mark, offset: usize) {
        self.scope.start = offset;
        self.scope.part = None;
        match mark {
            Mark::Part(step) => self.scope.part = Some(step),
            Mark::Variant(name) => self.scope.variant = Some(name),
            Mark::Word => self.scope.word = offset,
            Mark::Header => {}
        }
    }

    /// Says that the current part lives in the flags word, so that an error has the word's offset.
    pub(crate) fn point_at_word(&mut self) {
        self.scope.start = self.scope.word;
    }

    /// Enters a value that has parts, and returns the scope around it.
    pub(crate) fn open(&mut self) -> Scope {
        let inner = Scope { variant: None, part: None, ..self.scope };
        core::mem::replace(&mut self.scope, inner)
    }

    /// Returns to the scope `outer`. After a failure, the scope that ends joins the error's path.
    pub(crate) fn close(&mut self, outer: Scope, failed: bool) {
        let inner = core::mem::replace(&mut self.scope, outer);
        self.is_failing = failed;
        if let (true, Some(error)) = (failed, &mut self.error) {
            let steps = [inner.part, inner.variant.map(PathStep::Name)];
            steps.into_iter().flatten().for_each(|step| error.path.push(step));
        }
    }

    /// The error of the run that failed.
    pub(crate) fn take_error(&mut self) -> Error {
        let unexplained = Cause::Invalid("a codec failed without giving a reason");
        self.error.take().unwrap_or_else(|| Error::new(self.root, 0, unexplained))
    }
}
