//! Rapier 2D.

use rapier2d::prelude::*;

use peers::arena::{Arena, DRAG, Engine, FRICTION, GRAVITY, RADIUS, RESTITUTION, Shard, TICK_S};

const WALLS: Group = Group::GROUP_1;
const SHARDS: Group = Group::GROUP_2;

pub struct Rapier {
    world: PhysicsWorld,
    shards: Vec<RigidBodyHandle>,
}

fn surface(collider: ColliderBuilder, group: Group, meets: Group) -> ColliderBuilder {
    let groups = InteractionGroups::new(group, meets, InteractionTestMode::And);
    collider.friction(FRICTION).restitution(RESTITUTION).collision_groups(groups)
}

impl Rapier {
    pub fn new(arena: &Arena) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, -GRAVITY);
        world.integration_parameters.dt = TICK_S;
        world.integration_parameters.num_solver_iterations = 1;
        for block in &arena.blocks {
            let wall = ColliderBuilder::cuboid(block.half()[0], block.half()[1])
                .translation(block.centre().into());
            world.insert_collider(surface(wall, WALLS, SHARDS), None);
        }
        let shards = arena.shards.iter().map(|shard| {
            let body = RigidBodyBuilder::dynamic()
                .translation(shard.position.into())
                .linvel(shard.velocity.into())
                .linear_damping(DRAG)
                .lock_rotations()
                .ccd_enabled(true);
            world.insert(body, surface(ColliderBuilder::ball(RADIUS), SHARDS, WALLS)).0
        });
        Self { shards: shards.collect(), world }
    }
}

impl Engine for Rapier {
    fn step(&mut self) -> u32 {
        self.world.step();
        self.shards.len() as u32
    }

    fn shards(&self) -> Vec<Shard> {
        let bodies = self.shards.iter().map(|handle| &self.world.bodies[*handle]);
        bodies
            .map(|body| Shard {
                position: body.translation().into(),
                velocity: body.linvel().into(),
            })
            .collect()
    }
}
