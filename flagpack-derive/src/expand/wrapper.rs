//! A type that is written as another: `transparent`, and `via` on a type.
//!
//! The runtime's `Converted` does the work. The type cannot name that as its coder, since the other
//! type may be private. So it is its own coder, and forwards each job.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;

use super::bounds::{Impl, header_with, own_type};
use super::{asserts, reach};
use crate::model::Input;
use crate::spelling;

pub fn impls(input: &Input<'_>) -> TokenStream {
    let (conversion, defaults) = match &input.keys().via {
        Some(key) => (via(input, &key.value), quote!(__p::Little)),
        None => transparent(input),
    };
    let inner = quote!(__p::Converted<__Conversion, #defaults>);
    let (entry_points, describe) = (entry_points(input), describe(input, &inner));
    let jobs = jobs().into_iter().map(|job| job.forwarded(input, &inner));
    let patches = patches(input, &inner);
    quote!(#conversion #entry_points #describe #patches #(#jobs)*)
}

/// `impl Conversion`, with these items and the type's name.
fn conversion(input: &Input<'_>, items: TokenStream) -> TokenStream {
    let (own, name) = (own_type(input), input.ident.unraw().to_string());
    let header =
        header_with(input, Impl::Encode, quote!(__p::Conversion<#own> for __Conversion), None);
    // See `patches`.
    let visibility = (!input.generics.params.is_empty()).then(|| quote!(pub));
    quote! {
        #visibility enum __Conversion {}

        #header {
            const NAME: &'static __p::str = #name;
            #items
        }
    }
}

/// The conversion to the struct's one field, and that field's keys.
fn transparent(input: &Input<'_>) -> (TokenStream, TokenStream) {
    let (record, own, ident) = (
        &input.records()[0],
        own_type(input),
        crate::model::own_name(input.ident, input.ident.span()),
    );
    let field = record.wrapped_fields().next().expect("`check` saw one field");
    let (ty, coder, member) = (field.ty, field.coder(), &field.member);
    let others =
        record.fields.iter().filter(|other| other.id != field.id).map(|other| &other.member);
    let items = quote! {
        type Wire = #ty;
        type Coder = #coder;

        #[inline(always)]
        fn to_wire(__value: &#own) -> __p::Result<impl __p::Borrow<Self::Wire>, __p::Cause> {
            __p::Ok(&__value.#member)
        }

        #[inline(always)]
        fn from_wire(__wire: #ty) -> __p::Result<#own, __p::Cause> {
            __p::Ok(#ident { #member: __wire, #(#others: __p::Default::default(),)* })
        }
    };
    let (gates, conversion, asserts) =
        (reach::gates(input), conversion(input, items), asserts::free(input));
    (quote!(#gates #conversion #asserts), field.format())
}

fn via(input: &Input<'_>, target: &syn::Type) -> TokenStream {
    let own = own_type(input);
    let check = (!input.is_generic() && !spelling::is_generic(target, input.generics))
        .then(|| reach::converts(input, &reach::outside(input, &own), target));
    let via = quote!(<<__Gate as __p::Within<__p::Via<#target>>>::Inner as __p::Conversion<#own>>);
    let items = quote! {
        type Wire = #target;
        type Coder = #via::Coder;

        #[inline(always)]
        fn to_wire(__value: &#own) -> __p::Result<impl __p::Borrow<Self::Wire>, __p::Cause> {
            #via::to_wire(__value)
        }

        #[inline(always)]
        fn from_wire(__wire: #target) -> __p::Result<#own, __p::Cause> {
            #via::from_wire(__wire)
        }
    };
    let conversion = conversion(input, items);
    quote!(type __Gate = __p::Depth<{ #check 0 }>; #conversion)
}

fn header(
    input: &Input<'_>,
    kind: Impl,
    path: TokenStream,
    bound: Option<TokenStream>,
) -> TokenStream {
    let own = own_type(input);
    let header = header_with(input, kind, quote!(#path for #own), bound);
    quote!(#[automatically_derived] #header)
}

fn entry_points(input: &Input<'_>) -> TokenStream {
    let encode = header(input, Impl::Encode, quote!(__p::Encode), None);
    let decode = header(input, Impl::Decode, quote!(__p::Decode<'__de>), None);
    let leaf = header(input, Impl::Encode, quote!(__p::NotAnArray), None);
    let format = quote!(<__p::Little as __p::Format>::NEW);
    quote! {
        #leaf {}

        #encode {
            type Kind = __p::CodedBy<Self>;

            #[inline(always)]
            fn encode<__S: __p::Sink>(&self, __sink: &mut __S) -> __p::Result<(), __p::Fail> {
                <Self as __p::Write<Self>>::write(self, #format, __p::Sink::as_writer(__sink))
            }
        }

        #decode {
            #[inline(always)]
            fn decode<__S: __p::Source<'__de>>(__source: &mut __S) -> __p::Result<Self, __p::Fail> {
                <Self as __p::Read<'__de, Self>>::read(#format, __p::Source::as_reader(__source))
            }
        }
    }
}

fn patches(input: &Input<'_>, inner: &TokenStream) -> TokenStream {
    let path = quote!(__p::Patches<Self>);
    let header = header(
        input,
        Impl::Encode,
        path.clone(),
        input.is_generic().then(|| quote!(#inner: #path)),
    );
    if !input.generics.params.is_empty() {
        return quote!(#header { type Patch = <#inner as #path>::Patch; });
    }
    // An associated type cannot name a private type, but a constant in it can.
    let own = own_type(input);
    let is_nested = quote!(<<#inner as __p::Patches<#own>>::Patch as __p::PatchKind>::IS_NESTED);
    quote!(#header { type Patch = <__p::PatchIf<{ #is_nested }> as __p::Patches<()>>::Patch; })
}

fn describe(input: &Input<'_>, inner: &TokenStream) -> TokenStream {
    let header = header(input, Impl::Encode, quote!(__p::Describe<Self>), None);
    let (inner, asserts) = (quote!(<#inner as __p::Describe<Self>>), asserts::generic(input));
    quote! {
        #header {
            const SHAPE: &'static __p::Shape = { #asserts #inner::SHAPE };
            const KEY_TARGETS: __p::KeyTargets = #inner::KEY_TARGETS;
            const UNSTATED_ORDER: __p::bool = #inner::UNSTATED_ORDER;

            #[inline]
            fn reflect<__V: __p::FnMut(__p::Token<'_>)>(__value: &Self, __visit: &mut __V) {
                #inner::reflect(__value, __visit)
            }

            #[inline(always)]
            fn cleared() -> __p::Option<Self> {
                #inner::cleared()
            }
        }
    }
}

/// One of a coder's traits.
struct Job {
    path: TokenStream,
    kind: Impl,
    /// Whether only some types have it.
    is_optional: bool,
    /// The name and the type of each constant.
    constants: Vec<(TokenStream, TokenStream)>,
    methods: Vec<Method>,
}

/// A name, generic parameters, the types of the parameters, and the type of the result.
struct Method(TokenStream, TokenStream, Vec<TokenStream>, TokenStream);

impl Job {
    fn forwarded(self, input: &Input<'_>, inner: &TokenStream) -> TokenStream {
        let path = &self.path;
        // A bound that is false for a type with no parameters is an error, unless it has a `for`.
        let bound = self.is_optional.then(|| quote!(for<'__any> #inner: #path));
        let (header, inner) =
            (header(input, self.kind, path.clone(), bound), quote!(<#inner as #path>));
        let constants =
            self.constants.iter().map(|(name, ty)| quote!(const #name: #ty = #inner::#name;));
        let methods = self.methods.iter().map(|Method(name, generics, types, output)| {
            let names: Vec<_> = (0..types.len()).map(|i| quote::format_ident!("__{i}")).collect();
            let generics_text = generics.to_string();
            let arguments =
                ["__F", "__I", "__O"].into_iter().filter(|it| generics_text.contains(it));
            let arguments = arguments.map(|it| quote::format_ident!("{it}"));
            quote! {
                #[inline(always)]
                fn #name<#generics>(#(#names: #types),*) -> #output {
                    #inner::#name::<#(#arguments),*>(#(#names),*)
                }
            }
        });
        quote!(#header { #(#constants)* #(#methods)* })
    }
}

/// Lists methods as they are declared, with only the types of their parameters.
macro_rules! methods {
    ($(fn $name:ident[$($generics:tt)*]($([$($param:tt)*]),*) -> [$($output:tt)*];)*) => {
        vec![$(Method(
            quote!($name),
            quote!($($generics)*),
            vec![$(quote!($($param)*)),*],
            quote!($($output)*)
        )),*]
    };
}

fn jobs() -> Vec<Job> {
    let (output, input) = (quote!(__O: __p::Output), quote!(__I: __p::Input<'__de>));
    let (writer, reader) = (quote!(&mut __p::Writer<__O>), quote!(&mut __p::Reader<'__de, __I>));
    let (done, value) = (quote!(__p::Result<(), __p::Fail>), quote!(__p::Result<Self, __p::Fail>));
    let (format, scale) = (quote!(__F: __p::Format), quote!(&__p::Keys));
    let scanner = quote!(&mut __p::Scanner<'__de, '_>);
    let with_scans = |mut methods: Vec<Method>, scans: Vec<Method>| {
        methods.extend(scans.into_iter().filter(|_| cfg!(feature = "streams")));
        methods
    };
    let job = |path, kind, methods| Job {
        path,
        kind,
        is_optional: false,
        constants: Vec::new(),
        methods,
    };
    let optional = |path, kind, methods| Job { is_optional: true, ..job(path, kind, methods) };
    vec![
        job(
            quote!(__p::Compare<Self>),
            Impl::Encode,
            methods! {
                fn same[]([&Self], [&Self], [#scale]) -> [__p::bool];
                fn is_terminator[]([&Self]) -> [__p::bool];
            },
        ),
        job(
            quote!(__p::Write<Self>),
            Impl::Encode,
            methods! {
                fn write[#format, #output]([&Self], [__F], [#writer]) -> [#done];
                fn write_flagged[#format, #output]([&Self], [__F], [#writer]) -> [#done];
            },
        ),
        job(
            quote!(__p::Read<'__de, Self>),
            Impl::Decode,
            with_scans(
                methods! {
                    fn read[#format, #input]([__F], [#reader]) -> [#value];
                    fn read_flagged[#format, #input]([__F], [#reader]) -> [#value];
                },
                methods! {
                    fn scan[#format]([__F], [#scanner]) -> [#done];
                    fn scan_flagged[#format]([__F], [#scanner]) -> [#done];
                    fn scan_tag[#format]([__F], [#scanner]) -> [__p::Result<__p::i128, __p::Fail>];
                },
            ),
        ),
        job(
            quote!(__p::RoundTrip<'__de, Self>),
            Impl::Decode,
            methods! {
                fn round_trip[#input]([&Self], [#scale], [#reader]) -> [#value];
            },
        ),
        optional(
            quote!(__p::WriteBits<Self>),
            Impl::Encode,
            methods! {
                fn to_bits[#format]([&Self]) -> [__p::u128];
                fn write_rest[#output]([&Self], [#writer]) -> [#done];
            },
        ),
        optional(
            quote!(__p::ReadBits<'__de, Self>),
            Impl::Decode,
            with_scans(
                methods! { fn from_bits[#format, #input]([__p::u128], [#reader]) -> [#value]; },
                methods! { fn scan_rest[#format]([__p::u128], [#scanner]) -> [#done]; },
            ),
        ),
        optional(
            quote!(__p::Integral<Self>),
            Impl::Encode,
            methods! { fn value[]([&Self]) -> [__p::i128]; },
        ),
        optional(
            quote!(__p::Testable<Self>),
            Impl::Encode,
            methods! {
                fn number[]([&Self], [#scale]) -> [__p::i128];
            },
        ),
        Job {
            constants: vec![
                (quote!(LIMITS), quote!([__p::u128; 2])),
                (quote!(IS_FLOAT), quote!(__p::bool)),
            ],
            ..optional(
                quote!(__p::Numeric<Self>),
                Impl::Encode,
                methods! {
                    fn whole[]([__p::bool], [__p::u128]) -> [Self];
                    fn fraction[]([__p::f32], [__p::f64]) -> [Self];
                    fn is_ordered[]([&Self], [__p::Comparison], [&Self], [#scale]) -> [__p::bool];
                },
            )
        },
        Job {
            constants: vec![(
                quote!(CONTENT_DEFAULT),
                quote!(__p::Option<&'static __p::ContentDefault>),
            )],
            ..optional(
                quote!(__p::Changes<Self>),
                Impl::Encode,
                methods! {
                    fn has_event[]([&Self]) -> [__p::bool];
                    fn write_changes[#format, #output]([&Self], [&Self], [__F], [#writer])
                        -> [#done];
                },
            )
        },
        optional(
            quote!(__p::Differences<Self>),
            Impl::Encode,
            methods! {
                fn write_difference[#format, #output]([&Self], [&Self], [__F], [#writer])
                    -> [#done];
            },
        ),
        optional(
            quote!(__p::ReadDifferences<'__de, Self>),
            Impl::Decode,
            methods! {
                fn read_difference[#format, #input]([&Self], [__F], [#reader]) -> [#value];
            },
        ),
        optional(
            quote!(__p::ReadChanges<'__de, Self>),
            Impl::Decode,
            methods! {
                fn read_changes[#format, #input]([&Self], [__F], [#reader]) -> [#value];
            },
        ),
    ]
}
