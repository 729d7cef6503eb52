//! The generics and bounds of each impl.
//!
//! Parameters are bounded rather than field types, so that a recursive type does not require itself.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Ident, Type, parse_quote};

use crate::model::{Field, Input};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Impl {
    Encode,
    Decode,
    DecodeDelta,
}

/// `impl<...> Trait for Type<...> where ...`.
pub fn header(input: &Input<'_>, kind: Impl, path: TokenStream) -> TokenStream {
    let mut generics = input.generics.clone();
    if kind != Impl::Encode {
        let lifetimes = input.generics.lifetimes().map(|param| &param.lifetime);
        generics.params.insert(0, parse_quote!('__de: #(#lifetimes)+*));
    }
    let (ident, params, args) =
        (input.ident, generics.split_for_impl().0, input.generics.split_for_impl().1);
    let own = input.generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let fields =
        input.records().iter().flat_map(|record| &record.fields).filter(|_| input.is_generic());
    let added = fields.flat_map(|field| bounds(input, field, kind));
    quote!(#[automatically_derived] impl #params #path for #ident #args where #(#own,)* #(#added,)*)
}

fn bounds(input: &Input<'_>, field: &Field<'_>, kind: Impl) -> Vec<TokenStream> {
    let (ty, codec) = (field.ty, field.codec());
    let tokens = flatten(quote!(#ty #codec));
    let mentions = |name: &Ident| {
        tokens.iter().any(|token| matches!(token, TokenTree::Ident(ident) if ident == name))
    };
    let params: Vec<_> = input
        .generics
        .type_params()
        .map(|param| &param.ident)
        .filter(|param| mentions(param))
        .collect();
    let has_const = input.generics.const_params().any(|param| mentions(&param.ident));
    if params.is_empty() && !has_const {
        return Vec::new();
    }
    if field.wire.skip.is_some() {
        return (kind != Impl::Encode).then(|| quote!(#ty: __p::Default)).into_iter().collect();
    }
    let wire = match kind {
        Impl::Encode => quote!(__p::Encode<#codec>),
        Impl::Decode | Impl::DecodeDelta => quote!(__p::Decode<'__de, #codec>),
    };
    let mut bounds = Vec::new();
    if mentions(input.ident) || mentions(&Ident::new("Self", input.ident.span())) {
        // The type's own impl needs no more than its other fields do.
        bounds.extend(field.flag.delta.as_ref().map(|_| quote!(Self: __p::Default)));
        return bounds;
    }
    let outer = outer_name(ty);
    let is_whole = field.wire.with.is_some()
        || field.flag.delta.is_some()
        || is_projection(&tokens, &params)
        || params.iter().any(|param| outer.is_some_and(|outer| outer == *param));
    if is_whole {
        bounds.push(quote!(#ty: #wire));
    } else if outer.is_none_or(|name| name != "PhantomData") {
        bounds.extend(params.iter().map(|param| quote!(#param: #wire)));
    }
    if field.flag.delta.is_some() {
        bounds.push(if kind == Impl::DecodeDelta {
            quote!(#ty: __p::DecodeDelta<'__de>)
        } else {
            quote!(#ty: __p::EncodeDelta)
        });
    }
    if field.flag.narrow.is_some() && field.flag.bit.is_some() {
        bounds.push(quote!(#ty: __p::Integer));
    }
    let is_array = matches!(ungroup(ty), Type::Array(_));
    if field.flag.bits.is_some() && is_whole {
        // A bound on the whole type hides its impl, and with that its kind.
        let kind = if is_array { quote!(Array) } else { quote!(Packable) };
        bounds.push(quote!(#ty: __p::Encode<#codec, Kind = __p::#kind>));
    }
    let has_default = !is_whole && outer.is_some_and(|name| name == "Option" || name == "Vec");
    let compares = field.flag.bit.is_some() || field.flag.bits.is_some() && is_array;
    if compares && !has_default && field.default().is_none() && field.flag.narrow.is_none() {
        let leaf = field.leaf();
        bounds.push(quote!(#leaf: __p::Default));
    }
    bounds
}

fn flatten(tokens: TokenStream) -> Vec<TokenTree> {
    let flat = |token| {
        if let TokenTree::Group(group) = token { flatten(group.stream()) } else { vec![token] }
    };
    tokens.into_iter().flat_map(flat).collect()
}

/// Whether it has `T::Item` or `<T as Trait>::Item`, which a bound on `T` says nothing about.
fn is_projection(tokens: &[TokenTree], params: &[&Ident]) -> bool {
    tokens.windows(2).any(|pair| {
        matches!(&pair[0], TokenTree::Ident(ident) if params.contains(&ident))
            && [":", "as"].contains(&pair[1].to_token_stream().to_string().as_str())
    })
}

/// A type that came through `macro_rules` is wrapped in an invisible group.
fn ungroup(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => ungroup(&group.elem),
        Type::Paren(paren) => ungroup(&paren.elem),
        _ => ty,
    }
}

/// Spelling only ever spares a bound. What a field is, is left to the trait system.
fn outer_name(ty: &Type) -> Option<&Ident> {
    let Type::Path(path) = ungroup(ty) else { return None };
    path.path.segments.last().map(|segment| &segment.ident)
}
