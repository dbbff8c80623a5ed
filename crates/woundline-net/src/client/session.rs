//! What a client has once it has joined: the replica, the clock that drives it, and the smoothing
//! of its corrections.

use std::{collections::VecDeque, time::Duration};

use woundline::{
    Event, Result, Shot,
    internal::{self, Replica},
};
use woundline_ballistics::{Change, MeshStore, ProjectileDef, projectile_key, shot_key};

use super::{ClientCounts, ClientEvent, clock::DisplayClock, smoothing::Smoothing};
use crate::options::Mode;

/// A predicted shot that the server has not confirmed within this time was refused.
const PREDICTION_TIMEOUT: Duration = Duration::from_secs(3);

pub(super) struct Session {
    pub(super) mode: Mode,
    pub(super) replica: Replica,
    pub(super) clock: DisplayClock,
    pub(super) smoothing: Smoothing,
    /// The instigator and tag of each predicted shot, and when it was predicted.
    predicted: Vec<((u64, u64), Duration)>,
}

/// Queues the replica's events for the game.
pub(super) fn emit_into(events: &mut VecDeque<ClientEvent>) -> impl FnMut(Event) {
    |event| events.push_back(ClientEvent::World(event))
}

impl Session {
    pub(super) fn new(mode: Mode, replica: Replica, clock: DisplayClock) -> Self {
        Self { mode, replica, clock, smoothing: Smoothing::default(), predicted: Vec::new() }
    }

    pub(super) fn predict_shot(&mut self, shot: &Shot, now: Duration) -> Result<()> {
        self.replica.predict_shot(|copy| copy.muzzle_cue(shot))?;
        self.predicted.push((shot_key(shot), now));
        Ok(())
    }

    pub(super) fn predict_fire(&mut self, shot: &ProjectileDef, now: Duration) -> Result<()> {
        self.replica.predict_shot(|copy| copy.cartridge_cue(shot))?;
        self.predicted.push((projectile_key(shot), now));
        Ok(())
    }

    pub(super) fn apply(
        &mut self,
        change: &Change,
        meshes: &MeshStore,
        events: &mut VecDeque<ClientEvent>,
    ) -> Result<()> {
        let key = change.shot_key();
        let predicted = self.predicted.iter().position(|(each, _)| Some(*each) == key);
        self.replica.apply((change, meshes), predicted.is_some(), &mut emit_into(events))?;
        predicted.into_iter().for_each(|index| _ = self.predicted.remove(index));
        Ok(())
    }

    /// Brings the display to `tick`, and eases the shards that a correction moves.
    pub(super) fn show(
        &mut self,
        tick: u64,
        now: Duration,
        events: &mut VecDeque<ClientEvent>,
        counts: &mut ClientCounts,
    ) -> Result<()> {
        let emit = &mut emit_into(events);
        self.smoothing.advance(now);
        let corrects =
            self.replica.old_prediction(tick, emit).map(|old| self.smoothing.remember(old));
        counts.effects += self.replica.show(tick, emit)?;
        if let Some(corrected) = corrects.and(internal::ballistics(self.replica.world())) {
            counts.eased += self.smoothing.compare(corrected);
        }
        self.predicted.retain(|(_, since)| now.saturating_sub(*since) < PREDICTION_TIMEOUT);
        Ok(())
    }
}
