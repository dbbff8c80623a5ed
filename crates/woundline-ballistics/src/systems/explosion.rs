//! Explosions: first the crater, then the pressure, then the shards.

use woundline_core::{
    Result, check,
    math::{self, Vec2},
    name,
    source::SourceKind,
};

use super::{
    crater::Crater,
    launch::{Emitter, Spread, Start, arc_and_ground},
    pressure::{Blast, SURFACE_DEPTH},
    tiles::TileEditor,
};
use crate::{
    events::{Cue, CueKind, Detonation, Event},
    input::{Charge, Explosion},
    rules::blast,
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
    let explosive = explosive(config, state.terrain.frame, explosion.charge)?;
    let origin = state.terrain.start_point(explosion.origin)?;
    if explosive.range == 0.0 {
        return Ok(None);
    }
    let charge = PlacedCharge { explosion, explosive, origin, burst: state.take_burst() };
    Ok(Some(detonate(config, state, targets, crater, output, charge)))
}

/// An explosion that has been checked.
pub(crate) struct PlacedCharge<'a> {
    pub(crate) explosion: &'a Explosion,
    pub(crate) explosive: Explosive,
    /// In tiles. Off the map it throws no shards.
    pub(crate) origin: Vec2,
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
    let reported_origin = frame.point_out(origin);
    let origin = state.terrain.open_face_near(origin, SURFACE_DEPTH).unwrap_or(origin);
    if !explosion.tile_damage {
        explosive.tile_damage = 0.0;
    }

    // The ground is looked for first, since the crater may remove it.
    let (arc, ground) = arc_and_ground(config, &state.terrain, origin);
    let ground = ground.and_then(|tile| state.terrain.material(tile)).map(|material| material.id);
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
    };
    // The event goes before the damage that it does, and its counts are filled in afterwards.
    let event = output.events.len();
    output.events.push(Event::Explosion(report));

    let mut tiles = TileEditor::new(config, state, output);
    report.broken_tiles = crater.carve(&mut tiles, rules, &explosive, origin, source);
    let breaks_out = crater.is_open(&state.terrain, math::floor2(origin));
    if breaks_out && explosion.effects {
        output.cues.push(Cue {
            kind: CueKind::Explosion(source.weapon, explosive.range),
            point: origin,
            normal: ground.map_or(Vec2::ZERO, |_| Vec2::Y),
            direction: Vec2::ZERO,
            material: ground,
        });
    }
    if breaks_out && explosion.pressure {
        let blast =
            Blast { config, terrain: &state.terrain, crater, explosive: &explosive, origin };
        blast.hit_shapes(targets, source, explosion.attack.mask);
    }
    if breaks_out && explosion.shards && state.terrain.index(math::floor2(origin)).is_some() {
        let mut random = RandomStream::Burst.random(config.seed, emitter.template.id(), 0);
        let (count, speed) = (random.count(explosive.shards), explosive.speed);
        let spread = Spread { arc, count, speed, mix: &explosive.mix };
        emitter.spread(config, state, &spread, |terrain, _, direction| {
            // A wall is gone before the shards reach it, so it takes its share of them here.
            let path = [origin, origin + direction * explosive.range];
            let past_walls = || crater.share_towards(config, terrain, path).0;
            let strength = if report.broken_tiles == 0 { 1.0 } else { past_walls() };
            Start { from: origin, material: Some(explosive.material), strength }
        });
        report.shards = emitter.burst.shards;

        // Secondary shards come from broken tiles, picked at even steps through the crater.
        let rubble = crater.rubble();
        let count = (rubble.len() as u32).min(rules.secondary_shards);
        let (speed, mix) = (speed * rules.secondary_speed, &config.tuning.secondary_mix);
        emitter.spread(config, state, &Spread { arc, count, speed, mix }, |terrain, sector, _| {
            let index = u64::from(sector) * rubble.len() as u64 / u64::from(count);
            let (tile, material) = rubble[index as usize];
            let material = &terrain.materials()[material.index()];
            // A pane has less to throw than a block.
            let strength = material.cover.fill(config.tuning.metres_per_tile).sqrt();
            Start {
                from: Vec2::from(tile.map(f32::from)) + 0.5,
                material: material.shards,
                strength,
            }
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
