//! The type being derived, with its keys parsed and their defaults filled in.

mod discriminant;
mod field;
mod own_type;
mod record;
mod size;

use std::collections::BTreeMap;

use proc_macro2::Span;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{Attribute, DeriveInput, Expr, Fields, Generics, Ident, Meta, Path, Token, parse_quote};

pub use self::discriminant::Discriminant;
pub use self::field::{Field, name};
pub use self::own_type::{own_name, replace_self};
pub use self::record::{Record, mask};
pub use self::size::Size;
use crate::attr::{self, Repr, TypeKeys, Width};
use crate::errors::Errors;
use crate::spelling;

/// See [`Input::is_large`].
const MAX_INLINED_FIELDS: usize = 64;

pub struct Input<'a> {
    pub ident: &'a Ident,
    pub generics: &'a Generics,
    pub docs: Vec<&'a Expr>,
    pub krate: Path,
    pub delta: bool,
    /// Whether it is an enum with so many fields that they are coded by calls to shared functions.
    /// Inlining them would save a few nanoseconds for each value, and take twice as long to build.
    pub is_large: bool,
    /// Where `#[repr(packed)]` is.
    pub packed: Option<Span>,
    pub data: Data<'a>,
}

pub enum Data<'a> {
    Struct(Record<'a>),
    Enum(Enum<'a>),
}

pub struct Enum<'a> {
    pub keys: TypeKeys,
    /// The integer in `#[repr(...)]`.
    pub repr: Option<Ident>,
    pub variants: Vec<Record<'a>>,
    /// One for each variant.
    pub discriminants: Vec<Discriminant<'a>>,
}

impl<'a> Input<'a> {
    pub fn new(input: &'a DeriveInput, errors: &mut Errors) -> Self {
        let keys = type_keys(&input.attrs, errors);
        let krate =
            keys.krate.as_ref().map_or_else(|| parse_quote!(::flagpack), |key| key.value.clone());
        let delta = keys.delta.is_some();
        let mut own_data = match &input.data {
            syn::Data::Struct(data) => {
                Data::Struct(Record::new(keys, None, &data.fields, &mut 0, errors))
            }
            syn::Data::Enum(data) => {
                let mut next_id = 0;
                let variants = data.variants.iter().map(|variant| {
                    let own = type_keys(&variant.attrs, errors);
                    let record =
                        Record::new(own, Some(&keys), &variant.fields, &mut next_id, errors);
                    record.of_variant(variant)
                });
                let repr =
                    reprs(&input.attrs).find(|name| name.to_string().starts_with(['u', 'i']));
                let discriminants = discriminant::discriminants(data.variants.iter());
                Data::Enum(Enum { variants: variants.collect(), discriminants, keys, repr })
            }
            syn::Data::Union(data) => {
                errors.at(data.union_token.span, "a union has no wire form; use an enum");
                Data::Struct(Record::new(TypeKeys::default(), None, &Fields::Unit, &mut 0, errors))
            }
        };
        let is_large = match &own_data {
            Data::Struct(_) => false,
            Data::Enum(data) => {
                data.variants.iter().flat_map(|variant| &variant.fields).count()
                    > MAX_INLINED_FIELDS
            }
        };
        let records = match &mut own_data {
            Data::Struct(record) => std::slice::from_mut(record),
            Data::Enum(data) => &mut data.variants,
        };
        let (mut gates, mut rules) = (BTreeMap::new(), BTreeMap::new());
        for field in records.iter_mut().flat_map(|record| &mut record.fields) {
            if needs_gate(field, &input.generics) {
                let (ty, selector, is_via) = (field.ty, field.selector(), field.wire.via.is_some());
                let rotation = field.wire.smallest_three.as_ref().map(|key| key.value);
                field.gate = Some(
                    *gates
                        .entry(quote!(#ty #selector #is_via #rotation).to_string())
                        .or_insert(field.id),
                );
            }
            field.rule = field.rule_text().map(|text| *rules.entry(text).or_insert(field.id));
            field.name_own_type(&input.ident);
            field.is_outlined = is_large;
        }
        Self {
            packed: reprs(&input.attrs).find(|name| name == "packed").map(|name| name.span()),
            ident: &input.ident,
            generics: &input.generics,
            docs: docs(&input.attrs),
            krate,
            delta,
            is_large,
            data: own_data,
        }
    }

    /// The struct, or each variant.
    pub fn records(&self) -> &[Record<'a>] {
        match &self.data {
            Data::Struct(record) => std::slice::from_ref(record),
            Data::Enum(data) => &data.variants,
        }
    }

    /// The keys on the struct or the enum.
    pub fn keys(&self) -> &TypeKeys {
        match &self.data {
            Data::Struct(record) => &record.keys,
            Data::Enum(data) => &data.keys,
        }
    }

    /// Whether it is written as another type, by `transparent` or `via`.
    pub fn is_wrapper(&self) -> bool {
        self.keys().transparent.is_some() || self.keys().via.is_some()
    }

    /// Whether it has an `endian` anywhere, which shows that its author thought about byte order.
    pub fn states_order(&self) -> bool {
        let in_record = |record: &Record<'_>| {
            record.keys.big.is_some() || record.fields.iter().any(|field| field.wire.big.is_some())
        };
        matches!(&self.data, Data::Enum(data) if data.keys.big.is_some())
            || self.records().iter().any(in_record)
    }

    /// Whether any part of it has to know where it starts.
    pub fn needs_origin(&self) -> bool {
        matches!(&self.data, Data::Enum(data) if data.size().is_some_and(|size| size.counts_all))
            || self.records().iter().any(Record::needs_origin)
    }

    /// Whether it has a type or a const parameter.
    pub fn is_generic(&self) -> bool {
        self.generics.lifetimes().count() < self.generics.params.len()
    }
}

impl Enum<'_> {
    /// How the discriminant is written, and the range of that. It is `None` if there is no `tag`
    /// and the `repr`, such as `usize` or `u128`, cannot be one.
    pub fn tag(&self) -> Option<(Repr, Width)> {
        let repr = self.repr.as_ref().map(Ident::to_string);
        let own = repr.as_deref().and_then(Width::named).filter(|width| width.bytes <= 8);
        let widest =
            Width { bytes: 8, signed: repr.as_ref().is_some_and(|it| it.starts_with('i')) };
        match self.keys.tag.as_ref().map(|key| key.value) {
            Some(Repr::VARINT) => Some((Repr::Width(Width { bytes: 0, ..widest }), widest)),
            Some(Repr::Uvarint) => {
                Some((Repr::Uvarint, own.filter(|own| own.signed).unwrap_or(widest)))
            }
            Some(tag @ (Repr::Width(range) | Repr::Escape(_, range))) => Some((tag, range)),
            None if repr.is_some() => own.map(|own| (Repr::Width(own), own)),
            None => Some((Repr::Width(Width::unsigned(1)), Width::unsigned(1))),
        }
    }

    /// Its `size`, if that comes before the tag. One after the tag is in each variant.
    pub fn size(&self) -> Option<Size> {
        Size::of_enum(&self.keys).filter(|_| self.keys.size_after.is_none())
    }

    /// The index of the `other` variant.
    pub fn other(&self) -> Option<usize> {
        self.variants.iter().position(|variant| variant.keys.other.is_some())
    }

    pub fn big(&self) -> bool {
        self.keys.big.as_ref().is_some_and(|key| key.value)
    }
}

/// A type that names a parameter cannot be asked about outside the impls. One that surely has a
/// wire form need not be, which shortens the build.
fn needs_gate(field: &Field<'_>, generics: &Generics) -> bool {
    let (ty, selector) = (field.ty, field.selector());
    field.wire.skip.is_none()
        && !spelling::is_generic(quote!(#ty #selector), generics)
        && (selector.is_some() || field.wire.smallest_three.is_some() || !spelling::is_ordinary(ty))
}

pub fn docs(attrs: &[Attribute]) -> Vec<&Expr> {
    let docs = attrs.iter().filter(|attr| attr.path().is_ident("doc"));
    docs.filter_map(|attr| Some(&attr.meta.require_name_value().ok()?.value)).collect()
}

fn type_keys(attrs: &[Attribute], errors: &mut Errors) -> TypeKeys {
    let hint = "it goes on a field, and a type or a variant takes `#[flagpack]`";
    attr::refuse(attrs, &["flag", "wire"], hint, errors);
    TypeKeys::parse(attrs, errors)
}

/// The names in each `#[repr(...)]`.
fn reprs(attrs: &[Attribute]) -> impl Iterator<Item = Ident> {
    let lists = attrs.iter().filter(|attr| attr.path().is_ident("repr"));
    let parse = Punctuated::<Meta, Token![,]>::parse_terminated;
    let lists = lists.filter_map(move |attr| attr.parse_args_with(parse).ok());
    lists.flatten().filter_map(|meta| meta.path().get_ident().cloned())
}
