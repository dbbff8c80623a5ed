//! Explosions, shots, blows and plain damage.

use wasm_bindgen::prelude::*;
use woundline::{
    Aim, Attack, BodyId, Explosion, Harm, PartId, ProjectileDef, Shot, Side, Source, Throw,
};
use woundline_core::point::Point;

use super::World;
use crate::js::{
    Id, Result, Typed, bad, object,
    read::{self, Options},
    types,
};

const BLAME: &[&str] = &["instigator", "tag"];
const ATTACK: &[&str] = &["instigator", "tag", "mask"];
const EXPLOSION: &[&str] = &["aim", "tile_damage", "pressure", "shards", "effects"];

fn source(options: &Options) -> Result<Source> {
    let [instigator, tag] =
        [options.get("instigator", read::count)?, options.get("tag", read::count)?];
    Ok(Source::direct(instigator.unwrap_or(0), tag.unwrap_or(0)))
}

pub(super) fn blame(options: Option<types::Blame>) -> Result<Source> {
    source(&Options::new(options.as_deref(), &[BLAME])?)
}

fn attack(options: &Options) -> Result<Attack> {
    let source = source(options)?;
    options.apply(Attack::by(source.instigator).tag(source.tag), "mask", read::count, Attack::mask)
}

fn sender(options: &Options) -> Result<Option<BodyId>> {
    options.get("sender", |what, value| BodyId::read(read::number(what, value)?))
}

fn explosion(kind: &JsValue, origin: &JsValue, options: &Options) -> Result<Explosion> {
    let (kind, origin) = (read::text("the explosive", kind)?, read::point("the origin", origin)?);
    let mut explosion = Explosion::at(&kind, origin).attack(attack(options)?);
    explosion = options.apply(explosion, "aim", read::point, Explosion::aimed)?;
    explosion = options.apply(explosion, "tile_damage", read::flag, Explosion::tile_damage)?;
    explosion = options.apply(explosion, "pressure", read::flag, Explosion::pressure)?;
    explosion = options.apply(explosion, "shards", read::flag, Explosion::shards)?;
    options.apply(explosion, "effects", read::flag, Explosion::effects)
}

fn burst(source: Option<Source>, launched: u32, refused: u32) -> types::Burst {
    let burst = source.and_then(|source| source.burst);
    object(&[("burst", &burst), ("launched", &launched), ("refused", &refused)]).typed()
}

#[wasm_bindgen]
impl World {
    /// Sets off an explosive, such as `mine` or `grenade`.
    pub fn explode(
        &mut self,
        explosive: &types::Text,
        origin: &types::Point,
        options: Option<types::ExplosionOptions>,
    ) -> Result<types::Burst> {
        let options = Options::new(options.as_deref(), &[ATTACK, EXPLOSION])?;
        Ok(match self.inner.explode(explosion(explosive, origin, &options)?)? {
            Some(it) => burst(Some(it.source), it.shards + it.secondary_shards, it.refused_shards),
            None => burst(None, 0, 0),
        })
    }

    /// Throws an explosive, at a `target` or with a `velocity`.
    #[wasm_bindgen(js_name = throwExplosive)]
    pub fn throw_explosive(
        &mut self,
        explosive: &types::Text,
        origin: &types::Point,
        options: &types::ThrowOptions,
    ) -> Result<types::Burst> {
        let options = Options::new(
            Some(options),
            &[ATTACK, EXPLOSION, &["target", "velocity", "fuse_s", "sender"]],
        )?;
        let explosion = explosion(explosive, origin, &options)?;
        let throw =
            match (options.get("target", read::point)?, options.get("velocity", read::point)?) {
                (Some(target), None) => Throw::towards(explosion, target),
                (None, Some(Point::Xy(velocity))) => Throw::new(explosion, velocity),
                (None, Some(Point::Xyz(velocity))) => Throw::new_3d(explosion, velocity),
                _ => return Err(bad("a throw needs either a `target` or a `velocity`")),
            };
        let throw = options.apply(throw, "fuse_s", read::float, Throw::fuse_s)?;
        let thrown = match sender(&options)? {
            Some(body) => self.inner.throw_as(body, throw),
            None => self.inner.throw(throw),
        };
        Ok(burst(Some(thrown?.source), 1, 0))
    }

    /// Fires the projectiles of a cartridge, such as `rifle_762`, or of a weapon that has one.
    pub fn fire(
        &mut self,
        cartridge: &types::Text,
        origin: &types::Point,
        direction: &types::Point,
        options: Option<types::ShotOptions>,
    ) -> Result<types::Burst> {
        let options = Options::new(options.as_deref(), &[ATTACK, &["sender"]])?;
        let shot = projectile(cartridge, origin, direction)?.attack(attack(&options)?);
        let fired = match sender(&options)? {
            Some(body) => self.inner.fire_as(body, shot),
            None => self.inner.fire(shot),
        }?;
        Ok(burst(Some(fired.source), fired.projectiles, fired.refused))
    }

    /// Fires a weapon as a ray, which lands at once.
    pub fn shoot(
        &mut self,
        weapon: &types::Text,
        origin: &types::Point,
        direction: &types::Point,
        options: Option<types::ShotOptions>,
    ) -> Result<types::Burst> {
        let options = Options::new(options.as_deref(), &[ATTACK, &["sender"]])?;
        let shot = ray(&self.inner, weapon, origin, direction)?.attack(attack(&options)?);
        let fired = match sender(&options)? {
            Some(body) => self.inner.shoot_as(body, shot),
            None => self.inner.shoot(shot),
        }?;
        Ok(burst(Some(fired.source), fired.chips, fired.refused))
    }

    /// Lands a blow, such as `knife` or `rifle_762`, on a part: from a `side`, or at a `point` along a `direction`.
    pub fn strike(
        &mut self,
        part: f64,
        blow: &types::Text,
        options: Option<types::StrikeOptions>,
    ) -> Result<types::Track> {
        let options = Options::new(
            options.as_deref(),
            &[BLAME, &["side", "structure", "point", "direction"]],
        )?;
        let (world, part) = (&mut self.inner, PartId::read(part)?);
        let blow = world.blow(&read::text("the blow", blow)?)?.source(source(&options)?);
        let (side, structure) =
            (options.get("side", read::word::<Side>)?, options.get("structure", read::text)?);
        let line = (options.get("point", read::point)?, options.get("direction", read::point)?);
        let is_aimed = side.is_some() || structure.is_some();
        let track = match line {
            (None, None) => {
                let aim = structure
                    .iter()
                    .fold(Aim::side(side.unwrap_or_default()), |aim, name| aim.at_structure(name));
                world.strike(part, blow, aim)
            }
            (Some(Point::Xy(point)), Some(Point::Xy(way))) if !is_aimed => {
                world.strike_at(part, blow, point, way)
            }
            (Some(Point::Xyz(point)), Some(Point::Xyz(way))) if !is_aimed => {
                world.strike_at_3d(part, blow, point, way)
            }
            _ => {
                return Err(bad(
                    "give a `point` and a `direction` of one dimension, or else a `side` or a `structure`",
                ));
            }
        };
        Ok(track?.typed())
    }

    /// Damages one layer of a part, past its armour. Returns the damage that it took.
    pub fn hurt(
        &mut self,
        part: f64,
        layer: &types::Layer,
        kind: &types::DamageType,
        amount: f32,
        options: Option<types::Blame>,
    ) -> Result<f32> {
        Ok(self.inner.hurt(PartId::read(part)?, &[harm(layer, kind, amount)?], blame(options)?)?)
    }

    /// Cuts a part off.
    pub fn sever(&mut self, part: f64, options: Option<types::Blame>) -> Result<()> {
        Ok(self.inner.sever_by(PartId::read(part)?, blame(options)?)?)
    }

    /// Destroys a part outright.
    pub fn destroy(&mut self, part: f64, options: Option<types::Blame>) -> Result<()> {
        Ok(self.inner.destroy_by(PartId::read(part)?, blame(options)?)?)
    }

    /// Destroys a body's brain.
    pub fn kill(&mut self, body: f64, options: Option<types::Blame>) -> Result<()> {
        Ok(self.inner.kill_by(BodyId::read(body)?, blame(options)?)?)
    }

    /// Removes all shards, projectiles and thrown things.
    #[wasm_bindgen(js_name = clearShards)]
    pub fn clear_shards(&mut self) -> Result<()> {
        Ok(self.inner.clear_shards()?)
    }

    /// Plays one of the settings' effects of particles.
    #[wasm_bindgen(js_name = playEffect)]
    pub fn play_effect(
        &mut self,
        effect: &types::Text,
        point: &types::Point,
        direction: &types::Point,
    ) -> Result<()> {
        let effect = read::text("the effect", effect)?;
        Ok(match (read::point("the point", point)?, read::point("the direction", direction)?) {
            (Point::Xy(point), Point::Xy(way)) => self.inner.play_effect(&effect, point, way),
            (Point::Xyz(point), Point::Xyz(way)) => self.inner.play_effect_3d(&effect, point, way),
            _ => return Err(bad("the point and the direction are not both 2D or both 3D")),
        }?)
    }
}

pub(super) fn harm(layer: &JsValue, kind: &JsValue, amount: f32) -> Result<Harm> {
    Ok(Harm::new(read::word("the layer", layer)?, read::word("the type of damage", kind)?, amount))
}

pub(crate) fn projectile(
    cartridge: &JsValue,
    origin: &JsValue,
    direction: &JsValue,
) -> Result<ProjectileDef> {
    let cartridge = read::text("the cartridge", cartridge)?;
    Ok(ProjectileDef::of(
        &cartridge,
        read::point("the origin", origin)?,
        read::point("the direction", direction)?,
    ))
}

pub(crate) fn ray(
    world: &woundline::World,
    weapon: &JsValue,
    origin: &JsValue,
    direction: &JsValue,
) -> Result<Shot> {
    let weapon = world.weapon(&read::text("the weapon", weapon)?)?;
    Ok(Shot::of(
        weapon,
        read::point("the origin", origin)?,
        read::point("the direction", direction)?,
    ))
}
