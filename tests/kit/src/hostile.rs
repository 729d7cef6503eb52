//! Names and doc comments that would break a careless generator.

// Rust has opinions of these names and comments too.
#![allow(non_camel_case_types, non_snake_case)]
#![allow(clippy::all)]

use flagpack::FlagPack;

/// Declares a struct with a `u8` of each name.
macro_rules! fields {
    ($name:ident: $($field:ident)*) => {
        #[derive(FlagPack, Clone, Debug, Default)]
        pub struct $name { $($field: u8),* }
    };
}

/// Declares a struct with each name, and `$all` with a field of each.
macro_rules! types {
    ($all:ident: $($name:ident)*) => {
        pub mod inner {
            $(fields!($name: x);)*
            use flagpack::FlagPack;
        }

        #[derive(FlagPack, Clone, Debug, Default)]
        pub struct $all { $($name: inner::$name),* }
    };
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Hostile {
    #[flag(bit = 0)]
    docs: Docs,
    #[flag(bit = 1)]
    keywords: Keywords,
    #[flag(bit = 2)]
    locals: Locals,
    #[flag(bit = 3)]
    members: Members,
    #[flag(bit = 4)]
    alike: Alike,
    #[flag(bit = 5)]
    types: Types,
    #[flag(bit = 6)]
    namesakes: (first::Twin, second::Twin, HostileDelta),
    #[flag(bit = 7, delta)]
    choice: Choice,
    word: Word,
}

#[doc = "ends */ early /* and nests"]
#[doc = "<b> & </summary> <!-- [url] | `tick` # *star* $x$"]
#[doc = "continues \\"]
#[doc = "trigraphs ??( ??) ??/"]
#[doc = "cr\rBROKEN nel\u{85}BROKEN ls\u{2028}BROKEN ps\u{2029}BROKEN"]
#[doc = "nul\0 ff\u{c} sub\u{1a} bidi\u{202e} \\u000a \\N"]
#[doc = "@ts-expect-error @deprecated #region"]
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(magic = b"\"??/\\\0|`")]
pub struct Docs {
    #[doc = "*/"]
    #[flag(bit = 0, default = "\"*/ ??/ \\ ${x} {} %s `|\r\n\u{2028}é1🦀")]
    text: String,
    #[doc = "\\"]
    backslash: u8,
    #[doc = "/ a | b\n\n```\n    *//"]
    fence: u8,
    #[doc = ""]
    blank: u8,
}

fields! { Keywords:
    r#type class int default namespace function var func signal null r#true r#in new delete this
    template register operator object string base params event r#await r#yield pass and not r#enum
    arguments undefined void linux unix errno NULL EOF assert stdin bool size_t uint8_t PI INF
}

fields! { Locals:
    reader writer checker value flags i j length item items tag start end options bytes old number
    result error out r w utf8 filled is_set read_locals memcpy min max range
}

fields! { Members:
    kind constructor prototype __proto__ to_string has_own_property equals get_hash_code get_type
    members free script get set call connect reference duplicate encode decode max_len then
}

fields! { Alike:
    top_graphic topGraphic TopGraphic TOP_GRAPHIC top__graphic _top_graphic top_graphic_
    top_graphic2 __ _1 größe 名前 𠀀
}

types! { Types:
    Object String Array Error Reader Writer Options Uint8Array Node Vector2 Game System Span Math
    Symbol Record Promise Partial Boolean Exception Type Status ErrorKind FlagpackError Arena class
    FILE ReturnType
}

pub mod first {
    use flagpack::FlagPack;
    fields!(Twin: x);
}

pub mod second {
    use flagpack::FlagPack;
    fields!(Twin: y z);
}

fields!(HostileDelta: x);

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub enum Choice {
    #[doc = "*/ \\"]
    #[default]
    Default,
    Choice {
        #[flag(bit = 0)]
        kind: u8,
        tag: u8,
        choice: u8,
    },
    Kind(u8),
    Tag(u8),
    Int {
        int: u8,
    },
    INT(Word),
    Object,
    Word(Word),
    ToString(u8),
}

#[derive(FlagPack, Clone, Debug, Default)]
pub enum Word {
    #[default]
    Word,
    Null,
    NULL,
    True,
    Nan,
    Inf,
    value__,
}
