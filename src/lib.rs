//! The unpublished package that owns `tests/` and `examples/`.
