//! For `woundline-net` and the programs. Not a public API.
//!
//! A server reads a world's [`Journal`], and a client drives a [`Replica`]. Nothing else here
//! changes a world, so no other crate has a way round its input function.

mod once;
mod replica;

use std::sync::Arc;

pub use replica::Replica;
use woundline_ballistics::{AnyGeometry, Ballistics};
pub use woundline_body::internal::VisibleWound;
use woundline_body::{BodyId, PartId, Solid, internal::RIG_METRES_PER_TILE};
use woundline_core::{Name, Result, math::Vec3, point::Point};

pub use crate::{
    console::{
        record::{read_record, write_record},
        state::{Network, NetworkReport},
        words::direction,
    },
    journal::{Cosmetic, Entry, Journal, Places},
    map::standing_place,
    settings::differences,
};
use crate::{
    event::{Event, EventKind},
    recorder::Recorder,
    settings::Settings,
    world::World,
};

impl Journal {
    /// Gives a world a new, empty journal.
    pub fn start(world: &mut World, explicit: bool) {
        world.output.journal = Some(Self { entries: Vec::new(), explicit });
        world.state.ballistics.iter_mut().for_each(|ballistics| ballistics.start_log(explicit));
    }

    /// Takes the entries since the last call, or `None` if the world has no journal.
    pub fn read(world: &mut World) -> Option<Vec<Entry>> {
        world.output.journal.as_mut().map(|journal| std::mem::take(&mut journal.entries))
    }

    /// Removes a world's journal.
    pub fn stop(world: &mut World) {
        world.output.journal = None;
        world.state.ballistics.iter_mut().for_each(Ballistics::stop_log);
    }
}

/// Ends a recording's block now, so that the next drain has all that has happened, unless a
/// keyframe is still being compressed.
pub fn flush_recording(world: &mut World) {
    world.recorder.iter_mut().for_each(Recorder::flush);
}

/// The terrain and shards, to read.
pub fn ballistics(world: &World) -> Option<&Ballistics> {
    world.state.ballistics.as_ref()
}

/// The wind that was last set.
pub fn wind(world: &World) -> Point {
    Point::new(world.output.wind.vec3(), world.is_3d())
}

/// A part's hit shape relative to its anchor, and that anchor.
pub fn pose(world: &World, part: PartId) -> (Option<AnyGeometry>, Vec3) {
    (world.state.rigs.relative_geometry(part), world.state.rigs.placement(part).anchor())
}

/// The game's units in a metre of a creature.
pub fn units_per_metre(world: &World) -> f32 {
    if world.is_3d() { 1.0 } else { crate::rig::tile_size(ballistics(world)) / RIG_METRES_PER_TILE }
}

/// Where a body's feet are, in either kind of world.
pub fn feet(world: &World, body: BodyId) -> Result<Point> {
    world.feet(body)
}

/// The digest of the creature that a part was made from, and the solids of its anatomy.
pub fn solids(world: &World, part: PartId) -> (u64, &Arc<[Solid]>) {
    let blueprint = world.state.rigs.blueprint(part);
    (blueprint.digest, &blueprint.solids)
}

/// The name by which a bullet that has come through a body knows it.
pub fn name_in_through(world: &World, body: BodyId) -> Option<Name> {
    let bodies = world.bodies().ok()?;
    let root = bodies.parts(body).ok()?.next()?;
    let name = bodies.part_ref(root)?.body_name;
    Some(if name.is_empty() { world.state.rigs.blueprint(root).name } else { name })
}

/// The weapon that a part holds.
pub fn weapon_in(world: &World, part: PartId) -> Option<Name> {
    world.state.weapon_in(part).map(|weapon| weapon.name())
}

/// `world.max_save_mib` in bytes, which also limits a snapshot.
pub fn max_state_bytes(settings: &Settings) -> usize {
    (settings.world.max_save_mib as usize).saturating_mul(1 << 20)
}

/// An event at a tick.
pub fn event(tick: u64, kind: EventKind) -> Event {
    Event { tick, kind }
}

/// A new world whose counters start late, to test what happens where they wrap.
pub fn world_at(settings: &Settings, tick: u64, next_burst: u32) -> Result<World> {
    let mut world = World::new(settings)?;
    world.state.tick = tick;
    let due = world.state.metabolic_ticks_by(tick);
    world.state.bodies.iter_mut().for_each(|bodies| bodies.skip_to(due));
    world.state.ballistics.iter_mut().for_each(|ballistics| ballistics.skip_to(tick, next_burst));
    Ok(world)
}
