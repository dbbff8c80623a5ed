//! A small, busy world, and what must hold of any world that a target has reached.

use std::{io, sync::LazyLock};

use woundline::{
    Aim, Blow, Creature, ParticlePool, Pose, Posture, Result, Settings, World,
    console::{Console, Record, Script},
};

/// Small pools, so that they fill, and so that a world is quick to make.
pub const SETTINGS: &str = "terrain = { width = 48, height = 24 }\nshards.capacity = 120\nhits.shape_capacity = 60\n\
    projectiles.capacity = 24\nthrown.capacity = 4\n\
    particles = { lit_capacity = 64, glowing_capacity = 64, spark_capacity = 64 }\n\
    bodies = { capacity = 6, part_capacity = 80, wound_capacity = 60, attachment_capacity = 12 }";

pub const BUSY: &str = "fill dirt 0,0 47,7\nfill metal 30,8 31,12\nfill water 2,6 6,7\nspawn alice 20,8\nspawn bob classic 26,8\n\
    wear alice vest\nhold bob rifle\nshrapnel_explode gravbag 21,8.5 by bob\nwait 0.2\nwound alice.leg_left arterial\n\
    treat alice.leg_left tourniquet\ntreat alice painkiller\neffect bob.torso poison\ndetachbodypart alice.hand_left\n\
    shrapnel_debris 6 9 12,9\nwait 0.5\nshrapnel_debris 6 30 24,12\nshrapnel_shot pistol L bob\nface alice 30\n\
    posture alice crouching\nstrike alice.liver knife left by bob\neffect alice.arm_right burning by bob\n\
    cover door plank 14,8 14.2,12\nair_velocity 3,0\nhistory 0.05\nlag 0.02\nthrow gravbag 10,10 40,9 2\nshoot buckshot 2,10 alice";

pub static CREATURES: LazyLock<[Creature; 4]> = LazyLock::new(|| {
    let [human, classic, action] =
        ["human", "classic", "action"].map(|name| Creature::preset(name).unwrap());
    [
        human,
        classic,
        action,
        Creature::from_toml("spider", include_str!("../../creatures/spider.toml")).unwrap(),
    ]
});

static SMALL: LazyLock<Settings> = LazyLock::new(|| Settings::from_toml(SETTINGS).unwrap());

/// Longer waits would leave time for few inputs.
const LONGEST_WAIT: u64 = 40;

pub fn empty() -> World {
    World::new(&SMALL).unwrap()
}

pub fn busy() -> World {
    static BUSY_STATE: LazyLock<woundline::Snapshot> = LazyLock::new(|| {
        let mut world = empty();
        assert_eq!(play(&mut world, BUSY.as_bytes()).unwrap(), 0);
        world.snapshot().unwrap()
    });
    let mut world = empty();
    world.restore(&BUSY_STATE).unwrap();
    world
}

/// Runs every line, and returns how many were refused.
pub fn play(world: &mut World, text: &[u8]) -> Result<usize> {
    let script = Script::parse(world, text, |_| Err(io::ErrorKind::NotFound.into()))?;
    let (mut console, mut refused) = (Console::new(), 0);
    for command in script.commands() {
        let before = world.hash();
        match console.run(world, command) {
            Ok(reply) => {
                reply.records.iter().for_each(show);
                (0..reply.wait_ticks.min(LONGEST_WAIT)).for_each(|_| world.step());
            }
            Err(error) => {
                assert_eq!(world.hash(), before, "a refused line has changed the world: {error}");
                refused += 1;
            }
        }
    }
    Ok(refused)
}

pub fn show(record: &Record) {
    let text = record.to_string() + &record.to_json();
    assert!(!text.contains('\x1b'), "a record could steer a terminal: {text:?}");
}

/// Checks that a world can be stepped and read, and that its save continues as it does.
pub fn examine(world: &mut World) {
    for _ in 0..13 {
        world.step();
    }
    world
        .events()
        .iter()
        .take(200)
        .filter_map(|event| Record::of_event(world, event))
        .for_each(|record| show(&record));
    world.shard_instances(&mut Vec::new());
    let projectiles = world.projectiles().map(|each| [each.position, each.velocity]);
    let thrown = world.thrown().map(|each| [each.position, each.velocity]);
    assert!(projectiles.chain(thrown).flatten().flatten().all(f32::is_finite));
    for pool in ParticlePool::ALL {
        world.particle_instances(*pool, &mut Vec::new());
    }
    if let Ok(bodies) = world.bodies() {
        for body in bodies.bodies() {
            bodies.vitals(body).unwrap();
            bodies.autopsy(body).unwrap();
            for track in bodies.tracks(body).unwrap() {
                assert!(
                    track.lines.iter().flatten().flatten().all(|each| each.is_finite()),
                    "{track}"
                );
            }
            bodies.signs(body).unwrap();
            bodies.advice(body).unwrap();
            for part in bodies.parts(body).unwrap() {
                bodies.part(part).unwrap();
                bodies.wounds(part).unwrap().for_each(drop);
            }
        }
    }
    let (file, mut twin) = (world.save().unwrap(), empty());
    twin.load(&file).unwrap();
    for _ in 0..7 {
        world.step();
        twin.step();
    }
    assert_eq!(twin.hash(), world.hash(), "a save has another future");
}

/// Makes a game's usual calls on each body. They may be refused, but must not panic.
pub fn disturb(world: &mut World) {
    let Ok(bodies) = world.bodies() else { return };
    for body in Vec::from_iter(bodies.bodies()) {
        let [x, y] = world.body_position(body).unwrap();
        _ = world.move_body(body, [x + 0.5, y]);
        _ = world.explode(woundline::Explosion::new("gravbag", [x + 1.0, y + 0.5]));
        _ = world.transfuse(body, 100.0);
        _ = world.pose_body(body, Pose::new([x, y]).facing(200.0).posture(Posture::Prone));
        for part in Vec::from_iter(world.bodies().unwrap().parts(body).unwrap().step_by(5)) {
            _ = world.strike(part, Blow::bullet(8.0, 9.0, 350.0), Aim::default());
        }
        if let Some(part) = world.bodies().unwrap().parts(body).unwrap().last() {
            _ = world.sever(part);
        }
    }
}
