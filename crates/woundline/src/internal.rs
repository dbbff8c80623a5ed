//! For `woundline-net`, which taps a server's world and drives a client's, and for the programs.
//! Not a public API.

use serde::{Deserialize, Serialize};
use woundline_ballistics::{Ballistics, Change, Cue};
use woundline_core::{Name, Result};

use crate::{Event, EventKind, Geometry, PartId, Settings, Weapon, World};
pub use crate::{console::words::direction, settings::differences};

/// Something that a server must pass on.
#[derive(Debug)]
pub enum Note {
    /// A step, or a change to the terrain or the shards.
    Change(Change),
    /// A cosmetic call.
    Show(Show),
    /// The map has these named places.
    Places(Places),
    /// An event that a client cannot derive.
    Event(EventKind),
    /// The state was loaded or restored.
    Replaced,
}

/// A map's named places.
pub type Places = Vec<(Name, [f32; 2])>;

/// A cosmetic call, with its arguments.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Show {
    /// [`World::muzzle_blast`].
    Muzzle(Weapon, [f32; 2], [f32; 2]),
    /// [`World::play_effect`].
    Effect(Name, [f32; 2], [f32; 2]),
    /// [`World::set_wind`].
    Wind([f32; 2]),
}

impl Show {
    /// Makes the call.
    pub fn play(self, world: &mut World) -> Result<()> {
        match self {
            Self::Muzzle(weapon, point, direction) => world.muzzle_blast(weapon, point, direction),
            Self::Effect(effect, point, direction) => world.play_effect(&effect, point, direction),
            Self::Wind(wind) => world.set_wind(wind),
        }
    }
}

pub(crate) struct Journal {
    pub(crate) notes: Vec<Note>,
    pub(crate) explicit: bool,
}

impl World {
    pub(crate) fn note(&mut self, note: impl FnOnce() -> Note) {
        if let Some(journal) = &mut self.journal {
            journal.notes.push(note());
        }
    }
}

/// Has a world keep notes, afresh, in explicit mode or not; or with `None`, stop.
pub fn keep_notes(world: &mut World, explicit: Option<bool>) {
    world.journal = explicit.map(|explicit| Journal { notes: Vec::new(), explicit });
    if let Some(half) = &mut world.ballistics {
        match explicit {
            Some(explicit) => half.start_noting(explicit),
            None => half.stop_noting(),
        }
    }
}

/// Takes the notes, or `None` if the world keeps none.
pub fn take_notes(world: &mut World) -> Option<Vec<Note>> {
    world.journal.as_mut().map(|journal| std::mem::take(&mut journal.notes))
}

/// The terrain and shards.
pub fn ballistics(world: &World) -> Option<&Ballistics> {
    world.ballistics.as_ref()
}

/// The same, for a world that only shows them.
pub fn ballistics_mut(world: &mut World) -> Option<&mut Ballistics> {
    world.ballistics.as_mut()
}

/// The wind that was last set.
pub fn wind(world: &World) -> [f32; 2] {
    world.wind
}

/// A part's outline from its anchor, and that anchor.
pub fn pose(world: &World, part: PartId) -> (Option<Geometry>, [f32; 2]) {
    let placed = world.rigs.placed(part);
    (placed.pose, placed.anchor)
}

/// The weapon that a part holds.
pub fn weapon_in(world: &World, part: PartId) -> Option<Name> {
    world.weapon_in(part).map(|weapon| weapon.name())
}

/// The settings of a client's world: the server's, with no bodies, and with its own particles.
pub fn client_settings(server: &Settings, own: &Settings) -> Settings {
    let mut settings = server.clone().without_bodies();
    settings.fx = own.fx.clone();
    settings
}

/// `world.max_save_mib`, which also bounds a snapshot.
pub fn max_state_bytes(settings: &Settings) -> usize {
    (settings.world.max_save_mib as usize).saturating_mul(1 << 20)
}

/// A half with these settings and no world around it.
pub fn new_ballistics(settings: &Settings) -> Result<Option<Ballistics>> {
    let world = settings.world;
    world
        .ballistics
        .then(|| Ballistics::new(&settings.ballistics, world.seed, world.tick_rate))
        .transpose()
}

/// Sets the tick of a world that only shows another's, and moves its particles on by `steps`.
pub fn show_tick(world: &mut World, tick: u64, steps: u64) {
    world.tick = tick;
    if let Some(particles) = &mut world.particles {
        (0..steps).for_each(|_| particles.step());
    }
}

/// Plays a cue.
pub fn show_cue(world: &mut World, cue: &Cue) {
    if let (Some(particles), Some(half)) = (&mut world.particles, &world.ballistics) {
        particles.show(half.terrain(), cue, half.is_cold());
    }
}

/// Removes the particles, and replaces the named places.
pub fn show_map(world: &mut World, places: Places) {
    world.forget_map();
    world.places = places;
}

/// Gives a world without bodies the names by which its records know attackers.
pub fn show_names(world: &mut World, names: impl Iterator<Item = (u64, Name)>) {
    world.remote_names = names.filter(|(_, name)| !name.is_empty()).collect();
}

/// An event at a tick.
pub fn event(tick: u64, kind: EventKind) -> Event {
    Event { tick, kind }
}

/// Starts a new world's counters late, to test what happens where they wrap.
pub fn skip_to(world: &mut World, tick: u64, next_burst: u32) {
    world.tick = tick;
    let due = world.metabolic_ticks_by(tick);
    world.bodies.iter_mut().for_each(|bodies| bodies.skip_to(due));
    world.ballistics.iter_mut().for_each(|half| half.skip_to(tick, next_burst));
}
