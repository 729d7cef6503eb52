//! Formats that other programs write, as a user would declare them, with bytes that those programs
//! wrote.
//!
//! Nothing here has a codec of its own, so every language can hold these types. Their names are all
//! different, since one export holds them all.

pub mod bedrock;
pub mod minecraft;
pub mod mp4;
pub mod mqtt;
pub mod quakeworld;
pub mod radiotap;
pub mod telegram;
pub mod wow;

use std::fmt::Debug;

use flagpack::Decode;

/// The outermost type of a format.
pub trait Format: for<'de> Decode<'de> + Debug + PartialEq {
    /// The file in the corpus's `formats` folder that the vectors are from, without `.json`.
    const FILE: &'static str;

    /// The program that wrote the vectors.
    const PROGRAM: &'static str;

    /// The name of each vector, and its bytes in hex.
    const VECTORS: &'static [(&'static str, &'static str)];

    /// The name and the bytes of each vector.
    fn vectors() -> impl Iterator<Item = (&'static str, Vec<u8>)> {
        Self::VECTORS.iter().map(|&(name, text)| (name, hex(text)))
    }
}

/// The bytes that `text` spells. Spaces are ignored.
pub fn hex(text: &str) -> Vec<u8> {
    let text = text.replace(' ', "");
    (0..text.len()).step_by(2).map(|i| u8::from_str_radix(&text[i..i + 2], 16).unwrap()).collect()
}

/// `for_each_format!(run)` expands to `run!(snake_case_name, Type);` for each [`Format`], as items or
/// as statements.
#[macro_export]
macro_rules! for_each_format {
    ($run:ident) => {
        $run!(bedrock_packet, $crate::formats::bedrock::BedrockPacket);
        $run!(java_packet, $crate::formats::minecraft::JavaPacket);
        $run!(mp4_box, $crate::formats::mp4::Mp4Box);
        $run!(mqtt4_packet, $crate::formats::mqtt::Mqtt4Packet);
        $run!(mqtt5_packet, $crate::formats::mqtt::Mqtt5Packet);
        $run!(packet_entities, $crate::formats::quakeworld::PacketEntities);
        $run!(radiotap, $crate::formats::radiotap::Radiotap);
        $run!(tl_object, $crate::formats::telegram::TlObject);
        $run!(wow_packet, $crate::formats::wow::WowPacket);
    };
}
