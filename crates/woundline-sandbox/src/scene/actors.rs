//! Animates creatures and loose parts: they walk, aim, drop and fall over. This is only for show.

use std::collections::BTreeMap;

use woundline::{BodyId, Event, EventKind, PartId, World};
use woundline_core::math::{Vec2, vec2};
use woundline_host::play::player::{BARREL_LENGTH, GRAVITY};
use woundline_net::{BodyView, PartView};

use super::{Grid, Shape, appearance::Appearance, shape};
use crate::game::{
    BodyViews,
    posture::{self, Posture},
};

/// How far the walk cycle advances for each tile walked, in radians.
const STRIDE: f32 = 2.1;
/// In radians a second squared.
const TOPPLING: f32 = 11.0;
/// In tiles.
const MAX_DROP: f32 = 64.0;
const CRATER_DEPTH: f32 = 6.0;

/// What changes smoothly between ticks.
#[derive(Clone, Copy, Default)]
struct Motion {
    feet: Vec2,
    posture: Posture,
    /// The angle of a leg, in radians.
    swing: f32,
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
    toppling: f32,
    lying: Option<Posture>,
    stride: f32,
    stride_amplitude: f32,
    /// Which way its latest hit pushed it.
    pushed: f32,
    tag: u64,
    aim: Vec2,
    /// Its parts as it stands, from its feet.
    pub(crate) upright: Vec<(PartId, Shape)>,
    /// Its parts as they were last shown.
    pub(super) shown: Vec<(PartId, Shape)>,
}

/// A loose part, with the parts that are attached to it.
#[derive(Default)]
struct LoosePart {
    /// Its offset from where the world has it, and its turn: at the tick before, and at the latest.
    motion: [(Vec2, f32); 2],
    base: Option<Vec2>,
    shapes: Vec<(PartId, Shape)>,
}

#[derive(Default)]
pub(crate) struct Actors {
    pub(crate) bodies: BTreeMap<BodyId, Actor>,
    loose_parts: BTreeMap<PartId, LoosePart>,
    pushes: BTreeMap<BodyId, f32>,
}

impl Actor {
    /// The box around it.
    pub(crate) fn bounds(&self) -> [Vec2; 2] {
        shape::bounds(self.shown.iter().map(|(_, shape)| shape)).unwrap_or([self.feet; 2])
    }

    /// The box around it as it stands, from its feet.
    pub(crate) fn upright_bounds(&self) -> Option<[Vec2; 2]> {
        shape::bounds(self.upright.iter().map(|(_, shape)| shape))
    }

    pub(crate) fn aim_at(&mut self, point: Vec2) {
        let trunk = self.shown.first().map_or(self.feet, |(_, shape)| shape.centre());
        self.aim = (point - trunk).normalize_or(self.aim);
    }

    pub(crate) fn feet(&self, fraction: f32) -> Vec2 {
        self.motion[0].feet.lerp(self.motion[1].feet, fraction)
    }

    fn new(world: &World, body: &BodyView, feet: Vec2) -> Self {
        Self {
            motion: [Motion { feet, ..Motion::default() }; 2],
            feet,
            // A blast may have come before it was first seen.
            has_stood: posture::gap_below(world, Grid::of(world).units(feet), CRATER_DEPTH)
                .is_some(),
            drop: (0.0, 0.0),
            toppling: 0.0,
            lying: None,
            stride: 0.0,
            stride_amplitude: 0.0,
            pushed: 0.0,
            tag: body.vitals.tag,
            aim: vec2(if body.id.index() % 4 == 3 { -1.0 } else { 1.0 }, -0.25).normalize(),
            upright: Vec::new(),
            shown: Vec::new(),
        }
    }

    /// Advances the animation by `passed` seconds. After a rewind, when that is negative, it snaps
    /// to its target.
    fn follow(
        &mut self,
        world: &World,
        body: &BodyView,
        feet: Vec2,
        passed: f32,
        smoothing_s: f32,
    ) {
        let grid = Grid::of(world);
        self.upright.clear();
        self.upright.extend(body.parts.iter().filter_map(|part| {
            let posture = Posture::of_tag(part.info.part.tag);
            let shape = Shape::of(part.geometry?, grid)?;
            Some((
                part.info.part.id,
                shape.mapped(|point| posture.undo(point - feet), Vec2::from_angle(-posture.angle)),
            ))
        }));
        if passed == 0.0 && feet == self.feet {
            return;
        }
        let jumps = passed <= 0.0 || passed > 0.5 || feet.distance(self.feet) > 4.0;
        let (seconds, before) = (if jumps { 10.0 } else { passed }, self.motion[1]);
        let moved = feet != std::mem::replace(&mut self.feet, feet);
        let gap = posture::gap_below(world, grid.units(feet), MAX_DROP);
        self.has_stood = self.has_stood && !moved || gap == Some(0.0);
        let gap = gap.filter(|_| self.has_stood);
        let (drop, speed) = (self.drop.0, self.drop.1 + GRAVITY * seconds);
        self.drop = gap.map_or((0.0, 0.0), |gap| {
            if drop + speed * seconds < gap { (drop + speed * seconds, speed) } else { (gap, 0.0) }
        });
        let target = feet - Vec2::Y * self.drop.0;
        let feet = before.feet.lerp(target, (seconds / smoothing_s).min(1.0));

        let real = body
            .parts
            .first()
            .map(|root| Posture::of_tag(root.info.part.tag))
            .filter(|real| *real != Posture::default());
        let side = self.lying.map_or(self.pushed, |lying| lying.angle * -1e3);
        self.lying = real.or_else(|| {
            posture::is_down(&body.vitals)
                .then(|| Posture::lying(world, grid.units(target), self.upright_bounds(), side))
        });
        let (wanted, now) = (self.lying.unwrap_or_default(), before.posture);
        self.toppling = if wanted == now { 0.0 } else { self.toppling + TOPPLING * seconds };
        let nearer = |from: f32, to: f32| {
            if (to - from).abs() <= self.toppling * seconds {
                to
            } else {
                from + (self.toppling * seconds).copysign(to - from)
            }
        };
        let posture = Posture {
            angle: nearer(now.angle, wanted.angle),
            slump: nearer(now.slump, wanted.slump),
        };

        let walked = if jumps { 0.0 } else { feet.x - before.feet.x };
        self.stride += walked * STRIDE;
        self.stride_amplitude += ((walked.abs() / seconds / 4.0).min(1.0) - self.stride_amplitude)
            * (seconds * 14.0).min(1.0);
        let now = Motion { feet, posture, swing: self.stride.sin() * self.stride_amplitude * 0.55 };
        self.motion = [if jumps { now } else { before }, now];
    }

    fn draw(&mut self, body: &BodyView, fraction: f32, into: &mut Vec<Shape>) {
        let ([from, to], feet) = (self.motion, self.feet(fraction));
        let between = |from: f32, to: f32| from + (to - from) * fraction;
        let posture = Posture {
            angle: between(from.posture.angle, to.posture.angle),
            slump: between(from.posture.slump, to.posture.slump),
        };
        let turn = Vec2::from_angle(posture.angle);
        // The figure is built upright and then turned, so the aim is turned the other way first.
        let aim = body.vitals.conscious.then(|| Vec2::from_angle(-posture.angle).rotate(self.aim));
        self.shown.clone_from(&self.upright);
        swing_limbs(&body.parts, &mut self.shown, between(from.swing, to.swing));
        let first = into.len();
        Appearance::of(&body.parts, Some(&body.vitals)).draw(&body.parts, &self.shown, aim, into);
        let shapes = into[first..].iter_mut().chain(self.shown.iter_mut().map(|(_, shape)| shape));
        shapes.for_each(|shape| *shape = shape.mapped(|point| feet + posture.apply(point), turn));
    }
}

/// Turns each arm and leg about its joint, with whatever is on it.
fn swing_limbs(parts: &[PartView], shapes: &mut [(PartId, Shape)], swing: f32) {
    for part in parts.iter().filter(|_| swing != 0.0) {
        let (id, name) = (part.info.part.id, part.info.part.name);
        let Some(&(_, limb)) = shapes.iter().find(|(each, _)| *each == id) else { continue };
        let reach = if name.contains("leg") {
            1.0
        } else if name.contains("arm") {
            -0.6
        } else {
            continue;
        };
        let turn = Vec2::from_angle(swing * reach * limb.centre().x.signum());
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

impl LoosePart {
    /// The simulation keeps a loose part's angle as it falls. This turns it so that it seems to lie
    /// flat.
    fn follow(&mut self, grid: Grid, parts: &[PartView], passed: f32) {
        self.shapes.clear();
        self.shapes.extend(
            parts
                .iter()
                .filter_map(|part| Some((part.info.part.id, Shape::of(part.geometry?, grid)?))),
        );
        let Some([low, high]) = shape::bounds(self.shapes.iter().map(|(_, shape)| shape)) else {
            return;
        };
        let (base, size) = (vec2(low.x.midpoint(high.x), low.y), high - low);
        let fell = self.base.replace(base).map_or(Vec2::ZERO, |before| before - base);
        if passed != 0.0 {
            let side = if parts[0].info.part.id.index().is_multiple_of(2) { 1.0 } else { -1.0 };
            let (wanted, angle) =
                (if size.y > size.x * 1.2 { side * 1.5 } else { 0.0 }, self.motion[1].1);
            let step = if passed < 0.0 { 9.0 } else { passed * (1.0 + angle.abs() * 5.0) };
            self.motion =
                [(fell, angle), (Vec2::ZERO, angle + (wanted - angle).clamp(-step, step))];
        }
    }

    fn draw(&self, parts: &[PartView], fraction: f32, into: &mut Vec<Shape>) {
        let (Some(base), [from, to], first) = (self.base, self.motion, into.len()) else { return };
        Appearance::of(parts, None).draw(parts, &self.shapes, None, into);
        let turn = Vec2::from_angle(from.1 + (to.1 - from.1) * fraction);
        let turned =
            self.shapes.iter().map(|(_, shape)| shape.moved(base, turn, Vec2::ZERO).bounds()[0].y);
        let offset =
            from.0.lerp(to.0, fraction) + Vec2::Y * (base.y - turned.fold(base.y, f32::min)) * 0.8;
        into[first..].iter_mut().for_each(|shape| *shape = shape.moved(base, turn, offset));
    }
}

impl Actors {
    pub(super) fn on_event(&mut self, grid: Grid, event: &Event) {
        self.pushes.extend(posture::push_of(event));
        if let EventKind::Shot(shot) = &event.kind {
            let [origin, end] = [shot.origin, shot.end].map(|point| grid.tiles(point));
            let is_behind_it =
                |actor: &&mut Actor| {
                    actor.shown.first().is_some_and(|(_, trunk)| {
                        trunk.centre().distance(origin) < BARREL_LENGTH * 1.1
                    }) && [0, actor.tag].contains(&shot.source.instigator)
                };
            self.bodies
                .values_mut()
                .filter(is_behind_it)
                .for_each(|actor| actor.aim = (end - origin).normalize_or(actor.aim));
        }
    }

    pub(super) fn follow(&mut self, world: &World, views: &BodyViews, passed: f32) {
        let grid = Grid::of(world);
        self.bodies.retain(|id, _| views.body(*id).is_some());
        for body in &views.bodies {
            let Some(feet) = body.position.map(|feet| grid.tiles(feet)) else { continue };
            let is_new = !self.bodies.contains_key(&body.id);
            let actor = self.bodies.entry(body.id).or_insert_with(|| Actor::new(world, body, feet));
            actor.pushed = self.pushes.get(&body.id).copied().unwrap_or(actor.pushed);
            let lies_already = is_new && posture::is_down(&body.vitals);
            actor.follow(
                world,
                body,
                feet,
                if lies_already { -1.0 } else { passed },
                views.smoothing_s,
            );
            if actor.shown.is_empty() {
                actor.draw(body, 1.0, &mut Vec::new());
            }
        }
        self.pushes.clear();
        let mut before = std::mem::take(&mut self.loose_parts);
        for parts in views.loose_parts() {
            let root = parts[0].info.part.id;
            let loose_part =
                self.loose_parts.entry(root).or_insert(before.remove(&root).unwrap_or_default());
            loose_part.follow(grid, parts, passed);
        }
    }

    pub(super) fn is_moving(&self) -> bool {
        self.bodies
            .values()
            .any(|actor| actor.toppling > 0.0 || actor.motion[0].feet != actor.motion[1].feet)
            || self
                .loose_parts
                .values()
                .any(|loose_part| loose_part.motion[0] != loose_part.motion[1])
    }

    pub(super) fn draw(&mut self, views: &BodyViews, fraction: f32, into: &mut Vec<Shape>) {
        for body in &views.bodies {
            self.bodies
                .get_mut(&body.id)
                .into_iter()
                .for_each(|actor| actor.draw(body, fraction, into));
        }
        for parts in views.loose_parts() {
            self.loose_parts
                .get(&parts[0].info.part.id)
                .into_iter()
                .for_each(|loose_part| loose_part.draw(parts, fraction, into));
        }
    }

    /// The creature under a point, or within `slack` of it.
    pub(crate) fn pick(&self, point: Vec2, slack: f32) -> Option<BodyId> {
        let each = self.bodies.iter().flat_map(|(id, actor)| {
            actor.shown.iter().map(move |(_, shape)| (*id, shape.distance(point)))
        });
        each.filter(|(_, distance)| *distance < slack)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(id, _)| id)
    }

    /// Where a part of a body is shown.
    pub(super) fn place_of(&self, body: BodyId, part: PartId) -> Option<&Shape> {
        self.bodies.get(&body)?.shown.iter().find(|(id, _)| *id == part).map(|(_, shape)| shape)
    }
}
