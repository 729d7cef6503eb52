use flagpack_test_kit::{Entity, Exit, Figure, Packed, Rules, Tile, Unsigned64, Wide};

use super::*;
use crate::model::Key::{BesideBool, Inverted, Transient};
use crate::model::Width::{Big, Zigzag};

impl Layout for Tile {
    fn node(&self) -> Node {
        record(
            b"",
            [
                word(Little(4)),
                bits(0..5, self.blocked + 16 * u8::from(self.mailbox)),
                each(&[5, 6, 7], &self.graphics, |bit, &n| {
                    when(bit, n > 0, Little(2).of(n), vec![0; 2])
                }),
                each(&[11, 12], &self.lights, |bit, light| {
                    unless(bit, all(Little(4), light), vec![255; 8])
                }),
                when(31, self.exit.map > 0, exit(&self.exit), vec![0; 3]),
            ],
        )
    }
}

pub fn exit(exit: &Exit) -> Vec<u8> {
    [Little(2).of(exit.map), vec![exit.x]].concat()
}

impl Layout for Figure {
    fn node(&self) -> Node {
        match self {
            Self::Point => record(&[0], []),
            Self::Circle(radius) => record(&[2], [always(Little(2).of(*radius))]),
            Self::Label { size, text: label } => {
                record(&[5], [word(BYTE), nonzero(0, vec![*size]), nonzero(1, text(label))])
            }
        }
    }
}

impl Layout for Packed {
    fn node(&self) -> Node {
        let figure = self.figure.node().full();
        record(
            b"",
            [
                word(Varint),
                bits([9, 0, 40], self.scattered),
                bits([1, 2], self.level as u8),
                bits([3], !self.visible),
                with(Inverted, option(4, self.speed.map(|speed| Little(2).of(speed)))),
                bits([5, 6, 20], figure[0]),
                always(figure[1..].to_vec()),
                with(BesideBool, option(7, self.user.as_deref().map(text))),
                nonzero(8, Little(2).of(self.x)),
                bits([7], self.known),
                with(BesideBool, nonzero(7, vec![self.rank])),
                unless(8, Little(2).of(self.y), vec![7, 0]),
                bits(10..14, self.walls.bits()),
                nonzero(14, vec![self.doors.bits()]),
                each(&[16, 15], &self.switches, |bit, &on| bits([bit], on)),
                with(
                    Inverted,
                    each(&[32, 33], &self.slots, |bit, slot| option(bit, slot.map(|n| vec![n]))),
                ),
                option(17, self.low.map(|low| vec![low])),
                option(17, self.high.map(|high| Little(4).of(high))),
            ],
        )
    }
}

impl Layout for Entity {
    fn node(&self) -> Node {
        record(
            b"E\xff",
            [
                always(vec![self.id]),
                vec![Field::Word(Little(4), &[0, 15, 23]), Field::Bit(7, true)],
                narrow(14, self.number, self.number < 256, [BYTE, Little(2)]),
                with(
                    Inverted,
                    narrow(1, self.offset, (-128..128).contains(&self.offset), [BYTE, Big(3)]),
                ),
                each(&[2, 16], &self.counters, |bit, &n| {
                    narrow(bit, n, n < 65_536, [Little(2), Little(4)])
                }),
                with(Inverted, unless(3, vec![self.alpha], vec![255])),
                with(Transient, nonzero(9, Little(2).of(self.sound))),
                with(Transient, option(17, self.hit.map(|hit| vec![hit]))),
                with(Transient, when(4, self.fired, vec![], vec![])),
                nonzero(24, vec![self.frame]),
            ],
        )
    }
}

impl Layout for Rules {
    fn node(&self) -> Node {
        let door = [exit(&self.door.exit), vec![self.door.locked.into()]].concat();
        record(
            b"",
            [
                word(Big(3)),
                bits([12, 23], 3u8),
                when(0, self.positive > 0, BYTE.of(self.positive), vec![0]),
                when(1, self.height >= -10, Big(4).of(self.height), Big(4).of(-99)),
                when(2, self.debt < 0.0, Big(4).of(self.debt.to_bits()), vec![0; 4]),
                when(3, self.lives <= 5, vec![self.lives], vec![9]),
                when(4, self.three == 3, vec![0, 3], vec![0, 0]),
                when(8, self.door.exit.map != 0, door, vec![0; 4]),
                when(9, self.any.iter().any(|&n| n > 0), all(BYTE, &self.any), vec![0; 3]),
                unless(10, text(&self.name), text("guest")),
                unless(16, vec![self.level as u8], vec![3]),
                each(&[17, 18], &self.gains, |bit, gain| {
                    unless(bit, Big(8).of(gain.to_bits()), Big(8).of(1.5f64.to_bits()))
                }),
            ],
        )
    }
}

impl Layout for Unsigned64 {
    fn node(&self) -> Node {
        record(
            b"",
            [
                word(Little(8)),
                always(Little(8).of(self.id)),
                nonzero(63, Varint.of(self.total)),
                narrow(0, self.offset, self.offset < 1 << 32, [Little(4), Little(8)]),
                when(1, self.high >= 1 << 63, Little(8).of(self.high), vec![0; 8]),
            ],
        )
    }
}

impl Layout for Wide {
    fn node(&self) -> Node {
        let sparse = each(&[0, 64, 127], &self.sparse.values, |bit, &n| nonzero(bit, vec![n]));
        record(
            b"",
            [
                word(Little(16)),
                nonzero(127, Big(16).of(self.id as i128)),
                nonzero(0, Zigzag.of(self.balance)),
                narrow(1, self.offset, i64::try_from(self.offset).is_ok(), [Little(8), Little(16)]),
                bits(20..120, self.mask),
                always(record(b"", [word(Varint), sparse])),
            ],
        )
    }
}
