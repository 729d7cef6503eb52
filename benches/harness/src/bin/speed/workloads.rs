//! The rows of each table, and the program behind each row.

pub struct Workload {
    /// Its name on the command line. Its programs get this as their argument.
    pub key: &'static str,
    pub title: &'static str,
    /// Its programs are named `PREFIX-CONTENDER`.
    pub prefix: &'static str,
    pub profile: Profile,
    /// flagpack is first.
    pub contenders: &'static [Contender],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Release,
    Dev,
}

pub struct Contender {
    /// Its name on the command line.
    pub key: &'static str,
    pub title: &'static str,
    /// Whether its bytes must equal flagpack's.
    pub same_format: bool,
}

const fn same_format(key: &'static str, title: &'static str) -> Contender {
    Contender { key, title, same_format: true }
}

const fn own_format(key: &'static str) -> Contender {
    Contender { key, title: key, same_format: false }
}

const FLAGPACK: Contender = same_format("flagpack", "flagpack");
const PLAIN: Contender = same_format("plain", "by hand, plain");
const BINRW: Contender = same_format("binrw", "binrw");
const DEKU: Contender = same_format("deku", "deku");

const fn release(
    key: &'static str,
    title: &'static str,
    contenders: &'static [Contender],
) -> Workload {
    Workload { key, title, prefix: key, profile: Profile::Release, contenders }
}

pub const WORKLOADS: &[Workload] = &[
    release(
        "tiles",
        "Tiles",
        &[
            FLAGPACK,
            PLAIN,
            same_format("tuned", "by hand, tuned"),
            BINRW,
            DEKU,
            own_format("prost"),
            own_format("postcard"),
            own_format("bitcode"),
            own_format("speedy"),
            own_format("wincode"),
        ],
    ),
    Workload { prefix: "tiles", ..release("shuffled", "Shuffled tiles", &[FLAGPACK, PLAIN]) },
    Workload {
        prefix: "tiles",
        ..release(
            "versions",
            "Extensible tiles",
            &[
                Contender { title: "flagpack, `extensible`", ..own_format("extensible") },
                Contender { title: "flagpack, without it", ..own_format("varints") },
                own_format("prost"),
            ],
        )
    },
    release("lone", "Lone packets", &[FLAGPACK, PLAIN, BINRW]),
    release("buf", "Into BytesMut", &[FLAGPACK, PLAIN]),
    release(
        "maps",
        "Whole maps",
        &[FLAGPACK, BINRW, Contender { title: "filling the Vec", ..own_format("fill") }],
    ),
    release("quake", "Quake updates", &[FLAGPACK, PLAIN, BINRW, DEKU]),
    release("deltas", "Quake deltas", &[FLAGPACK, own_format("delta-pack")]),
    Workload {
        key: "debug",
        title: "Debug build",
        prefix: "debug",
        profile: Profile::Dev,
        contenders: &[FLAGPACK, PLAIN],
    },
];
