use flagpack::FlagPack;

#[derive(FlagPack)]
struct Values {
    #[wire(as = escape(254 => u32, 255 => u16))] falling: u32,
    #[wire(as = escape(256 => u16))] large: u32,
    #[wire(as = escape)] bare: u32,
    #[wire(len = 0)] empty: String,
    #[wire(until = "\n")] text: String,
    #[wire(align = 0)] aligned: u8,
    #[wire(len = u8, until = b"\n")] both: String,
    #[wire(len = 4, as = varint)] padded: Vec<u8>,
    #[wire(as = uvarint, scale = 0.5, wrap)] angle: f32,
}

#[derive(FlagPack)]
struct Conditions {
    qos: u8,
    #[flag(bit, present_if = "qos > 0")] habit: u8,
    #[flag(when = "qos == 1 || qos == 2")] either: u8,
    #[flag(when = "qos & 4 != 0")] as_in_c: u8,
    #[flag(when = "qos > later")] two_fields: u8,
    #[flag(when = "later")] early: u8,
    #[flag(when = "missing")] unknown: u8,
    #[flag(when = "early")] chained: u8,
    #[flag(bit, when = "qos")] flagged: u8,
    later: u8,
}

#[derive(FlagPack)]
#[flagpack(flags_after = items)]
struct BeforeWord {
    #[wire(count = "count")] items: Vec<u8>,
    #[flag(bits = 0..4)] count: u8,
}

#[derive(FlagPack)]
#[flagpack(extensible)]
struct Order {
    #[flag(bit = 1)] mana: u8,
    #[flag(bit = 0)] health: u8,
    id: u8,
}

#[derive(FlagPack)]
#[flagpack(size = varint, size_counts = all, size_after = missing)]
struct Sizes(#[wire(align = 4)] u32);

#[derive(FlagPack)]
#[flagpack(size_after = 0, other)]
struct NoSize(u8);

#[derive(FlagPack)]
#[flagpack(size = u8, size_after = tag)]
enum Variants {
    #[flagpack(magic = b"M", size = u8)] Twice,
    #[flagpack(other)] Unknown,
    #[flagpack(other)] Again(u8),
}

#[derive(FlagPack)]
enum Keyed { #[flagpack(other)] Unknown(#[wire(as = u8)] u16) }

#[derive(FlagPack)]
#[flagpack(transparent)]
struct Newtype(#[wire(align = 4)] u32);

fn main() {}
