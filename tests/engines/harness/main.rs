//! Makes the work for each language's driver, and checks what the driver answered.
//!
//! `tests/engines/README.md` describes the files.

#[path = "../c/exports.rs"]
mod c_exports;
mod check;
mod corpus;
#[path = "../csharp/exports.rs"]
mod csharp_exports;
mod edges;
#[allow(dead_code)]
#[path = "../../../examples/export.rs"]
mod example;
#[path = "../gdscript/exports.rs"]
mod gdscript_exports;
mod hostile;
mod mixtures;
#[path = "../../properties/odd.rs"]
mod odd;
mod seeded;
mod spoil;
#[path = "../../support/mod.rs"]
mod support;
mod vector;

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use flagpack::Encode;
use flagpack_export::{Export, Lang};

use self::vector::{Unusual, Vector};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

type Maker = fn() -> Outcome<Vec<Vector>>;

/// Each language's folder, and its generated file.
const LANGUAGES: [(&str, Lang, &str); 4] = [
    ("c", Lang::C, "game.h"),
    ("csharp", Lang::CSharp, "Game.cs"),
    ("gdscript", Lang::GdScript, "game.gd"),
    ("typescript", Lang::TypeScript, "game.ts"),
];

/// A type that the drivers are asked about.
struct Subject {
    name: &'static str,
    snake_name: &'static str,
    has_delta: bool,
    add: fn(Export) -> Export,
    vectors: Maker,
}

impl Subject {
    fn new<T: Encode>(snake_name: &'static str, has_delta: bool, vectors: Maker) -> Self {
        Self { name: T::SHAPE.name(), snake_name, has_delta, add: Export::add::<T>, vectors }
    }
}

fn subjects() -> Vec<Subject> {
    let mut all = corpus::subjects();
    macro_rules! rolled {
        ($name:ident, $ty:ty) => {
            all.push(Subject::new::<$ty>(stringify!($name), true, seeded::rolled::<$ty>));
        };
    }
    macro_rules! walked {
        ($name:ident, $ty:ty) => {
            all.push(Subject::new::<$ty>(stringify!($name), true, seeded::walked::<$ty>));
        };
    }
    support::for_each_type!(rolled);
    odd::for_each_odd_type!(walked);
    walked!(nests, edges::Nests);
    walked!(nothing, edges::Nothing);
    walked!(voids, edges::Voids);
    walked!(extremes, edges::Extremes);
    walked!(variants, edges::Variants);
    walked!(predicates, mixtures::Predicates);
    walked!(factors, mixtures::Factors);
    walked!(long_word, mixtures::LongWord);
    walked!(hostile, hostile::Hostile);
    all
}

fn make(dir: &Path, lang: Lang, file: &str) -> Outcome {
    let mut export = Export::new("Game").with_probes();
    let [mut types, mut requests, mut answers] = [const { String::new() }; 3];
    let holds = |Unusual { nan, large_u64, nul }| match lang {
        Lang::GdScript => !(nan || large_u64 || nul),
        Lang::TypeScript => !nan,
        _ => true,
    };
    fs::create_dir_all(dir.join("alone"))?;
    for subject in subjects() {
        match (subject.add)(Export::new(format!("Only {}", subject.name))).generate(lang) {
            Ok(source) => {
                fs::write(dir.join(format!("alone/{}_{file}", subject.snake_name)), source)?
            }
            Err(error) => {
                println!("left out: {error}");
                continue;
            }
        }
        export = (subject.add)(export);
        let form = if subject.has_delta { "delta" } else { "full" };
        writeln!(types, "{} {} {form}", subject.name, subject.snake_name)?;
        for vector in (subject.vectors)()?.iter().filter(|vector| holds(vector.unusual)) {
            writeln!(requests, "{}\t{}", subject.name, vector.request)?;
            writeln!(answers, "{}\t{}", vector.group, vector.answer)?;
        }
    }
    fs::create_dir_all(dir.join("example"))?;
    fs::write(dir.join("example").join(file), example::packets().generate(lang)?)?;
    fs::write(dir.join(file), export.generate(lang)?)?;
    if lang == Lang::C {
        c_exports::write(dir)?;
    } else if lang == Lang::CSharp {
        csharp_exports::write(dir)?;
    } else if lang == Lang::GdScript {
        gdscript_exports::write(dir)?;
    }
    fs::write(dir.join("types.txt"), types)?;
    fs::write(dir.join("vectors.txt"), requests)?;
    Ok(fs::write(dir.join("expected.txt"), answers)?)
}

fn main() -> Outcome {
    let args: Vec<_> = env::args().skip(1).collect();
    match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["make", name, dir] => {
            let language = LANGUAGES.iter().find(|language| language.0 == *name);
            let (_, lang, file) = language.ok_or("no such language")?;
            make(Path::new(dir), *lang, file)
        }
        ["check", dir] => check::check(Path::new(dir)),
        _ => Err("usage: engines make LANG DIR | engines check DIR".into()),
    }
}
