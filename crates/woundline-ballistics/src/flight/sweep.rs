//! The exact path of one shard through one tick.

use woundline_core::math::{self, Vec2, vec2};

use super::{Lanes, Scene, impact};
use crate::{
    MaterialKind,
    outcome::{Fate, Sight},
    shard::Record,
    terrain::{Crossing, Side, Walk},
};

/// A shard that is wedged in a corner gives up the rest of its tick after this many.
const MAX_CONTACTS: u32 = 3;

/// A shard in the middle of its tick.
pub(super) struct Moving<'a> {
    pub(super) position: Vec2,
    pub(super) velocity: Vec2,
    pub(super) record: &'a mut Record,
    pub(super) age: u32,
    /// The speed that gravity has added for the part of the tick that is still to be flown.
    pub(super) fall_ahead: f32,
    /// The first thing in this tick that is worth showing, and where it was.
    pub(super) sight: Option<(Sight, Side, Vec2)>,
}

/// Moves one shard, and returns what ended its tick early, if anything did.
#[inline]
pub(super) fn fly(scene: &Scene<'_>, lanes: &mut Lanes<'_>, lane: usize) -> Option<Fate> {
    let tuning = scene.tuning;
    let position = vec2(lanes.x[lane], lanes.y[lane]);
    let age = scene.now.wrapping_sub(lanes.since[lane]);
    let medium = scene.terrain.material(math::floor2(position)).map(|material| material.kind);
    // Only a host that owns the terrain and keeps a broken tile can leave a shard inside one.
    if age > tuning.max_flight || medium.is_none_or(MaterialKind::is_solid) {
        return Some(Fate::Vanish);
    }

    let record = &mut lanes.records[lane];
    let mut damping = lanes.damping[lane];
    if medium == Some(MaterialKind::Liquid) {
        damping *= tuning.water_damping;
        scene.cooling.quench(record);
    }
    let fall = if age > tuning.full_gravity_after { tuning.full_fall } else { lanes.fall[lane] };
    let velocity = math::snap2(vec2(lanes.vx[lane], lanes.vy[lane] - fall) * damping);
    let mut shard = Moving {
        position,
        velocity: tuning.limit_speed(velocity),
        record,
        age,
        fall_ahead: fall * damping,
        sight: None,
    };
    let fate = shard.travel(scene);
    (lanes.x[lane], lanes.y[lane]) = shard.position.into();
    (lanes.vx[lane], lanes.vy[lane]) = shard.velocity.into();
    let sight = shard.sight.filter(|_| scene.cosmetic);
    fate.or(sight.map(|(sight, side, at)| Fate::FliesOn(sight, side, at - shard.position)))
}

/// What [`fly`] would have made of a shard that the vector path has moved here `from` a point.
#[inline]
pub(super) fn among_shapes(
    scene: &Scene<'_>,
    lanes: &mut Lanes<'_>,
    lane: usize,
    from: Vec2,
) -> Option<Fate> {
    let link = scene.grid.neighbourhood(math::floor2(from))?;
    let (end, velocity) =
        (vec2(lanes.x[lane], lanes.y[lane]), vec2(lanes.vx[lane], lanes.vy[lane]));
    let (fraction, shape) = first_hit(scene, link, [from, end], velocity, &lanes.records[lane])?;
    (lanes.x[lane], lanes.y[lane]) = (from + (end - from) * fraction).into();
    Some(Fate::Hit(shape))
}

impl Moving<'_> {
    #[inline]
    fn travel(&mut self, scene: &Scene<'_>) -> Option<Fate> {
        let neighbourhood = scene.grid.neighbourhood(math::floor2(self.position));
        let mut seconds = scene.tuning.tick_s;
        for contact in 0..MAX_CONTACTS {
            let end = self.position + self.velocity * seconds;
            let mut walk = Walk::new(self.position, end);
            let (stop, wet) = first_obstacle(scene, &mut walk);
            let free = stop.map_or(1.0, |crossing| crossing.fraction);
            let hit = neighbourhood
                .and_then(|link| {
                    first_hit(scene, link, [self.position, end], self.velocity, self.record)
                })
                .filter(|hit| hit.0 <= free);
            if let Some(wet) = wet.filter(|wet| wet.fraction <= hit.map_or(free, |hit| hit.0)) {
                if scene.cooling.heat(self.record) > 0.0 {
                    self.sight.get_or_insert((Sight::Quench, wet.side, walk.contact(wet)));
                }
                scene.cooling.quench(self.record);
            }
            if let Some((fraction, shape)) = hit {
                self.position += (end - self.position) * fraction;
                return Some(Fate::Hit(shape));
            }
            let Some(crossing) = stop else {
                self.position = end;
                return None;
            };
            self.position = walk.contact(crossing);
            self.fall_ahead = math::snap(self.fall_ahead * (1.0 - crossing.fraction));
            if let Some(fate) = impact::resolve(scene, self, crossing, contact) {
                return Some(fate);
            }
            seconds = math::snap(seconds * (1.0 - crossing.fraction));
        }
        None
    }
}

#[inline]
fn first_hit(
    scene: &Scene<'_>,
    link: u32,
    path: [Vec2; 2],
    velocity: Vec2,
    record: &Record,
) -> Option<(f32, u32)> {
    let harmless = scene.tuning.hits.harmless_below;
    if velocity.length_squared() < harmless * harmless {
        return None;
    }
    let radius = record.diameter(scene.tuning) / 2.0;
    scene.grid.first_hit(scene.shapes, link, path, radius, record.mask)
}

/// The crossing into a solid or off the map, and the first into a liquid before it.
#[inline]
fn first_obstacle(scene: &Scene<'_>, walk: &mut Walk) -> (Option<Crossing>, Option<Crossing>) {
    let mut wet = None;
    for crossing in walk {
        match scene.terrain.material(crossing.tile).map(|material| material.kind) {
            Some(MaterialKind::Empty) => {}
            Some(MaterialKind::Liquid) => wet = wet.or(Some(crossing)),
            _ => return (Some(crossing), wet),
        }
    }
    (None, wet)
}
