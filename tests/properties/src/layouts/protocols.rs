use flagpack_test_kit::protocols::*;
use flagpack_test_kit::versions::{GearV3, PlayerV3};
use flagpack_test_kit::{Entity, Level};

use super::nested::{nested_list, nested_option};
use super::words::exit;
use super::*;
use crate::model::Key::{Inverted, Transient};
use crate::model::Width::{Big, Escape, Uvarint};

/// A size that counts what follows it.
fn size(width: Width) -> Vec<Field> {
    vec![Field::Size(width, false)]
}

fn align(multiple: usize, fields: Vec<Field>) -> Vec<Field> {
    [Field::Align(multiple, fields.len())].into_iter().chain(fields).collect()
}

fn only_if(holds: bool, node: impl Into<Node>) -> Vec<Field> {
    vec![Field::When(holds, node.into())]
}

fn padded(bytes: impl AsRef<[u8]>, len: usize) -> Vec<u8> {
    [bytes.as_ref(), &vec![0; len - bytes.as_ref().len()]].concat()
}

/// The bytes of an optional number, or none.
fn if_some(width: Width, number: Option<impl TryInto<i128>>) -> Vec<u8> {
    number.map_or(Vec::new(), |number| width.of(number))
}

impl Layout for Codings {
    fn node(&self) -> Node {
        const LADDER: Width =
            Escape(&[(1, BYTE), (9, Little(2)), (200, Little(3)), (255, Little(4))]);
        record(
            b"",
            [
                word(BYTE),
                always(Uvarint(4).of(self.protocol)),
                nonzero(0, all(Uvarint(1), &self.small)),
                nonzero(1, Uvarint(8).of(self.long)),
                nonzero(2, list(Varint, &self.ports, |&port| Uvarint(2).of(port))),
                nonzero(3, Uvarint(8).of((f64::from(self.depth) * 4.0).round() as u64)),
                nonzero(4, Escape(&[(254, Little(3))]).of(self.short)),
                nonzero(5, Escape(&[(126, Big(2)), (127, Big(8))]).of(self.frame)),
                option(6, self.ladder.map(|number| LADDER.of(number))),
                nonzero(7, Escape(&[(3, Little(2))]).before(&self.text)),
                always(Uvarint(4).of(self.opcode as i32)),
            ],
        )
    }
}

impl Layout for Ends {
    fn node(&self) -> Node {
        let entities = self.entities.iter().map(Entity::node).collect();
        record(
            b"",
            [
                word(BYTE),
                bits(0..2, self.sources),
                always(all(Little(2), &self.ids)),
                always(padded(&self.name, 6)),
                nonzero(2, padded(&self.code, 3)),
                unless(3, format!("{}\r\n", self.line).into_bytes(), b"\r\n".to_vec()),
                unless(4, [all(Little(2), &self.slots), vec![255]].concat(), vec![255]),
                nonzero(5, Node::Until(&[0, 0], entities, || Entity::default().node())),
                always(vec![self.rows]),
                option(6, self.grid.clone()),
            ],
        )
    }
}

impl Layout for MaskedMaps {
    fn node(&self) -> Node {
        let fields = self.fields.iter().map(|(&key, &n)| (key.into(), Little(4).of(n).into()));
        let seen = self.seen.iter().map(|&key| (key.into(), Vec::new().into()));
        let entities = self.entities.iter().map(|(&key, entity)| (key.into(), entity.node()));
        record(
            b"",
            [
                word(BYTE),
                always(Node::Masked(BYTE, Little(4), fields.collect())),
                nonzero(0, Node::Masked(Varint, BYTE, seen.collect())),
                nonzero(1, Node::Masked(Varint, Big(3), entities.collect())),
            ],
        )
    }
}

impl Layout for Aligned {
    fn node(&self) -> Node {
        let label =
            record(b"", [always(text(&self.label.0)), align(4, always(vec![self.label.1]))]);
        record(
            b"A",
            [
                word(BYTE),
                align(8, nonzero(0, Little(8).of(self.time))),
                nonzero(1, vec![self.rate]),
                align(2, with(Inverted, option(2, self.channel.map(|n| Little(2).of(n))))),
                nonzero(3, vec![self.noise]),
                align(4, each(&[4, 5], &self.antennas, |bit, &n| nonzero(bit, vec![n]))),
                always(label.full()),
                align(4, always(Vec::new())),
            ],
        )
    }
}

impl Layout for Envelope {
    const HAS_VARYING_SIZE: bool = true;

    fn node(&self) -> Node {
        record(
            b"V",
            [
                always(vec![self.version]),
                size(Escape(&[(20, Little(2))])),
                word(BYTE),
                unless(0, self.atom.node(), Atom::Free.node()),
                nonzero(1, nested_list(Varint, &self.controls)),
                always(self.note.clone().into_bytes()),
            ],
        )
    }
}

impl Layout for Atom {
    fn node(&self) -> Node {
        let head = |tag: u16| vec![Field::Size(Big(3), true), Field::Tag(Big(2).of(tag))];
        match self {
            Self::Free => record(b"", [head(1)]),
            Self::Track { id, duration } => record(
                b"",
                [
                    head(0x0203),
                    word(BYTE),
                    nonzero(0, vec![*id]),
                    align(4, nonzero(1, Big(4).of(*duration))),
                ],
            ),
            Self::Group(atoms) => {
                let atoms: Vec<u8> = atoms.iter().flat_map(|atom| atom.node().full()).collect();
                record(b"", [head(4), always(atoms)])
            }
            Self::Unknown(tag, bytes) => record(b"", [head(*tag), always(bytes.clone())]),
        }
    }
}

impl Layout for Control {
    const HAS_VARYING_SIZE: bool = true;

    fn node(&self) -> Node {
        match self {
            Self::Ping => record(&[0], [size(Varint)]),
            Self::Say(to, said) => record(
                &[1],
                [size(Varint), word(BYTE), nonzero(0, Little(2).of(*to)), nonzero(1, text(said))],
            ),
            Self::Greet(handshake) => record(&[2], [size(Varint), always(handshake.node().full())]),
            Self::Unknown(tag) => record(&[*tag], [size(Varint)]),
        }
    }
}

impl Layout for Handshake {
    fn node(&self) -> Node {
        record(
            b"",
            [
                word(BYTE),
                nonzero(0, Little(2).of(self.id)),
                always(if_some(Little(3), self.reason)),
                always(self.exit.as_ref().map(exit).unwrap_or_default()),
            ],
        )
    }

    fn rest_len(&self) -> usize {
        3 * (usize::from(self.reason.is_some()) + usize::from(self.exit.is_some()))
    }
}

fn item(item: &Item, context: i16) -> Node {
    record(
        b"",
        [
            word(BYTE),
            nonzero(0, vec![item.id]),
            only_if(context % 2 != 0, if_some(BYTE, item.wear)),
        ],
    )
}

fn save(save: &Save, context: i16) -> Node {
    let items = save.items.iter().map(|it| item(it, context)).collect();
    record(
        b"",
        [
            word(BYTE),
            only_if(context >= 2, Little(2).of(save.mana)),
            nonzero(0, Node::List(Varint, items, || item(&Item::default(), 0))),
        ],
    )
}

impl Layout for Conditions {
    fn node(&self) -> Node {
        let mark = |mark: &Mark| if self.qos == 0 { Vec::new() } else { vec![mark.0] };
        let saved = || save(&self.save, self.version);
        record(
            b"",
            [
                word(BYTE),
                bits(0..3, self.qos + 4 * u8::from(self.retain)),
                always(
                    [vec![self.level as u8, self.sides.bits()], Little(2).of(self.version)]
                        .concat(),
                ),
                only_if(self.qos > 0, if_some(Little(2), self.id)),
                only_if(!self.retain && self.version >= -1, vec![self.hops]),
                align(2, only_if(self.sides.bits() & 5 != 0, text(&self.name))),
                only_if(self.level == Level::High, nested_option(self.tile.as_ref())),
                when(3, self.save != Save::default(), saved(), saved()),
                always(list(Varint, &self.marks, mark)),
            ],
        )
    }
}

fn gear(gear: &GearV3) -> Node {
    record(
        b"",
        [
            size(Varint),
            word(Varint),
            always(vec![gear.weapon]),
            nonzero(0, Little(2).of(gear.shield)),
            nonzero(1, Varint.before(&gear.runes)),
        ],
    )
}

impl Layout for PlayerV3 {
    const HAS_VARYING_SIZE: bool = true;

    fn node(&self) -> Node {
        record(
            b"",
            [
                size(Varint),
                word(Varint),
                always(Little(2).of(self.id)),
                nonzero(0, Little(4).of(self.x)),
                nonzero(1, text(&self.name)),
                unless(2, gear(&self.gear), gear(&GearV3::default())),
                bits([3], self.is_hidden),
                option(4, self.target.map(|target| Little(2).of(target))),
                bits([5, 6], self.team),
                with(Transient, nonzero(7, vec![self.sound])),
                nonzero(8, text(&self.guild)),
            ],
        )
    }
}
