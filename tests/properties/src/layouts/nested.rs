use flagpack_test_kit::{Command, Pair, Tile, Tree, World};

use super::words::exit;
use super::*;
use crate::model::Width::{Big, Zigzag};

impl Layout for Command {
    fn node(&self) -> Node {
        match self {
            Self::Ping => record(b"C\x00\x01", []),
            Self::Move(steps, target) => record(
                b"C\x01\x02",
                [
                    word(Big(2)),
                    always(Big(2).of(*steps)),
                    option(9, target.map(|target| Big(4).of(target))),
                ],
            ),
            Self::Say { to, text } => record(
                b"C\x01\x03say",
                [
                    always(Little(2).of(*to)),
                    word(BYTE),
                    bits([7], true),
                    nonzero(0, Little(2).before(text)),
                ],
            ),
            Self::Turn(turn) => record(b"C\xff\xff", [always(Zigzag.of(*turn as i16))]),
        }
    }
}

fn pair<T>(pair: &Pair<T>, bytes: impl Fn(&T) -> Vec<u8>) -> Node {
    record(b"", [word(BYTE), nonzero(0, bytes(&pair.0)), option(1, pair.1.as_ref().map(bytes))])
}

pub fn nested_list<T: Layout + Default>(prefix: Width, items: &[T]) -> Node {
    Node::List(prefix, items.iter().map(T::node).collect(), || T::default().node())
}

pub fn nested_option<T: Layout + Default>(item: Option<&T>) -> Node {
    Node::Maybe(item.map(T::node).map(Box::new), || T::default().node())
}

impl Layout for World {
    fn node(&self) -> Node {
        let queues = self.queues.iter().map(|queue| nested_list(BYTE, queue)).collect();
        let events = list(Varint, &self.events, |&(level, who)| vec![level as u8, who]);
        record(
            b"",
            [
                word(Little(2)),
                always(Little(4).of(self.tick)),
                always(pair(&self.score, |&score| Little(2).of(score))),
                nonzero(0, nested_list(Varint, &self.entities)),
                nonzero(1, nested_option(self.camera.as_ref())),
                each(&[2, 3], &self.tiles, |bit, tile| {
                    unless(bit, tile.node(), Tile::default().node())
                }),
                nonzero(4, self.cursor.node()),
                nonzero(5, nested_option(self.rules.as_deref())),
                nonzero(6, Node::Array(queues)),
                nonzero(7, pair(&self.portals, exit).full()),
                with(Key::Transient, nonzero(8, events)),
            ],
        )
    }
}

impl Layout for Tree {
    fn node(&self) -> Node {
        record(
            b"",
            [
                word(BYTE),
                nonzero(0, Little(4).of(self.value)),
                nonzero(1, nested_list(Varint, &self.children)),
                option(2, self.next.as_ref().map(|next| next.node().full())),
            ],
        )
    }
}
