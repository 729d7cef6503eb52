//! Fields that share a bit. Each such group has a local that holds the runtime's `Group`.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::field::Side;
use crate::model::{Field, Record};

/// The local of the field's group, if it is in one.
pub fn local(field: &Field<'_>) -> Option<Ident> {
    field.shared_bit().map(|bit| format_ident!("__group{bit}"))
}

/// The field's `Group`, as an argument.
pub fn value(field: &Field<'_>) -> TokenStream {
    local(field).map_or(quote!(__p::Group::NONE), |local| quote!(#local))
}

/// Sets one `member` of the group's local.
pub fn set(group: &[&Field<'_>], member: &str, value: TokenStream) -> TokenStream {
    let (local, member) = (local(group[0]), format_ident!("{member}"));
    quote!(let #local = __p::Group { #member: #value, ..#local };)
}

/// Whether any field of the group is present on that `side`. `borrow` turns a field's local into
/// a reference.
pub fn any_present(group: &[&Field<'_>], side: Side, borrow: &TokenStream) -> TokenStream {
    let (slots, locals) =
        (group.iter().map(|field| field.slot()), group.iter().map(|field| field.local(side)));
    quote!((#(#slots::bits(#borrow #locals))|*) != 0)
}

/// Declares the local of each group, and fills it in for each of the `sides`, whose fields are
/// bound by reference.
pub fn declare(record: &Record<'_>, sides: &[Side]) -> TokenStream {
    let declare_one = |group: Vec<&Field<'_>>| {
        let local = local(group[0]);
        let members = sides.iter().map(|&side| {
            let member = match side {
                Side::Base => "was_present",
                Side::New => "is_present",
            };
            set(&group, member, any_present(&group, side, &quote!()))
        });
        quote!(let #local = __p::Group::NONE; #(#members)*)
    };
    record.groups().into_iter().map(declare_one).collect()
}
