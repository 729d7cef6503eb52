use std::time::Duration;

use flagpack_test_kit::{Bcd, Custom, Header, Lengths, Message, Numbers, Scaled};

use super::words::exit;
use super::*;
use crate::model::Width::{Big, Zigzag};

impl Layout for Numbers {
    fn node(&self) -> Node {
        record(
            b"",
            [
                word(Big(6)),
                always(
                    [BYTE.of(self.plain.0), Big(4).of(self.plain.1), Big(8).of(self.plain.2)]
                        .concat(),
                ),
                always(vec![self.truth.into()]),
                always(match self.maybe {
                    None => vec![0],
                    Some(None) => vec![1, 0],
                    Some(Some(number)) => [vec![1, 1], Big(2).of(number)].concat(),
                }),
                nonzero(0, Big(4).of(self.single.to_bits())),
                nonzero(47, Little(8).of(self.double.to_bits())),
                nonzero(1, Big(3).of(self.colour)),
                nonzero(2, Little(6).of(self.time)),
                nonzero(3, Big(6).of(self.address)),
                nonzero(4, Varint.of(self.count)),
                nonzero(5, list(Varint, &self.changes, |&change| Zigzag.of(change))),
                each(&[6, 7], &self.small, |bit, small| option(bit, small.map(|n| BYTE.of(n)))),
                nonzero(8, Big(4).of(self.widened)),
                nonzero(9, Big(2).of(self.index)),
                nonzero(10, exit(&self.exit)),
                nonzero(11, all(Big(2), &[self.cell.x, self.cell.y])),
                nonzero(12, all(Big(4), &[self.uv.x.to_bits(), self.uv.y.to_bits()])),
                bits(13..46, self.ticks),
            ],
        )
    }
}

fn nearest(value: impl Into<f64>, step: f64) -> i128 {
    (value.into() / step).round() as i128
}

fn truncated(value: f32, step: f64) -> i128 {
    (f64::from(value) / step).trunc() as i128
}

impl Layout for Scaled {
    fn node(&self) -> Node {
        let boost = nearest(self.boost, 0.25);
        let rotation = self.rotation.to_array().map(|part| nearest(part, 1.0 / 64.0));
        record(
            b"",
            [
                word(Little(2)),
                always(Little(2).of(nearest(self.heat, 0.01))),
                each(&[0, 1], &self.origin, |bit, &axis| {
                    nonzero(bit, Little(2).of(truncated(axis, 0.125)))
                }),
                nonzero(2, BYTE.of(nearest(self.yaw, 1.40625))),
                nonzero(3, BYTE.of(truncated(self.pitch, 1.40625))),
                nonzero(4, Zigzag.of(nearest(self.money, 0.001))),
                each(&[5, 6], &self.ranges, |bit, range| {
                    option(bit, range.map(|range| Big(3).of(nearest(range, 0.1))))
                }),
                nonzero(7, list(Varint, &self.samples, |&sample| BYTE.of(nearest(sample, 0.5)))),
                when(8, boost > 4, Little(2).of(boost), vec![0; 2]),
                nonzero(
                    9,
                    all(Little(2), &self.position.to_array().map(|axis| nearest(axis, 0.0625))),
                ),
                unless(10, all(BYTE, &rotation), vec![0, 0, 0, 64]),
            ],
        )
    }
}

impl Layout for Lengths {
    fn node(&self) -> Node {
        let rows = |rows: &Vec<Vec<u8>>| list(Varint, rows, |row| Varint.before(row));
        record(
            b"",
            [
                always([vec![self.width], Little(2).of(self.height)].concat()),
                word(Little(2)),
                always(all(Little(2), &self.cells)),
                nonzero(0, BYTE.before(&self.nick)),
                nonzero(1, list(Big(2), &self.scores, |&score| Big(4).of(score))),
                nonzero(2, Little(3).before(&self.blob)),
                nonzero(3, list(Little(4), &self.names, |name| text(name))),
                option(4, self.rows.as_ref().map(rows)),
                each(&[5, 6], &self.paths, |bit, path| {
                    nonzero(bit, [path.as_bytes(), &[0]].concat())
                }),
                nonzero(7, [all(Little(2), &self.route), vec![0, 0]].concat()),
                option(8, self.columns.as_ref().map(|columns| all(BYTE, columns))),
                unless(9, Varint.before(self.figure.node().full()), vec![1, 0]),
                always(text(&self.title)),
            ],
        )
    }
}

impl Layout for Header {
    fn node(&self) -> Node {
        record(
            b"",
            [
                word(BYTE),
                nonzero(0, Little(2).of(self.id)),
                nonzero(1, self.topic.as_bytes().to_vec()),
            ],
        )
    }
}

impl Layout for Message {
    fn node(&self) -> Node {
        fn framed(header: &Header) -> Node {
            Node::Framed(Varint, Box::new(header.node()))
        }
        let reply_to = self.reply_to.as_ref().map(framed).map(Box::new);
        record(
            b"",
            [
                word(BYTE),
                always(Big(2).before(self.header.node().full())),
                nonzero(0, Node::Maybe(reply_to, || framed(&Header::default()))),
                always(all(Little(2), &self.samples)),
            ],
        )
    }

    fn rest_len(&self) -> usize {
        self.samples.len() * 2
    }
}

impl Layout for Custom {
    fn node(&self) -> Node {
        let bcd = |bcd: &Bcd| vec![u8::from_str_radix(&bcd.0.to_string(), 16).unwrap()];
        let millis = |time: Duration| Big(2).of(time.as_millis());
        record(
            b"",
            [
                word(BYTE),
                always(bcd(&self.minute)),
                nonzero(0, list(Varint, &self.laps, bcd)),
                nonzero(1, millis(self.delay)),
                each(&[2, 3], &self.timers, |bit, timer| option(bit, timer.map(millis))),
            ],
        )
    }
}
