//! Every key of `#[flag]`.

use flagpack::FlagPack;

use super::built_in::Sides;
use crate::sample::{Picker, Sample, choices, sampled};

const FLOOR: i32 = -10;

#[derive(FlagPack, Clone, Copy, Debug, Default, PartialEq)]
pub enum Level {
    #[default]
    Low,
    Middle,
    High = 3,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
#[repr(u8)]
pub enum Figure {
    #[default]
    Point,
    #[flagpack(magic = b"o")]
    Circle(u16) = 2,
    Label {
        #[flag(bit = 0)]
        size: u8,
        #[flag(bit = 1)]
        text: String,
    } = 5,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Pair<T>(#[flag(bit = 0)] pub T, #[flag(bit = 1)] pub Option<T>);

choices! { p;
    Level = [Level::Low, Level::Middle, Level::High];
    Figure = [
        Figure::Point,
        Figure::Circle(300),
        Figure::Label { size: 0, text: "a".into() },
        Figure::Label { size: 9, text: "a".into() },
    ];
    Vec<Spot> = [vec![], vec![p.any()], vec![p.any(), p.any(), p.any()]];
}

sampled! { p;
    #[flagpack(delta)]
    struct Spot {
        #[flag(bit = 0)] map: i16 = [0, -3, 700],
        #[flag(bit = 1)] x: u8 = [0, 9],
    }

    struct Door {
        to: Spot = [p.any()],
        locked: bool = [false, true],
    }

    #[flagpack(delta)]
    struct Bits {
        #[flag(bit = 0)] switch: bool = [false, true],
        #[flag(bit = 1)] option: Option<u16> = [None, Some(0), Some(513)],
        #[flag(bit = 2)] number: i32 = [0, -1, 70_000],
        #[flag(bit = 3)] float: f32 = [0.0, -0.0, f32::NAN, 1.5],
        #[flag(bit = 4)] text: String = ["".into(), "é世".into()],
        unflagged: u8 = [0, 200],
        #[flag(bits = 5..=7)] elements: [u8; 3] = [[0; 3], [0, 4, 0], [1, 2, 3]],
        #[flag(bits = 8..10)] rows: [[i8; 2]; 2] = [[[0; 2]; 2], [[0, 0], [0, -1]]],
        #[flag(bits = [11, 10])] switches: [bool; 2] = [[false; 2], [true, false], [true; 2]],
        #[flag(bits = [30, 12..=13])] scattered: u8 = [0, 1, 6, 7],
        #[flag(bits = 14..=15)] level: Level = [p.any()],
        #[flag(bits = [16, 17, 31])] figure: Figure = [p.any()],
        #[flag(bits = 18..=21)] sides: Sides = [p.any()],
        #[flag(bit = 22, inverted)] hidden: bool = [false, true],
        #[flag(bit = 23, inverted)] speed: Option<u8> = [None, Some(30)],
        #[flag(bits = 24..26, inverted)] slots: [Option<u8>; 2] = [[None; 2], [None, Some(0)]],
        #[flag(bit = 26, narrow = u8)] id: u16 = [0, 255, 256],
        #[flag(bit = 27, narrow = i8, inverted)]
        #[wire(as = i24, endian = big)]
        offset: i32 = [0, -128, -129, 80_000],
        #[flag(bits = 28..30, narrow = u24)] counters: [u64; 2] = [[0; 2], [1 << 24, 77]],
    }

    #[flagpack(delta)]
    struct Predicates {
        #[flag(bit = 0, present_if = "> 0")] greater: i16 = [0, 300],
        #[flag(bit = 1, present_if = ">= FLOOR", default = -99)] at_least: i32 = [-99, -10, 0],
        #[flag(bit = 2, present_if = "< 0.0", lossy)] less: f32 = [0.0, 4.0, -2.5],
        #[flag(bit = 3, present_if = "<= 5", default = 9)] at_most: u8 = [9, 0, 5],
        #[flag(bit = 4, present_if = "== Level::High", lossy)] equal: Level = [p.any()],
        #[flag(bit = 5, present_if = "!= -1")] unequal: [i8; 2] = [[-1; 2], [0; 2], [-1, 7]],
        #[flag(bit = 6, present_if = ".to.map > 0", lossy)] member: Door = [p.any()],
        #[flag(bits = 7..=8, present_if = "> 0", lossy)] each: [i8; 2] = [[0; 2], [-4, 4]],
        #[flag(bit = 9, default = "guest")] name: String = ["guest".into(), "".into()],
        #[flag(bit = 10, default = Level::High)] level: Level = [p.any()],
        #[flag(bits = 11..=12, default = 1.5)] gains: [f64; 2] = [[1.5; 2], [1.5, 0.0]],
        #[flag(bit = 13, inverted, default = 255)] alpha: u8 = [255, 0],
    }

    #[flagpack(delta)]
    struct Shared {
        #[flag(bit = 0, shared)] x: i16 = [0, 0, -5],
        between: u8 = [0, 1],
        #[flag(bit = 0, shared, default = 7)] y: i16 = [7, 7, 0],
        #[flag(bit = 1, shared)] target: Option<u8> = [Some(0), Some(4)],
        #[flag(bit = 1, shared)] known: bool = [true],
        #[flag(bit = 1, shared)] damage: u8 = [0, 9],
        #[flag(bit = 2, shared, delta)] spot: Spot = [p.any()],
        #[flag(bit = 2, shared, present_if = "> 0", lossy)] depth: i8 = [0, -1, 3],
        #[flag(bit = 3, shared)] never: Option<u8> = [None],
        #[flag(bit = 3, shared)] nor: bool = [false],
    }

    #[flagpack(delta)]
    struct Events {
        #[flag(bit = 0)] health: u8 = [0, 90],
        #[flag(bit = 1, transient)] sound: u16 = [0, 3],
        #[flag(bit = 2, transient)] hit: Option<u8> = [None, Some(0)],
        #[flag(bit = 3, transient)] fired: bool = [false, true],
        #[flag(bit = 4, transient, delta)] spawned: Vec<Spot> = [p.any()],
        #[flag(bit = 5, transient, shared)] push: i8 = [0, -2],
        #[flag(bit = 5, transient, shared)] turn: i8 = [0, 2],
    }

    #[flagpack(delta)]
    struct World {
        #[flag(delta)] score: Pair<u16> = [Pair(0, None), Pair(5, None), Pair(5, Some(0))],
        #[flag(bit = 0, delta)]
        players: Vec<Events> = [vec![], vec![p.any()], vec![p.any(), p.any()]],
        #[flag(bit = 1, delta)] camera: Option<Spot> = [None, Some(p.any())],
        #[flag(bits = 2..=3, delta)] flags: [Spot; 2] = [[p.any(), p.any()]],
        #[flag(bit = 4, delta)] goals: [Spot; 2] = [[p.any(), p.any()]],
        #[flag(bit = 5, delta)] cursor: Figure = [p.any()],
        #[flag(bit = 6, delta)] boxed: Box<Spot> = [Box::new(p.any())],
        #[flag(bit = 7, delta)] #[wire(len = u8)] framed: Spot = [p.any()],
        #[flag(bit = 8, delta)] #[wire(len = u16, max = 3)] list: Vec<Spot> = [p.any()],
        #[flag(bit = 9)] replaced: Spot = [p.any()],
    }
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Tree {
    #[flag(bit = 0)]
    pub value: i32,
    #[flag(bit = 1, delta)]
    pub children: Vec<Tree>,
    #[flag(bit = 2)]
    pub next: Option<Box<Tree>>,
}

impl Sample for Tree {
    fn sample(p: &mut Picker) -> Self {
        let leaf = |value| Tree { value, ..Tree::default() };
        let branch = Tree { value: 1, children: vec![leaf(2)], next: Some(Box::new(leaf(0))) };
        Tree {
            value: p.pick(vec![0, -7]),
            children: p.pick(vec![vec![], vec![leaf(3)], vec![branch.clone(), leaf(3)]]),
            next: p.pick(vec![None, Some(Box::new(branch))]),
        }
    }
}
