//! The key `size`, which puts the rest of a type in a window; and `__origin`, where the type
//! starts.

use proc_macro2::TokenStream;
use quote::quote;

use super::field::{number_format, prefixed};
use super::{bind, inline};
use crate::model::Size;

/// Binds `__origin` to where `cursor` is, if it `is_needed`.
pub fn declare_origin(is_needed: bool, cursor: TokenStream) -> Option<TokenStream> {
    is_needed.then(|| quote!(let __origin = __p::offset(#cursor);))
}

/// `__origin`, or a stand-in where it was not declared.
pub fn origin(is_needed: bool) -> TokenStream {
    if is_needed { quote!(__origin) } else { quote!(0) }
}

/// The runtime's type for it, and the argument that says where the type starts.
fn measured(size: Size) -> (TokenStream, TokenStream) {
    let (format, counts_all) =
        (prefixed(&number_format(size.big, None), size.repr), size.counts_all);
    (quote!(__p::Measured::<#format, #counts_all>), origin(counts_all))
}

/// Writes the size, and the statements `body` in its window. See the runtime's `Window`.
pub fn write(size: Size, body: &TokenStream) -> TokenStream {
    let (measured, origin) = measured(size);
    let open = bind(quote!(mut __window), quote!(#measured::open(#origin, __writer)));
    let enter = bind(quote!(mut __ahead), quote!(__window.enter(__writer)));
    let leave = bind(quote!(__written), quote!(__window.leave(__ahead)));
    let close =
        bind(quote!(__is_done), quote!(#measured::close(&mut __window, __written, __writer)));
    quote! {
        #open
        loop {
            #enter
            { let __writer = &mut __ahead; #body }
            #leave
            #close
            if __is_done { break }
        }
    }
}

/// Reads the size, and evaluates `body`, which gives a `Result`, in its window.
pub fn read(size: Size, body: &TokenStream) -> TokenStream {
    let (measured, origin) = measured(size);
    let inline = inline();
    quote!(#measured::read(#origin, __reader, #inline |__reader| { #body }))
}

/// Passes over the size alone.
pub fn skip(size: Size) -> TokenStream {
    let (measured, origin) = measured(size);
    bind(quote!(_), quote!(#measured::read_len(#origin, __reader)))
}

/// Passes over the size and all that it counts.
pub fn scan(size: Size) -> TokenStream {
    let (measured, origin) = measured(size);
    quote!(#measured::scan(#origin, __reader))
}

/// An `Option` of the schema's `OwnSize`.
pub fn schema(size: Option<Size>) -> TokenStream {
    size.map_or(quote!(__p::None), |size| {
        let ((measured, _), position) = (measured(size), size.position);
        quote!(#measured::schema(#position))
    })
}
