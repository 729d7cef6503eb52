//! Splits a function on an enum into one for each variant.
//!
//! One function for all variants would need stack for all of their locals at once in a debug build,
//! and the optimiser's time on it would grow faster than their number.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::bounds::{Impl, inherent_header};
use super::{inline, record, tag};
use crate::model::{Data, Input, Record};

/// The signature of a function that has a body for each record.
#[derive(Clone)]
pub struct Function {
    pub name: &'static str,
    pub generics: TokenStream,
    /// Each parameter's name and type.
    pub params: Vec<(&'static str, TokenStream)>,
    pub output: TokenStream,
}

impl Function {
    /// `fn name<...>(...) -> ...`, under another name if one is given.
    fn signature_as(&self, name: &Ident) -> TokenStream {
        let (generics, output, names) = (&self.generics, &self.output, self.arguments());
        let types = self.params.iter().map(|(_, ty)| ty);
        quote!(fn #name<#generics>(#(#names: #types),*) -> #output)
    }

    pub fn signature(&self) -> TokenStream {
        self.signature_as(&format_ident!("{}", self.name))
    }

    /// The same with `__origin` before the last parameter, if it `is_needed`.
    pub fn with_origin(&self, is_needed: bool) -> Self {
        let mut function = self.clone();
        if is_needed {
            function.params.insert(self.params.len() - 1, ("__origin", quote!(__p::usize)));
        }
        function
    }

    fn arguments(&self) -> Vec<Ident> {
        self.params.iter().map(|(name, _)| format_ident!("{name}")).collect()
    }
}

/// How a function finds out which variant to work on.
#[derive(Clone, Copy)]
pub enum Choice {
    /// From the value `__new`.
    ByValue,
    /// From `__tag`.
    ByTag,
}

/// Gathers the variants' functions, which become private methods of the enum.
pub struct VariantFunctions<'a> {
    input: &'a Input<'a>,
    functions: TokenStream,
}

impl<'a> VariantFunctions<'a> {
    pub fn new(input: &'a Input<'a>) -> Self {
        Self { input, functions: TokenStream::new() }
    }

    /// The attribute for a function that holds the variants' calls.
    pub fn inline(&self) -> TokenStream {
        if self.input.is_large { quote!(#[inline(never)]) } else { inline() }
    }

    /// The body of `function`. For a struct that is `body` itself. For an enum it calls a function
    /// for each variant, and falls back on `otherwise` for the bare variants and any unknown tag.
    pub fn split(
        &mut self,
        function: &Function,
        choice: Choice,
        body: impl Fn(&Record<'_>) -> TokenStream,
        otherwise: TokenStream,
    ) -> TokenStream {
        let data = match &self.input.data {
            Data::Struct(record) => return body(record),
            Data::Enum(data) => data,
        };
        // A function that is not generic is compiled even if nothing calls it, unless it is
        // `inline`.
        let inline = if function.generics.is_empty() { quote!(#[inline]) } else { self.inline() };
        let (arguments, mut arms) = (function.arguments(), TokenStream::new());
        for (index, variant) in data.variants.iter().enumerate().filter(|(_, it)| !it.is_bare()) {
            let name = format_ident!("__flagpack_{}{index}", function.name);
            let (signature, body) = (function.signature_as(&name), body(variant));
            self.functions.extend(quote!(#inline #signature { #body }));
            let pattern = match choice {
                Choice::ByValue => record::any_value_pattern(variant),
                Choice::ByTag if data.other() == Some(index) => {
                    let is_other = tag::is_other(quote!(__tag));
                    quote!(_ if #is_other)
                }
                Choice::ByTag => tag::value(data, index),
            };
            arms.extend(quote!(#pattern => Self::#name(#(#arguments),*),));
        }
        match choice {
            Choice::ByValue if !data.variants.iter().any(Record::is_bare) => {
                quote!(match *__new { #arms })
            }
            Choice::ByValue => quote!(match *__new { #arms _ => #otherwise }),
            Choice::ByTag => quote!(match __tag { #arms _ => #otherwise }),
        }
    }

    /// The impl block that holds the functions, with the bounds of `kind`.
    pub fn finish(self, kind: Impl) -> Option<TokenStream> {
        let (header, functions) = (inherent_header(self.input, kind), self.functions);
        (!functions.is_empty()).then(|| quote!(#header { #functions }))
    }
}

/// The types in the signatures.
pub mod types {
    use super::{TokenStream, quote};

    pub fn value() -> TokenStream {
        quote!(&Self)
    }

    pub fn writer() -> TokenStream {
        quote!(&mut __p::Writer<__O>)
    }

    pub fn reader() -> TokenStream {
        quote!(&mut __p::Reader<'__de, __I>)
    }

    pub fn result(value: TokenStream) -> TokenStream {
        quote!(__p::Result<#value, __p::Fail>)
    }
}
