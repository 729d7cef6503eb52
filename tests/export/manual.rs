//! The code in `docs/engines.md` is code that `tests/engines` compiles and runs.

const PAGE: &str = include_str!("../../docs/engines.md");

#[test]
fn each_line_of_each_snippet_is_in_a_program() {
    for (language, program) in [
        ("c", include_str!("../engines/c/manual.c")),
        ("csharp", include_str!("../engines/csharp/manual/Program.cs")),
        ("gdscript", include_str!("../engines/gdscript/usage.gd")),
        ("ts", include_str!("../engines/typescript/manual.ts")),
    ] {
        let (page, program) = (PAGE.replace('\r', ""), program.replace("example/", ""));
        let fence = format!("```{language}\n");
        assert!(page.contains(&fence), "the page has no {language}");
        for snippet in page.split(&fence).skip(1).filter_map(|rest| rest.split("```").next()) {
            for code in snippet.lines().filter_map(|line| line.split(" // ").next()) {
                assert!(program.contains(code.trim()), "{language} never runs {code:?}");
            }
        }
    }
}
