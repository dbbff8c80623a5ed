//! A run without pictures, to find any error early and to learn where and when things happen.

use std::collections::BTreeMap;

use woundline::{BulletImpact, Error, ErrorKind, EventKind, Hit, Name, SourceKind};
use woundline_core::math::{Vec2, vec2};
use woundline_host::diagnostic::Failure;

use super::has_next_tick;
use crate::{
    game::{CANNOT_SHOW_3D, GameEvent, LocalGame},
    scene::{Camera, Grid},
    ui::BODY_PANEL_WIDTH,
};

/// The space shown around a place where something happens, in tiles.
const MARGIN_TILES: [Vec2; 2] = [vec2(-9.0, -5.0), vec2(9.0, 9.0)];

#[derive(Default)]
pub(super) struct DryRun {
    pub(super) end_s: f64,
    /// Where each creature was last seen, in tiles.
    pub(super) places: BTreeMap<Name, Vec2>,
    /// The times at which the scenario or the replay acted, in order.
    actions: Vec<f64>,
    /// The box around the blasts and shots, and the box around the creatures, in tiles.
    bounds: [Option<[Vec2; 2]>; 2],
    /// The map's size. A world without ballistics has no map.
    map: Option<Vec2>,
}

impl DryRun {
    pub(super) fn of(mut local: LocalGame, until: Option<f64>) -> Result<Self, Failure> {
        let mut dry_run = Self::default();
        loop {
            let has_next_tick = has_next_tick(&mut local, until);
            dry_run.watch(&mut local, !has_next_tick)?;
            if !has_next_tick {
                dry_run.map = local
                    .world
                    .terrain()
                    .ok()
                    .map(|terrain| terrain.size().map(|side| side as f32).into());
                return Ok(Self { end_s: local.world.seconds(), ..dry_run });
            }
            local.tick();
        }
    }

    fn include(&mut self, list: usize, point: Vec2, scale: f32) {
        let [low, high] = MARGIN_TILES.map(|corner| point + corner * scale);
        self.bounds[list] =
            Some(self.bounds[list].map_or([low, high], |[a, b]| [a.min(low), b.max(high)]));
    }

    fn watch(&mut self, local: &mut LocalGame, is_last: bool) -> Result<(), Failure> {
        if local.world.is_3d() {
            return Err(Error::new(ErrorKind::NotApplicable, CANNOT_SHOW_3D).into());
        }
        let (grid, mut acted) = (Grid::of(&local.world), false);
        let mut game_events = local.take_events();
        if let Some(GameEvent::Failed(failure)) =
            game_events.iter().rfind(|event| local.broken && matches!(event, GameEvent::Failed(_)))
        {
            return Err(failure.clone());
        }
        for event in game_events.drain(..) {
            let GameEvent::World(event) = event else {
                acted |= !matches!(event, GameEvent::Tracers(..));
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
                EventKind::Thrown(thrown) => self.include(0, grid.tiles(thrown.position), 0.7),
                // A projectile's shot cannot say where it will end.
                EventKind::Impact(BulletImpact { point, source, .. })
                | EventKind::Hit { hit: Hit { point, source, .. }, .. }
                    if source.kind == SourceKind::Bullet =>
                {
                    self.include(0, grid.tiles(point), 1.0)
                }
                _ => continue,
            }
            acted = true;
        }
        self.actions.extend(acted.then(|| local.world.seconds()));
        if let Some(bodies) = local.world.bodies().ok().filter(|_| acted || is_last) {
            for body in bodies.bodies() {
                let feet = grid.tiles(local.world.body_position(body)?);
                self.places.insert(bodies.vitals(body)?.name, feet);
                self.include(1, feet, 0.8);
            }
        }
        Ok(())
    }

    /// The time of the next action, or else of the end.
    pub(super) fn next_action_after(&self, seconds: f64) -> f64 {
        self.actions
            .get(self.actions.partition_point(|each| *each <= seconds))
            .copied()
            .unwrap_or(self.end_s)
    }

    /// Frames the first of these that exists: the inspected creature, the blasts and shots, the
    /// creatures, the whole map.
    pub(super) fn camera(&self, screen: Vec2, inspected: Option<Name>) -> Camera {
        let subject = inspected
            .and_then(|name| self.places.get(&name))
            .map(|feet| MARGIN_TILES.map(|corner| *feet + corner));
        let covered = Vec2::X * subject.map_or(0.0, |_| BODY_PANEL_WIDTH.min(screen.x / 2.0));
        let whole = self.map.map_or(MARGIN_TILES, |map| [Vec2::ZERO, map]);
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
