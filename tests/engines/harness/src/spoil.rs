//! Changes to a value that the encoder must refuse.

use flagpack_test_kit::protocols::{
    Aligned, Codings, Conditions, Ends, Envelope, Handshake, Mark, MaskedMaps,
};
use flagpack_test_kit::*;

use crate::states::{Convoy, Lobby, Player, Unborn};

pub trait Spoil {
    /// Makes one such change, if the type allows any.
    fn spoil(&mut self, _: &mut Dice) {}
}

/// Implements `Spoil` as a choice among statements.
macro_rules! spoil {
    ($ty:ty, |$value:ident| $($change:expr),+ $(,)?) => {
        impl $crate::spoil::Spoil for $ty {
            fn spoil(&mut self, dice: &mut flagpack_test_kit::Dice) {
                let changes: &[fn(&mut Self)] = &[$(|$value| $change),+];
                dice.pick(changes)(self);
            }
        }
    };
}

spoil! { Tile, |tile|
    tile.blocked = 16,
    tile.graphics[2] = -1,
    tile.exit = Exit { map: 0, x: 1 },
}

spoil! { Packed, |packed|
    packed.scattered = 8,
    packed.walls = Sides::from_bits_retain(0x80),
    packed.known = !packed.known,
    (packed.user, packed.known, packed.rank) = (None, false, 1),
    (packed.low, packed.high) = (Some(0), None),
}

spoil! { Entity, |entity| entity.offset = 1 << 23, entity.offset = i32::MIN }

spoil! { Rules, |rules| rules.height = FLOOR - 1, rules.lives = 6 }

spoil! { Numbers, |numbers|
    numbers.colour = 1 << 24,
    numbers.time = -(1 << 47) - 1,
    numbers.address = 1 << 48,
    numbers.small[1] = Some(128),
    numbers.widened = -1,
    numbers.index = 65_536,
    numbers.ticks = 1 << 33,
}

spoil! { Scaled, |scaled|
    scaled.heat = 327.68,
    scaled.heat = f32::NAN,
    scaled.origin[1] = -4096.125,
    scaled.yaw = f32::INFINITY,
    scaled.pitch = f32::NAN,
    scaled.money = 1e16,
    scaled.money = f64::MAX,
    scaled.ranges[1] = Some(-0.05),
    scaled.samples.push(127.75),
    scaled.boost = 8192.0,
    scaled.position.y = f32::MIN,
    scaled.rotation.w = 2.0,
}

spoil! { Lengths, |lengths|
    lengths.width += 4,
    lengths.cells.push(1),
    lengths.height = -1,
    lengths.nick = "世界é".into(),
    lengths.rows = Some(vec![vec![]; 4]),
    lengths.paths[1] = "x".repeat(201),
    lengths.route = vec![1, 0, 2],
    lengths.columns = Some(vec![true; 4]),
}

spoil! { Message, |message| message.header.topic = "x".repeat(300) }

spoil! { World, |world|
    world.queues[1] = vec![Command::Ping; 256],
    world.tiles[1].blocked = 16,
    world.entities.push(Entity { offset: i32::MAX, ..Entity::default() }),
    world.camera = Some(Scaled { heat: f32::INFINITY, ..Scaled::default() }),
    world.rules.get_or_insert_default().lives = 7,
}

spoil! { Tree, |tree|
    for _ in 0..100 {
        *tree = Tree { next: Some(std::mem::take(tree).into()), ..Tree::default() };
    },
}

spoil! { Unsigned64, |numbers| numbers.high = u64::MAX >> 1 }

spoil! { Wide, |wide| wide.mask = 1 << 100 }

spoil! { Codings, |codings|
    codings.depth = -1.0,
    codings.short = 1 << 24,
    codings.frame = -1,
    codings.text = "x".repeat(1 << 16),
}

spoil! { Ends, |ends|
    ends.sources ^= 1,
    ends.name = "seven!!".into(),
    ends.name = "a\0".into(),
    ends.code = vec![1, 0],
    ends.line = "a\r\nb".into(),
    ends.slots = vec![1, 0x01ff],
    ends.slots = vec![1; 4],
}

spoil! { MaskedMaps, |maps| maps.entities.entry(40).or_default().offset = i32::MAX }

spoil! { Envelope, |envelope| envelope.note = "x".repeat(1 << 16) }

spoil! { Handshake, |handshake| (handshake.reason, handshake.exit) = (None, Some(Exit::default())) }

spoil! { Conditions, |conditions|
    (conditions.qos, conditions.id) = (1, None),
    (conditions.qos, conditions.id) = (0, Some(1)),
    (conditions.retain, conditions.hops) = (true, 0),
    (conditions.version, conditions.save.mana) = (1, 1),
    (conditions.qos, conditions.id, conditions.marks) = (0, None, vec![Mark(0), Mark(1)]),
}

impl Spoil for Aligned {}
impl Spoil for versions::PlayerV3 {}
impl Spoil for Command {}

impl Spoil for Custom {}

impl Spoil for Player {}

impl Spoil for Lobby {}

impl Spoil for Unborn {}

impl Spoil for Convoy {}
