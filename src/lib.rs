//! The unpublished package that owns `tests/` and `examples/`, and runs the code in the manual.

/// Makes each page the documentation of a module, so that its Rust blocks are doctests.
macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!($path)]
        mod $name {}
    )*};
}

pages! {
    readme: "../README.md",
    export_readme: "../flagpack-export/README.md",
    engines: "../docs/engines.md",
    errors_and_limits: "../docs/errors-and-limits.md",
    inspecting: "../docs/inspecting.md",
    netcode: "../docs/netcode.md",
    recipes: "../docs/recipes.md",
    wire_format: "../docs/wire-format.md",
}
