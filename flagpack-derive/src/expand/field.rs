//! A field's keys as runtime types and values, and the names of its locals.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::{at, condition, group, word};
use crate::attr::{Len, Repr, ScaleValue, Syntax, Width};
use crate::model::{Field, Record};

/// Which of two values a local belongs to. Code that handles one value uses `New`.
#[derive(Clone, Copy)]
pub enum Side {
    Base,
    New,
}

/// The format of a number in this byte order, written in this way.
pub fn number_format(big: bool, repr: Option<Repr>) -> TokenStream {
    let order = if big { quote!(__p::Big) } else { quote!(__p::Little) };
    repr.map_or(order.clone(), |repr| written_as(&order, repr))
}

fn written_as(format: &TokenStream, repr: Repr) -> TokenStream {
    match repr {
        Repr::Width(Width { bytes, signed }) => quote!(__p::As<#format, #bytes, #signed>),
        Repr::Uvarint => quote!(__p::AsUvarint<#format>),
        Repr::Escape(escapes, _) => quote!(__p::AsEscape<#format, #escapes>),
    }
}

/// `format`, with a length prefix that is written in this way.
pub fn prefixed(format: &TokenStream, repr: Repr) -> TokenStream {
    let prefix = number_format(false, Some(repr));
    quote!(__p::Prefixed<#format, #prefix>)
}

impl Field<'_> {
    /// Where the compiler's complaints about its type point.
    pub fn span(&self) -> Span {
        at(self.ty_span)
    }

    /// The local that holds its value, or a reference to it.
    pub fn local(&self, side: Side) -> Ident {
        let side = match side {
            Side::Base => "base",
            Side::New => "new",
        };
        format_ident!("__{side}{}", self.id, span = self.span())
    }

    /// The type in its `with`, or `Plain`.
    pub fn codec(&self) -> TokenStream {
        self.wire.with.as_ref().map_or(quote!(__p::Plain), |key| key.value.to_token_stream())
    }

    /// `<Coder as Describe<Type>>`.
    pub fn describe(&self) -> TokenStream {
        let (ty, coder) = (self.ty, self.coder());
        quote_spanned!(self.span()=> <#coder as __p::Describe<#ty>>)
    }

    /// The type and the coder of what one bit stands for: an element, or else the whole value.
    pub fn unit(&self) -> (TokenStream, TokenStream) {
        let (span, ty, coder) = (self.span(), self.ty, self.unmasked_coder());
        if self.wire.mask.is_some() {
            let masks = quote_spanned!(span=> <#coder as __p::Maskable<#ty>>);
            (quote_spanned!(span=> #masks::Unit), quote_spanned!(span=> #masks::UnitCoder))
        } else if self.flag.bits.is_some() {
            (
                quote_spanned!(span=> __p::Element<#ty, #coder>),
                quote_spanned!(span=> __p::ElementCoder<#ty, #coder>),
            )
        } else {
            (ty.to_token_stream(), coder)
        }
    }

    /// The type of its leaves: the innermost elements of an array, or else the unit itself.
    pub fn leaf(&self) -> TokenStream {
        let (ty, coder) = self.unit();
        quote_spanned!(self.span()=> __p::Leaf<#ty, #coder>)
    }

    /// The coder of its leaves.
    pub fn leaf_coder(&self) -> TokenStream {
        let (ty, coder) = self.unit();
        quote_spanned!(self.span()=> __p::LeafCoder<#ty, #coder>)
    }

    /// Its `#[wire]` keys, as one type around another for each.
    pub fn format(&self) -> TokenStream {
        let wire = &self.wire;
        let (mut format, big) = (number_format(self.type_is_big, None), self.big);
        if self.states_order {
            format = quote!(__p::Endian<#format, #big>);
        }
        if let Some(key) = &wire.repr {
            format = written_as(&format, key.value);
        }
        if let Some(scale) = &wire.scale {
            let step = match &scale.value {
                ScaleValue::Literal(step) => step.to_bits().into_token_stream(),
                ScaleValue::Expr(step) => quote!({ __p::f64::to_bits(#step) }),
            };
            let (trunc, wrap) =
                (wire.trunc.as_ref().is_some_and(|key| key.value), wire.wrap.is_some());
            format = quote!(__p::Scaled<#format, #step, #trunc, #wrap>);
        }
        if let Some(offset) = wire.offset.as_ref().map(|key| &key.value) {
            let (whole, float) = match (offset.syntax, offset.number) {
                (Syntax::Whole { negative, magnitude }, Some(float)) => {
                    let whole = i128::try_from(magnitude).unwrap_or(i128::MAX);
                    let (whole, float) = (if negative { -whole } else { whole }, float.to_bits());
                    (quote!(#whole), quote!(#float))
                }
                (_, Some(float)) => {
                    ((float as i128).to_token_stream(), float.to_bits().to_token_stream())
                }
                (_, None) => {
                    let tokens = &offset.tokens;
                    (
                        quote!((#tokens) as __p::i128),
                        quote!(__p::f64::to_bits((#tokens) as __p::f64)),
                    )
                }
            };
            format = quote!(__p::OffsetBy<#format, { #whole }, { #float }>);
        }
        if wire.clamp.is_some() {
            format = quote!(__p::Clamped<#format>);
        }
        if let Some(none) = wire.none.as_ref().map(|key| &key.value) {
            format = quote!(__p::NoneAs<#format, { #none }>);
        }
        format = match self.len() {
            Some(Len::Prefix(repr)) => prefixed(&format, *repr),
            Some(Len::Padded(bytes)) => quote!(__p::Padded<#format, { #bytes }>),
            Some(Len::Nul) => quote!(__p::Nul<#format>),
            Some(Len::Rest) => quote!(__p::Rest<#format>),
            None => format,
        };
        if let Some(bytes) = wire.until.as_ref().map(|key| &key.value) {
            let (number, len) = (
                bytes.iter().rev().fold(0, |number, &byte| number << 8 | u128::from(byte)),
                bytes.len() as u8,
            );
            format = quote!(__p::Until<#format, #number, #len>);
        }
        if let Some(max) = wire.max.as_ref().map(|key| &key.value) {
            format = quote!(__p::Max<#format, { #max }>);
        }
        if wire.count.is_some() { quote!(__p::Counted<#format>) } else { format }
    }

    /// One of its leaves and its keys, as the schema's `KeyedShape`.
    pub fn keyed_leaf(&self) -> TokenStream {
        let (leaf, coder, format) = (self.leaf(), self.leaf_coder(), self.format());
        let describe = quote_spanned!(self.span()=> <#coder as __p::Describe<#leaf>>);
        quote_spanned! {self.span()=>
            __p::KeyedShape { shape: #describe::SHAPE, keys: <#format as __p::Format>::KEYS }
        }
    }

    /// Its `FieldContext`, without what other fields add.
    pub fn context(&self) -> TokenStream {
        self.context_with(TokenStream::new())
    }

    /// Its whole `FieldContext`. `borrow` turns the local of a `count`'s factor into a reference.
    pub fn counted_context(&self, record: &Record<'_>, borrow: &TokenStream) -> TokenStream {
        let holds = (self.flag.when.is_some() || self.holds_tag).then(|| quote!(holds: __holds,));
        if self.wire.count.is_none() {
            return self.context_with(quote!(#holds));
        }
        let factors = record.factors(self).map(|factor| {
            if factor.is_in_word() {
                return condition::number(factor).into_token_stream();
            }
            let (ty, coder, local) = (factor.ty, factor.coder(), factor.local(Side::New));
            quote_spanned!(factor.span()=> <#coder as __p::Integral<#ty>>::value(#borrow #local))
        });
        self.context_with(quote!(format: __p::Counted::new(&[#(#factors),*]), #holds))
    }

    fn context_with(&self, members: TokenStream) -> TokenStream {
        let (name, first_bit) = (&self.name, word::first_bit(self));
        let group = group::local(self).map(|group| quote!(group: #group,));
        if group.is_none() && members.is_empty() {
            return quote!((&#name, #first_bit));
        }
        quote! {
            __p::FieldContext {
                name: &#name, first_bit: #first_bit, #group #members ..__p::FieldContext::NEW
            }
        }
    }

    /// The runtime type that does what its `#[flag]` keys say.
    pub fn slot_type(&self) -> &TokenStream {
        self.slot_type.get_or_init(|| self.spell_slot_type())
    }

    fn spell_slot_type(&self) -> TokenStream {
        let (span, ty, coder, format) = (self.span(), self.ty, self.coder(), self.format());
        if self.holds_tag {
            return quote_spanned!(span=> __p::OtherTag<#coder>);
        }
        if self.flag.when.is_some() {
            let rule = self.rule_arguments(&coder);
            return quote_spanned!(span=> __p::When<#coder, #format, #rule>);
        }
        if self.bits().is_empty() {
            return quote_spanned!(span=> __p::Always<#coder, #format>);
        }
        if self.flag.bits.is_none() {
            return self.one_bit_slot(&coder);
        }
        let element_slot =
            self.one_bit_slot(&quote_spanned!(span=> __p::ElementCoder<#ty, #coder>));
        let width = Literal::usize_unsuffixed(self.bits().len());
        let in_word = quote_spanned!(span=> __p::InWord<#coder, #format, #width>);
        quote_spanned!(span=> <#coder as __p::Spread<#ty, #element_slot, #in_word>>::Slot)
    }

    /// The slot of the field or, with `bits`, of each element.
    fn one_bit_slot(&self, coder: &TokenStream) -> TokenStream {
        let (span, format) = (self.span(), self.format());
        if let Some(Width { bytes, signed }) = self.flag.narrow.as_ref().map(|key| key.value) {
            return quote_spanned!(span=> __p::Narrow<#coder, #format, #bytes, #signed>);
        }
        let (rule, shared) =
            (self.rule_arguments(coder), self.flag.shared.as_ref().map(|_| quote!(true)));
        quote_spanned!(span=> __p::Bit<#coder, #format, #rule #shared>)
    }

    /// The arguments of a slot that name the field's rule. They are left out where they may be.
    fn rule_arguments(&self, coder: &TokenStream) -> TokenStream {
        match (self.rule, &self.flag.shared) {
            _ if self.wire.mask.is_some() => quote!(#coder, 0,),
            (Some(id), _) => quote!(Self, #id,),
            (None, Some(_)) => quote!(__p::TypeDefault, 0,),
            (None, None) => quote!(),
        }
    }

    /// The name of the slot's function that does `job`, such as `write_field`.
    pub fn slot_function(&self, job: &str) -> Ident {
        let ending = if self.is_outlined { "outlined" } else { "field" };
        format_ident!("{job}_{ending}", span = self.span())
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
        let patch = match (&self.flag.delta, &self.flag.relative) {
            (Some(_), _) => quote!(__p::Nested),
            (_, Some(_)) => quote!(__p::Relative),
            _ => quote!(__p::Replace),
        };
        if self.wire.mask.is_some() { quote!(__p::Masking<#patch>) } else { patch }
    }
}
