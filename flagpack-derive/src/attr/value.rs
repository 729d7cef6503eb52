//! The values that keys take.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Error, Ident, LitByteStr, LitInt, LitStr, Path, Result, Token, Type, bracketed, token};

use super::repr::{self, Repr, take};
use super::{Constant, Syntax};

/// A bit of the word, and where it was named.
#[derive(Clone, Copy)]
pub struct Bit {
    pub number: u8,
    pub span: Span,
    /// Whether the user gave no number, so that the model works it out.
    pub is_implied: bool,
}

impl Bit {
    /// A `bit` with no number.
    pub fn next(span: Span) -> Self {
        Self { number: 0, span, is_implied: true }
    }
}

pub enum Len {
    Prefix(Repr),
    /// A constant expression of type `usize`.
    Padded(TokenStream),
    Nul,
    Rest,
}

/// The value of `scale`.
pub enum ScaleValue {
    Literal(f64),
    /// A constant expression of type `f64`.
    Expr(TokenStream),
}

/// One of the space-separated `names`.
pub(super) fn one_of(input: ParseStream<'_>, names: &str) -> Result<String> {
    let span = input.span();
    let name = input.parse::<Ident>().map(|ident| ident.to_string());
    let name = name.ok().filter(|name| names.split(' ').any(|known| known == name));
    name.ok_or_else(|| {
        Error::new(span, format!("expected one of `{}`", names.replace(' ', "`, `")))
    })
}

pub fn rotation_bits(input: ParseStream<'_>) -> Result<u8> {
    let span = input.span();
    let bits = input.parse::<LitInt>().and_then(|literal| literal.base10_parse()).ok();
    bits.filter(|bits| (2..=20).contains(bits))
        .ok_or_else(|| Error::new(span, "expected the bits of each component, from 2 to 20"))
}

pub fn offset(input: ParseStream<'_>) -> Result<Constant> {
    let constant = Constant::parse(input)?;
    if constant.is_literal() && !constant.number.is_some_and(f64::is_finite) {
        return Err(Error::new(constant.span, "expected a number, as in `offset = -40`"));
    }
    Ok(constant)
}

pub fn len(input: ParseStream<'_>) -> Result<Len> {
    // A name in lower case is a mistyped width, and not a constant.
    let ahead = input.fork();
    let is_word =
        ahead.parse::<Ident>().is_ok_and(|name| name.to_string().starts_with(char::is_lowercase));
    if take(input, "nul") {
        Ok(Len::Nul)
    } else if take(input, "rest") {
        Ok(Len::Rest)
    } else if is_word && !ahead.peek(Token![::]) {
        repr::prefix(input, " nul rest").map(Len::Prefix)
    } else {
        let Constant { tokens, span, syntax, .. } = Constant::parse(input)?;
        match syntax {
            Syntax::Whole { negative: false, magnitude: 1.. } | Syntax::Path | Syntax::Expr => {
                Ok(Len::Padded(tokens))
            }
            _ => Err(Error::new(
                span,
                "expected a prefix such as `u16`, `nul`, `rest`, or a number of bytes above zero",
            )),
        }
    }
}

pub fn until(input: ParseStream<'_>) -> Result<Vec<u8>> {
    let span = input.span();
    let bytes = input.parse::<LitByteStr>().ok().map(|bytes| bytes.value());
    bytes
        .filter(|bytes| (1..=16).contains(&bytes.len()))
        .ok_or_else(|| Error::new(span, "expected 1 to 16 bytes, as in `until = b\"\\xff\"`"))
}

pub fn align(input: ParseStream<'_>) -> Result<usize> {
    let span = input.span();
    let bytes = input.parse::<LitInt>().and_then(|literal| literal.base10_parse()).ok();
    bytes
        .filter(|bytes| (1..=4096).contains(bytes))
        .ok_or_else(|| Error::new(span, "expected a number of bytes from 1 to 4096"))
}

pub fn counts_all(input: ParseStream<'_>) -> Result<bool> {
    Ok(one_of(input, "rest all")? == "all")
}

pub fn is_big(input: ParseStream<'_>) -> Result<bool> {
    Ok(one_of(input, "little big")? == "big")
}

pub fn is_trunc(input: ParseStream<'_>) -> Result<bool> {
    Ok(one_of(input, "nearest trunc")? == "trunc")
}

fn number(input: ParseStream<'_>) -> Result<(u32, Span)> {
    let span = input.span();
    let number = input.parse::<LitInt>().and_then(|literal| literal.base10_parse());
    number
        .map(|number| (number, span))
        .map_err(|_| Error::new(span, "expected a bit number: a literal from 0 to 127"))
}

fn numbered(number: u32, span: Span) -> Result<Bit> {
    match u8::try_from(number) {
        Ok(number @ 0..=127) => Ok(Bit { number, span, is_implied: false }),
        _ => Err(Error::new(
            span,
            format!("bit {number} is outside the widest word; use a bit from 0 to 127"),
        )),
    }
}

pub fn bit(input: ParseStream<'_>) -> Result<Bit> {
    let (number, span) = number(input)?;
    if input.peek(Token![..]) {
        return Err(Error::new(span, "`bit` takes one number; write `bits` for a range"));
    }
    numbered(number, span)
}

/// `5..=10`, `5..11`, or a list of numbers and such ranges.
pub fn bits(input: ParseStream<'_>) -> Result<Vec<Bit>> {
    let span = input.span();
    let bits = if input.peek(token::Bracket) {
        let list;
        bracketed!(list in input);
        list.parse_terminated(run, Token![,])?.into_iter().flatten().collect()
    } else if is_range(input) {
        run(input)?
    } else {
        let message = "expected a range such as `5..=10`, or a list such as `[9, 19]`";
        return Err(Error::new(span, message));
    };
    if bits.is_empty() {
        Err(Error::new(span, "the list is empty; name at least one bit"))
    } else {
        Ok(bits)
    }
}

/// It parses ahead on a fork, because `peek2` takes a range from `macro_rules` for one token.
fn is_range(input: ParseStream<'_>) -> bool {
    let ahead = input.fork();
    ahead.parse::<LitInt>().is_ok() && ahead.peek(Token![..])
}

/// One number or one range of a `bits`.
fn run(input: ParseStream<'_>) -> Result<Vec<Bit>> {
    let (start, span) = number(input)?;
    let end = || {
        if input.is_empty() {
            return Err(Error::new(span, "the range has no end; give one, as in `5..=10`"));
        }
        number(input).map(|(end, _)| end)
    };
    let range = if input.parse::<Option<Token![..=]>>()?.is_some() {
        start..end()?.saturating_add(1)
    } else if input.parse::<Option<Token![..]>>()?.is_some() {
        start..end()?
    } else {
        return Ok(vec![numbered(start, span)?]);
    };
    if range.is_empty() {
        let message =
            "the range is empty; write the lowest bit first, or list the bits, as in `[3, 2]`";
        return Err(Error::new(span, message));
    }
    range.map(|number| numbered(number, span)).collect()
}

pub fn step(input: ParseStream<'_>) -> Result<ScaleValue> {
    let (span, constant) = (input.span(), Constant::parse(input)?);
    match constant.number {
        Some(step) if step.is_normal() && step > 0.0 => Ok(ScaleValue::Literal(step)),
        None if !constant.is_literal() => Ok(ScaleValue::Expr(constant.tokens)),
        _ => Err(Error::new(span, "`scale` must be a number above zero, as in `scale = 0.125`")),
    }
}

pub fn max(input: ParseStream<'_>) -> Result<TokenStream> {
    let Constant { tokens, span, syntax, .. } = Constant::parse(input)?;
    match syntax {
        Syntax::Whole { negative: false, .. } | Syntax::Path | Syntax::Expr => Ok(tokens),
        Syntax::Literal if tokens.to_string().ends_with("usize") => Ok(tokens),
        _ => Err(Error::new(span, "expected a length, as in `max = 64`")),
    }
}

/// An expression of type `i128`.
pub fn none(input: ParseStream<'_>) -> Result<TokenStream> {
    let Constant { tokens, span, syntax, number } = Constant::parse(input)?;
    match (syntax, number) {
        (Syntax::Whole { .. }, _) => Ok(tokens),
        (Syntax::Fraction { .. }, Some(number)) if number.fract() == 0.0 => {
            Ok((number as i128).into_token_stream())
        }
        (Syntax::Path | Syntax::Expr, _) | (Syntax::Literal, Some(_)) => {
            Ok(quote!((#tokens) as __p::i128))
        }
        _ => Err(Error::new(span, "expected a whole number, as in `none = -1`")),
    }
}

pub fn target(input: ParseStream<'_>) -> Result<Type> {
    let span = input.span();
    input.parse().map_err(|_| Error::new(span, "expected a type, as in `via = u32`"))
}

pub fn codec(input: ParseStream<'_>) -> Result<Type> {
    let span = input.span();
    input.parse().map_err(|_| Error::new(span, "expected a type, as in `with = MyCodec`"))
}

pub fn krate(input: ParseStream<'_>) -> Result<Path> {
    let span = input.span();
    Path::parse_mod_style(input)
        .map_err(|_| Error::new(span, "expected a path, as in `crate = my_flagpack`"))
}

pub fn magic(input: ParseStream<'_>) -> Result<LitByteStr> {
    let span = input.span();
    let magic = input.parse::<LitByteStr>().ok().filter(|magic| !magic.value().is_empty());
    magic.ok_or_else(|| Error::new(span, "expected one or more bytes, as in `magic = b\"MAP1\"`"))
}

/// The name of a field without `r#`, or its index.
pub fn field(input: ParseStream<'_>) -> Result<String> {
    if input.peek(LitInt) {
        return Ok(input.parse::<LitInt>()?.base10_digits().to_owned());
    }
    let name = Ident::parse_any(input)
        .map_err(|error| Error::new(error.span(), "expected the name of a field"));
    Ok(name?.unraw().to_string())
}

/// `"width * height"`.
pub fn factors(input: ParseStream<'_>) -> Result<Vec<String>> {
    let span = input.span();
    let product = |input: ParseStream<'_>| {
        syn::punctuated::Punctuated::<_, Token![*]>::parse_separated_nonempty_with(input, field)
    };
    match input.parse::<LitStr>().and_then(|text| text.parse_with(product)) {
        Ok(factors) => Ok(factors.into_iter().collect()),
        Err(_) => Err(Error::new(
            span,
            "expected a field or a product of fields, as in `count = \"width * height\"`",
        )),
    }
}
