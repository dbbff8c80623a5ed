//! A run without pictures, to find any error early and to learn where and when things happen.

use std::collections::BTreeMap;

use woundline::{EventKind, Name};
use woundline_core::math::{Vec2, vec2};
use woundline_host::diagnostic::Failure;

use super::goes_on;
use crate::{
    game::{News, Own},
    scene::{Camera, Grid},
    ui::BODY_PANEL_WIDTH,
};

/// In tiles, around a place where something happens.
const ELBOW_ROOM: [Vec2; 2] = [vec2(-9.0, -5.0), vec2(9.0, 9.0)];

#[derive(Default)]
pub(super) struct Rehearsal {
    pub(super) end_s: f64,
    /// Where each creature was last seen, in tiles.
    pub(super) places: BTreeMap<Name, Vec2>,
    /// The times at which the scenario or the replay acted, in order.
    actions: Vec<f64>,
    /// In tiles, around the blasts and shots, and around the creatures.
    bounds: [Option<[Vec2; 2]>; 2],
    /// A world of bodies alone has none.
    map: Option<Vec2>,
}

impl Rehearsal {
    pub(super) fn of(mut own: Own, until: Option<f64>) -> Result<Self, Failure> {
        let mut rehearsal = Self::default();
        loop {
            let goes_on = goes_on(&mut own, until);
            rehearsal.watch(&mut own, !goes_on)?;
            if !goes_on {
                rehearsal.map = own
                    .world
                    .terrain()
                    .ok()
                    .map(|terrain| terrain.size().map(|side| side as f32).into());
                return Ok(Self { end_s: own.world.seconds(), ..rehearsal });
            }
            own.tick();
        }
    }

    fn include(&mut self, list: usize, point: Vec2, scale: f32) {
        let [low, high] = ELBOW_ROOM.map(|corner| point + corner * scale);
        self.bounds[list] =
            Some(self.bounds[list].map_or([low, high], |[a, b]| [a.min(low), b.max(high)]));
    }

    fn watch(&mut self, own: &mut Own, is_last: bool) -> Result<(), Failure> {
        let (grid, mut acted) = (Grid::of(&own.world), false);
        let mut news = own.take_news();
        if let Some(News::Failed(failure)) =
            news.iter().rfind(|news| own.broken && matches!(news, News::Failed(_)))
        {
            return Err(failure.clone());
        }
        for news in news.drain(..) {
            let News::Event(event) = news else {
                acted = true;
                continue;
            };
            match event.kind {
                EventKind::Explosion(blast) => self.include(0, grid.tiles(blast.origin), 2.0),
                EventKind::Shot(shot) => {
                    self.include(0, grid.tiles(shot.origin), 0.7);
                    if shot.tile.is_some() || shot.shape.is_some() {
                        self.include(0, grid.tiles(shot.end), 1.0);
                    }
                }
                _ => continue,
            }
            acted = true;
        }
        self.actions.extend(acted.then(|| own.world.seconds()));
        if let Some(bodies) = own.world.bodies().ok().filter(|_| acted || is_last) {
            for body in bodies.bodies() {
                let feet = grid.tiles(own.world.body_position(body)?);
                self.places.insert(bodies.vitals(body)?.name, feet);
                self.include(1, feet, 0.8);
            }
        }
        Ok(())
    }

    /// The end counts as one.
    pub(super) fn next_action_after(&self, seconds: f64) -> f64 {
        self.actions
            .get(self.actions.partition_point(|each| *each <= seconds))
            .copied()
            .unwrap_or(self.end_s)
    }

    /// On the creature that is inspected, or the blasts and shots, or the creatures, or the whole map.
    pub(super) fn camera(&self, screen: Vec2, inspected: Option<Name>) -> Camera {
        let subject = inspected
            .and_then(|name| self.places.get(&name))
            .map(|feet| ELBOW_ROOM.map(|corner| *feet + corner));
        let covered = Vec2::X * subject.map_or(0.0, |_| BODY_PANEL_WIDTH.min(screen.x / 2.0));
        let whole = self.map.map_or(ELBOW_ROOM, |map| [Vec2::ZERO, map]);
        let [low, high] = subject.or(self.bounds[0]).or(self.bounds[1]).unwrap_or(whole);
        let shown =
            self.map.map_or([low, high], |map| [low.max(Vec2::ZERO), high.min(map).max(low + 1.0)]);
        let mut camera = Camera::framing(shown, screen - covered);
        camera.centre += covered / 2.0 / camera.zoom;
        // Off the map there is nothing to see.
        if let Some(map) = self.map {
            let half = screen / 2.0 / camera.zoom;
            camera.centre = camera
                .centre
                .min((map - half).max(map / 2.0))
                .max(half.min(vec2(map.x / 2.0, f32::MAX)));
        }
        camera.limited(screen)
    }
}
