//! Real files, which a driver reads and writes again.

use std::path::absolute;
use std::{env, fs};

use flagpack::Decode;
use flagpack_export::probe;
use flagpack_workspace::examples::map_file::{Info, Map};
use flagpack_workspace::examples::quake_entity::EntityUpdate;

use flagpack_engines::vector::{Limits, Vector, hex};
use flagpack_engines::{Outcome, Subject};

pub fn subjects() -> Vec<Subject> {
    vec![
        Subject::new::<Map>("map", false, |_| rewrite::<Map>("vbgore/4.map")),
        Subject::new::<Info>("info", false, |_| rewrite::<Info>("vbgore/4.inf")),
        Subject::new::<EntityUpdate>("entity_update", false, |_| {
            rewrite::<EntityUpdate>("quake/entities-b.bin")
        }),
    ]
}

fn rewrite<T: for<'de> Decode<'de>>(name: &str) -> Outcome<Vec<Vector>> {
    let root = env::var_os("FLAGPACK_CORPUS").ok_or("FLAGPACK_CORPUS is not set")?;
    let path = &absolute(root)?.join(name);
    let bytes = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let (mut rest, mut values) = (&bytes[..], Vec::new());
    while !rest.is_empty() {
        values.extend(probe::to_vec(&flagpack::take::<T>(&mut rest)?));
    }
    let vector = Vector {
        group: "real files",
        request: format!("rewrite\t{}\t-\t{}", Limits::DEFAULT, path.display()),
        answer: format!("ok\t{}\t{}", hex(&bytes), hex(&values)),
    };
    Ok(vec![vector])
}
