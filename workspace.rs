//! The unpublished package that owns `examples/` and the quick tests, and runs the code in the
//! manual. The library itself is in `flagpack/`.

/// The examples whose declarations the tests use. This file is beside `examples/`, and not in
/// `src/`, so that they are ordinary modules.
#[cfg(not(doctest))]
#[doc(hidden)]
#[allow(dead_code, reason = "nothing calls an example's `main` here")]
pub mod examples {
    pub mod export;
    pub mod fitness_sensor;
    pub mod map_file;
    pub mod quake_entity;
    pub mod tile_update;
}

/// Makes each page the documentation of a module, so that its Rust blocks are doctests.
macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!($path)]
        mod $name {}
    )*};
}

pages! {
    readme: "README.md",
    export_readme: "flagpack-export/README.md",
    engines: "docs/engines.md",
    errors_and_limits: "docs/errors-and-limits.md",
    guide: "docs/guide.md",
    inspecting: "docs/inspecting.md",
    netcode: "docs/netcode.md",
    recipes: "docs/recipes.md",
    versioning: "docs/versioning.md",
    wire_format: "docs/wire-format.md",
}
