//! The calls for projectiles, thrown things and lag compensation, as a part of the `calls` target.

use woundline::*;

use crate::draw::Draw;

pub const CALLS: u8 = 11;

impl Draw<'_, '_> {
    fn cartridge(&mut self, attack: Attack) -> ProjectileDef {
        let name =
            self.among(&["pistol_9mm", "rifle_556", "heavy_50", "buckshot", "rifle", "mine"]);
        let shot = ProjectileDef::new(name, self.point(), self.vector(1.0)).attack(attack);
        match self.any::<u8>() % 6 {
            0 | 1 => shot.speed_mps(self.number(600.0)),
            2 => shot.spread(self.number(30.0)),
            3 => shot.skip_group((self.any::<u8>() % 3).into()),
            _ => shot,
        }
    }

    fn throw(&mut self, attack: Attack) -> Throw {
        let charge = if self.any() {
            Explosion::new(self.among(&["mine", "gravbag", "rifle"]), self.point())
        } else {
            Explosion::custom(self.number(12.0), self.number(2000.0), self.point())
        };
        let charge = charge.attack(attack).tile_damage(self.any());
        let throw = if self.any() {
            Throw::new(charge, self.vector(120.0))
        } else {
            Throw::at(charge, self.point())
        };
        match self.any::<u8>() % 4 {
            0 => throw.skip_group((self.any::<u8>() % 3).into()),
            _ => throw.fuse_s(self.number(1.0)),
        }
    }
}

pub fn on_missiles(call: u8, world: &mut World, draw: &mut Draw<'_, '_>) -> Result<()> {
    let body = draw.id(&Vec::from_iter(world.bodies()?.bodies()), BodyId::from_bits);
    let attack = Attack::by((draw.any::<u8>() % 4).into());
    match call {
        0..3 => world.fire(draw.cartridge(attack)).map(drop),
        3 => world.fire_as(body, draw.cartridge(attack)).map(drop),
        4 | 5 => world.throw(draw.throw(attack)).map(drop),
        6 => world.throw_as(body, draw.throw(attack)).map(drop),
        7 => world.set_history_s(draw.number(2.0).into()),
        8 => {
            let seen = world.tick() as f64 - f64::from(draw.number(20.0));
            world.begin_lag_compensation(seen).map(drop)
        }
        9 => world.end_lag_compensation(),
        _ => world.set_air_velocity(draw.vector(60.0)),
    }
}
