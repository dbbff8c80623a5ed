//! Explosions: first the crater, then the pressure, then the shards.

use woundline_core::{
    Result, check,
    math::{self, Vec3},
    name, point,
    source::SourceKind,
};

use super::{
    crater::Crater,
    editor::Editor,
    fragments,
    launch::{Emitter, Spread, Start, arc_and_ground},
    pressure::{Blast, SURFACE_DEPTH},
};
use crate::{
    events::{Cue, CueKind, Detonation, Event},
    input::{Charge, Explosion},
    rules::blast,
    scenery::Scenery,
    settings::{Explosive, MAX_RANGE, MAX_TILE_DAMAGE},
    shards::RandomStream,
    state::{Config, Output, State, Targets},
    terrain::Frame,
};

/// Returns `None` if its range is 0.
pub(crate) fn explode(
    config: &Config,
    state: &mut State,
    targets: &mut Targets,
    crater: &mut Crater,
    output: &mut Output,
    explosion: &Explosion,
) -> Result<Option<Detonation>> {
    let (explosive, origin) = prepare(config, state, explosion)?;
    if explosive.range == 0.0 {
        return Ok(None);
    }
    let charge = PlacedCharge { explosion, explosive, origin, burst: state.take_burst() };
    Ok(Some(detonate(config, state, targets, crater, output, charge)))
}

/// Checks an explosion, makes room for its fragments, and returns its explosive and its origin.
pub(crate) fn prepare(
    config: &Config,
    state: &mut State,
    explosion: &Explosion,
) -> Result<(Explosive, Vec3)> {
    let explosive = explosive(config, state.terrain.frame, explosion.charge)?;
    let origin = state.scenery().start_point(explosion.origin)?;
    explosion.aim.map(|aim| state.terrain.frame.direction_in("the aim", aim)).transpose()?;
    if explosive.physical.is_some() {
        state.pool.reserve_depth(false)?;
    }
    Ok((explosive, origin))
}

/// An explosion that has been checked.
pub(crate) struct PlacedCharge<'a> {
    pub(crate) explosion: &'a Explosion,
    pub(crate) explosive: Explosive,
    /// In tiles. Off the map it throws no shards.
    pub(crate) origin: Vec3,
    pub(crate) burst: u32,
}

pub(crate) fn detonate(
    config: &Config,
    state: &mut State,
    targets: &mut Targets,
    crater: &mut Crater,
    output: &mut Output,
    PlacedCharge { explosion, mut explosive, origin, burst }: PlacedCharge<'_>,
) -> Detonation {
    let (rules, frame) = (&config.settings.blast, state.terrain.frame);
    let ([reported_origin], depth) = point::split([frame.place_out(origin)]);
    let origin = state
        .scenery()
        .open_face_near(origin, SURFACE_DEPTH * config.released_tile())
        .unwrap_or(origin);
    if !explosion.tile_damage {
        explosive.tile_damage = 0.0;
    }

    // The ground is looked for first, since the crater may remove it.
    let (arc, ground) = arc_and_ground(config, state.scenery(), origin);
    let mut emitter =
        Emitter::new(burst, explosion.attack, explosive.weapon, explosion.tile_damage);
    let source = emitter.template.source(SourceKind::Blast, &config.tuning);
    let mut report = Detonation {
        source,
        origin: reported_origin,
        range: explosive.range * frame.tile_size,
        shards: 0,
        secondary_shards: 0,
        refused_shards: 0,
        broken_tiles: 0,
        effects: explosion.effects,
        depth,
    };
    // The event goes before the damage that it does, and its counts are filled in afterwards.
    let event = output.events.len();
    output.events.push(Event::Explosion(report));

    report.broken_tiles =
        crater.carve(&mut Editor::new(config, state, output), rules, &explosive, origin, source);
    let scenery = state.scenery();
    let breaks_out = crater.is_open(scenery, scenery.cell_of(origin));
    if breaks_out && explosion.effects {
        output.cues.push(Cue {
            kind: CueKind::Explosion(source.weapon, explosive.range),
            point: origin,
            normal: ground.map_or(Vec3::ZERO, |_| Vec3::Y),
            direction: Vec3::ZERO,
            material: ground,
        });
    }
    let blast = Blast { config, scenery, crater, explosive: &explosive, origin, source };
    if breaks_out && explosion.tile_damage {
        blast.report_meshes(&mut output.events);
    }
    if breaks_out && explosion.pressure {
        blast.hit_shapes(targets, explosion.attack.mask, &mut output.events);
    }
    let is_on_map = frame.is_3d || state.terrain.index(math::floor2(origin.truncate())).is_some();
    if breaks_out && explosion.shards && is_on_map {
        // A wall is gone before the shards reach it, so it takes its share of them here.
        let has_broken = report.broken_tiles > 0;
        let past_walls = |scenery: Scenery<'_>, direction: Vec3| {
            let is_drifting = !frame.is_3d && direction.z != 0.0;
            let way =
                if is_drifting { direction.with_z(0.0).normalize_or_zero() } else { direction };
            let path = [origin, origin + way * explosive.range];
            if has_broken { crater.share_along(config, scenery, path) } else { 1.0 }
        };
        if let Some(physical) = &explosive.physical {
            let aim = explosion
                .aim
                .and_then(|aim| frame.direction_in("the aim", aim).ok())
                .unwrap_or(Vec3::X);
            let casing = fragments::Casing { physical, material: explosive.material, origin, aim };
            casing.burst(config, state, &mut emitter, past_walls);
        } else {
            let mut random = RandomStream::Burst.random(config.seed, emitter.template.id(), 0);
            let spread = Spread {
                arc,
                count: random.count(explosive.shards),
                speed: explosive.speed,
                mix: &explosive.mix,
            };
            emitter.spread(config, state, &spread, |scenery, _, direction| Start {
                from: origin,
                material: Some(explosive.material),
                strength: past_walls(scenery, direction),
            });
        }
        report.shards = emitter.burst.shards;

        // Secondary shards come from broken cells, picked at even steps through the crater.
        let count = crater.rubble_count().min(rules.secondary_shards);
        let (speed, mix) = (explosive.speed * rules.secondary_speed, &config.tuning.secondary_mix);
        emitter.spread(config, state, &Spread { arc, count, speed, mix }, |scenery, sector, _| {
            let index = u64::from(sector) * u64::from(crater.rubble_count()) / u64::from(count);
            let (cell, material) = crater.rubble(index as u32);
            let (material, bounds) = (scenery.material(material), scenery.cell_bounds(cell));
            // A pane has less to throw than a block.
            let strength =
                material.cover.fill(scenery.cell_size() * config.tuning.metres_per_tile).sqrt();
            Start { from: bounds.low.midpoint(bounds.high), material: material.shards, strength }
        });
        report.secondary_shards = emitter.burst.shards - report.shards;
        report.refused_shards = emitter.burst.refused;
    }
    output.events[event] = Event::Explosion(report);
    report
}

pub(crate) fn explosive(
    Config { settings, tuning, .. }: &Config,
    frame: Frame,
    charge: Charge,
) -> Result<Explosive> {
    Ok(match charge {
        Charge::Named(kind) => {
            tuning.explosives[name::position("explosive", &kind, settings.explosives())?]
        }
        Charge::Custom { range, tile_damage } => {
            let range = frame.length_in("the range", range, MAX_RANGE)?;
            let damage = check::within("the tile damage", tile_damage, 0.0..=MAX_TILE_DAMAGE)?;
            blast::custom(
                &settings.custom_explosion,
                tuning.custom_explosive,
                range,
                math::snap(damage),
            )
        }
    })
}
