//! A fight with every cartridge, rays and thrown charges, through tiles, a moving door and people.

use woundline::*;
use woundline_net::*;

use crate::sim::*;

const CARTRIDGES: [&str; 5] = ["rifle_762", "buckshot", "pistol_9mm", "heavy_50", "rifle_556"];

pub(crate) struct Firefight {
    pub(crate) session: Session,
    door: ShapeId,
    shooter: BodyId,
    /// The tracers that each peer has shown.
    pub(crate) tracers: Vec<Vec<Tracer>>,
}

fn door_at(y: f32, angle: f32) -> Geometry {
    Geometry::Box { centre: [60.0, y], size: [0.2, 4.0], angle }
}

impl Firefight {
    pub(crate) fn new(options: ServerOptions, seed: u64) -> Self {
        let mut world = cave(&Settings::default().with_seed(seed));
        for (material, from, to) in [
            ("glass", [40, 16], [40, 40]),
            ("wood", [100, 16], [100, 22]),
            ("water", [120, 13], [150, 15]),
            ("metal", [200, 16], [200, 30]),
        ] {
            world.fill(TileRect::between(from, to), material).unwrap();
        }
        let door = world.add_shape(ShapeDef::new(door_at(18.0, 0.0)).material("plank")).unwrap();
        let roof = Geometry::Box { centre: [50.0, 22.0], size: [16.0, 0.4], angle: 0.0 };
        world.add_shape(ShapeDef::new(roof).material("metal")).unwrap();
        let mut session = Session::new(world, options);
        let shooter = session.spawn("zoe", "human", 20.0);
        for (name, x) in [("alice", 70.0), ("bob", 74.0), ("carol", 110.0)] {
            session.spawn(name, "human", x);
        }
        Self { session, door, shooter, tracers: Vec::new() }
    }

    pub(crate) fn fight(&mut self, frames: u64) {
        for _ in 0..frames {
            self.act().unwrap();
            self.run(1);
        }
    }

    pub(crate) fn run(&mut self, frames: u64) {
        for _ in 0..frames {
            self.session.run(1);
            self.tracers.resize(self.session.peers.len(), Vec::new());
            for (all, peer) in self.tracers.iter_mut().zip(&self.session.peers) {
                all.extend(peer.client.world().map_or(&[][..], World::tracers));
            }
        }
    }

    /// Runs until every fuse has ended and every shard is at rest.
    pub(crate) fn finish(&mut self) {
        self.run(240);
        self.session.run_until_still();
    }

    fn act(&mut self) -> Result<()> {
        let (world, tick) = (&mut self.session.world, self.session.frames);
        let swing = |period: u64| (tick % period).abs_diff(period / 2) as f32 / period as f32;
        world.move_shape(self.door, door_at(17.0 + swing(70) * 8.0, swing(46) * 2.0))?;
        let (muzzle, attack) = ([20.0, FLOOR + 3.0], Attack::by(1).tag(tick));
        let aim = [1.0, [0.0, 0.1, -0.005, -0.03, 0.005, 0.3, 0.09][(tick / 4 % 7) as usize]];
        if tick % 4 == 0 {
            let shot = ProjectileDef::new(CARTRIDGES[(tick / 4 % 5) as usize], muzzle, aim);
            world.fire_as(self.shooter, shot.attack(attack))?;
        }
        if tick % 20 == 6 {
            let ray = Shot::new(world.weapon("heavy_rifle")?, muzzle, [1.0, -0.002]);
            world.shoot_as(self.shooter, ray.attack(attack))?;
        }
        if tick % 50 == 10 {
            let charge = Explosion::new("gravbag", muzzle).attack(attack);
            let target = [[55.0, 22.2], [60.0, 18.0], [130.0, FLOOR]][(tick / 50 % 3) as usize];
            world.throw_as(self.shooter, Throw::at(charge, target).fuse_s(3.5))?;
        }
        if tick % 64 == 0 {
            world.set_air_velocity([swing(200) * 40.0 - 10.0, 1.0])?;
        }
        Ok(())
    }
}
