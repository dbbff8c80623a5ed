//! `shrapnel_status`, and the fields of `world` that it shows and `expect` checks.

use woundline_ballistics::ProjectileCounts;
use woundline_body::{Bodies, WoundCounts};
use woundline_core::{Error, Result};

use super::fields::{Field, FieldKind, values};
use crate::{
    console::{
        scope::Scope,
        session::{Action, action},
        state::Network,
        words::Words,
    },
    world::World,
};

fn solid_tiles(world: &World) -> u32 {
    let voxels = world.level().map_or(0, |level| level.solid_voxels());
    world.terrain().map_or(voxels, |terrain| terrain.solid_tiles())
}

fn triangles(world: &World) -> u32 {
    world.level().map_or(0, |level| level.triangles())
}

fn population(world: &World) -> (usize, u32) {
    world.bodies().map_or((0, 0), |bodies| (bodies.body_count(), bodies.part_count()))
}

fn wounds(world: &World) -> WoundCounts {
    world.bodies().map(Bodies::wound_counts).unwrap_or_default()
}

pub(super) const WORLD_FIELDS: &[Field<World>] = &[
    ("flying", FieldKind::Number, |world| world.shard_counts().flying.into()),
    ("stuck", FieldKind::Number, |world| world.shard_counts().stuck.into()),
    ("debris", FieldKind::Number, |world| world.shard_counts().debris.into()),
    ("particles", FieldKind::Number, |world| world.particle_counts().live.into()),
    ("solid_tiles", FieldKind::Number, |world| solid_tiles(world).into()),
    ("capacity", FieldKind::Number, |world| world.shard_counts().capacity.into()),
    ("evicted", FieldKind::Number, |world| world.shard_counts().evicted.into()),
    ("refused", FieldKind::Number, |world| world.shard_counts().refused.into()),
    ("particle_capacity", FieldKind::Number, |world| world.particle_counts().capacity.into()),
    ("particles_evicted", FieldKind::Number, |world| world.particle_counts().evicted.into()),
    ("effects_dropped", FieldKind::Number, |world| world.particle_counts().dropped_effects.into()),
    ("bodies", FieldKind::Number, |world| population(world).0.into()),
    ("parts", FieldKind::Number, |world| population(world).1.into()),
    ("wounds", FieldKind::Number, |world| wounds(world).held.into()),
    ("wounds_refused", FieldKind::Number, |world| wounds(world).refused.into()),
    ("projectiles", FieldKind::Number, |world| world.projectile_counts().flying.into()),
    ("projectile_capacity", FieldKind::Number, |world| world.projectile_counts().capacity.into()),
    ("projectiles_refused", FieldKind::Number, |world| world.projectile_counts().refused.into()),
    ("thrown", FieldKind::Number, |world| world.projectile_counts().thrown.into()),
    ("triangles", FieldKind::Number, |world| triangles(world).into()),
];

/// Those of [`WORLD_FIELDS`] that are always 0 in a world without particles.
pub(super) const PARTICLE_FIELDS: [&str; 4] =
    ["particles", "particle_capacity", "particles_evicted", "effects_dropped"];

pub(super) fn status(words: &mut Words, _: &mut Scope<'_>) -> Result<Action> {
    let (mut shaders, mut full) = (false, false);
    while let Some(word) = words.optional() {
        match word.text.as_str() {
            "mat" => shaders = true,
            "full" => full = true,
            other => return Err(Error::unknown("word", other, ["mat", "full"])),
        }
    }
    action(move |session| {
        let world = &*session.world;
        let (counts, simd, role, pools) = (
            world.shard_counts(),
            world.simd_level().name(),
            session.network_role(),
            &world.settings().bodies,
        );
        let ((bodies, parts), held) = match session.console.network {
            Some(Network::Client { bodies, parts, wounds }) => ((bodies, parts), wounds),
            _ => (population(world), wounds(world).held),
        };
        let fields = values(WORLD_FIELDS, world).map(|(field, value)| match field {
            "bodies" => (field, bodies.into()),
            "parts" => (field, parts.into()),
            "wounds" => (field, held.into()),
            _ => (field, value),
        });
        let scenery = match world.is_3d() {
            true => format!("{} triangles, {} solid voxels", triangles(world), solid_tiles(world)),
            false => format!("{} solid tiles", solid_tiles(world)),
        };
        let mut text = format!(
            "shards: {} flying, {} stuck, {} debris, of {} at most; {} gave way, {} refused\n    \
             {scenery}; {bodies} of {} bodies, {parts} of {} parts; {role}, on {simd}",
            counts.flying,
            counts.stuck,
            counts.debris,
            counts.capacity,
            counts.evicted,
            counts.refused,
            pools.body_capacity(),
            pools.part_capacity(),
        );
        let mut record =
            session.record("status").with_all(fields).with("role", role).with("simd", simd);
        let (particles, highlight_s) =
            (world.particle_counts(), session.console.highlight_seconds(world));
        text += &format!(
            "\n    particles: {} of {} at most; {} gave way, {} effects dropped",
            particles.live, particles.capacity, particles.evicted, particles.dropped_effects
        );
        let refused = wounds(world).refused;
        text += &format!(
            "\n    wounds: {held} of {} at most; {refused} refused",
            pools.wound_capacity()
        );
        let ProjectileCounts { flying, capacity, refused, thrown, .. } = world.projectile_counts();
        text += &format!(
            "\n    projectiles: {flying} of {capacity} at most; {refused} refused; {thrown} thrown"
        );
        record = record.with("highlight_s", highlight_s);
        if highlight_s > 0.0 {
            text += &format!("\n    shards are highlighted for {highlight_s:.1} s more");
        }
        if shaders {
            let renderer = session.console.renderer;
            if renderer.is_none() {
                text += "\n    there is no renderer, so no shader to test";
            }
            record = record.with("renderer", renderer.as_deref().unwrap_or("none"));
        }
        if full {
            let settings = world.settings().to_toml();
            text = format!("{text}\n{}", settings.trim_end());
            record = record.with("settings", settings);
        }
        session.reply.records.push(record.saying(text));
        Ok(())
    })
}
