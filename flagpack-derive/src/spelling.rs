//! What the spelling of a type shows. An alias can hide any of it, so it may choose a bound or
//! bring an error forward, but never decides how a value is written.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, ExprLit, GenericArgument, Generics, Ident, Lit, PathArguments, Type, TypePath};

/// The text of each token, with brackets left out.
pub fn flatten(tokens: TokenStream) -> Vec<String> {
    let flat = |token| match token {
        TokenTree::Group(group) => flatten(group.stream()),
        other => vec![other.to_string()],
    };
    tokens.into_iter().flat_map(flat).collect()
}

/// Text that two runs of tokens share only if they mean the same, or `None` if text cannot show
/// that. Unlike `to_string`, it keeps the invisible brackets that `macro_rules` adds.
pub fn exact(tokens: TokenStream) -> Option<String> {
    let text = |token| match token {
        TokenTree::Group(group) => {
            Some(format!("{:?}({})", group.delimiter(), exact(group.stream())?))
        }
        // What `$crate` or a macro such as `line!()` stands for depends on where it is.
        other => Some(format!("{other} ")).filter(|text| text != "$crate " && text != "! "),
    };
    tokens.into_iter().map(text).collect()
}

/// Whether `run` stands in `tokens`, in a row.
pub fn has_run(tokens: &[String], run: &[&str]) -> bool {
    tokens.windows(run.len()).any(|window| window == run)
}

/// A type that came through `macro_rules` is wrapped in an invisible group.
pub fn ungroup(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => ungroup(&group.elem),
        Type::Paren(paren) => ungroup(&paren.elem),
        _ => ty,
    }
}

/// The element type of an array.
pub fn element(ty: &Type) -> Option<&Type> {
    if let Type::Array(array) = ungroup(ty) { Some(&array.elem) } else { None }
}

/// The length of an array, if it is a literal.
pub fn length(ty: &Type) -> Option<usize> {
    let Type::Array(array) = ungroup(ty) else { return None };
    let Expr::Lit(ExprLit { lit: Lit::Int(len), .. }) = &array.len else { return None };
    len.base10_parse().ok()
}

/// The innermost element type of nested arrays, or else the type itself.
pub fn innermost(ty: &Type) -> &Type {
    element(ty).map_or(ty, innermost)
}

/// Whether the last segment of its path is one of `names`.
pub fn is_named(ty: &Type, names: &[&str]) -> bool {
    let Type::Path(path) = ungroup(ty) else { return false };
    let last: Option<&Ident> = path.path.segments.last().map(|segment| &segment.ident);
    names.iter().any(|name| last.is_some_and(|last| last == name))
}

/// The types between the angle brackets of `path`.
pub fn arguments(path: &TypePath) -> impl Iterator<Item = &Type> {
    let lists = path.path.segments.iter().filter_map(|segment| match &segment.arguments {
        PathArguments::AngleBracketed(list) => Some(&list.args),
        _ => None,
    });
    lists.flatten().filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    })
}

/// Whether `tokens` name a type or a const parameter of `generics`.
pub fn names_parameter(tokens: impl ToTokens, generics: &Generics) -> bool {
    let tokens = flatten(tokens.to_token_stream());
    let consts = generics.const_params().map(|param| &param.ident);
    let mut params = generics.type_params().map(|param| &param.ident).chain(consts);
    params.any(|param| tokens.contains(&param.to_string()))
}

/// `tokens`, with `'static` for each lifetime.
pub fn with_static_lifetimes(tokens: TokenStream) -> TokenStream {
    let mut after_quote = false;
    let replace = |token| {
        let is_lifetime = after_quote;
        after_quote = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '\'');
        match token {
            TokenTree::Ident(name) if is_lifetime => Ident::new("static", name.span()).into(),
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), with_static_lifetimes(group.stream())).into()
            }
            other => other,
        }
    };
    tokens.into_iter().map(replace).collect()
}

/// [`names_parameter`], or names a `Self` that has one.
pub fn is_generic(tokens: impl ToTokens, generics: &Generics) -> bool {
    let has_parameter = generics.lifetimes().count() < generics.params.len();
    has_parameter
        && (names_parameter(&tokens, generics)
            || flatten(tokens.to_token_stream()).contains(&"Self".into()))
}

const NUMBERS: &[&str] = &[
    "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize", "f32",
    "f64",
];

/// Whether `name` is that of a primitive number.
pub fn is_number(name: &str) -> bool {
    NUMBERS.contains(&name)
}

/// Whether it is made only of primitives, `String`, arrays, `Option` and `Vec`.
pub fn is_ordinary(ty: &Type) -> bool {
    match ungroup(innermost(ty)) {
        Type::Path(path) if is_named(innermost(ty), &["Option", "Vec"]) => {
            arguments(path).all(is_ordinary)
        }
        ty => is_named(ty, NUMBERS) || is_named(ty, &["bool", "String"]),
    }
}

pub const MAPS: &[&str] = &["BTreeMap", "HashMap"];

/// What an array, an `Option`, a pointer, a list or a map holds, going by its name.
pub fn contents(ty: &Type) -> Option<&Type> {
    const FIRST: &[&str] = &[
        "Option", "Box", "Rc", "Arc", "Cow", "Vec", "VecDeque", "ArrayVec", "SmallVec", "BTreeSet",
        "HashSet",
    ];
    let inner = match ungroup(ty) {
        Type::Array(array) => return Some(&array.elem),
        Type::Path(path) if is_named(ty, FIRST) => arguments(path).next()?,
        Type::Path(path) if is_named(ty, MAPS) => arguments(path).nth(1)?,
        _ => return None,
    };
    match ungroup(inner) {
        Type::Slice(slice) => Some(&slice.elem),
        Type::Array(array) if is_named(ty, &["SmallVec"]) => Some(&array.elem),
        _ => Some(inner),
    }
}
