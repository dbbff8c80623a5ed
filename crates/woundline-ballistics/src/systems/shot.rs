//! Shots that land at once: a ray with a muzzle blast at one end, or a bullet that the game traced.

use woundline_core::{
    Result,
    math::{self, Vec3},
    penetration::{PLAIN_BULLET_G, PLAIN_BULLET_MM},
    point,
    source::{ShardId, SourceKind},
};

use super::{
    editor::Editor,
    launch::{Emitter, turned},
    passage::{Obstacle, Passage, Strike},
};
use crate::{
    events::{Cue, CueKind, Event, Fired},
    flight::legs::Ahead,
    input::{Attack, Burst, Impact, Shot},
    level::Surface,
    missiles::Projectile,
    rules::{bullet, drag},
    scenery::Scenery,
    settings::{Bullet, MaterialKind, Round, Weapon},
    shapes::ShapeId,
    shards::{RandomStream, ShardData},
    state::{Config, Output, State},
    terrain::{MaterialId, safe_direction},
};

/// A ray wounds by its weapon's power, whatever its cartridge.
const PLAIN_BULLET: Bullet =
    Bullet { mass_g: PLAIN_BULLET_G, calibre_mm: PLAIN_BULLET_MM, tumbles_after_m: None };

/// More legs than any straight line across the largest map has.
const MAX_LEGS: u32 = 20_000;

/// Checks where a weapon is and points, and returns its flash.
pub(crate) fn muzzle_cue(scenery: Scenery<'_>, shot: &Shot) -> Result<Cue> {
    Ok(Cue {
        kind: CueKind::Muzzle(shot.weapon.power(), shot.weapon.muzzle_reach()),
        point: scenery.start_point(shot.origin)?,
        normal: Vec3::ZERO,
        direction: scenery.frame().direction_in("the direction", shot.direction)?,
        material: None,
    })
}

pub(crate) fn shoot(passage: &mut Passage<'_>, shot: &Shot) -> Result<Fired> {
    let (config, frame) = (passage.config, passage.state.terrain.frame);
    let (rules, weapon) = (&config.settings.shots, &shot.weapon);
    let muzzle = muzzle_cue(passage.state.scenery(), shot)?;
    let (origin, direction) = (muzzle.point, muzzle.direction);
    let range =
        shot.range.map_or(Ok(rules.range), |range| frame.length_in("the range", range, 1e5))?;
    let (round, end) = (&round_of(config, weapon), origin + direction * range);
    let mut chips = Chips::new(config, passage.state, weapon, shot.attack, shot.as_metal);
    let source = chips.emitter.template.source(SourceKind::Bullet, &config.tuning);
    let ([start, far_end], depth) = point::split([origin, end].map(|each| frame.place_out(each)));
    let mut fired = Fired {
        source,
        power: weapon.power(),
        origin: start,
        end: far_end,
        depth,
        element: None,
        shape: None,
        tile: None,
        chips: 0,
        projectiles: 0,
        refused: 0,
    };
    // The event goes before the damage that it does, and is filled in afterwards.
    let event = passage.output.events.len();
    passage.output.events.push(Event::Shot(fired));
    passage.output.cues.push(muzzle);

    let id = ShardId::new(chips.emitter.burst.number, 0);
    let mut ray = Projectile::new(id, origin, direction * round.muzzle_mps, shot.attack);
    (ray.past.skipped, ray.past.lag) = (shot.skipped, passage.targets.history.lag);
    let beyond_full_range = |point: Vec3| {
        math::max(origin.distance(point) - rules.full_range, 0.0) * config.tuning.metres_per_tile
    };
    for leg in 0..MAX_LEGS {
        let Some(contact) = passage.next_contact(&ray, round, leg, (end, Ahead::Unknown)) else {
            break;
        };
        let [flown_m, metres] = [ray.position, contact.point].map(beyond_full_range);
        let mut speed_mps = if leg == 0 { round.muzzle_mps } else { ray.velocity.length() };
        if metres > flown_m {
            speed_mps = drag::speed_after(round, speed_mps, metres - flown_m);
        }
        ray.velocity = direction * speed_mps;
        let (pace, on_target) =
            (speed_mps / round.muzzle_mps, bullet::pellets_on_target(round, metres));
        let share = math::snap(math::min(pace * pace, 1.0) * on_target);
        let strike = Strike {
            round,
            source,
            bullet: PLAIN_BULLET,
            points: rules.damage_of(weapon) * share,
            power: weapon.power() * share,
            pellets: round.pellets as f32 * on_target,
            is_ray: true,
            as_metal: shot.as_metal,
        };
        let (goes_on, shape, solid) = match &contact.obstacle {
            Obstacle::Surface(_) if range == 0.0 => break,
            Obstacle::Surface(face) => {
                let is_solid = passage.state.scenery().material(face.material).kind.is_solid();
                let at = passage.state.scenery().stop_point(ray.position, face);
                let crossed = passage.meet_surface(&mut ray, &strike, face);
                if let Some(normal) = crossed.entry.filter(|_| is_solid) {
                    let at = BulletContact {
                        material: Some(face.material),
                        point: at,
                        normal,
                        direction,
                    };
                    chips.throw(config, passage.state, &at, strike.power);
                }
                passage.damage_surface(
                    face,
                    &crossed,
                    bullet::terrain_damage(weapon, share),
                    source,
                );
                (crossed.goes_on, None, is_solid.then_some(face))
            }
            Obstacle::Shape(slot) => {
                let shape = ShapeId(passage.targets.shapes.all.key(*slot));
                (passage.meet_shape(&mut ray, &strike, (leg, &contact), *slot), Some(shape), None)
            }
            Obstacle::Relayed(relayed) => {
                (passage.meet_relayed(&mut ray, &strike, relayed), Some(relayed.shape), None)
            }
        };
        let is_first = fired.shape.is_none() && fired.tile.is_none() && fired.element.is_none();
        if is_first && (shape.is_some() || solid.is_some() || !goes_on) {
            let (tile, element) =
                solid.map(|face| face.tile_or_element(frame.is_3d)).unwrap_or_default();
            let ends = [origin, contact.point].map(|each| frame.place_out(each));
            fired = Fired { shape, tile, element, ..fired.with_points(ends) };
        }
        if !goes_on || (end - ray.position).dot(direction) <= 0.0 {
            break;
        }
    }
    fired.chips = chips.emitter.burst.shards;
    passage.output.events[event] = Event::Shot(fired);
    Ok(fired)
}

/// What a weapon's ray is, for its range and for cover.
fn round_of(Config { settings, tuning, .. }: &Config, weapon: &Weapon) -> Round {
    let mut of_weapons = tuning.rounds.iter().skip(settings.cartridges.len());
    let own = of_weapons.find(|round| round.name == weapon.name);
    own.copied().unwrap_or_else(|| Round::plain(weapon, &settings.projectiles))
}

/// Lands a bullet that the game traced. Returns its chips, or `None` if it was harmless.
pub(crate) fn impact(
    config: &Config,
    state: &mut State,
    output: &mut Output,
    impact: &Impact,
) -> Result<Option<Burst>> {
    let (scenery, frame) = (state.scenery(), state.terrain.frame);
    let start = scenery.start_point(impact.point)?;
    let normal = frame.direction_in("the normal", impact.normal)?;
    let direction =
        impact.direction.map_or(Ok(-normal), |way| frame.direction_in("the direction", way))?;
    let surface = surface_at(config, scenery, impact, normal)?;
    let (point, material) = (surface.map_or(start, |it| it.point), surface.map(|it| it.material));
    let contact = BulletContact { material, point, normal, direction };
    let kind = CueKind::Impact(impact.weapon.power(), impact.as_metal);
    output.cues.push(Cue { kind, point, normal, direction, material });
    if impact.harmless {
        return Ok(None);
    }
    let mut chips = Chips::new(config, state, &impact.weapon, impact.attack, impact.as_metal);
    chips.throw(config, state, &contact, impact.weapon.power());
    let source = chips.emitter.template.source(SourceKind::Bullet, &config.tuning);
    let damage = bullet::terrain_damage(&impact.weapon, 1.0);
    surface.iter().for_each(|surface| {
        Editor::new(config, state, output).damage_surface(surface, damage, source)
    });
    Ok(Some(chips.emitter.burst))
}

/// The solid that the game's own ray ended on, or else in.
fn surface_at(
    config: &Config,
    scenery: Scenery<'_>,
    impact: &Impact,
    normal: Vec3,
) -> Result<Option<Surface>> {
    /// How far to either side of the face that ray may have ended, in tiles.
    const TOLERANCE: f32 = 0.25;
    let near = match scenery.level {
        Some(_) => impact.point.vec3(),
        None => scenery.terrain.point_on_map(impact.point.xy())?.extend(0.0),
    };
    let reach = normal * (TOLERANCE * config.released_tile());
    let face = scenery.first_surface([near + reach, near - reach], false, |_| true);
    let inside = scenery.first_surface([near; 2], false, |_| true);
    let start = scenery.start_point(impact.point)?;
    Ok(face
        .filter(|face| face.normal != Vec3::ZERO)
        .or(inside.map(|inside| Surface { point: start, ..inside })))
}

/// Where a bullet meets a solid.
struct BulletContact {
    material: Option<MaterialId>,
    point: Vec3,
    normal: Vec3,
    direction: Vec3,
}

/// The chips of one bullet. It takes a burst number, whether or not it throws any.
struct Chips {
    emitter: Emitter,
    as_metal: bool,
}

impl Chips {
    fn new(
        config: &Config,
        state: &mut State,
        weapon: &Weapon,
        attack: Attack,
        as_metal: bool,
    ) -> Self {
        let index = config.tuning.weapons.iter().position(|name| *name == weapon.name).unwrap_or(0);
        Self { emitter: Emitter::new(state.take_burst(), attack, index as u8, true), as_metal }
    }

    /// Only metal sheds any.
    fn throw(&mut self, config: &Config, state: &mut State, at: &BulletContact, power: f32) {
        let scenery = state.scenery();
        let is_metal = self.as_metal
            || at.material.is_some_and(|id| scenery.material(id).kind == MaterialKind::Metallic);
        let is_on_map = scenery.level.is_some()
            || state.terrain.index(math::floor2(at.point.truncate())).is_some();
        if !is_metal || !is_on_map || scenery.medium(at.point).is_solid() {
            return;
        }
        let (rules, tuning) = (&config.settings.shots, &config.tuning);
        let (count, speeds) = bullet::chips(rules, power);
        for _ in 0..count {
            let mut random = RandomStream::Launch.random(config.seed, self.emitter.next_id(), 0);
            let class = tuning.chip_mix.pick(&mut random);
            let turn = random.between([-bullet::CHIP_SPREAD, bullet::CHIP_SPREAD]);
            let heading = turned(
                safe_direction(at.direction, at.normal),
                turn,
                state.level.is_some(),
                &mut random,
            );
            let velocity = safe_direction(heading, at.normal) * random.between(speeds);
            let data = ShardData {
                class,
                material: tuning.chip_material,
                damage_percent: (rules.chip_damage * 100.0 + 0.5) as u8,
                cold_at: state.cooling.cold_at(tuning.class(class).entry.heat),
                ..self.emitter.template
            };
            self.emitter.emit(config, state, data, at.point, velocity);
        }
    }
}
