//! The calls for blows, poses and blame, as a part of the `calls` target.

use woundline::*;

use crate::draw::Draw;

pub const CALLS: u8 = 16;

impl Draw<'_, '_> {
    fn blow(&mut self, world: &World) -> Result<Blow> {
        let blow = match self.any::<u8>() % 6 {
            0 | 1 => world.blow(self.among(&[
                "rifle",
                "pistol",
                "knife",
                "axe",
                "club",
                "bite",
                "rifle_556",
                "spoon",
            ]))?,
            2 => Blow::bullet(self.number(50.0), self.number(20.0), self.number(1200.0)),
            3 => Blow::fall(self.number(200.0), self.number(30.0)),
            _ => Blow::new(self.among(BlowKind::ALL), self.number(120.0), self.number(1.2)),
        };
        let blow = match self.any::<u8>() % 6 {
            0 => blow.width_mm(self.number(240.0)),
            1 => blow.heat(self.number(1.0)),
            2 => blow.distance_m(self.number(2.0)),
            3 => blow.tumbles_after_m(self.number(0.3)),
            _ => blow,
        };
        Ok(blow.source(Source::direct((self.any::<u8>() % 4).into(), 0)))
    }

    fn aim(&mut self) -> Aim {
        let aim = if self.any() {
            Aim::side(self.among(Side::ALL))
        } else {
            let [x, z] = self.vector(0.4);
            Aim::line([x, self.number(1.8), z], [(); 3].map(|()| self.number(2.0) - 1.0))
        };
        match self.any::<u8>() {
            ..64 => aim.at_structure(self.among(&[
                "spine",
                "aorta",
                "ribs",
                "kidneys",
                "femoral_left",
                "gills",
            ])),
            _ => aim,
        }
    }

    fn sweep(&mut self) -> Sweep {
        let from = self.point();
        if self.any() {
            Sweep::ray(from, self.point())
        } else {
            Sweep::outline(self.geometry(from), self.vector(20.0))
        }
    }
}

pub fn on_attacks(call: u8, world: &mut World, draw: &mut Draw<'_, '_>) -> Result<()> {
    let body = draw.id(&Vec::from_iter(world.bodies()?.bodies()), BodyId::from_bits);
    let (part, source) = (draw.part(world)?, Source::direct((draw.any::<u8>() % 4).into(), 0));
    match call {
        0..4 => {
            let (blow, aim) = (draw.blow(world)?, draw.aim());
            let traced = world.trace(part, blow, aim);
            let struck = world.strike(part, blow, aim);
            assert_eq!(traced, struck, "a strike has not gone as its trace did");
            struck.map(drop)
        }
        4 => world.strike_at(part, draw.blow(world)?, draw.point(), draw.vector(1.0)).map(drop),
        5 => world.cast_shapes(draw.sweep()).map(drop),
        6 => world.cast_shapes_as(body, draw.sweep()).map(drop),
        7 | 8 => {
            let own = Vec::from_iter(world.bodies()?.parts(body)?);
            let parts = Vec::from_iter((0..draw.any::<u8>() % 3).map(|_| {
                PartPose::new(draw.id(&own, PartId::from_bits), draw.vector(3.0), draw.number(7.0))
            }));
            let pose = Pose::new(draw.point()).parts(&parts);
            let pose = if draw.any() { pose.facing(draw.number(360.0)) } else { pose };
            world.pose_body(
                body,
                if draw.any() { pose.posture(draw.among(Posture::ALL)) } else { pose },
            )
        }
        9 => {
            let loose = draw.id(&Vec::from_iter(world.bodies()?.loose_parts()), PartId::from_bits);
            world.place_part(loose, draw.point(), draw.vector(60.0))
        }
        10 => world.despawn_with_pieces(body),
        11 if draw.any() => world.sever_by(part, source),
        11 => world.destroy_by(part, source),
        12 => world.kill_by(body, source),
        13 => world.add_effect_by(part, draw.among(&["poison", "burning"]), [0.0; 4], source),
        14 => world.set_air_by(body, Air::Oxygen(draw.amount(100.0)), source),
        _ => world.give_drug_by(part, draw.among(&["painkiller", "stimulant", "tea"]), source),
    }
}
