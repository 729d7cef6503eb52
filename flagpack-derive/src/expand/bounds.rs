//! The generics and bounds of each impl.
//!
//! The best bound is on a field's whole type, as in `Inner<T>: Encode`. But if `Inner<T>` contains
//! the type being derived, that bound needs itself and the compiler gives up. So where that could
//! happen, the bound goes on the parameter instead, as in `T: Encode`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Type, TypePath, parse_quote};

use crate::attr::Syntax;
use crate::model::{Field, Input, Record, own_name};
use crate::spelling::{
    self, MAPS, arguments, element, flatten, has_run, innermost, is_named, names_parameter, ungroup,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Impl {
    Encode,
    Decode,
    DecodeDelta,
}

/// `impl<...> Trait for Type<...> where ...`.
pub fn header(input: &Input<'_>, kind: Impl, path: TokenStream) -> TokenStream {
    let own = own_type(input);
    let header = header_with(input, kind, quote!(#path for #own), None);
    quote!(#[automatically_derived] #header)
}

/// `impl<...> Type<...> where ...`.
pub fn inherent_header(input: &Input<'_>, kind: Impl) -> TokenStream {
    header_with(input, kind, own_type(input), None)
}

/// `Type<...>`.
pub fn own_type(input: &Input<'_>) -> TokenStream {
    let (ident, args) =
        (own_name(input.ident, input.ident.span()), input.generics.split_for_impl().1);
    quote!(#ident #args)
}

/// `impl<...> subject where ...`, with one more `bound` if it is given.
pub fn header_with(
    input: &Input<'_>,
    kind: Impl,
    subject: TokenStream,
    bound: Option<TokenStream>,
) -> TokenStream {
    let mut generics = input.generics.clone();
    if kind != Impl::Encode {
        let lifetimes = borrows(input);
        generics.params.insert(0, parse_quote!('__de: #(#lifetimes)+*));
    }
    let params = generics.split_for_impl().0;
    let own = input.generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let mut bounds = Bounds { input, kind, added: Vec::new() };
    match &input.keys().via {
        _ if !input.is_generic() => {}
        Some(key) => bounds.via(own_type(input), &key.value),
        None => {
            for record in input.records() {
                record.fields.iter().for_each(|field| bounds.field(record, field));
            }
        }
    }
    let added = bounds.added;
    quote!(impl #params #subject where #(#own,)* #(#added,)* #bound)
}

/// The lifetimes that the input must outlive.
fn borrows(input: &Input<'_>) -> Vec<TokenStream> {
    let sent = input.records().iter().flat_map(Record::sent).map(|field| field.ty);
    let sent = sent.filter(|ty| !is_named(ty, &["PhantomData"]));
    let targets =
        input.records().iter().flat_map(Record::sent).filter_map(|it| it.wire.via.as_ref());
    let targets = targets.chain(&input.keys().via).map(|key| &key.value);
    let tokens = flatten(quote!(#(#sent)* #(#targets)*));
    let own = input.generics.lifetimes().map(|param| &param.lifetime);
    let used = own.filter(|lifetime| has_run(&tokens, &["'", &lifetime.ident.to_string()]));
    let forever = has_run(&tokens, &["&", "'", "static"]).then(|| quote!('static));
    used.map(ToTokens::to_token_stream).chain(forever).collect()
}

struct Bounds<'a> {
    input: &'a Input<'a>,
    kind: Impl,
    added: Vec<TokenStream>,
}

impl Bounds<'_> {
    fn field(&mut self, record: &Record<'_>, field: &Field<'_>) {
        let (ty, codec) = (field.ty, field.codec());
        if self.is_generic(ty) && (field.holds_tag || record.is_subject(field)) {
            let coder = field.coder();
            self.added.push(quote!(#coder: __p::Testable<#ty>));
        }
        for factor in record.factors(field).filter(|factor| !factor.is_in_word()) {
            let (ty, coder) = (factor.ty, factor.coder());
            self.added.extend(self.is_generic(ty).then(|| quote!(#coder: __p::Integral<#ty>)));
        }
        if field.wire.skip.is_some() {
            if self.kind != Impl::Encode && self.is_generic(ty) {
                self.added.push(quote!(#ty: __p::Default));
            }
        } else if let (Some(key), None) = (&field.wire.via, field.gate) {
            self.via(field.spelled_layers().last().to_token_stream(), &key.value);
            self.added.extend(field.flag.delta.as_ref().map(|_| self.changes(field)));
            self.flag_keys(field);
        } else if self.is_recursive(ty) {
            self.added.extend(field.flag.delta.as_ref().map(|_| quote!(Self: __p::Default)));
            self.parts(ty, field, false);
        } else if self.is_generic(quote!(#ty #codec)) {
            if field.wire.smallest_three.is_some() {
                // A quaternion is never generic, so only the length of an array can be.
            } else if field.wire.mask.is_some() && is_named(ty, MAPS) {
                return self.masked_map(field);
            } else if field.wire.with.is_some() || field.flag.delta.is_some() {
                self.whole(field);
            } else {
                // Under `bits`, the compiler has to see through an alias to the array.
                self.parts(ty, field, field.flag.bits.is_none() || element(ty).is_some());
            }
            self.flag_keys(field);
        }
    }

    /// Says that `ty` can be written as `target`.
    fn via(&mut self, ty: TokenStream, target: &Type) {
        self.added.push(quote!(#ty: __p::ConvertsTo<#target>));
        self.added.extend(self.is_generic(target).then(|| match self.kind {
            Impl::Encode => quote!(#target: __p::Encode),
            Impl::Decode | Impl::DecodeDelta => quote!(#target: __p::Decode<'__de>),
        }));
    }

    /// Says that the field's coder has a delta form.
    fn changes(&self, field: &Field<'_>) -> TokenStream {
        let (ty, coder) = field.unit();
        match self.kind {
            Impl::DecodeDelta => quote!(#coder: __p::ReadChanges<'__de, #ty>),
            Impl::Encode | Impl::Decode => quote!(#coder: __p::Changes<#ty>),
        }
    }

    /// Bounds a field that has a `with` or a `delta`.
    fn whole(&mut self, field: &Field<'_>) {
        // An array takes its codec and its delta from its elements.
        let masked = field.wire.mask.as_ref().and_then(|_| spelling::contents(field.ty));
        let ty = innermost(masked.unwrap_or(field.ty));
        self.wire(ty, field);
        self.added.extend(field.flag.delta.as_ref().map(|_| match self.kind {
            Impl::DecodeDelta => quote!(#ty: __p::DecodeDelta<'__de>),
            Impl::Encode | Impl::Decode => quote!(#ty: __p::EncodeDelta),
        }));
    }

    /// Bounds the values of a map with `mask`. A bound on the whole would hide that it is a map.
    fn masked_map(&mut self, field: &Field<'_>) {
        let mut value = field.ty;
        while let Some(inner) = spelling::contents(value).filter(|_| is_named(value, MAPS)) {
            value = inner;
        }
        self.parts(value, field, false);
        let codec = field.codec();
        let coder = quote!(__p::CoderOf<#value, #codec>);
        let patch = match self.kind {
            Impl::DecodeDelta => quote!(__p::ReadPatch<'__de, #value, #coder>),
            Impl::Encode | Impl::Decode => quote!(__p::WritePatch<#value, #coder>),
        };
        let is_nested = field.flag.delta.is_some();
        self.added.extend(is_nested.then(|| quote!(#coder: __p::Patches<#value, Patch: #patch>)));
    }

    /// Bounds the generic parts of `ty`. A type such as `Inner<T>` is bounded whole only if `named`
    /// is true. It is false behind a `Box` or a `Vec`, where `Inner<T>` may contain the type being
    /// derived.
    fn parts(&mut self, ty: &Type, field: &Field<'_>, named: bool) {
        match ungroup(ty) {
            ty if !self.is_generic(ty) || is_named(ty, &["PhantomData"]) => {}
            Type::Array(array) => self.parts(&array.elem, field, named),
            Type::Slice(slice) => self.parts(&slice.elem, field, false),
            Type::Reference(reference) => self.parts(&reference.elem, field, false),
            Type::Tuple(tuple) => tuple.elems.iter().for_each(|ty| self.parts(ty, field, named)),
            Type::Path(path) if path.qself.is_some() || self.starts_with_param(path) => {
                self.wire(ty, field);
            }
            // The type's own impl needs no more than its other fields do.
            Type::Path(path) if path.path.segments[0].ident == *self.input.ident => {}
            Type::Path(path)
                if !named || is_named(ty, &["Option", "Vec", "VecDeque", "Box", "Rc", "Arc"]) =>
            {
                let named = named && is_named(ty, &["Option"]);
                arguments(path).for_each(|ty| self.parts(ty, field, named));
            }
            _ => self.wire(ty, field),
        }
    }

    /// Says that `ty`, the field's type or a part of it, has a wire form. Under such a bound the
    /// compiler no longer knows which coder `ty` has, so what the keys need of it is stated too.
    fn wire(&mut self, ty: &Type, field: &Field<'_>) {
        let codec = field.codec();
        self.added.push(match self.kind {
            Impl::Encode => quote!(#ty: __p::Encode<#codec>),
            Impl::Decode | Impl::DecodeDelta => quote!(#ty: __p::Decode<'__de, #codec>),
        });
        let is = |other| std::ptr::eq(ungroup(ty), ungroup(other));
        let coder = quote!(__p::CoderOf<#ty, #codec>);
        if field.flag.bits.is_some() && is(field.ty) {
            self.added.push(match self.kind {
                Impl::Encode => quote!(#coder: __p::WriteBits<#ty>),
                Impl::Decode | Impl::DecodeDelta => quote!(#coder: __p::ReadBits<'__de, #ty>),
            });
            self.added.push(quote!(#coder: __p::NotAnArray));
        }
        let masked = field.wire.mask.as_ref().and_then(|_| spelling::contents(field.ty));
        if field.rule.is_some() && is(innermost(masked.unwrap_or(field.ty))) {
            self.added.push(quote!(#coder: __p::Leaves<#ty, Leaf = #ty, LeafCoder = #coder>));
        }
    }

    /// Adds what the keys of `#[flag]` need: an integer, a `Default` or a number.
    fn flag_keys(&mut self, field: &Field<'_>) {
        let (ty, leaf) = (field.ty, field.leaf());
        if field.flag.relative.is_some() {
            let (unit, coder) = field.unit();
            self.added.push(match self.kind {
                Impl::DecodeDelta => quote!(#coder: __p::ReadDifferences<'__de, #unit>),
                Impl::Encode | Impl::Decode => quote!(#coder: __p::Differences<#unit>),
            });
        }
        let masked = field.wire.mask.as_ref().and_then(|_| spelling::contents(ty));
        let each = field.flag.bits.as_ref().and_then(|_| element(ty));
        let whole = (field.flag.bit.is_some() || field.flag.when.is_some()).then_some(ty);
        let Some(unit) = masked.or(whole).or(each) else { return };
        if field.flag.narrow.is_some() {
            let coder =
                if field.flag.bit.is_some() { field.coder() } else { quote!(__p::CoderOf<#unit>) };
            return self.added.push(quote!(#coder: __p::Integral<#unit>));
        }
        let is_plain = field.wire.with.is_none() && field.flag.delta.is_none();
        if field.default().is_none() && !(is_plain && is_named(innermost(unit), &["Option", "Vec"]))
        {
            self.added.push(quote!(#leaf: __p::Default));
        }
        let predicate = field.flag.present_if.as_ref().map(|key| &key.value);
        let is_number = predicate.is_none_or(|predicate| predicate.path.is_empty())
            && (predicate.is_some_and(|predicate| !predicate.op.is_equality())
                || field.constants().any(|constant| {
                    matches!(constant.syntax, Syntax::Whole { .. } | Syntax::Fraction { .. })
                }));
        let coder = field.leaf_coder();
        self.added.extend(is_number.then(|| quote!(#coder: __p::Numeric<#leaf>)));
    }

    /// Whether it names a type or a const parameter.
    fn is_generic(&self, ty: impl ToTokens) -> bool {
        names_parameter(ty, self.input.generics)
    }

    fn is_recursive(&self, ty: &Type) -> bool {
        let own = |token: &String| token == "Self" || self.input.ident == token;
        // `other::Name<T>` is another type, unless an indirection lets it be this one.
        flatten(ty.to_token_stream()).iter().any(own)
            && !is_named(innermost(ty), &[&self.input.ident.to_string()])
    }

    /// `T` or `T::Item`.
    fn starts_with_param(&self, path: &TypePath) -> bool {
        self.input.generics.type_params().any(|param| param.ident == path.path.segments[0].ident)
    }
}
