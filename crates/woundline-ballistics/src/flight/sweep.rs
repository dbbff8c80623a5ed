//! The exact path of one shard through one tick, among tiles.

use woundline_core::math::{self, Vec2, vec2};

use super::Scene;
use crate::{
    rules::{
        damage,
        impact::{self, Contact, Response},
    },
    settings::MaterialKind,
    shards::{ContactCue, Lanes, Outcome, RandomStream, ShardData, slowing},
    terrain::{Crossing, Side, Walk},
};

/// A shard that is wedged in a corner loses the rest of its tick after this many contacts.
const MAX_CONTACTS: u32 = 3;

/// A shard in the middle of its tick.
struct Mover<'a> {
    position: Vec2,
    velocity: Vec2,
    data: &'a mut ShardData,
    age: u32,
    /// The speed that gravity has added for the part of the tick that is still to be flown.
    fall_ahead: f32,
    /// The first thing in this tick that is worth showing, and where it was.
    cue: Option<(ContactCue, Side, Vec2)>,
}

/// Moves one shard, and returns what ended its tick early, if anything did.
#[inline]
pub(super) fn fly(scene: &Scene<'_>, lanes: &mut Lanes<'_>, lane: usize) -> Option<Outcome> {
    if lanes.damping[lane] < 0.0 {
        return super::space::fly(scene, lanes, lane);
    }
    let tuning = scene.tuning;
    let position = vec2(lanes.x[lane], lanes.y[lane]);
    let age = scene.now.wrapping_sub(lanes.since[lane]);
    let medium = scene.terrain.kind(math::floor2(position));
    // Only a host that owns the terrain and keeps a broken tile can leave a shard inside one.
    if age > tuning.max_flight || medium.is_none_or(MaterialKind::is_solid) {
        return Some(Outcome::Vanish);
    }

    let data = &mut lanes.data[lane];
    let mut damping = lanes.damping[lane];
    if medium == Some(MaterialKind::Liquid) {
        damping *= tuning.water_damping;
        scene.cooling.quench(data);
    }
    let fall = if age > tuning.full_gravity_after { tuning.full_fall } else { lanes.fall[lane] };
    let velocity = math::snap2(vec2(lanes.vx[lane], lanes.vy[lane] - fall) * damping);
    let mut shard = Mover {
        position,
        velocity: slowing(velocity.length_squared(), tuning)
            .map_or(velocity, |by| math::snap2(velocity * by)),
        data,
        age,
        fall_ahead: fall * damping,
        cue: None,
    };
    let outcome = shard.travel(scene);
    (lanes.x[lane], lanes.y[lane]) = shard.position.into();
    (lanes.vx[lane], lanes.vy[lane]) = shard.velocity.into();
    let cue = shard.cue.filter(|_| scene.wants_cues);
    outcome.or(cue.map(|(cue, side, at)| Outcome::FliesOn(cue, side, at - shard.position)))
}

/// Tests the move that the vector path made `from` a point against the shapes. The result is the
/// same as that of [`fly`].
#[inline]
pub(super) fn hit_shapes(
    scene: &Scene<'_>,
    lanes: &mut Lanes<'_>,
    lane: usize,
    from: Vec2,
) -> Option<Outcome> {
    let list_head = scene.grid.cell_list(math::floor2(from))?;
    let (end, velocity) =
        (vec2(lanes.x[lane], lanes.y[lane]), vec2(lanes.vx[lane], lanes.vy[lane]));
    let (fraction, shape) = first_hit(scene, list_head, [from, end], velocity, &lanes.data[lane])?;
    (lanes.x[lane], lanes.y[lane]) = (from + (end - from) * fraction).into();
    Some(Outcome::Hit(shape))
}

impl Mover<'_> {
    #[inline]
    fn travel(&mut self, scene: &Scene<'_>) -> Option<Outcome> {
        let cell_list = scene.grid.cell_list(math::floor2(self.position));
        let mut seconds = scene.tuning.tick_s;
        for contact in 0..MAX_CONTACTS {
            let end = self.position + self.velocity * seconds;
            let mut walk = Walk::new(self.position, end);
            let (stop, liquid) = first_obstacle(scene, &mut walk);
            let free = stop.map_or(1.0, |crossing| crossing.fraction);
            let hit = cell_list
                .and_then(|list_head| {
                    first_hit(scene, list_head, [self.position, end], self.velocity, self.data)
                })
                .filter(|hit| hit.0 <= free);
            if let Some(liquid) =
                liquid.filter(|liquid| liquid.fraction <= hit.map_or(free, |hit| hit.0))
            {
                if scene.cooling.heat(self.data) > 0.0 {
                    self.cue.get_or_insert((ContactCue::Quench, liquid.side, walk.contact(liquid)));
                }
                scene.cooling.quench(self.data);
            }
            if let Some((fraction, shape)) = hit {
                self.position += (end - self.position) * fraction;
                return Some(Outcome::Hit(shape));
            }
            let Some(crossing) = stop else {
                self.position = end;
                return None;
            };
            self.position = walk.contact(crossing);
            self.fall_ahead = math::snap(self.fall_ahead * (1.0 - crossing.fraction));
            if let Some(outcome) = self.strike(scene, crossing, contact) {
                return Some(outcome);
            }
            seconds = math::snap(seconds * (1.0 - crossing.fraction));
        }
        None
    }

    /// Applies the rules of impact to the `number`th contact of this tick. `None` means that the
    /// shard flies on with a new velocity.
    #[inline]
    fn strike(&mut self, scene: &Scene<'_>, crossing: Crossing, number: u32) -> Option<Outcome> {
        let Crossing { tile, side, .. } = crossing;
        let Some(material) = scene.terrain.material(tile) else { return Some(Outcome::Vanish) };
        let (tuning, data, normal) = (scene.tuning, &*self.data, side.normal());
        let contact = Contact {
            speed: self.velocity.length(),
            closing_speed: -self.velocity.dot(normal),
            arrival_speed: (self.velocity + Vec2::Y * self.fall_ahead).length(),
            material: material.kind,
            ricochets: data.ricochets(),
            breaks: data.breaks_tiles().then(|| data.breaks()),
        };
        let occasion = u64::from(self.age) << 8 | u64::from(number);
        let random = || RandomStream::Impact.random(scene.seed, data.id(), occasion);
        let class = &tuning.class(data.class).entry;
        match impact::respond(tuning, class, &contact, || scene.terrain.health(tile), random) {
            Response::Vanish => Some(Outcome::Splinter(side.into())),
            Response::Shatter => Some(Outcome::Shatter(side.into())),
            Response::Break => Some(Outcome::Break(side.into())),
            Response::Stick => Some(Outcome::Stick(side.into())),
            Response::Stop => {
                self.velocity = Vec2::ZERO;
                (side == Side::Below).then_some(Outcome::Settle)
            }
            Response::Ricochet => {
                self.data.count_ricochet();
                self.cue.get_or_insert((ContactCue::Ricochet, side, self.position));
                let keeps = tuning.impacts.ricochet_keeps;
                self.velocity = math::snap2(self.velocity.reflect(normal) * keeps);
                None
            }
            Response::Bounce { hard } => {
                if hard {
                    self.cue.get_or_insert((ContactCue::Bounce, side, self.position));
                }
                let sliding = self.velocity.dot(normal.perp());
                let (away, along) = impact::bounce(&tuning.impacts, contact.closing_speed, sliding);
                self.velocity = math::snap2(normal * away + normal.perp() * along);
                None
            }
        }
    }
}

#[inline]
fn first_hit(
    scene: &Scene<'_>,
    list_head: u32,
    path: [Vec2; 2],
    velocity: Vec2,
    data: &ShardData,
) -> Option<(f32, u32)> {
    if damage::is_harmless(&scene.tuning.hits, velocity.length_squared()) {
        return None;
    }
    let radius = data.diameter(scene.tuning) / 2.0;
    scene.grid.first_hit(scene.shapes, list_head, path, radius, data.mask)
}

/// The first crossing into a solid or off the map, and the first into a liquid before that.
#[inline]
fn first_obstacle(scene: &Scene<'_>, walk: &mut Walk) -> (Option<Crossing>, Option<Crossing>) {
    let mut liquid = None;
    for crossing in walk {
        match scene.terrain.kind(crossing.tile) {
            Some(MaterialKind::Empty) => {}
            Some(MaterialKind::Liquid) => liquid = liquid.or(Some(crossing)),
            _ => return (Some(crossing), liquid),
        }
    }
    (None, liquid)
}
