//! Doc comments carry over, and stay comments.

use flagpack_export::Lang;
use flagpack_test_kit::hostile::Docs;
use flagpack_workspace::examples::export::TileUpdate;

use crate::{ALL, assert_contains, source};

#[test]
fn those_of_types_and_fields_carry_over() {
    for lang in ALL {
        let text = source::<TileUpdate>(lang);
        assert_contains(&text, &["One tile of the map.", "North, east, south and west."]);
    }
}

#[test]
fn no_line_separator_or_control_character_gets_through() {
    for lang in ALL {
        let is_odd = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{202e}');
        let text = source::<Docs>(lang).replace(['\n', '\t'], "");
        assert_eq!(text.chars().find(|&c| is_odd(c)), None, "{lang:?}");
    }
}

#[test]
fn each_line_is_inside_a_comment() {
    let marks = [
        (Lang::C, "* "),
        (Lang::TypeScript, "* "),
        (Lang::CSharp, "/// "),
        (Lang::GdScript, "## "),
    ];
    for (lang, mark) in marks {
        let text = source::<Docs>(lang);
        let lines: Vec<_> = text.lines().filter(|line| line.contains("BROKEN")).collect();
        assert_eq!(lines.len(), 4, "{lang:?}");
        assert!(lines.iter().all(|line| line.trim_start().starts_with(mark)), "{lines:?}");
    }
}

#[test]
fn a_block_comment_is_neither_ended_nor_nested() {
    for lang in [Lang::C, Lang::TypeScript] {
        let text = source::<Docs>(lang);
        assert_contains(&text, &[r"ends *\/ early /\* and nests", r"/** *\/ */", r"??) ?\?/"]);
    }
}

#[test]
fn xml_is_escaped() {
    assert_contains(&source::<Docs>(Lang::CSharp), &["&lt;b&gt; &amp; &lt;/summary&gt;"]);
}

#[test]
fn markdown_keeps_only_code_spans() {
    assert_contains(
        &source::<Docs>(Lang::Markdown),
        &[
            r"\<b\> \& \</summary\> \<!-- \[url\] \| `tick` \# \*star\* \$x\$ continues \\ ",
            r"| / a \| b<br>\`\`\` \*// |",
        ],
    );
}
