//! What holds for every vector of the kit's formats.

use std::collections::BTreeMap;
use std::fs;

use bytes::BytesMut;
use flagpack::Codec;
use flagpack_export::{Export, Lang};
use flagpack_test_kit::for_each_format;
use flagpack_test_kit::formats::Format;
use serde_json::Value;
use tokio_util::codec::Decoder;

use crate::corpus_path;

/// Gives all the vectors to a codec as one stream, a byte at a time.
fn streams<T: Format>() {
    let (mut codec, mut stream) = (Codec::<T>::new(), BytesMut::new());
    for (name, bytes) in T::vectors() {
        for (index, &byte) in bytes.iter().enumerate() {
            stream.extend([byte]);
            let whole = (index + 1 == bytes.len()).then(|| flagpack::from_slice(&bytes).unwrap());
            assert_eq!(codec.decode(&mut stream).unwrap(), whole, "{name} at byte {index}");
        }
    }
}

#[test]
fn each_vector_ends_at_its_last_byte_on_a_stream() {
    macro_rules! check {
        ($name:ident, $type:ty) => {
            streams::<$type>()
        };
    }
    for_each_format!(check);
}

/// The exporter refuses a hand-written codec, so this also shows that there is none.
#[test]
fn every_format_can_be_exported() {
    let mut export = Export::new("Formats");
    macro_rules! add {
        ($name:ident, $type:ty) => {
            export = export.add::<$type>()
        };
    }
    for_each_format!(add);
    for lang in [Lang::C, Lang::CSharp, Lang::GdScript, Lang::TypeScript] {
        export.generate(lang).unwrap();
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_vectors_are_exactly_those_of_the_corpus() {
    let mut declared = BTreeMap::new();
    macro_rules! list {
        ($name:ident, $type:ty) => {
            for (name, hex) in <$type>::VECTORS {
                declared.insert(format!("{}/{name}", <$type>::FILE), (<$type>::PROGRAM, *hex));
            }
        };
    }
    for_each_format!(list);

    for entry in fs::read_dir(corpus_path("formats")).unwrap() {
        let path = entry.unwrap().path();
        let file: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        for vector in file["vectors"].as_array().unwrap() {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let name = format!("{stem}/{}", vector["name"].as_str().unwrap());
            let (program, hex) = declared.remove(&name).unwrap_or_else(|| panic!("no {name}"));
            assert_eq!(vector["hex"], hex, "{name}");
            assert!(file["program"].as_str().unwrap().starts_with(program), "{name}");
        }
    }
    assert!(declared.is_empty(), "not in the corpus: {declared:?}");
}
