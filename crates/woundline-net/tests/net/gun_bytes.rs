//! What gunfire costs on the wire. `--nocapture` prints the figures.

use woundline::*;
use woundline_net::*;

use crate::{agreement::MODES, sim::*};

const SHOTS: u64 = 100;

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Nothing,
    /// A shape that stops the bullet.
    Post,
    /// A shape that it goes through.
    Door,
    Wall,
}

/// The bytes for each shot, with framing, and how many ticks the last one flew. Clocks and checksums
/// are left out, and so are the events of hits, which go with bodies.
fn cost(mode: Mode, cartridge: &str, from_x: f32, target: Target) -> (u64, u64) {
    let settings = Settings::default().with_map_size(4096, 512).without_particles();
    let mut world = World::new(&settings).unwrap();
    let shape =
        ShapeDef::new(Geometry::Box { centre: [4090.0, 256.0], size: [1.0, 500.0], angle: 0.0 });
    match target {
        Target::Nothing => {}
        Target::Post => _ = world.add_shape(shape).unwrap(),
        Target::Door => _ = world.add_shape(shape.material("plank")).unwrap(),
        Target::Wall => world.fill(TileRect::between([4090, 0], [4090, 511]), "concrete").unwrap(),
    }
    let mut session = Session::new(world, ServerOptions::default().mode(mode).bodies(false));
    session.join(Role::Player, Conditions::PERFECT);
    session.run(10);
    for tag in 0..SHOTS {
        let shot = ProjectileDef::new(cartridge, [from_x, 400.0 + tag as f32], [1.0, 0.0]);
        session.world.fire(shot.attack(Attack::by(1).tag(tag))).unwrap();
        session.run(4);
    }
    let ticks = (4..1000).find(|_| {
        session.run(1);
        session.world.projectile_counts().flying == 0
    });
    session.run(10);
    assert_eq!(session.peers[0].client.counts().repairs, 0);
    let rows = session.peers[0].client.traffic();
    let fixed = ["clock", "checksum", "snapshot", "control"];
    let bytes: u64 = rows.filter(|row| !fixed.contains(&row.kind)).map(|row| row.bytes).sum();
    (bytes.div_ceil(SHOTS), ticks.unwrap())
}

#[test]
fn a_long_flight_costs_no_more_than_a_short_one() {
    for mode in MODES {
        for target in [Target::Nothing, Target::Door] {
            let [near, far] = [4070.0, 2000.0].map(|x| cost(mode, "rifle_762", x, target));
            assert!(far.1 > near.1 + 60, "{near:?} {far:?}");
            assert_eq!(far.0, near.0, "{mode:?}");
        }
    }
}

#[test]
fn a_shot_and_a_contact_cost_tens_of_bytes() {
    for (mode, limits) in
        [(Mode::Seeded, [30, 30, 25, 33, 0]), (Mode::Explicit, [115, 230, 25, 33, 90])]
    {
        let of = |cartridge, target| cost(mode, cartridge, 4070.0, target).0;
        let shot = of("rifle_762", Target::Nothing);
        let [stopped, passed, wall] =
            [Target::Post, Target::Door, Target::Wall].map(|it| of("rifle_762", it) - shot);
        let buckshot = of("buckshot", Target::Nothing);
        println!(
            "{mode:?}: a bullet {shot}, buckshot {buckshot}; more for stopping in a shape {stopped}, \
             passing through one {passed}, and stopping in a wall {wall}"
        );
        let bytes = [shot, buckshot, stopped, passed, wall];
        assert!(bytes.iter().zip(limits).all(|(bytes, limit)| *bytes <= limit), "{bytes:?}");
    }
}
