//! Shots that are aimed on a client's screen, and resolved on the server as it saw them.

use std::collections::BTreeMap;

use woundline::*;
use woundline_core::{math::Vec3, random::Random};
use woundline_net::*;

use crate::sim::{gait::*, *};

/// What a client sends to fire: its number for the shot, the tick that it shows, and the line.
type Claim = (u64, f64, [[f32; 3]; 2]);

/// The part that a line meets first on a client's screen, if every line within 3 cm of it does too.
fn aimed_at(screen: &mut World, view: &BodyView, [from, way]: [Vec3; 2]) -> Option<Name> {
    let shapes = Vec::from_iter(view.parts.iter().filter_map(|part| {
        let def = part.geometry.map(ShapeDef::new).or(part.geometry_3d.map(ShapeDef::new_3d))?;
        Some((screen.add_shape(def).unwrap(), part.info.part.name))
    }));
    let margin = 0.03 * metre(screen);
    let [level, up] = if screen.is_3d() {
        woundline_core::math::across(way)
    } else {
        [Vec3::ZERO, way.cross(Vec3::Z)]
    };
    let ring = (0..12)
        .map(|step| woundline_core::math::direction(step as f32 * std::f32::consts::TAU / 12.0));
    let offsets = ring.map(|turn| (level * turn.x + up * turn.y) * margin).chain([Vec3::ZERO]);
    let met = Vec::from_iter(offsets.map(|offset| {
        let [from, to] = [from + offset, from + offset + way * 30.0 * metre(screen)];
        let ray = match screen.is_3d() {
            true => Sweep::ray_3d(from.into(), to.into()),
            false => Sweep::ray(from.truncate().into(), to.truncate().into()),
        };
        screen.cast_shapes(ray).unwrap().map(|hit| hit.shape)
    }));
    shapes.iter().for_each(|(shape, _)| screen.remove_shape(*shape).unwrap());
    let first = met[0].filter(|_| met.iter().all(|each| *each == met[0]))?;
    shapes.iter().find(|(shape, _)| *shape == first).map(|(_, name)| *name)
}

/// Returns how many well-aimed shots there were, and how many of those hit their part.
fn duel(is_3d: bool, datagrams: bool, is_compensated: bool, seed: u64) -> (usize, usize) {
    let settings = Settings::default().with_seed(seed);
    let [world, mut screen] = [0; 2].map(|_| if is_3d { yard(&settings) } else { cave(&settings) });
    let mut session = Session::new(world, ServerOptions::default());
    let home = if is_3d { Vec3::ZERO } else { Vec3::new(100.0, FLOOR, 0.0) };
    let human = Creature::preset("human").unwrap();
    let mut runner = Runner::spawn(&mut session.world, &human, home, BodyDef::new(), 0.0);
    // From the side, 2D outlines lie on each other, and the part that is hit goes by its depth.
    runner.facing = Some(Pose::FRONT);
    session.world.set_history_s(1.0).unwrap();
    session.join(Role::Player, Conditions::new(150, 0.05));
    if datagrams {
        session.use_datagrams(0);
    }
    let (mut random, mut aims, mut hits) =
        (Random::new(seed, 1, 1), BTreeMap::new(), BTreeMap::new());
    for frame in 0..3000_u64 {
        for event in std::mem::take(&mut session.events) {
            let ServerEvent::Input { bytes, .. } = event else { continue };
            let (tag, seen, [from, way]): Claim = serde_json::from_slice(&bytes).unwrap();
            let (world, attack) = (&mut session.world, Attack::by(1).tag(tag));
            if is_compensated {
                world.begin_lag_compensation(seen).unwrap();
            }
            let (pistol, flat) = (world.weapon("pistol").unwrap(), |it: [f32; 3]| [it[0], it[1]]);
            match (is_3d, tag % 2 == 0) {
                (true, true) => world.shoot(Shot::new_3d(pistol, from, way).attack(attack)),
                (false, true) => {
                    world.shoot(Shot::new(pistol, flat(from), flat(way)).attack(attack))
                }
                (true, false) => {
                    world.fire(ProjectileDef::new_3d("rifle", from, way).spread(0.0).attack(attack))
                }
                (false, false) => world.fire(
                    ProjectileDef::new("rifle", flat(from), flat(way)).spread(0.0).attack(attack),
                ),
            }
            .unwrap();
        }
        runner.pose(&mut session.world, frame as f32 / 60.0);
        session.world.begin_step().unwrap();
        // He is to run for the whole test, so each hit is noted and then dropped.
        let pending = Vec::from(session.world.pending_hits());
        for (index, hit) in pending.iter().enumerate() {
            let part = session.world.part_of(hit.shape).unwrap();
            hits.entry(hit.source.tag)
                .or_insert(session.world.bodies().unwrap().part(part).unwrap().part.name);
            session.world.drop_hit(index).unwrap();
        }
        session.run(1);
        let client = &mut session.peers[0].client;
        let Some(view) = client.body(runner.body).filter(|_| frame % 3 == 0 && frame < 2800) else {
            continue;
        };
        let outer = Vec::from_iter(
            view.parts
                .iter()
                .filter_map(|it| landmarks(it.geometry, it.geometry_3d).first().copied()),
        );
        let Some(mark) = outer.get(random.bits() as usize % outer.len().max(1)) else { continue };
        let mut any = || {
            Vec3::from([0; 3].map(|_| random.between([-1.0, 1.0])))
                * Vec3::new(1.0, 1.0, f32::from(is_3d))
        };
        let (mark, aside) = (*mark + any() * 0.1 * metre(&screen), any());
        let way = aside.with_y(-aside.y.abs() * 0.5).normalize();
        let line = [mark - way * 5.0 * metre(&screen), way];
        if let Some(part) = aimed_at(&mut screen, view, line) {
            let claim: Claim = (frame, client.pose_tick(), line.map(Into::into));
            client.send(&serde_json::to_vec(&claim).unwrap()).unwrap();
            aims.insert(frame, part);
        }
    }
    session.settle();
    assert_eq!(
        (session.peers[0].farewell(), session.peers[0].client.counts().repairs),
        (String::new(), 0)
    );
    (aims.len(), aims.iter().filter(|(tag, part)| hits.get(tag) == Some(part)).count())
}

#[test]
fn at_150_ms_and_5_percent_loss_99_percent_of_well_aimed_shots_hit_their_part() {
    for (is_3d, datagrams) in [(false, false), (false, true), (true, false), (true, true)] {
        let runs = [0, 1, 2].map(|seed| duel(is_3d, datagrams, true, seed));
        let (aimed, hit) = runs.iter().fold((0, 0), |sum, run| (sum.0 + run.0, sum.1 + run.1));
        println!("3D: {is_3d}, datagrams: {datagrams}: {hit} of {aimed}");
        assert!(aimed > 250 && hit * 100 >= aimed * 99, "{is_3d} {datagrams}: {hit} of {aimed}");
    }
}

#[test]
fn without_compensation_most_of_them_miss_it() {
    for is_3d in [false, true] {
        let (aimed, hit) = duel(is_3d, true, false, 0);
        println!("3D: {is_3d}: {hit} of {aimed}");
        assert!(hit * 2 < aimed, "{hit} of {aimed}");
    }
}

#[test]
fn through_a_turn_a_fall_or_a_teleport_a_body_is_shown_only_where_the_history_has_it() {
    for (is_3d, rate) in [(false, 30.0), (true, 20.0), (false, 10.0)] {
        let world = if is_3d { yard(&Settings::default()) } else { cave(&Settings::default()) };
        let (mut session, human) = (
            Session::new(world, ServerOptions::default().pose_rate(rate)),
            Creature::preset("human").unwrap(),
        );
        let (metre, world) = (metre(&session.world), &mut session.world);
        world.set_history_s(1.0).unwrap();
        let body = if is_3d {
            world.spawn_3d(&human, [0.0; 3], BodyDef::new())
        } else {
            world.spawn(&human, [0.0; 2], BodyDef::new())
        };
        let (body, mut checked) = (body.unwrap(), 0);
        session.join(Role::Player, Conditions::PERFECT);
        for frame in 0..700_u64 {
            let phase = frame / 37;
            let x = (10.0
                + frame as f32 / 30.0
                + (phase / 3) as f32 * [0.8, 3.0][phase as usize / 9 % 2])
                * metre;
            let (facing, posture) = (
                ((phase + 1) / 3 % 2) as f32 * 180.0,
                Posture::ALL[(phase as usize).div_ceil(3) % 3],
            );
            match is_3d {
                true => session
                    .world
                    .pose_body_3d(body, Pose3d::new([x, 0.0, 0.0]).facing(facing).posture(posture)),
                false => session
                    .world
                    .pose_body(body, Pose::new([x, FLOOR]).facing(facing).posture(posture)),
            }
            .unwrap();
            session.run(1);
            // A screen's frames fall between the ticks.
            for share in [0.3, 0.7] {
                let now = session.now() + std::time::Duration::from_secs_f64(share / 60.0);
                let client = &mut session.peers[0].client;
                client.update(now);
                let Some(view) = client.body(body).filter(|_| frame > 30) else { continue };
                let head = view.parts.iter().find(|part| part.info.part.name == "head").unwrap();
                let middle = landmarks(head.geometry, head.geometry_3d)[0];
                let speck = match is_3d {
                    true => Sweep::ray_3d(middle.into(), (middle + Vec3::Y * 0.001).into()),
                    false => Sweep::ray(
                        middle.truncate().into(),
                        (middle + Vec3::Y * 0.001).truncate().into(),
                    ),
                };
                session.world.begin_lag_compensation(client.pose_tick()).unwrap();
                assert!(
                    session.world.cast_shapes(speck).unwrap().is_some(),
                    "{is_3d} {rate}: at {}",
                    client.pose_tick()
                );
                checked += 1;
            }
        }
        assert!(checked > 1300);
    }
}
