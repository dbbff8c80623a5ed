//! A client's two copies of the terrain and shards. The confirmed copy has run only the ticks that
//! the server has finished. The display copy is a disposable prediction that flies ahead of it.
//! Neither has a hit shape or a body.

use woundline_ballistics::{
    self as ballistics, Ballistics, BallisticsReplica, Change, Cue, CueKind, MeshStore, Patch,
    Tile, TileRect, Tracer3d,
};
use woundline_core::{
    Name, Result,
    codec::{corrupt, ensure},
    digest::Digest,
    point::Point,
};

use super::once::Once;
use crate::{
    console::{Command, Console, Reply},
    event::{Event, EventKind},
    journal::{Cosmetic, Places},
    settings::Settings,
    world::World,
};

/// What a client knows of the server's world, and the world that it draws.
pub struct Replica {
    explicit: bool,
    /// `None` if the server's world has only bodies.
    confirmed: Option<BallisticsReplica>,
    confirmed_tick: u64,
    display: World,
    /// Whether `confirmed` has had a change that the display could not have predicted.
    mispredicted: bool,
    /// These three wait until the display's terrain is up to date.
    cues: Once<Cue>,
    tracers: Once<Tracer3d>,
    cosmetics: Vec<Cosmetic>,
}

impl Replica {
    /// The settings of a client's world: the server's, with no bodies and with its `own` particles.
    pub fn settings(server: &Settings, own: &Settings) -> Settings {
        let mut settings = server.clone().without_bodies();
        settings.fx = own.fx.clone();
        settings
    }

    /// An empty replica, which waits for a [snapshot](Self::load).
    pub fn new(settings: &Settings, explicit: bool) -> Result<Self> {
        let (world, mut display) = (settings.world, World::new(settings)?);
        let mut confirmed = None;
        if let Some(shown) = &mut display.state.ballistics {
            shown.enable_cues();
            if explicit {
                shown.defer_to_server();
            }
            let empty = Ballistics::new(&settings.ballistics, world.seed, world.tick_rate)?;
            confirmed = Some(BallisticsReplica::new(empty, explicit));
        }
        Ok(Self {
            explicit,
            confirmed,
            confirmed_tick: 0,
            display,
            mispredicted: true,
            cues: Once::new(cue_key),
            tracers: Once::new(|tracer| tracer.burst.into()),
            cosmetics: Vec::new(),
        })
    }

    /// Starts again from a snapshot. The particles stay unless the places differ, and so do the
    /// tiles if the snapshot has none.
    pub fn load(
        &mut self,
        tick: u64,
        (state, meshes): (&[u8], &MeshStore),
        places: Places,
        wind: Point,
    ) -> Result<()> {
        ensure(tick < 1 << 62, "its tick is out of range")?;
        if let Some(confirmed) = &mut self.confirmed {
            confirmed.load(state, meshes)?;
            ensure(confirmed.state().tick() == tick, "its clocks disagree")?;
        }
        if self.display.state.places != places {
            self.set_places(places);
        }
        // Later than any real tick, so that the next `show` starts from the confirmed copy.
        self.display.state.tick = u64::MAX;
        (self.confirmed_tick, self.mispredicted) = (tick, true);
        self.cosmetics = vec![Cosmetic::Wind(wind)];
        self.cues.clear();
        self.tracers.clear();
        Ok(())
    }

    /// The world to draw.
    pub fn world(&self) -> &World {
        &self.display
    }

    /// Runs one of a client's [local](crate::console::Script::is_local) commands on the display.
    pub fn run(&mut self, console: &mut Console, command: &Command) -> Result<Reply> {
        console.run(&mut self.display, command)
    }

    /// As [`World::poll_weapon`].
    pub fn poll_weapon(&mut self, weapon: u64, firing: bool) -> bool {
        self.display.poll_weapon(weapon, firing)
    }

    /// As [`World::forget_weapon`].
    pub fn forget_weapon(&mut self, weapon: u64) {
        self.display.forget_weapon(weapon);
    }

    /// The confirmed copy, to read.
    pub fn confirmed(&self) -> Option<&BallisticsReplica> {
        self.confirmed.as_ref()
    }

    /// The last tick that the confirmed copy has run.
    pub fn confirmed_tick(&self) -> u64 {
        self.confirmed_tick
    }

    /// Runs the confirmed copy up to a tick that the server has finished.
    pub fn confirm(&mut self, tick: u64, emit: &mut impl FnMut(Event)) {
        while let Some(confirmed) =
            self.confirmed.as_mut().filter(|copy| copy.state().tick() < tick)
        {
            confirmed.step();
            self.confirmed_tick = confirmed.state().tick();
            self.cues.keep_new(self.confirmed_tick, confirmed.drain_cues());
            self.tracers.keep_new(self.confirmed_tick, confirmed.drain_tracers());
            self.emit_derived_events(emit);
        }
        self.confirmed_tick = tick;
    }

    /// Applies a change from the server. A shot that was `predicted` has had its flash already.
    pub fn apply(
        &mut self,
        (change, meshes): (&Change, &MeshStore),
        predicted: bool,
        emit: &mut impl FnMut(Event),
    ) -> Result<()> {
        self.confirmed_mut()?.apply(change, meshes)?;
        if matches!(change, Change::Input(input) if input.is_new_map()) {
            self.set_places(Vec::new());
        }
        let cues = self.confirmed.iter_mut().flat_map(BallisticsReplica::drain_cues);
        let is_new = |cue: &Cue| !(predicted && matches!(cue.kind, CueKind::Muzzle(..)));
        self.cues.keep(cues.filter(is_new));
        let tracers = self.confirmed.iter_mut().flat_map(BallisticsReplica::drain_tracers);
        self.tracers.keep(tracers);
        self.emit_derived_events(emit);
        Ok(())
    }

    /// Repairs the confirmed copy. After an error, it needs a snapshot.
    pub fn apply_patch(&mut self, patch: &Patch) -> Result<()> {
        let (tick, confirmed) = (self.confirmed_tick, self.confirmed_mut()?);
        confirmed.apply_patch(patch)?;
        ensure(confirmed.state().tick() == tick, "a repair is of another tick")
    }

    /// Writes tiles, for a game that synchronises its terrain itself.
    pub fn write_tiles(&mut self, rect: TileRect, tiles: &[Tile]) -> Result<()> {
        self.display.state.ballistics()?;
        self.confirmed_mut()?.write_tiles(rect, tiles)
    }

    /// Replaces the named places for a new map, and drops the old map's particles and cues.
    pub fn set_places(&mut self, places: Places) {
        self.cues.waiting.clear();
        self.tracers.waiting.clear();
        self.display.clear_particles();
        self.display.state.places = places;
    }

    /// Sets the names of the server's bodies by their tags, so that the console can name attackers.
    pub fn set_names(&mut self, names: impl Iterator<Item = (u64, Name)>) {
        self.display.remote_names = names.filter(|(_, name)| !name.is_empty()).collect();
    }

    /// Queues a cosmetic call for the next [`show`](Self::show).
    pub fn play(&mut self, cosmetic: Cosmetic) {
        self.cosmetics.push(cosmetic);
    }

    /// Queues the flash of a shot that the server has not confirmed yet.
    pub fn predict_shot(&mut self, flash: impl FnOnce(&Ballistics) -> Result<Cue>) -> Result<()> {
        self.display.state.ballistics()?;
        if let Some(confirmed) = &self.confirmed {
            self.cues.waiting.push(flash(confirmed.state())?);
        }
        Ok(())
    }

    /// If the next [`show`](Self::show) of this tick will correct the display, flies the old
    /// prediction there without its effects and returns it, so that the jump can be smoothed.
    pub fn old_prediction(
        &mut self,
        tick: u64,
        emit: &mut impl FnMut(Event),
    ) -> Option<&Ballistics> {
        let tick = tick.max(self.confirmed_tick);
        let corrects = self.mispredicted && self.display.state.tick <= tick;
        let shown = self.display.state.ballistics.as_mut().filter(|_| corrects)?;
        fly(shown, tick, emit, |shown| shown.drain_cues().1.for_each(drop));
        Some(shown)
    }

    /// Drops the tracers that the last [`show`](Self::show) left, when no other will follow.
    pub fn clear_tracers(&mut self) {
        self.display.clear_events();
    }

    /// Brings the display to a tick, and returns how many cues it played.
    pub fn show(&mut self, tick: u64, emit: &mut impl FnMut(Event)) -> Result<u64> {
        let (tick, display) = (tick.max(self.confirmed_tick), &mut self.display);
        if let Some((confirmed, shown)) =
            self.confirmed.as_ref().zip(display.state.ballistics.as_mut())
        {
            if (std::mem::take(&mut self.mispredicted) || display.state.tick > tick)
                && let Some(changed) = shown.copy_from(confirmed.state())?
            {
                emit_change(tick, changed, emit);
            }
            shown.set_tracers(&[]);
            fly(shown, tick, emit, |shown| {
                self.cues.keep_new(shown.tick(), shown.drain_cues().1);
                self.tracers.keep_new(shown.tick(), shown.drain_tracers());
            });
            shown.set_tracers(&self.tracers.waiting);
            self.tracers.waiting.clear();
        }
        // Neither copy will run a confirmed tick again.
        self.cues.forget_through(self.confirmed_tick);
        self.tracers.forget_through(self.confirmed_tick);

        // After a stall, particles catch up by at most a second.
        let steps =
            tick.saturating_sub(display.state.tick).min(display.state.settings.tick_rate() as u64);
        display.state.tick = tick;
        if let (Some(particles), Some(shown)) =
            (&mut display.output.particles, &display.state.ballistics)
        {
            particles.set_3d(shown.frame().is_3d());
            (0..steps).for_each(|_| particles.step());
            particles.show(shown.scenery(), self.cues.waiting.iter().copied(), shown.is_cold());
        }
        for cosmetic in self.cosmetics.drain(..) {
            // An effect that this client's own particle settings lack is not played.
            _ = match cosmetic {
                Cosmetic::Muzzle(weapon, point, way) => display.show_muzzle(weapon, point, way),
                Cosmetic::Effect(effect, point, way) => display.show_effect(&effect, point, way),
                Cosmetic::Wind(wind) => display.set_wind_to(wind),
            };
        }
        Ok(self.cues.waiting.drain(..).len() as u64)
    }

    fn confirmed_mut(&mut self) -> Result<&mut BallisticsReplica> {
        self.mispredicted = true;
        self.confirmed.as_mut().ok_or_else(|| corrupt("this world has no terrain or shards"))
    }

    /// Changes of terrain are emitted when they are shown instead, and in explicit mode the server
    /// sends the other events itself.
    fn emit_derived_events(&mut self, emit: &mut impl FnMut(Event)) {
        let events = self.confirmed.iter_mut().flat_map(BallisticsReplica::drain_events);
        let derived = events.filter(|event| !self.explicit && !is_change(event));
        // A replica has no shapes, so no event names a part.
        let kinds = derived.filter_map(|event| EventKind::of(&event, &None));
        kinds.for_each(|kind| emit(Event { tick: self.confirmed_tick, kind }));
    }
}

fn is_change(event: &ballistics::Event) -> bool {
    matches!(event, ballistics::Event::TerrainChanged(_) | ballistics::Event::LevelChanged(_))
}

/// Emits an event if it is a change of the tiles or the level.
fn emit_change(tick: u64, event: ballistics::Event, emit: &mut impl FnMut(Event)) {
    let kind = Some(event).filter(is_change).and_then(|event| EventKind::of(&event, &None));
    kind.into_iter().for_each(|kind| emit(Event { tick, kind }));
}

/// What tells one tick's cues apart. A fuse ends in the same tick wherever a correction puts its
/// explosive, so an explosion goes by its kind.
fn cue_key(cue: &Cue) -> u64 {
    let vectors = [cue.point, cue.direction].map(|vector| vector.to_array());
    match cue.kind {
        CueKind::Explosion(kind, _) => Digest::default().value(&kind).finish(),
        _ => Digest::default().value(&vectors).finish(),
    }
}

/// Steps the display copy up to `tick`, and emits its changes of terrain.
fn fly(
    shown: &mut Ballistics,
    tick: u64,
    emit: &mut impl FnMut(Event),
    mut after_step: impl FnMut(&mut Ballistics),
) {
    while shown.tick() < tick {
        shown.step();
        after_step(shown);
        shown.drain_events().for_each(|event| emit_change(tick, event, emit));
    }
}
