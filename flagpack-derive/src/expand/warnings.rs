//! Declarations that compile, but seldom mean what their author meant.
//!
//! A macro cannot emit a warning on stable Rust. So this uses a deprecated item, and lets a
//! constant choose between that one and an item of the same name that is not deprecated.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};

use super::reach::outside;
use crate::model::{Field, Input};
use crate::spelling;

/// Warns of a derived type that is little-endian by default, inside a big-endian one.
pub fn unstated_order(input: &Input<'_>) -> TokenStream {
    let records = input.records().iter().filter(|record| record.big);
    let fields = records.flat_map(|record| record.sent());
    let fields = fields
        .filter(|field| field.big && field.selector().is_none() && is_worth_checking(input, field));
    fields.map(|field| warning(input, field)).collect()
}

/// A type that names a parameter cannot be named outside the impls, so it is not checked.
/// Numbers and strings are left out too, since each check adds to the build time.
fn is_worth_checking(input: &Input<'_>, field: &Field<'_>) -> bool {
    !spelling::is_generic(field.ty, input.generics) && !spelling::is_ordinary(field.ty)
}

fn warning(input: &Input<'_>, field: &Field<'_>) -> TokenStream {
    let describe = outside(input, field.describe());
    let name = field.ty.to_token_stream().to_string().replace(' ', "");
    let note = format!(
        "`{}` is big-endian, but a derived type in `{name}` states no `endian`, so it stays \
         little-endian; add `#[flagpack(endian = big)]` to that type, or `endian = little` if that \
         is meant",
        input.ident
    );
    let warns = quote!(#describe::UNSTATED_ORDER);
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
