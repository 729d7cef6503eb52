//! The type being derived, with its keys parsed and what they leave unsaid filled in.

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::{
    Attribute, Data, DeriveInput, Expr, Fields, Generics, Ident, Member, Meta, Path, Type,
    parse_quote,
};

use crate::attr::{self, Bit, Constant, FlagKeys, Len, Step, TypeKeys, Width, WireKeys};
use crate::errors::Errors;

pub struct Input<'a> {
    pub ident: &'a Ident,
    pub generics: &'a Generics,
    pub docs: Vec<&'a Expr>,
    pub krate: Path,
    pub delta: bool,
    /// Where `#[repr(packed)]` is.
    pub packed: Option<Span>,
    pub body: Body<'a>,
}

pub enum Body<'a> {
    Struct(Record<'a>),
    Enum(Enum<'a>),
}

pub struct Enum<'a> {
    pub keys: TypeKeys,
    /// The integer in `#[repr(...)]`.
    pub repr: Option<Ident>,
    pub variants: Vec<Record<'a>>,
}

/// A struct or a variant.
pub struct Record<'a> {
    pub variant: Option<&'a syn::Variant>,
    pub keys: TypeKeys,
    /// `endian = big`, its own or the enum's.
    pub big: bool,
    /// `flags`, its own or the enum's.
    pub flags: Option<Width>,
    pub fields: Vec<Field<'a>>,
}

pub struct Field<'a> {
    /// Unique among the fields of all variants.
    pub id: usize,
    pub member: Member,
    /// Its name without `r#`, or its index.
    pub name: String,
    pub ty: &'a Type,
    pub docs: Vec<&'a Expr>,
    /// `endian = big`, its own or the record's.
    pub big: bool,
    pub flag: FlagKeys,
    pub wire: WireKeys,
}

impl<'a> Input<'a> {
    pub fn new(input: &'a DeriveInput, errors: &mut Errors) -> Self {
        let keys = type_keys(&input.attrs, errors);
        let krate =
            keys.krate.as_ref().map_or_else(|| parse_quote!(::flagpack), |key| key.value.clone());
        let delta = keys.delta.is_some();
        let mut body = match &input.data {
            Data::Struct(data) => {
                Body::Struct(Record::new(keys, None, &data.fields, &mut 0, errors))
            }
            Data::Enum(data) => {
                let mut next_id = 0;
                let variants = data.variants.iter().map(|variant| {
                    let own = type_keys(&variant.attrs, errors);
                    let record =
                        Record::new(own, Some(&keys), &variant.fields, &mut next_id, errors);
                    Record { variant: Some(variant), ..record }
                });
                let repr =
                    reprs(&input.attrs).find(|name| name.to_string().starts_with(['u', 'i']));
                Body::Enum(Enum { variants: variants.collect(), keys, repr })
            }
            Data::Union(data) => {
                errors.at(data.union_token.span, "a union has no wire form; use an enum");
                Body::Struct(Record::new(TypeKeys::default(), None, &Fields::Unit, &mut 0, errors))
            }
        };
        let records = match &mut body {
            Body::Struct(record) => std::slice::from_mut(record),
            Body::Enum(data) => &mut data.variants,
        };
        for field in records.iter_mut().flat_map(|record| &mut record.fields) {
            field.name_own_type(&input.ident);
        }
        Self {
            packed: reprs(&input.attrs).find(|name| name == "packed").map(|name| name.span()),
            ident: &input.ident,
            generics: &input.generics,
            docs: docs(&input.attrs),
            krate,
            delta,
            body,
        }
    }

    /// The struct, or each variant.
    pub fn records(&self) -> &[Record<'a>] {
        match &self.body {
            Body::Struct(record) => std::slice::from_ref(record),
            Body::Enum(data) => &data.variants,
        }
    }

    /// Whether it has a type or a const parameter.
    pub fn is_generic(&self) -> bool {
        self.generics.lifetimes().count() < self.generics.params.len()
    }
}

impl Enum<'_> {
    /// How the discriminant is written, unless it falls to a `repr` that cannot be.
    pub fn tag(&self) -> Option<Width> {
        let repr = self.repr.as_ref().map(Ident::to_string);
        match (&self.keys.tag, repr) {
            (Some(tag), repr) if tag.value == Width::VARINT => {
                Some(Width { signed: repr.is_some_and(|repr| repr.starts_with('i')), ..tag.value })
            }
            (Some(tag), _) => Some(tag.value),
            (None, Some(repr)) => Width::named(&repr).filter(|width| width.bytes <= 8),
            (None, None) => Some(Width::unsigned(1)),
        }
    }

    pub fn big(&self) -> bool {
        self.keys.big.as_ref().is_some_and(|key| key.value)
    }
}

impl<'a> Record<'a> {
    fn new(
        keys: TypeKeys,
        outer: Option<&TypeKeys>,
        fields: &'a Fields,
        next_id: &mut usize,
        errors: &mut Errors,
    ) -> Self {
        let nearest = || [Some(&keys), outer].into_iter().flatten();
        let big = nearest().find_map(|keys| keys.big.as_ref()).is_some_and(|key| key.value);
        let flags = nearest().find_map(|keys| keys.flags.as_ref()).map(|key| key.value);
        let fields = fields.iter().zip(fields.members()).map(|(field, member)| {
            attr::refuse(
                &field.attrs,
                &["flagpack"],
                "a field takes `#[flag]` and `#[wire]`",
                errors,
            );
            let (flag, wire) =
                (FlagKeys::parse(&field.attrs, errors), WireKeys::parse(&field.attrs, errors));
            let big = wire.big.as_ref().map_or(big, |key| key.value);
            *next_id += 1;
            Field {
                id: *next_id,
                name: name(&member),
                member,
                ty: &field.ty,
                docs: docs(&field.attrs),
                big,
                flag,
                wire,
            }
        });
        Self { variant: None, fields: fields.collect(), keys, big, flags }
    }

    /// The fields that are on the wire.
    pub fn sent(&self) -> impl Iterator<Item = &Field<'a>> + Clone {
        self.fields.iter().filter(|field| field.wire.skip.is_none())
    }

    pub fn field(&self, name: &str) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// The fields that the `count` of `field` names.
    pub fn factors(&self, field: &Field<'_>) -> impl Iterator<Item = &Field<'a>> {
        field.wire.count.iter().flat_map(|key| &key.value).filter_map(|name| self.field(name))
    }

    /// The index of `field` among those that are sent.
    pub fn index_of(&self, field: &Field<'_>) -> usize {
        self.sent().take_while(|sent| sent.id < field.id).count()
    }

    /// The width of the flags word, if there is one.
    pub fn word(&self) -> Option<Width> {
        self.fields.iter().find(|field| !field.bits().is_empty())?;
        let needed = (self.claimed().ilog2() / 8 + 1).next_power_of_two();
        Some(self.flags.unwrap_or(Width::unsigned(needed as u8)))
    }

    /// How many sent fields come before the word.
    pub fn word_position(&self) -> usize {
        let last = self.keys.flags_after.as_ref().and_then(|key| self.field(&key.value));
        last.map_or(0, |last| self.sent().take_while(|field| field.id <= last.id).count())
    }

    pub fn extend(&self) -> &[Bit] {
        self.keys.extend.as_ref().map_or(&[], |key| &key.value)
    }

    pub fn always(&self) -> &[Bit] {
        self.keys.always.as_ref().map_or(&[], |key| &key.value)
    }

    /// The mask of every bit that may be set.
    pub fn claimed(&self) -> u128 {
        mask(self.fields.iter().flat_map(Field::bits).chain(self.extend()).chain(self.always()))
    }

    /// The fields that share a bit, one group for each such bit.
    pub fn groups(&self) -> Vec<Vec<&Field<'a>>> {
        let mut groups = std::collections::BTreeMap::<u8, Vec<_>>::new();
        for field in &self.fields {
            if let Some(bit) = field.shared_bit() {
                groups.entry(bit).or_default().push(field);
            }
        }
        groups.into_values().collect()
    }
}

impl Field<'_> {
    /// `max` and `scale` become const arguments, which cannot name a `Self` that has a lifetime.
    fn name_own_type(&mut self, ident: &Ident) {
        let scale = self.wire.scale.as_mut().and_then(|key| match &mut key.value {
            Step::Expr(tokens) => Some(tokens),
            Step::Literal(_) => None,
        });
        for tokens in self.wire.max.as_mut().map(|key| &mut key.value).into_iter().chain(scale) {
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

    /// The width of its length prefix, if that has a byte order.
    pub fn fixed_prefix(&self) -> Option<Width> {
        match self.wire.len.as_ref()?.value {
            Len::Prefix(width) if width != Width::VARINT => Some(width),
            _ => None,
        }
    }

    pub fn has_rule(&self) -> bool {
        self.flag.default.is_some() || self.flag.present_if.is_some()
    }
}

pub fn mask<'a>(bits: impl IntoIterator<Item = &'a Bit>) -> u128 {
    bits.into_iter().fold(0, |mask, bit| mask | 1 << bit.number)
}

pub fn name(member: &Member) -> String {
    match member {
        Member::Named(ident) => ident.unraw().to_string(),
        Member::Unnamed(index) => index.index.to_string(),
    }
}

pub fn docs(attrs: &[Attribute]) -> Vec<&Expr> {
    let docs = attrs.iter().filter(|attr| attr.path().is_ident("doc"));
    docs.filter_map(
        |attr| if let Meta::NameValue(doc) = &attr.meta { Some(&doc.value) } else { None },
    )
    .collect()
}

/// The type's name at `span`, as a token of this macro, so that a deprecated type draws no warning.
pub fn own_name(ident: &Ident, span: Span) -> Ident {
    let mut name = ident.clone();
    name.set_span(span.resolved_at(Span::call_site()));
    name
}

/// For tokens that go where `Self` cannot.
pub fn replace_self(tokens: TokenStream, ident: &Ident) -> TokenStream {
    let replace = |token| match token {
        TokenTree::Ident(word) if word == "Self" => own_name(ident, word.span()).into(),
        TokenTree::Group(group) => {
            let mut replaced = Group::new(group.delimiter(), replace_self(group.stream(), ident));
            replaced.set_span(group.span());
            replaced.into()
        }
        other => other,
    };
    tokens.into_iter().map(replace).collect()
}

fn type_keys(attrs: &[Attribute], errors: &mut Errors) -> TypeKeys {
    attr::refuse(
        attrs,
        &["flag", "wire"],
        "it goes on a field, and a type or a variant takes `#[flagpack]`",
        errors,
    );
    TypeKeys::parse(attrs, errors)
}

/// The names in each `#[repr(...)]`.
fn reprs(attrs: &[Attribute]) -> impl Iterator<Item = Ident> {
    let lists = attrs.iter().filter(|attr| attr.path().is_ident("repr"));
    let lists = lists.filter_map(|attr| {
        attr.parse_args_with(syn::punctuated::Punctuated::<Meta, syn::Token![,]>::parse_terminated)
            .ok()
    });
    lists.flatten().filter_map(|meta| meta.path().get_ident().cloned())
}
