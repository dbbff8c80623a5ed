//! The fragments of a physical explosive: throwing them, and what one does at a hit shape.

use woundline_core::{
    math::{self, Vec3},
    penetration::JOULES_PER_POINT,
    random::Random,
    source::SourceKind,
    through::Through,
};

use super::{
    hits,
    launch::{Emitter, Sphere},
};
use crate::{
    events::{BulletHit, Hit},
    flight::space::glance_off,
    level::skin_at,
    rules::fragment,
    scenery::Scenery,
    settings::{Bullet, FragmentSize, Physical},
    shards::{BALL, FRAGMENT, RandomStream, Shard, ShardData},
    state::{Config, State, Targets},
    terrain::MaterialId,
};

/// A physical explosive as it goes off.
pub(super) struct Casing<'a> {
    pub(super) physical: &'a Physical,
    pub(super) material: u8,
    pub(super) origin: Vec3,
    /// The middle of its fan, with a length of 1.
    pub(super) aim: Vec3,
}

impl Casing<'_> {
    /// `strength` gives the share of its energy that a fragment keeps, by the way that it flies.
    pub(super) fn burst(
        &self,
        config: &Config,
        state: &mut State,
        emitter: &mut Emitter,
        strength: impl Fn(Scenery<'_>, Vec3) -> f32,
    ) {
        let (tuning, physical) = (&config.tuning, self.physical);
        let template = ShardData {
            class: tuning.fragment_class,
            material: self.material,
            cold_at: state.cooling.cold_at(tuning.class(tuning.fragment_class).entry.heat),
            damage_percent: MaterialId::AIR.0,
            flags: emitter.template.flags | FRAGMENT | if physical.balls { BALL } else { 0 },
            ..emitter.template
        };
        let sphere = Sphere::new(
            physical.fragments,
            -1.0,
            RandomStream::Burst.random(config.seed, template.id(), 0),
        );
        let (speed, across) = (physical.speed_mps * tuning.tiles_per_metre, math::across(self.aim));
        let fan = physical
            .fan
            .map(|[width, height]| (width / 360.0, libm::sinf(height.to_radians() / 2.0)));
        for index in 0..physical.fragments {
            let mut random = RandomStream::Launch.random(config.seed, emitter.next_id(), 0);
            let direction = match fan {
                Some((turns, rise)) => {
                    let share = (index as f32 + random.unit()) / physical.fragments as f32;
                    let (level, up) = (
                        math::rough_direction(turns * (share - 0.5)),
                        random.between([-rise, rise]),
                    );
                    (self.aim * level.x + across[0] * level.y) * (1.0 - up * up).sqrt()
                        + across[1] * up
                }
                None => sphere.direction(index, &mut random),
            };
            let mass_kg = if physical.balls {
                physical.mean_kg
            } else {
                fragment::mass_kg(physical.mean_kg, &mut random)
            };
            let velocity = direction * (speed * strength(state.scenery(), direction).sqrt());
            emitter.emit(
                config,
                state,
                ShardData { size: FragmentSize::step_of(mass_kg), ..template },
                self.origin,
                velocity,
            );
        }
    }
}

/// Queues a fragment's hit on the shape in `slot`. It lodges in a body, and may go on from cover.
pub(super) fn hit(
    config: &Config,
    state: &State,
    targets: &mut Targets,
    shard: &Shard,
    size: &FragmentSize,
    slot: u32,
) {
    let (tuning, frame, data) = (&config.tuning, state.terrain.frame, &shard.data);
    let (direction, speed) = shard.velocity.normalize_and_length();
    let speed_mps = speed * tuning.metres_per_tile;
    let mut through = Through::default();
    if data.came_through() != MaterialId::AIR {
        through.push(&state.scenery().material(data.came_through()).name);
    }
    if data.ricochets() > 0 {
        through.add_ricochet();
    }
    let bullet = Bullet {
        mass_g: size.mass_kg * 1000.0,
        calibre_mm: size.width_mm(),
        tumbles_after_m: None,
    };
    let source = data.source(SourceKind::Shard, tuning);
    let blank =
        hits::blank(&targets.shapes, frame, slot, shard.position - direction * 0.001, source);
    let in_plane = if frame.is_3d { direction } else { direction.with_z(0.0).normalize_or_zero() };
    let mut hit = Hit {
        class: tuning.class(data.class).name,
        heat: state.cooling.heat(data),
        damage: math::min(
            math::snap(size.mass_kg * speed_mps * speed_mps / 2.0 / JOULES_PER_POINT),
            1e6,
        ),
        through,
        bullet: Some(BulletHit { bullet, number: 0, lag: None }),
        ..blank.with_motion(frame.direction_out(in_plane), frame.offset_out(shard.velocity))
    };
    let random = RandomStream::Ricochet.random(config.seed, data.id(), state.tick);
    let after = past_cover(config, state.scenery(), (targets, slot), (shard, size), random);
    let lost = shard.velocity - after.map_or(Vec3::ZERO, |after| after.velocity);
    hit.set_impulse(frame.offset_out(math::snap3(lost * size.mass_kg)));
    targets.hits.push(hit);
    match after {
        Some(after) => targets.deflected.push(after),
        None => targets.spent.push(data.id()),
    }
}

/// The fragment as it leaves a shape, if that has a material and it glances off or goes through.
fn past_cover(
    Config { settings, tuning, .. }: &Config,
    scenery: Scenery<'_>,
    (targets, slot): (&Targets, u32),
    (shard, size): (&Shard, &FragmentSize),
    random: Random,
) -> Option<Shard> {
    let (material, form) =
        (scenery.material(targets.shapes.all[slot].material?), targets.shapes.form(slot));
    let ((direction, speed), normal) =
        (shard.velocity.normalize_and_length(), form.normal_near(shard.position));
    let (sine, skin, mut after) = (-direction.dot(normal), 2.0 * skin_at(shard.position), *shard);
    if sine > 0.0
        && material.cover.deflects(sine)
        && shard.data.ricochets() < settings.cover.max_ricochets
    {
        after.data.count_ricochet();
        after.position += normal * skin;
        after.velocity = glance_off(settings, shard.velocity, normal, random);
    } else {
        let chord = form.chord(shard.position, direction);
        let length_m = material.cover.in_shape_m(chord * tuning.metres_per_tile, sine.abs());
        let left_mps =
            fragment::speed_after(&material.cover, size, speed * tuning.metres_per_tile, length_m);
        after.data.set_came_through(material.id);
        after.position += direction * chord;
        after.position += form.normal_near(after.position) * skin;
        after.velocity = math::snap3(direction * (left_mps * tuning.tiles_per_metre));
    }
    let is_on_map = scenery.level.is_some()
        || scenery.terrain.index(math::floor2(after.position.truncate())).is_some();
    let is_fast =
        after.velocity.length() * tuning.metres_per_tile > settings.projectiles.spent_below_mps;
    // A wall that stands inside the shape stops it.
    (is_fast && is_on_map && scenery.first_solid([shard.position, after.position]).is_none())
        .then_some(after)
}
