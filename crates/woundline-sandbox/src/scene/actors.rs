//! Every creature and loose part in the scene. This is only for show.

use std::collections::BTreeMap;

use woundline::{BodyId, Event, EventKind, PartId, Tracer, World};
use woundline_core::math::{Vec2, vec2};
use woundline_host::play::weapons::BARREL_LENGTH;
use woundline_net::PartView;

use super::{
    Grid, Shape,
    actor::Actor,
    appearance::{Appearance, Bearing},
    shape,
};
use crate::game::BodyViews;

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
        Appearance::of(parts, None, Bearing::LOOSE).draw(&self.shapes, into);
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
        if let EventKind::Shot(shot) = &event.kind {
            let origin = grid.tiles(shot.origin);
            let is_behind_it =
                |actor: &&mut Actor| {
                    actor.shown.first().is_some_and(|(_, trunk)| {
                        trunk.centre().distance(origin) < BARREL_LENGTH * 1.1
                    }) && [0, actor.tag].contains(&shot.source.instigator)
                };
            self.bodies
                .values_mut()
                .filter(is_behind_it)
                .for_each(|actor| actor.latest_shot = shot.source.burst);
        }
    }

    /// Points each gun that has just been fired along its bullet's path.
    pub(super) fn on_tracers(&mut self, tracers: &[Tracer]) {
        for actor in self.bodies.values_mut() {
            let Some(burst) = actor.latest_shot else { continue };
            if let Some(first) = tracers.iter().find(|tracer| tracer.burst == burst) {
                let way = Vec2::from(first.to) - Vec2::from(first.from);
                (actor.aim, actor.latest_shot) = (way.normalize_or(actor.aim), None);
            }
        }
    }

    pub(super) fn follow(&mut self, world: &World, views: &BodyViews, passed: f32) {
        let grid = Grid::of(world);
        self.bodies.retain(|id, _| views.body(*id).is_some());
        for body in &views.bodies {
            let Some(feet) = body.position.map(|feet| grid.tiles(feet)) else { continue };
            self.bodies
                .entry(body.id)
                .and_modify(|actor| actor.follow(world, body, feet, passed, views.are_interpolated))
                .or_insert_with(|| Actor::new(world, body, feet));
        }
        let mut before = std::mem::take(&mut self.loose_parts);
        for parts in views.loose_parts() {
            let root = parts[0].info.part.id;
            let loose_part =
                self.loose_parts.entry(root).or_insert(before.remove(&root).unwrap_or_default());
            loose_part.follow(grid, parts, passed);
        }
    }

    pub(super) fn is_moving(&self) -> bool {
        self.bodies.values().any(Actor::is_moving)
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
