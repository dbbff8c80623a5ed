//! Shots: a ray with a muzzle blast at one end, and a hit or an impact at the other.

use woundline_core::{
    Result,
    math::{self, IVec2, Vec2},
    source::SourceKind,
};

use super::{hits, launch::Emitter, tiles::TileEditor};
use crate::{
    events::{Cue, CueKind, Event, Fired, Hit},
    input::{Attack, Burst, Impact, Shot},
    rules::bullet,
    settings::{MaterialKind, Weapon},
    shapes::ShapeId,
    shards::{RandomStream, ShardData},
    state::{Config, Output, State, Targets},
    terrain::{Terrain, Walk, safe_direction, unit_direction},
};

/// The share of its path that a shot travelled before it met a shape, and that shape.
pub(crate) type ShapeStop = Option<(f32, ShapeId)>;

/// Checks where a weapon is and points, and returns its flash.
pub(crate) fn muzzle_cue(terrain: &Terrain, shot: &Shot) -> Result<Cue> {
    Ok(Cue {
        kind: CueKind::Muzzle(shot.weapon.power(), shot.weapon.muzzle_reach()),
        point: terrain.start_point(shot.origin)?,
        normal: Vec2::ZERO,
        direction: unit_direction("the direction", shot.direction)?,
        material: None,
    })
}

/// A replica has no shapes, so it passes the server's result as `stop`.
pub(crate) fn shoot(
    config: &Config,
    state: &mut State,
    targets: &mut Targets,
    output: &mut Output,
    shot: &Shot,
    stop: ShapeStop,
) -> Result<(Fired, ShapeStop)> {
    let (rules, frame) = (&config.settings.shots, state.terrain.frame);
    let muzzle = muzzle_cue(&state.terrain, shot)?;
    let (origin, direction, power) = (muzzle.point, muzzle.direction, shot.weapon.power());
    let range =
        shot.range.map_or(Ok(rules.range), |range| frame.length_in("the range", range, 1e5))?;
    let mut bullet = Bullet::new(config, state, shot.weapon, shot.attack, shot.as_metal);
    let source = bullet.chips.template.source(SourceKind::Bullet, &config.tuning);
    output.cues.push(muzzle);

    let wall = state.terrain.ray(origin, origin + direction * range).filter(|_| range > 0.0);
    let path = direction * wall.map_or(range, |wall| range * wall.fraction);
    let found = targets.shapes.cast_ray(origin, path, shot.attack.mask, shot.skipped);
    let stop = stop.or(found.map(|(share, slot)| (share, ShapeId(targets.shapes.all.key(slot)))));
    let wall = wall.filter(|_| stop.is_none());
    let end = wall.map_or(origin + path * stop.map_or(1.0, |stop| stop.0), |wall| wall.point);
    if output.cues.enabled
        && let Some(cue) = splash(&state.terrain, muzzle, end, power)
    {
        output.cues.push(cue);
    }

    let mut fired = Fired {
        source,
        power,
        origin: frame.point_out(origin),
        end: frame.point_out(end),
        shape: stop.map(|(_, shape)| shape),
        tile: wall.map(|wall| [wall.tile.x as u32, wall.tile.y as u32]),
        chips: 0,
    };
    // The event goes before the damage that it does, and its chips are filled in afterwards.
    let event = output.events.len();
    output.events.push(Event::Shot(fired));
    if let Some((_, slot)) = found {
        // From just outside the shape, where its normal is well defined.
        let hit = hits::blank(&targets.shapes, frame, slot, end - direction * 0.01, source);
        let damage = rules.damage_of(&shot.weapon);
        targets.hits.push(Hit { damage, point: fired.end, direction: direction.into(), ..hit });
    }
    if let Some(wall) = wall {
        let normal = wall.normal.normalize_or(-direction);
        let contact = BulletContact { tile: wall.tile, point: wall.point, normal, direction };
        bullet.strike(config, state, output, &contact);
        fired.chips = bullet.chips.burst.shards;
        output.events[event] = Event::Shot(fired);
    }
    Ok((fired, stop))
}

/// Lands a bullet that the game traced. Returns its chips, or `None` if it was harmless.
pub(crate) fn impact(
    config: &Config,
    state: &mut State,
    output: &mut Output,
    impact: &Impact,
) -> Result<Option<Burst>> {
    /// How far to either side of the face the game's own ray may have ended, in tiles.
    const TOLERANCE: f32 = 0.25;
    let terrain = &state.terrain;
    let near = terrain.point_on_map(impact.point)?;
    let normal = unit_direction("the normal", impact.normal)?;
    let direction =
        impact.direction.map_or(Ok(-normal), |way| unit_direction("the direction", way))?;
    let face = terrain.ray(near + normal * TOLERANCE, near - normal * TOLERANCE);
    let (point, tile) = match face.filter(|face| face.normal != Vec2::ZERO) {
        Some(face) => (face.point, face.tile),
        None => (terrain.air_side(near), math::floor2(near)),
    };
    let contact = BulletContact { tile, point, normal, direction };
    if impact.harmless {
        output.cues.push(contact.cue(terrain, &impact.weapon, impact.as_metal));
        return Ok(None);
    }
    let mut bullet = Bullet::new(config, state, impact.weapon, impact.attack, impact.as_metal);
    bullet.strike(config, state, output, &contact);
    Ok(Some(bullet.chips.burst))
}

/// The splash where a shot first enters a liquid, if it does.
fn splash(terrain: &Terrain, muzzle: Cue, end: Vec2, power: f32) -> Option<Cue> {
    if terrain.is_liquid(math::floor2(muzzle.point)) {
        return None;
    }
    let walk = Walk::new(muzzle.point, end);
    let mut on_map = walk.clone().map_while(|step| Some((step, terrain.material(step.tile)?)));
    let (step, liquid) = on_map.find(|(_, material)| material.kind == MaterialKind::Liquid)?;
    let (point, normal, material) = (walk.contact(step), step.side.normal(), Some(liquid.id));
    Some(Cue { kind: CueKind::Splash(power), point, normal, material, ..muzzle })
}

/// Where a bullet meets a tile.
struct BulletContact {
    tile: IVec2,
    point: Vec2,
    normal: Vec2,
    direction: Vec2,
}

impl BulletContact {
    fn cue(&self, terrain: &Terrain, weapon: &Weapon, as_metal: bool) -> Cue {
        let Self { tile, point, normal, direction } = *self;
        let solid = terrain.material(tile).filter(|material| material.kind.is_solid());
        let kind = CueKind::Impact(weapon.power(), as_metal);
        Cue { kind, point, normal, direction, material: solid.map(|material| material.id) }
    }
}

/// One bullet. It takes a burst number, whether or not it throws any chips.
struct Bullet {
    weapon: Weapon,
    as_metal: bool,
    chips: Emitter,
}

impl Bullet {
    fn new(
        config: &Config,
        state: &mut State,
        weapon: Weapon,
        attack: Attack,
        as_metal: bool,
    ) -> Self {
        let index = config.tuning.weapons.iter().position(|name| *name == weapon.name).unwrap_or(0);
        Self { weapon, as_metal, chips: Emitter::new(state, attack, index as u8, true) }
    }

    fn strike(
        &mut self,
        config: &Config,
        state: &mut State,
        output: &mut Output,
        at: &BulletContact,
    ) {
        output.cues.push(at.cue(&state.terrain, &self.weapon, self.as_metal));
        let kind = |tile: IVec2| state.terrain.material(tile).map(|material| material.kind);
        let is_metal = self.as_metal || kind(at.tile) == Some(MaterialKind::Metallic);
        if is_metal && kind(math::floor2(at.point)).is_some_and(|kind| !kind.is_solid()) {
            self.throw_chips(config, state, at);
        }
        let source = self.chips.template.source(SourceKind::Bullet, &config.tuning);
        let damage = bullet::terrain_damage(&self.weapon);
        TileEditor::new(config, state, output).damage_one(at.tile, damage, source);
    }

    fn throw_chips(&mut self, config: &Config, state: &mut State, at: &BulletContact) {
        let (rules, tuning) = (&config.settings.shots, &config.tuning);
        let (count, speeds) = bullet::chips(rules, &self.weapon);
        for _ in 0..count {
            let mut random = RandomStream::Launch.random(config.seed, self.chips.next_id(), 0);
            let class = tuning.chip_mix.pick(&mut random);
            let turn = random.between([-bullet::CHIP_SPREAD, bullet::CHIP_SPREAD]);
            let heading = math::direction(turn).rotate(safe_direction(at.direction, at.normal));
            let velocity = safe_direction(heading, at.normal) * random.between(speeds);
            let data = ShardData {
                class,
                material: tuning.chip_material,
                damage_percent: (rules.chip_damage * 100.0 + 0.5) as u8,
                cold_at: state.cooling.cold_at(tuning.class(class).entry.heat),
                ..self.chips.template
            };
            self.chips.emit(config, state, data, at.point, velocity);
        }
    }
}
