//! The further modules that `limits.ts` imports.

use std::fs;
use std::path::Path;

use flagpack_export::{Export, Lang};

use crate::Outcome;

pub fn write(dir: &Path) -> Outcome {
    let exports = [
        ("party.ts", super::sync()),
        ("chunks.ts", super::terrain()),
        ("hollow.ts", Export::new("Hollow").state::<super::Hollow>()),
    ];
    for (file, export) in exports {
        fs::write(dir.join(file), export.generate(Lang::TypeScript)?)?;
    }
    Ok(())
}
