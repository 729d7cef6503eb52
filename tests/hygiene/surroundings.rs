//! The same declarations, in modules that take away what generated code might lean on.

mod plain {
    every_key!(flagpack);
}

#[no_implicit_prelude]
mod no_prelude {
    every_key!(::flagpack);
}

mod renamed_crate {
    every_key!(::renamed);
}

mod reexported_crate {
    mod vendor {
        pub use flagpack as wire;
    }

    every_key!(self::vendor::wire);
}

#[allow(dead_code, non_camel_case_types, non_upper_case_globals, unused_macros)]
mod shadowed {
    macro_rules! shadow {
        (modules: $($module:ident)*; types: $($ty:ident)*; values: $($value:ident)*) => {
            $(mod $module {})*
            $(struct $ty;)*
            $(const $value: () = ();)*
        };
    }

    shadow! {
        modules: core std alloc flagpack;
        types: Result Option Ok Err Some None Vec Box String Default Into From FnMut Sized
            Encode Decode Sink Source Fail Flags Format Shape Token
            str char u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 f32 f64;
        values: this sink source format bits flags word tag value visit
    }

    macro_rules! assert {
        () => {};
    }

    every_key!(::flagpack);
}

/// A user's traits and inherent items take none of the calls in generated code.
#[allow(dead_code)]
mod rival_methods {
    trait Rival: Sized {
        const SHAPE: () = ();
        fn encode(self) {}
        fn decode(self) {}
        fn field(self) {}
        fn bits(self) {}
        fn default() {}
        fn into(self) {}
    }

    impl<T> Rival for T {}

    impl All<'_> {
        const SHAPE: () = ();
        fn encode() {}
        fn decode() {}
        fn default() {}
    }

    impl Mode {
        fn to_word() {}
        fn from_word() {}
        fn write_body() {}
    }

    every_key!(flagpack);
}
