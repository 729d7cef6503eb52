//! The `moof` box of a fragmented MP4 file. A box of any other kind is kept as its bytes.

use flagpack::FlagPack;

use super::Format;

pub const fn four_cc(kind: &[u8; 4]) -> u32 {
    u32::from_be_bytes(*kind)
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(size = u32, size_counts = all, endian = big)]
#[repr(u32)]
pub enum Mp4Box {
    #[flagpack(other)]
    Unknown(u32, #[wire(len = rest)] Vec<u8>),
    Fragment(#[wire(len = rest)] Vec<Mp4Box>) = four_cc(b"moof"),
    #[flagpack(magic = b"\0\0\0\0")]
    FragmentHeader {
        sequence: u32,
    } = four_cc(b"mfhd"),
    Track(#[wire(len = rest)] Vec<Mp4Box>) = four_cc(b"traf"),
    TrackHeader(TrackHeader) = four_cc(b"tfhd"),
    DecodeTime(DecodeTime) = four_cc(b"tfdt"),
    TrackRun(TrackRun) = four_cc(b"trun"),
}

/// Its magic is the version.
#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(magic = b"\0", flags = u24, endian = big)]
#[rustfmt::skip]
pub struct TrackHeader {
                      pub track: u32,
    #[flag(bit = 0)]  pub base_data_offset: Option<u64>,
    #[flag(bit = 1)]  pub description: Option<u32>,
    #[flag(bit = 3)]  pub default_duration: Option<u32>,
    #[flag(bit = 4)]  pub default_size: Option<u32>,
    #[flag(bit = 5)]  pub default_flags: Option<u32>,
    #[flag(bit = 16)] pub duration_is_empty: bool,
    #[flag(bit = 17)] pub base_is_fragment: bool,
}

/// The tag is the version, and the magic is three bytes of flags that have no use.
#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(endian = big)]
pub enum DecodeTime {
    #[flagpack(magic = b"\0\0\0")]
    V0(u32),
    #[flagpack(magic = b"\0\0\0")]
    V1(u64),
}

/// The version says whether composition offsets are signed.
#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(endian = big)]
pub enum TrackRun {
    V0(SampleRun<u32>),
    V1(SampleRun<i32>),
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(flags = u24, endian = big)]
#[rustfmt::skip]
pub struct SampleRun<Offset> {
                                              pub count: u32,
    #[flag(bit = 0)]                          pub data_offset: Option<i32>,
    #[flag(bit = 2)]                          pub first_flags: Option<u32>,
    /// Which parts each sample has. With none, a sample takes no bytes.
    #[flag(bits = 8..=11)]                    pub parts: u8,
    #[wire(count = "count", context = parts)] pub samples: Vec<Sample<Offset>>,
}

/// The context is the run's `parts`.
#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(endian = big)]
#[rustfmt::skip]
pub struct Sample<Offset> {
    #[flag(when = "context & 1")] pub duration: Option<u32>,
    #[flag(when = "context & 2")] pub size: Option<u32>,
    #[flag(when = "context & 4")] pub flags: Option<u32>,
    #[flag(when = "context & 8")] pub composition_offset: Option<Offset>,
}

impl Format for Mp4Box {
    const FILE: &str = "mp4_moof";
    const PROGRAM: &str = "av 18.1.1 (FFmpeg 8.1.3)";
    const VECTORS: &[(&str, &str)] = &[
        (
            "bframes",
            "000000886d6f6f66000000106d666864000000000000000100000070747261660000001c74666864\
             000200380000000100000200000002bb010100000000001474666474010000000000000000000000\
             000000387472756e00000a05000000040000009002000000000002bb000004000000001400000400\
             00000018000004000000001900000400",
        ),
        (
            "plain",
            "000000706d6f6f66000000106d666864000000000000000100000058747261660000002474666864\
             00000039000000010000000000000329000002000000001301010000000000147466647401000000\
             0000000000000000000000187472756e00000005000000010000007802000000",
        ),
        (
            "no_per_sample_fields",
            "000000686d6f6f66000000106d666864000000000000000100000050747261660000001c74666864\
             00020038000000010000020000000013010100000000001474666474010000000000000000000000\
             000000187472756e00000005000000010000007002000000",
        ),
    ];
}
