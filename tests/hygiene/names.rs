//! Names that generated code might have chosen for itself.

extern crate std;

use flagpack::FlagPack;

use crate::{check, check_delta};

#[test]
fn types_named_like_parameters() {
    #[derive(FlagPack, Debug, Default, PartialEq)]
    struct R(u8);
    #[derive(FlagPack, Debug, Default, PartialEq)]
    struct W(#[flag(bit = 0)] R);
    #[derive(FlagPack, Debug, PartialEq)]
    enum S {
        R(R),
        W(W),
    }

    check(&(S::R(R(7)), S::W(W(R(8)))), &[0, 7, 1, 1, 8]);
}

#[test]
fn parameters_named_r_w_s_and_de() {
    #[derive(FlagPack, Debug, PartialEq)]
    #[flagpack(delta)]
    struct Named<'de, R, W, S>(#[flag(bit = 0)] R, #[flag(bit = 1)] Option<W>, S, &'de str);

    let base = Named(1u8, Some(2u8), 3u8, "a");
    check(&base, &[0b11, 1, 2, 3, 1, b'a']);
    check_delta(&base, &Named(1, None, 3, "a"), &[0b10, 0, 3, 1, b'a']);
}

#[test]
fn fields_named_like_locals() {
    #[derive(FlagPack, Debug, PartialEq)]
    #[flagpack(delta, flags_after = flags)]
    struct Locals<'a> {
        flags: u8,
        #[flag(bit = 0)]
        buf: u8,
        #[flag(bit = 1)]
        sink: bool,
        #[flag(bits = 2..=3)]
        source: u8,
        #[wire(len = rest)]
        rest: &'a [u8],
    }

    let base = Locals { flags: 9, buf: 8, sink: true, source: 2, rest: &[7] };
    check(&base, &[9, 0b1011, 8, 7]);
    check_delta(&base, &Locals { sink: false, ..base }, &[9, 0b1000, 7]);
}

#[test]
fn raw_identifiers() {
    #[derive(FlagPack, Debug, Default, PartialEq)]
    struct Inner {
        r#match: u8,
    }
    #[derive(FlagPack, Debug, PartialEq)]
    #[flagpack(flags_after = r#type)]
    struct r#Raw<'a> {
        r#type: u8,
        #[flag(bit = 0, present_if = ".r#match > 0")]
        r#in: Inner,
        #[wire(count = "r#type * type")]
        r#ref: &'a [u8],
    }

    check(&Raw { r#type: 1, r#in: Inner { r#match: 5 }, r#ref: &[6] }, &[1, 1, 5, 6]);

    let error = flagpack::from_slice::<Raw<'_>>(&[1, 1]).unwrap_err();
    assert_eq!(std::format!("{error}"), "Raw.in.match at byte 2: needs 1 byte, 0 left");
}

#[test]
fn variants_named_like_associated_items() {
    #[derive(FlagPack, Debug, PartialEq)]
    #[flagpack(delta)]
    enum Reply {
        Ok(#[flag(bit = 0, default = 1)] u8),
        Err,
        None,
        Kind,
        Error,
    }

    check(&[Reply::Ok(1), Reply::Err, Reply::None, Reply::Kind, Reply::Error], &[0, 0, 1, 2, 3, 4]);
    check_delta(&Reply::Ok(1), &Reply::Ok(2), &[0, 1, 2]);
}
