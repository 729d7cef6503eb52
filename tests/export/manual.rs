//! The code in `docs/engines/` is code that `tests/engines` compiles and runs.

use std::fs;
use std::path::Path;

/// The text of each file under `folder` that has this `extension`.
fn sources(folder: &Path, extension: &str) -> String {
    let source = |entry: std::io::Result<fs::DirEntry>| match entry.unwrap().path() {
        path if path.is_dir() => sources(&path, extension),
        path if path.extension().is_some_and(|ending| ending == extension) => {
            fs::read_to_string(path).unwrap()
        }
        _ => String::new(),
    };
    fs::read_dir(folder).unwrap().map(source).collect()
}

#[test]
fn each_line_of_each_snippet_is_in_a_program() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for (language, fence, extension) in [
        ("c", "```c\n", "c"),
        ("csharp", "```csharp\n", "cs"),
        ("gdscript", "```gdscript\n", "gd"),
        ("typescript", "```ts\n", "ts"),
    ] {
        let page = fs::read_to_string(root.join(format!("docs/engines/{language}.md"))).unwrap();
        let programs = sources(&root.join("tests/engines").join(language), extension);
        let (page, programs) = (page.replace('\r', ""), programs.replace("example/", ""));
        // The C# page has one name for the export, and the programs have two.
        let programs = programs.replace("GameCodec", "ProtocolCodec");
        assert!(page.contains(fence), "the page has no {language}");
        for snippet in page.split(fence).skip(1).filter_map(|rest| rest.split("```").next()) {
            for code in snippet.lines().filter_map(|line| line.split(" // ").next()) {
                assert!(programs.contains(code.trim()), "{language} never runs {code:?}");
            }
        }
    }
}
