//! Malformed predicates, and defaults that satisfy their own.

use flagpack::FlagPack;

#[derive(FlagPack)]
struct Malformed {
    #[flag(bit = 0, present_if = > 0)]
    unquoted: i16,
    #[flag(bit = 1, present_if = "is_positive")]
    no_operator: i16,
    #[flag(bit = 2, present_if = "= 1")]
    assignment: i16,
    #[flag(bit = 3, present_if = "named > 0")]
    named: i16,
    #[flag(bit = 4, present_if = ".len() > 0")]
    call: String,
    #[flag(bit = 5, present_if = ">")]
    no_constant: i16,
    #[flag(bit = 6, present_if = "> 0 && < 9")]
    two_tests: i16,
}

#[derive(FlagPack)]
struct DefaultIsPresent {
    #[flag(bit = 0, present_if = ">= 0")]
    implicit: i16,
    #[flag(bit = 1, present_if = "> 0", default = 5)]
    explicit: i16,
    #[flag(bit = 2, present_if = "!= -1", default = 0)]
    unequal: [i32; 4],
    #[flag(bit = 3, present_if = "!= 0.0", default = -0.0)]
    by_its_bits: f32,
    #[flag(bit = 4, present_if = "<= u8::MAX", default = u8::MAX)]
    same_path: u8,
    #[flag(bit = 5, present_if = "!= \"none\"", default = "")]
    text: String,
}

fn main() {}
