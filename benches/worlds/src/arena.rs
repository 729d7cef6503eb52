//! A generated world: 2,000 entities to each 512 by 512 m, at 30 ticks a second.

use std::f32::consts::TAU;

use delta_pack::DeltaPack;
use flagpack::FlagPack;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::View;

const SIGHT: f32 = 80.0;
const STRIDE: f32 = 3.0 / 30.0;

/// Both libraries are given the rotation already packed, since delta-pack has no quaternions.
#[derive(Clone, Debug, PartialEq, FlagPack, DeltaPack)]
#[flagpack(delta)]
pub struct Entity {
    #[flag(bit)]
    #[delta_pack(range(min = 0, max = 15))]
    kind: u8,
    #[flag(bit, relative)]
    #[wire(as = u24, scale = 1.0 / 64.0)]
    #[delta_pack(precision = 0.015625)]
    x: f32,
    #[flag(bit, relative)]
    #[wire(as = u24, scale = 1.0 / 64.0)]
    #[delta_pack(precision = 0.015625)]
    y: f32,
    #[flag(bit, relative)]
    #[wire(as = u24, scale = 1.0 / 64.0)]
    #[delta_pack(precision = 0.015625)]
    z: f32,
    #[flag(bit)]
    rotation: u32,
    #[flag(bit)]
    #[delta_pack(range(min = 0, max = 100))]
    health: u8,
    #[flag(bit)]
    #[delta_pack(range(min = 0, max = 15))]
    animation: u8,
    #[flag(bit)]
    #[delta_pack(range(min = 0, max = 15))]
    status: u8,
}

#[derive(FlagPack)]
struct Rotation(#[wire(smallest_three = 10)] [f32; 4]);

struct Body {
    id: u32,
    at: [f32; 2],
    heading: f32,
    moves: bool,
}

impl Body {
    fn new(id: u32, side: f32, rng: &mut SmallRng) -> Self {
        let at = [(); 2].map(|()| rng.random_range(0.0..side));
        Self { id, at, heading: rng.random_range(0.0..TAU), moves: rng.random_bool(0.3) }
    }

    fn entity(&self) -> Entity {
        let (sin, cos) = (self.heading / 2.0).sin_cos();
        let rotation =
            flagpack::from_slice(&flagpack::to_vec(&Rotation([0.0, sin, 0.0, cos])).unwrap())
                .unwrap();
        let [x, z] = self.at.map(|it| (it * 64.0).round() / 64.0);
        Entity {
            kind: self.id as u8 % 16,
            x,
            y: 2.0,
            z,
            rotation,
            health: 100,
            animation: self.moves.into(),
            status: 0,
        }
    }
}

/// What each client sees at each tick, with `density` times the usual entities.
pub fn views(density: usize, clients: usize, ticks: usize) -> Vec<Vec<View<Entity>>> {
    let (rng, side, count) = (&mut SmallRng::seed_from_u64(1), 512.0, 2000 * density);
    let mut bodies: Vec<_> = (0..count as u32).map(|id| Body::new(id, side, rng)).collect();
    let (mut new_ids, mut views) = (count as u32.., vec![Vec::new(); clients]);
    for _ in 0..ticks {
        for body in bodies.iter_mut().filter(|body| body.moves) {
            if rng.random_bool(0.1) {
                body.heading += rng.random_range(-0.5..0.5);
            }
            let (sin, cos) = body.heading.sin_cos();
            body.at = [body.at[0] + sin * STRIDE, body.at[1] + cos * STRIDE]
                .map(|it| it.clamp(0.0, side));
        }
        for id in new_ids.by_ref().take(2 * density) {
            bodies[rng.random_range(clients..count)] = Body::new(id, side, rng);
        }
        for (client, views) in bodies.iter().zip(&mut views) {
            let is_near = |body: &&Body| {
                (body.at[0] - client.at[0]).hypot(body.at[1] - client.at[1]) <= SIGHT
            };
            let mut view: View<Entity> =
                bodies.iter().filter(is_near).map(|body| (body.id, body.entity())).collect();
            view.sort_by_key(|entry| entry.0);
            views.push(view);
        }
    }
    views
}
