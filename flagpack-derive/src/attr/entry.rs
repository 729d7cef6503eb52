//! Splits an attribute into `key` and `key = value` entries, so that one bad entry does not
//! hide the others.

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Attribute, Error, Ident, Meta, Result, Token};

use crate::errors::Errors;

/// A key that the user wrote, with its parsed value.
pub struct Key<T = ()> {
    /// Where its name is.
    pub span: Span,
    /// Where its value starts.
    pub value_span: Span,
    pub value: T,
}

/// One `key` or `key = value`, before its value is parsed.
pub struct Entry {
    pub name: String,
    span: Span,
    value: Option<TokenStream>,
}

/// The entries of every `#[attribute(...)]` in `attrs`.
pub fn entries(attrs: &[Attribute], attribute: &str, errors: &mut Errors) -> Vec<Entry> {
    let mut entries = Vec::new();
    for attr in attrs.iter().filter(|attr| attr.path().is_ident(attribute)) {
        match &attr.meta {
            Meta::List(list) if !list.tokens.is_empty() => {
                let split = |input: ParseStream<'_>| {
                    while !input.is_empty() {
                        entries.push(Entry::parse(input)?);
                    }
                    Ok(())
                };
                split.parse2(list.tokens.clone()).unwrap_or_else(|error| errors.push(error));
            }
            _ => errors.at(
                attr.path().span(),
                format!("`#[{attribute}]` needs keys, as in `#[{attribute}(key = value)]`"),
            ),
        }
    }
    entries
}

impl Entry {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let ident = Ident::parse_any(input)
            .map_err(|error| Error::new(error.span(), "expected the name of a key"))?;
        let name = ident.unraw().to_string();
        let has_value = input.parse::<Option<Token![=]>>()?.is_some();
        let value =
            has_value.then(|| until_comma(input, name == "with" || name == "via")).transpose()?;
        if !input.is_empty() && input.parse::<Option<Token![,]>>()?.is_none() {
            return Err(input.error(format!("expected `=` or `,` after `{name}`")));
        }
        Ok(Self { name, span: ident.span(), value })
    }

    /// A key that takes no value.
    pub fn switch(&self) -> Result<Key> {
        match self.value {
            None => Ok(Key { span: self.span, value_span: self.span, value: () }),
            Some(_) => Err(Error::new(
                self.span,
                format!("`{0}` takes no value; write `{0}` alone", self.name),
            )),
        }
    }

    /// A key whose value `parse` reads.
    pub fn value<T>(
        &self,
        example: &str,
        parse: fn(ParseStream<'_>) -> Result<T>,
    ) -> Result<Key<T>> {
        let name = &self.name;
        let Some(tokens) = self.value.clone().filter(|tokens| !tokens.is_empty()) else {
            return Err(Error::new(
                self.span,
                format!("`{name}` needs a value, as in `{name} = {example}`"),
            ));
        };
        let whole = |input: ParseStream<'_>| {
            let (value_span, value) = (input.span(), parse(input)?);
            if !input.is_empty() {
                return Err(input.error(format!(
                    "expected a comma after the value, as in `{name} = {example}, ...`"
                )));
            }
            Ok(Key { span: self.span, value_span, value })
        };
        whole.parse2(tokens)
    }

    /// A key that may stand alone, and then has the value that `alone` makes from its span.
    pub fn value_or<T>(
        &self,
        example: &str,
        parse: fn(ParseStream<'_>) -> Result<T>,
        alone: fn(Span) -> T,
    ) -> Result<Key<T>> {
        match self.value {
            None => Ok(Key { span: self.span, value_span: self.span, value: alone(self.span) }),
            Some(_) => self.value(example, parse),
        }
    }

    /// Puts the parsed `key` in `slot`, unless the same key came before.
    pub fn store<T>(&self, key: Key<T>, slot: &mut Option<Key<T>>) -> Result<()> {
        if slot.is_some() {
            return Err(Error::new(
                self.span,
                format!("`{}` is given twice; remove one", self.name),
            ));
        }
        *slot = Some(key);
        Ok(())
    }

    pub fn unknown(&self, hint: String) -> Error {
        Error::new(self.span, format!("unknown key `{}`; {hint}", self.name))
    }
}

/// The tokens up to the next comma that is not among generic arguments. Outside a type, `<` opens
/// those only at the start or after `::`.
fn until_comma(input: ParseStream<'_>, is_type: bool) -> Result<TokenStream> {
    let (mut tokens, mut depth, mut previous) = (TokenStream::new(), 0, ':');
    while !input.is_empty() && (depth > 0 || !input.peek(Token![,])) {
        let token = input.parse::<TokenTree>()?;
        let current = if let TokenTree::Punct(punct) = &token { punct.as_char() } else { ' ' };
        match current {
            '<' if is_type || depth > 0 || previous == ':' => depth += 1,
            '>' if depth > 0 && previous != '-' => depth -= 1,
            _ => {}
        }
        previous = current;
        tokens.extend([token]);
    }
    Ok(tokens)
}
