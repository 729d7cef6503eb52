//! Written against commit 55856ee, and frozen. A failure here is a broken promise: change the
//! library, and not this module.

mod api;
mod built_in;
mod codecs;
mod flag_keys;
mod type_keys;
mod wire_keys;

use crate::checks::{deltas, packets, values};

#[test]
fn bytes_layouts_and_fingerprints_match_the_record() {
    crate::record::check("55856ee", |record| {
        packets::<flag_keys::Bits>(record, "Bits");
        deltas::<flag_keys::Predicates>(record, "Predicates");
        deltas::<flag_keys::Shared>(record, "Shared");
        packets::<flag_keys::Events>(record, "Events");
        packets::<flag_keys::World>(record, "World");
        deltas::<flag_keys::Tree>(record, "Tree");

        deltas::<wire_keys::Widths>(record, "Widths");
        packets::<wire_keys::Scaled>(record, "Scaled");
        deltas::<wire_keys::Lengths>(record, "Lengths");
        deltas::<wire_keys::Counted>(record, "Counted");
        values::<wire_keys::Tail>(record, "Tail");

        deltas::<type_keys::AllWords>(record, "AllWords");
        deltas::<type_keys::Extended>(record, "Extended");
        packets::<type_keys::Command>(record, "Command");
        values::<type_keys::Tags>(record, "Tags");

        deltas::<built_in::Numbers>(record, "Numbers");
        deltas::<built_in::Containers>(record, "Containers");
        values::<built_in::Borrowed<'static>>(record, "Borrowed");
        values::<built_in::Tuples>(record, "Tuples");
        values::<built_in::Vectors>(record, "Vectors");
        values::<u16>(record, "u16");
        values::<Option<(bool, String)>>(record, "Option");
        deltas::<Vec<flag_keys::Spot>>(record, "Vec");

        packets::<codecs::Custom>(record, "Custom");
        values::<codecs::Bcd>(record, "Bcd");
    });
}
