//! Animates one creature: it walks, turns, aims, drops and collapses. This is only for show.

use woundline::{Geometry, Name, PartId, Pose, Posture, World};
use woundline_core::math::{Vec2, vec2};
use woundline_host::play::{
    collapse::{cannot_stand, has_collapsed},
    ground::GRAVITY,
    player::SWING_S,
    ragdoll::{LONGEST_S, Ragdoll},
};
use woundline_net::{BodyView, PartView};

use super::{
    Grid, Shape,
    appearance::{Appearance, Bearing, side_of},
    shape,
};
use crate::game::idle_bodies::gap_below;

/// How far the walk cycle advances for each tile walked, in radians.
const STRIDE: f32 = 2.1;
/// In tiles.
const MAX_DROP: f32 = 64.0;
const CRATER_DEPTH: f32 = 6.0;
/// A change of facing or posture is spread over about this time.
const EASING_S: f32 = 0.06;

/// What changes smoothly between ticks.
#[derive(Clone, Default)]
struct Motion {
    feet: Vec2,
    shapes: Vec<(PartId, Shape)>,
    /// In radians.
    facing: f32,
    /// The angle of a leg, in radians.
    swing: f32,
    /// How far its knees are bent, in tiles.
    knees: f32,
}

impl Motion {
    fn shift(&mut self, step: Vec2) {
        self.feet += step;
        self.shapes.iter_mut().for_each(|(_, shape)| *shape = shape.shifted(step));
    }
}

pub(crate) struct Actor {
    /// At the tick before, and at the latest.
    motion: [Motion; 2],
    /// Its position in the simulation.
    feet: Vec2,
    /// Whether it has stood on ground at `feet`. If that ground is destroyed and nothing moves the
    /// creature, it is drawn on the ground below.
    has_stood: bool,
    /// How far below `feet` it is drawn, and how fast that grows.
    drop: (f32, f32),
    /// For a creature that cannot stand, in a world that leaves it standing.
    fall: Option<Fall>,
    is_moving: bool,
    /// How far it has been moved between ticks, which its stride has yet to follow.
    unstepped: f32,
    stride: f32,
    stride_amplitude: f32,
    pub(super) tag: u64,
    pub(super) aim: Vec2,
    /// The number of a shot of its own whose path has yet to be seen.
    pub(super) latest_shot: Option<u32>,
    /// The blade or club that it shows in place of its gun.
    pub(crate) wields: Option<Name>,
    since_swing_s: f32,
    /// Its parts as they were last shown.
    pub(super) shown: Vec<(PartId, Shape)>,
}

struct Fall {
    ragdoll: Ragdoll,
    /// The world's time when it began.
    began_s: f64,
    /// Where the world has its first part. If that changes, it falls again from there.
    from: Option<Geometry>,
}

impl Actor {
    /// The box around it.
    pub(crate) fn bounds(&self) -> [Vec2; 2] {
        shape::bounds(self.shown.iter().map(|(_, shape)| shape)).unwrap_or([self.feet; 2])
    }

    pub(crate) fn aim_at(&mut self, point: Vec2) {
        let trunk = self.shown.first().map_or(self.feet, |(_, shape)| shape.centre());
        self.aim = (point - trunk).normalize_or(self.aim);
    }

    pub(crate) fn start_swing(&mut self) {
        if self.since_swing_s >= SWING_S {
            self.since_swing_s = 0.0;
        }
    }

    pub(crate) fn feet(&self, fraction: f32) -> Vec2 {
        self.motion[0].feet.lerp(self.motion[1].feet, fraction)
    }

    pub(super) fn is_moving(&self) -> bool {
        self.is_moving
    }

    pub(super) fn new(world: &World, body: &BodyView, feet: Vec2) -> Self {
        let mut actor = Self {
            motion: Default::default(),
            feet,
            // A blast may have come before it was first seen.
            has_stood: gap_below(world, Grid::of(world).units(feet), CRATER_DEPTH).is_some(),
            drop: (0.0, 0.0),
            fall: None,
            is_moving: false,
            unstepped: 0.0,
            stride: 0.0,
            stride_amplitude: 0.0,
            tag: body.vitals.tag,
            aim: vec2(if body.id.index() % 4 == 3 { -1.0 } else { 1.0 }, -0.25).normalize(),
            latest_shot: None,
            wields: None,
            since_swing_s: SWING_S,
            shown: Vec::new(),
        };
        // One that is down already does not fall again.
        let passed = if cannot_stand(&body.vitals) { LONGEST_S } else { 0.0 };
        actor.follow(world, body, feet, passed, false);
        actor.shown.clone_from(&actor.motion[1].shapes);
        actor
    }

    /// Advances the animation by `passed` seconds. After a rewind, when that is negative, it snaps
    /// to its target.
    pub(super) fn follow(
        &mut self,
        world: &World,
        body: &BodyView,
        feet: Vec2,
        passed: f32,
        is_interpolated: bool,
    ) {
        let (grid, is_new) = (Grid::of(world), self.motion[1].shapes.is_empty());
        let moved = feet != self.feet;
        let jumps = is_new
            || !(0.0..=0.5).contains(&passed)
            || feet.distance(self.feet) > 4.0
            || passed == 0.0 && moved && !is_interpolated;
        let step = feet - std::mem::replace(&mut self.feet, feet);
        if passed == 0.0 && !jumps {
            self.unstepped += step.x;
            self.motion.iter_mut().for_each(|motion| motion.shift(step));
            // A command has run between ticks, and may have added or removed a part.
            let now = self.targets(world, body);
            let known = |(id, _): &(PartId, Shape)| {
                self.motion[1].shapes.iter().find(|(each, _)| each == id)
            };
            self.motion[1].shapes = now.iter().map(|each| *known(each).unwrap_or(each)).collect();
            return;
        }
        let seconds = if jumps { 10.0 } else { passed };
        if passed != 0.0 || !is_new {
            self.drop_to_ground(world, grid, moved, seconds);
        }
        self.fall(world, body, passed);
        self.since_swing_s += seconds;

        let (before, is_down) = (&self.motion[1], cannot_stand(&body.vitals));
        let feet = feet - Vec2::Y * self.drop.0;
        // On its feet, its parts are carried along. A body that is down has only its parts to go by.
        let carried = if is_down { Vec2::ZERO } else { feet - before.feet };
        let share = (seconds / if is_down { 0.025 } else { EASING_S }).min(1.0);
        let mut shapes = self.targets(world, body);
        self.is_moving = !jumps && feet != before.feet;
        for (id, shape) in &mut shapes {
            if let Some((_, old)) = before.shapes.iter().find(|(each, _)| each == id) {
                self.is_moving |= !jumps && old.centre().distance(shape.centre()) > 0.01;
                *shape = old.shifted(carried).lerp(*shape, share);
            }
        }

        let facing = body.facing.unwrap_or(Pose::FRONT).to_radians();
        let across = feet.x - before.feet.x + std::mem::take(&mut self.unstepped);
        let walked = if jumps || is_down { 0.0 } else { across };
        self.stride += walked * STRIDE;
        self.stride_amplitude += ((walked.abs() / seconds / 4.0).min(1.0) - self.stride_amplitude)
            * (seconds * 14.0).min(1.0);
        let (reach, knees) = match body.posture.unwrap_or_default() {
            _ if is_down => (0.0, 0.09),
            Posture::Standing => (0.55, 0.02 + 0.13 * self.stride_amplitude),
            Posture::Crouching => (0.3, 0.34),
            _ => (0.2, 0.0),
        };
        let now = Motion {
            feet,
            shapes,
            facing: before.facing + (facing - before.facing) * share,
            swing: self.stride.sin() * self.stride_amplitude * reach,
            knees: before.knees + (knees - before.knees) * share,
        };
        self.motion = [if jumps || is_interpolated { &now } else { before }.clone(), now];
    }

    fn drop_to_ground(&mut self, world: &World, grid: Grid, moved: bool, seconds: f32) {
        let gap = gap_below(world, grid.units(self.feet), MAX_DROP);
        self.has_stood = self.has_stood && !moved || gap == Some(0.0);
        let (drop, speed) = (self.drop.0, self.drop.1 + GRAVITY * seconds);
        self.drop = gap.filter(|_| self.has_stood).map_or((0.0, 0.0), |gap| {
            if drop + speed * seconds < gap { (drop + speed * seconds, speed) } else { (gap, 0.0) }
        });
    }

    fn fall(&mut self, world: &World, body: &BodyView, passed: f32) {
        if !cannot_stand(&body.vitals) || has_collapsed(body) {
            self.fall = None;
            return;
        }
        let parts = body.parts.iter().filter(|part| part.geometry.is_some());
        let (from, parts) = (
            parts.clone().next().and_then(|part| part.geometry),
            Vec::from_iter(parts.map(|part| part.info.part.id)),
        );
        self.fall.take_if(|fall| fall.from != from || !fall.ragdoll.keep_only(&parts));
        // A ragdoll cannot run backwards, so a rewind into its fall runs that again from the start.
        let since = |fall: &Fall| (world.seconds() - fall.began_s) as f32;
        let rewound = self.fall.take_if(|fall| passed < 0.0 && since(fall) < LONGEST_S / 2.0);
        let mut seconds = passed.clamp(0.0, LONGEST_S);
        if self.fall.is_none() {
            let unknown = if passed < 0.0 { LONGEST_S } else { seconds };
            seconds = rewound.as_ref().map_or(unknown, since).max(0.0);
            self.fall = Ragdoll::new(world, body, self.drop.0).map(|ragdoll| Fall {
                ragdoll: ragdoll.buckled(world, body),
                began_s: world.seconds() - f64::from(seconds),
                from,
            });
        }
        self.fall.iter_mut().for_each(|fall| _ = fall.ragdoll.advance(world, seconds));
    }

    /// Where its parts belong now.
    fn targets(&self, world: &World, body: &BodyView) -> Vec<(PartId, Shape)> {
        let grid = Grid::of(world);
        let fallen = Vec::from_iter(self.fall.iter().flat_map(|fall| fall.ragdoll.outlines(world)));
        let drop = if has_collapsed(body) { 0.0 } else { self.drop.0 };
        let place = |part: &PartView| match fallen.iter().find(|(id, _)| *id == part.info.part.id) {
            Some((_, outline)) => Shape::of(*outline, grid),
            None => Some(Shape::of(part.geometry?, grid)?.shifted(Vec2::NEG_Y * drop)),
        };
        body.parts.iter().filter_map(|part| Some((part.info.part.id, place(part)?))).collect()
    }

    pub(super) fn draw(&mut self, body: &BodyView, fraction: f32, into: &mut Vec<Shape>) {
        let [from, to] = &self.motion;
        let between = |from: f32, to: f32| from + (to - from) * fraction;
        self.shown.clone_from(&to.shapes);
        for (id, shape) in &mut self.shown {
            let old = from.shapes.iter().find(|(each, _)| each == id);
            *shape = old.map_or(*shape, |(_, old)| old.lerp(*shape, fraction));
        }
        swing_limbs(&body.parts, &mut self.shown, between(from.swing, to.swing));
        let facing = Vec2::from_angle(between(from.facing, to.facing));
        let bearing = Bearing {
            facing,
            knees: between(from.knees, to.knees),
            aim: (!body.vitals.downed).then(|| self.shown_aim(facing.x)),
            wields: self.wields,
        };
        Appearance::of(&body.parts, Some(body), bearing).draw(&self.shown, into);
    }

    /// It cannot aim behind itself, and carries its weapon low until it turns.
    fn shown_aim(&self, forward: f32) -> Vec2 {
        let aim =
            if self.aim.x * forward < -0.1 { vec2(forward, -0.5).normalize() } else { self.aim };
        let time = (self.since_swing_s / SWING_S).min(1.0);
        // A swing comes down fast from overhead, and returns slowly.
        let raised = if time < 0.3 { 1.3 - time / 0.3 * 1.9 } else { -0.6 * (1.0 - time) / 0.7 };
        Vec2::from_angle(raised * aim.x.signum()).rotate(aim)
    }
}

/// Turns each arm and leg about its joint, with whatever is on it.
fn swing_limbs(parts: &[PartView], shapes: &mut [(PartId, Shape)], swing: f32) {
    let mut way = 1.0;
    for part in parts.iter().filter(|_| swing != 0.0) {
        let (id, name) = (part.info.part.id, part.info.part.name);
        let Some(&(_, limb)) = shapes.iter().find(|(each, _)| *each == id) else { continue };
        // A creature with numbered legs moves every other one together.
        way =
            if name.ends_with(|last: char| last.is_ascii_digit()) { -way } else { side_of(&name) };
        let reach = if name.contains("leg") {
            1.0
        } else if name.contains("arm") {
            -0.7
        } else {
            continue;
        };
        let turn = Vec2::from_angle(swing * reach * way);
        let is_on_it = |each: PartId| {
            each == id
                || parts
                    .iter()
                    .any(|other| other.info.part.id == each && other.info.parent == Some(id))
        };
        for (_, shape) in shapes.iter_mut().filter(|(each, _)| is_on_it(*each)) {
            *shape = shape.moved(limb.ends()[0], turn, Vec2::ZERO);
        }
    }
}
