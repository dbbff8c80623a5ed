//! A battle with enough people and hits in each tick to be shared among threads, in 2D or 3D.

use woundline::*;
use woundline_core::random::Random;

const POOLS: &str = "world.tick_rate = 20\nshards.capacity = 6000\nbodies.wound_capacity = 20000";

/// Stabbed humans, a few armoured, in a row. Seeds differ in their pace of life.
pub(crate) fn crowd(people: u32, is_3d: bool, seed: u64) -> World {
    let settings = format!("{POOLS}\nworld.seed = {seed}");
    let mut world = if is_3d {
        crate::space::field(&settings)
    } else {
        let settings = Settings::from_toml(settings).unwrap().with_map_size(1400, 40);
        let mut world = World::new(&settings.without_particles()).unwrap();
        world.fill(TileRect::between([0, 0], [1399, 7]), "rock").unwrap();
        world
    };
    let creature = Creature::preset(["human", "action"][seed as usize % 2]).unwrap();
    let mut random = Random::new(seed, 0, 0);
    for number in 0..people {
        let (x, def) = (number as f32, BodyDef::new().tag(number.into()));
        let body = match is_3d {
            true => world.spawn_3d(&creature, [x, 0.0, 0.0], def),
            false => world.spawn(&creature, [20.0 + 3.0 * x, 8.0], def),
        };
        let body = body.unwrap();
        if number % 3 == 0 {
            world.wear(body, ["vest", "helmet"][number as usize % 2]).unwrap();
        }
        for name in ["arm_left", "leg_right"] {
            let part = world.bodies().unwrap().find_part(body, name).unwrap();
            let stab = Harm::new(Layer::Muscle, DamageType::Puncture, random.between([0.1, 30.0]));
            world.hurt(part, &[stab], Source::default()).unwrap();
        }
    }
    world
}

/// One tick, whose calls depend on the tick and the state alone. Blasts fall among the first 40.
pub(crate) fn battle_tick(world: &mut World) {
    let mut random = Random::new(world.settings().seed(), world.tick(), 0);
    let place = random.between([0.0, 40.0]);
    let is_due = world.tick() % 25 == 3;
    for kind in ["dynamite", "grenade"].into_iter().filter(|_| is_due) {
        let blast = match world.is_3d() {
            true => Explosion::new_3d(kind, [place, 0.3, 0.6]),
            false => Explosion::new(kind, [20.0 + 3.0 * place, 9.0]),
        };
        world.explode(blast.attack(Attack::by(world.tick()))).unwrap();
    }
    let bodies = Vec::from_iter(world.bodies().unwrap().bodies());
    let body = bodies[random.count([0, bodies.len() as u32 - 1]) as usize];
    let (posture, facing) = (Posture::ALL[random.count([0, 3]) as usize], 9.0 * place);
    let advice = world.bodies().unwrap().advice(body).unwrap();
    advice.first().into_iter().for_each(|it| world.treat(it.part, it.treatment).unwrap());
    match world.is_3d() {
        true => {
            world.pose_body_3d(body, Pose3d::new([place, 0.0, 1.0]).facing(facing).posture(posture))
        }
        false => world
            .pose_body(body, Pose::new([20.0 + 3.0 * place, 8.0]).facing(facing).posture(posture)),
    }
    .unwrap();
    world.step();
}
