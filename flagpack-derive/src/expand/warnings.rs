//! Declarations that compile, but seldom mean what their author meant.
//!
//! A macro cannot emit a warning on stable Rust. So this uses a deprecated item, and lets a constant
//! choose between that one and an item of the same name that is not deprecated.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};

use crate::model::{Field, Input, replace_self};
use crate::spelling;

/// Warns of a derived type that is little-endian by default, inside a big-endian one.
pub fn unstated_order(input: &Input<'_>) -> TokenStream {
    let records = input.records().iter().filter(|record| record.big);
    let fields = records.flat_map(|record| record.sent());
    let fields = fields
        .filter(|field| field.big && field.wire.with.is_none() && is_worth_checking(input, field));
    fields.map(|field| warning(input, field)).collect()
}

/// A type that names a parameter cannot be named outside the impls, so it is not checked.
/// Numbers and strings are left out too, since each check adds to the build time.
fn is_worth_checking(input: &Input<'_>, field: &Field<'_>) -> bool {
    const NEVER_DERIVED: &[&str] =
        &["u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64", "f32", "f64", "bool", "String"];
    let tokens = spelling::flatten(field.ty.to_token_stream());
    let is_generic = spelling::names_parameter(field.ty, input.generics)
        || input.is_generic() && tokens.contains(&"Self".into());
    !is_generic && !spelling::is_named(spelling::innermost(field.ty), NEVER_DERIVED)
}

fn warning(input: &Input<'_>, field: &Field<'_>) -> TokenStream {
    let ty = spelling::with_static_lifetimes(replace_self(field.ty.to_token_stream(), input.ident));
    let name = field.ty.to_token_stream().to_string().replace(' ', "");
    let note = format!(
        "`{}` is big-endian, but a derived type in `{name}` states no `endian`, so it stays \
         little-endian; add `#[flagpack(endian = big)]` to that type, or `endian = little` if that \
         is meant",
        input.ident
    );
    let warns = quote!(<__p::CoderOf<#ty> as __p::Describe<#ty>>::UNSTATED_ORDER);
    // It has the user's own span, since rustc ignores deprecation in a derive's tokens.
    let check = quote_spanned!(field.ty_span=> __Check::<{ #warns }>::byte_order(););
    quote! {
        const _: () = {
            struct __Check<const WARNS: __p::bool>;

            impl __Check<true> {
                #[deprecated(note = #note)]
                const fn byte_order() {}
            }

            impl __Check<false> {
                const fn byte_order() {}
            }

            #check
        };
    }
}
