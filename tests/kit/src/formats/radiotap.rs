//! Radiotap, the header before a captured Wi-Fi frame.

use flagpack::FlagPack;

use super::Format;

/// The magic is the version and a byte of padding.
#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(magic = b"\0\0", size = u16, size_counts = all, flags = u32)]
#[rustfmt::skip]
pub struct Radiotap {
    /// Any further words come before the first field.
    #[flag(bit = 31)]                    pub more: Option<PresenceWord>,
    #[flag(bit = 0)]  #[wire(align = 8)] pub timestamp: Option<u64>,
    #[flag(bit = 1)]                     pub flags: Option<u8>,
    /// In Mbit/s.
    #[flag(bit = 2)]
    #[wire(as = u8, scale = 0.5)]        pub rate: Option<f32>,
    #[flag(bit = 3)]  #[wire(align = 2)] pub channel: Option<RadioChannel>,
    #[flag(bit = 4)]  #[wire(align = 2)] pub hopping: Option<[u8; 2]>,
    #[flag(bit = 5)]                     pub signal_dbm: Option<i8>,
    #[flag(bit = 6)]                     pub noise_dbm: Option<i8>,
    #[flag(bit = 7)]  #[wire(align = 2)] pub lock_quality: Option<u16>,
    #[flag(bit = 8)]  #[wire(align = 2)] pub attenuation: Option<u16>,
    #[flag(bit = 9)]  #[wire(align = 2)] pub attenuation_db: Option<u16>,
    #[flag(bit = 10)]                    pub power_dbm: Option<i8>,
    #[flag(bit = 11)]                    pub antenna: Option<u8>,
    #[flag(bit = 12)]                    pub signal_db: Option<u8>,
    #[flag(bit = 13)]                    pub noise_db: Option<u8>,
    #[flag(bit = 14)] #[wire(align = 2)] pub rx_flags: Option<u16>,
    /// The fields of later bits are kept as they came.
    #[flag(bits = 15..=30)]              pub later_bits: u16,
    #[wire(len = rest)]                  pub later_fields: Vec<u8>,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[rustfmt::skip]
pub struct PresenceWord {
    #[flag(bits = 0..=30)] pub bits: u32,
    #[flag(bit = 31)]      pub more: Option<Box<PresenceWord>>,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
pub struct RadioChannel {
    pub megahertz: u16,
    pub flags: u16,
}

impl Format for Radiotap {
    const FILE: &str = "radiotap";
    const PROGRAM: &str = "scapy 2.8.0";
    const VECTORS: &[(&str, &str)] = &[
        ("aligned", "000017002f000000050000000000000000046c09a000d8"),
        ("pad_before_channel", "00000e000a00000002006c09a000"),
        ("ext_word_then_tsft", "000018000100008000000000000000000500000000000000"),
    ];
}
