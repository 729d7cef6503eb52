//! A field's keys as runtime types, and the names of its locals.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::at;
use crate::attr::{Len, Step, Width};
use crate::model::{Field, Record};

/// Which of two values a local belongs to. Code that handles one value uses `New`.
#[derive(Clone, Copy)]
pub enum Side {
    Base,
    New,
}

impl Side {
    fn name(self) -> &'static str {
        match self {
            Self::Base => "base",
            Self::New => "new",
        }
    }
}

/// The format of a number in this byte order and of this width.
pub fn number_format(big: bool, width: Option<Width>) -> TokenStream {
    let order = if big { quote!(__p::Big) } else { quote!(__p::Little) };
    match width {
        Some(Width { bytes, signed }) => quote!(__p::As<#order, #bytes, #signed>),
        None => order,
    }
}

impl Field<'_> {
    /// Where the compiler's complaints about its type point.
    pub fn span(&self) -> Span {
        at(self.ty.span())
    }

    /// The local that holds its value, or a reference to it.
    pub fn local(&self, side: Side) -> Ident {
        format_ident!("__{}{}", side.name(), self.id, span = self.span())
    }

    /// The local that says whether its shared bit would be set in the full form.
    pub fn held_local(&self, side: Side) -> Option<Ident> {
        self.shared_bit().map(|bit| format_ident!("__{}_held{bit}", side.name()))
    }

    /// Its value, in a local that is a reference, as a `Held`.
    pub fn held(&self, side: Side) -> TokenStream {
        self.held_as(quote::ToTokens::into_token_stream(self.local(side)), side)
    }

    pub fn held_as(&self, value: TokenStream, side: Side) -> TokenStream {
        let held = self.held_local(side).map_or(quote!(false), |held| quote!(#held));
        quote!(__p::Held(#value, #held))
    }

    pub fn codec(&self) -> TokenStream {
        self.wire
            .with
            .as_ref()
            .map_or(quote!(__p::Plain), |key| quote::ToTokens::to_token_stream(&key.value))
    }

    /// `<Type as Encode<Codec>>`.
    pub fn as_encode(&self) -> TokenStream {
        let (ty, codec) = (self.ty, self.codec());
        quote_spanned!(self.span()=> <#ty as __p::Encode<#codec>>)
    }

    /// The type of its innermost elements.
    pub fn leaf(&self) -> TokenStream {
        let (ty, codec) = (self.ty, self.codec());
        quote_spanned!(self.span()=> __p::Leaf<#ty, #codec>)
    }

    /// Its `#[wire]` keys, one layer of type for each.
    pub fn format(&self) -> TokenStream {
        let wire = &self.wire;
        let mut format = number_format(self.big, wire.repr.as_ref().map(|key| key.value));
        if let Some(scale) = &wire.scale {
            let step = match &scale.value {
                Step::Literal(step) => quote::ToTokens::into_token_stream(step.to_bits()),
                Step::Expr(step) => quote!({ __p::f64::to_bits(#step) }),
            };
            let (trunc, wrap) =
                (wire.trunc.as_ref().is_some_and(|key| key.value), wire.wrap.is_some());
            format = quote!(__p::Scaled<#format, #step, #trunc, #wrap>);
        }
        format = match wire.len.as_ref().map(|key| key.value) {
            Some(Len::Prefix(Width { bytes, .. })) => quote!(__p::Prefixed<#format, #bytes>),
            Some(Len::Nul) => quote!(__p::Nul<#format>),
            Some(Len::Rest) => quote!(__p::Rest<#format>),
            None => format,
        };
        if let Some(max) = wire.max.as_ref().map(|key| &key.value) {
            format = quote!(__p::Max<#format, { #max }>);
        }
        if wire.count.is_some() { quote!(__p::Counted<#format>) } else { format }
    }

    /// Its type and keys, as the schema's `Form`.
    pub fn form(&self) -> TokenStream {
        let (encode, format) = (self.as_encode(), self.format());
        quote_spanned!(self.span()=> __p::Form { shape: #encode::SHAPE, spec: <#format as __p::Format>::SPEC })
    }

    /// The value of its format. `deref` turns the local of a `count`'s factor into the factor.
    pub fn format_value(&self, record: &Record<'_>, deref: &TokenStream) -> TokenStream {
        let Some(count) = &self.wire.count else {
            return quote!(__p::Format::NEW);
        };
        let factors = count.value.iter().filter_map(|name| record.field(name)).map(|factor| {
            let (ty, local) = (factor.ty, factor.local(Side::New));
            quote_spanned!(factor.span()=> <#ty as __p::Integer>::value(#deref #local))
        });
        quote!(__p::Counted::new(&[#(#factors),*]))
    }

    /// The runtime type that does what its `#[flag]` keys say.
    fn slot_type(&self) -> TokenStream {
        let (span, codec, format) = (self.span(), self.codec(), self.format());
        if self.bits().is_empty() {
            return quote_spanned!(span=> __p::Always<#codec, #format>);
        }
        let one =
            if let Some(Width { bytes, signed }) = self.flag.narrow.as_ref().map(|key| key.value) {
                quote_spanned!(span=> __p::Narrow<#format, #bytes, #signed>)
            } else {
                let (id, shared) = (self.id, self.flag.shared.as_ref().map(|_| quote!(true)));
                let rule = match (self.has_rule(), &shared) {
                    (true, _) => quote!(Self, #id,),
                    (false, Some(_)) => quote!(__p::TypeDefault, 0,),
                    (false, None) => quote!(),
                };
                quote_spanned!(span=> __p::Bit<#codec, #format, #rule #shared>)
            };
        if self.flag.bits.is_none() {
            return one;
        }
        let (encode, width) = (self.as_encode(), Literal::usize_unsuffixed(self.bits().len()));
        quote_spanned!(span=> <#encode::Kind as __p::Spread<#one, __p::InWord<#width>>>::Slot)
    }

    /// `<SlotType as Slot<Type>>`.
    pub fn slot(&self) -> TokenStream {
        let (slot, ty) = (self.slot_type(), self.ty);
        quote_spanned!(self.span()=> <#slot as __p::Slot<#ty>>)
    }

    pub fn read_slot(&self) -> TokenStream {
        let (slot, ty) = (self.slot_type(), self.ty);
        quote_spanned!(self.span()=> <#slot as __p::ReadSlot<'__de, #ty>>)
    }

    pub fn delta_slot(&self) -> TokenStream {
        let (slot, ty, patch) = (self.slot_type(), self.ty, self.patch());
        quote_spanned!(self.span()=> <#slot as __p::DeltaSlot<#ty, #patch>>)
    }

    pub fn read_delta_slot(&self) -> TokenStream {
        let (slot, ty, patch) = (self.slot_type(), self.ty, self.patch());
        quote_spanned!(self.span()=> <#slot as __p::ReadDeltaSlot<'__de, #ty, #patch>>)
    }

    fn patch(&self) -> TokenStream {
        if self.flag.delta.is_some() { quote!(__p::Nested) } else { quote!(__p::Replace) }
    }
}
