//! Creatures that wander, and a circle of sight in the middle.

use std::f32::consts::TAU;

use crate::protocol::Creature;

const CREATURES: u32 = 2000;
const HALF_SIDE: f32 = 256.0;
const SIGHT: f32 = 80.0;

pub struct World {
    creatures: Vec<(u32, Creature)>,
    next_id: u32,
    seed: u32,
}

impl World {
    pub fn new() -> Self {
        let mut world = Self { creatures: Vec::new(), next_id: 0, seed: 1 };
        world.creatures = (0..CREATURES).map(|_| world.spawn()).collect();
        world
    }

    /// A number from 0 to 1.
    fn random(&mut self) -> f32 {
        self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.seed >> 8) as f32 / (1 << 24) as f32
    }

    fn spawn(&mut self) -> (u32, Creature) {
        self.next_id += 1;
        let at = [(); 2].map(|()| (2.0 * self.random() - 1.0) * HALF_SIDE);
        (self.next_id, Creature { team: (self.random() * 3.0) as u8, at, heading: self.random() })
    }

    /// One team moves, and one creature is replaced.
    pub fn step(&mut self) {
        for i in 0..self.creatures.len() {
            let turn = if self.random() < 0.1 { (self.random() - 0.5) / 8.0 } else { 0.0 };
            let creature @ Creature { team: 0, .. } = &mut self.creatures[i].1 else { continue };
            creature.heading += turn;
            let ((sin, cos), [x, y]) = ((creature.heading * TAU).sin_cos(), creature.at);
            creature.at =
                [x + cos / 10.0, y + sin / 10.0].map(|it| it.clamp(-HALF_SIDE, HALF_SIDE));
        }
        let replaced = (self.random() * CREATURES as f32) as usize;
        self.creatures[replaced] = self.spawn();
    }

    /// What a client sees. The nearer a creature is, the higher its priority.
    pub fn visible(&self) -> impl Iterator<Item = (u32, &Creature, f32)> {
        self.creatures.iter().filter_map(|(id, creature)| {
            let distance = creature.at[0].hypot(creature.at[1]);
            (distance <= SIGHT).then_some((*id, creature, 1.0 / (distance + 10.0)))
        })
    }
}
