//! Box2D 3, through its C API.

use boxdd_sys::ffi::*;

use crate::arena::{Arena, DRAG, Engine, FRICTION, GRAVITY, RADIUS, RESTITUTION, Shard, TICK_S};

const WALLS: u64 = 1;
const SHARDS: u64 = 2;

pub struct Box2d {
    world: b2WorldId,
    shards: Vec<b2BodyId>,
}

fn vector([x, y]: [f32; 2]) -> b2Vec2 {
    b2Vec2 { x, y }
}

impl Box2d {
    pub fn new(arena: &Arena) -> Self {
        // SAFETY: each definition starts from Box2D's own default and outlives the call that reads
        // it, and each id comes from the world made here.
        unsafe {
            let world = b2CreateWorld(&b2WorldDef {
                gravity: vector([0.0, -GRAVITY]),
                enableContinuous: true,
                ..b2DefaultWorldDef()
            });
            let shape = |category: u64, meets: u64| {
                let mut def = b2DefaultShapeDef();
                (def.material.friction, def.material.restitution) = (FRICTION, RESTITUTION);
                (def.filter.categoryBits, def.filter.maskBits) = (category, meets);
                def
            };
            for block in &arena.blocks {
                let body = b2CreateBody(
                    world,
                    &b2BodyDef { position: vector(block.centre()), ..b2DefaultBodyDef() },
                );
                b2CreatePolygonShape(
                    body,
                    &shape(WALLS, SHARDS),
                    &b2MakeBox(block.half()[0], block.half()[1]),
                );
            }
            let shards = arena.shards.iter().map(|shard| {
                let def = b2BodyDef {
                    type_: b2BodyType_b2_dynamicBody,
                    position: vector(shard.position),
                    linearVelocity: vector(shard.velocity),
                    linearDamping: DRAG,
                    motionLocks: b2MotionLocks { linearX: false, linearY: false, angularZ: true },
                    ..b2DefaultBodyDef()
                };
                let body = b2CreateBody(world, &def);
                b2CreateCircleShape(
                    body,
                    &shape(SHARDS, WALLS),
                    &b2Circle { center: vector([0.0; 2]), radius: RADIUS },
                );
                body
            });
            Self { world, shards: shards.collect() }
        }
    }

    /// Casts a ray from each origin along its translation, and returns how many met a wall.
    pub fn cast_rays(&self, rays: &[[[f32; 2]; 2]]) -> usize {
        // SAFETY: the world lives until `drop`, and is not being stepped.
        unsafe {
            let filter = b2QueryFilter { categoryBits: SHARDS, maskBits: WALLS };
            let hits = |[origin, translation]: &&[[f32; 2]; 2]| {
                b2World_CastRayClosest(self.world, vector(*origin), vector(*translation), filter)
                    .hit
            };
            rays.iter().filter(hits).count()
        }
    }
}

impl Engine for Box2d {
    fn step(&mut self) -> u32 {
        // SAFETY: the world lives until `drop`.
        unsafe { b2World_Step(self.world, TICK_S, 1) };
        self.shards.len() as u32
    }

    fn shards(&self) -> Vec<Shard> {
        let read = |body: &b2BodyId| {
            // SAFETY: no body is destroyed before its world.
            let (position, velocity) =
                unsafe { (b2Body_GetPosition(*body), b2Body_GetLinearVelocity(*body)) };
            Shard { position: [position.x, position.y], velocity: [velocity.x, velocity.y] }
        };
        self.shards.iter().map(read).collect()
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: this is the world's only owner.
        unsafe { b2DestroyWorld(self.world) };
    }
}
