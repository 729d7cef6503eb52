//! The schema of a type is in a program only if the program inspects that type.

use flagpack::{FlagPack, delta};

#[derive(FlagPack, Debug, PartialEq)]
#[flagpack(delta)]
struct Coded {
    /// DOCS OF A FIELD THAT IS ONLY CODED
    #[flag(bit = 0, present_if = "> 0")]
    health: i16,
    #[flag(bit = 1)]
    children: Vec<Coded>,
    #[flag(bit = 2)]
    mate: Option<Box<Coded>>,
}

#[derive(FlagPack)]
struct Inspected {
    /// DOCS OF A FIELD THAT IS INSPECTED
    health: i16,
}

#[test]
fn encoding_decoding_and_errors_leave_the_schema_out() {
    let base = flagpack::from_slice::<Coded>(&[0]).unwrap();
    assert_eq!(flagpack::to_vec(&base).unwrap(), [0]);
    assert_eq!(delta::to_vec(&base, &base).unwrap(), [0]);
    let error = flagpack::from_buf::<Coded>(&mut &[1][..]).unwrap_err();
    assert_eq!(delta::from_slice(&base, &[1]), Err(error));
    assert!(flagpack::layout::<Inspected>().contains("health"));

    // The search is for capitals, so that these literals are not what it finds.
    let program = std::fs::read(std::env::current_exe().unwrap()).unwrap();
    let program = String::from_utf8_lossy(&program);
    assert!(program.contains(&"docs of a field that is inspected".to_uppercase()));
    assert!(!program.contains(&"docs of a field that is only coded".to_uppercase()));
}
