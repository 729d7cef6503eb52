//! `other` variants that hold a tag which they may not.

use flagpack_engines::Outcome;
use flagpack_engines::port::Port;
use flagpack_engines::vector::{Limits, Vector, answer, hex, probed};
use flagpack_test_kit::protocols::{Atom, Control, Envelope};

/// A tag that no variant has, and no other byte of the probe form either.
const FREE: u8 = 0x6e;

/// The probe form finds a variant by its tag, so these are made with a free tag, and then altered.
pub fn known_tags(_: Port) -> Outcome<Vec<Vector>> {
    let makers: [fn(u8) -> Envelope; 2] = [
        |tag| Envelope {
            controls: vec![Control::Ping, Control::Unknown(tag)],
            ..Envelope::default()
        },
        |tag| Envelope {
            atom: Atom::Group(vec![Atom::Unknown(tag.into(), vec![])]),
            ..Envelope::default()
        },
    ];
    let cases = makers.into_iter().flat_map(|make| (0..6).map(move |tag| (make, tag)));
    let vectors = cases.map(|(make, tag)| {
        let input = probed(&make(FREE)).replace(&hex(&[FREE]), &hex(&[tag]));
        Vector {
            group: "values that must not encode",
            request: format!("encode\t{}\t-\t{input}", Limits::DEFAULT),
            answer: answer(flagpack::to_vec(&make(tag)).map(|bytes| hex(&bytes))),
        }
    });
    Ok(vectors.collect())
}
