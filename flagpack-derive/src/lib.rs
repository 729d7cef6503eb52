//! The derive macro of flagpack. Depend on `flagpack`, which re-exports it.
//!
//! There is one module a stage: `attr` parses keys, `model` resolves them, `check` refuses what
//! has no meaning, and `expand` prints the impls. Every error is gathered before any is reported.

#![forbid(unsafe_code)]

mod attr;
mod check;
mod errors;
mod expand;
mod fallback;
mod model;
mod precedence;
mod spelling;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

use crate::errors::Errors;
use crate::model::Input;

// Documented where `flagpack` re-exports it, so that the examples can use the runtime.
#[proc_macro_derive(FlagPack, attributes(flag, wire, flagpack))]
pub fn derive(input: TokenStream) -> TokenStream {
    let input = precedence::protect(input.into()).into();
    let input = parse_macro_input!(input as DeriveInput);
    let mut errors = Errors::default();
    let model = Input::new(&input, &mut errors);
    check::input(&model, &mut errors);
    match errors.finish() {
        None => expand::input(&model).into(),
        Some(error) => fallback::input(&model, &error).into(),
    }
}
