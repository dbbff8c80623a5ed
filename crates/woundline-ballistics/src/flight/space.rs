//! The exact path of one shard through one tick, in three dimensions. Every shard of a 3D world
//! takes it, and so does a fragment in a 2D one, which drifts out of the plane.

use woundline_core::{
    math::{self, Vec3},
    random::Random,
};

use super::Scene;
use crate::{
    level::{Aabb, Level, Surface},
    rules::{
        damage, fragment,
        impact::{self, Contact, Response},
    },
    scenery::Scenery,
    settings::{MaterialKind, Settings, Tuning},
    shapes::{Form, Shape, ShapeId},
    shards::{ContactCue, Lanes, Normal, Outcome, RandomStream, Shard, ShardData, slowing},
};

/// A shard that is wedged in a corner loses the rest of its tick after this many bounces, and a
/// fragment after piercing this many things.
const MAX_BOUNCES: u32 = 3;
const MAX_LEGS: u32 = 32;

/// A shard rests on a slope whose normal rises by at least this: up to about 53 degrees.
const FLOOR: f32 = 0.6;

/// An open box is sought for this many ticks ahead, and no further than this.
const TICKS_AHEAD: f32 = 20.0;
const METRES_AHEAD: f32 = 20.0;

/// A shard without a box is probably still beside what denied it one, so it looks only this often.
const RETRY_TICKS: u32 = 3;

/// One that goes further in a tick would leave any box at once.
const MAX_BOXED_M: f32 = 1.0;

/// The straight stretch that a shard flies if nothing is in its way.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) to: Vec3,
    /// At its end.
    pub(super) velocity: Vec3,
    /// A fragment's velocity through the air, at its start.
    through_air: Vec3,
}

impl Leg {
    /// `fall` and `damping` are as the pool holds them.
    #[inline(always)]
    pub(super) fn new(
        [from, velocity]: [Vec3; 2],
        wind: Vec3,
        [fall, damping]: [f32; 2],
        seconds: f32,
    ) -> Self {
        let is_fragment = damping < 0.0;
        let pick = |fragment: f32, shard: f32| if is_fragment { fragment } else { shard };
        let wind = Vec3::new(pick(wind.x, 0.0), pick(wind.y, 0.0), pick(wind.z, 0.0));
        let through_air =
            (Vec3::new(velocity.x, velocity.y - fall, velocity.z) - wind) * pick(1.0, damping);
        let (keeps, share) = fragment::coast(pick(-damping, 0.0) * seconds * through_air.length());
        Self {
            to: math::snap3(from + (through_air * share + wind) * seconds),
            velocity: math::snap3(through_air * keeps + wind),
            through_air,
        }
    }
}

/// Moves one shard, and returns what ended its tick early, if anything did.
#[inline]
pub(super) fn fly(scene: &Scene<'_>, lanes: &mut Lanes<'_>, lane: usize) -> Option<Outcome> {
    let (tuning, scenery) = (scene.tuning, Scenery { terrain: scene.terrain, level: scene.level });
    let position = Vec3::new(lanes.x[lane], lanes.y[lane], lanes.z[lane]);
    let velocity = Vec3::new(lanes.vx[lane], lanes.vy[lane], lanes.vz[lane]);
    let (age, medium) = (scene.now.wrapping_sub(lanes.since[lane]), scenery.medium(position));
    let (mut fall, mut damping) = (lanes.fall[lane], lanes.damping[lane]);
    let is_fragment = damping < 0.0;
    // A fragment may end a tick inside what it is piercing.
    if age > tuning.max_flight || position.y < scene.bottom || (medium.is_solid() && !is_fragment) {
        return Some(Outcome::Vanish);
    }
    if medium == MaterialKind::Liquid {
        damping *= if is_fragment { fragment::WATER_DRAG } else { tuning.water_damping };
        scene.cooling.quench(&mut lanes.data[lane]);
    }
    if age > tuning.full_gravity_after && !is_fragment {
        fall = tuning.full_fall;
    }
    let mut leg = Leg::new([position, velocity], scene.wind, [fall, damping], tuning.tick_s);
    if let Some(by) = slowing(leg.velocity.length_squared(), tuning).filter(|_| !is_fragment) {
        leg = Leg::new([position, leg.velocity * by], scene.wind, [0.0, 1.0], tuning.tick_s);
    }

    let mut is_open = false;
    if let Some(level) = scene.level.filter(|_| scene.takes_short_cuts) {
        let old = lanes.open_box(lane);
        is_open = old.holds(leg.to);
        if !is_open && (old.low.x != Aabb::EMPTY.low.x || age.is_multiple_of(RETRY_TICKS)) {
            let found = open_box(scene, level, position, &leg, fall);
            lanes.set_open_box(lane, found.unwrap_or(Aabb::EMPTY));
            is_open = found.is_some();
        }
    }
    let data = &mut lanes.data[lane];
    let mut shard = Mover {
        scene,
        scenery,
        position,
        velocity,
        is_fragment,
        data,
        age,
        fall_ahead: fall * if is_fragment { 1.0 } else { damping },
        damping: if is_fragment { damping } else { 1.0 },
        meets_liquids: is_fragment && medium != MaterialKind::Liquid,
    };
    let outcome = shard.travel(leg, is_open);
    let (position, velocity) = (shard.position, shard.velocity);
    if scene.level.is_none() && scene.terrain.index(math::floor2(position.truncate())).is_none() {
        return Some(Outcome::Vanish);
    }
    (lanes.x[lane], lanes.y[lane], lanes.z[lane]) = position.into();
    (lanes.vx[lane], lanes.vy[lane], lanes.vz[lane]) = velocity.into();
    outcome.filter(|outcome| scene.wants_cues || !matches!(outcome, Outcome::Rebounds(..)))
}

/// A box with nothing of the level in it, around a leg and as much as it can of the legs to come.
#[inline]
fn open_box(scene: &Scene<'_>, level: &Level, from: Vec3, leg: &Leg, fall: f32) -> Option<Aabb> {
    let (core, tick_s) = (Aabb::around(from, leg.to), scene.tuning.tick_s);
    let mut open = match core.outside(&scene.level_bounds) {
        Some(outside) => outside,
        None if from.distance_squared(leg.to) > MAX_BOXED_M * MAX_BOXED_M => return None,
        None => {
            let ahead = (leg.velocity * (TICKS_AHEAD * tick_s)).clamp_length_max(METRES_AHEAD);
            let drop = math::min(fall * (TICKS_AHEAD * TICKS_AHEAD / 2.0) * tick_s, METRES_AHEAD);
            let mut wanted = Aabb::around(leg.to, leg.to + ahead);
            wanted.low.y = math::min(wanted.low.y, leg.to.y + ahead.y - drop);
            level.open_box(core, wanted)?
        }
    };
    open.low.y = math::max(open.low.y, scene.bottom);
    Some(open)
}

/// A shard in the middle of its tick.
struct Mover<'a> {
    scene: &'a Scene<'a>,
    scenery: Scenery<'a>,
    position: Vec3,
    velocity: Vec3,
    data: &'a mut ShardData,
    is_fragment: bool,
    age: u32,
    /// The speed that gravity has added for the part of the tick that is still to be flown.
    fall_ahead: f32,
    /// For the legs after the first.
    damping: f32,
    meets_liquids: bool,
}

/// What a contact leaves of a tick.
enum After {
    Ends(Outcome),
    Bounced,
    Pierced,
}

impl Mover<'_> {
    /// `is_open` says that the first leg is known to meet nothing of the level.
    #[inline]
    fn travel(&mut self, mut leg: Leg, mut is_open: bool) -> Option<Outcome> {
        let (start, mut seconds, mut bounces) = (self.position, self.scene.tuning.tick_s, 0);
        for number in 0..MAX_LEGS {
            let path = [self.position, leg.to];
            let surface = match std::mem::take(&mut is_open) {
                true => None,
                false => self.scenery.first_surface(path, self.meets_liquids, |_| false),
            };
            let free = surface.map_or(1.0, |surface| surface.fraction);
            if let Some((fraction, slot)) = self.first_hit(&leg, free) {
                self.velocity = self.velocity_at(&leg, fraction);
                self.position += (leg.to - self.position) * fraction;
                return Some(Outcome::Hit(slot));
            }
            let Some(surface) = surface else {
                (self.position, self.velocity) = (leg.to, leg.velocity);
                return None;
            };
            self.velocity = self.velocity_at(&leg, free);
            self.fall_ahead = math::snap(self.fall_ahead * (1.0 - free));
            let after = match self.is_fragment {
                true => self.strike_as_fragment(&surface, number),
                false => self.strike(&surface, number),
            };
            match after {
                After::Ends(outcome) => return Some(outcome),
                After::Bounced if bounces + 1 == MAX_BOUNCES => {
                    // It is wedged between steep slopes.
                    let is_slow = self.velocity.length() < self.scene.tuning.impacts.settle_below;
                    return (is_slow && self.position == start).then_some(Outcome::Settle);
                }
                After::Bounced => bounces += 1,
                After::Pierced => {}
            }
            seconds = math::snap(seconds * (1.0 - free));
            leg = Leg::new(
                [self.position, self.velocity],
                self.scene.wind,
                [0.0, self.damping],
                seconds,
            );
        }
        None
    }

    /// A fragment may lose most of its speed within one leg.
    #[inline]
    fn velocity_at(&self, leg: &Leg, fraction: f32) -> Vec3 {
        if !self.is_fragment {
            return leg.velocity;
        }
        let kept = fragment::kept_over(-self.damping, self.position.distance(leg.to) * fraction);
        math::snap3(leg.through_air * kept + self.scene.wind)
    }

    /// The first shape within the share `free` of a leg.
    #[inline]
    fn first_hit(&self, leg: &Leg, free: f32) -> Option<(f32, u32)> {
        let (Scene { tuning, shapes, settings, .. }, from) = (self.scene, self.position);
        let (to, is_flat) = (from + (leg.to - from) * free, self.scene.level.is_none());
        if !is_flat && !self.scene.shape_bounds.touches(&Aabb::around(from, to)) {
            return None;
        }
        let slowest = settings.projectiles.spent_below_mps * tuning.tiles_per_metre;
        let is_harmless = match self.is_fragment {
            true => leg.through_air.length_squared() < slowest * slowest,
            false => damage::is_harmless(&tuning.hits, leg.velocity.length_squared()),
        };
        if is_harmless || shapes.all.count() == 0 {
            return None;
        }
        let radius = if self.is_fragment { 0.0 } else { self.data.diameter(tuning) / 2.0 };
        let meets = |_: ShapeId, shape: &Shape, _: Form<'_>, share: f32| {
            let aside_m = (from.z + (to.z - from.z) * share).abs() * tuning.metres_per_tile;
            !is_flat || shape.material.is_some() || aside_m <= fragment::TARGET_RADIUS_M
        };
        let (share, slot) = shapes.cast_ball([from, to], radius, self.data.mask, meets)?;
        Some((share * free, slot))
    }

    /// Applies the rules of impact to the `number`th contact of this tick.
    fn strike(&mut self, surface: &Surface, number: u32) -> After {
        let (tuning, data, normal) = (self.scene.tuning, &*self.data, surface.normal);
        let material = self.scenery.material(surface.material);
        let contact = Contact {
            speed: self.velocity.length(),
            closing_speed: -self.velocity.dot(normal),
            arrival_speed: (self.velocity + Vec3::Y * self.fall_ahead).length(),
            material: material.kind,
            ricochets: data.ricochets(),
            breaks: data.breaks_tiles().then(|| data.breaks()),
        };
        let random =
            || RandomStream::Impact.random(self.scene.seed, data.id(), self.occasion(number));
        let health = || surface.cell().map_or(material.health, |cell| self.scenery.health(cell));
        let response =
            impact::respond(tuning, &tuning.class(data.class).entry, &contact, health, random);
        self.position = self.scenery.stop_point(self.position, surface);
        After::Ends(match response {
            Response::Vanish => Outcome::Splinter(Normal::new(normal)),
            Response::Shatter => Outcome::Shatter(Normal::new(normal)),
            Response::Break => Outcome::Break(Normal::new(normal)),
            Response::Stick => Outcome::Stick(Normal::new(normal)),
            Response::Stop => return self.stop(normal),
            Response::Ricochet => {
                self.data.count_ricochet();
                self.velocity =
                    math::snap3(self.velocity.reflect(normal) * tuning.impacts.ricochet_keeps);
                Outcome::Rebounds(ContactCue::Ricochet, Normal::new(normal))
            }
            Response::Bounce { hard } => return self.bounce(normal, hard),
        })
    }

    #[inline]
    fn strike_as_fragment(&mut self, surface: &Surface, number: u32) -> After {
        let (Scene { tuning, settings, seed, .. }, normal) = (*self.scene, surface.normal);
        let (material, speed) = (self.scenery.material(surface.material), self.velocity.length());
        let (closing, to_mps) = (-self.velocity.dot(normal), tuning.metres_per_tile);
        let is_fast = speed * to_mps > settings.projectiles.spent_below_mps;
        let is_buried = surface
            .cell()
            .is_some_and(|cell| self.scenery.cell(cell + normal.as_ivec3()).kind.is_solid());
        if is_fast
            && !is_buried
            && material.cover.deflects(closing / speed)
            && self.data.ricochets() < settings.cover.max_ricochets
        {
            let random = RandomStream::Ricochet.random(seed, self.data.id(), self.occasion(number));
            self.position = self.scenery.stop_point(self.position, surface);
            self.velocity = glance_off(settings, self.velocity, normal, random);
            self.data.count_ricochet();
            return After::Ends(Outcome::Rebounds(ContactCue::Ricochet, Normal::new(normal)));
        }
        let is_liquid = material.kind == MaterialKind::Liquid;
        if is_liquid || is_fast {
            let mut shard = Shard {
                position: self.position,
                velocity: self.velocity,
                since: 0,
                data: *self.data,
            };
            if pierce(self.scenery, (settings, tuning), &mut shard, surface) {
                if material.cover.brittle && self.data.breaks_tiles() {
                    self.position = self.scenery.stop_point(self.position, surface);
                    return After::Ends(Outcome::Break(Normal::new(normal)));
                }
                (self.position, self.velocity, *self.data) =
                    (shard.position, shard.velocity, shard.data);
                if is_liquid {
                    self.scene.cooling.quench(self.data);
                }
                if is_liquid && surface.cell().is_some() {
                    (self.meets_liquids, self.damping) =
                        (false, self.damping * fragment::WATER_DRAG);
                }
                return After::Pierced;
            }
        }
        if is_buried || is_liquid {
            return After::Ends(Outcome::Vanish);
        }
        if material.cover.takes_in(closing * to_mps) {
            // It never moves again, so this point needs no second cast to check it.
            self.position = surface.point;
            return After::Ends(Outcome::Stick(Normal::new(normal)));
        }
        self.position = self.scenery.stop_point(self.position, surface);
        if math::min(speed, (self.velocity + Vec3::Y * self.fall_ahead).length())
            < tuning.impacts.settle_below
        {
            return self.stop(normal);
        }
        let after = self.bounce(normal, closing > tuning.impacts.settle_below);
        self.velocity =
            self.velocity.clamp_length_max(fragment::MAX_REBOUND_MPS * tuning.tiles_per_metre);
        after
    }

    fn occasion(&self, number: u32) -> u64 {
        u64::from(self.age) << 8 | u64::from(number)
    }

    /// It settles on a floor, and slides down a steeper slope. Anything else stops it dead.
    fn stop(&mut self, normal: Vec3) -> After {
        if normal.y >= FLOOR {
            return After::Ends(Outcome::Settle);
        }
        let slide = math::snap3(self.velocity.reject_from_normalized(normal));
        self.velocity = if normal.y > 0.0 { slide } else { Vec3::ZERO };
        After::Bounced
    }

    /// A bounce that is worth showing ends the tick, so that it is shown where it happened.
    fn bounce(&mut self, normal: Vec3, hard: bool) -> After {
        let closing = math::max(-self.velocity.dot(normal), 0.0);
        let (way, sliding) =
            math::snap3(self.velocity.reject_from_normalized(normal)).normalize_and_length();
        let (away, along) = impact::bounce(&self.scene.tuning.impacts, closing, sliding);
        self.velocity = math::snap3(normal * away + way * along);
        if hard {
            After::Ends(Outcome::Rebounds(ContactCue::Bounce, Normal::new(normal)))
        } else {
            After::Bounced
        }
    }
}

/// Takes a fragment into or past a surface, if it is fast enough. Otherwise it changes nothing, and
/// returns false.
pub(crate) fn pierce(
    scenery: Scenery<'_>,
    (settings, tuning): (&Settings, &Tuning),
    shard: &mut Shard,
    surface: &Surface,
) -> bool {
    let Some(size) = shard.data.fragment(tuning) else { return false };
    let ((direction, speed), material) =
        (shard.velocity.normalize_and_length(), scenery.material(surface.material));
    let (unit_m, sheet_m) = (tuning.metres_per_tile, tuning.sheet_m);
    let length_m = scenery.chord(surface, direction, None, [unit_m, sheet_m]).length_m;
    let slowest =
        if material.kind.is_solid() { settings.projectiles.spent_below_mps } else { -1.0 };
    let mut left_mps = fragment::speed_after(&material.cover, size, speed * unit_m, length_m);
    let beyond =
        (left_mps > slowest).then(|| scenery.beyond(shard.position, surface, direction, sheet_m));
    let Some(beyond) = beyond.flatten() else { return false };
    for (layer, length_m) in beyond.layers {
        left_mps = fragment::speed_after(&scenery.material(layer).cover, size, left_mps, length_m);
        if left_mps <= settings.projectiles.spent_below_mps {
            return false;
        }
    }
    (shard.position, shard.velocity) = (beyond.point, math::snap3(direction * (left_mps / unit_m)));
    shard.data.set_came_through(material.id);
    true
}

/// A fragment's velocity after a ricochet.
pub(crate) fn glance_off(
    settings: &Settings,
    velocity: Vec3,
    normal: Vec3,
    random: Random,
) -> Vec3 {
    let (way, sliding) = velocity.reject_from_normalized(normal).normalize_and_length();
    let (away, along) = fragment::ricochet(&settings.fragments, sliding, random);
    math::snap3(normal * away + way * along)
}
