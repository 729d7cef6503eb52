//! Finds a field's coder, by way of a *gate*: a type alias with a constant in it.
//!
//! The constant does two jobs. It works out how many containers a `with` or a `via` passes through.
//! And it fails to compile if the type has no wire form, which makes the alias an error, so that
//! rustc reports that once and not at each use.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Type;
use syn::spanned::Spanned;

use super::at;
use crate::model::{Field, Input, Record, replace_self};
use crate::spelling;

fn gate(id: usize) -> Ident {
    format_ident!("__Depth{id}")
}

/// `tokens`, as they can be written outside the impls.
pub fn outside(input: &Input<'_>, tokens: impl ToTokens) -> TokenStream {
    spelling::with_static_lifetimes(replace_self(tokens.to_token_stream(), input.ident))
}

impl Field<'_> {
    /// The runtime's type for the key that selects its coder.
    fn key(&self) -> TokenStream {
        if let Some(bits) = self.wire.smallest_three.as_ref().map(|key| key.value) {
            return quote!(__p::SmallestThree<#bits>);
        }
        match &self.wire.via {
            Some(key) => {
                let target = &key.value;
                quote!(__p::Via<#target>)
            }
            None => {
                let codec = self.codec();
                quote!(__p::With<#codec>)
            }
        }
    }

    /// The containers that `via` passes through, and then the type that it converts, for a field
    /// that has no gate.
    pub fn spelled_layers(&self) -> impl Iterator<Item = &Type> {
        std::iter::successors(Some(self.ty), |ty| spelling::contents(ty))
    }

    /// The coder of its type.
    pub fn coder(&self) -> TokenStream {
        let unmasked = self.unmasked_coder();
        let Some(bytes) = self.wire.mask.as_ref().map(|key| key.value.bytes) else {
            return unmasked;
        };
        let (ty, format) = (self.ty, self.format());
        let rule = self.rule.map_or(quote!(__p::TypeDefault, 0), |id| quote!(Self, #id));
        quote_spanned! {self.span()=>
            <#unmasked as __p::Maskable<#ty>>::Masked<#bytes, #format, #rule>
        }
    }

    /// The coder that its type would have with no `mask`.
    pub fn unmasked_coder(&self) -> TokenStream {
        let (span, ty, codec) = (self.span(), self.ty, self.wire.with.iter().map(|key| &key.value));
        let depth = match (self.gate, &self.wire.via) {
            (Some(id), _) => gate(id).into_token_stream(),
            (None, Some(_)) => {
                let depth = self.spelled_layers().count() - 1;
                quote!(__p::Depth<#depth>)
            }
            (None, None) if self.wire.smallest_three.is_some() => {
                let layers = self.spelled_layers().filter(|ty| !spelling::is_named(ty, &["f32"]));
                let depth = layers.count().saturating_sub(1);
                quote!(__p::Depth<#depth>)
            }
            (None, None) => return quote_spanned!(span=> __p::CoderOf<#ty #(, #codec)*>),
        };
        let key = self.key();
        quote_spanned!(span=> <#depth as __p::Reach<#ty, #key>>::Coder)
    }
}

/// A statement that compiles only if `ty` can be read and written.
pub fn has_wire_form(ty: &TokenStream, span: proc_macro2::Span) -> TokenStream {
    // Spelled this way, `Decode` and its supertrait fail at one span, and rustc reports them as
    // one.
    let ty = quote_spanned!(span=> <__p::Depth<0> as __p::Within<#ty>>::Inner);
    quote_spanned!(span=> let _ = <#ty as __p::Decode>::HAS_WIRE_FORM;)
}

/// Statements that compile only if `ty` can be written as `target`.
pub fn converts(input: &Input<'_>, ty: &TokenStream, target: &Type) -> TokenStream {
    let (span, target) = (at(target.span()), outside(input, target));
    let has_wire_form = has_wire_form(&target, span);
    quote_spanned!(span=> let _ = <#ty as __p::ConvertsTo<#target>>::CONVERTS; #has_wire_form)
}

pub fn gates(input: &Input<'_>) -> TokenStream {
    let fields = input.records().iter().flat_map(Record::sent);
    fields.filter(|field| field.gate == Some(field.id)).map(|field| declare(input, field)).collect()
}

fn declare(input: &Input<'_>, field: &Field<'_>) -> TokenStream {
    let (span, name, ty) = (field.span(), gate(field.id), outside(input, field.ty));
    if field.selector().is_none() && field.wire.smallest_three.is_none() {
        let check = has_wire_form(&ty, span);
        return quote!(type #name = __p::Depth<{ #check 0 }>;);
    }
    let (key, depth) = (outside(input, field.key()), format_ident!("__DEPTH{}", field.id));
    let applies = (0..6usize).map(|depth| format_ident!("AT{depth}"));
    let inner = quote_spanned!(span=> <__p::Depth<#depth> as __p::Within<#ty>>::Inner);
    let check = match &field.wire.via {
        Some(key) => converts(input, &inner, &key.value),
        None if field.wire.smallest_three.is_some() => {
            quote_spanned!(span=> let _ = <#inner as __p::Quaternion>::IS_QUATERNION;)
        }
        None => {
            let codec = outside(input, field.codec());
            quote_spanned!(span=> let _ = <#inner as __p::Decode<#codec>>::HAS_WIRE_FORM;)
        }
    };
    quote! {
        const #depth: __p::usize = {
            use __p::NotReached as _;
            __p::first_depth([#(<__p::Probe<#ty, #key>>::#applies),*])
        };
        type #name = __p::Depth<{ #check #depth }>;
    }
}
