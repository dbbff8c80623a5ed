//! Blood in the air and on the ground, and the soot of blasts.

use std::collections::VecDeque;

use woundline::{BodyEvent, Event, EventKind, SourceKind, World};
use woundline_core::{
    math::{Vec2, vec2},
    random::Random,
};
use woundline_net::BodyView;

use super::{Actors, Grid, Shape, shape::Style};
use crate::game::BodyViews;

/// The beats a minute with which a body spurts, if only its outward signs are known.
const UNKNOWN_PULSE: f64 = 100.0;
const MAX_DROPS: usize = 2048;
const MAX_STAINS: usize = 1024;
const ML_A_DROP: f64 = 0.5;
const GRAVITY: f32 = 22.0;
const BLOOD: [u8; 3] = [150, 10, 16];

struct Drop {
    point: Vec2,
    velocity: Vec2,
    radius: f32,
    age_s: f32,
}

#[derive(Default)]
pub(super) struct Gore {
    drops: Vec<Drop>,
    /// Oldest first, each with its tick and whether it is blood.
    stains: VecDeque<(u64, bool, Shape)>,
}

impl Gore {
    fn spray(&mut self, random: &mut Random, point: Vec2, velocity: Vec2, spread: f32, count: u32) {
        for _ in 0..(count as usize).min(MAX_DROPS - self.drops.len()) {
            let stray =
                Vec2::from_angle(random.between([0.0, 6.3])) * random.between([0.0, spread]);
            let velocity = velocity * random.between([0.3, 1.0]) + stray;
            self.drops.push(Drop {
                point,
                velocity,
                radius: random.between([0.025, 0.06]),
                age_s: 0.0,
            });
        }
    }

    fn mark(&mut self, tick: u64, is_blood: bool, shape: Shape) {
        if self.stains.len() == MAX_STAINS {
            self.stains.pop_front();
        }
        self.stains.push_back((tick, is_blood, shape));
    }

    /// A drop that lands on a stain makes it spread.
    fn land(&mut self, tick: u64, point: Vec2, normal: Vec2, radius: f32) {
        let near = |(_, is_blood, stain): &&mut (u64, bool, Shape)| {
            *is_blood && stain.centre().distance(point) < 0.3
        };
        let (across, colour) = (normal.perp(), [BLOOD[0] - 30, BLOOD[1], BLOOD[2], 240]);
        let stain = |centre: Vec2, size: f32| {
            Shape::line(centre - across * size * 0.8, centre + across * size * 0.8, size)
                .styled(Style::Stain, colour)
        };
        match self.stains.iter_mut().rev().find(near) {
            Some((.., old)) => {
                *old = stain(old.centre(), (old.radius + radius * 0.025 / old.radius).min(0.8))
            }
            None => self.mark(tick, true, stain(point, radius * 3.5)),
        }
    }

    pub(super) fn on_event(&mut self, world: &World, event: &Event, actors: &Actors) {
        let (grid, mut random) =
            (Grid::of(world), Random::new(event.tick, self.drops.len() as u64, 1));
        match &event.kind {
            EventKind::Explosion(blast) if blast.effects => {
                let soot = Shape::disc(grid.tiles(blast.origin), blast.range / grid.tile * 0.55);
                self.mark(event.tick, false, soot.styled(Style::Scorch, [14, 12, 12, 150]));
            }
            EventKind::Hit { hit, part: Some(_), .. } if hit.source.kind != SourceKind::Blast => {
                let onwards = Vec2::from(hit.direction) * 7.0;
                self.spray(
                    &mut random,
                    grid.tiles(hit.point),
                    onwards,
                    3.0,
                    hit.damage.min(40.0) as u32 / 2,
                );
            }
            // A blade or a club raises no hit.
            EventKind::Body(BodyEvent::Track { part, track, source, .. })
                if source.kind == SourceKind::Direct && track.stopped_by.is_none() =>
            {
                if let Some(shape) = part.body.and_then(|body| actors.place_of(body, part.id)) {
                    self.spray(&mut random, shape.centre(), Vec2::Y * 2.0, 4.0, 10);
                }
            }
            EventKind::Body(
                BodyEvent::Severed { part, .. } | BodyEvent::Destroyed { part, .. },
            ) => {
                let shape = part
                    .body
                    .filter(|_| part.attached)
                    .and_then(|body| actors.place_of(body, part.id));
                if let Some(shape) = shape {
                    self.spray(&mut random, shape.centre(), Vec2::Y * 5.0, 7.0, 36);
                }
            }
            _ => {}
        }
    }

    pub(super) fn rewind(&mut self, tick: u64) {
        self.drops.clear();
        self.stains.retain(|(made, ..)| *made <= tick);
    }

    pub(super) fn follow(
        &mut self,
        world: &World,
        views: &BodyViews,
        actors: &Actors,
        passed: f32,
    ) {
        let (grid, mut random) = (Grid::of(world), Random::new(world.tick(), 0, 2));
        let seconds = passed.min(0.05);
        let bleeds =
            |body: &&BodyView| body.signs.bleeding || body.vitals.bleeding_ml_per_min > 0.0;
        for body in views.bodies.iter().filter(bleeds).filter(|_| passed > 0.0) {
            let bleeding =
                body.parts.iter().filter(|part| part.info.bleeding).count().max(1) as f64;
            for part in &body.parts {
                // A body without wounds, such as `classic`, has only a total.
                let from_wounds: f64 =
                    part.wounds.iter().map(|wound| wound.bleeding_ml_per_min).sum();
                let rate = if part.wounds.is_empty() && part.info.bleeding {
                    body.vitals.bleeding_ml_per_min / bleeding
                } else {
                    from_wounds
                };
                let Some(shape) =
                    actors.place_of(body.id, part.info.part.id).filter(|_| rate > 0.0)
                else {
                    continue;
                };
                // A strong flow spurts with the pulse.
                let rate_of_beat =
                    if body.is_outward_only { UNKNOWN_PULSE } else { body.vitals.heart_rate };
                let beat = (world.seconds() * rate_of_beat / 60.0).fract() as f32;
                let force = (rate as f32 / 150.0).min(5.0) * (1.0 - beat * 2.0).max(0.0);
                let count =
                    ((rate / 60.0 / ML_A_DROP) as f32 * passed + random.unit()).min(8.0) as u32;
                let side = if part.info.part.id.index().is_multiple_of(2) { 0.8 } else { -0.8 };
                self.spray(
                    &mut random,
                    shape.at(vec2(-0.4, 0.0)),
                    vec2(side, 1.0) * force,
                    0.5,
                    count,
                );
            }
        }

        let mut drops = std::mem::take(&mut self.drops);
        drops.retain_mut(|drop| {
            drop.velocity.y -= GRAVITY * seconds;
            let (from, to) = (drop.point, drop.point + drop.velocity * seconds);
            (drop.point, drop.age_s) = (to, drop.age_s + seconds);
            let cast = world
                .terrain()
                .and_then(|terrain| terrain.cast_ray(grid.units(from), grid.units(to)));
            let Ok(Some(cast)) = cast else { return drop.age_s < 3.0 };
            if cast.normal != [0.0; 2] {
                self.land(world.tick(), grid.tiles(cast.point), cast.normal.into(), drop.radius);
            }
            false
        });
        self.drops = drops;
    }

    pub(super) fn draw(&self, lag_s: f32, behind: &mut Vec<Shape>, over: &mut Vec<Shape>) {
        let [red, green, blue] = BLOOD;
        behind.extend(self.drops.iter().map(|drop| {
            let head = drop.point - drop.velocity * lag_s;
            Shape::line(head - drop.velocity * 0.014, head, drop.radius)
                .styled(Style::Flat, [red, green, blue, 255])
        }));
        // Soot first.
        for blood in [false, true] {
            over.extend(
                self.stains
                    .iter()
                    .filter(|(_, is_blood, _)| *is_blood == blood)
                    .map(|(.., shape)| *shape),
            );
        }
    }
}
