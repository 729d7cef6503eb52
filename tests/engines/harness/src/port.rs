//! How the languages differ, in what they can be asked and in what they must answer.

use flagpack::Encode;
use flagpack::schema::Token;
use flagpack_export::Lang;

#[derive(Clone, Copy)]
pub struct Port {
    /// Its folder in `tests/engines`.
    pub name: &'static str,
    pub lang: Lang,
    /// The name of its generated file.
    pub file: &'static str,
}

impl Port {
    pub const ALL: [Self; 4] = [
        Self { name: "c", lang: Lang::C, file: "game.h" },
        Self { name: "csharp", lang: Lang::CSharp, file: "Game.cs" },
        Self { name: "gdscript", lang: Lang::GdScript, file: "game.gd" },
        Self { name: "typescript", lang: Lang::TypeScript, file: "game.ts" },
    ];

    /// Whether the language can hold `value` exactly.
    pub fn holds<T: Encode>(self, value: &T) -> bool {
        let is_gdscript = self.lang == Lang::GdScript;
        let keeps_nans = self.keeps_nans();
        let mut holds = true;
        flagpack::private::reflect(value, |token| {
            holds &= match token {
                Token::F32(x) => keeps_nans || !x.is_nan() || x.to_bits() == f32::NAN.to_bits(),
                Token::F64(x) => keeps_nans || !x.is_nan() || x.to_bits() == f64::NAN.to_bits(),
                Token::Unsigned(n) => !is_gdscript || i64::try_from(n).is_ok(),
                Token::Text(text) => !is_gdscript || !text.contains('\0'),
                _ => true,
            }
        });
        holds
    }

    pub fn keeps_nans(self) -> bool {
        !matches!(self.lang, Lang::GdScript | Lang::TypeScript)
    }

    /// Whether `strict` may refuse a damaged delta against `base` sooner than Rust does. A port that
    /// cannot tell NaNs apart takes a change from one to another for no change.
    pub fn confuses_changes_to<T: Encode>(self, base: &T) -> bool {
        !self.keeps_nans() && any_float(base, f32::is_nan, f64::is_nan)
    }

    /// Whether a caller's buffer that is too small grows.
    pub fn grows_buffers(self) -> bool {
        self.lang == Lang::GdScript
    }

    /// The lowest and the highest limit in Rust that `max_alloc` may amount to in this port, whose
    /// values have sizes of their own. An answer is compared only if Rust gives it under both.
    pub fn alloc_margin(self, max_alloc: usize) -> [usize; 2] {
        // Outside C, a struct of one byte becomes an object with a header.
        let most_overhead = if self.lang == Lang::C { 3 } else { 512 };
        // Rust also pays for the two counts of an `Rc`, which no port has.
        let counts = if max_alloc == 0 { 0 } else { 32 };
        [max_alloc / most_overhead, max_alloc * 3 + counts]
    }
}

/// Whether any float in `value` passes the test for its width.
fn any_float<T: Encode>(value: &T, single: fn(f32) -> bool, double: fn(f64) -> bool) -> bool {
    let mut found = false;
    flagpack::private::reflect(value, |token| match token {
        Token::F32(x) => found |= single(x),
        Token::F64(x) => found |= double(x),
        _ => {}
    });
    found
}

/// Whether `value` has a NaN whose quiet bit is clear. The x87 sets that bit in whatever it loads.
pub fn has_signalling_nan<T: Encode>(value: &T) -> bool {
    any_float(
        value,
        |x| x.is_nan() && x.to_bits() & 1 << 22 == 0,
        |x| x.is_nan() && x.to_bits() & 1 << 51 == 0,
    )
}

/// Whether `value` has a float that, under a `scale` of up to 1, may be more steps than an `i64`
/// holds.
pub fn has_huge_float<T: Encode>(value: &T) -> bool {
    any_float(value, |x| x > 1e15, |x| x > 1e15)
}
