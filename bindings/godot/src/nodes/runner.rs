//! A started world's work in each tick and each frame.

use godot::prelude::*;
use woundline::{Event, EventKind, Result, TileRect};

use crate::{
    draw::Batch,
    level::Level,
    signals,
    simulation::{Shared, Simulation, mistake},
    tiles::Tiles,
};

pub(super) struct Runner {
    pub(super) simulation: Shared,
    pub(super) level: Level,
    /// As the world was last given it.
    pub(super) history_s: f64,
    tiles: Option<Tiles>,
    /// It is made in the first frame, since a node takes no children while its scene is set up.
    batch: Option<Batch>,
    events: Vec<Event>,
}

impl Runner {
    pub(super) fn new(simulation: Shared, level: Level, tiles: Option<Tiles>) -> Self {
        Self { simulation, level, history_s: 0.0, tiles, batch: None, events: Vec::new() }
    }

    pub(super) fn take_side(&self, node: &Gd<Node>, replicates: bool) -> Result<()> {
        let Simulation { network, own, .. } = &mut *self.simulation.borrow_mut();
        network.take_side(node, own, replicates)
    }

    pub(super) fn tick(&mut self, node: &mut Gd<Node>) -> Result<()> {
        self.simulation.borrow_mut().drop_unclaimed();
        if let Ok(world) = self.simulation.borrow_mut().world() {
            self.level.forget_freed(world);
            world.advance(node.get_physics_process_delta_time())?;
            self.events.extend_from_slice(world.events());
            self.batch.iter_mut().for_each(|batch| batch.keep_tracers(world));
            world.clear_events();
        }
        self.announce(node);
        Ok(())
    }

    pub(super) fn read_tiles(&mut self) -> Result<()> {
        let tiles = self.tiles.as_mut().ok_or_else(|| mistake("it started without `tiles`"))?;
        tiles.read(&mut self.simulation.borrow_mut().own)
    }

    pub(super) fn frame(
        &mut self,
        node: &mut Gd<Node>,
        seconds: f64,
        hides_vitals: bool,
        draws: bool,
    ) {
        let is_new = {
            let Simulation { network, own, .. } = &mut *self.simulation.borrow_mut();
            network.update((node, own), seconds, hides_vitals, &mut self.events)
        };
        if is_new {
            self.simulation.borrow_mut().era += 1;
            self.show_tiles(None);
        }
        self.announce(node);
        let simulation = self.simulation.borrow();
        if draws {
            let batch = self.batch.get_or_insert_with(|| Batch::new(node, simulation.own.is_3d()));
            simulation
                .network
                .client()
                .and_then(|it| it.world())
                .into_iter()
                .for_each(|it| batch.keep_tracers(it));
            batch.draw(&simulation);
        } else if let Some(batch) = self.batch.take() {
            batch.free();
        }
    }

    pub(super) fn show_tiles(&mut self, changed: Option<TileRect>) {
        let simulation = self.simulation.borrow();
        if let Some((tiles, terrain)) =
            self.tiles.as_mut().zip(simulation.shown().and_then(|it| it.terrain().ok()))
        {
            tiles.show(terrain, changed);
        }
    }

    fn announce(&mut self, node: &mut Gd<Node>) {
        let mut events = std::mem::take(&mut self.events);
        for event in events.drain(..) {
            if let EventKind::TerrainChanged(rect) = event.kind {
                self.show_tiles(Some(rect));
            }
            signals::announce(&self.simulation.borrow(), node, &event);
        }
        self.events = events;
    }
}
