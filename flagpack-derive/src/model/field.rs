//! A field, with its keys.

use std::cell::OnceCell;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, Expr, Ident, Member, Type};

use super::{docs, replace_self};
use crate::attr::{self, Bit, Constant, FlagKeys, Len, ScaleValue, WireKeys};
use crate::errors::Errors;
use crate::spelling;

pub struct Field<'a> {
    /// Unique among the fields of all variants.
    pub id: usize,
    pub member: Member,
    /// Its name without `r#`, or its index.
    pub name: String,
    pub ty: &'a Type,
    /// The span of `ty`, which syn would otherwise print the whole type again to find.
    pub ty_span: Span,
    /// The tokens of its slot, which `expand` prints many times and works out once.
    pub slot_type: OnceCell<TokenStream>,
    pub docs: Vec<&'a Expr>,
    /// `endian = big`, its own or the record's.
    pub big: bool,
    /// Whether it is coded by a call, and not inline, because its enum is
    /// [large](super::Input::is_large).
    pub is_outlined: bool,
    /// Whether it is the first field of an `other` variant.
    pub holds_tag: bool,
    /// Whether it or, in a `transparent` struct, its type has `endian`.
    pub states_order: bool,
    /// `endian = big` on the record.
    pub type_is_big: bool,
    /// Set if the compiler is asked about its type first; see `expand::reach`. It is the id of the
    /// first field that has the same type and codec.
    pub gate: Option<usize>,
    /// Set if it has a `default` or a `present_if`, and so needs an impl of the runtime's `Rule`.
    /// It is the id of the first field whose impl would be the same, since each one makes rustc
    /// compile the slot again.
    pub rule: Option<usize>,
    attrs: &'a [Attribute],
    pub flag: FlagKeys,
    pub wire: WireKeys,
}

impl<'a> Field<'a> {
    pub(super) fn new(
        id: usize,
        member: Member,
        field: &'a syn::Field,
        big: bool,
        errors: &mut Errors,
    ) -> Self {
        let attrs = &field.attrs;
        attr::refuse(attrs, &["flagpack"], "a field takes `#[flag]` and `#[wire]`", errors);
        let (flag, wire) = (FlagKeys::parse(attrs, errors), WireKeys::parse(attrs, errors));
        Self {
            id,
            name: name(&member),
            member,
            ty: &field.ty,
            is_outlined: false,
            holds_tag: false,
            ty_span: field.ty.span(),
            slot_type: OnceCell::new(),
            docs: docs(attrs),
            big: wire.big.as_ref().map_or(big, |key| key.value),
            states_order: wire.big.is_some(),
            type_is_big: big,
            gate: None,
            rule: None,
            attrs,
            flag,
            wire,
        }
    }

    /// Replaces `Self` in `len`, `max`, `none` and `scale` with the type's name. They become const
    /// arguments, where Rust refuses a `Self` that has a lifetime.
    pub(super) fn name_own_type(&mut self, ident: &Ident) {
        let scale = self.wire.scale.as_mut().and_then(|key| match &mut key.value {
            ScaleValue::Expr(tokens) => Some(tokens),
            ScaleValue::Literal(_) => None,
        });
        let len = self.wire.len.as_mut().and_then(|key| match &mut key.value {
            Len::Padded(tokens) => Some(tokens),
            _ => None,
        });
        for tokens in [&mut self.wire.max, &mut self.wire.none]
            .into_iter()
            .flatten()
            .map(|key| &mut key.value)
            .chain(scale)
            .chain(len)
        {
            *tokens = replace_self(std::mem::take(tokens), ident);
        }
    }

    /// Its bits, the lowest or element 0 first.
    pub fn bits(&self) -> &[Bit] {
        match (&self.flag.bit, &self.flag.bits) {
            (Some(bit), _) => std::slice::from_ref(&bit.value),
            (None, Some(bits)) => &bits.value,
            (None, None) => &[],
        }
    }

    /// The number of its bit, if that is `shared`.
    pub fn shared_bit(&self) -> Option<u8> {
        self.flag.shared.as_ref().and(self.flag.bit.as_ref()).map(|bit| bit.value.number)
    }

    /// The absent value, unless it is the type's `Default`.
    pub fn default(&self) -> Option<&Constant> {
        let implied = || self.flag.present_if.as_ref()?.value.implied_default();
        self.flag.default.as_ref().map(|key| &key.value).or_else(implied)
    }

    /// The constants of its `present_if` and its `default`.
    pub fn constants(&self) -> impl Iterator<Item = &Constant> {
        let predicate = self.flag.present_if.iter().map(|key| &key.value.constant);
        predicate.chain(self.flag.default.iter().map(|key| &key.value))
    }

    /// Whether it has a length prefix that may have a byte order.
    pub fn has_ordered_prefix(&self) -> bool {
        matches!(self.len(), Some(Len::Prefix(repr)) if !repr.is_varint())
    }

    /// Its `len`.
    pub fn len(&self) -> Option<&Len> {
        self.wire.len.as_ref().map(|key| &key.value)
    }

    /// Each name in its `when` and its `context`, with the span of that key's value.
    pub fn names(&self) -> impl Iterator<Item = (&str, Span)> {
        let terms = self
            .flag
            .when
            .iter()
            .flat_map(|key| key.value.iter().map(|term| (&*term.name, key.value_span)));
        terms.chain(self.wire.context.iter().map(|key| (&*key.value, key.value_span)))
    }

    /// Whether, as the subject of a condition, it can be read from the word alone.
    pub fn is_in_word(&self) -> bool {
        !self.bits().is_empty() && self.flag.narrow.is_none()
    }

    /// The type in its `with` or its `via`.
    pub fn selector(&self) -> Option<&Type> {
        self.wire.with.as_ref().or(self.wire.via.as_ref()).map(|key| &key.value)
    }

    /// All that its rule depends on, as text, if it needs one.
    pub(super) fn rule_text(&self) -> Option<String> {
        let Self { ty, flag, type_is_big, .. } = self;
        self.constants().next()?;
        let wire = self.attrs.iter().filter(|attr| attr.path().is_ident("wire"));
        let constants = self.constants().map(|constant| &constant.tokens);
        let predicate = flag.present_if.as_ref().map(|key| &key.value);
        let (op, path) = (predicate.map(|it| it.op), predicate.iter().flat_map(|it| &it.path));
        let switches = [*type_is_big, flag.bits.is_some(), flag.lossy.is_some()];
        Some(match spelling::exact(quote!((#ty) #(#wire)* #((#constants))* #(.#path)*)) {
            Some(text) => format!("{text} {op:?} {switches:?}"),
            None => self.id.to_string(),
        })
    }
}

pub fn name(member: &Member) -> String {
    match member {
        Member::Named(ident) => ident.unraw().to_string(),
        Member::Unnamed(index) => index.index.to_string(),
    }
}
