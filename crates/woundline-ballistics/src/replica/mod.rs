//! The client's side of replication: a copy without shapes that replays the server's changes.

mod repair;

use std::collections::BTreeMap;

pub use repair::{Patch, RepairRequest, StateHashes, StateSummary, checksum};
use woundline_core::{
    Result,
    codec::{Reader, corrupt, ensure},
    math::Vec3,
    source::ShardId,
};

use crate::{
    ballistics::Ballistics,
    events::{Cue, Event, Tracer3d},
    input::{Input, LevelInput, ProjectileDef, Shot},
    journal::{
        Change, Deflection, IdDelta, Rest, RestDepth, SentContact, Spawn, SpawnDepth, is_replicated,
    },
    level::{MeshRef, MeshStore},
    save::{check_missiles, check_shard},
    shapes::ShapeId,
    shards::{Shard, Transition},
    systems::{editor::Editor, launch::launch, level::write_bricks},
    terrain::{Tile, TileRect},
};

/// The terrain and shards as the server has confirmed them. All that it is given comes from the
/// network, so all of it is checked.
pub struct BallisticsReplica {
    inner: Ballistics,
    /// In explicit mode, the shards that its own approximate flight has removed. They are kept
    /// because the server may yet say that they came to rest.
    removed: BTreeMap<ShardId, Shard>,
}

impl BallisticsReplica {
    /// Turns an empty subsystem into a replica, which waits for a [snapshot](Self::load).
    pub fn new(mut inner: Ballistics, explicit: bool) -> Self {
        inner.enable_cues();
        if explicit {
            inner.defer_to_server();
        }
        inner.state.pool.track_transitions(explicit);
        Self { inner, removed: BTreeMap::new() }
    }

    /// The state, to read.
    pub fn state(&self) -> &Ballistics {
        &self.inner
    }

    /// Replaces the state with what [`Ballistics::write_shared`] wrote.
    pub fn load(&mut self, snapshot: &[u8], meshes: &MeshStore) -> Result<()> {
        let mut input = Reader(snapshot);
        self.removed.clear();
        self.inner.read_shared(&mut input, meshes)?;
        input.finish()
    }

    /// Runs one tick.
    pub fn step(&mut self) {
        self.inner.step();
        self.keep_removed();
    }

    /// Applies a change from the server. Steps are not among them: a frame's header counts those.
    pub fn apply(&mut self, change: &Change, meshes: &MeshStore) -> Result<()> {
        match change {
            Change::Input(Input::Level(LevelInput::AddMesh(mesh))) => {
                let mesh = MeshRef::from(meshes.get(mesh.digest)?);
                self.inner.apply(&Input::Level(LevelInput::AddMesh(mesh)))?;
            }
            Change::Bricks(bricks) => {
                let Ballistics { config, state, output, .. } = &mut self.inner;
                write_bricks(config, state, output, bricks)?;
            }
            Change::Deflect(deflections) => self.deflect(deflections)?,
            Change::Step => return Err(corrupt("a step came as a change")),
            Change::Input(input) => {
                ensure(is_replicated(input, false), "an input is not one for a replica")?;
                self.inner.apply(input)?;
                if input.is_new_map() || matches!(input, Input::ClearShards) {
                    self.removed.clear();
                }
            }
            Change::Shot(shot, first, contacts) => self.shoot(shot, *first, contacts)?,
            Change::Fire(firing) => {
                self.inner.apply(&Input::Fire(firing.decode(&self.inner.config.tuning)?))?;
            }
            Change::Contacts(contacts) => {
                let contacts = SentContact::decode(contacts, None);
                self.inner.targets.relay.receive(&self.inner.state.terrain, contacts)?
            }
            Change::Missiles(update) => {
                let (Ballistics { config, state, .. }, new) = (&mut self.inner, update.decode());
                check_missiles(config, state, &new)?;
                update.apply(new, &config.settings, &mut state.missiles);
            }
            Change::Tiles(runs) => {
                let Ballistics { config, state, output, .. } = &mut self.inner;
                state.tiles()?.check_runs(runs)?;
                Editor::new(config, state, output).write(runs.tiles());
            }
            Change::Spawn(spawns, depths) => self.spawn(spawns, depths)?,
            Change::Rest(rests, depths) => self.put_to_rest(rests, depths)?,
            Change::Fly(ids) => self.wake(ids)?,
            Change::Destroy(ids) => _ = self.take(ids.iter().copied()),
        }
        self.keep_removed();
        Ok(())
    }

    /// Writes tiles for a game that synchronises its terrain itself.
    pub fn write_tiles(&mut self, rect: TileRect, tiles: &[Tile]) -> Result<()> {
        self.inner.apply(&Input::WriteTiles(rect, tiles.into())).map(drop)
    }

    /// Hands over the events since the last call.
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.inner.drain_events()
    }

    /// Hands over the cosmetic events since the last call.
    pub fn drain_cues(&mut self) -> impl Iterator<Item = Cue> {
        self.inner.drain_cues().1
    }

    /// Hands over the tracers since the last call.
    pub fn drain_tracers(&mut self) -> impl Iterator<Item = Tracer3d> {
        self.inner.drain_tracers()
    }

    fn shoot(&mut self, shot: &Shot, first: Option<ShapeId>, sent: &[SentContact]) -> Result<()> {
        // An explicit replica does not number its bursts as the server does.
        let id = ShardId::new(self.inner.state.next_burst, 0);
        let mut contacts = SentContact::decode(sent, first);
        contacts.iter_mut().for_each(|contact| contact.id = id);
        self.inner.targets.relay.receive(&self.inner.state.terrain, contacts)?;
        let applied = self.inner.apply(&Input::Shoot(*shot));
        self.inner.targets.relay.incoming.clear();
        applied.map(drop)
    }

    fn deflect(&mut self, deflections: &[Deflection]) -> Result<()> {
        let Ballistics { config, state, targets, .. } = &mut self.inner;
        let by_id = BTreeMap::from_iter(
            IdDelta::decode(deflections.iter().map(|each| each.id)).zip(deflections),
        );
        for index in state.pool.flying().rev() {
            if let Some(deflection) = by_id.get(&state.pool.data(index).id()) {
                let shard = deflection.apply(state.pool.take_flying(index));
                check_shard(config, state, &shard, false)?;
                targets.deflected.push(shard);
            }
        }
        targets.deflected.sort_unstable_by_key(|shard| shard.data.id);
        Ok(())
    }

    fn spawn(&mut self, spawns: &[Spawn], depths: &[SpawnDepth]) -> Result<()> {
        let inner = &mut self.inner;
        if !depths.is_empty() {
            inner.state.pool.reserve_depth(false)?;
        }
        for (index, mut shard) in
            Spawn::decode(spawns, &inner.config.tuning, inner.state.cooling).enumerate()
        {
            depths.get(index).into_iter().for_each(|depth| depth.add_to(&mut shard));
            check_shard(&inner.config, &inner.state, &shard, false)?;
            launch(&inner.config, &mut inner.state, shard.data, shard.position, shard.velocity);
        }
        Ok(())
    }

    fn put_to_rest(&mut self, rests: &[Rest], depths: &[RestDepth]) -> Result<()> {
        let shards = self.take_stopped(rests.iter().map(|rest| rest.id))?;
        for (index, (mut shard, rest)) in shards.into_iter().zip(rests).enumerate() {
            rest.place(&mut shard);
            depths.get(index).into_iter().for_each(|depth| depth.add_to(&mut shard));
            let pool = &self.inner.state.pool;
            ensure(pool.len() < pool.capacity(), "there are more shards than fit")?;
            check_shard(&self.inner.config, &self.inner.state, &shard, true)?;
            self.inner.state.pool.rest(&shard);
        }
        Ok(())
    }

    fn wake(&mut self, ids: &[IdDelta]) -> Result<()> {
        for mut shard in self.take_stopped(ids.iter().copied())? {
            shard.data.set_support_bits(0);
            check_shard(&self.inner.config, &self.inner.state, &shard, false)?;
            self.inner.state.pool.launch(&shard, &self.inner.config.tuning);
        }
        Ok(())
    }

    /// Takes shards out and stops them, for the caller to put back in another state.
    fn take_stopped(&mut self, ids: impl Iterator<Item = IdDelta>) -> Result<Vec<Shard>> {
        let since = self.inner.state.now();
        let stop = |shard: Option<Shard>| Some(Shard { velocity: Vec3::ZERO, since, ..shard? });
        let shards: Option<_> = self.take(ids).into_iter().map(stop).collect();
        shards.ok_or_else(|| corrupt("a shard that never was has changed"))
    }

    /// Removes shards for good. In explicit mode it returns each one that it knew of.
    fn take(&mut self, ids: impl Iterator<Item = IdDelta>) -> Vec<Option<Shard>> {
        let ids = Vec::from_iter(IdDelta::decode(ids));
        self.inner.state.pool.remove_by_id(&ids, &mut self.inner.targets.spent);
        self.keep_removed();
        ids.iter().map(|id| self.removed.remove(id)).collect()
    }

    fn keep_removed(&mut self) {
        for (_, last, shard) in self.inner.state.pool.take_transitions() {
            if matches!(last, Transition::OutOfFlight | Transition::OutOfRest) {
                self.removed.insert(shard.data.id(), shard);
            }
        }
    }
}

/// A shot's instigator and tag, by which a client matches the server's shot with its prediction.
pub fn shot_key(shot: &Shot) -> (u64, u64) {
    (shot.attack.instigator, shot.attack.tag)
}

/// As [`shot_key`], for projectiles.
pub fn projectile_key(def: &ProjectileDef) -> (u64, u64) {
    (def.attack.instigator, def.attack.tag)
}
