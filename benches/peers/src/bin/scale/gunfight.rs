//! A crowd at one density, in which everybody moves and a tenth attack in each frame.

use std::time::Instant;

use woundline::{
    BodyDef, BodyId, Creature, Explosion, ProjectileDef, Result, Settings, Shot, TileRect, World,
};

const FRAMES: u32 = 10;
const ACROSS: u32 = 100;
/// In tiles, between people and between floors.
const SPACING: [u32; 2] = [20, 10];

#[derive(Clone, Copy)]
pub enum Attack {
    Ray,
    Projectile,
    /// Its pressure, without shards or a crater.
    Blast,
}

fn home(index: u32) -> [f32; 2] {
    [(index % ACROSS * SPACING[0] + 10) as f32, (index / ACROSS * SPACING[1] + 1) as f32]
}

/// The milliseconds of a whole frame: moving, attacking and the step.
pub fn run(people: u32, attack: Attack) -> Result<f64> {
    let (width, floors) = (ACROSS * SPACING[0], people / ACROSS);
    let pools = format!(
        "hits.shape_capacity = {}\nbodies = {{ capacity = {people}, part_capacity = {}, wound_capacity = {} }}\n\
         explosives.mine.shards = [0, 0]",
        people * 10,
        people * 20,
        people * 40,
    );
    let settings = Settings::from_toml(pools)?.with_map_size(width, floors * SPACING[1]);
    let (mut world, human) =
        (World::new(&settings.without_particles())?, Creature::preset("human")?);
    for y in (0..floors).map(|floor| floor * SPACING[1]) {
        world.fill(TileRect::between([0, y], [width - 1, y]), "bedrock")?;
    }
    let spawn = |index: u32| world.spawn(&human, home(index), BodyDef::new());
    let bodies: Vec<BodyId> = (0..people).map(spawn).collect::<Result<_>>()?;
    let pistol = world.weapon("pistol")?;

    let start = Instant::now();
    for frame in 0..FRAMES {
        for (index, body) in (0..).zip(&bodies) {
            let [x, y] = home(index);
            world.move_body(*body, [x + frame as f32 * 0.1, y])?;
            if (index + frame) % 10 != 0 {
                continue;
            }
            let (chest, right) = ([x, y + 2.8], [1.0, 0.0]);
            match attack {
                Attack::Ray => _ = world.shoot_as(*body, Shot::new(pistol, chest, right))?,
                Attack::Projectile => {
                    world.fire_as(*body, ProjectileDef::new("pistol", chest, right))?;
                }
                Attack::Blast => _ = world.explode(Explosion::new("mine", [x + 4.0, y + 1.0]))?,
            }
        }
        world.step();
        world.clear_events();
    }
    let ms = start.elapsed().as_secs_f64() * 1e3 / f64::from(FRAMES);
    assert!(world.bodies()?.wound_counts().held > people / 2, "the attacks must land");
    Ok(ms)
}
