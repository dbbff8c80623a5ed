//! Turning a hit on a part's shape into a blow, and the line that it takes through the body.

use woundline_ballistics::{Ballistics, BulletHit, Flesh, Hit, Moment};
use woundline_body::{
    Aim, Blow, BlowKind, Bodies, PartId, ShardId, SourceKind, internal::RIG_METRES_PER_TILE,
};
use woundline_core::{
    Name,
    digest::Digest,
    math::{self, Vec3},
    penetration::JOULES_PER_POINT,
    solid::Line,
};

use super::{
    Rigs,
    lines::{FlatLine, Posed},
};
use crate::settings::bullet_blow;

/// How far a shard goes into flesh for each point of its damage. By their mass and speed the
/// shard classes would not break skin, so they are given in points.
const SHARD_DEPTH_M: f32 = 0.01;

/// A hit as a body takes it. Flight traces it to learn what comes out, and the wounds stage later
/// deals it along the same line.
pub(crate) struct AimedBlow {
    /// The part that it meets first, which may be hidden behind the shape that was hit.
    pub(crate) part: PartId,
    pub(crate) blow: Blow,
    pub(crate) aim: Aim,
    /// Seeds its random draws.
    pub(crate) key: Option<u64>,
    pub(crate) direction: Vec3,
}

impl AimedBlow {
    pub(crate) fn new(bodies: &Bodies, posed: Posed<'_>, hit: &Hit, mut part: PartId) -> Self {
        let (key, blow) = (Some(key_of(hit)), blow_of(hit, posed.tile_size));
        // Debris has no direction, nor has a blast from inside the shape.
        let unit = |vector: [f32; 3]| math::snap3(vector.into()).try_normalize();
        let direction = unit(hit.direction_3d())
            .or(unit(hit.normal_3d()).map(|normal| -normal))
            .unwrap_or(Vec3::Y);
        let is_aimed = blow.kind() != BlowKind::Fragment;
        let line = Line { origin: hit.point_3d().into(), direction };

        let mut random = bodies.line_draws(key);
        if hit.depth.is_none() && matches!(blow.kind(), BlowKind::Bullet | BlowKind::Fragment) {
            let met = posed.part_at_depth(bodies, part, FlatLine::new(line, is_aimed), &mut random);
            if posed.rigs.placement(met).shape.is_some() {
                part = met;
            }
        }
        Self { part, blow, aim: posed.aim_along(part, line, is_aimed, &mut random), key, direction }
    }
}

fn key_of(hit: &Hit) -> u64 {
    // A ray has no shard id, so it borrows the first of its shot, which only a chip would use.
    let missile = hit.source.shard.or(hit.source.burst.map(|shot| ShardId::new(shot, 0)));
    let key = missile.map_or(0, ShardId::to_bits);
    match hit.bullet.map_or(0, |bullet| bullet.number) {
        0 => key,
        number => Digest::default().word(key).word(number.into()).finish(),
    }
}

fn blow_of(hit: &Hit, tile_size: f32) -> Blow {
    let points = math::min(hit.damage, 1e6);
    let blow = match hit.source.kind {
        SourceKind::Bullet => match hit.bullet {
            Some(hit) => bullet_blow(hit.bullet, points),
            None => Blow::plain_bullet(points),
        },
        SourceKind::Debris => Blow::new(BlowKind::Debris, points, 0.0),
        SourceKind::Blast => {
            let blast = Blow::new(BlowKind::Blast, points, 0.0);
            let metres = |distance: f32| math::min(distance / tile_size * RIG_METRES_PER_TILE, 1e6);
            hit.distance.map_or(blast, |distance| blast.distance_m(metres(distance)))
        }
        _ if let Some(BulletHit { bullet, .. }) = hit.bullet => {
            let speed_mps = (2000.0 * points * JOULES_PER_POINT / bullet.mass_g).sqrt();
            Blow::fragment(bullet.mass_g, bullet.calibre_mm, math::min(speed_mps, 1e5))
        }
        _ => Blow::new(BlowKind::Fragment, points, points * SHARD_DEPTH_M)
            .width_mm(math::min(2.0 + points / 2.0, 50.0)),
    };
    blow.heat(hit.heat)
        .of_shard(hit.embeds, hit.breaks_bone)
        .through(hit.through)
        .source(hit.source)
}

/// The bodies, as a bullet in flight meets them.
struct Crowd<'a> {
    bodies: &'a Bodies,
    posed: Posed<'a>,
}

impl Flesh for Crowd<'_> {
    fn pass(&self, hit: &Hit, moment: Option<Moment<'_>>) -> Option<(f32, Name)> {
        let Self { bodies, posed } = *self;
        let owner = bodies.part_ref(posed.rigs.owner(hit.shape)?)?;
        let posed = posed.at(moment, owner.id);
        let AimedBlow { part, blow, aim, key, .. } = AimedBlow::new(bodies, posed, hit, owner.id);
        let track = bodies.trace_posed(part, &blow, &aim, key, &posed).ok()?;
        let share = track.exit_energy_j / math::max(blow.points() * JOULES_PER_POINT, math::TINY);
        let is_unnamed = owner.body_name.is_empty();
        Some((share, if is_unnamed { posed.rigs.blueprint(part).name } else { owner.body_name }))
    }
}

/// Runs something of the ballistics in which bullets may go through bodies.
#[inline]
pub(crate) fn among_bodies<T>(
    ballistics: &mut Ballistics,
    bodies: Option<&Bodies>,
    rigs: &Rigs,
    run: impl FnOnce(&mut Ballistics, &dyn Flesh) -> T,
) -> T {
    let posed = Posed::new(rigs, Some(ballistics));
    match bodies {
        Some(bodies) => run(ballistics, &Crowd { bodies, posed }),
        None => run(ballistics, &()),
    }
}
